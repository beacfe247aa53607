"""The gradient of the sum-of-squares error."""

import numpy as np

from regression_kit.checking.observations import Values
from regression_kit.checking.spec import Arguments, Exercise, Slip
from regression_kit.exercises.fuji import SIZES
from regression_kit.solvers.inputs import Array


def gradient(w0: float, w1: float, x: Array, y: Array) -> tuple[float, float]:
    """Return ∂E/∂w0 and ∂E/∂w1 for E = ½Σe²."""
    return len(x) * w0 + w1 * x.sum() - y.sum(), w0 * x.sum() + w1 * (x @ x) - x @ y


def _weights_and_points(rng: np.random.Generator) -> list[Arguments]:
    tiny = 1.0, 2.0, np.array([1.0, 2.0, 4.0]), np.array([4.0, 3.0, 5.0])
    others = (3.5, -1.25, 6), (0.0, 0.0, 17), (-2.0, 0.6, 29), (7.0, 3.0, 45)
    return [tiny, *((w0, w1, rng.normal(1, 2, n), rng.normal(4, 2, n)) for w0, w1, n in others)]


def _is_a_step(values: Values, w0: float, w1: float, x: Array, y: Array) -> bool:
    rates = (np.array([w0, w1]) - values) / gradient(w0, w1, x, y)
    return bool(np.isclose(*rates))


EXERCISE = Exercise(
    gradient,
    returns=("dE_dw0", "dE_dw1"),
    cases=_weights_and_points,
    hints=(
        "Both derivatives are sums over the residuals, so compute those first: observed minus "
        "predicted, with the weights that you are given.",
        "By the chain rule, the derivative of ½e² is e times the derivative of e. How much does e "
        "= y − w₀ − w₁x change for each unit of w₀? And of w₁?",
        "∂E/∂w₀ = −Σe and ∂E/∂w₁ = −Σex. There is no 2, and no division by N.",
    ),
    sizes=SIZES,
    steps={
        "y_hat": lambda w0, w1, x: w0 + w1 * x,
        "e": lambda y, y_hat: y - y_hat,
        "d0": lambda e: -e.sum(),
        "d1": lambda e, x: -e @ x,
        "scale": lambda: 1.0,
        "result": lambda d0, d1, scale: (scale * d0, scale * d1),
    },
    slips=[
        Slip(
            "mean",
            "You divide by N, as for the MSE. Here E = ½Σe² is a sum, and so are its derivatives.",
            scale=[lambda scale, x, k=k: k * scale / len(x) for k in (1, 0.5)],
        ),
        Slip(
            "mean",
            "You multiply by 2/N, as for the MSE. Here E = ½Σe² is a sum, and its ½ cancels the 2.",
            scale=lambda scale, x: 2 * scale / len(x),
        ),
        Slip(
            "factor-two",
            "You are out by a factor of 2. The ½ in E cancels the 2 that comes from the square, "
            "and neither is left.",
            scale=[lambda scale: 2 * scale, lambda scale: scale / 2],
        ),
        Slip(
            "sign",
            "The sign is wrong: yours points downhill, and a gradient points uphill. Raising w₀ "
            "lowers every residual, so the chain rule brings a minus.",
            scale=lambda scale: -scale,
        ),
        Slip(
            "inner-derivative",
            "Check the chain rule's inner derivatives. A change in w₀ moves every residual "
            "equally; a change in w₁ moves each in proportion to its x.",
            d0=[lambda e, x: -e @ x, lambda e, w0: -e.sum() * w0],
            d1=[
                lambda e: -e.sum(),
                lambda e, y: -e @ y,
                lambda e, x: -e @ x**2,
                lambda e, w1: -e.sum() * w1,
                lambda e, x, w1: -e @ x * w1,
            ],
        ),
        Slip(
            "product-of-sums",
            "Your ∂E/∂w₁ pairs every residual with every x. Multiply each by its own x before you "
            "sum, and keep both of shape (N,).",
            d1=[
                lambda e, x: -e.sum() * x.sum(),
                lambda e, x: -e.sum() * x,
                lambda e, x: -e.sum() * x.mean(),
            ],
        ),
        Slip(
            "broadcast",
            "A column (N, 1) minus a vector (N,) broadcasts to (N, N), so every y meets every "
            "prediction. Look at the shape of your residuals.",
            result=[
                lambda y, y_hat, x, scale, axis=axis: (
                    -scale * np.sum(y[:, None] - y_hat),
                    -scale * np.sum((y[:, None] - y_hat) * np.expand_dims(x, axis)),
                )
                for axis in (0, 1)
            ],
        ),
        Slip(
            "shape",
            "You return a term for each sample. Each derivative is the sum of its terms.",
            result=lambda e, x, scale: (-scale * e, -scale * e * x),
            d0=lambda e: -e,
            d1=lambda e, x: -e * x,
        ),
        Slip(
            "signless",
            "Your residuals have lost their signs to a square or an absolute value. The "
            "derivative of ½e² is e itself, which says in which direction the line is off.",
            e=[lambda e: e**2, lambda e: -(e**2), lambda e: abs(e), lambda e: -abs(e)],
        ),
        Slip(
            "brackets",
            "Your residual adds w₁x where it should subtract it. Are the brackets round the "
            "prediction missing?",
            y_hat=lambda w0, w1, x: w0 - w1 * x,
        ),
        Slip(
            "brackets",
            "Look at the brackets round your residual. All of it is multiplied by x, and all of "
            "the prediction is subtracted.",
            y_hat=[lambda w0, w1, x: w1 * x - w0, lambda w0, w1, x: (w0 + w1) * x],
            d1=[
                lambda y, y_hat, x: -np.sum(y - y_hat * x),
                lambda y, y_hat, x: np.sum(y_hat - y * x),
            ],
        ),
        Slip(
            "weights-swapped",
            "In your prediction the weights have changed places: w₀ is the intercept.",
            y_hat=lambda w0, w1, x: w1 + w0 * x,
        ),
        Slip(
            "one-sample",
            "Only the last sample counts in one of your sums. Does the loop overwrite that total "
            "(`=` for `+=`)?",
            d0=lambda e: -e[-1],
            d1=lambda e, x: -e[-1] * x[-1],
        ),
        Slip(
            "added",
            "You add y and the prediction. A residual is their difference.",
            e=lambda y, y_hat: -y - y_hat,
        ),
        Slip(
            "no-intercept",
            "Your prediction leaves out the intercept w₀.",
            y_hat=lambda w1, x: w1 * x,
        ),
        Slip(
            "swapped",
            "x and y have changed places. The line predicts y from x.",
            lambda w0, w1, x, y: gradient(w0, w1, y, x),
        ),
        Slip(
            "refits",
            "Your gradient is always zero, as it is at the best line. Do not fit: take the "
            "derivatives at the w₀ and w₁ that you are given.",
            test=lambda values, *_: np.allclose(values, 0),
        ),
        Slip(
            "step",
            "You return the weights after a step of descent. Return only the two derivatives; the "
            "loop that follows takes the steps.",
            test=_is_a_step,
        ),
    ],
)
