"""Leave-one-out residuals of linear models, from one fit wherever its digits allow."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from regression_kit.language import tr
from regression_kit.solvers.arnoldi import arnoldi
from regression_kit.solvers.design import Design, hat, least_squares
from regression_kit.solvers.distinct import count_distinct
from regression_kit.solvers.inputs import (
    Array,
    Layout,
    UnsolvableError,
    as_count,
    as_number,
)
from regression_kit.solvers.leverages import SMALLEST_SLACK, nested_errors
from regression_kit.solvers.limits import MAX_DEGREE, MAX_SETTINGS, as_settings
from regression_kit.solvers.products import squared_norm


def mean_square(residuals: Array) -> float:
    return squared_norm(residuals) / len(residuals)


def leave_one_out(Phi: Design, y: Array, ridge: float) -> tuple[Array, Array, Array]:
    """Return the residuals e, the leverages h, and e/(1 − h), which is infinity if undefined."""
    e, one_minus_h = hat(Phi, y, ridge := as_number(ridge, "ridge", zero=True))
    left_out = e / np.maximum(one_minus_h, SMALLEST_SLACK)
    # Dividing by a small 1 − h magnifies the rounding of e. Where that would show, refit.
    share = math.sqrt(squared_norm(e) / (mean_square(left_out) or 1.0))
    hard = np.flatnonzero(one_minus_h <= max(SMALLEST_SLACK, 1e-9 * share))
    left_out[hard] = np.inf
    for i in hard.tolist() if len(y) > 1 else ():
        try:
            others = least_squares(Phi.without(i), np.delete(y, i), ridge)
            left_out[i] = y[i] - others.predict(Phi.X[i : i + 1])[0]
        except UnsolvableError:
            break
    return e, 1 - one_minus_h, left_out


def as_degrees(degrees: Iterable[int]) -> NDArray[np.int_]:
    """Return the degrees to try. Those that x cannot carry are allowed, and are never chosen."""
    return np.array([as_count(M, "degree", MAX_SETTINGS) for M in as_settings(degrees, "degrees")])


def degree_errors(x: Array, y: Array, wanted: NDArray[np.int_]) -> tuple[Array, Array, int]:
    """Return each degree's training and LOOCV errors, and the lowest degree that is best."""
    top = count_distinct(x, int(wanted.max()) + 1) - 1  # a higher degree fits no better
    Q, mean = arnoldi(x, as_count(top, "degree", MAX_DEGREE)), y.sum() / len(y)
    last, y = Q.shape[1] - 1, y - mean
    train, left_out, doubtful = nested_errors(Q, y, np.minimum(wanted, last))
    carried = np.minimum(wanted, top)
    for degree in sorted(set(carried[doubtful | (carried > last)].tolist())):
        try:
            e, _, misses = leave_one_out(Design(x[:, None], Layout(1), degree), y, 0.0)
        except UnsolvableError:
            left_out[carried == degree] = np.inf
        else:
            train[carried >= degree] = np.minimum(train[carried >= degree], mean_square(e))
            left_out[carried == degree] = mean_square(misses)
    left_out[wanted > top] = np.inf
    if np.isinf(left_out).all():
        raise UnsolvableError(
            tr(
                "LOOCV is undefined at every degree given: with one point left out, too few "
                "distinct points remain. Use lower degrees."
            )
        )
    rounding = 1e-26 * mean_square(y) + (1e-15 * mean) ** 2  # all that exact data leave
    return train, left_out, int(wanted[left_out <= left_out.min() + rounding].min())
