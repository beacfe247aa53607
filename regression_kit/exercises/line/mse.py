"""The mean squared error."""

import numpy as np

from regression_kit.checking.spec import Arguments, Exercise, Slip
from regression_kit.exercises.line import SIZES
from regression_kit.exercises.line.slopes import samples
from regression_kit.solvers.inputs import Array, as_vector


def mse(y: Array, y_hat: Array) -> float:
    """Return the mean squared error of the predictions y_hat, (N,)."""
    errors = as_vector(y, "y") - as_vector(y_hat, "y_hat", finite=False)
    return float(errors @ errors) / len(errors)


def _predictions(rng: np.random.Generator) -> list[Arguments]:
    tiny = np.array([1.0, 4.0, 2.0, 6.0]), np.array([2.0, 1.0, 0.0, 2.0])
    sizes = ((7, 2.0), (23, 0.1), (58, 30.0))
    return [tiny, *((rng.normal(3 * s, s, n), rng.normal(4 * s, s, n)) for n, s in sizes)]


EXERCISE = Exercise(
    mse,
    returns=("mse",),
    cases=_predictions,
    hints=(
        "Start from the residuals: one subtraction gives all N of them.",
        "Read the name backwards: take the errors, square each, then take the mean. There is no ½ "
        "and no square root.",
    ),
    no_loops=samples,
    sizes=SIZES,
    steps={
        "e": lambda y, y_hat: y - y_hat,
        "terms": lambda e: e**2,
        "total": lambda terms: terms.sum(),
        "count": lambda y: len(y),
        "result": lambda total, count: total / count,
    },
    slips=[
        Slip(
            "half-sum",
            "You take half the sum, as E does. The MSE is an average, and has no ½.",
            count=lambda: 2,
        ),
        Slip(
            "norm",
            "You use the length of the residual vector, which has a square root in it. The MSE is "
            "the average of the squares, with no root.",
            total=lambda total: np.sqrt(total),
            result=lambda total: np.sqrt(total),
        ),
        Slip(
            "root",
            "You take a square root at the end, as the RMSE does. Stop one step earlier.",
            result=lambda result: np.sqrt(result),
        ),
        Slip(
            "absolute",
            "You use the absolute values of the residuals. The MSE uses their squares.",
            terms=lambda e: abs(e),
        ),
        Slip(
            "squared-mean",
            "You combine the residuals first and square afterwards. Square each residual before "
            "you average, so that none can cancel another.",
            result=[lambda e: e.mean() ** 2, lambda e: abs(e).mean() ** 2],
            total=[lambda e: e.sum() ** 2, lambda e: abs(e).sum() ** 2],
        ),
        Slip(
            "no-square",
            "The residuals are not squared, so positive and negative ones cancel. In Python a "
            "power has two stars.",
            terms=[lambda e, k=k: k * e for k in (1, -1, 2, -2)],
        ),
        Slip(
            "brackets",
            "The square is on y or ŷ, and not on their difference. Subtract first, in brackets.",
            terms=[
                lambda y, y_hat: y**2 - y_hat**2,
                lambda y, y_hat: y_hat**2 - y**2,
                lambda y, y_hat: y - y_hat**2,
                lambda y, y_hat: y_hat - y**2,
                lambda y, y_hat: abs(y**2 - y_hat**2),
            ],
        ),
        Slip(
            "variance",
            "You take the variance of the residuals, which forgives predictions that are all too "
            "high or all too low. The MSE measures each residual from zero.",
            e=lambda e: e - e.mean(),
        ),
        Slip(
            "broadcast",
            "Every y is being compared with every prediction: a column (N, 1) minus a vector (N,) "
            "broadcasts to (N, N). Both arguments are already (N,), so reshape neither.",
            e=lambda y, y_hat: (y[:, None] - y_hat).ravel(),
            result=lambda y, y_hat: np.mean((y[:, None] - y_hat) ** 2),
        ),
        Slip(
            "added",
            "You add y and the prediction. A residual is their difference.",
            e=lambda y, y_hat: y + y_hat,
        ),
        Slip(
            "from-the-mean",
            "You measure from a mean. Each prediction is compared with its own y.",
            e=[
                lambda y: y - y.mean(),
                lambda y, y_hat: y_hat - y.mean(),
                lambda y, y_hat: y - y_hat.mean(),
            ],
        ),
        Slip(
            "relative",
            "You divide each residual by y. The MSE takes the residuals as they are.",
            e=lambda e, y: e / y,
        ),
        Slip(
            "skips-a-sample",
            "One sample, the first or the last, is left out of your sum. Use the whole arrays.",
            e=[lambda e: e[1:], lambda e: e[:-1]],
        ),
        Slip(
            "one-sample",
            "Only one sample counts in your sum. Does a loop overwrite its total (`=` for `+=`), "
            "or return in its first turn?",
            total=[lambda terms: terms[-1], lambda terms: terms[0]],
        ),
        Slip(
            "shape",
            "You return a value for each sample. Add them up, so that the MSE is one number.",
            total=lambda terms: terms,
        ),
        Slip(
            "sum",
            "Your value is a sum: it grows with the number of samples. The MSE is an average.",
            count=lambda: 1,
        ),
        Slip(
            "divisor",
            "You divide by N − 1 or N − 2, as an estimate of a variance would. The MSE is a plain "
            "average over all N samples.",
            count=[lambda y: len(y) - 1, lambda y: len(y) - 2],
        ),
        Slip(
            "divided-twice",
            "You divide by N twice. A mean has already been divided by it.",
            count=lambda y: len(y) ** 2,
        ),
        Slip(
            "times-n",
            "You multiply by N where you should divide. Python reads `1 / 2 * N` as `(1 / 2) * N`.",
            count=lambda y: 1 / len(y),
        ),
        Slip(
            "half",
            "You keep a factor of ½. It belongs to E, where it tidies the derivatives, and the "
            "MSE has none.",
            result=lambda result: result / 2,
        ),
    ],
)
