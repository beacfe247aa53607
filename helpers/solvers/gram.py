"""The Gram matrix of [1, F − shift, y − shift], in one pass and without a copy of the data."""

import numpy as np
from scipy.linalg import blas

from helpers.inputs import Array, blocks

LARGE = 200_000  # numbers in F


def shifted_gram(F: Array, y: Array, intercept: bool) -> tuple[Array, Array, float]:
    """Return its upper triangle, the shift, and how many times the usual rounding it carries.

    The shift is the mean of a few rows, or 0 with no intercept. A NaN in the data shows in it.
    """
    shift, step = np.zeros(F.shape[1] + 2), len(F) // 64 + 1
    if intercept:
        shift[1:-1], shift[-1] = F[::step].sum(axis=0), y[::step].sum()
        shift /= len(y[::step])
    if intercept and F.size > LARGE and F.flags.c_contiguous:
        growth = 1 + (shift[1:-1] ** 2 / F[::step].var(axis=0)).max()
        if growth < 100:
            return _shifted_afterwards(F, y, shift), shift, growth
    return _shifted_first(F, y, shift, intercept), shift, 1.0


def _shifted_afterwards(F: Array, y: Array, shift: Array) -> Array:
    """Let BLAS read F where it lies. That is faster, and safe while F is near its own origin."""
    D = F.shape[1]
    squares, sums, with_y = np.zeros((D, D), order="F"), np.zeros(D), np.zeros(D)
    y, mean = y - shift[-1], shift[1:-1]
    for part in blocks(len(F), min(D, 16)):
        A = F[part].T
        blas.dsyrk(1.0, A, 1.0, squares, lower=True, overwrite_c=True)
        blas.dgemv(1.0, A, y[part], 1.0, with_y, overwrite_y=True)
        blas.dgemv(1.0, A, np.ones(A.shape[1]), 1.0, sums, overwrite_y=True)
    gram = np.zeros((D + 2, D + 2), order="F")
    gram[0] = np.r_[len(F), sums - len(F) * mean, y.sum()]
    gram[1:-1, 1:-1] = np.triu(squares.T - np.outer(sums, mean) - np.outer(mean, gram[0, 1:-1]))
    gram[1:, -1] = np.r_[with_y - mean * gram[0, -1], np.einsum("i,i", y, y)]
    return gram


def _shifted_first(F: Array, y: Array, shift: Array, intercept: bool) -> Array:
    """Shift a block of rows at a time, so that an offset of any size costs no digits."""
    width = len(shift)
    gram = np.zeros((width, width), order="F")
    by_column = width < 32 or F.flags.f_contiguous
    A = np.empty((0, width))
    for part in blocks(len(F), min(width, 64)):
        if len(A) != len(y[part]):
            A = np.empty((len(y[part]), width), order="F" if by_column else "C")
            A[:, 0] = intercept
        if by_column:
            np.subtract(F[part].T, shift[1:-1, None], out=A.T[1:-1], order="C")
        else:
            np.subtract(F[part], shift[1:-1], out=A[:, 1:-1])
        np.subtract(y[part], shift[-1], out=A[:, -1])
        blas.dsyrk(1.0, A if by_column else A.T, 1.0, gram, trans=by_column, overwrite_c=True)
    return gram
