"""A Gaussian kernel matrix as LLᵀ with few columns in L, exact to rounding error."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import blas

from regression_kit.solvers.blocks import blocks
from regression_kit.solvers.inputs import Array
from regression_kit.solvers.kernel_sums import PlainSum
from regression_kit.solvers.limits import MAX_BYTES
from regression_kit.solvers.products import times

Matrix = Callable[[Array, Array], Array]

TOLERANCE = 4e-15  # of what is left of the diagonal, which starts at 1
MAX_RANK = 1200


@dataclass(frozen=True)
class Anchors:
    """The pivots' points and their rows of L, from which any other point's row follows."""

    matrix: Matrix
    points: Array
    triangle: Array

    def rows(self, X: Array, missed: NDArray[np.bool_]) -> Iterator[tuple[slice, Array]]:
        """Yield the rows of X in blocks, marking in `missed` those that fall short of k(x, x)."""
        for part in blocks(len(X), min(len(self.points), 128)):
            K = self.matrix(self.points, X[part]).T
            rows = blas.dtrsm(1.0, self.triangle, K, side=1, lower=1, trans_a=1, overwrite_b=1)
            missed[part] = np.abs(1 - np.einsum("ij,ij->i", rows, rows)) > 4 * TOLERANCE
            yield part, rows

    def predict(self, X: Array, w: Array) -> tuple[Array, NDArray[np.bool_]]:
        """Return each point's row times w, and where that row fell short."""
        missed = np.empty(len(X), bool)
        return np.concatenate([times(rows, w) for _, rows in self.rows(X, missed)]), missed


@dataclass(frozen=True)
class Factor:
    """K = LLᵀ."""

    L: Array
    anchors: Anchors


def factorise(matrix: Matrix, X: Array) -> Factor | None:
    """Return the factor of matrix(X, X), whose diagonal is 1, or None if its rank is not low."""
    N = len(X)
    most = min(N // 6, MAX_RANK, MAX_BYTES // (8 * N))
    if N < 300 or most < 1:
        return None
    # A sample's rank is no higher than the whole's, and it says no in a fraction of the time.
    if N > 2000 and _pivoted_cholesky(matrix, X[:: N // max(2 * most, 1000)], most) is None:
        return None
    return _pivoted_cholesky(matrix, X, most)


def _pivoted_cholesky(matrix: Matrix, X: Array, most: int) -> Factor | None:
    left, columns = np.ones(len(X)), np.empty((min(most, 48), len(X)))
    pivots: list[int] = []
    for k in range(most + 1):
        pivot = int(left.argmax())
        if left[pivot] <= TOLERANCE:
            L = columns[:k].T
            return Factor(L, Anchors(matrix, X[pivots], np.asfortranarray(L[pivots])))
        # Give up early when the diagonal falls too slowly to arrive within `most` columns.
        if k == most or math.log(left[pivot]) / math.log(TOLERANCE) < (k / most) ** 2 - 0.05:
            break
        if k == len(columns):
            columns.resize((min(most, k + k // 2), len(X)), refcheck=False)
        column = matrix(X[pivot : pivot + 1], X)[0]
        if k:
            column -= times(columns[:k].T, columns[:k, pivot])
        np.divide(column, math.sqrt(left[pivot]), out=columns[k])
        left -= np.square(columns[k], out=column)
        left[pivot] = 0
        pivots.append(pivot)
    return None


@dataclass(frozen=True)
class LowRankSum:
    """Σαᵢk(x, xᵢ) through the factor: ℓ(x)ᵀw, with ℓ(x) the row that x would have in L."""

    anchors: Anchors
    w: Array
    plain: PlainSum

    def __call__(self, X_new: Array) -> Array:
        total, missed = self.anchors.predict(X_new, self.w)
        # Outside the data the factor misses part of k(x, ·), and that would cost digits.
        if missed.any():
            total[missed] = self._beyond(X_new[missed])
        return total

    def _beyond(self, X_new: Array) -> Array:
        """Find anchors that serve the old and the new points, or else take the plain sum."""
        matrix, X = self.anchors.matrix, self.plain.X
        sample = np.vstack([_sample(X), _sample(X_new)])
        rank = len(self.w)
        plain_is_cheaper = len(X_new) < 8 * rank or len(X) * len(X_new) < 2e4 * rank**2
        for _ in range(0 if plain_is_cheaper else 4):
            if not (factor := factorise(matrix, sample)):
                break
            w, missed_old = np.zeros(factor.L.shape[1]), np.empty(len(X), bool)
            for part, rows in factor.anchors.rows(X, missed_old):
                w += times(rows.T, self.plain.alpha[part])
            total, missed_new = factor.anchors.predict(X_new, w)
            missed = np.vstack([X[missed_old], X_new[missed_new]])
            if not len(missed):
                return total
            sample = np.vstack([sample, _sample(missed)])
        return self.plain(X_new)


def _sample(X: Array) -> Array:
    """Return a few thousand rows, with the outermost in each column."""
    return np.vstack([X[:: len(X) // 4000 + 1], X[X.argmin(axis=0)], X[X.argmax(axis=0)]])
