"""Lesson 1's report. Any random split is right, so the check works out which one was made."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations, product
from math import comb
from typing import Any

import numpy as np

from regression_kit.checking.spec import Arguments, ErrorSlip, Exercise, Slip
from regression_kit.checking.trials import Trial
from regression_kit.exercises import report_figures as figures
from regression_kit.exercises import report_parts as parts
from regression_kit.exercises.line.fit_line import fit_line
from regression_kit.exercises.report_parts import FilePath, mean_square
from regression_kit.exercises.report_picture import Mask, Panel, Points
from regression_kit.language import tr
from regression_kit.solvers.inputs import Array

MOST_SPLITS = 16_000  # of one size that are searched
SEED_WITH_A_REPEAT = 5  # four draws from 20, with replacement, give one position twice


def line_report(path: FilePath, rng: np.random.Generator) -> tuple[float, float, float, Any]:
    """Hold out a random fifth of a (2, N) file. Return w0, w1, the test MSE and a figure."""
    x, y = parts.read_rows(path, least=5)
    test, train = np.split(rng.permutation(len(x)), [len(x) // 5])
    w0, w1 = fit_line(x[train], y[train])
    test_mse = mean_square(y[test] - (w0 + w1 * x[test]))

    figure, ax = parts.new_figure()
    ends = np.array([x.min(), x.max()])
    ax.scatter(x[train], y[train], s=18, color=parts.TRAIN, label=tr("training data"))
    ax.scatter(x[test], y[test], s=24, color=parts.TEST, marker="s", label=tr("test data"))
    ax.plot(ends, w0 + w1 * ends, color=parts.FIT, label=tr("fitted line"))
    ax.set(xlabel="x", ylabel="y")
    ax.legend()
    return float(w0), float(w1), test_mse, figure


def _cases(rng: np.random.Generator) -> list[Arguments]:
    """Every N is a multiple of 5, so that each way of taking a fifth agrees."""
    x = parts.scattered(rng, -4, 3, 10)
    small = parts.npy_file(np.array([x, 6 + 1.7 * x + rng.normal(0, 1.5, len(x))]))
    x = parts.scattered(rng, 12, 30, 20)
    large = parts.npy_file(np.array([x, 9 - 0.6 * x + rng.normal(0, 1.5, len(x))]))
    return [(small, rng.spawn(1)[0]), (large, np.random.default_rng(SEED_WITH_A_REPEAT))]


class _Fits:
    """The lines that are fitted to x and y when each of these test sets is held out."""

    def __init__(self, x: Array, y: Array, sizes: Sequence[int]) -> None:
        self.held = np.concatenate([parts.subsets(len(x), size) for size in sizes])
        n, sx, sy, sxx, sxy = np.array([np.ones(len(x)), x, y, x * x, x * y]) @ ~self.held.T
        self.w1 = (n * sxy - sx * sy) / (n * sxx - sx * sx)
        self.w0 = (sy - self.w1 * sx) / n

    def test_set(self, w0: float, w1: float) -> Mask | None:
        gaps = np.maximum(abs(self.w0 - w0), abs(self.w1 - w1))
        return self.held[gaps.argmin()] if gaps.min() <= 1e-6 * max(abs(w0), abs(w1)) else None


@dataclass
class _Run:
    """One call, and the test set that its weights imply, if there is one."""

    x: Array
    y: Array
    values: list[float]
    panels: list[Panel]
    test: Mask | None

    @classmethod
    def of(cls, trial: Trial) -> "_Run":
        x, y = np.load(trial.arguments[0])
        w0, w1, test_mse = map(float, trial.got or ())
        test = _Fits(x, y, [len(x) // 5]).test_set(w0, w1)
        if test is None:
            sizes = [k for k in range(len(x) - 1) if comb(len(x), k) <= MOST_SPLITS]
            test = _Fits(x, y, sizes).test_set(w0, w1)
        return cls(x, y, [w0, w1, test_mse], figures.panels_of(trial), test)

    @property
    def held_out(self) -> int | None:
        return None if self.test is None else int(self.test.sum())


def _properties(trials: Sequence[Trial]) -> list[str]:
    runs = list(map(_Run.of, trials))
    if slip := _fit_slip(*runs):
        outline = None if slip == "x-on-y" else _outline
        return [slip, *_score_slips(runs), *figures.judge(trials, None, outline, sets=True)]
    slips = []
    if not any(trial.call.used_rng for trial in trials):
        steps = np.diff(np.flatnonzero(np.asarray(runs[-1].test)))
        slips.append("not-random" if len(set(steps)) == 1 else "ignores-rng")
    if scores := set(map(_mse_slip, runs)) - {""}:
        slips.append(scores.pop() if len(scores) == 1 else "test-mse")
    return slips + figures.judge(trials, lambda trial, _: _figure_slips(_Run.of(trial)), None)


def _outline(trial: Trial, panels: list[Panel]) -> list[str]:
    return figures.any_fit(panels, Points.of(*np.load(trial.arguments[0])), straight=True)


def _score_slips(runs: Sequence[_Run]) -> list[str]:
    """Return a known slip in the score of a line that is not fitted to four fifths."""
    scores = {_mse_slip(run) for run in runs if run.held_out}
    if (small := runs[0]).held_out == 0:  # the weights do not show the test set, so try each
        fifths = parts.subsets(len(small.x), len(small.x) // 5)
        scores = {_mse_slip(replace(small, test=test), 1e-9) for test in fifths} - {"test-mse"}
    return list(scores & set(parts.NOT_THE_MSE)) if len(scores) == 1 else []


def _fit_slip(small: _Run, large: _Run) -> str | None:
    """Return why the weights are not those of four fifths of the points."""
    runs = small, large
    right = [run.held_out == len(run.x) // 5 for run in runs]
    if all(right):
        return None
    if all(run.held_out == 0 for run in runs):
        return "fits-all"
    if all(run.held_out == len(run.x) - len(run.x) // 5 for run in runs):
        return "sets-swapped"
    if large.held_out == len(large.x) // 5 - 1 and (small.held_out or 0) <= len(small.x) // 5:
        return "replacement"
    if small.held_out and (large.held_out or not right[0]):  # the large file is searched in part
        return "test-size"
    return _weights_slip(small, large)


def _weights_slip(*runs: _Run) -> str:
    first, second = (set(figures.marker_places(run.panels)) for run in runs)
    if len(first) > 4 and first == second:
        return "ignores-path"
    fits = [(run, _Fits(run.x, run.y, [0, len(run.x) // 5])) for run in runs]
    for i, j in permutations(range(3), 2):
        if all(f.test_set(run.values[i], run.values[j]) is not None for run, f in fits):
            return "order"
    if all(
        _Fits(run.y, run.x, [0, len(run.x) // 5]).test_set(*run.values[:2]) is not None
        for run in runs
    ):
        return "x-on-y"
    if all(abs(f.w1 - run.values[1]).min() < 1e-11 for run, f in fits):
        return "intercept"
    if all(round(w, 5) == w != 0 for run in runs for w in run.values[:2]):
        return "rounded"
    x, y = runs[1].x, runs[1].y
    is_mixed = len(second) >= len(x) and second <= set(product(x, y))
    if is_mixed and not second <= set(zip(x, y, strict=True)):
        return "unpaired"
    return "weights"


def _mse_slip(run: _Run, tolerance: float = 1e-5) -> str:
    w0, w1, given = run.values
    test, errors = np.asarray(run.test), run.y - (w0 + w1 * run.x)
    candidates = {
        "": mean_square(errors[test]),
        "training-mse": mean_square(errors[~test]),
        "all-mse": mean_square(errors),
        **{key: measure(errors[test]) for key, measure in parts.NOT_THE_MSE.items()},
    }
    found = (key for key, value in candidates.items() if np.isclose(given, value, tolerance, 0))
    return next(found, "test-mse")


def _figure_slips(run: _Run) -> list[str]:
    w0, w1, _ = run.values
    test, data = np.asarray(run.test), Points.of(run.x, run.y)

    def line(panel: Panel) -> list[str]:
        return figures.labels(panel) + figures.fit(
            panel,
            lambda x: w0 + w1 * x,
            data,
            over=[run.x[~test], run.x[test]],
            straight=True,
            mistaken=[("line-of-all", np.poly1d(np.polyfit(run.x, run.y, 1)))],
        )

    def sets(panel: Panel) -> list[str]:
        looks = panel.looks(data[~test]), panel.looks(data[test])
        slips = figures.told_apart(panel, *looks, (figures.TRAINING, figures.TEST))
        sizes = [series.has(data).sum() for series in panel.markers]
        return (
            ["other-split"]
            if slips == ["alike"] and len(sizes) == 2 and test.sum() in sizes
            else slips
        )

    if any(panel.marked(data).all() for panel in run.panels):
        return figures.best_panel(run.panels, data, lambda panel: line(panel) + sets(panel))
    train_in, test_in = (
        [panel for panel in run.panels if panel.marked(data[rows]).all()] for rows in (~test, test)
    )
    if train_in and test_in:  # a panel for each
        slips = min(
            figures.best_panel(train_in, data[~test], line),
            figures.best_panel(test_in, data[test], line),
            key=len,
        )
        slips += figures.labels(train_in[0]) + figures.labels(test_in[0])
        return slips + ["no-legend"] * (not any(p.title or p.legend for p in train_in + test_in))
    slip = figures.why_absent(run.panels, data)
    if slip == "no-points" and (train_in or test_in):
        return ["no-test-points" if train_in else "no-training-points"]
    return [slip]


EXERCISE = Exercise(
    line_report,
    returns=("w0", "w1", "test_mse", "figure"),
    cases=_cases,
    hints=(
        "Write the steps as comments first: load, split, fit, score, draw, return. "
        "You already have a function for each of the split, the fit and the score.",
        "`x, y = np.load(path)` gives the two rows. The number of test points is `len(x) // 5`. "
        "Fit on the training points, predict at the test points' x, and score those predictions.",
        "Start the figure with `fig, ax = plt.subplots()`. Call `ax.scatter` once for each set, "
        "with a `label=`, and `ax.plot` for the line from the smallest x to the largest. "
        "Label both axes, call `ax.legend()`, and return `fig` after the three numbers.",
    ),
    slips=[
        parts.fits_all(),
        parts.training_mse(),
        parts.all_mse(),
        *parts.mse_slips(),
        *parts.ignores_path(),
        Slip(
            "sets-swapped",
            "You fit on one fifth of the points. That fifth is the test data: fit on the rest. "
            "Check the order of the names that receive the split.",
        ),
        Slip(
            "test-size",
            "You do not hold out one fifth of the points. For N points, that is `N // 5`.",
        ),
        Slip(
            "replacement",
            "You hold out too few points. Can your draw pick the same point twice? "
            "If not, check that you take `N // 5` of them.",
        ),
        Slip(
            "not-random",
            "Your test points are always at the same positions in the file. "
            "Draw them at random, with `rng`.",
        ),
        Slip(
            "ignores-rng",
            "Your split does not come from the argument `rng`. Draw with that generator, not with "
            "`np.random` or a new one, so that the caller's seed decides the split.",
        ),
        Slip(
            "order",
            "The values come in the wrong order. Return w0, w1, test_mse, figure. "
            "`fit_line` gives w0 first, but `np.polyfit` gives the slope first.",
        ),
        Slip("x-on-y", "Your line predicts x from y. Row 0 of the file is x, and row 1 is y."),
        Slip(
            "intercept",
            "Your slope is right, but your `w0` is not. "
            "The line passes through the mean x and the mean y of the training points.",
        ),
        Slip("rounded", "Your weights are rounded. Round what you print, not what you return."),
        Slip(
            "unpaired",
            "Your points have lost their pairs: x and y are shuffled or sorted separately. "
            "Use the same positions for both.",
        ),
        Slip(
            "weights",
            "Your `w0` and `w1` are not the least-squares line of any four fifths of the file's "
            "points. Check that x is row 0 and y is row 1, what the split returns, and what you "
            "give to the fit.",
        ),
        Slip(
            "test-mse",
            "Your line is right, but your `test_mse` is not. It is the mean of the squared "
            "differences between y and the line, at the points that you left out of the fit.",
        ),
        Slip("no-test-points", "Your figure shows the training points, but not the test points."),
        Slip(
            "no-training-points",
            "Your figure shows the test points, but not the training points.",
        ),
        Slip(
            "other-split",
            "The test points in your figure are not those that you left out of the fit. "
            "Split once, and use that split for the fit, the score and the figure.",
        ),
        Slip(
            "line-of-all",
            "The line in your figure is fitted to all the points. Draw the one that you return.",
        ),
        ErrorSlip(
            "split-order",
            "An x and a y of different lengths are used together. "
            "`split` returns x_train, x_test, y_train, y_test, in that order.",
            "LengthsError|could not be broadcast|expected x and y to have same length",
            r"fit_line|polyfit|mse\(",
        ),
        parts.set_sizes(
            lambda path, rng: (np.nan, np.nan, np.nan),
            lambda path, rng: (*fit_line(*np.load(path)), np.nan),
            lambda path, rng: (*fit_line(*np.load(path).T[:2]), np.nan),
        ),
        parts.UNUSABLE_SET,
        *parts.COMMON_ERRORS,
        *figures.FIGURE_SLIPS,
        *figures.FIT_SLIPS,
        *figures.SET_SLIPS,
    ],
    exact=False,
    properties=_properties,
    draws=True,
    may_call=parts.MAY_CALL,
    sizes=(201, 161),
)
