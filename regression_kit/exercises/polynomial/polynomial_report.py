"""Lesson 4's report: the degree that LOOCV chooses, with its errors and its fit."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.polynomial import Polynomial, legendre

from regression_kit.checking.spec import Arguments, ErrorSlip, Exercise, Slip
from regression_kit.checking.trials import Trial
from regression_kit.exercises import report_figures as figures
from regression_kit.exercises import report_parts as parts
from regression_kit.exercises.report_parts import FilePath
from regression_kit.exercises.report_picture import Look, Panel, Points
from regression_kit.language import tr
from regression_kit.paths import bundled
from regression_kit.solvers.inputs import Array, as_count

DEGREE, ERROR = "degree|order|次数", "error|mse|誤差"
LOOCV = "loo|cv|valid|leave|交差|検証"


def polynomial_report(path: FilePath, degrees: Iterable[int]) -> tuple[Array, int, Any]:
    """Return each degree's LOOCV error on a (2, N) file, the best degree, and a figure."""
    degrees = [as_count(degree, "degree") for degree in degrees]
    if not degrees:
        raise ValueError(tr("Give at least one degree to try."))
    x, y = parts.read_rows(path, least=max(degrees) + 2)
    training_errors, loocv_errors = _errors(x, y, degrees)
    best = int(degrees[loocv_errors.argmin()])

    figure, (left, right) = parts.new_figure(2)
    order = np.argsort(degrees)
    across = np.sort(degrees)
    left.plot(across, training_errors[order], "o-", color=parts.TRAIN, label=tr("training MSE"))
    left.plot(across, loocv_errors[order], "s-", color=parts.TEST, label=tr("LOOCV MSE"))
    left.set(xlabel=tr("degree M"), ylabel=tr("MSE"), yscale="log")
    left.locator_params("x", integer=True)
    left.legend()
    grid = np.linspace(x.min(), x.max(), 200)
    right.scatter(x, y, color=parts.TRAIN, label=tr("data"))
    label = tr("fit of degree {degree}", degree=best)
    right.plot(grid, Polynomial.fit(x, y, best)(grid), color=parts.FIT, label=label)
    right.set(xlabel="x", ylabel="y")
    right.legend()
    return loocv_errors, best, figure


def _residuals(x: Array, y: Array, degrees: Iterable[int]) -> tuple[Array, Array]:
    """Return the residuals of the fits to all points and the leave-one-out ones: a row a degree."""
    degrees = list(degrees)
    Q = np.linalg.qr(legendre.legvander((2 * x - x.max() - x.min()) / np.ptp(x), max(degrees)))[0]
    residuals = (y[:, None] - np.cumsum(Q * (y @ Q), axis=1)).T[degrees]
    return residuals, residuals / (1 - np.cumsum(Q**2, axis=1).T[degrees])


def _errors(x: Array, y: Array, degrees: Iterable[int]) -> Array:
    """Return two rows: the training MSE and the LOOCV error of each degree."""
    return np.mean(np.square(_residuals(x, y, degrees)), axis=2)


def _numbers(data: Array, degrees: list[int]) -> tuple[Array, int]:
    errors = _errors(data[0], data[1], degrees)[1]
    return errors, degrees[errors.argmin()]


def _are_other_errors(values: list[Array], path: FilePath, degrees: list[int]) -> bool:
    """Whether the list has the right length, but is not even a multiple of the right one."""
    right = _numbers(np.load(path), degrees)[0]
    return values[0].shape == right.shape and bool(np.std(values[0] / right) > 1e-3)


def _cases(rng: np.random.Generator) -> list[Arguments]:
    """The best degree wins clearly, and is neither the last nor equal to its position."""
    tiny = np.array([[1, -2, 2, 0, -1, 3], [2, 6, 4, 0, 1, 10]], float)
    degrees = [1, 2, 3, 4, 5]
    while True:
        x = parts.scattered(rng, -1.5, 2, 14)
        y = 1 + x**3 - 0.7 * x**2 - 1.8 * x + rng.normal(0, 0.3, len(x))
        errors = _errors(x, y, degrees)[1]
        if errors[2] < 0.8 * np.delete(errors, 2).min():
            return [
                (parts.npy_file(tiny), [0, 1, 2, 4]),
                (parts.npy_file(np.array([x, y])), degrees),
            ]


