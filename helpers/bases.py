"""Basis functions of one input. `basis(x)` is the design matrix Φ, with the ones first."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from regression_kit.solvers.inputs import (
    Array,
    as_count,
    as_number,
    as_vector,
    require_room,
    require_spread,
)


class Basis(ABC):
    """What the four bases share."""

    @property
    @abstractmethod
    def size(self) -> int:
        """The number of columns of Φ, the ones included."""

    @property
    def is_placed(self) -> bool:
        """Whether nothing is left to take from data."""
        return all(setting is not None for setting in vars(self).values())

    def placed(self, x: ArrayLike) -> Self:
        """Return this basis with each setting that was left out taken from the range of x."""
        if self.is_placed:
            return self
        x = as_vector(x)
        require_spread(x)
        return self._on(float(x.min()), float(x.max()))

    def __call__(self, x: ArrayLike) -> Array:
        """Return Φ, (N, size)."""
        if not self.is_placed:
            raise ValueError(f"{self} is not placed yet. Use basis.placed(x_train).")
        x = as_vector(x)
        require_room(
            len(x) * self.size,
            f"A design matrix of {len(x):,} × {self.size:,}",
            "Use fewer basis functions or fewer rows.",
        )
        functions = np.empty((self.size, len(x)))
        functions[0] = 1.0
        self._fill(x, functions[1:])
        return functions.T

    def _on(self, low: float, high: float) -> Self:
        return self

    @abstractmethod
    def _fill(self, x: Array, rows: Array) -> None:
        """Write one basis function into each row."""


@dataclass(frozen=True)
class PolynomialBasis(Basis):
    """1, x, x², …, x^degree."""

    degree: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "degree", as_count(self.degree, "degree"))

    @property
    def size(self) -> int:
        return self.degree + 1

    def _fill(self, x: Array, rows: Array) -> None:
        for power in range(self.degree):
            rows[power] = rows[power - 1] * x if power else x


@dataclass(frozen=True)
class GaussianBasis(Basis):
    """1, then exp(−(x − μ)²/2σ²) for `count` centres μ and widths σ.

    Left out, the centres are spread evenly over the data and σ is the gap between them.
    """

    count: int | None = None
    centers: ArrayLike | None = None
    widths: ArrayLike | None = None

    def __post_init__(self) -> None:
        if self.centers is not None:
            centers = tuple(as_vector(self.centers, "centers").tolist())
            if self.count not in (None, len(centers)):
                raise ValueError(f"count is {self.count}, but there are {len(centers)} centers.")
            object.__setattr__(self, "centers", centers)
            object.__setattr__(self, "count", len(centers))
        count = as_count(self.count, "count")
        object.__setattr__(self, "count", count)
        if self.widths is not None:
            widths = tuple(as_number(w, "a width") for w in as_vector(self.widths, "widths"))
            if len(widths) not in (1, count):
                raise ValueError(f"Give one width or {count}, not {len(widths)}.")
            object.__setattr__(self, "widths", widths)

    @property
    def size(self) -> int:
        return (self.count or 0) + 1

    @property
    def is_placed(self) -> bool:
        return self.count == 0 or super().is_placed

    def _on(self, low: float, high: float) -> Self:
        count = self.size - 1
        even = np.linspace(low, high, count) if count > 1 else np.array([(low + high) / 2])
        centers = even if self.centers is None else np.asarray(self.centers)
        gap = np.ptp(centers) / max(count - 1, 1) or (high - low) / 2
        return replace(self, centers=centers, widths=gap if self.widths is None else self.widths)

    def _fill(self, x: Array, rows: Array) -> None:
        widths = np.resize(np.asarray(self.widths), len(rows))
        for row, center, width in zip(rows, np.ravel(self.centers or ()), widths, strict=True):
            np.exp(-0.5 * ((x - center) / width) ** 2, out=row)


@dataclass(frozen=True)
class FourierBasis(Basis):
    """1, then sin(2πkx/period) and cos(2πkx/period) for k = 1, …, harmonics.

    Left out, the period is the range of the data.
    """

    harmonics: int
    period: float | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "harmonics", as_count(self.harmonics, "harmonics"))
        if self.period is not None:
            as_number(self.period, "period")

    @property
    def size(self) -> int:
        return 2 * self.harmonics + 1

    def _on(self, low: float, high: float) -> Self:
        return replace(self, period=high - low)

    def _fill(self, x: Array, rows: Array) -> None:
        assert self.period is not None
        # Whole periods come off first, so that a Unix time keeps its digits.
        first = np.exp(2j * np.pi * np.fmod(x, self.period) / self.period)
        wave = np.ones_like(first)
        for k in range(self.harmonics):
            wave *= first
            rows[2 * k], rows[2 * k + 1] = wave.imag, wave.real
        # A wave that is zero at every sample must not be fitted through its rounding errors.
        rows[(rows < 1e-13) & (rows > -1e-13)] = 0.0


@dataclass(frozen=True)
class HaarBasis(Basis):
    """1, then at each level j = 0, …, levels − 1, 2^j up-and-down steps of height 2^(j/2).

    Left out, `span` = (low, high) is the range of the data. Beyond it the end values continue.
    """

    levels: int
    span: tuple[float, float] | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "levels", as_count(self.levels, "levels"))
        if self.levels > 30:
            raise ValueError(f"{self.levels} levels are 2^{self.levels} functions. Use fewer.")
        if self.span is not None:
            span = tuple(as_vector(self.span, "span").tolist())
            if len(span) != 2 or span[0] >= span[1]:
                raise ValueError(f"span must be (low, high) with low < high, not {self.span}.")
            object.__setattr__(self, "span", span)

    @property
    def size(self) -> int:
        return 1 << self.levels

    def _on(self, low: float, high: float) -> Self:
        return replace(self, span=(low, high))

    def _fill(self, x: Array, rows: Array) -> None:
        assert self.span is not None
        low, high = self.span
        # The nudge keeps a point that lies on a step on the same side of it in any units.
        place = ((x - low) / (high - low) + 1e-9) * self.size
        cell = np.clip(place, 0, self.size - 1).astype(int)
        rows[:] = 0.0
        for j in range(self.levels):
            half = cell >> (self.levels - j - 1)
            rows[2**j - 1 + half // 2, np.arange(len(x))] = 2 ** (j / 2) * (1 - 2 * (half % 2))
