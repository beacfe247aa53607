"""Lesson 3's report: a linear model in several inputs, tested on the file's last rows."""

from typing import Any

import numpy as np

from regression_kit.checking.spec import Arguments, Exercise, Slip
from regression_kit.checking.trials import Trial
from regression_kit.exercises import report_figures as figures
from regression_kit.exercises import report_parts as parts
from regression_kit.exercises.multiple.design_matrix import design_matrix
from regression_kit.exercises.multiple.solve_normal import solve_normal
from regression_kit.exercises.report_parts import FilePath, mean_square
from regression_kit.exercises.report_picture import Panel, Points
from regression_kit.language import tr
from regression_kit.paths import bundled
from regression_kit.solvers.inputs import Array, as_samples

OBSERVED = "observ|true|actual|measured|real|観測|実測|実際|正解|真"
PREDICTED = "pred|estimat|fitted|hat|ŷ|予測|推定"


def multiple_report(path: FilePath) -> tuple[Array, float, Any]:
    """Hold out the last fifth of a file's rows. Return the weights, the test MSE and a figure."""
    table = np.load(path)
    if table.ndim != 2 or len(table) < 5 or len(table) - len(table) // 5 < table.shape[1]:
        raise ValueError(
            tr(
                "This report reads an array with a row for each sample and y in the last column. "
                "It needs more training rows than inputs. The file's shape is {shape}.",
                shape=table.shape,
            )
        )
    X, y = as_samples(table[:, :-1], table[:, -1])
    Phi, n = design_matrix(X), len(y) // 5
    w = solve_normal(Phi[:-n], y[:-n])
    observed, predicted = y[-n:], Phi[-n:] @ w

    figure, ax = parts.new_figure()
    ends = [observed.min(), observed.max()]
    ax.scatter(observed, predicted, s=18, color=parts.TEST, label=tr("test data"))
    ax.plot(ends, ends, "--", color="grey", linewidth=1, label=tr("perfect prediction"))
    ax.set(xlabel=tr("observed y"), ylabel=tr("predicted y"))
    ax.legend()
    return w, mean_square(observed - predicted), figure


def _standardised(X: Array, like: Array) -> Array:
    return design_matrix((X - like.mean(axis=0)) / like.std(axis=0))


def _solve(Phi: Array, y: Array) -> Array:
    """As `solve_normal`, but it answers a slip's singular problem too, as a student's code may."""
    return np.asarray(np.linalg.lstsq(Phi, y)[0], float)


