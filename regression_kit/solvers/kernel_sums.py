"""Σαᵢk(x, xᵢ) for each row x of new inputs, without ever holding their kernel matrix."""

from dataclasses import dataclass

import numpy as np

from regression_kit.solvers.blocks import blocks
from regression_kit.solvers.families import FiniteKernel, Kernel
from regression_kit.solvers.inputs import Array
from regression_kit.solvers.products import gaussian_factors, inner_products, times
from regression_kit.solvers.threads import over_rows


@dataclass(frozen=True)
class PlainSum:
    """The sum itself, a tile of the kernel matrix at a time."""

    kernel: Kernel
    X: Array
    alpha: Array

    def __call__(self, X_new: Array) -> Array:
        total, sigma = np.zeros(len(X_new)), self.kernel.gaussian_width
        factors = sigma and gaussian_factors(X_new, self.X, sigma)  # made once for all the tiles
        A, B = factors or (X_new, self.X)
        matrix = _exp_of_products if factors else self.kernel.matrix

        def of_share(rows: range) -> None:
            for known in blocks(len(B), min(len(rows), 128)):
                for new in blocks(rows, known.stop - known.start):
                    total[new] += times(matrix(A[new], B[known]), self.alpha[known])

        over_rows(of_share, len(A), len(B))
        return total


def _exp_of_products(A: Array, B: Array) -> Array:
    exponents = inner_products(A, B)
    return np.exp(exponents, out=exponents)


@dataclass(frozen=True)
class FeatureSum:
    """The sum as φ(x)ᵀw, which does not cancel when the features are large."""

    kernel: FiniteKernel
    w: Array

    def __call__(self, X_new: Array) -> Array:
        parts = blocks(len(X_new), min(len(self.w), 32))
        return np.concatenate([times(self.kernel.features(X_new[part]), self.w) for part in parts])
