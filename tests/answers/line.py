"""Answers to `mse`. Those to lesson 1's other exercises are in line_split.py and line_fits.py."""

import numpy as np

from tests.answers import right, wrong


@right("mse")
def by_dot_product(y, y_hat):
    return (y - y_hat) @ (y - y_hat) / len(y)


@right("mse")
def by_norm(y, y_hat):
    return float(np.linalg.norm(y_hat - y) ** 2 / y.size)


@right("mse")
def variance_and_bias(y, y_hat):
    return np.var(y - y_hat) + (y.mean() - y_hat.mean()) ** 2


@wrong("mse", "sum")
def summed(y, y_hat):
    return np.sum((y - y_hat) ** 2)


@wrong("mse", "half")
def keeps_the_half(y, y_hat):
    return np.square(y - y_hat).sum() / (2 * len(y))


@wrong("mse", "half-sum")
def returns_e(y, y_hat):
    return 0.5 * (y - y_hat) @ (y - y_hat)


@wrong("mse", "root")
def rmse(y, y_hat):
    return np.square(y - y_hat).mean() ** 0.5


@wrong("mse", "norm")
def norm_not_squared(y, y_hat):
    return np.linalg.norm(y - y_hat) / len(y)


@wrong("mse", "absolute")
def mae(y, y_hat):
    return np.mean(abs(y_hat - y))


@wrong("mse", "squared-mean")
def squares_the_mean(y, y_hat):
    return np.mean(y - y_hat) ** 2


@wrong("mse", "squared-mean")
def squares_the_sum(y, y_hat):
    return np.sum(y - y_hat) ** 2 / len(y)


@wrong("mse", "no-square")
def one_star(y, y_hat):
    return np.mean((y - y_hat) * 2)


@wrong("mse", "brackets")
def no_brackets(y, y_hat):
    return np.mean(y - y_hat**2)


@wrong("mse", "divisor")
def n_minus_one(y, y_hat):
    return np.sum((y - y_hat) ** 2) / (len(y) - 1)


@wrong("mse", "variance")
def variance(y, y_hat):
    return (y - y_hat).std() ** 2


@wrong("mse", "broadcast")
def reshaped(y, y_hat):
    return np.mean((y - y_hat.reshape(-1, 1)) ** 2)


@wrong("mse", "caret")
def caret(y, y_hat):
    return np.mean((y - y_hat) ^ 2)


@wrong("mse", "not-called")
def sum_not_called(y, y_hat):
    return ((y - y_hat) ** 2).sum / len(y)


@wrong("mse", "loop")
def looped(y, y_hat):
    total = 0
    for i in range(len(y)):
        total += (y[i] - y_hat[i]) ** 2
    return total / len(y)


@wrong("mse", "shape")
def not_added(y, y_hat):
    return (y - y_hat) ** 2 / len(y)


@wrong("mse", "fixed-size")
def over_forty(y, y_hat):
    return np.sum((y - y_hat) ** 2) / 40


@wrong("mse", "text")
def formatted(y, y_hat):
    return f"{np.mean((y - y_hat) ** 2):.3f}"


@wrong("mse", "none")
def no_return(y, y_hat):
    np.mean((y - y_hat) ** 2)


@wrong("mse", "nan")
def roots_of_residuals(y, y_hat):
    return np.mean(np.sqrt(y - y_hat))
