"""Evaluate polynomials from their values at a few well-spread data points.

Replaying Arnoldi's recurrence is unstable at a point far from the others. Lagrange's formula, in
its first barycentric form, is stable there and outside the data.
"""

from dataclasses import dataclass

import numpy as np

from regression_kit.solvers.inputs import Array


def spread_out(t: Array, count: int) -> list[int]:
    """Return `count` positions in t, each with the largest product of distances to the earlier."""
    product, chosen = np.abs(t), list[int]()
    for k in range(count):
        chosen.append(int(product.argmax()))
        if k + 1 < count:
            distances = np.abs(t - t[chosen[-1]])
            product = np.multiply(distances, product, out=distances) if k else distances
    return chosen


@dataclass(frozen=True)
class Lagrange:
    """A basis of the polynomials in x: one for each node, then `extra` that vanish at them all.

    With ω = Π(x − node)/unit, the extra ones are ω, ωx/unit, ω(x/unit)², …
    """

    nodes: Array
    unit: float
    extra: int

    def __call__(self, x: Array) -> Array:
        """Return each function at x, (len(nodes) + extra, len(x))."""
        between = (self.nodes[:, None] - self.nodes) / self.unit + np.eye(len(self.nodes))
        gaps = x - self.nodes[:, None]
        gaps /= self.unit
        gaps[gaps == 0] = 1e-100  # at a node, it cancels from that node's function
        omega = gaps.prod(axis=0)
        gaps *= between.prod(axis=1)[:, None]
        rows = np.divide(omega, gaps, out=gaps)
        if self.extra:
            rows = np.vstack([rows, omega * (x / self.unit) ** np.arange(self.extra)[:, None]])
        return rows
