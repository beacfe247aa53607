from itertools import pairwise

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy import stats
from sklearn.linear_model import Ridge

from helpers import data_path, explore_collinearity, fit_linear, own_data
from helpers.explorers import collinearity
from helpers.plots import multiple as figures
from helpers.plots import panels
from helpers.textbook import SOLVERS
from tests.kit import stored


@pytest.fixture
def rng():
    return np.random.default_rng(11)


def drawn(ax, label):
    (line,) = (line for line in ax.lines if line.get_label() == label)
    return line.get_xydata().T


def test_opening_figure_gives_each_model_its_share_of_the_variance(rng):
    X = rng.normal(size=(50, 2))
    x, y = X[:, 0], X @ [2, 1]
    slope, bias = np.polyfit(x, y, 1)
    left, right = Figure().subplots(1, 2)
    figures.one_against_all((left, right), x, y, bias + slope * x, y, "age", "price")
    ends, heights = drawn(left, "least-squares line")
    np.testing.assert_allclose(ends, [x.min(), x.max()])
    np.testing.assert_allclose(heights, bias + slope * ends)
    assert title(left).endswith(f"{np.corrcoef(x, y)[0, 1] ** 2:.2f}")
    assert title(right).endswith("R² = 1.00")
    assert left.get_ylim() == right.get_ylim()


def title(ax):
    return ax.get_title("left") or ax.get_title()


def test_preview_picks_the_best_single_input(rng):
    X = rng.normal(size=(50, 3))
    figures.preview(X, X @ [1, -5, 1], list("abc"), "y")
    assert plt.gcf().axes[0].get_xlabel() == "b"
    plt.close()


@pytest.mark.parametrize("unit", [1e-3, 1e4, 1e5])
def test_long_numbers_on_an_axis_do_not_run_together(unit):
    y, axes = unit * np.linspace(0.45, 2, 12), panels(2)
    figures.predictions_and_residuals(axes, y, y[::-1], "rent")
    plt.gcf().draw_without_rendering()
    for ax in axes:
        boxes = [label.get_window_extent() for label in ax.get_xticklabels()]
        assert all(a.x1 + 5 < b.x0 for a, b in pairwise(boxes))
    plt.close()


def test_error_bars_reach_two_standard_errors():
    ax = Figure().subplots()
    figures.weights(ax, ["a", "b"], np.array([1.0, -3]), "y", np.array([0.5, 0.25]))
    assert np.array(ax.collections[0].get_segments())[..., 0].tolist() == [[0, 2], [-3.5, -2.5]]


def printed_rows(words):
    lines = stored(3).after(words).replace("−", "-").splitlines()
    return {line.split()[0]: line.split()[1:] for line in lines[1:] if not line.startswith("<")}


def test_the_printed_standard_errors_are_those_of_each_inputs_own_part():
    table = np.load(data_path("multiple_regression_data.npy"))[:800]
    Z, y = stats.zscore(table[:, :-1]), table[:, -1]
    noise = np.linalg.norm(y - fit_linear(Z, y).predict(Z)) / np.sqrt(800 - 13)
    rows, unclear = printed_rows("se = standard_errors(Phi_train"), []
    for j in range(12):
        others = np.delete(Z, j, axis=1)
        own_part = Z[:, j] - fit_linear(others, Z[:, j]).predict(others)
        _, v, se = map(float, rows[f"x{j + 1}"])
        assert se == pytest.approx(noise / np.linalg.norm(own_part), rel=1e-3)
        unclear += [j + 1] * (abs(v) < 2 * se)
    assert unclear == [4, 7, 11]
    assert "test R²: 0.960" in stored(3).text
    assert "+1.14 mpg per SD, with standard error 0.82" in stored(3).text


def test_the_lasso_drops_the_three_useless_inputs_first():
    dropped = [" ".join(row[1:]) for row in printed_rows("inputs dropped").values() if row[1:]]
    assert dropped[0] == "x4, x7, x11"
    assert dropped[-1].count("x") == 12


