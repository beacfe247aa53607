"""Two forms of the slope, fixed so that the demonstration of rounding is the same for everyone.

They add with `np.sum`, whose order of additions does not depend on the BLAS library.
"""

import numpy as np

from helpers.inputs import Array


def centred_slope(x: Array, y: Array) -> float:
    """Return Σ(x − x̄)(y − ȳ) / Σ(x − x̄)²."""
    dx, dy = x - x.mean(), y - y.mean()
    return float(np.sum(dx * dy) / np.sum(dx * dx))


def moment_slope(x: Array, y: Array) -> float:
    """Return (NΣxy − ΣxΣy) / (NΣx² − (Σx)²), or infinity where rounding leaves 0 to divide by."""
    N = len(x)
    denominator = N * np.sum(x * x) - np.sum(x) ** 2
    numerator = N * np.sum(x * y) - np.sum(x) * np.sum(y)
    return float(numerator / denominator) if denominator else np.inf
