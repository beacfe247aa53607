"""Lesson 2: `gradient`."""

import numpy as np

from helpers.supplied import fit_line, mse
from regression_kit.exercises.fuji import gradient as reference
from tests.answers import right, wrong


@right("gradient")
def from_residuals(w0, w1, x, y):
    e = y - (w0 + w1 * x)
    return -np.sum(e), -np.sum(e * x)


@right("gradient")
def as_a_matrix_product(w0, w1, x, y):
    Phi = np.column_stack([np.ones_like(x), x])
    return Phi.T @ (Phi @ [w0, w1] - y)


@right("gradient")
def in_a_loop(w0, w1, x, y):
    g = [0, 0]
    for a, b in zip(x, y, strict=True):
        g = [g[0] + w0 + w1 * a - b, g[1] + (w0 + w1 * a - b) * a]
    return g


@right("gradient")
def by_central_differences(w0, w1, x, y):
    E = [len(x) / 2 * mse(y, w0 + a + (w1 + b) * x) for a, b in [(1, 0), (-1, 0), (0, 1), (0, -1)]]
    return (E[0] - E[1]) / 2, (E[2] - E[3]) / 2


@wrong("gradient", "sign")
def downhill(w0, w1, x, y):
    e = y - (w0 + w1 * x)
    return e.sum(), e @ x


@wrong("gradient", "sign")
def one_minus_lost(w0, w1, x, y):
    e = y - (w0 + w1 * x)
    return -e.sum(), e @ x


@wrong("gradient", "mean")
def averaged(w0, w1, x, y):
    e = y - (w0 + w1 * x)
    return -np.mean(e), -np.mean(e * x)


@wrong("gradient", "mean")
def of_the_mse(w0, w1, x, y):
    e = y - (w0 + w1 * x)
    return -2 * e.mean(), -2 * (e * x).mean()


@wrong("gradient", "factor-two")
def keeps_the_two(w0, w1, x, y):
    e = y - (w0 + w1 * x)
    return -2 * np.sum(e), -2 * np.sum(e * x)


@wrong("gradient", "factor-two")
def keeps_the_half(w0, w1, x, y):
    e = y - (w0 + w1 * x)
    return -0.5 * np.sum(e), -0.5 * np.sum(e * x)


@wrong("gradient", "inner-derivative")
def forgets_x(w0, w1, x, y):
    e = y - (w0 + w1 * x)
    return -np.sum(e), -np.sum(e)


@wrong("gradient", "product-of-sums")
def sums_apart(w0, w1, x, y):
    e = y - (w0 + w1 * x)
    return -np.sum(e), -np.sum(e) * np.sum(x)


@wrong("gradient", "product-of-sums")
def x_as_a_column(w0, w1, x, y):
    e = y - (w0 + w1 * x)
    return -np.sum(e), -np.sum(e * x[:, None])


@wrong("gradient", "broadcast")
def y_as_a_column(w0, w1, x, y):
    e = y.reshape(-1, 1) - (w0 + w1 * x)
    return -np.sum(e), -np.sum(e * x)


@wrong("gradient", "broadcast")
def prediction_as_a_column(w0, w1, x, y):
    e = y - (w0 + w1 * x[:, None])
    return -np.sum(e), -np.sum(e * x)


@wrong("gradient", "signless")
def still_squared(w0, w1, x, y):
    e = (y - w0 - w1 * x) ** 2
    return -np.sum(e), -np.sum(e * x)


@wrong("gradient", "brackets")
def no_brackets(w0, w1, x, y):
    e = y - w0 + w1 * x
    return -np.sum(e), -np.sum(e * x)


@wrong("gradient", "weights-swapped")
def w0_as_slope(w0, w1, x, y):
    e = y - (w0 * x + w1)
    return -np.sum(e), -np.sum(e * x)


@wrong("gradient", "no-intercept")
def without_w0(w0, w1, x, y):
    e = y - w1 * x
    return -np.sum(e), -np.sum(e * x)


@wrong("gradient", "swapped")
def x_from_y(w0, w1, x, y):
    e = x - (w0 + w1 * y)
    return -np.sum(e), -np.sum(e * y)


@wrong("gradient", "one-sample")
def overwrites(w0, w1, x, y):
    for a, b in zip(x, y, strict=True):
        g0, g1 = w0 + w1 * a - b, (w0 + w1 * a - b) * a
    return g0, g1


@wrong("gradient", "refits")
def at_the_best_line(w0, w1, x, y):
    w0, w1 = fit_line(x, y)
    e = y - (w0 + w1 * x)
    return -np.sum(e), -np.sum(e * x)


@wrong("gradient", "step")
def takes_a_step(w0, w1, x, y):
    e = y - (w0 + w1 * x)
    return w0 + 0.01 * e.sum(), w1 + 0.01 * e @ x


@wrong("gradient", "order")
def slope_first(w0, w1, x, y):
    e = y - (w0 + w1 * x)
    return -e @ x, -e.sum()


@wrong("gradient", "shape")
def not_summed(w0, w1, x, y):
    e = y - (w0 + w1 * x)
    return -e, -e * x


@wrong("gradient", "type")
def returns_the_error(w0, w1, x, y):
    e = y - (w0 + w1 * x)
    return 0.5 * e @ e


@wrong("gradient", "changes-arguments")
def residuals_in_place(w0, w1, x, y):
    y -= w0 + w1 * x
    return -y.sum(), -y @ x


@wrong("gradient", "fixed-size")
def fourteen_stations(w0, w1, x, y):
    return 14 * w0 + np.sum(w1 * x - y), np.sum((w0 + w1 * x - y) * x)


@wrong("gradient", "kit")
def by_the_reference(w0, w1, x, y):
    return reference.gradient(w0, w1, x, y)
