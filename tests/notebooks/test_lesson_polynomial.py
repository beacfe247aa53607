"""Lesson 4: what its figures draw, what its widgets compute, and its checks' inputs."""

import re
import tracemalloc
from pathlib import Path

import nbformat
import numpy as np
import pytest
from matplotlib.figure import Figure

from helpers import data_path, explore_basis, explore_left_out
from helpers.exercises.catalogue import find
from helpers.plots import polynomial as figures

X, Y = np.load(data_path("polynomial_data.npy"))
SCENE = figures.Scene(1990 + 30 * X, Y, "year", "sales")
NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


def new_axes(count=1):
    return Figure().subplots(1, count)


def line(ax, label):
    (found,) = [a for a in ax.lines if a.get_label() == label]
    return found


def drawn(widget, panel, label):
    found = line(widget.figure.axes[panel], label)
    return np.asarray(found.get_xdata(), float), np.asarray(found.get_ydata(), float)


def move(widget, **values):
    for key, value in values.items():
        widget.controls[key].value = value
    return widget


def design(basis, size, t):
    """The four bases on 0 to 1, from their definitions."""
    if basis == "Polynomial":
        columns = [t**j for j in range(1, size + 1)]
    elif basis == "Gaussian":
        columns = [np.exp(-(((t - c) * (size - 1)) ** 2) / 2) for c in np.linspace(0, 1, size)]
    elif basis == "Fourier":
        columns = [f(2 * np.pi * k * t) for k in range(1, size + 1) for f in (np.sin, np.cos)]
    else:
        places = [(j, np.minimum(t, 1 - 1e-9) * 2**j - k) for j in range(size) for k in range(2**j)]
        columns = [2 ** (j / 2) * (p >= 0) * (p < 1) * np.where(p < 0.5, 1, -1) for j, p in places]
    return np.column_stack([np.ones(len(t)), *columns])


def weights(Phi, y, ridge=0.0):
    penalty = np.sqrt(ridge) * np.eye(Phi.shape[1])[1:]
    return np.linalg.lstsq(np.vstack([Phi, penalty]), np.r_[y, 0 * penalty[:, 0]], rcond=None)[0]


def misses(Phi, y, ridge=0.0):
    masks = ~np.eye(len(y), dtype=bool)
    return np.array([(y - Phi @ weights(Phi[m], y[m], ridge))[~m][0] for m in masks])


@pytest.fixture(scope="module")
def shared():
    return explore_basis(X, Y)


@pytest.fixture
def widget(shared):
    return move(shared, basis="Polynomial", degree=3, ridge=0.0)


def test_basis_controls_and_the_label_that_follows_the_basis(widget):
    assert list(widget.controls) == ["basis", "degree", "ridge"]
    options = widget.controls["basis"].options
    labels = {name: move(widget, basis=name).controls["degree"].description for name in options}
    assert labels == {
        "Polynomial": "degree",
        "Gaussian": "count",
        "Fourier": "harmonics",
        "Haar": "levels",
    }
    assert move(widget, degree=0).controls["ridge"].disabled


@pytest.mark.parametrize("ridge", [0.0, 0.01])
@pytest.mark.parametrize(
    ("basis", "size"), [("Polynomial", 5), ("Gaussian", 6), ("Fourier", 2), ("Haar", 2)]
)
def test_basis_widget_agrees_with_refitting(widget, basis, size, ridge):
    move(widget, basis=basis, degree=size, ridge=ridge)
    Phi = design(basis, size, X)
    w, left_out = weights(Phi, Y, ridge), np.mean(misses(Phi, Y, ridge) ** 2)
    grid, curve = drawn(widget, 0, "fit")
    assert curve == pytest.approx(design(basis, size, grid) @ w, abs=1e-8)
    assert drawn(widget, 2, "training error")[1][size] == pytest.approx(np.mean((Y - Phi @ w) ** 2))
    assert drawn(widget, 2, "LOOCV error")[1][size] == pytest.approx(left_out)
    assert f"LOOCV error {left_out:.3g}" in widget.message
    marks = [a.get_xydata() for a in widget.figure.axes[2].lines if len(a.get_xydata()) == 1]
    assert marks[-1] == pytest.approx(np.array([[size, left_out]]))


