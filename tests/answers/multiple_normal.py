"""Answers to `solve_normal`."""

import numpy as np
from numpy.linalg import inv, lstsq, pinv, solve
from scipy.linalg import cho_factor, cho_solve

from helpers import fit_linear
from tests.answers import right, wrong

y_train = np.linspace(0, 1, 20)


@right("solve_normal")
def inverse_formula(Phi, y):
    return inv(Phi.T @ Phi) @ Phi.T @ y


@right("solve_normal")
def least_squares_call(Phi, y):
    return lstsq(Phi, y, rcond=None)[0]


@right("solve_normal")
def pseudo_inverse(Phi, y):
    return list(pinv(Phi).dot(y))


@right("solve_normal")
def qr_and_back_substitution(Phi, y):
    Q, R = np.linalg.qr(Phi)
    w = np.zeros(len(R))
    for j in reversed(range(len(R))):
        w[j] = (Q[:, j] @ y - R[j] @ w) / R[j, j]
    return w


@right("solve_normal")
def cholesky(Phi, y):
    return cho_solve(cho_factor(Phi.T @ Phi), y @ Phi)


@right("solve_normal")
def eigenvectors(Phi, y):
    values, V = np.linalg.eig(Phi.T @ Phi)
    return V @ (V.T @ Phi.T @ y / values)


@right("solve_normal")
def covariances(Phi, y):
    C = np.cov(Phi[:, 1:].T, y)
    slopes = solve(C[:-1, :-1], C[:-1, -1])
    return np.r_[y.mean() - Phi[:, 1:].mean(axis=0) @ slopes, slopes]


@right("solve_normal")
def sample_by_sample(Phi, y):
    A = sum(np.outer(row, row) for row in Phi) / len(y)
    return solve(A, sum(row * value for row, value in zip(Phi, y, strict=True)) / len(y))


@wrong("solve_normal", "reciprocal")
def power_minus_one(Phi, y):
    return (Phi.T @ Phi) ** -1 @ Phi.T @ y


@wrong("solve_normal", "no-inverse")
def inverts_and_solves(Phi, y):
    return solve(inv(Phi.T @ Phi), Phi.T @ y)


@wrong("solve_normal", "right-side")
def stops_early(Phi, y):
    return np.dot(y, Phi)


@wrong("solve_normal", "one-at-a-time")
def column_by_column(Phi, y):
    return [column @ y / (column @ column) for column in Phi.T]


@wrong("solve_normal", "some-rows")
def made_square(Phi, y):
    count = Phi.shape[1]
    return inv(Phi[:count]) @ y[:count]


@wrong("solve_normal", "sum-and-mean")
def averaged_gram(Phi, y):
    return solve(Phi.T @ Phi / len(y), Phi.T @ y)


@wrong("solve_normal", "half")
def keeps_the_half(Phi, y):
    return solve(0.5 * Phi.T @ Phi, Phi.T @ y)


@wrong("solve_normal", "bias")
def centres_y(Phi, y):
    return solve(Phi.T @ Phi, Phi.T @ (y - y.mean()))


@wrong("solve_normal", "predictions")
def fitted_values(Phi, y):
    return Phi @ pinv(Phi) @ y


@wrong("solve_normal", "bias-last")
def slopes_then_bias(Phi, y):
    w = pinv(Phi) @ y
    return np.append(w[1:], w[0])


@wrong("solve_normal", "no-bias")
def slopes_only(Phi, y):
    return solve(Phi.T @ Phi, Phi.T @ y)[1:]


@wrong("solve_normal", "ones-twice")
def more_ones_for_lstsq(Phi, y):
    return lstsq(np.c_[np.ones(len(y)), Phi], y, rcond=None)[0]


@wrong("solve_normal", "singular")
def more_ones_for_solve(Phi, y):
    Phi = np.c_[np.ones(len(y)), Phi]
    return solve(Phi.T @ Phi, Phi.T @ y)


@wrong("solve_normal", "gram-order")
def outer_gram(Phi, y):
    return pinv(Phi @ Phi.T) @ y


@wrong("solve_normal", "elementwise")
def divides_by_the_matrix(Phi, y):
    return Phi.T @ y / (Phi.T @ Phi)


@wrong("solve_normal", "elementwise")
def star_before_y(Phi, y):
    return inv(Phi.T @ Phi) @ Phi.T * y


@wrong("solve_normal", "not-square")
def solves_phi_itself(Phi, y):
    return solve(Phi, y)


@wrong("solve_normal", "product-shapes")
def transpose_missing(Phi, y):
    return inv(Phi.T @ Phi) @ Phi @ y


@wrong("solve_normal", "product-shapes")
def y_alone_on_the_right(Phi, y):
    return solve(Phi.T @ Phi, y)


@wrong("solve_normal", "star")
def stars_throughout(Phi, y):
    return inv(Phi.T * Phi) * Phi.T * y


@wrong("solve_normal", "sign")
def gradient_sign_kept(Phi, y):
    return solve(Phi.T @ Phi, -Phi.T @ y)


@wrong("solve_normal", "shape")
def weights_as_a_column(Phi, y):
    return solve(Phi.T @ Phi, Phi.T @ y.reshape(-1, 1))


@wrong("solve_normal", "lstsq")
def all_that_lstsq_returns(Phi, y):
    return lstsq(Phi, y, rcond=None)


@wrong("solve_normal", "rounded")
def three_decimals(Phi, y):
    return np.round(pinv(Phi) @ y, 3)


@wrong("solve_normal", "global")
def outputs_from_the_notebook(Phi, y):
    return solve(Phi.T @ Phi, Phi.T @ y_train)


@wrong("solve_normal", "none")
def return_forgotten(Phi, y):
    solve(Phi.T @ Phi, Phi.T @ y)


@wrong("solve_normal", "kit")
def borrowed_fit(Phi, y):
    return fit_linear(Phi[:, 1:], y).weights
