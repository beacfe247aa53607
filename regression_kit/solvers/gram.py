"""The Gram matrix of [1, F − shift, y − shift], in one pass and without a copy of the data."""

import numpy as np

from regression_kit.solvers.blocks import BLOCK, Columns, blocks_beside
from regression_kit.solvers.inputs import Array
from regression_kit.solvers.products import add_gram, squared_norm, times
from regression_kit.solvers.threads import in_worker, over_rows


def shifted_gram(F: Columns, y: Array, intercept: bool) -> tuple[Array, Array]:
    """Return its upper triangle and the shift. A NaN in the data shows in the matrix.

    The shift is the mean of a few rows, so that an offset of any size costs no digits. With no
    intercept, the shift and the column of ones are 0.
    """
    N, D = F.shape
    shift, few = np.zeros(D + 2), slice(None, None, N // 64 + 1)
    if intercept:
        shift[1:-1], shift[-1] = F[few].sum(axis=0), y[few].sum()
        shift /= len(y[few])
    if N * D <= BLOCK // 4:  # so small that the calls cost more than a copy
        A, gram = np.empty((D + 2, N)), np.zeros((D + 2, D + 2), order="F")
        A[0], A[1:-1], A[-1] = intercept, F[:].T, y
        A -= shift[:, None]
        add_gram(gram, A.T)
        return gram, shift

    def of_share(rows: range) -> Array:
        gram, inner, ones = np.zeros((D + 2, D + 2)), np.zeros((D, D), order="F"), np.empty(0)
        for part, block, (spare, _, offset) in blocks_beside(F, rows, shift[1:-1]):
            outputs = y[part] - shift[-1]
            if intercept:
                block = np.subtract(block, offset, out=spare)
                ones = ones if len(ones) == len(block) else np.ones(len(block))
                gram[0, 1:-1] += times(block.T, ones)
                gram[0, -1] += outputs.sum()
            add_gram(inner, block)
            gram[1:-1, -1] += times(block.T, outputs)
            gram[-1, -1] += squared_norm(outputs)
        gram[0, 0] = intercept * len(rows)
        gram[1:-1, 1:-1] = np.triu(inner) if in_worker.get() else inner
        return gram

    # BLAS shares out a wide table well itself, and a matrix for each thread would be large.
    first, *others = over_rows(of_share, N, D) if D <= 1000 else [of_share(range(N))]
    return sum(others, first), shift
