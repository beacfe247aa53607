"""Lesson 1: a line by least squares."""

import numpy as np

from helpers.exercises import reference
from helpers.exercises.spec import Arguments, Exercise, Slip


def _predictions(rng: np.random.Generator) -> list[Arguments]:
    tiny = np.array([1.0, 4.0, 2.0]), np.array([2.0, 1.0, 0.0])
    return [tiny, *((rng.normal(3, 2, n), rng.normal(2, 2, n)) for n in (7, 23, 58))]


MSE = Exercise(
    reference.mse,
    returns=("mse",),
    cases=_predictions,
    hints=("Start from the residuals: one for each sample.", "Square each, then average."),
    no_loops=lambda n: (np.linspace(0, 1, n), np.ones(n)),
    slips=[
        Slip(
            "sum",
            "Your value is a sum: it grows with the number of samples. The MSE is an average.",
            lambda y, y_hat: np.sum((y - y_hat) ** 2),
        ),
    ],
)

EXERCISES = (MSE,)