def test_terms_add_up_to_the_fit_without_its_bias(widget):
    panel = move(widget, basis="Gaussian", degree=5).figure.axes[1]
    terms = np.array([path.vertices[1:-2, 1] for path in panel.collections[0].get_paths()])
    grid, total = panel.lines[-1].get_data()
    expected = (design("Gaussian", 5, grid) * weights(design("Gaussian", 5, X), Y)).T[1:]
    scale = max(abs(expected).max(), abs(expected.sum(axis=0)).max())
    assert terms == pytest.approx(expected / scale)
    assert total == pytest.approx(terms.sum(axis=0))


def test_degree_nine_interpolates_and_has_no_loocv(widget):
    move(widget, degree=9)
    assert not widget.impossible
    assert "every point" in widget.message and "LOOCV is undefined" in widget.message
    assert np.interp(X, *drawn(widget, 0, "fit")) == pytest.approx(Y, abs=0.005)
    assert list(drawn(widget, 2, "no LOOCV error")[0]) == list(range(9, 16))


def test_too_many_functions_give_a_reason_that_ridge_removes(widget):
    assert move(widget, degree=12).impossible
    assert "13 weights" in widget.message and "degree to 9" in widget.message
    assert not move(widget, ridge=0.001).impossible


def test_a_high_haar_level_is_refused_without_building_it(widget):
    move(widget, basis="Haar", ridge=1.0)
    tracemalloc.start()
    move(widget, degree=15)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert widget.impossible and "32,768" in widget.message
    assert peak < 20e6


def test_units_and_row_order_do_not_change_the_model(widget):
    other = explore_basis(1.7e9 + 9e6 * X[::-1], 1e6 * Y[::-1], x_name="time")
    for each in (widget, other):
        move(each, degree=7, ridge=0.001)
    across, curve = drawn(other, 0, "fit")
    assert (across[0], across[-1]) == pytest.approx((1.7e9, 1.709e9))
    assert curve / 1e6 == pytest.approx(drawn(widget, 0, "fit")[1], abs=1e-6)
    assert other.figure.axes[0].get_xlabel() == "time"


@pytest.mark.parametrize("explore", [explore_basis, explore_left_out])
def test_a_large_file_is_subsampled_openly(explore):
    x = np.random.default_rng(0).normal(size=100_000)
    large = explore(x, np.cos(x))
    assert "of the 100,000 points" in large.widget.children[-1].value
    assert drawn(large, 0, "data")[0][[0, -1]].tolist() == [x.min(), x.max()]


@pytest.mark.parametrize("explore", [explore_basis, explore_left_out])
@pytest.mark.parametrize(("x", "y"), [([0, 1], [1, 3]), ([1, 2, 3, 4, 5], [2] * 5)])
def test_two_points_and_a_constant_y_open(explore, x, y):
    assert not explore(x, y).impossible


@pytest.mark.parametrize("explore", [explore_basis, explore_left_out])
@pytest.mark.parametrize(
    ("x", "y", "reason"),
    [([1, 1], [1, 2], "distinct"), ([1, 2], [1, np.nan], "NaN"), ([1, 2], [1], "lengths")],
)
def test_bad_data_is_refused(explore, x, y, reason):
    with pytest.raises(ValueError, match=reason):
        explore(x, y)


@pytest.mark.parametrize(("point", "degree"), [(1, 3), (5, 0), (9, 6)])
def test_left_out_widget_agrees_with_refitting(point, degree):
    stepper = move(explore_left_out(X[::-1], Y[::-1]), point=point, degree=degree)
    i, squares = point - 1, misses(design("Polynomial", degree, X), Y) ** 2
    grid, curve = drawn(stepper, 0, "fit to the rest")
    assert curve == pytest.approx(
        np.polyval(np.polyfit(np.delete(X, i), np.delete(Y, i), degree), grid)
    )
    assert np.ravel(drawn(stepper, 0, "left out")).tolist() == [X[i], Y[i]]
    assert np.diff(drawn(stepper, 0, "miss")[1][:2]) ** 2 == pytest.approx(squares[i])
    assert drawn(stepper, 1, "LOOCV error")[1] == pytest.approx(squares.mean())
    assert move(stepper, degree=9).impossible and "undefined" in stepper.message


def test_a_wild_fit_is_drawn_in_the_users_units_and_leaves_the_frame():
    ax = new_axes()
    figures.fits(ax, SCENE, {"wild": np.array([0, 1e6, 0])}, "title")
    assert line(ax, "wild").get_xydata().tolist() == [[1990, 0], [2005, 1e6], [2020, 0]]
    assert ax.get_ylim()[1] < 2
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("year", "sales")


