"""Residuals and 1 − leverage from an orthonormal Q, accurate also where a leverage is near 1."""

import numpy as np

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
