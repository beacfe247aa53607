"""The three fits have one result, so each answer here is tried as all three."""

import numpy as np

from helpers import fit_linear, supplied
from tests import answers

FITS = ("fit_line", "fit_line_moments", "fit_line_correlation")
x_train, y_train = np.array([0.0, 1.0, 3.0]), np.array([1.0, 4.0, 5.0])


def right(function):
    for name in FITS:
        answers.right(name)(function)


def wrong(slip, function=None):
    if function is None:
        return lambda function: wrong(slip, function)
    for name in FITS:
        answers.wrong(name, slip)(function)


def with_intercept(slope):
    def fit(x, y):
        w1 = slope(x, y)
        return np.mean(y) - w1 * np.mean(x), w1

    return fit


def slope_is(slip, slope):
    wrong(slip, with_intercept(slope))


def intercept_is(slip, intercept):
    def fit(x, y):
        w1 = np.polyfit(x, y, 1)[0]
        return intercept(x, y, w1), w1

    wrong(slip, fit)


def dev(v):
    return v - np.mean(v)


def corr(x, y):
    return np.corrcoef(x, y)[0][1]


def raw(formula):
    return lambda x, y: formula(len(x), x.sum(), y.sum(), (x * y).sum(), (x * x).sum())


right(with_intercept(lambda x, y: dev(x) @ y / (dev(x) @ x)))
right(with_intercept(lambda x, y: np.cov(x, y)[0, 1] / np.var(x, ddof=1)))
right(with_intercept(lambda x, y: corr(x, y) * y.std(ddof=1) / x.std(ddof=1)))
right(with_intercept(lambda x, y: sum(dev(x) * dev(y)) / sum(dev(x) ** 2)))
right(
    with_intercept(raw(lambda n, a, b, ab, aa: (ab / n - a * b / n**2) / (aa / n - (a / n) ** 2)))
)


@right
def polyfit_reversed(x, y):
    return np.polyfit(x, y, 1)[::-1]


@right
def solves_the_normal_equations(x, y):
    totals = [np.sum(x**power) for power in range(3)]
    return np.linalg.solve([totals[:2], totals[1:]], [y.sum(), x @ y]).tolist()


