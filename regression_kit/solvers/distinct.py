"""Count the values of x that differ by more than rounding error."""

import numpy as np

from regression_kit.solvers.inputs import Array
from regression_kit.solvers.products import EPS


def count_apart(values: Array, gap: float, enough: int, period: float = np.inf) -> int:
    """Return how many values can be chosen more than `gap` apart, up to `enough`.

    With a period they lie on a circle of that length.
    """
    for some in (values[:: len(values) // (4 * enough) + 1], values):  # a few usually suffice
        ordered = np.sort(some)
        ordered = ordered[: ordered.searchsorted(ordered[0] + period - gap)]
        if np.count_nonzero(ordered[1:] - ordered[:-1] > gap) + 1 >= enough:
            return enough
    count = at = 0
    while at < len(ordered) and count < enough:
        count, at = count + 1, int(ordered.searchsorted(ordered[at] + gap, "right"))
    return max(count, 1)


def count_distinct(x: Array, enough: int) -> int:
    """Return how many distinct values x has, up to `enough`. 0.1 + 0.2 counts as 0.3."""
    return count_apart(x, 4 * EPS * max(-x.min(), x.max()), enough)
