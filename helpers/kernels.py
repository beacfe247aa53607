"""Kernels. `kernel(A, B)` is the (len(A), len(B)) matrix of k(a, b) for the rows a and b."""

import math
from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike

from helpers.bases import Basis
from regression_kit.solvers.inputs import Array, as_count, as_matrix, as_number, require_room
from regression_kit.solvers.products import gaussian_exponents, inner_products


class Kernel(ABC):
    """What the three kernels share."""

    def __call__(self, A: ArrayLike, B: ArrayLike) -> Array:
        """Return the kernel matrix. A and B are (N,) or (N, D)."""
        A, B = as_matrix(A, "A"), as_matrix(B, "B")
        if A.shape[1] != B.shape[1]:
            raise ValueError(
                f"A has {A.shape[1]} column(s) and B has {B.shape[1]}. Give both the same inputs."
            )
        require_room(
            len(A) * len(B),
            f"A kernel matrix of {len(A):,} × {len(B):,}",
            "Ask for fewer rows at a time.",
        )
        return self.matrix(A, B)

    @abstractmethod
    def matrix(self, A: Array, B: Array) -> Array:
        """Return the kernel matrix of 2-D arrays that are already checked."""


class FiniteKernel(Kernel):
    """A kernel k(a, b) = φ(a)ᵀφ(b) whose features φ can be written out."""

    @abstractmethod
    def feature_count(self, inputs: int) -> int:
        """Return the length of φ for this many inputs."""

    @abstractmethod
    def features(self, X: Array) -> Array:
        """Return φ of each row, (N, feature_count)."""


@dataclass(frozen=True)
class GaussianKernel(Kernel):
    """k(a, b) = exp(−‖a − b‖²/2σ²)."""

    sigma: float

    def __post_init__(self) -> None:
        as_number(self.sigma, "sigma")

    def matrix(self, A: Array, B: Array) -> Array:
        exponents = gaussian_exponents(A, B, self.sigma)
        return np.exp(exponents, out=exponents)


@dataclass(frozen=True)
class PolynomialKernel(FiniteKernel):
    """k(a, b) = (aᵀb + offset)^degree. An offset above 0 brings in the lower powers."""

    degree: int
    offset: float = 0.0

    def __post_init__(self) -> None:
        object.__setattr__(self, "degree", as_count(self.degree, "degree"))
        as_number(self.offset, "offset", zero=True)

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
            raise ValueError("BasisKernel needs a placed basis: BasisKernel(basis.placed(x)).")

    def matrix(self, A: Array, B: Array) -> Array:
        return inner_products(self.basis(A), self.basis(B))

    def feature_count(self, inputs: int) -> int:
        return self.basis.size

    def features(self, X: Array) -> Array:
        return self.basis(X)
