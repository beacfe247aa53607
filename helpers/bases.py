"""Basis functions of one input (lesson 4).

`basis(x)` is the design matrix Φ: the ones, then a column for each of the basis's `functions`.
`basis.placed(x)` takes the settings that were left out from the range of x, as a fit does.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from regression_kit.language import tr
from regression_kit.solvers.families import Basis
from regression_kit.solvers.inputs import Array, as_count, as_number, as_vector
from regression_kit.solvers.limits import MAX_DEGREE, MAX_FUNCTIONS
from regression_kit.solvers.polynomials import powers
from regression_kit.solvers.results import settle
from regression_kit.solvers.waves import require_enough_phases, waves


@dataclass(frozen=True)
class PolynomialBasis(Basis):
    """1, x, x², …, x^degree."""

    degree: int
    is_powers = True

    def __post_init__(self) -> None:
        settle(self, degree=as_count(self.degree, "degree", MAX_DEGREE))

    @property
    def size(self) -> int:
        return self.degree + 1

    def functions(self, x: Array) -> Array:
        return powers(x, self.degree)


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
                sizes = {"count": self.count, "given": len(centers)}
                raise ValueError(tr("count is {count}, but there are {given} centers.", **sizes))
            settle(self, centers=centers, count=len(centers))
        settle(self, count=as_count(self.count, "count", MAX_FUNCTIONS))
        if self.widths is not None:
            widths = tuple(as_number(w, "widths") for w in as_vector(self.widths, "widths"))
            if len(widths) not in (1, self.count):
                sizes = {"count": self.size - 1, "given": len(widths)}
                raise ValueError(tr("Give one width or {count}, not {given}.", **sizes))
            settle(self, widths=widths)

    @property
    def size(self) -> int:
        return (self.count or 0) + 1

    @property
    def is_placed(self) -> bool:
        return self.count == 0 or super().is_placed

    def on_range(self, low: float, high: float) -> Self:
        count = self.size - 1
        even = np.linspace(low, high, count) if count > 1 else np.array([(low + high) / 2])
        centers = even if self.centers is None else np.asarray(self.centers)
        gap = np.ptp(centers) / max(count - 1, 1) or (high - low) / 2
        return replace(self, centers=centers, widths=gap if self.widths is None else self.widths)

    def functions(self, x: Array) -> Array:
        mu, sigma = np.array(self.centers or ())[:, None], np.array(self.widths or (1,))[:, None]
        z = x - mu
        z /= sigma  # in place, like the next lines: new arrays would double the time
        z *= z
        z *= -0.5
        return np.exp(z, out=z)


@dataclass(frozen=True)
class FourierBasis(Basis):
    """1, then sin(2πkx/period) and cos(2πkx/period) for k = 1, …, harmonics.

    Left out, the period is the range of the data.
    """

    harmonics: int
    period: float | None = None

    def __post_init__(self) -> None:
        settle(self, harmonics=as_count(self.harmonics, "harmonics", MAX_FUNCTIONS))
        if self.period is not None:
            settle(self, period=as_number(self.period, "period"))

    @property
    def size(self) -> int:
        return 2 * self.harmonics + 1

    def on_range(self, low: float, high: float) -> Self:
        return replace(self, period=high - low)

    def functions(self, x: Array) -> Array:
        assert self.period is not None
        return waves(x, self.period, self.harmonics)

    def require_determined(self, x: Array, ridge: float) -> None:
        assert self.period is not None
        require_enough_phases(x, self.period, self.harmonics, ridge)


@dataclass(frozen=True)
class HaarBasis(Basis):
    """1, then at each level j = 0, …, levels − 1, 2^j up-and-down steps of height 2^(j/2).

    Left out, `span` = (low, high) is the range of the data. Beyond it the end values continue.
    """

    levels: int
    span: tuple[float, float] | None = None

    def __post_init__(self) -> None:
        settle(self, levels=as_count(self.levels, "levels", 30))
        if self.span is not None:
            span = tuple(as_vector(self.span, "span").tolist())
            if len(span) != 2 or span[0] >= span[1]:
                raise ValueError(
                    tr("span must be (low, high) with low < high, not {span}.", span=self.span)
                )
            settle(self, span=span)

    @property
    def size(self) -> int:
        return 1 << self.levels

    def on_range(self, low: float, high: float) -> Self:
        return replace(self, span=(low, high))

    def functions(self, x: Array) -> Array:
        assert self.span is not None
        low, high = self.span
        # The nudge keeps a point that lies on a step on the same side of it in any units.
        place = ((x - low) / (high - low) + 1e-9) * self.size
        cell = np.clip(place, 0, self.size - 1).astype(int)
        rows, points = np.zeros((self.size - 1, len(x))), np.arange(len(x))
        for j in range(self.levels):
            half = cell >> (self.levels - j - 1)  # even in a step's first half, odd in its second
            rows[2**j - 1 + (half >> 1), points] = 2 ** (j / 2) * (1 - 2 * (half & 1))
        return rows