slope_is("matrix", lambda x, y: np.corrcoef(x, y) * y.std() / x.std())
slope_is("no-centring", lambda x, y: np.sum(x * y) / np.sum(x**2))
slope_is("half-centred", lambda x, y: np.sum(dev(x) * dev(y)) / np.sum(x**2))
slope_is("divisors", lambda x, y: np.cov(x, y)[0, 1] / np.var(x))
slope_is("divisors", lambda x, y: corr(x, y) * y.std(ddof=1) / x.std())
slope_is("swapped", lambda x, y: np.polyfit(y, x, 1)[0])
slope_is("swapped", lambda x, y: corr(x, y) * x.std() / y.std())
slope_is("upside-down", lambda x, y: np.sum(dev(x) ** 2) / np.sum(dev(x) * dev(y)))
slope_is("correlation", corr)
slope_is("no-correlation", lambda x, y: np.corrcoef(x, y)[0, 0] * y.std() / x.std())
slope_is("r-squared", lambda x, y: corr(x, y) ** 2 * y.std() / x.std())
slope_is("lost-sign", lambda x, y: np.sqrt(corr(x, y) ** 2 * y.var() / x.var()))
slope_is("spread", lambda x, y: corr(x, y) * y.var() / x.var())
slope_is("spread", lambda x, y: np.mean(dev(x) * dev(y)) / x.std())
slope_is("spread", lambda x, y: np.mean(dev(x) * dev(y)) / (x.var() * y.var()) * y.std() / x.std())
slope_is("covariance", lambda x, y: np.cov(x, y)[0, 1] * y.std() / x.std())
slope_is("sums-and-means", lambda x, y: np.sum(dev(x) * dev(y)) / np.var(x))
slope_is("sums-and-means", raw(lambda n, a, b, ab, aa: (ab - a * b) / (aa - a**2)))
slope_is("sums-and-means", raw(lambda n, a, b, ab, aa: (n * ab - a * b) / (aa - a**2)))
slope_is("sums-and-means", lambda x, y: (x @ y - x.mean() * y.mean()) / (x @ x - x.mean() ** 2))
slope_is("square-of-sum", raw(lambda n, a, b, ab, aa: (n * ab - a * b) / (n * aa - aa)))
slope_is("square-of-sum", raw(lambda n, a, b, ab, aa: (n * ab - a * b) / (n * a**2 - a**2)))
slope_is("zero-slope", lambda x, y: np.sum(dev(x)) * np.sum(dev(y)) / np.sum(dev(x) ** 2))
slope_is("zero-slope", lambda x, y: np.sum(dev(x)[:, None] * dev(y)) / np.sum(dev(x) ** 2))
slope_is("product-of-sums", raw(lambda n, a, b, ab, aa: (n * a * b - a * b) / (n * aa - a**2)))
slope_is("zero-denominator", lambda x, y: np.sum(dev(x) * dev(y)) / np.sum(dev(x)) ** 2)
slope_is("ratios", lambda x, y: np.sum(dev(x) * dev(y) / dev(x) ** 2))
slope_is("brackets", raw(lambda n, a, b, ab, aa: n * ab - a * b / (n * aa - a**2)))
slope_is("brackets", raw(lambda n, a, b, ab, aa: (n * ab - a * b) / n * aa - a**2))
slope_is("brackets", lambda x, y: np.mean(dev(x) * dev(y)) / x.std() * y.std() * y.std() / x.std())
slope_is("caret", lambda x, y: np.sum(dev(x) * dev(y)) / np.sum(dev(x) ^ 2))
slope_is("not-called", lambda x, y: np.sum((x - x.mean) * y) / np.sum(dev(x) ** 2))
slope_is("sign", raw(lambda n, a, b, ab, aa: (a * b - n * ab) / (n * aa - a**2)))
slope_is("shape", lambda x, y: dev(x) * dev(y) / np.sum(dev(x) ** 2))
slope_is("global", lambda x, y: np.polyfit(x_train, y_train, 1)[0])
slope_is("fixed-size", lambda x, y: (161 * x @ y - sum(x) * sum(y)) / (161 * x @ x - sum(x) ** 2))
slope_is("unknown", lambda x, y: (y[-1] - y[0]) / (x[-1] - x[0] + 1))
slope_is("loop", lambda x, y: sum(a * b for a, b in zip(dev(x), y, strict=True)) / (dev(x) @ x))

intercept_is("intercept-sign", lambda x, y, w1: y.mean() + w1 * x.mean())
intercept_is("intercept-sums", lambda x, y, w1: y.sum() - w1 * x.sum() / len(x))
intercept_is("intercept-sums", lambda x, y, w1: y.sum() - w1 * x.sum())
intercept_is("intercept-swapped", lambda x, y, w1: x.mean() - w1 * y.mean())
intercept_is("intercept-centred", lambda x, y, w1: dev(y).mean() - w1 * dev(x).mean())
intercept_is("intercept-centred", lambda x, y, w1: y.mean() - w1 * dev(x).mean())
intercept_is("intercept-slope", lambda x, y, w1: y.mean() - corr(x, y) * x.mean())
intercept_is("shape", lambda x, y, w1: y - w1 * x)

wrong("order", lambda x, y: np.polyfit(x, y, 1))
wrong("type", lambda x, y: np.polyfit(x, y, 1)[0])
wrong("prints", lambda x, y: print(np.polyfit(x, y, 1)))
wrong("kit", lambda x, y: fit_linear(x, y).weights)
wrong("kit", lambda x, y: supplied.fit_line(x, y))


@wrong("changes-arguments")
def centres_in_place(x, y):
    mean = x.mean()
    x -= mean
    w1 = x @ y / (x @ x)
    return y.mean() - w1 * mean, w1
