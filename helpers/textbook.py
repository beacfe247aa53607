"""Textbook formulas with no safeguards, for the lessons' demonstrations of rounding error.

They are fixed here because a student's correct version may fail differently. For real work,
use `fit_linear`.
"""

import numpy as np

from regression_kit.solvers.inputs import Array


def centred_slope(x: Array, y: Array) -> float:
    """Return Σ(x − x̄)(y − ȳ) / Σ(x − x̄)²."""
    dx, dy = x - x.mean(), y - y.mean()
    return float(np.sum(dx * dy) / np.sum(dx * dx))


def moment_slope(x: Array, y: Array) -> float:
    """Return (NΣxy − ΣxΣy) / (NΣx² − (Σx)²), or infinity where rounding leaves 0 to divide by."""
    N = len(x)
    denominator = N * np.sum(x * x) - np.sum(x) ** 2
    numerator = N * np.sum(x * y) - np.sum(x) * np.sum(y)
    return float(numerator / denominator) if denominator else np.inf


def by_inverse(Phi: Array, y: Array) -> Array:
    """Return (ΦᵀΦ)⁻¹(Φᵀy)."""
    return np.linalg.inv(Phi.T @ Phi) @ (Phi.T @ y)


def by_elimination(Phi: Array, y: Array) -> Array:
    """Return the solution of ΦᵀΦw = Φᵀy."""
    return np.linalg.solve(Phi.T @ Phi, Phi.T @ y).astype(float)


def by_qr(Phi: Array, y: Array) -> Array:
    """Return the solution of Rw = Qᵀy, where Φ = QR."""
    Q, R = np.linalg.qr(Phi)
    return np.linalg.solve(R, Q.T @ y)


SOLVERS = {"inv": by_inverse, "solve": by_elimination, "QR": by_qr}