def test_a_students_useless_input_stands_out_as_the_model_answer_says():
    smallest = []
    for number in range(60):
        table = np.load(own_data(3, f"A{number}"))[:160]
        assert table[:, :-1].std(axis=0) == pytest.approx(1, abs=0.25)
        smallest.append(np.sort(np.abs(fit_linear(table[:, :-1], table[:, -1]).weights[1:]))[:2])
    useless, next_one = np.transpose(smallest)
    assert np.sqrt(np.mean(useless**2)) == pytest.approx(0.1, abs=0.04)
    assert np.mean(next_one > 2 * useless) > 0.9


def test_residual_sticks_join_each_sample_to_the_plane(rng):
    X, y = rng.normal(size=(6, 2)), rng.normal(size=6)
    ax = Figure().add_subplot(projection="3d")
    figures.plane(ax, X, y, np.array([1.0, 2, -3]))
    x1, x2, height = (values.reshape(6, 3) for values in ax.lines[0].get_data_3d())
    np.testing.assert_allclose(np.c_[x1[:, 1], x2[:, 1], height[:, 0]], np.c_[X, y])
    np.testing.assert_allclose(height[:, 1], 1 + 2 * X[:, 0] - 3 * X[:, 1])


@pytest.mark.parametrize("count", [1, 12, 75])
def test_each_name_is_beside_its_own_weight(rng, count):
    w, names = rng.normal(size=count), [f"x{j}" for j in range(count)]
    w[-1] = -9
    ax = Figure().subplots()
    figures.weights(ax, names, w, "y")
    np.testing.assert_allclose([bar.get_width() for bar in ax.patches], w)
    labels = [label.get_text() for label in ax.get_yticklabels()]
    assert labels == [names[row] for row in ax.get_yticks()]
    assert len(labels) <= figures.MOST_NAMES
    assert title(ax).endswith(names[-1])


def test_changes_of_sign_are_counted():
    ax = Figure().subplots()
    figures.alone_and_together(ax, list("abc"), np.r_[1.0, -2, 3], np.r_[-1.0, 4, 2], "y")
    assert [bar.get_width() for bar in ax.patches] == [1, -2, 3, -1, 4, 2]
    assert title(ax).endswith("2 of 3")


@pytest.mark.parametrize(
    ("count", "bend", "finding"),
    [(200, 0, "no clear trend"), (200, 1, "show a pattern"), (5, 1, "Too few")],
)
def test_residual_plot_says_what_it_shows(rng, count, bend, finding):
    y_hat = rng.normal(size=count)
    residuals = bend * (y_hat**2 - 1) + rng.normal(size=count)
    left, right = Figure().subplots(1, 2)
    figures.predictions_and_residuals((left, right), y_hat + residuals, y_hat, "y")
    np.testing.assert_allclose(drawn(left, "test rows"), [y_hat + residuals, y_hat])
    np.testing.assert_allclose(drawn(right, "test rows"), [y_hat, residuals])
    assert f"{np.linalg.norm(residuals) / count**0.5:.3g}" in title(left)
    assert finding in title(right)


def test_each_pair_of_inputs_is_shown_once():
    r = np.array([[1, 0.2, -0.9], [0.2, 1, 0.4], [-0.9, 0.4, 1]])
    ax = Figure().subplots()
    figures.correlations(ax, list("abc"), r)
    across, down = ax.get_xticklabels(), ax.get_yticklabels()
    shown = {
        across[column].get_text() + down[row].get_text(): text.get_text()
        for text in ax.texts
        for column, row in [text.get_position()]
    }
    assert shown == {"ab": "0.20", "ac": "−0.90", "bc": "0.40"}
    assert title(ax).endswith("0.90")


@pytest.mark.parametrize(("count", "entries"), [(3, 3), (12, 1)])
def test_ridge_path_draws_every_weight(rng, count, entries):
    lams, w = np.logspace(-1, 1, 4), rng.normal(size=(4, count))
    ax = Figure().subplots()
    figures.ridge_path(ax, lams, w, [f"x{j}" for j in range(count)])
    np.testing.assert_allclose([line.get_ydata() for line in ax.lines[:count]], w.T)
    assert len(ax.get_legend().get_texts()) == entries


