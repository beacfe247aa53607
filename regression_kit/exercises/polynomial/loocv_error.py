"""The leave-one-out error."""

import numpy as np

from regression_kit.checking.observations import Values
from regression_kit.checking.spec import Arguments, ErrorSlip, Exercise, Slip
from regression_kit.exercises.multiple import weights
from regression_kit.exercises.multiple.design_matrix import design_matrix
from regression_kit.exercises.polynomial import SIZES
from regression_kit.solvers.inputs import Array
from regression_kit.solvers.leverages import outside, slack


def left_out_misses(Phi: Array, y: Array) -> Array:
    Q = np.linalg.qr(Phi)[0]
    return outside(Q, y) / slack(Q)


def loocv_error(Phi: Array, y: Array) -> float:
    """Return the mean squared leave-one-out residual of least squares on Phi."""
    return float(np.mean(left_out_misses(Phi, y) ** 2))


def _designs(rng: np.random.Generator) -> list[Arguments]:
    cases = [(design_matrix(np.array([[0.0], [1], [2], [4]])), np.array([1.0, 0, 3, 5]))]
    for N, D in ((7, 2), (19, 3), (5, 0), (9, 1)):
        X = rng.normal(1, 1.5, (N, D))
        cases.append((design_matrix(X), 2 + X.sum(axis=1) + rng.normal(0, 1, N)))
    Phi, y = cases[-1]
    Phi[5], y[2] = Phi[1], y[7]  # a repeated row and a repeated y, as measurements have
    x, y = weights.narrow_line(rng)
    return [*cases, (design_matrix(x[:, None]), y)]


def _with_ridge(Phi: Array, y: Array, lam: float, first: int) -> Array:
    """Return the left-out misses when the weights from `first` on are penalised."""
    penalty = np.sqrt(lam) * np.eye(Phi.shape[1])[first:]
    return left_out_misses(np.vstack([Phi, penalty]), np.r_[y, np.zeros(len(penalty))])[: len(y)]


def _on_earlier_rows(Phi: Array, y: Array, rows: Array) -> Array:
    """Return each point's miss under a fit to the rows marked in its row of `rows`."""
    return y - [p @ np.linalg.lstsq(Phi[r], y[r])[0] for p, r in zip(Phi, rows, strict=True)]


def _wrong_only_with_repeats(got: Values, Phi: Array, y: Array) -> bool:
    return got[0].ndim == 0 and len(np.unique(y)) < len(y)


