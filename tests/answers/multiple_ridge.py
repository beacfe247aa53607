"""Answers to `solve_ridge`."""

import numpy as np
from numpy.linalg import inv, lstsq, pinv, solve

from helpers.supplied import solve_normal
from tests.answers import right, wrong


def identity_but_first(Phi):
    matrix = np.identity(Phi.shape[1])
    matrix[0, 0] = 0
    return matrix


def centred(Phi, y):
    means = Phi[:, 1:].mean(axis=0)
    return Phi[:, 1:] - means, y - y.mean(), means


@right("solve_ridge")
def inverse_formula(Phi, y, lam):
    return inv(Phi.T @ Phi + lam * identity_but_first(Phi)) @ Phi.T @ y


@right("solve_ridge")
def along_the_diagonal(Phi, y, lam):
    A = Phi.T @ Phi
    for j in range(1, len(A)):
        A[j, j] += lam
    L = np.linalg.cholesky(A)
    return solve(L.T, solve(L, Phi.T @ y))


@right("solve_ridge")
def extra_rows(Phi, y, lam):
    rows = np.sqrt(lam) * identity_but_first(Phi)
    return solve_normal(np.vstack([Phi, rows]), np.append(y, np.zeros(len(rows))))


@right("solve_ridge")
def centring_and_svd(Phi, y, lam):
    X, t, means = centred(Phi, y)
    U, s, Vt = np.linalg.svd(X, full_matrices=False)
    slopes = Vt.T @ (s / (s**2 + lam) * (U.T @ t))
    return [y.mean() - means @ slopes, *slopes]


@right("solve_ridge")
def centring_and_the_dual(Phi, y, lam):
    X, t, means = centred(Phi, y)
    slopes = X.T @ solve(X @ X.T + lam * np.eye(len(y)), t)
    return np.r_[y.mean() - means @ slopes, slopes]


@wrong("solve_ridge", "penalises-bias")
def whole_identity(Phi, y, lam):
    return solve(Phi.T @ Phi + lam * np.eye(Phi.shape[1]), Phi.T @ y)


@wrong("solve_ridge", "not-diagonal")
def adds_the_number(Phi, y, lam):
    return solve(Phi.T @ Phi + lam, Phi.T @ y)


@wrong("solve_ridge", "not-diagonal")
def adds_a_vector(Phi, y, lam):
    penalty = np.full(Phi.shape[1], lam)
    penalty[0] = 0
    return inv(Phi.T @ Phi + penalty) @ Phi.T @ y


@wrong("solve_ridge", "not-diagonal")
def adds_to_a_block(Phi, y, lam):
    A = Phi.T @ Phi
    A[1:, 1:] += lam
    return solve(A, Phi.T @ y)


@wrong("solve_ridge", "spares-another")
def spares_the_last(Phi, y, lam):
    return solve(Phi.T @ Phi + np.diag([lam] * (Phi.shape[1] - 1) + [0]), Phi.T @ y)


@wrong("solve_ridge", "no-penalty")
def plain_least_squares(Phi, y, lam):
    return lstsq(Phi, y, rcond=None)[0]


@wrong("solve_ridge", "no-penalty")
def penalty_never_added(Phi, y, lam):
    A = Phi.T @ Phi
    np.add(A, lam * identity_but_first(Phi))
    return solve(A, Phi.T @ y)


@wrong("solve_ridge", "lam-unused")
def lam_forgotten(Phi, y, lam):
    return solve(Phi.T @ Phi + identity_but_first(Phi), Phi.T @ y)


@wrong("solve_ridge", "lam-squared")
def extra_rows_without_the_root(Phi, y, lam):
    rows = lam * identity_but_first(Phi)
    return pinv(np.vstack([Phi, rows])) @ np.append(y, np.zeros(len(rows)))


@wrong("solve_ridge", "lam-root")
def root_in_the_gram_matrix(Phi, y, lam):
    return solve(Phi.T @ Phi + np.sqrt(lam) * identity_but_first(Phi), Phi.T @ y)


@wrong("solve_ridge", "half")
def two_from_the_derivative(Phi, y, lam):
    return solve(Phi.T @ Phi + 2 * lam * identity_but_first(Phi), Phi.T @ y)


