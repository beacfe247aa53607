"""Three textbook routes to the least-squares weights, for lesson 3 to compare.

They have no safeguards, so that their rounding errors show. For real work use `fit_linear`.
"""

import numpy as np

from helpers.inputs import Array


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
