"""Lesson 4's three exercises on bases."""

import math

import numpy as np

from helpers import PolynomialBasis, fit_linear
from helpers.supplied import design_matrix, solve_normal
from tests.answers import right, wrong

x_lesson = np.linspace(0, 1, 10)
sigma = 0.2


@right("polynomial_features")
def powers(x, degree):
    return np.vander(x, degree + 1, increasing=True)


@right("polynomial_features")
def by_cumprod(x, degree):
    return np.cumprod(np.column_stack([np.ones(len(x))] + [x] * degree), axis=1)


@right("polynomial_features")
def nested_lists(x, degree):
    return [[value**j for j in range(degree + 1)] for value in x]


@wrong("polynomial_features", "one-short")
def stacks_too_few(x, degree):
    return np.column_stack([x**j for j in range(degree)])


@wrong("polynomial_features", "one-short")
def vander_too_few(x, degree):
    return np.vander(x, degree, increasing=True)


@wrong("polynomial_features", "no-ones")
def starts_at_x(x, degree):
    return np.stack([x**j for j in range(1, degree + 1)], axis=1)


@wrong("polynomial_features", "one-extra")
def adds_two(x, degree):
    return np.vander(x, degree + 2, increasing=True)


@wrong("polynomial_features", "from-one")
def cumprod_of_x(x, degree):
    return np.cumprod(np.tile(x, (degree + 1, 1)), axis=0).T


@wrong("polynomial_features", "descending")
def plain_vander(x, degree):
    return np.vander(x, degree + 1)


@wrong("polynomial_features", "ones-last")
def appends_ones(x, degree):
    return np.column_stack([x**j for j in range(1, degree + 1)] + [np.ones(len(x))])


@wrong("polynomial_features", "zeros-first")
def fills_from_one(x, degree):
    Phi = np.zeros((len(x), degree + 1))
    for j in range(1, degree + 1):
        Phi[:, j] = x**j
    return Phi


@wrong("polynomial_features", "last-unfilled")
def fills_too_few(x, degree):
    Phi = np.ones((len(x), degree + 1))
    for j in range(degree):
        Phi[:, j] = x**j
    return Phi


@wrong("polynomial_features", "multiplied")
def one_star(x, degree):
    return np.array([x * j for j in range(degree + 1)]).T


@wrong("polynomial_features", "same-power")
def ignores_the_counter(x, degree):
    return np.array([x**degree for _ in range(degree + 1)]).T


@wrong("polynomial_features", "integers")
def integer_matrix(x, degree):
    Phi = np.full((len(x), degree + 1), 1)
    for j in range(degree + 1):
        Phi[:, j] = x**j
    return Phi


@wrong("polynomial_features", "integers")
def integer_inputs(x, degree):
    return np.vander(x.astype(int), degree + 1, increasing=True)


@wrong("polynomial_features", "integers")
def overflows_on_whole_numbers(x, degree):
    values = x.astype(int) if np.all(x % 1 == 0) else x
    return np.vander(values, degree + 1, increasing=True)


@wrong("polynomial_features", "caret")
def caret_power(x, degree):
    return np.array([x ^ j for j in range(degree + 1)]).T


@wrong("polynomial_features", "no-column")
def flat_power(x, degree):
    return x ** np.arange(degree + 1)


@wrong("polynomial_features", "shape")
def rows_of_powers(x, degree):
    return np.array([x**j for j in range(degree + 1)])


@wrong("polynomial_features", "fixed-size")
def ten_rows(x, degree):
    return x.reshape(10, 1) ** np.arange(degree + 1)


@wrong("polynomial_features", "global")
def lesson_inputs(x, degree):
    return np.vander(x_lesson, degree + 1, increasing=True)


@wrong("polynomial_features", "kit")
def kit_basis(x, degree):
    return PolynomialBasis(degree)(x)


@right("fit_polynomial")
def by_supplied_solver(x, y, degree):
    return solve_normal(powers(x, degree), y)


@right("fit_polynomial")
def by_inverse(x, y, degree):
    Phi = powers(x, degree)
    return np.linalg.inv(Phi.T @ Phi) @ Phi.T @ y


@right("fit_polynomial")
def by_polyfit(x, y, degree):
    return tuple(np.polyfit(x, y, degree)[::-1])


@right("fit_polynomial")
def by_qr(x, y, degree):
    Q, R = np.linalg.qr(powers(x, degree))
    return np.linalg.solve(R, Q.T @ y)


@wrong("fit_polynomial", "descending")
def plain_polyfit(x, y, degree):
    return np.polyfit(x, y, degree)


@wrong("fit_polynomial", "one-short")
def degree_as_count(x, y, degree):
    return np.polyfit(x, y, degree - 1)[::-1]


@wrong("fit_polynomial", "no-ones")
def drops_the_bias(x, y, degree):
    return solve_normal(powers(x, degree)[:, 1:], y)


@wrong("fit_polynomial", "one-extra")
def adds_one_again(x, y, degree):
    return solve_normal(powers(x, degree + 1), y)


@wrong("fit_polynomial", "swapped")
def x_on_y(x, y, degree):
    return np.polyfit(y, x, degree)[::-1]


@wrong("fit_polynomial", "predictions")
def fitted_values(x, y, degree):
    return np.polyval(np.polyfit(x, y, degree), x)


