"""What every basis and every kernel shares: their checks, and what the solvers ask of them."""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from regression_kit.language import later, tr
from regression_kit.solvers.blocks import blocks
from regression_kit.solvers.inputs import Array, as_matrix, as_vector, require_spread
from regression_kit.solvers.labels import column_labels, with_columns
from regression_kit.solvers.limits import require_room


class Basis(ABC):
    """Functions of one input. `basis(x)` is the design matrix Φ, with the ones first."""

    is_powers = False  # the powers of x have a solver of their own

    @property
    @abstractmethod
    def size(self) -> int:
        """The number of columns of Φ, the ones included."""

    @abstractmethod
    def functions(self, x: Array) -> Array:
        """Return a row of values for each function after the ones. x is (N,), already checked."""

    @property
    def is_placed(self) -> bool:
        """Whether nothing is left to take from data."""
        return all(setting is not None for setting in vars(self).values())

    def on_range(self, low: float, high: float) -> Self:
        """Return this basis with each setting that was left out taken from this range."""
        return self

    def require_determined(self, x: Array, ridge: float) -> None:  # noqa: B027
        """Refuse an x that cannot fix the weights, if the columns alone would not show that."""

    def placed(self, x: ArrayLike) -> Self:
        """Return this basis with each setting that was left out taken from the range of x."""
        if self.is_placed:
            return self
        require_spread(x := as_vector(x))
        return self.on_range(float(x.min()), float(x.max()))

    def __call__(self, x: ArrayLike) -> Array:
        """Return Φ, (N, size)."""
        if not self.is_placed:
            raise ValueError(
                tr("{basis} is not placed yet. Use basis.placed(x_train).", basis=self)
            )
        x = as_vector(x)
        require_room(
            len(x) * self.size,
            later("A design matrix of {rows:,} × {columns:,} is too large."),
            later("Use fewer basis functions or fewer rows."),
            rows=len(x),
            columns=self.size,
        )
        Phi = np.empty((len(x), self.size), order="F")
        Phi[:, 0] = 1.0
        for part in blocks(len(x), min(self.size, 64)):
            Phi[part, 1:] = self.functions(x[part]).T
        return Phi


class Kernel(ABC):
    """`kernel(A, B)` is the (len(A), len(B)) matrix of k(a, b) for the rows a and b."""

    @abstractmethod
    def matrix(self, A: Array, B: Array) -> Array:
        """Return the kernel matrix of 2-D arrays that are already checked."""

    @property
    def gaussian_width(self) -> float | None:
        """σ, if this is the Gaussian kernel, which has routes of its own."""
        return None

    def __call__(self, A: ArrayLike, B: ArrayLike) -> Array:
        """Return the kernel matrix. A and B are (N,) or (N, D)."""
        B = with_columns(B, column_labels(A))
        A, B = as_matrix(A, "A"), as_matrix(B, "B")
        if A.shape[1] != B.shape[1]:
            raise ValueError(
                tr(
                    "A has {a} column(s) and B has {b}. Give both the same inputs.",
                    a=A.shape[1],
                    b=B.shape[1],
                )
            )
        require_room(
            len(A) * len(B),
            later("A kernel matrix of {rows:,} × {columns:,} is too large."),
            later("Ask for fewer rows at a time."),
            rows=len(A),
            columns=len(B),
        )
        return self.matrix(A, B)


class FiniteKernel(Kernel):
    """A kernel k(a, b) = φ(a)ᵀφ(b) whose features φ can be written out."""

    @abstractmethod
    def feature_count(self, inputs: int) -> int:
        """Return the length of φ for this many inputs."""

    @abstractmethod
    def features(self, X: Array) -> Array:
        """Return φ of each row, (N, feature_count)."""