def _figure_slips(trial: Trial, panels: list[Panel]) -> list[str]:
    (x, y), degrees = np.load(trial.arguments[0]), trial.arguments[1]
    data = Points.of(x, y)
    chosen = Polynomial.fit(x, y, int(trial.expected[1]))
    others = [("other-degree", Polynomial.fit(x, y, M)) for M in range(1, max(degrees) + 1)]

    def rule(panel: Panel) -> list[str]:
        return figures.labels(panel) + figures.fit(panel, chosen, data, over=[x], mistaken=others)

    errors = _error_slips(panels, np.array(degrees, float), *_errors(x, y, degrees))
    fit = figures.best_panel(panels, data, rule)
    if len(panels) == 1 and (errors, fit) in ((["no-errors"], []), ([], ["no-points"])):
        return ["one-panel"]
    return errors + fit


def _error_slips(panels: list[Panel], degrees: Array, training: Array, loocv: Array) -> list[str]:
    panels = panels + [_by_tick_names(panel) for panel in panels if panel.xticks]
    found = [(p, _looks(p, degrees, training), _looks(p, degrees, loocv)) for p in panels]
    words = figures.TRAINING, LOOCV
    together = [
        figures.labels(panel, DEGREE, ERROR) + figures.told_apart(panel, first, second, words)
        for panel, first, second in found
        if first and second
    ]
    if together:
        return min(together, key=len)
    with_training = [panel for panel, first, _ in found if first]
    with_loocv = [panel for panel, _, second in found if second]
    if with_training and with_loocv:
        return figures.labels(with_training[0]) + figures.labels(with_loocv[0])
    positions = np.arange(len(degrees), dtype=float)
    absent = [e for e, shown in ((training, with_training), (loocv, with_loocv)) if not shown]
    if any(_looks(panel, positions, errors) for panel in panels for errors in absent):
        return ["by-position"]
    if with_training or with_loocv:
        return ["no-training-error" if with_loocv else "no-loocv-error"]
    turned = Points(loocv, degrees, 1e-3 * loocv.min(), 0.01)
    if any(series.has(turned).all() for p in panels for series in p.lines + p.markers):
        return ["swapped-axes"]
    return ["no-errors"]


def _looks(panel: Panel, degrees: Array, errors: Array) -> list[frozenset[Look]]:
    """Return the looks of what shows each error, if all are shown. Bars may stand to one side."""
    forms = [errors, np.log10(errors), np.log(errors)]
    forms += [np.sqrt(errors)] * ("rms" in panel.ylabel.lower())
    for form in forms:
        points = Points(degrees, form, 0.45, 1e-3 * abs(form) + 1e-9)
        lines = [s for s in panel.lines if not s.is_guide() and s.has(points).all()]
        if lines or panel.marked(points).all():
            return [looks | {line.look for line in lines} for looks in panel.looks(points)]
    return []


def _by_tick_names(panel: Panel) -> Panel:
    """Return the panel with each tick at the number in its name, as a reader takes it."""
    ticks = [(place, "".join(filter(str.isdecimal, name))) for place, name in panel.xticks]
    places, numbers = np.array(sorted((p, float(n)) for p, n in ticks if n) or [(0, 0)]).T
    return panel.with_x(lambda x: numbers[abs(x[:, None] - places).argmin(axis=1)])


