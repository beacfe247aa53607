"""Answers to lesson 5's kernels. Those to its fit and prediction are in kernel_dual.py."""

import math

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.metrics import pairwise

import helpers
from tests.answers import right, wrong

POLYNOMIAL, GAUSSIAN = "polynomial_kernel", "gaussian_kernel"
X_train = np.linspace(0, 1, 161)[:, None]


@right(POLYNOMIAL)
def polynomial_by_product(A, B, degree):
    return np.power(np.dot(A, B.T), degree)


@right(POLYNOMIAL)
def polynomial_by_lists(A, B, degree):
    return [[sum(a * b) ** degree for b in B] for a in A]


@right(POLYNOMIAL)
def polynomial_by_repeated_multiplication(A, B, degree):
    K = np.ones((len(A), len(B)))
    for _ in range(degree):
        K *= np.einsum("id,jd->ij", A, B)
    return K


@wrong(POLYNOMIAL, "adds-one")
def inhomogeneous(A, B, degree):
    return (1 + A.dot(B.T)) ** degree


@wrong(POLYNOMIAL, "adds-one-after")
def one_outside(A, B, degree):
    return 1 + np.inner(A, B) ** degree


@wrong(POLYNOMIAL, "library-defaults")
def polynomial_from_scikit_learn(A, B, degree):
    return pairwise.polynomial_kernel(A, B, degree)


@wrong(POLYNOMIAL, "no-power")
def linear_only(A, B, degree):
    return np.inner(A, B)


@wrong(POLYNOMIAL, "times-degree")
def one_star(A, B, degree):
    return degree * np.inner(A, B)


@wrong(POLYNOMIAL, "power-of-b")
def polynomial_without_brackets(A, B, degree):
    return np.dot(A, B.T**degree)


@wrong(POLYNOMIAL, "power-first")
def powers_inside_the_sum(A, B, degree):
    return ((A[:, None] * B[None]) ** degree).sum(-1)


@wrong(POLYNOMIAL, "one-power-more")
def loop_from_the_product(A, B, degree):
    K = A @ B.T
    for _ in range(degree):
        K = K * (A @ B.T)
    return K


@wrong(POLYNOMIAL, "one-power-less")
def loop_from_one(A, B, degree):
    K = np.ones((len(A), len(B)))
    for _ in range(1, degree):
        K *= A @ B.T
    return K


@wrong(POLYNOMIAL, "all-powers")
def like_polynomial_features(A, B, degree):
    return np.polyval(np.ones(degree + 1), A @ B.T)


@wrong(POLYNOMIAL, "absolute")
def norm_of_the_product(A, B, degree):
    return np.array([[np.linalg.norm(a @ b) ** degree for b in B] for a in A])


@wrong(POLYNOMIAL, "mean")
def mean_product(A, B, degree):
    return np.mean(A[:, None] * B, axis=2) ** degree


@wrong(POLYNOMIAL, "a-with-a")
def polynomial_gram_of_a(A, B, degree):
    return np.inner(A, A) ** degree


@wrong(POLYNOMIAL, "b-with-b")
def polynomial_gram_of_b(A, B, degree):
    return np.inner(B, B) ** degree


@wrong(POLYNOMIAL, "first-input")
def polynomial_in_one_input(A, B, degree):
    return np.outer(A[:, 0], B[:, 0]) ** degree


@wrong(POLYNOMIAL, "flattened")
def outer_product(A, B, degree):
    return np.outer(A, B) ** degree


@wrong(POLYNOMIAL, "inputs-not-summed")
def products_not_added(A, B, degree):
    return (A[:, None] * B[None]) ** degree


@wrong(POLYNOMIAL, "fixed-degree")
def always_quadratic(A, B, degree):
    return np.square(A @ B.T)


@wrong(POLYNOMIAL, "matrix-power")
def by_matrix_power(A, B, degree):
    return np.linalg.matrix_power(A @ B.T, degree)


@wrong(POLYNOMIAL, "caret")
def polynomial_with_caret(A, B, degree):
    return (A @ B.T) ^ degree


@wrong(POLYNOMIAL, "product-shapes")
def as_the_formula_reads(A, B, degree):
    return (A.T @ B) ** degree


@wrong(POLYNOMIAL, "product-shapes")
def no_transpose(A, B, degree):
    return np.dot(A, B) ** degree


@wrong(POLYNOMIAL, "row-by-row")
def matching_rows(A, B, degree):
    return np.sum(A * B, axis=1) ** degree


