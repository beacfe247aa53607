"""A slip of several exercises: a little ridge "for stability" where least squares is asked for."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from helpers.exercises.spec import Function, Slip, variants
from regression_kit.solvers.inputs import Array


def narrow_line(rng: np.random.Generator) -> tuple[Array, Array]:
    """Return x and y with x so small that even a ridge of 1e-7 shows."""
    x = rng.uniform(0.01, 0.05, 11)
    return x, 2 + 90 * x + rng.normal(0, 0.3, len(x))


def small_ridges(using: Callable[..., Any]) -> list[Slip]:
    """Return the slip, for an exercise that `using(solver, *arguments)` answers."""

    def solver(lam: float, on_bias: bool, Phi: Array, y: Array) -> Array:
        penalty = lam * np.diag(np.arange(Phi.shape[1]) >= (not on_bias))
        return np.linalg.solve(Phi.T @ Phi + penalty, Phi.T @ y).astype(float)

    imitations: list[Function] = [
        partial(using, partial(solver, 10.0**power, on_bias))
        for power in range(-8, -2)
        for on_bias in (False, True)
    ]
    return variants(
        "small-ridge",
        "You add a small ridge penalty. Even a tiny one changes the answer when the columns are "
        "small or alike, and this exercise asks for plain least squares.",
        *imitations,
    )