EXERCISE = Exercise(
    polynomial_report,
    returns=("loocv_errors", "best", "figure"),
    cases=_cases,
    hints=(
        "Write the steps as comments first: load, both errors for each degree, choose, fit, draw, "
        "return. You already have functions for the features, the fit and the LOOCV error.",
        "Loop over `degrees`. For each, append the LOOCV error to one list, and the MSE of the fit "
        "to all the points to another. `np.argmin` gives a position in the list: "
        "the best degree is the entry of `degrees` at that position.",
        "Start the figure with `fig, (left, right) = plt.subplots(1, 2)`. On the left, plot each "
        "list against `degrees`, with a legend. On the right, scatter the data, and plot the best "
        "degree's fit over `np.linspace(x.min(), x.max(), 200)`. Label all four axes.",
    ),
    steps={
        "data": lambda path: np.load(path),
        "tried": lambda degrees: degrees,
        "both": lambda data, tried: _residuals(data[0], data[1], tried),
        "residuals": lambda both: both[1],
        "errors": lambda residuals: np.mean(residuals**2, axis=1),
        "position": lambda errors: errors.argmin(),
        "best": lambda degrees, position: degrees[position],
        "result": lambda errors, best: (errors, best),
    },
    slips=[
        *parts.ignores_path(
            lambda path, degrees: _numbers(
                np.load(bundled("data") / "polynomial_data.npy"), degrees
            )
        ),
        Slip(
            "training-errors",
            "The errors that you return are the training errors: no point is left out. "
            "Return the LOOCV errors.",
            residuals=lambda both: both[0],
            result=lambda both, best: (np.mean(both[0] ** 2, axis=1), best),
        ),
        Slip(
            "by-training",
            "You choose the degree by its training error, which always favours the highest. "
            "Choose by the LOOCV error.",
            position=lambda both: np.mean(both[0] ** 2, axis=1).argmin(),
        ),
        Slip(
            "position",
            "Your `best` is a position in the list, not a degree. `degrees` need not start at 0 "
            "or go up by 1, so look the position up in it.",
            best=[lambda position: position, lambda position: position + 1],
        ),
        Slip(
            "maximum",
            "You choose the degree with the highest LOOCV error. The best has the lowest.",
            position=lambda errors: errors.argmax(),
        ),
        Slip(
            "error-for-degree",
            "Your `best` is the lowest error. Return the degree that has it.",
            best=lambda errors: errors.min(),
        ),
        Slip(
            "own-degrees",
            "You do not try the degrees that you are given. Loop over `degrees` itself: "
            "it need not start at 0 or go up by 1.",
            tried=lambda degrees: list(range(len(degrees))),
            degrees=[
                lambda degrees: list(range(len(degrees))),
                lambda degrees: list(range(max(degrees) + 1)),
            ],
        ),
        Slip(
            "sum",
            "Your errors are sums of squares. The LOOCV error is their mean.",
            errors=lambda residuals: np.sum(residuals**2, axis=1),
        ),
        Slip(
            "rmse",
            "You return the square roots of the LOOCV errors. Leave the root out.",
            errors=lambda errors: np.sqrt(errors),
        ),
        Slip(
            "mae",
            "You average the sizes of the residuals. The LOOCV error averages their squares.",
            errors=lambda residuals: np.mean(abs(residuals), axis=1),
        ),
        Slip(
            "last-fold",
            "Each error comes from the last left-out point only. Average over all N of them.",
            residuals=lambda residuals: residuals[:, -1:],
        ),
        Slip(
            "one-error",
            "You return one LOOCV error. Return a list with one for each entry of `degrees`.",
            result=[
                lambda errors, best: (errors.min(), best),
                lambda errors, best: (errors[-1], best),
            ],
        ),
        Slip(
            "x-on-y",
            "Your polynomials predict x from y. Row 0 of the file is x, and row 1 is y.",
            lambda path, degrees: _numbers(np.load(path)[::-1], degrees),
        ),
        Slip(
            "errors",
            "Your list does not hold the LOOCV errors of these degrees. Each is what `loocv_error` "
            "gives for that degree's features of x, and y. Use all the file's points.",
            test=_are_other_errors,
        ),
        Slip(
            "one-panel",
            "The figure that you return has only one of the two panels. Make both in one figure, "
            "with `fig, (left, right) = plt.subplots(1, 2)`, and draw on `left` and `right`.",
        ),
        Slip(
            "no-errors",
            "Your figure does not show the training and LOOCV errors against the degree. "
            "In one panel, plot each list of errors against `degrees`.",
        ),
        Slip(
            "no-training-error",
            "Your figure shows the LOOCV errors, but not the right training errors. "
            "A degree's training error is the MSE of its fit to all the points, on those points.",
        ),
        Slip("no-loocv-error", "Your figure shows the training errors, but not the LOOCV errors."),
        Slip(
            "by-position",
            "Your errors are drawn at 0, 1, 2, …, but `degrees` need not start at 0 or go up by 1. "
            "Give `degrees` to `plot` as the horizontal values.",
        ),
        Slip(
            "other-degree",
            "The curve in your figure is not of the degree that you chose. "
            "After the loop, fit again with the best degree, and draw that fit.",
        ),
        ErrorSlip(
            "too-few-points",
            "A polynomial has more weights than there are points to fit. Try only the entries of "
            "`degrees`, and check that x is row 0 of the file and y is row 1.",
            "UnsolvableError|Singular matrix",
        ),
        *parts.COMMON_ERRORS,
        *figures.FIGURE_SLIPS,
        *figures.FIT_SLIPS,
        *figures.CURVE_SLIPS,
        *figures.SET_SLIPS,
    ],
    tolerance=1e-5,
    properties=lambda trials: figures.judge(
        trials, _figure_slips, figures.curve_outline, sets=True
    ),
    draws=True,
    may_call=(*parts.MAY_CALL, "PolynomialBasis"),
)