@wrong(POLYNOMIAL, "shape")
def polynomial_transposed(A, B, degree):
    return (B @ A.T) ** degree


@wrong(POLYNOMIAL, "shape")
def polynomial_squeezed(A, B, degree):
    return np.squeeze((A @ B.T) ** degree)


@wrong(POLYNOMIAL, "prints")
def polynomial_printed(A, B, degree):
    print((A @ B.T) ** degree)


@wrong(POLYNOMIAL, "kit")
def polynomial_from_the_kit(A, B, degree):
    return helpers.PolynomialKernel(degree)(A, B)


@right(GAUSSIAN)
def gaussian_by_expanded_norms(A, B, sigma):
    squares = (A**2).sum(1)[:, None] - 2 * A @ B.T + (B**2).sum(1)
    return np.exp(-0.5 * squares / sigma**2)


@right(GAUSSIAN)
def gaussian_by_loops(A, B, sigma):
    K = np.empty((len(A), len(B)))
    for i, a in enumerate(A):
        for j, b in enumerate(B):
            K[i, j] = math.exp(-(math.dist(a, b) ** 2) / 2 / sigma / sigma)
    return K


@right(GAUSSIAN)
def gaussian_as_a_product_over_inputs(A, B, sigma):
    return np.exp(-0.5 * ((A[:, None] - B) / sigma) ** 2).prod(axis=2)


@right(GAUSSIAN)
def gaussian_by_cdist(A, B, sigma):
    return np.e ** -cdist(A / sigma, B / sigma, lambda a, b: (a - b) @ (a - b) / 2)


@wrong(GAUSSIAN, "not-squared")
def plain_norm(A, B, sigma):
    return np.exp(-np.linalg.norm(A[:, None] - B, axis=2) / (2 * sigma**2))


@wrong(GAUSSIAN, "squared-twice")
def fourth_power(A, B, sigma):
    return np.exp(-(cdist(A, B, "sqeuclidean") ** 2) / (2 * sigma**2))


@wrong(GAUSSIAN, "sum-then-square")
def square_of_the_sum(A, B, sigma):
    return np.exp(-(np.subtract.outer(A.sum(1), B.sum(1)) ** 2) / (2 * sigma**2))


@wrong(GAUSSIAN, "differences-not-squared")
def plain_differences(A, B, sigma):
    return np.exp(-np.sum(A[:, None] - B, axis=-1) / (2 * sigma**2))


@wrong(GAUSSIAN, "absolute")
def city_blocks(A, B, sigma):
    return np.exp(-cdist(A, B, "cityblock") / (2 * sigma**2))


@wrong(GAUSSIAN, "mean")
def mean_square(A, B, sigma):
    return np.exp(-np.mean((A[:, None] - B) ** 2, axis=-1) / (2 * sigma**2))


@wrong(GAUSSIAN, "cross-term-half")
def one_cross_term(A, B, sigma):
    return np.exp((A @ B.T - (A**2).sum(1)[:, None] - (B**2).sum(1)) / (2 * sigma**2))


@wrong(GAUSSIAN, "cross-term-sign")
def plus_cross_term(A, B, sigma):
    return np.exp(-(2 * A @ B.T + (A**2).sum(1)[:, None] + (B**2).sum(1)) / (2 * sigma**2))


@wrong(GAUSSIAN, "gamma")
def sigma_as_gamma(A, B, sigma):
    return pairwise.rbf_kernel(A, B, gamma=sigma)


@wrong(GAUSSIAN, "no-two")
def without_the_two(A, B, sigma):
    return np.exp(-((cdist(A, B) / sigma) ** 2))


@wrong(GAUSSIAN, "sigma-not-squared")
def sigma_as_variance(A, B, sigma):
    return np.exp(-0.5 * cdist(A, B) ** 2 / sigma)


@wrong(GAUSSIAN, "brackets")
def gaussian_without_brackets(A, B, sigma):
    return np.exp(-(cdist(A, B) ** 2) / 2 * sigma**2)


@wrong(GAUSSIAN, "two-squared")
def two_sigma_squared(A, B, sigma):
    return np.exp(-(cdist(A, B) ** 2) / (2 * sigma) ** 2)


@wrong(GAUSSIAN, "exponent-sign")
def minus_inside_the_square(A, B, sigma):
    return np.exp((-cdist(A, B)) ** 2 / (2 * sigma**2))


@wrong(GAUSSIAN, "divided-outside")
def bracket_closed_early(A, B, sigma):
    return np.exp(-cdist(A, B, "sqeuclidean")) / (2 * sigma**2)


