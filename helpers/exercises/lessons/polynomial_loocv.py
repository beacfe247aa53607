"""Lesson 4: the LOOCV error."""

from collections.abc import Callable
from typing import Any

import numpy as np

from helpers.exercises import reference
from helpers.exercises.lessons.small_ridge import narrow_line, small_ridges
from helpers.exercises.spec import Arguments, ErrorSlip, Exercise, Function, Slip, variants
from regression_kit.solvers.inputs import Array


class Folds:
    """What a slip can get wrong, for every fold at once. `r` are the leave-one-out residuals."""

    def __init__(self, Phi: Array, y: Array) -> None:
        Q = np.linalg.qr(Phi)[0]
        self.y, self.N, self.P, self.H = y, len(y), Phi.shape[1], Q @ Q.T
        self.h, self.e = self.H.diagonal(), y - self.H @ y
        self.r = self.e / (1 - self.h)

    @property
    def all_residuals(self) -> Array:
        """Column i holds the residuals of all N points under the fit without point i."""
        return self.e[:, None] + self.H * self.r


def _designs(rng: np.random.Generator) -> list[Arguments]:
    cases = [(reference.design_matrix(np.array([[0.0], [1], [2], [4]])), np.array([1.0, 0, 3, 5]))]
    for N, D in ((7, 2), (19, 3), (5, 0), (9, 1)):
        X = rng.normal(1, 1.5, (N, D))
        cases.append((reference.design_matrix(X), 2 + X.sum(axis=1) + rng.normal(0, 1, N)))
    Phi, y = cases[-1]
    Phi[5], y[2] = Phi[1], y[7]  # a repeated row and a repeated y, as measurements have
    x, y = narrow_line(rng)
    return [*cases, (reference.design_matrix(x[:, None]), y)]


def _by_refitting(solver: Function, Phi: Array, y: Array) -> float:
    fits = [solver(np.delete(Phi, i, axis=0), np.delete(y, i)) for i in range(len(y))]
    return float(np.mean((y - np.sum(Phi * fits, axis=1)) ** 2))


def _slip(key: str, message: str, *formulas: Callable[[Folds], Any]) -> list[Slip]:
    """Return a slip in `loocv_error`, once for each form that it takes."""

    def imitating(formula: Callable[[Folds], Any]) -> Function:
        return lambda Phi, y: formula(Folds(Phi, y))

    return variants(key, message, *map(imitating, formulas))


def _wrong_only_with_repeats(got: list[Array], Phi: Array, y: Array) -> bool:
    return got[0].ndim == 0 and len(np.unique(y)) < len(y)


