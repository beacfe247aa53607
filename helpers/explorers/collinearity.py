"""Lesson 3's widget: what two correlated inputs do to the weights and to the predictions."""

import ipywidgets as widgets
import numpy as np

from helpers.explorers.frame import Explorer, new_figure, ridge_slider
from helpers.plots.common import finish
from helpers.plots.style import FIT, MUTED, TEST, TRAIN, TRUTH
from regression_kit.language import tr
from regression_kit.solvers.inputs import Array, UnsolvableError

WEIGHTS = np.array([2.0, 1.0])
NOISE_SD = 0.5
SETS, ROWS = 200, 30
CORRELATIONS = (0.0, 0.5, 0.8, 0.9, 0.95, 0.99, 0.995, 0.999, 0.9999, 0.99995, 1.0)
RIDGES = (0.0, 0.001, 0.01, 0.1, 0.3, 1.0, 3.0, 10.0, 100.0)
REACH = 4.0  # how far from the true weights their panel goes


def simulate(draws: Array, r: float) -> tuple[Array, Array]:
    """Turn standard normal draws, (3, sets, N), into X, (sets, N, 2), of correlation r, and y."""
    x1, other, noise = draws
    X = np.stack([x1, r * x1 + np.sqrt(1 - r**2) * other], axis=-1)
    return X, X @ WEIGHTS + NOISE_SD * noise


def fit_each(X: Array, y: Array, ridge: float) -> tuple[Array, Array]:
    """Return each set's unpenalised bias, (sets, 1), and its weights, (sets, 2, 1)."""
    mean = X.mean(axis=1, keepdims=True)
    centred = (X - mean).transpose(0, 2, 1)
    gram = centred @ centred.transpose(0, 2, 1)
    w = np.linalg.solve(gram + ridge * np.eye(2), centred @ y[..., None])
    return y.mean(axis=1, keepdims=True) - (mean @ w)[..., 0], w


def explore_collinearity() -> Explorer:
    """Fit many simulated training sets whose two inputs have a chosen correlation.

    The controls are "correlation" and "ridge". Every setting uses the same random numbers, so
    whatever moves was moved by the control.
    """
    train_draws, test_draws = np.random.default_rng(3).normal(size=(2, 3, SETS, ROWS))
    dots = {"linestyle": "none", "marker": "o", "markersize": 3.5, "markeredgewidth": 0}
    with new_figure(3) as (figure, (left, middle, right)):
        (inputs,) = left.plot([], [], color=TRAIN, label=tr("training rows"), **dots)
        inputs.set_markersize(5)
        left.set(xlim=(-3.2, 3.2), ylim=(-3.2, 3.2))
        finish(left, tr("One training set"), tr("input x₁"), tr("input x₂"))

        (weights,) = middle.plot([], [], color=FIT, alpha=0.55, label=tr("one fit"), **dots)
        (truth,) = middle.plot(*WEIGHTS, "P", color=TRUTH, ms=8, mec="white", label=tr("truth"))
        across, up = (np.array([w - REACH, w + REACH]) for w in WEIGHTS)
        total = f"w₁ + w₂ = {WEIGHTS.sum():g}"
        middle.plot(across, WEIGHTS.sum() - across, ":", color=MUTED, lw=1, label=total)
        middle.set(xlim=across, ylim=up)
        finish(middle, tr("The weights of {n} fits", n=SETS), tr("weight w₁"), tr("weight w₂"))

        (predictions,) = right.plot(
            [], [], color=TEST, label=tr("test rows"), **dots | {"marker": "D"}
        )
        right.axline((0, 0), slope=1, color=MUTED, lw=1, label=tr("perfect"))
        right.set(xlim=(-9, 9), ylim=(-9, 9))
        finish(right, tr("One prediction from each fit"), tr("observed y"), tr("predicted ŷ"))

    def update(correlation: float, ridge: float) -> str:
        if correlation == 1 and ridge == 0:
            raise UnsolvableError(
                tr(
                    "At r = 1 the two inputs are the same column, so ΦᵀΦ is singular: all weights "
                    "with the same sum w₁ + w₂ fit equally well. Lower r, or raise λ above 0."
                )
            )
        X, y = simulate(train_draws, correlation)
        X_test, y_test = simulate(test_draws, correlation)
        bias, w = fit_each(X, y, ridge)
        y_hat = bias + (X_test @ w)[..., 0]
        w1, w2 = w[..., 0].T
        inputs.set_data(*X[0].T)
        weights.set_data(w1, w2)
        predictions.set_data(y_test[:, 0], y_hat[:, 0])
        outside = np.sum(np.abs(w[..., 0] - WEIGHTS).max(axis=1) > REACH)
        text = tr(
            "w₁ = {w1} and w₂ = {w2} (mean ± SD).  Test MSE {mse:.3f}; noise alone gives {noise}.",
            w1=f"{w1.mean():.2f} ± {w1.std():.2f}",
            w2=f"{w2.mean():.2f} ± {w2.std():.2f}",
            mse=np.mean((y_test - y_hat) ** 2),
            noise=NOISE_SD**2,
        )
        return f"{text}  {tr('Fits outside the frame: {n}.', n=outside)}" if outside else text

    options = [(f"{r:g}", r) for r in CORRELATIONS]
    controls = {
        "correlation": widgets.SelectionSlider(
            options=options, value=0.99, description=tr("correlation r")
        ),
        "ridge": ridge_slider(ridges=RIDGES),
    }
    note = tr("Simulated: {n} sets of {rows} rows, with y = 2x₁ + x₂ + noise.", n=SETS, rows=ROWS)
    moving = [inputs, weights, truth, predictions]
    return Explorer(tr("correlated inputs"), controls, figure, moving, update, note)
