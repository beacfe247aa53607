"""Iterative refinement of least squares, with about 20 more bits than a float has.

Each factor is cut into a whole number of at most 26 bits and a remainder. BLAS multiplies and
adds the whole numbers without any rounding, and the remainders are too small for theirs to matter.
"""

import numpy as np
from scipy.linalg import lapack

from regression_kit.solvers.inputs import Array
from regression_kit.solvers.products import EPS, times


def _unit(size: Array | float) -> Array:
    """Return the power of two in which `size` takes 26 bits."""
    return np.ldexp(1.0, np.frexp(size)[1] - 26)


def _product(whole: Array, rest: Array, v: Array, size: float) -> Array:
    """Return (whole + rest) @ v, where `size` is the norm of v that bounds the sums."""
    top = np.rint(v / _unit(size)) * _unit(size)
    return times(whole, top) + (times(whole, v - top) + times(rest, v))


def refine(rows: Array, N: int, shift: Array, norms: Array, R: Array, w: Array) -> Array:
    """Improve w for `rows` = [A, y], whose first N rows are yet to be shifted. Overwrites `rows`.

    RᵀR is close to AᵀA, and `norms` are those of the shifted columns.
    """
    unit = _unit(norms)
    rows /= unit
    whole = np.rint(rows)
    rows -= whole
    whole[:N] -= np.rint(shift / unit)
    rows[:N] -= shift / unit - np.rint(shift / unit)
    R, v = R / unit[:-1], np.append(-w * unit[:-1] / unit[-1], 1.0)
    for _ in range(5):
        residual = _product(whole, rows, v, np.abs(v).sum())
        gradient = _product(whole.T, rows.T, residual, np.sqrt(np.square(residual).sum()))
        step = lapack.dpotrs(R, gradient[:-1])[0]
        v[:-1] -= step
        if np.abs(step).max() <= np.sqrt(EPS) * np.abs(v[:-1]).max():
            break
    return -v[:-1] * unit[-1] / unit[:-1]
