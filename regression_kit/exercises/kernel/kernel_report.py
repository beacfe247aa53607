"""Lesson 5's report: σ and λ chosen on validation data, and the test error of that model."""

from collections.abc import Callable, Iterable
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from regression_kit.checking.spec import Arguments, ErrorSlip, Exercise, Slip
from regression_kit.checking.trials import Trial
from regression_kit.exercises import report_figures as figures
from regression_kit.exercises import report_parts as parts
from regression_kit.exercises.report_parts import FilePath, mean_square
from regression_kit.exercises.report_picture import Curve, Panel, Points
from regression_kit.language import tr
from regression_kit.solvers.inputs import Array

Setting = tuple[float, float]  # σ, λ
Kernel = Callable[[Array, float], Array]  # of the differences x − x′, and σ


class Sets(NamedTuple):
    """Each has a row of x and a row of y."""

    train: Array
    validation: Array
    test: Array


def kernel_report(
    path: FilePath, sigmas: Iterable[float], lams: Iterable[float]
) -> tuple[float, float, float, Any]:
    """Return the σ and λ with the lowest validation MSE, their test MSE, and a figure."""
    x, y = parts.read_rows(path, least=5)
    train, validation, test = _split(np.array([x, y]))
    settings = list(product(sigmas, lams))
    if not settings or not all(0 < value < np.inf for pair in settings for value in pair):
        raise ValueError(tr("Give at least one σ and one λ to try, all of them above zero."))
    models = _models(train, settings)
    sigma, lam = _choice(models, validation)
    model = models[sigma, lam]

    figure, ax = parts.new_figure()
    grid = np.linspace(x.min(), x.max(), 300)
    ax.scatter(*train, s=16, color=parts.TRAIN, label=tr("training data"))
    ax.scatter(*validation, s=20, color="grey", marker="^", label=tr("validation data"))
    ax.scatter(*test, s=20, color=parts.TEST, marker="s", label=tr("test data"))
    label = tr("fit with σ = {sigma:g}, λ = {lam:g}", sigma=sigma, lam=lam)
    ax.plot(grid, model(grid), color=parts.FIT, label=label)
    ax.set(xlabel="x", ylabel="y")
    ax.legend()
    return float(sigma), float(lam), mean_square(_errors(model, test)), figure


def _split(data: Array) -> Sets:
    n = data.shape[1] // 5
    return Sets(*np.split(data, [-2 * n, -n], axis=1))


def _gaussian(d: Array, sigma: float) -> Array:
    return np.exp(-(d**2) / (2 * sigma**2))


def _model(train: Array, sigma: float, lam: float, *, kernel: Kernel = _gaussian) -> Curve:
    x, y = train
    alpha = np.linalg.solve(kernel(x[:, None] - x, sigma) + lam * np.eye(len(x)), y)
    return lambda new: kernel(new[:, None] - x, sigma) @ alpha


def _models(
    train: Array, settings: Iterable[Setting], kernel: Kernel = _gaussian
) -> dict[Setting, Curve]:
    return {setting: _model(train, *setting, kernel=kernel) for setting in settings}


def _errors(model: Curve, points: Array) -> Array:
    return np.asarray(points[1] - model(points[0]))


def _scores(models: dict[Setting, Curve], points: Array) -> dict[Setting, float]:
    return {setting: mean_square(_errors(model, points)) for setting, model in models.items()}


def _choice(models: dict[Setting, Curve], points: Array, pick: Any = min) -> Setting:
    scores = _scores(models, points)
    return pick(scores, key=scores.get)


def _mixed(train: Array, fitted: Setting, sigma: float) -> Curve:
    """Return the model with one setting's α, but predicting with another σ."""
    x, y = train
    alpha = np.linalg.solve(_gaussian(x[:, None] - x, fitted[0]) + fitted[1] * np.eye(len(x)), y)
    return lambda new: _gaussian(new[:, None] - x, sigma) @ alpha