@wrong("solve_ridge", "half+penalises-bias")
def half_kept_and_bias_penalised(Phi, y, lam):
    return solve(Phi.T @ Phi + lam / 2 * np.eye(Phi.shape[1]), Phi.T @ y)


@wrong("solve_ridge", "sum-and-mean")
def mean_squared_loss(Phi, y, lam):
    return solve(Phi.T @ Phi / len(y) + lam * identity_but_first(Phi), Phi.T @ y / len(y))


@wrong("solve_ridge", "subtracts")
def minus_the_penalty(Phi, y, lam):
    return solve(Phi.T @ Phi - lam * identity_but_first(Phi), Phi.T @ y)


@wrong("solve_ridge", "reciprocal")
def one_over_the_matrix(Phi, y, lam):
    return (1 / (Phi.T @ Phi + lam * identity_but_first(Phi))) @ Phi.T @ y


@wrong("solve_ridge", "no-inverse")
def inverse_forgotten(Phi, y, lam):
    return (Phi.T @ Phi + lam * identity_but_first(Phi)) @ Phi.T @ y


@wrong("solve_ridge", "bias")
def bias_is_the_mean(Phi, y, lam):
    X, t, _ = centred(Phi, y)
    return np.r_[y.mean(), solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ t)]


@wrong("solve_ridge", "bias-replaced")
def bias_mended_afterwards(Phi, y, lam):
    w = solve(Phi.T @ Phi + lam * np.eye(Phi.shape[1]), Phi.T @ y)
    w[0] = np.mean(y - Phi[:, 1:] @ w[1:])
    return w


@wrong("solve_ridge", "predictions")
def fitted_values(Phi, y, lam):
    return Phi @ inverse_formula(Phi, y, lam)


@wrong("solve_ridge", "bias-last")
def slopes_then_bias(Phi, y, lam):
    bias, *slopes = centring_and_svd(Phi, y, lam)
    return [*slopes, bias]


@wrong("solve_ridge", "no-bias")
def ones_left_out(Phi, y, lam):
    X = Phi[:, 1:]
    return solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ y)


@wrong("solve_ridge", "ones-twice")
def more_ones(Phi, y, lam):
    return inverse_formula(np.c_[np.ones(len(y)), Phi], y, lam)


@wrong("solve_ridge", "gram-order")
def outer_gram(Phi, y, lam):
    return solve(Phi @ Phi.T + lam * np.eye(len(y)), y)


@wrong("solve_ridge", "elementwise")
def star_after_the_inverse(Phi, y, lam):
    return inv(Phi.T @ Phi + lam * identity_but_first(Phi)) * (Phi.T @ y)


@wrong("solve_ridge", "not-square")
def extra_rows_given_to_solve(Phi, y, lam):
    rows = np.sqrt(lam) * identity_but_first(Phi)
    return solve(np.vstack([Phi, rows]), np.append(y, np.zeros(len(rows))))


@wrong("solve_ridge", "product-shapes")
def y_alone_on_the_right(Phi, y, lam):
    return solve(Phi.T @ Phi + lam * identity_but_first(Phi), y)


@wrong("solve_ridge", "penalty-size")
def identity_of_the_rows(Phi, y, lam):
    return solve(Phi.T @ Phi + lam * np.eye(len(Phi)), Phi.T @ y)


@wrong("solve_ridge", "singular")
def multiplies_by_the_penalty(Phi, y, lam):
    return solve(Phi.T @ Phi * lam * identity_but_first(Phi), Phi.T @ y)


@wrong("solve_ridge", "fixed-size")
def thirteen_weights(Phi, y, lam):
    penalty = lam * np.eye(13)
    penalty[0, 0] = 0
    return solve(Phi.T @ Phi + penalty, Phi.T @ y)


@wrong("solve_ridge", "changes-arguments")
def centres_in_place(Phi, y, lam):
    mean = y.mean()
    y -= mean
    w = inverse_formula(Phi, y, lam)
    w[0] += mean
    return w


@wrong("solve_ridge", "unknown")
def shrinks_afterwards(Phi, y, lam):
    return pinv(Phi) @ y / (1 + lam)
