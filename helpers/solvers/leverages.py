"""Residuals and 1 − leverage from an orthonormal Q, accurate also where a leverage is near 1."""

import numpy as np
from numpy.typing import NDArray

from helpers.inputs import Array, blocks
from helpers.solvers.products import inner_products, times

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


def nested_errors(
    Q: Array, y: Array, lasts: NDArray[np.int_]
) -> tuple[Array, Array, NDArray[np.bool_]]:
    """Return the training and LOOCV errors of y on Q[:, : last + 1] for each of `lasts`.

    The third result marks the LOOCV errors for which some leverage is too near 1.
    """
    # Start from all of Q. Each column that a model lacks adds its part back to the residuals and
    # to 1 − h, so nothing cancels.
    size = Q.shape[1]
    lacks = (np.arange(size + 1) > lasts[:, None]).astype(float)  # the extra column is that start
    parts, least_e, least_slack = lacks * np.append(times(Q.T, y), 1), outside(Q, y), slack(Q)
    sums, doubtful = np.zeros((2, len(lasts))), np.zeros(len(lasts), bool)
    for rows in blocks(len(Q), 2 * size):
        block = np.vstack([Q[rows].T, least_e[rows]])
        e = inner_products(parts, block.T)
        block *= block
        block[size] = least_slack[rows]
        one_minus_h = inner_products(lacks, block.T)
        if least_slack[rows].min() <= SMALLEST_SLACK:
            doubtful |= one_minus_h.min(axis=1) <= SMALLEST_SLACK
            one_minus_h[doubtful] = 1.0
        sums[0] += np.einsum("ij,ij->i", e, e)
        e /= one_minus_h
        sums[1] += np.einsum("ij,ij->i", e, e)
    return sums[0] / len(Q), sums[1] / len(Q), doubtful
