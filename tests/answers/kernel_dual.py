"""Answers to lesson 5's fit and prediction."""

import numpy as np
from scipy.linalg import cho_factor, cho_solve
from scipy.spatial.distance import cdist

from tests.answers import right, wrong

FIT, PREDICT = "fit_dual", "predict_dual"
y_train = np.linspace(1, 3, 161)


@right(FIT)
def by_inverse(K, y, lam):
    return np.linalg.inv(K + lam * np.identity(K.shape[0])).dot(y)


@right(FIT)
def by_cholesky(K, y, lam):
    A = K.copy()
    A[np.diag_indices_from(A)] += lam
    return cho_solve(cho_factor(A), y)


@right(FIT)
def by_eigenvectors(K, y, lam):
    values, vectors = np.linalg.eigh(K)
    return list(vectors @ (y @ vectors / (values + lam)))


@right(FIT)
def from_the_whole_gradient(K, y, lam):
    return np.linalg.lstsq(K @ K + lam * K, K @ y, rcond=None)[0]


@wrong(FIT, "lam-everywhere")
def plus_lam(K, y, lam):
    return np.linalg.inv(K + lam) @ y


@wrong(FIT, "lam-everywhere")
def ones_for_eye(K, y, lam):
    return np.linalg.solve(K + lam * np.ones(len(y)), y)


@wrong(FIT, "no-lam")
def interpolating(K, y, lam):
    return np.linalg.inv(K) @ y


@wrong(FIT, "minus-lam")
def minus_lam(K, y, lam):
    return np.linalg.solve(K - lam * np.eye(len(y)), y)


@wrong(FIT, "lam-times-n")
def for_a_mean_loss(K, y, lam):
    return np.linalg.solve(K / len(y) + lam * np.eye(len(y)), y / len(y))


@wrong(FIT, "half-lam")
def half_kept(K, y, lam):
    return np.linalg.solve(K + 0.5 * lam * np.eye(len(y)), y)


@wrong(FIT, "first-not-penalised")
def like_solve_ridge(K, y, lam):
    penalty = lam * np.eye(len(y))
    penalty[0, 0] = 0
    return np.linalg.solve(K + penalty, y)


@wrong(FIT, "normal-equation")
def k_as_design_matrix(K, y, lam):
    return np.linalg.inv(K.T @ K + lam * np.eye(len(y))) @ K.T @ y


@wrong(FIT, "k-on-the-right")
def half_a_normal_equation(K, y, lam):
    return np.linalg.solve(K + lam * np.eye(len(y)), K.T @ y)


@wrong(FIT, "reciprocal")
def power_minus_one(K, y, lam):
    return (K + lam * np.eye(len(y))) ** -1 @ y


@wrong(FIT, "divided")
def y_over_the_matrix(K, y, lam):
    return np.divide(y, K + lam * np.eye(len(y)))


@wrong(FIT, "entrywise")
def star_for_product(K, y, lam):
    return y * np.linalg.inv(K + lam * np.eye(len(y)))


@wrong(FIT, "no-y")
def inverse_only(K, y, lam):
    return np.linalg.pinv(K + lam * np.eye(len(y)))


@wrong(FIT, "no-inverse")
def not_inverted(K, y, lam):
    return K @ y + lam * y


@wrong(FIT, "lam-after-inverse")
def bracket_misplaced(K, y, lam):
    return (np.linalg.inv(K) + lam * np.eye(len(y))) @ y


@wrong(FIT, "diagonal-replaced")
def diagonal_of_ones_assumed(K, y, lam):
    A = K.copy()
    np.fill_diagonal(A, 1 + lam)
    return np.linalg.solve(A, y)


@wrong(FIT, "centred")
def centring_inside(K, y, lam):
    return np.linalg.solve(K + lam * np.eye(len(y)), y - np.mean(y))


@wrong(FIT, "other-lam")
def lam_fixed(K, y, lam):
    return np.linalg.solve(K + 0.1 * np.eye(len(y)), y)


@wrong(FIT, "other-lam")
def lam_squared(K, y, lam):
    return np.linalg.solve(K + lam**2 * np.eye(len(y)), y)


@wrong(FIT, "solve-order")
def arguments_swapped(K, y, lam):
    return np.linalg.solve(y, K + lam * np.eye(len(y)))


@wrong(FIT, "identity-size")
def eye_of_a_shape(K, y, lam):
    return np.linalg.solve(K + lam * np.eye(K.shape), y)


@wrong(FIT, "changes-arguments")
def added_in_place(K, y, lam):
    K += lam * np.eye(len(y))
    return np.linalg.solve(K, y)


@wrong(FIT, "fixed-size")
def eye_of_161(K, y, lam):
    return np.linalg.solve(K + lam * np.eye(161), y)


@wrong(FIT, "shape")
def alpha_as_a_column(K, y, lam):
    return np.linalg.solve(K + lam * np.eye(len(y)), y[:, None])