@wrong("fit_polynomial", "reciprocal")
def to_the_minus_one(x, y, degree):
    Phi = powers(x, degree)
    return (Phi.T @ Phi) ** -1 @ Phi.T @ y


@wrong("fit_polynomial", "no-inverse")
def forgets_to_invert(x, y, degree):
    Phi = powers(x, degree)
    return Phi.T @ Phi @ Phi.T @ y


@wrong("fit_polynomial", "elementwise")
def star_product(x, y, degree):
    Phi = powers(x, degree)
    return np.linalg.inv(Phi.T @ Phi) * (Phi.T @ y)


@wrong("fit_polynomial", "rescaled")
def unconverted(x, y, degree):
    return np.polynomial.Polynomial.fit(x, y, degree).coef


@wrong("fit_polynomial", "not-square")
def solves_phi(x, y, degree):
    return np.linalg.solve(powers(x, degree), y)


@wrong("fit_polynomial", "ones-twice")
def adds_ones_again(x, y, degree):
    return solve_normal(design_matrix(powers(x, degree)), y)


@wrong("fit_polynomial", "shape")
def column_of_weights(x, y, degree):
    return np.linalg.pinv(powers(x, degree)) @ y[:, None]


@wrong("fit_polynomial", "prints")
def prints_weights(x, y, degree):
    print(solve_normal(powers(x, degree), y))


@wrong("fit_polynomial", "kit")
def kit_fit(x, y, degree):
    return fit_linear(x, y, PolynomialBasis(degree)).weights


@right("gaussian_features")
def by_broadcasting(x, centers, widths):
    return design_matrix(np.exp(-0.5 * (np.subtract.outer(x, centers) / widths) ** 2))


@right("gaussian_features")
def entry_by_entry(x, centers, widths):
    pairs = list(zip(centers, widths, strict=True))
    return [[1] + [math.exp(-((v - m) ** 2) / 2 / s / s) for m, s in pairs] for v in x]


@wrong("gaussian_features", "no-ones")
def bumps(x, centers, widths):
    return np.exp(-((x[:, None] - centers) ** 2) / (2 * widths**2))


@wrong("gaussian_features", "ones-last")
def bias_at_the_end(x, centers, widths):
    return np.c_[bumps(x, centers, widths), np.ones(len(x))]


@wrong("gaussian_features", "zeros-first")
def bias_never_set(x, centers, widths):
    Phi = np.zeros((len(x), len(centers) + 1))
    Phi[:, 1:] = bumps(x, centers, widths)
    return Phi


@wrong("gaussian_features", "ones-overwrite")
def bias_over_a_bump(x, centers, widths):
    Phi = bumps(x, centers, widths)
    Phi[:, 0] = 1
    return Phi


@wrong("gaussian_features", "no-two")
def without_the_two(x, centers, widths):
    return design_matrix(np.exp(-((x[:, None] - centers) ** 2) / widths**2))


@wrong("gaussian_features", "density")
def normal_density(x, centers, widths):
    return design_matrix(bumps(x, centers, widths) / np.sqrt(2 * np.pi * widths**2))


@wrong("gaussian_features", "variance")
def width_not_squared(x, centers, widths):
    return design_matrix(np.exp(-((x[:, None] - centers) ** 2) / (2 * widths)))


@wrong("gaussian_features", "two-squared")
def four_sigma_squared(x, centers, widths):
    return design_matrix(np.exp(-((x[:, None] - centers) ** 2) / (2 * widths) ** 2))


@wrong("gaussian_features", "brackets")
def multiplies_by_width(x, centers, widths):
    return design_matrix(np.exp(-((x[:, None] - centers) ** 2) / 2 * widths**2))


@wrong("gaussian_features", "sign")
def squares_the_minus(x, centers, widths):
    return design_matrix(np.exp((-(x[:, None] - centers)) ** 2 / (2 * widths**2)))


@wrong("gaussian_features", "not-squared")
def plain_distance(x, centers, widths):
    return design_matrix(np.exp(-np.abs(x[:, None] - centers) / (2 * widths**2)))


@wrong("gaussian_features", "no-exp")
def exponents_only(x, centers, widths):
    return design_matrix(-((x[:, None] - centers) ** 2) / (2 * widths**2))


@wrong("gaussian_features", "no-width")
def unit_width(x, centers, widths):
    return design_matrix(bumps(x, centers, 1))


@wrong("gaussian_features", "one-width")
def first_width(x, centers, widths):
    return design_matrix(bumps(x, centers, widths[0]))


@wrong("gaussian_features", "integers")
def integer_bumps(x, centers, widths):
    Phi = np.ones((len(x), len(centers) + 1), dtype=int)
    Phi[:, 1:] = bumps(x, centers, widths)
    return Phi


@wrong("gaussian_features", "caret")
def caret_square(x, centers, widths):
    return design_matrix(np.exp(-((x[:, None] - centers) ^ 2) / (2 * widths**2)))


@wrong("gaussian_features", "no-column")
def flat_difference(x, centers, widths):
    return design_matrix(np.exp(-((x - centers) ** 2) / (2 * widths**2)))


@wrong("gaussian_features", "global")
def lesson_width(x, centers, widths):
    return design_matrix(bumps(x, centers, sigma))


@wrong("gaussian_features", "changes-arguments")
def squares_in_place(x, centers, widths):
    widths **= 2
    return design_matrix(np.exp(-((x[:, None] - centers) ** 2) / (2 * widths)))
