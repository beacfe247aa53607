"""Turn what a user passes into float arrays, or say what is wrong with it."""

import math
from collections.abc import Iterator
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from regression_kit.language import tr

Array = NDArray[np.float64]

MAX_BYTES = 2 * 2**30
"""The most that one job's matrices may take. Colab and an 8 GB laptop can both spare it."""


class UnsolvableError(ValueError):
    """The data do not determine the model that was asked for."""


def as_floats(values: ArrayLike, name: str) -> Array:
    """Return `values` as floats, without a copy where they already are."""
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked values. Remove those rows or fill them in.")
    try:
        array = np.asarray(values)
        if array.dtype.kind in "cmM":
            raise TypeError(f"it holds {array.dtype}")
        return array.astype(np.float64, copy=False)
    except (TypeError, ValueError) as error:
        raise ValueError(
            f"{name} must be a rectangular array of real numbers ({error}). Convert it first."
        ) from None


def require_finite(array: Array, name: str) -> None:
    """Refuse NaN and infinity, naming the first row that holds one."""
    if not np.isfinite(array).all():
        place = np.argwhere(~np.isfinite(array))[0]
        what = "NaN" if np.isnan(array[tuple(place)]) else "infinity"
        raise ValueError(f"{name} has {what} in row {place[0]}. Remove that row or fill it in.")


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
        raise ValueError(f"{name} has shape {array.shape}. Give it as (N,) or (N, D).")
    if array.size == 0:
        raise ValueError(f"{name} is empty: it has no rows or no columns. Check how it was made.")
    if array.ndim < 2:
        array = array.reshape(-1, 1)
    if finite:
        require_finite(array, name)
    return array


def as_vector(x: ArrayLike, name: str = "x", *, finite: bool = True) -> Array:
    """Return (N,) or (N, 1) values as (N,)."""
    array = as_matrix(x, name, finite=finite)
    if array.shape[1] != 1:
        raise ValueError(f"{name} has shape {array.shape}. Give one column: (N,) or (N, 1).")
    return array[:, 0]


def as_samples(X: ArrayLike, y: ArrayLike, *, finite: bool = True) -> tuple[Array, Array]:
    """Return inputs (N, D) and outputs (N,) that have the same N."""
    X, y = as_matrix(X, finite=finite), as_vector(y, "y", finite=finite)
    if len(X) != len(y):
        raise ValueError(
            f"The lengths differ: X has {len(X)} rows and y has {len(y)}. "
            "Give one row of X for each y; if the samples are in columns, pass X.T."
        )
    return X, y


def as_new_inputs(X: ArrayLike, inputs: int, *, finite: bool = True) -> Array:
    """Return points to predict at as (N, inputs)."""
    X = as_matrix(X, finite=finite)
    if X.shape[1] != inputs:
        raise ValueError(
            f"The model was fitted on {inputs} input column(s), but X has {X.shape[1]}. "
            f"Give shape (N, {inputs}); a single sample is (1, {inputs})."
        )
    return X


def as_number(value: Any, name: str, *, zero: bool = False) -> float:
    """Return a finite number above 0, or from 0 up if `zero` is allowed."""
    if not (isinstance(value, int | float | Real) and math.isfinite(value)):
        raise ValueError(f"{name} must be one finite number, not {value!r}.")
    number = float(value)
    if number < 0 or (number == 0 and not zero):
        wanted = "0 or more, never negative" if zero else "positive"
        raise ValueError(f"{name} must be {wanted}, but it is {number:g}.")
    return number


def as_count(value: Any, name: str) -> int:
    """Return a whole number from 0 up."""
    if type(value) is int and value >= 0:
        return value
    number = as_number(value, name, zero=True)
    if not number.is_integer():
        raise ValueError(f"{name} must be a whole number, not {number:g}.")
    return int(number)


def require_room(numbers: int, job: str, advice: str) -> None:
    """Refuse a job that would hold more than `MAX_BYTES` of floats, before it starts."""
    if 8 * numbers > MAX_BYTES:
        raise ValueError(
            f"{job} is too large: it needs {8 * numbers / 2**30:,.2f} GiB of memory, "
            f"and the limit is {MAX_BYTES / 2**30:g} GiB. {advice}"
        )


def blocks(rows: int, width: int) -> Iterator[slice]:
    """Cut `rows` rows of `width` numbers into slices that stay in the processor's cache."""
    step = max(1, 2**16 // max(width, 1))
    return (slice(start, start + step) for start in range(0, rows, step))


def read_only(array: Array) -> Array:
    """Lock an array that a result owns, so that the result cannot change."""
    array.flags.writeable = False
    return array
