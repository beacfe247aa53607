"""Polynomials that are orthonormal on the data. One set serves every degree of a sweep.

Arnoldi's method multiplies the last one by x and removes what the earlier ones explain.
"""

import math

import numpy as np
from scipy.linalg import blas

from regression_kit.language import later
from regression_kit.solvers.inputs import Array
from regression_kit.solvers.limits import require_room

SHORTEST = 1e-6  # when less than this is left of a polynomial, too much of it is rounding error


def arnoldi(x: Array, degree: int) -> Array:
    """Return Q, whose first m + 1 columns span the polynomials of degree m.

    It stops short of `degree` where the next one would lose its digits.
    """
    require_room(
        len(x) * (degree + 4),
        later("Degree {degree} on {rows:,} rows is too large."),
        later("Use a lower degree."),
        degree=degree,
        rows=len(x),
    )
    some = sorted(x[:: len(x) // 32 + 1].tolist())
    t = x - some[len(some) // 2]  # unlike the mean, this stays among the points despite an outlier
    t /= float(np.abs(t).max()) or 1.0
    Q, length = np.empty((degree + 1, len(x))), 0.0
    Q[0] = 1 / math.sqrt(len(x))
    for k in range(degree):
        q, known, last = np.multiply(t, Q[k], out=Q[k + 1]), Q[: k + 1].T, length
        if k:
            blas.daxpy(Q[k - 1], q, a=-last)
        for _ in range(2):  # again only if much of q went, leaving its rounding errors larger
            overlap = blas.dgemv(1.0, known, q, trans=1)
            blas.dgemv(-1.0, known, overlap, 1.0, q, overwrite_y=True)
            length = math.sqrt(blas.ddot(q, q))
            if length > max(abs(overlap[k]), last / 4):
                break
        if length < SHORTEST:
            return known
        blas.dscal(1 / length, q)
    return Q.T
