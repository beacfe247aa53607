"""Residuals and 1 − leverage from an orthonormal Q, accurate also where a leverage is near 1."""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import blas

from regression_kit.solvers.blocks import blocks
from regression_kit.solvers.inputs import Array
from regression_kit.solvers.products import inner_products, times

SMALLEST_SLACK = 1e-13
"""Below this, residual / (1 − leverage) may have under 7 digits, and the point is refitted."""


def outside(Q: Array, y: Array) -> Array:
    """Return y − QQᵀy. The second pass removes the first one's rounding errors."""
    for _ in range(2):
        y = y - times(Q, times(Q.T, y))
    return y


def slack(Q: Array) -> Array:
    """Return 1 − hᵢ, where the leverage hᵢ is the squared norm of row i of Q."""
    result = 1 - np.einsum("ij,ij->i", Q, Q)
    # Near 1 the subtraction cancels. The squared norm of (I − QQᵀ)eᵢ is the same and does not.
    hard = np.flatnonzero(result < 1e-4)
    for part in blocks(len(hard), len(Q)):
        rows = hard[part]
        away = inner_products(Q[rows], Q)
        away[np.arange(len(rows)), rows] -= 1
        result[rows] = np.einsum("ij,ij->i", away, away)
    return result


def residuals_and_slack(Q: Array, y: Array) -> tuple[Array, Array]:
    """Return y's residuals and 1 − h, for a Q that spans the ones and has a ridge's rows below."""
    N = len(y)
    return outside(Q, np.append(y - y.mean(), np.zeros(len(Q) - N)))[:N], slack(Q)[:N]


def nested_errors(
    Q: Array, y: Array, lasts: NDArray[np.int_]
) -> tuple[Array, Array, NDArray[np.bool_]]:
    """Return the training and LOOCV errors of y on Q[:, : last + 1] for each of `lasts`.

    The third result marks the LOOCV errors for which some leverage is too near 1.
    """
    # Start from all of Q and drop a column at a time. Each gives its part back to the residuals
    # and to 1 − h, so nothing cancels.
    size = Q.shape[1]
    coefficients, all_e, all_slack = times(Q.T, y), outside(Q, y), slack(Q)
    train, left_out, doubtful = np.zeros(size), np.zeros(size), np.zeros(size, bool)
    for rows in blocks(len(Q), 8):  # short enough that BLAS keeps to one thread
        e, one_minus_h, columns = all_e[rows], all_slack[rows], Q[rows].T
        in_doubt = True
        for last in range(size - 1, int(lasts.min()) - 1, -1):
            train[last] += blas.ddot(e, e)
            if in_doubt := in_doubt and bool(one_minus_h.min() <= SMALLEST_SLACK):
                doubtful[last] = True
            else:
                misses = e / one_minus_h
                left_out[last] += blas.ddot(misses, misses)
            e = blas.daxpy(columns[last], e, a=coefficients[last])
            one_minus_h += np.square(columns[last])
    return train[lasts] / len(Q), left_out[lasts] / len(Q), doubtful[lasts]