EXERCISE = Exercise(
    loocv_error,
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
    sizes=SIZES,
    steps={
        "H": lambda Phi: Phi @ np.linalg.pinv(Phi),
        "h": lambda H: H.diagonal(),
        "e": lambda H, y: y - H @ y,
        "r": lambda e, h: e / (1 - h),
        # Column i holds the weights, and all N residuals, of the fit without point i.
        "fits": lambda Phi, y, r: (np.linalg.pinv(Phi) @ y)[:, None] - np.linalg.pinv(Phi) * r,
        "residuals": lambda e, H, r: e[:, None] + H * r,
        "misses": lambda r: r,
        "terms": lambda misses: misses**2,
        "total": lambda terms: terms.sum(),
        "count": lambda y: len(y),
        "result": lambda total, count: total / count,
    },
    slips=[
        Slip(
            "never-removed",
            "Each point is still in the fit that predicts it, as in the training error. Note that "
            "np.delete returns a new array and leaves the old one as it was.",
            misses=lambda e: e,
        ),
        Slip(
            "half",
            "You keep the ½ of the loss E. A mean squared error has none.",
            result=lambda result: result / 2,
        ),
        Slip(
            "root",
            "You take a square root at the end. Return the mean of the squares itself.",
            result=lambda result: np.sqrt(result),
        ),
        Slip(
            "absolute",
            "You average the sizes of the misses. Average their squares.",
            terms=lambda misses: abs(misses),
        ),
        Slip(
            "not-squared",
            "You average the misses with their signs, so they cancel. Square each one first.",
            terms=[lambda misses: misses, lambda misses: -misses, lambda misses: 2 * misses],
            result=lambda misses: misses.mean() ** 2,
            total=lambda misses: misses.sum() ** 2,
        ),
        Slip(
            "squared-apart",
            "The square is on y or on the prediction, and not on their difference. Subtract "
            "first, in brackets.",
            terms=[
                lambda y, misses: y - (y - misses) ** 2,
                lambda y, misses: y**2 - (y - misses) ** 2,
            ],
        ),
        Slip(
            "divisor",
            "You divide by the wrong count. There are N misses, one for each row of Phi.",
            count=[lambda y: len(y) - 1, lambda Phi: Phi.shape[1], lambda y: len(y) ** 2],
        ),
        Slip(
            "last-fold",
            "Only the last point counts in your result. Each turn of the loop overwrites the one "
            "before, or the line that collects the miss is outside the loop.",
            total=lambda terms: terms[-1],
            result=lambda terms: terms[-1],
        ),
        Slip(
            "first-fold",
            "Only the first point counts in your result. Is `return` inside the loop?",
            total=lambda terms: terms[0],
            result=lambda terms: terms[0],
        ),
        Slip(
            "skips-a-point",
            "One point, the first or the last, is never left out. All N take a turn.",
            total=[lambda terms: terms[1:].sum(), lambda terms: terms[:-1].sum()],
            result=[lambda terms: terms[1:].mean(), lambda terms: terms[:-1].mean()],
        ),
        Slip(
            "counts-columns",
            "Your loop takes one turn for each column of Phi. The samples are its rows.",
            result=lambda terms, Phi: terms[: Phi.shape[1]].mean(),
            total=lambda terms, Phi: terms[: Phi.shape[1]].sum(),
        ),
        Slip(
            "scores-training-points",
            "You score each fit on points that it was trained on. Score it only on the one that "
            "was left out.",
            terms=[
                lambda residuals: np.mean(residuals**2, axis=0),
                lambda residuals, r: (np.sum(residuals**2, axis=0) - r**2) / (len(r) - 1),
            ],
        ),
        Slip(
            "same-point",
            "The same point is left out on every turn. Does the line that removes it use the "
            "loop's variable?",
            misses=[lambda residuals: residuals[:, 0], lambda residuals: residuals[:, -1]],
        ),
        Slip(
            "not-refitted",
            "Each fit is trained only on the points before or after the one that is left out. It "
            "needs both.",
            misses=[
                lambda Phi, y: _on_earlier_rows(Phi, y, np.tri(len(y), k=-1, dtype=bool)),
                lambda Phi, y: _on_earlier_rows(Phi, y, ~np.tri(len(y), dtype=bool)),
            ],
        ),
        Slip(
            "star",
            "Your prediction is `Phi[i] * w`, a product for each weight that is never added up. "
            "The matrix product is `@`.",
            terms=[
                lambda Phi, y, fits: np.mean((y[:, None] - Phi * fits.T) ** 2, axis=1),
                lambda Phi, y, fits: np.sum((y[:, None] - Phi * fits.T) ** 2, axis=1),
            ],
            total=lambda Phi, y, fits: np.sum((y[:, None] - Phi * fits.T) ** 2, axis=0),
        ),
        Slip(
            "broadcast",
            "Every prediction is compared with every y. Either a column (N, 1) met a vector (N,) "
            "and broadcast to (N, N), or all of y stands where one entry should.",
            terms=[
                lambda y, misses: np.mean((y[:, None] - (y - misses)) ** 2, axis=0),
                lambda e, h: np.mean((e[:, None] / (1 - h)) ** 2, axis=0),
            ],
        ),
        Slip(
            "leverage",
            "The leverage formula is not quite right. Each residual is divided by one minus its "
            "own leverage, a diagonal entry of the hat matrix, and the whole ratio is squared.",
            misses=[
                lambda e, h: e / np.sqrt(1 - h),
                lambda e, h: e / h,
                lambda e, h: e * (1 - h),
                lambda e, h: e / (1 + h),
                lambda e, h: e / (1 - h.mean()),
            ],
            terms=lambda e, H: np.mean((e / (1 - H)) ** 2, axis=0),
        ),
        Slip(
            "shape",
            "You return an error for each point. Return their mean.",
            result=lambda terms: terms,
        ),
        Slip(
            "sum",
            "Your value is a sum, which grows with the number of samples. The LOOCV error is a "
            "mean.",
            count=lambda: 1,
        ),
        Slip(
            "small-ridge",
            weights.SMALL_RIDGE,
            *(
                lambda Phi, y, lam=10.0**power, first=first: np.mean(
                    _with_ridge(Phi, y, lam, first) ** 2
                )
                for power in range(-7, -2)
                for first in (0, 1)
            ),
        ),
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
            r"FlattenedError|[01]-dimensional array given|different from 7|\(7,\)",
        ),
        ErrorSlip(
            "shrinking",
            "A position is past the end. Do your arrays shrink on every turn? Each fit leaves one "
            "row out of the full Phi and y, so keep those as they are.",
            "out of bounds for axis 0",
        ),
        ErrorSlip(
            "plus",
            "Two shapes could not be broadcast. `+` adds arrays and does not join them, and `*` "
            "is not the matrix product.",
            "could not be broadcast together",
        ),
        ErrorSlip(
            "lengths",
            "The sizes do not match. Drop the same sample from both: a row of Phi, not a column, "
            "and an entry of y.",
            "LengthsError|Incompatible dimensions|mismatch in its core dimension|not aligned",
        ),
        ErrorSlip(
            "singular",
            "A fit has too few rows or dependent columns. Train on all the rows but one, and use "
            "Phi as it is: it already has its ones.",
            "Singular matrix|UnsolvableError",
        ),
    ],
)