@wrong(GAUSSIAN, "no-exponential")
def exponent_only(A, B, sigma):
    return -0.5 * (cdist(A, B) / sigma) ** 2


@wrong(GAUSSIAN, "sum-outside")
def a_bump_for_each_input(A, B, sigma):
    return sum(np.exp(-0.5 * ((A[:, [d]] - B[:, d]) / sigma) ** 2) for d in range(A.shape[1]))


@wrong(GAUSSIAN, "one-distance")
def norm_without_axis(A, B, sigma):
    return np.exp(-(np.linalg.norm(A[:, None] - B) ** 2) / (2 * sigma**2))


@wrong(GAUSSIAN, "wrong-axis")
def summed_over_axis_one(A, B, sigma):
    return np.exp(-np.sum((A[:, None] - B) ** 2, axis=1) / (2 * sigma**2))


@wrong(GAUSSIAN, "a-with-a")
def gaussian_gram_of_a(A, B, sigma):
    return np.exp(-0.5 * (cdist(A, A) / sigma) ** 2)


@wrong(GAUSSIAN, "b-with-b")
def gaussian_gram_of_b(A, B, sigma):
    return np.exp(-0.5 * (cdist(B, B) / sigma) ** 2)


@wrong(GAUSSIAN, "first-input")
def gaussian_in_one_input(A, B, sigma):
    return np.exp(-((A[:, :1] - B[:, 0]) ** 2) / (2 * sigma**2))


@wrong(GAUSSIAN, "flattened")
def column_minus_vector(A, B, sigma):
    return np.exp(-((A.reshape(-1, 1) - B.ravel()) ** 2) / (2 * sigma**2))


@wrong(GAUSSIAN, "inputs-not-summed")
def squares_not_added(A, B, sigma):
    return np.exp(-((A[:, None] - B) ** 2) / (2 * sigma**2))


@wrong(GAUSSIAN, "density")
def normal_density(A, B, sigma):
    return np.exp(-0.5 * (cdist(A, B) / sigma) ** 2) / (sigma * np.sqrt(2 * np.pi))


@wrong(GAUSSIAN, "density")
def density_in_d_inputs(A, B, sigma):
    return np.exp(-0.5 * (cdist(A, B) / sigma) ** 2) / (2 * np.pi * sigma**2) ** (A.shape[1] / 2)


@wrong(GAUSSIAN, "width")
def the_lessons_sigma(A, B, sigma):
    return np.exp(-(cdist(A, B) ** 2) / (2 * 0.1**2))


@wrong(GAUSSIAN, "width")
def over_sigma_alone(A, B, sigma):
    return np.exp(-(cdist(A, B) ** 2) / sigma)


@wrong(GAUSSIAN, "caret")
def gaussian_with_caret(A, B, sigma):
    return np.exp(-(cdist(A, B) ** 2) / (2 * sigma ^ 2))


@wrong(GAUSSIAN, "product-shapes")
def cross_term_not_transposed(A, B, sigma):
    return np.exp((2 * A @ B - (A**2).sum(1)[:, None] - (B**2).sum(1)) / (2 * sigma**2))


@wrong(GAUSSIAN, "row-by-row")
def a_minus_b(A, B, sigma):
    return np.exp(-np.sum((A - B) ** 2, axis=1) / (2 * sigma**2))


@wrong(GAUSSIAN, "row-by-row")
def a_minus_b_transposed(A, B, sigma):
    return np.exp(-((A - B.T) ** 2) / (2 * sigma**2))


@wrong(GAUSSIAN, "row-by-row")
def norms_not_made_a_column(A, B, sigma):
    return np.exp(-((A**2).sum(1) + (B**2).sum(1) - 2 * A @ B.T) / (2 * sigma**2))


@wrong(GAUSSIAN, "shape")
def gaussian_transposed(A, B, sigma):
    return np.exp(-np.sum((A - B[:, None]) ** 2, axis=2) / (2 * sigma**2))


@wrong(GAUSSIAN, "changes-arguments")
def scaled_in_place(A, B, sigma):
    A /= sigma
    return np.exp(-0.5 * cdist(A, B / sigma) ** 2)


@wrong(GAUSSIAN, "global")
def against_the_training_inputs(A, B, sigma):
    return np.exp(-0.5 * (cdist(A, X_train) / sigma) ** 2)


@wrong(GAUSSIAN, "rounded")
def gaussian_rounded(A, B, sigma):
    return np.exp(-0.5 * (cdist(A, B) / sigma) ** 2).round(5)