def _fifth_of_the_rest(sets: Sets) -> Sets:
    rest = np.hstack(sets[:2])
    train, validation = np.split(rest, [-(rest.shape[1] // 5)], axis=1)
    return Sets(train, validation, sets.test)


def _centred(train: Array, settings: Iterable[Setting]) -> dict[Setting, Curve]:
    mean = train[1].mean()

    def shifted(model: Curve) -> Curve:
        return lambda x: model(x) + mean

    return {key: shifted(m) for key, m in _models(train - [[0], [mean]], settings).items()}


def _scores_its_pair(values: list[Array], path: FilePath, *lists: list[float]) -> bool:
    sigma, lam, test_mse = map(float, values)
    train, _, test = _split(np.load(path))
    return bool(np.isclose(test_mse, mean_square(_errors(_model(train, sigma, lam), test))))


def _case(
    rng: np.random.Generator,
    N: int,
    sigmas: list[float],
    lams: list[float],
    centring_shows: bool = False,
) -> Arguments:
    """One setting wins clearly. Each wrong way to choose picks a different one."""
    settings, in_step = list(product(sigmas, lams)), list(zip(sigmas, lams, strict=False))
    while True:
        x = parts.scattered(rng, -2, 4, N)
        data = np.array([x, 1 + 2 * np.sin(1.7 * x) + rng.normal(0, 0.5, N)])
        train, validation, test = _split(data)
        models = _models(train, settings)
        scores = _scores(models, validation)
        best, second = sorted(settings, key=scores.__getitem__)[:2]
        picks = [best, _choice(models, train), _choice(models, test), settings[-1]]
        picks += [_choice(models, validation, max), min(in_step, key=scores.__getitem__)]
        is_clear = scores[best] < 0.95 * scores[second] and best[0] != sigmas[-1]
        if not is_clear or len(set(picks)) < len(picks):
            continue
        if not centring_shows or _choice(_centred(train, settings), validation) != best:
            return parts.npy_file(data), sigmas, lams


def _cases(rng: np.random.Generator) -> list[Arguments]:
    """Every N is a multiple of 5, so that each way of taking a fifth agrees."""
    return [
        _case(rng, 15, [0.25, 0.5, 1.0, 2.0], [1.5, 0.3, 0.01], centring_shows=True),
        _case(rng, 40, [0.2, 0.7, 2.5], [3.0, 0.4, 0.04, 0.002]),
    ]


def _figure_slips(trial: Trial, panels: list[Panel]) -> list[str]:
    path, sigmas, lams = trial.arguments
    data, (sigma, lam, _) = np.load(path), map(float, trial.expected)
    sets, points = _split(data), Points.of(*data)
    models = _models(sets.train, product(sigmas, lams))
    mistaken = [("other-setting", model) for model in models.values()]
    mistaken += [("curve-refitted", _model(d, sigma, lam)) for d in (data, np.hstack(sets[:2]))]

    def rule(panel: Panel) -> list[str]:
        over = [part[0] for part in sets]
        curve = figures.fit(panel, models[sigma, lam], points, over=over, mistaken=mistaken)
        joined = any(line.doubles_back() for line in panel.joining(points))
        return figures.labels(panel) + curve + ["joined-points"] * joined

    return figures.best_panel(panels, points[: sets.train.shape[1]], rule)


EXERCISE = Exercise(
    kernel_report,
    returns=("sigma", "lam", "test_mse", "figure"),
    cases=_cases,
    hints=(
        "Write the steps as comments first: load, split in three, try each pair, fit the best "
        "pair, score, draw, return. You already have the kernel, the fit and the prediction.",
        "With `n = len(x) // 5`, the slices are `[:-2 * n]`, `[-2 * n:-n]` and `[-n:]`. The kernel "
        "takes 2-D inputs, so use `x[:, None]`. In two nested loops, fit on the training points "
        "and score on the validation points. Keep the pair with the lowest score.",
        "After the loops, α still belongs to the last pair, so fit the training points again with "
        "the best one. Score that model on the test points. Start the figure with "
        "`fig, ax = plt.subplots()`, scatter the data, plot the predictions over "
        "`np.linspace(x.min(), x.max(), 200)`, and label both axes.",
    ),
    steps={
        "data": lambda path: np.load(path),
        "sets": _split,
        "train": lambda sets: sets.train,
        "kernel": lambda: _gaussian,
        "settings": lambda sigmas, lams: list(product(sigmas, lams)),
        "models": lambda train, settings, kernel: _models(train, settings, kernel),
        "chosen": lambda models, sets: _choice(models, sets.validation),
        "model": lambda models, chosen: models[chosen],
        "errors": lambda model, sets: _errors(model, sets.test),
        "test_mse": mean_square,
        "result": lambda chosen, test_mse: (*chosen, test_mse),
    },
    slips=[
        parts.fits_all(
            train=lambda data: data,
            model=lambda data, chosen, kernel: _model(data, *chosen, kernel=kernel),
        ),
        parts.training_mse(errors=lambda model, sets: _errors(model, sets.train)),
        parts.all_mse(errors=lambda model, data: _errors(model, data)),
        *parts.mse_slips("test_mse"),
        *parts.ignores_path(),
        Slip(
            "by-test",
            "You choose σ and λ by the test error, so that error is too good to be trusted. "
            "Choose on the validation points, and use the test points once, at the end.",
            chosen=lambda models, sets: _choice(models, sets.test),
        ),
        Slip(
            "by-training",
            "You choose σ and λ by the training error, which favours the curve that follows "
            "the noise. Choose on the validation points.",
            chosen=lambda models, sets: _choice(models, sets.train),
        ),
        Slip(
            "maximum",
            "You choose the pair with the highest validation error. The best has the lowest.",
            chosen=lambda models, sets: _choice(models, sets.validation, max),
        ),
        Slip(
            "last-pair",
            "You return the last σ and λ that the loops tried. Keep the best pair in variables "
            "of its own, and update the lowest error whenever you find a lower one.",
            chosen=lambda settings: settings[-1],
            result=lambda settings, test_mse: (*settings[-1], test_mse),
        ),
        Slip(
            "last-model",
            "Your σ and λ are right, but your test MSE uses what the loops' last turn left behind. "
            "After the loops, make the kernel and α again from the best pair.",
            model=[
                lambda models, settings: models[settings[-1]],
                lambda train, chosen, settings: _mixed(train, settings[-1], chosen[0]),
                lambda train, chosen, settings: _mixed(train, chosen, settings[-1][0]),
            ],
        ),
        Slip(
            "validation-mse",
            "You return the validation MSE, which the choice has made too good. "
            "Measure the chosen model on the test points.",
            errors=lambda model, sets: _errors(model, sets.validation),
        ),
        Slip(
            "refits",
            "After choosing, you fit again with the validation points added. That is common in "
            "practice, but this report fits on the training points only.",
            model=lambda sets, chosen, kernel: _model(np.hstack(sets[:2]), *chosen, kernel=kernel),
        ),
        Slip(
            "validation-leak",
            "Your training points include the validation points, so the validation error "
            "rewards overfitting. Train on the points before them only.",
            train=lambda sets: np.hstack(sets[:2]),
        ),
        Slip(
            "sets-swapped",
            "Your validation and test points have changed places. "
            "The last n points are the test data, and the n before them are the validation data.",
            sets=lambda sets: Sets(sets.train, sets.test, sets.validation),
        ),
        Slip(
            "validation-size",
            "Your validation set is a fifth of what is left after the test points. "
            "It should have the same size as the test set: `N // 5`, for the whole file's N.",
            sets=_fifth_of_the_rest,
        ),
        Slip(
            "sorted",
            "You sort the points before you split them, so the test points all lie at one end. "
            "Split them in the file's order, which is random already.",
            data=lambda data: data[:, data[0].argsort()],
        ),
        Slip(
            "in-step",
            "You go through `sigmas` and `lams` side by side. Try every σ with every λ.",
            settings=lambda sigmas, lams: list(zip(sigmas, lams, strict=False)),
        ),
        Slip(
            "positions",
            "You return positions in the lists. Return the values of σ and λ themselves.",
            result=lambda sigmas, lams, chosen, test_mse: (
                sigmas.index(chosen[0]),
                lams.index(chosen[1]),
                test_mse,
            ),
        ),
        Slip(
            "kernel",
            "Your kernel is not exp(−(x − x′)²/2σ²). Check what divides the squared distance, "
            "or call your `gaussian_kernel`.",
            kernel=[
                lambda: lambda d, sigma: np.exp(-(d**2) / sigma**2),
                lambda: lambda d, sigma: np.exp(-(d**2) / (2 * sigma)),
                lambda: lambda d, sigma: np.exp(-sigma * d**2),
            ],
        ),
        Slip(
            "centred",
            "You subtract the mean of y before you fit. That often helps, "
            "but this report asks for the plain dual model, with y as it is.",
            models=_centred,
            chosen=lambda train, settings, sets: _choice(
                _centred(train, settings), sets.validation
            ),
        ),
        Slip(
            "choice",
            "Your test MSE is right for your σ and λ, but that pair does not have the lowest "
            "validation MSE. Check which points validate, and that you try every pair.",
            test=_scores_its_pair,
        ),
        Slip(
            "test-mse",
            "Your `test_mse` is not what your σ and λ give on the last n points, after a fit to "
            "the first N − 2n. Do not shuffle. Check your slices, and the model that you score.",
            test=lambda values, path, sigmas, lams: values[0] in sigmas and values[1] in lams,
        ),
        Slip(
            "other-setting",
            "The curve in your figure is not for the σ and λ that you chose. "
            "After the loops, fit again with the best pair, and draw that fit.",
        ),
        Slip(
            "curve-refitted",
            "The curve in your figure is fitted to more than the training points. "
            "Draw the model whose test MSE you return.",
        ),
        *parts.COMMON_ERRORS,
        ErrorSlip(
            "one-dimensional",
            "The kernel takes 2-D inputs, with a row for each point. Turn x into `x[:, None]`, "
            "and do the same for the grid that you draw the curve on.",
            "too many indices for array: array is 1-dim|out of bounds for array of dimension [12]",
            r"None|newaxis|axis",
        ),
        ErrorSlip(
            "kernel-width",
            "`gaussian_kernel` is called without its σ. `predict_dual` gives its kernel two arrays "
            "only, so pass it `lambda A, B: gaussian_kernel(A, B, sigma)`.",
            r"gaussian_kernel\(\) missing 1 required positional argument",
        ),
        ErrorSlip(
            "never-chosen",
            "A variable is used before it has a value. If it holds the best σ or λ, then no pair "
            "beat your starting error: start that from `np.inf`.",
            "UnboundLocalError",
            r"sigma|lam|best",
        ),
        parts.UNUSABLE_SET,
        *figures.FIGURE_SLIPS,
        *figures.FIT_SLIPS,
        *figures.CURVE_SLIPS,
    ],
    properties=lambda trials: figures.judge(trials, _figure_slips, figures.curve_outline),
    draws=True,
    may_call=(*parts.MAY_CALL, "GaussianKernel", "Kernel"),
)
