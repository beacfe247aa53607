"""Turn what a user passes into float arrays, or say what is wrong with it."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regression_kit.language import as_prose, tr
from regression_kit.solvers.labels import (
    Labels,
    column_labels,
    listed,
    require_same_rows,
    with_columns,
)

Array = NDArray[np.float64]


class UnsolvableError(ValueError):
    """The model that was asked for cannot be had from these data, though another may be."""


def as_floats(values: Any, name: str) -> Array:
    """Return `values` as floats, without a copy where they already are."""
    if isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        raise ValueError(
            tr("{name} has masked values. Remove those rows or fill them in.", name=name)
        )
    if (array := _converted(values)) is not None:
        return array
    labels = column_labels(values) or ()
    if bad := [label for j, label in enumerate(labels) if _converted(values.iloc[:, j]) is None]:
        raise ValueError(
            tr(
                "{name} must hold real numbers, and has something else under {columns}. "
                "Convert that, or leave it out.",
                name=name,
                columns=listed(bad),
            )
        )
    raise ValueError(
        tr("{name} must be a rectangular array of real numbers. Convert it first.", name=name)
    )


def _converted(values: Any) -> Array | None:
    try:
        array = np.asarray(values)
        if array.dtype == object and hasattr(values, "iloc"):
            array = np.where(values.isna(), np.nan, array)  # pd.NA is a gap like any other
        return None if array.dtype.kind in "cmM" else array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError):
        return None


def require_finite(array: Array, name: str, labels: Labels | None = None) -> None:
    """Refuse NaN and infinity, naming the first row that holds one, and its column's label."""
    if np.isfinite(array).all():
        return
    place = np.argwhere(~np.isfinite(np.atleast_1d(array)))[0]
    if labels:
        name = f"{name}[{listed([labels[place[-1]]])}]"
    fields = {"name": name, "row": place[0]}
    if np.isnan(np.atleast_1d(array)[tuple(place)]):
        fault = tr("{name} has NaN in row {row}, counting from 0.", **fields)
    else:
        fault = tr("{name} has infinity in row {row}, counting from 0.", **fields)
    raise ValueError(as_prose([fault, tr("Remove that row or fill it in.")]))


def require_spread(x: Array) -> None:
    """Refuse an input whose values are all the same."""
    if x.min() == x.max():
        raise UnsolvableError(
            tr(
                "Every x is {value:g}, so there is no range to fit over. "
                "Give at least two distinct points.",
                value=x.flat[0],
            )
        )


def as_matrix(X: ArrayLike, name: str = "X", *, finite: bool = True) -> Array:
    """Return (N,) or (N, D) inputs as (N, D). `finite=False` leaves that test to the caller."""
    array = as_floats(X, name)
    if array.ndim > 2:
        raise ValueError(
            tr("{name} has shape {shape}. Give it as (N,) or (N, D).", name=name, shape=array.shape)
        )
    if array.size == 0:
        raise ValueError(
            tr("{name} is empty: it has no rows or no columns. Check how it was made.", name=name)
        )
    if array.ndim < 2:
        array = array.reshape(-1, 1)
    if finite:
        require_finite(array, name, column_labels(X))
    return array


def as_vector(x: ArrayLike, name: str = "x", *, finite: bool = True) -> Array:
    """Return (N,) or (N, 1) values as (N,)."""
    array = as_matrix(x, name, finite=finite)
    if array.shape[1] != 1:
        raise ValueError(
            tr(
                "{name} has shape {shape}. Give one column: (N,) or (N, 1).",
                name=name,
                shape=array.shape,
            )
        )
    return array[:, 0]


def as_samples(X: ArrayLike, y: ArrayLike, *, finite: bool = True) -> tuple[Array, Array]:
    """Return inputs (N, D) and outputs (N,) whose rows belong together."""
    inputs, outputs = as_matrix(X, finite=finite), as_vector(y, "y", finite=finite)
    if len(inputs) != len(outputs):
        raise ValueError(
            tr(
                "The lengths differ: X has {x_rows} rows and y has {y_rows}. "
                "Give one row of X for each y; if the samples are in columns, pass X.T.",
                x_rows=len(inputs),
                y_rows=len(outputs),
            )
        )
    require_same_rows(X, y)
    return inputs, outputs


def as_pairs(x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
    """Return one input and the output, both (N,), whose rows belong together."""
    inputs, outputs = as_samples(x, y)
    return as_vector(inputs, finite=False), outputs


@dataclass(frozen=True)
class Layout:
    """The columns that a fit or a scaling was made from, which any later X must match."""

    width: int
    labels: Labels | None = None

    @classmethod
    def of(cls, given: ArrayLike, matrix: Array) -> Self:
        return cls(matrix.shape[1], column_labels(given))

    def rows(self, X: ArrayLike, *, finite: bool = True) -> Array:
        """Return X as (N, width). A DataFrame's columns are found by their labels."""
        X = as_matrix(with_columns(X, self.labels), finite=finite)
        if X.shape[1] != self.width:
            raise self._mismatch(X.shape[1])
        return X

    def same_shape(self, X: Any) -> Array:
        """Return X in its own shape, which may also be that of a single sample, (width,)."""
        if self.width > 1 and hasattr(X, "iloc") and X.shape == (self.width,):
            return self.same_shape(X.to_frame().T)[0]
        X = as_floats(with_columns(X, self.labels), "X")
        width = X.shape[-1] if X.ndim > 1 or X.shape == (self.width,) else 1
        if width != self.width:
            raise self._mismatch(width)
        return X

    def _mismatch(self, given: int) -> ValueError:
        return ValueError(
            tr(
                "This was fitted on {width} input column(s), but X has {given}. "
                "Give shape (N, {width}); a single sample is (1, {width}).",
                width=self.width,
                given=given,
            )
        )


def as_number(value: Any, name: str, *, zero: bool = False) -> float:
    """Return a finite number above 0, or from 0 up if `zero` is allowed."""
    real = isinstance(value, int | float | Real)
    if not (real and (abs(value) < 1e308 if type(value) is int else math.isfinite(value))):
        raise ValueError(
            tr("{name} must be one finite number, not {value!r}.", name=name, value=value)
        )
    number = float(value)
    if number > 0 or (zero and number == 0):
        return number
    fields = {"name": name, "number": number}
    raise ValueError(
        tr("{name} must be 0 or more, never negative, but it is {number:g}.", **fields)
        if zero
        else tr("{name} must be positive, but it is {number:g}.", **fields)
    )


def as_count(value: Any, name: str, most: int = 2**53) -> int:
    """Return a whole number from 0 to `most`."""
    if type(value) is int and 0 <= value <= most:
        return value
    number = as_number(value, name, zero=True)
    fields = {"name": name, "number": number, "most": most}
    if not number.is_integer():
        raise ValueError(tr("{name} must be a whole number, not {number:g}.", **fields))
    if number > most:
        raise ValueError(
            tr("{name} is {number:,.0f}, past the limit of {most:,}. Use a lower one.", **fields)
        )
    return int(number)