def test_lambda_is_marked_by_validation_and_a_vanishing_error_leaves_the_frame():
    ax = Figure().subplots()
    figures.ridge_errors(ax, np.r_[0.1, 1, 10], [1e-20, 1, 2], [5, 3, 4])
    assert drawn(ax, "chosen λ").ravel().tolist() == [1, 3]
    assert title(ax).endswith("λ = 1")
    assert ax.get_ylim()[0] > 1e-4


def test_rounding_errors_go_to_their_own_panels():
    errors = {"inv": np.array([[1e-9, 1e-8], [1e-3, 1e-2]]), "QR": np.full((2, 2), 1e-12)}
    left, right = Figure().subplots(1, 2)
    figures.rounding_errors((left, right), [10, 100], errors)
    assert drawn(right, "inv")[1].tolist() == [1e-8, 1e-2]
    assert title(left).endswith("inv 3, QR 12")


@pytest.mark.parametrize("name", SOLVERS)
def test_textbook_solvers_agree_with_the_kit_on_an_easy_problem(rng, name):
    X, y = rng.normal(1, 2, (40, 3)), rng.normal(size=40)
    np.testing.assert_allclose(SOLVERS[name](np.c_[np.ones(40), X], y), fit_linear(X, y).weights)


@pytest.mark.parametrize("r", [0, 0.8, 0.999])
def test_simulated_inputs_have_the_chosen_correlation(rng, r):
    (X,), (y,) = collinearity.simulate(rng.normal(size=(3, 1, 100_000)), r)
    np.testing.assert_allclose(np.cov(X.T), [[1, r], [r, 1]], atol=0.02)
    assert np.std(y - 2 * X[:, 0] - X[:, 1]) == pytest.approx(0.5, rel=0.02)


@pytest.mark.parametrize(("r", "ridge"), [(0, 0), (0.99, 0), (0.99, 3), (1, 0.1)])
def test_batched_fits_equal_scikit_learn(rng, r, ridge):
    X, y = collinearity.simulate(rng.normal(0.5, 1, size=(3, 4, 30)), r)
    for inputs, outputs, bias, w in zip(X, y, *collinearity.fit_each(X, y, ridge), strict=True):
        peer = Ridge(alpha=ridge).fit(inputs, outputs)
        np.testing.assert_allclose(np.r_[bias, w[:, 0]], np.r_[peer.intercept_, peer.coef_])


def view(explorer, r, ridge):
    explorer.controls["correlation"].value, explorer.controls["ridge"].value = r, ridge
    _, middle, right = explorer.figure.axes
    return drawn(middle, "one fit"), drawn(right, "test rows")


def test_correlation_scatters_the_weights_and_spares_the_predictions():
    explorer = explore_collinearity()
    calm, (y, y_hat) = view(explorer, 0.0, 0.0)
    wild, (y_wild, y_hat_wild) = view(explorer, 0.99995, 0.0)
    assert calm[1].std() == pytest.approx(0.5 / np.sqrt(30 - 4), rel=0.15)
    assert wild[1].std() / calm[1].std() == pytest.approx(100, rel=1e-3)
    np.testing.assert_allclose(y_wild - y_hat_wild, y - y_hat, atol=1e-8)
    assert f"± {wild[1].std():.2f}" in explorer.message
    assert "outside the frame" in explorer.message


def test_ridge_calms_the_weights_off_centre_and_too_much_of_it_spoils_the_predictions():
    explorer, seen = explore_collinearity(), {}
    for ridge in (0.0, 1.0, 100.0):
        (w1, _), (y, y_hat) = view(explorer, 0.999, ridge)
        seen[ridge] = w1.mean(), w1.std(), np.mean((y - y_hat) ** 2)
    centre, spread, error = seen[1]
    assert spread < seen[0][1] / 10 and abs(centre - 2) > 5 * spread
    assert error < 1.05 * seen[0][2] < seen[100][2] / 5


def test_identical_inputs_need_ridge_and_then_share_the_weight():
    explorer = explore_collinearity()
    view(explorer, 1.0, 0.0)
    assert explorer.impossible and "raise λ" in explorer.message
    (w1, w2), _ = view(explorer, 1.0, 0.1)
    assert not explorer.impossible
    np.testing.assert_allclose(w1, w2)
    assert w1.mean() == pytest.approx(1.5, abs=0.02)