def test_gallery_titles_each_fit_and_hides_spare_panels():
    axes = new_axes(3)
    figures.gallery(axes, SCENE, {"low": np.zeros(2), "high": np.ones(2)})
    assert [ax.lines[1].get_ydata()[0] for ax in axes[:2]] == [0, 1]
    assert "high" in axes[1].get_title() + axes[1].get_title("left")
    assert not axes[2].get_visible()


def test_each_basis_function_gets_a_curve():
    Phi, (plain, stacked) = design("Polynomial", 3, X), new_axes(2)
    figures.basis_functions(plain, SCENE, Phi.tolist(), "")
    figures.stacked_functions(stacked, X, Phi, "")
    assert np.array_equal([curve.get_ydata() for curve in plain.lines], Phi.T)
    assert [curve.get_ydata()[0] for curve in stacked.lines] == [-1, -2, -3]


def test_weight_table_rounds_and_leaves_gaps():
    table = figures.weight_table([np.array([-0.0]), np.array([0.12345, -294841.0])])
    assert [row.split() for row in table.splitlines()[1:]] == [
        ["w0", "0", "0.123"],
        ["w1", "-295,000"],
    ]


def test_left_out_panel_joins_the_point_to_the_curve():
    axes = new_axes(2)
    figures.left_out_fits(axes, SCENE, {3: np.array([0.0, 3.0])})
    kept, _, miss, held = axes[0].lines
    assert np.array_equal(kept.get_ydata(), np.delete(Y, 3))
    assert miss.get_ydata()[:2] == pytest.approx([Y[3], 1])
    assert held.get_xydata().tolist() == [[SCENE.x[3], Y[3]]]


def test_error_curves_ring_the_chosen_setting_on_a_log_scale():
    ax = new_axes()
    figures.error_curves(ax, [1, 3, 5], [1, 0.1, 0], [2, 0.3, np.inf], 3, "M")
    assert line(ax, "chosen").get_xydata().tolist() == [[3, 0.3]]
    assert ax.get_yscale() == "log" and 0.01 < ax.get_ylim()[0] < 0.1 < 2 < ax.get_ylim()[1] < 20


def test_winners_are_shares():
    ax = new_axes()
    figures.winners(ax, range(3), {"even": [1, 1, 1, 2], "random": [0, 2]})
    assert [bar.get_height() for bar in ax.patches] == [0, 75, 25, 50, 0, 50]


def test_band_is_two_standard_deviations_wide_each_way():
    ax = new_axes()
    figures.band(ax, SCENE, X < 0.5, np.ones(4), np.full(4, 0.25), "")
    assert set(ax.collections[0].get_paths()[0].vertices[:, 1]) == {0.5, 1.5}
    assert np.array_equal(line(ax, "hidden").get_ydata(), Y[5:])


def test_signal_and_co2_figures():
    signal, record, cycle = new_axes(3)
    figures.approximation(signal, X, Y, 2 * Y, "")
    assert np.array_equal(line(signal, "fit").get_ydata(), 2 * line(signal, "signal").get_ydata())
    figures.forecast(record, X, Y, X < 0.5, Y - 3)
    assert "3.0 ppm too low" in record.get_title() + record.get_title("left")
    figures.seasons(cycle, np.array([1990.75, 1991.25]), np.zeros(2), np.array([-1.0, 2.0]))
    assert line(cycle, "Fourier terms").get_xydata().tolist() == [[3, 2], [9, -1]]


def test_best_degree_cases_have_clear_and_different_winners():
    winners, kinds = set(), set()
    for x, y, degrees in find("best_degree").cases(np.random.default_rng(0)):
        errors = [np.mean(misses(np.vander(x, M + 1), y) ** 2) for M in degrees]
        first, second = sorted(errors)[:2]
        assert second > 1.5 * first
        winners.add(int(degrees[np.argmin(errors)]))
        kinds.add(type(degrees))
    assert winners == {0, 1, 2, 3, 4}
    assert kinds == {list, range, np.ndarray}


@pytest.mark.parametrize("folder", ["", "student"])
def test_the_generating_function_is_not_given_away(folder):
    cells = nbformat.read(NOTEBOOKS / folder / "04_polynomial_loocv.ipynb", 4).cells
    question = next(n for n, cell in enumerate(cells) if "What do you think it was" in cell.source)
    shown = [c for n, c in enumerate(cells) if n <= question or c.cell_type == "code"]
    assert not [cell.source for cell in shown if re.search(r"\bsin(e|usoid)?\b", cell.source)]
