"""Lesson 2's `gradient`."""

from collections.abc import Callable

import numpy as np

from helpers.exercises import reference
from helpers.exercises.results import Values
from helpers.exercises.spec import Arguments, Exercise, Function, Slip, variants
from regression_kit.solvers.inputs import Array


def _weights_and_points(rng: np.random.Generator) -> list[Arguments]:
    tiny = 1.0, 2.0, np.array([1.0, 2.0, 4.0]), np.array([4.0, 3.0, 5.0])
    others = (3.5, -1.25, 6), (0.0, 0.0, 17), (-2.0, 0.6, 29), (7.0, 3.0, 45)
    return [tiny, *((w0, w1, rng.normal(1, 2, n), rng.normal(4, 2, n)) for w0, w1, n in others)]


def _from_residuals(sums: Callable[[Array, Array, Array], object]) -> Function:
    """Imitate a wrong use of the right residuals: `sums(e, x, y)`."""
    return lambda w0, w1, x, y: sums(y - w0 - w1 * x, x, y)


def _scaled(factor: float, *, averaged: bool = False) -> Function:
    def imitation(w0: float, w1: float, x: Array, y: Array) -> Array:
        return factor * np.array(reference.gradient(w0, w1, x, y)) / (len(x) if averaged else 1)

    return imitation


def _is_broadcast(values: Values, w0: float, w1: float, x: Array, y: Array) -> bool:
    return bool(np.isclose(values[0], len(x) * reference.gradient(w0, w1, x, y)[0]))


def _is_a_step(values: Values, w0: float, w1: float, x: Array, y: Array) -> bool:
    rates = (np.array([w0, w1]) - values) / reference.gradient(w0, w1, x, y)
    return bool(np.isclose(*rates) and rates[0] > 0)


GRADIENT = Exercise(
    reference.gradient,
    returns=("dE_dw0", "dE_dw1"),
    cases=_weights_and_points,
    hints=(
        "Both derivatives are sums over the residuals, so compute those first: observed minus "
        "predicted, with the weights that you are given.",
        "By the chain rule, the derivative of ½e² is e times the derivative of e. How much does "
        "e = y − w₀ − w₁x change for each unit of w₀? And of w₁?",
        "∂E/∂w₀ = −Σe and ∂E/∂w₁ = −Σex. There is no 2, and no division by N.",
    ),
    slips=[
        Slip(
            "sign",
            "Both signs are wrong: yours points downhill, and a gradient points uphill. Raising "
            "w₀ lowers every residual, so the chain rule brings a minus.",
            _scaled(-1),
        ),
        *variants(
            "mean",
            "You divide by N, as for the MSE. Here E = ½Σe² is a sum, and so are its derivatives.",
            *(_scaled(factor, averaged=True) for factor in (1, 2, -1, -2, 0.5)),
        ),
        *variants(
            "factor-two",
            "You are out by a factor of 2. The ½ in E cancels the 2 that comes from the square, "
            "and neither is left.",
            *map(_scaled, (2, 0.5, -2)),
        ),
        *variants(
            "inner-derivative",
            "Check the chain rule's inner derivatives. A change in w₀ moves every residual "
            "equally; a change in w₁ moves each in proportion to its x.",
            _from_residuals(lambda e, x, y: (-e.sum(), -e.sum())),
            _from_residuals(lambda e, x, y: (-e @ x, -e @ x)),
            _from_residuals(lambda e, x, y: (-e.sum(), -e @ y)),
            _from_residuals(lambda e, x, y: (-e.sum(), -e @ x**2)),
        ),
        *variants(
            "product-of-sums",
            "∂E/∂w₀ is right, but ∂E/∂w₁ pairs every residual with every x. Multiply each by its "
            "own x before you sum, and keep both of shape (N,).",
            _from_residuals(lambda e, x, y: (-e.sum(), -e.sum() * x.sum())),
            _from_residuals(lambda e, x, y: (-e.sum(), -e.sum() * x)),
        ),
        Slip(
            "broadcast",
            "Your ∂E/∂w₀ is N times too large. A column (N, 1) minus a vector (N,) broadcasts to "
            "(N, N): look at the shape of your residuals.",
            test=_is_broadcast,
        ),
        *variants(
            "signless",
            "Your residuals have lost their signs to a square or an absolute value. The "
            "derivative of ½e² is e itself, which says in which direction the line is off.",
            _from_residuals(lambda e, x, y: (-e @ e, -(e**2) @ x)),
            _from_residuals(lambda e, x, y: (e @ e, e**2 @ x)),
            _from_residuals(lambda e, x, y: (-abs(e).sum(), -abs(e) @ x)),
            _from_residuals(lambda e, x, y: (abs(e).sum(), abs(e) @ x)),
        ),
        Slip(
            "brackets",
            "Your residual adds w₁x where it should subtract it. Are the brackets round the "
            "prediction missing?",
            lambda w0, w1, x, y: reference.gradient(w0, -w1, x, y),
        ),
        Slip(
            "weights-swapped",
            "In your prediction the weights have changed places: w₀ is the intercept.",
            lambda w0, w1, x, y: reference.gradient(w1, w0, x, y),
        ),
        Slip(
            "no-intercept",
            "Your prediction leaves out the intercept w₀.",
            lambda w0, w1, x, y: reference.gradient(0, w1, x, y),
        ),
        Slip(
            "swapped",
            "x and y have changed places. The line predicts y from x.",
            lambda w0, w1, x, y: reference.gradient(w0, w1, y, x),
        ),
        *variants(
            "one-sample",
            "Only one sample counts. Add up the terms of all of them before you return.",
            lambda w0, w1, x, y: reference.gradient(w0, w1, x[-1:], y[-1:]),
            lambda w0, w1, x, y: reference.gradient(w0, w1, x[:1], y[:1]),
        ),
        Slip(
            "refits",
            "Your gradient is always zero, as it is at the best line. Do not fit: take the "
            "derivatives at the w₀ and w₁ that you are given.",
            test=lambda values, *_: np.allclose(values, 0),
        ),
        Slip(
            "step",
            "You return the weights after a step of descent. Return only the two derivatives; "
            "the loop that follows takes the steps.",
            test=_is_a_step,
        ),
    ],
)
