"""Rescale inputs, so that λ and σ mean the same in any units (lessons 3 to 5)."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from regression_kit.solvers.inputs import Array, Layout, as_matrix
from regression_kit.solvers.results import Result


@dataclass(frozen=True, eq=False)
class Scaling(Result):
    """z = (x − shift)/scale, column by column. Make it from training data, and use it on all."""

    shift: Array
    scale: Array
    _layout: Layout = field(repr=False)

    def __call__(self, X: ArrayLike) -> Array:
        return (self._layout.same_shape(X) - self.shift) / self.scale


def unit_range(X: ArrayLike) -> Scaling:
    """Return z = (x − min)/(max − min), which takes each column of X to the range 0 to 1."""
    columns = as_matrix(X)
    return _scaling(X, columns, columns.min(axis=0), np.ptp(columns, axis=0))


def standardising(X: ArrayLike) -> Scaling:
    """Return z = (x − m)/s, which gives each column of X mean 0 and standard deviation 1."""
    columns = as_matrix(X)
    return _scaling(X, columns, columns.mean(axis=0), columns.std(axis=0))


def _scaling(X: ArrayLike, columns: Array, shift: Array, scale: Array) -> Scaling:
    """A column that is constant, but for rounding in its last digit, is only shifted."""
    varies = np.ptp(columns, axis=0) > 4 * np.spacing(np.abs(shift))
    return Scaling(shift.squeeze(), np.where(varies, scale, 1.0).squeeze(), Layout.of(X, columns))
