"""The Gram matrix of [1, F − shift, y − shift], in one pass and without a copy of the data."""

from functools import partial

import numpy as np
from scipy.linalg import blas

from regression_kit.solvers.inputs import Array, blocks
from regression_kit.solvers.threads import LARGE, summed_over_rows


def shifted_gram(F: Array, y: Array, intercept: bool) -> tuple[Array, Array]:
    """Return its upper triangle and the shift. A NaN in the data shows in the matrix.

    The shift is the mean of a few rows, so that an offset of any size costs no digits. With no
    intercept, the shift and the column of ones are 0.
    """
    shift, step = np.zeros(F.shape[1] + 2), len(F) // 64 + 1
    if intercept:
        shift[1:-1], shift[-1] = F[::step].sum(axis=0), y[::step].sum()
        shift /= len(y[::step])
    if F.size <= LARGE or F.shape[1] > 1000:
        return _gram(F, y, shift, intercept, threaded=False), shift
    of_rows = partial(_gram, shift=shift, intercept=intercept, threaded=True)
    return np.triu(summed_over_rows(of_rows, F, y)), shift


def _gram(F: Array, y: Array, shift: Array, intercept: bool, threaded: bool) -> Array:
    width = len(shift)
    gram, A = np.zeros((width, width), order="C" if threaded else "F"), np.empty((0, width))
    by_column = width < 32 or F.flags.f_contiguous
    with np.errstate(all="ignore"):
        for part in blocks(len(F), min(width, 64)):
            if len(A) != len(y[part]):
                A = np.empty((len(y[part]), width), order="F" if by_column else "C")
                A[:, 0] = intercept
            if by_column:
                np.subtract(F[part].T, shift[1:-1, None], out=A.T[1:-1], order="C")
            else:
                np.subtract(F[part], shift[1:-1], out=A[:, 1:-1])
            np.subtract(y[part], shift[-1], out=A[:, -1])
            if threaded:
                gram += A.T @ A
            else:
                blas.dsyrk(1.0, A if by_column else A.T, 1.0, gram, by_column, overwrite_c=True)
    return gram
