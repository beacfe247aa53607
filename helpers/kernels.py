"""Kernels (lesson 5). `kernel(A, B)` is the matrix of k(a, b) for the rows a of A and b of B."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from regression_kit.language import tr
from regression_kit.solvers.families import Basis, FiniteKernel, Kernel
from regression_kit.solvers.inputs import Array, as_count, as_number
from regression_kit.solvers.limits import MAX_DEGREE
from regression_kit.solvers.products import gaussian_exponents, inner_products
from regression_kit.solvers.results import settle


@dataclass(frozen=True)
class GaussianKernel(Kernel):
    """k(a, b) = exp(−‖a − b‖²/2σ²)."""

    sigma: float

    def __post_init__(self) -> None:
        settle(self, sigma=as_number(self.sigma, "sigma"))

    @property
    def gaussian_width(self) -> float:
        return self.sigma

    def matrix(self, A: Array, B: Array) -> Array:
        exponents = gaussian_exponents(A, B, self.sigma)  # −‖a − b‖²/2σ²
        return np.exp(exponents, out=exponents)


@dataclass(frozen=True)
class PolynomialKernel(FiniteKernel):
    """k(a, b) = (aᵀb + offset)^degree. An offset above 0 brings in the lower powers."""

    degree: int
    offset: float = 0.0

    def __post_init__(self) -> None:
        settle(self, degree=as_count(self.degree, "degree", MAX_DEGREE))
        settle(self, offset=as_number(self.offset, "offset", zero=True))

    def matrix(self, A: Array, B: Array) -> Array:
        K = inner_products(A, B)
        K += self.offset
        K **= self.degree
        return K

    def feature_count(self, inputs: int) -> int:
        return math.comb(inputs + (self.offset > 0) + self.degree - 1, self.degree)

    def features(self, X: Array) -> Array:
        """Return every product of `degree` inputs, weighted as the multinomial theorem says."""
        inputs = [*X.T, math.sqrt(self.offset)] if self.offset else [*X.T]
        rows = np.empty((self.feature_count(X.shape[1]), len(X)))
        terms = combinations_with_replacement(range(len(inputs)), self.degree)
        for row, term in zip(rows, terms, strict=True):
            repeats = math.prod(map(math.factorial, Counter(term).values()))
            row[:] = math.sqrt(math.factorial(self.degree) // repeats)
            for index in term:
                row *= inputs[index]
        return rows.T


@dataclass(frozen=True)
class BasisKernel(FiniteKernel):
    """k(a, b) = φ(a)ᵀφ(b) for a placed basis φ, its constant included: K = ΦΦᵀ."""

    basis: Basis

    def __post_init__(self) -> None:
        if not (isinstance(self.basis, Basis) and self.basis.is_placed):
            raise ValueError(tr("BasisKernel needs a placed basis: BasisKernel(basis.placed(x))."))

    def matrix(self, A: Array, B: Array) -> Array:
        return inner_products(self.basis(A), self.basis(B))

    def feature_count(self, inputs: int) -> int:
        return self.basis.size

    def features(self, X: Array) -> Array:
        return self.basis(X)