def _holds_out_others(values: list[Array], path: FilePath) -> bool:
    """Whether the weights solve the normal equation without some fifth that is not the last."""
    table = np.load(path)
    Phi = design_matrix(table[:, :-1])
    gradients = ~parts.subsets(len(Phi), len(Phi) // 5) * (table[:, -1] - Phi @ values[0]) @ Phi
    return bool((abs(gradients[:-1]).max(axis=1) < 1e-7).any())


def _on_lesson_file(path: FilePath) -> tuple[Array, float]:
    table = np.load(bundled("data") / "multiple_regression_data.npy")
    Phi, y = design_matrix(table[:, :-1]), table[:, -1]
    w = _solve(Phi[:800], y[:800])
    return w, mean_square(y[800:] - Phi[800:] @ w)


def _cases(rng: np.random.Generator) -> list[Arguments]:
    """Every N is a multiple of 5, so that each way of taking a fifth agrees."""
    tiny = [[1, 2, 9], [2, 0, 5], [3, 1, 11], [0, 3, 9], [4, 4, 22]]
    tiny += [[2, 3, 13], [5, 1, 13], [1, 1, 7], [3, 2, 15], [0, 1, 3]]
    X = rng.normal(rng.uniform(-1, 2, 4), 1, (20, 4))
    y = 7 + X @ (rng.uniform(1, 2, 4) * [1, -1, 1, 1]) + rng.normal(0, 1.5, len(X))
    return [(parts.npy_file(np.array(tiny, float)),), (parts.npy_file(np.column_stack([X, y])),)]


def _figure_slips(trial: Trial, panels: list[Panel]) -> list[str]:
    table = np.load(trial.arguments[0])
    rows = Points.of(table[:, -1], design_matrix(table[:, :-1]) @ trial.expected[0])
    train, test = rows[: -(len(table) // 5)], rows[-(len(table) // 5) :]

    def rule(panel: Panel, words: tuple[str, str] = (OBSERVED, PREDICTED)) -> list[str]:
        return figures.labels(panel, *words)

    def sets(panel: Panel, train: Points, test: Points) -> list[str]:
        if not panel.marked(train).all():
            return []
        words = figures.TRAINING, figures.TEST
        slips = figures.told_apart(panel, panel.looks(train), panel.looks(test), words)
        return ["all-rows"] if slips == ["alike"] else slips

    slips = figures.best_panel(panels, test, lambda p: rule(p) + sets(p, train, test))
    if slips == ["swapped-axes"]:  # some books draw it that way, which is fair if the labels say so
        turned = [panel for panel in panels if figures.says(panel.xlabel, PREDICTED, OBSERVED)]
        if any(panel.marked(test.swapped()).all() for panel in turned):
            return figures.best_panel(
                turned,
                test.swapped(),
                lambda p: rule(p, (PREDICTED, OBSERVED)) + sets(p, train.swapped(), test.swapped()),
            )
    if slips == ["no-points"] and any(panel.marked(train).all() for panel in panels):
        return ["training-rows"]
    return ["no-points"] if slips == ["no-x"] else slips


def _outline(trial: Trial, panels: list[Panel]) -> list[str]:
    """Whatever the predictions are, the observed y go across, unless the label says otherwise."""
    table = np.load(trial.arguments[0])
    markers = [(panel, series) for panel in panels for series in panel.markers]
    is_turned = bool(markers) and all(
        np.isin(series.y, table[:, -1]).all()
        and not np.isin(series.x, [*table.flat, *range(len(table))]).any()
        and not figures.says(panel.xlabel, PREDICTED, OBSERVED)
        for panel, series in markers
    )
    return ["swapped-axes"] * is_turned


EXERCISE = Exercise(
    multiple_report,
    returns=("w", "test_mse", "figure"),
    cases=_cases,
    hints=(
        "Write the steps as comments first: load, split, fit, predict, score, draw, return. "
        "You already have functions for the split, the design matrix and the weights.",
        "`np.load(path)` gives one table. X is every column but the last, and y is the last. "
        "Hold out the last `len(y) // 5` rows. The test rows need a design matrix too, "
        "before you multiply them by w.",
        "Start the figure with `fig, ax = plt.subplots()`. Give `ax.scatter` the test rows' "
        "observed y and then their predictions. Label both axes, and return `fig` after "
        "the weights and the test MSE.",
    ),
    steps={
        "table": lambda path: np.load(path),
        "Phi": lambda table: design_matrix(table[:, :-1]),
        "y": lambda table: table[:, -1],
        "n": lambda y: len(y) // 5,
        "held": lambda y, n: np.arange(len(y)) >= len(y) - n,
        "train": lambda held: ~held,
        "w": lambda Phi, y, train: _solve(Phi[train], y[train]),
        "errors": lambda Phi, y, w, held: (y - Phi @ w)[held],
        "test_mse": mean_square,
        "result": lambda w, test_mse: (w, test_mse),
    },
    slips=[
        parts.fits_all(train=lambda y: np.ones(len(y), bool)),
        parts.training_mse(errors=lambda Phi, y, w, held: (y - Phi @ w)[~held]),
        parts.all_mse(errors=lambda Phi, y, w: y - Phi @ w),
        *parts.mse_slips("test_mse"),
        *parts.ignores_path(_on_lesson_file),
        Slip(
            "first-rows",
            "You hold out the first rows of the file. The test data are the last rows.",
            held=lambda y, n: np.arange(len(y)) < n,
        ),
        Slip(
            "sets-swapped",
            "You fit on one fifth of the rows. That fifth is the test data: fit on the rest.",
            train=lambda held: held,
        ),
        Slip(
            "test-size",
            "You do not hold out one fifth of the rows. For N rows, that is `N // 5`.",
            n=[lambda n: n + 1, lambda n: n - 1, lambda y: len(y) // 4, lambda: 5],
        ),
        Slip(
            "shuffled",
            "Your test rows are not the last ones in the file. Keep its order, and do not shuffle.",
            test=_holds_out_others,
        ),
        Slip(
            "refits",
            "You fit again on the test rows before you score them. "
            "Predict them with the weights from the training rows.",
            errors=lambda Phi, y, held: y[held] - Phi[held] @ _solve(Phi[held], y[held]),
        ),
        Slip(
            "no-ones",
            "Your model has no w₀. The design matrix needs its column of ones.",
            Phi=lambda Phi: Phi[:, 1:],
        ),
        Slip(
            "ones-last",
            "Your w₀ comes last. Put the column of ones first, so that w₀ is the first weight.",
            Phi=lambda Phi: np.roll(Phi, -1, axis=1),
        ),
        Slip(
            "no-w0",
            "Your `w` leaves out w₀. Return all D + 1 weights, with w₀ first.",
            result=lambda w, test_mse: (w[1:], test_mse),
        ),
        Slip(
            "y-as-input",
            "Your inputs include y itself, so the fit is perfect and useless. "
            "X is every column except the last.",
            Phi=lambda table: design_matrix(table),
        ),
        Slip(
            "some-inputs",
            "Your fit leaves out some of the inputs. X is every column except the last, and "
            "their number differs from file to file.",
            Phi=[lambda Phi, k=k: Phi[:, :k] for k in (2, 3, 4, -1)],
        ),
        Slip(
            "y-first",
            "You take y from the first column of the file. It is the last.",
            table=lambda table: np.roll(table, -1, axis=1),
        ),
        Slip(
            "standardised",
            "Your weights are for standardised inputs. Fit the inputs as they are in the file.",
            Phi=[
                lambda table: _standardised(table[:, :-1], table[:, :-1]),
                lambda table, held: _standardised(table[:, :-1], table[~held, :-1]),
            ],
        ),
        Slip(
            "no-points",
            "Your figure does not show predicted against observed. Draw one marker for each test "
            "row, with its observed y across and its prediction up.",
        ),
        Slip(
            "training-rows",
            "Your figure shows the training rows, which the fit has already seen. "
            "Draw the test rows.",
        ),
        Slip(
            "all-rows",
            "Your figure mixes the training rows with the test rows. "
            "Draw the test rows only, or give each set its own colour and a legend.",
        ),
        parts.UNUSABLE_SET,
        parts.SHADOWED,
        parts.NOT_TEXT,
        *figures.FIGURE_SLIPS,
        *figures.SET_SLIPS,
    ],
    properties=lambda trials: figures.judge(trials, _figure_slips, _outline),
    draws=True,
    may_call=parts.MAY_CALL,
    sizes=(1000, 800, 200, 160),
)
