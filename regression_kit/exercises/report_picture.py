"""Where things are in a panel that `read_figure` has read: which points, on which curve."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regression_kit.solvers.inputs import Array

Curve = Callable[[Array], Array]
Look = tuple[str, str, float]  # colour, shape, size
Mask = NDArray[np.bool_]

NEAR = 0.004  # of the data's extent: less than a line's width
ENOUGH = 0.9  # the part of the data that must be in view, and of their range that a fit must cover


@dataclass(frozen=True)
class Points:
    """Points that a figure should show, and how far from its place each may be drawn."""

    x: Array
    y: Array
    slack_x: float
    slack_y: float | Array

    @classmethod
    def of(cls, x: Array, y: Array) -> "Points":
        return cls(x, y, NEAR * float(np.ptp(x)), NEAR * float(np.ptp(y)))

    def __getitem__(self, rows: Any) -> "Points":
        return replace(self, x=self.x[rows], y=self.y[rows])

    def swapped(self) -> "Points":
        return Points.of(self.y, self.x)


@dataclass(frozen=True)
class Series:
    """Markers that look alike, or one line."""

    x: Array
    y: Array
    look: Look
    view: tuple[float, ...]

    @classmethod
    def read(cls, plain: dict[str, Any]) -> "Series":
        look = plain["look"]["colour"], plain["look"]["shape"], plain["look"]["size"]
        return cls(np.array(plain["x"], float), np.array(plain["y"], float), look, plain["view"])

    def matches(self, points: Points) -> Mask:
        """Return a row for each point, and a column for each place in this series."""
        across = abs(points.x[:, None] - self.x) <= points.slack_x
        return across & (abs(points.y[:, None] - self.y) <= np.reshape(points.slack_y, (-1, 1)))

    def has(self, points: Points) -> Mask:
        return np.asarray(self.matches(points).any(axis=1))

    def distances(self, points: Points) -> Array:
        """Return how far each point is from its nearest match, in slacks, or else infinity."""
        across = abs(points.x[:, None] - self.x) / points.slack_x
        up = abs(points.y[:, None] - self.y) / np.reshape(points.slack_y, (-1, 1))
        return np.asarray(np.where(self.matches(points), across + up, np.inf).min(axis=1))

    def frames(self, points: Points) -> Mask:
        left, right, bottom, top = self.view
        across = (left - points.slack_x <= points.x) & (points.x <= right + points.slack_x)
        return across & (bottom - points.slack_y <= points.y) & (points.y <= top + points.slack_y)

    def follows(self, curve: Curve, data: Points) -> bool:
        with np.errstate(all="ignore"):
            y = curve(self.x)
            return bool((abs(self.y - y) <= data.slack_y + 1e-3 * abs(y - data.y.mean())).all())

    def doubles_back(self) -> bool:
        steps = np.diff(self.x)
        return bool((steps > 0).any() and (steps < 0).any())

    def is_guide(self) -> bool:
        """Whether the line is level or upright."""
        return not (np.ptp(self.x) and np.ptp(self.y))


@dataclass(frozen=True)
class Panel:
    markers: list[Series]
    lines: list[Series]
    xlabel: str
    ylabel: str
    title: str
    legend: list[dict[str, str]]
    notes: list[dict[str, Any]]
    xticks: list[list[Any]]
    scales: int

    @classmethod
    def read(cls, plain: dict[str, Any]) -> "Panel":
        markers, lines = (list(map(Series.read, plain[kind])) for kind in ("points", "lines"))
        words = ("xlabel", "ylabel", "title", "legend", "notes", "xticks", "scales")
        return cls(markers, lines, *(plain[word] for word in words))

    def with_x(self, change: Curve) -> "Panel":
        """Return the panel with its horizontal axis in other units."""

        def changed(series: Series) -> Series:
            ends = change(np.array(series.view[:2]))
            return replace(series, x=change(series.x), view=(*ends, *series.view[2:]))

        return replace(
            self,
            markers=list(map(changed, self.markers)),
            lines=list(map(changed, self.lines)),
            notes=[
                {**note, "at": note["at"] and [change(np.array(note["at"][:1]))[0], note["at"][1]]}
                for note in self.notes
            ],
        )

    def marked(self, points: Points) -> Mask:
        return _any_of((series.has(points) for series in self.markers), points)

    def in_view(self, points: Points) -> Mask:
        return _any_of((s.has(points) & s.frames(points) for s in self.markers), points)

    def joining(self, points: Points) -> list[Series]:
        """Return the lines that go from one of the points to another, and nowhere else."""
        return [s for s in self.lines if len(s.x) > 2 and s.matches(points).any(axis=0).all()]

    def looks(self, points: Points) -> list[frozenset[Look]]:
        """Return the looks of the markers on each point, but not those of a close neighbour."""
        gaps = [series.distances(points) for series in self.markers]
        limit = np.min([np.full(len(points.x), 2.0), *gaps], axis=0) + 0.01
        held = [(series.look, gap <= limit) for series, gap in zip(self.markers, gaps, strict=True)]
        return [frozenset(look for look, has in held if has[i]) for i in range(len(points.x))]


def _any_of(masks: Iterable[Mask], points: Points) -> Mask:
    return np.asarray(np.any([np.zeros(len(points.x), bool), *masks], axis=0))


def cover(lines: list[Series], low: float, high: float) -> float:
    """Return the part of the range from low to high over which one of the lines can be seen."""
    grid = np.linspace(low, high, 202)[1:-1]
    spans = [(max(s.x.min(), s.view[0]), min(s.x.max(), s.view[1])) for s in lines]
    return float(np.any([(left <= grid) & (grid <= right) for left, right in spans], axis=0).mean())


def differ(first: list[frozenset[Look]], second: list[frozenset[Look]]) -> bool:
    """Whether one set has a colour, shape or size throughout that the other never has."""
    for trait in range(3):
        a, b = ([{look[trait] for look in looks} for looks in side] for side in (first, second))
        if set.intersection(*a) - set.union(*b) or set.intersection(*b) - set.union(*a):
            return True
    return False
