"""Rescale inputs, so that λ and σ mean the same in any units."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from regression_kit.solvers.inputs import Array, as_floats, as_matrix


@dataclass(frozen=True, eq=False)
class Scaling:
    """X ↦ (X − shift)/scale, column by column. Make it from training data, and use it on all."""

    shift: Array
    scale: Array

    def __call__(self, X: ArrayLike) -> Array:
        return (as_floats(X, "X") - self.shift) / self.scale


def unit_range(X: ArrayLike) -> Scaling:
    """Return the scaling that takes each column of X to the range from 0 to 1."""
    X = as_matrix(X)
    return _scaling(X, X.min(axis=0), np.ptp(X, axis=0))


def standardising(X: ArrayLike) -> Scaling:
    """Return the scaling that gives each column of X mean 0 and standard deviation 1."""
    X = as_matrix(X)
    return _scaling(X, X.mean(axis=0), X.std(axis=0))


def _scaling(X: Array, shift: Array, scale: Array) -> Scaling:
    """A constant column is only shifted."""
    return Scaling(shift.squeeze(), np.where(np.ptp(X, axis=0) > 0, scale, 1.0).squeeze())