LOOCV_ERROR = Exercise(
    reference.loocv_error,
    returns=("error",),
    cases=_designs,
    hints=(
        "Loop over the rows. Each turn makes one fit without row i and gives one number: how far "
        "that fit misses y[i].",
        "np.delete (mind its `axis`) or a boolean mask drops row i. Drop it from both Phi and y, "
        "and give what is left to `solve_normal`.",
        "Row i of Phi, times those weights, is the prediction. Square its difference from y[i], "
        "and after the loop take the mean of the N squares.",
    ),
    slips=[
        *_slip(
            "never-removed",
            "This is the training error: each point is still in the fit that predicts it. Note "
            "that np.delete returns a new array and leaves the old one as it was.",
            lambda f: np.mean(f.e**2),
        ),
        *_slip(
            "sum",
            "Your value is a sum, which grows with the number of samples. The LOOCV error is a "
            "mean.",
            lambda f: f.r @ f.r,
        ),
        *_slip(
            "half",
            "You keep the ½ of the loss E. A mean squared error has none.",
            lambda f: np.mean(f.r**2) / 2,
            lambda f: f.r @ f.r / 2,
        ),
        *_slip(
            "root",
            "You take a square root at the end. Return the mean of the squares itself.",
            lambda f: np.sqrt(np.mean(f.r**2)),
        ),
        *_slip(
            "absolute",
            "You average the sizes of the misses. Average their squares.",
            lambda f: np.mean(abs(f.r)),
        ),
        *_slip(
            "not-squared",
            "You average the misses with their signs, so they cancel. Square each one first.",
            lambda f: np.mean(f.r),
            lambda f: -np.mean(f.r),
            lambda f: np.mean(f.r) ** 2,
        ),
        *_slip(
            "divisor",
            "You divide by the wrong count. There are N misses, one for each row of Phi.",
            lambda f: f.r @ f.r / (f.N - 1),
            lambda f: f.r @ f.r / f.P,
        ),
        *_slip(
            "last-fold",
            "Only the last point counts in your result. Each turn of the loop overwrites the one "
            "before, or the line that collects the miss is outside the loop.",
            lambda f: f.r[-1] ** 2,
            lambda f: f.r[-1] ** 2 / f.N,
        ),
        *_slip(
            "first-fold",
            "Only the first point counts in your result. Is `return` inside the loop?",
            lambda f: f.r[0] ** 2,
            lambda f: f.r[0] ** 2 / f.N,
        ),
        *_slip(
            "skips-a-point",
            "One point, the first or the last, is never left out. All N take a turn.",
            lambda f: np.mean(f.r[1:] ** 2),
            lambda f: np.mean(f.r[:-1] ** 2),
            lambda f: np.sum(f.r[1:] ** 2) / f.N,
            lambda f: np.sum(f.r[:-1] ** 2) / f.N,
        ),
        *_slip(
            "counts-columns",
            "Your loop takes one turn for each column of Phi. The samples are its rows.",
            lambda f: np.mean(f.r[: f.P] ** 2),
        ),
        *_slip(
            "scores-training-points",
            "You score each fit on points that it was trained on. Score it only on the one that "
            "was left out.",
            lambda f: np.mean(f.all_residuals**2),
            lambda f: (np.sum(f.all_residuals**2) - f.r @ f.r) / (f.N * (f.N - 1)),
        ),
        *_slip(
            "broadcast",
            "Every prediction is compared with every y. Either a column (N, 1) met a vector (N,) "
            "and broadcast to (N, N), or all of y stands where one entry should.",
            lambda f: np.mean((f.y[:, None] - (f.y - f.r)) ** 2),
            lambda f: np.mean((f.e[:, None] / (1 - f.h)) ** 2),
        ),
        *_slip(
            "leverage",
            "The leverage formula is not quite right. Each residual is divided by one minus its "
            "own leverage, a diagonal entry of the hat matrix, and the whole ratio is squared.",
            lambda f: np.mean(f.e**2 / (1 - f.h)),
            lambda f: np.mean((f.e / f.h) ** 2),
            lambda f: np.mean((f.e * (1 - f.h)) ** 2),
            lambda f: np.mean((f.e / (1 - f.h.mean())) ** 2),
            lambda f: np.mean((f.e / (1 - f.H)) ** 2),
        ),
        *small_ridges(_by_refitting),
        Slip(
            "by-value",
            "Your result is wrong only where two samples share a value. Leave a point out by its "
            "position, so that its twin stays in.",
            test=_wrong_only_with_repeats,
        ),
        # The first case's Phi is 4 × 2. Flattened and less one entry, it has 7.
        ErrorSlip(
            "no-axis",
            "Phi has become one long vector. Without an `axis`, np.delete flattens its array.",
            r"[01]-dimensional array given|has 7 rows|different from 7|\(7,\)",
        ),
        ErrorSlip(
            "shrinking",
            "A position is past the end. Do your arrays shrink on every turn? Each fit leaves one "
            "row out of the full Phi and y, so keep those as they are.",
            "out of bounds for axis 0",
        ),
        ErrorSlip(
            "plus",
            "Two shapes could not be broadcast. `+` adds arrays and does not join them, and `*` is "
            "not the matrix product.",
            "could not be broadcast together",
        ),
        ErrorSlip(
            "lengths",
            "The sizes do not match. Drop the same sample from both: a row of Phi, not a column, "
            "and an entry of y.",
            "lengths differ|Incompatible dimensions|mismatch in its core dimension|not aligned",
        ),
        ErrorSlip(
            "singular",
            "A fit has too few rows or dependent columns. Train on all the rows but one, and use "
            "Phi as it is: it already has its ones.",
            "Singular matrix|dependent",
        ),
    ],
)