@wrong(FIT, "none")
def alpha_not_returned(K, y, lam):
    np.linalg.solve(K + lam * np.eye(len(y)), y)


@wrong(FIT, "global")
def the_lessons_outputs(K, y, lam):
    return np.linalg.solve(K + lam * np.eye(len(K)), y_train)


@right(PREDICT)
def alpha_on_the_left(X_new, X_train, alpha, kernel):
    return alpha @ kernel(X_train, X_new)


@right(PREDICT)
def turned_round(X_new, X_train, alpha, kernel):
    return np.sum(kernel(X_train, X_new).T * alpha, axis=1)


@right(PREDICT)
def a_bump_at_a_time(X_new, X_train, alpha, kernel):
    return sum(a * kernel(X_new, x[None])[:, 0] for a, x in zip(alpha, X_train, strict=True))


@right(PREDICT)
def a_point_at_a_time(X_new, X_train, alpha, kernel):
    return [(kernel(np.atleast_2d(x), X_train) @ alpha).item() for x in X_new]


@wrong(PREDICT, "new-with-new")
def new_against_new(X_new, X_train, alpha, kernel):
    return np.dot(kernel(X_new, X_new), alpha)


@wrong(PREDICT, "train-with-train")
def fitted_values(X_new, X_train, alpha, kernel):
    return alpha @ kernel(X_train, X_train)


@wrong(PREDICT, "transposed")
def training_points_in_rows(X_new, X_train, alpha, kernel):
    return kernel(X_train, X_new) @ alpha


@wrong(PREDICT, "not-summed")
def terms_only(X_new, X_train, alpha, kernel):
    return alpha * kernel(X_new, X_train)


@wrong(PREDICT, "wrong-axis")
def builtin_sum(X_new, X_train, alpha, kernel):
    return sum(alpha * kernel(X_new, X_train))


@wrong(PREDICT, "summed-everything")
def sum_without_axis(X_new, X_train, alpha, kernel):
    return np.sum(alpha * kernel(X_new, X_train))


@wrong(PREDICT, "column-broadcast")
def alpha_down_the_rows(X_new, X_train, alpha, kernel):
    return np.sum(alpha.reshape(-1, 1) * kernel(X_new, X_train), axis=1)


@wrong(PREDICT, "outer-broadcast")
def column_times_vector(X_new, X_train, alpha, kernel):
    return [np.sum(alpha * kernel(X_train, x[None])) for x in X_new]


@wrong(PREDICT, "mean")
def averaged_terms(X_new, X_train, alpha, kernel):
    return np.mean(alpha * kernel(X_new, X_train), axis=1)


@wrong(PREDICT, "normalised")
def weighted_average(X_new, X_train, alpha, kernel):
    return [np.average(alpha, weights=row) for row in kernel(X_new, X_train)]


@wrong(PREDICT, "no-alpha")
def unweighted(X_new, X_train, alpha, kernel):
    return kernel(X_train, X_new).sum(axis=0)


@wrong(PREDICT, "kernel-matrix")
def matrix_only(X_new, X_train, alpha, kernel):
    return kernel(X_new, X_train)


@wrong(PREDICT, "last-term")
def total_replaced(X_new, X_train, alpha, kernel):
    for i in range(len(alpha)):
        total = alpha[i] * kernel(X_new, X_train[[i]]).ravel()
    return total


@wrong(PREDICT, "own-kernel")
def gaussian_wired_in(X_new, X_train, alpha, kernel):
    return np.exp(-cdist(X_new, X_train, "sqeuclidean") / (2 * 0.1**2)) @ alpha


@wrong(PREDICT, "own-kernel")
def linear_wired_in(X_new, X_train, alpha, kernel):
    return X_new @ (X_train.T @ alpha)


@wrong(PREDICT, "kernel-arguments")
def sigma_passed_on(X_new, X_train, alpha, kernel):
    return kernel(X_new, X_train, 0.1) @ alpha


@wrong(PREDICT, "kernel-not-called")
def kernel_as_a_matrix(X_new, X_train, alpha, kernel):
    return kernel @ alpha


@wrong(PREDICT, "kernel-not-called")
def kernel_in_dot(X_new, X_train, alpha, kernel):
    return np.dot(kernel, alpha)


@wrong(PREDICT, "single-rows")
def rows_one_by_one(X_new, X_train, alpha, kernel):
    return [sum(alpha[i] * kernel(x, X_train[i]) for i in range(len(alpha))) for x in X_new]


@wrong(PREDICT, "shape")
def predictions_as_a_column(X_new, X_train, alpha, kernel):
    return kernel(X_new, X_train) @ alpha[:, None]


@wrong(PREDICT, "global")
def mean_added_back(X_new, X_train, alpha, kernel):
    return kernel(X_new, X_train) @ alpha + y_train.mean()
