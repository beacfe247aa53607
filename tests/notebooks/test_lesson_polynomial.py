"""Lesson 4: what its figures draw, what its widgets compute, and what its text claims."""

import ast
import re
import tracemalloc

import numpy as np
import pytest
from matplotlib.figure import Figure

import helpers
from helpers import data_path, explore_basis, explore_left_out
from helpers.plots import polynomial as figures
from regression_kit.authoring.editions import read
from tests.kit import WORKED, run_lesson, sources_of, stored, student

X, Y = np.load(data_path("polynomial_data.npy"))
SCENE = figures.Scene(1990 + 30 * X, Y, "year", "sales")
PROSE = "\n".join(c.source for c in read(WORKED[3]).cells if c.cell_type == "markdown")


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
    options = [value for _, value in widget.controls["basis"].options]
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
        ["w1", "−295,000"],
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
    assert "-3.0 ppm" in record.get_title() + record.get_title("left")
    figures.seasons(cycle, np.array([1990.75, 1991.25]), np.zeros(2), np.array([-1.0, 2.0]))
    assert line(cycle, "Fourier terms").get_xydata().tolist() == [[3, 2], [9, -1]]


@pytest.mark.parametrize("path", [WORKED[3], student(WORKED[3])], ids=["worked", "student"])
def test_the_generating_function_is_not_given_away(path):
    cells = read(path).cells
    question = next(n for n, cell in enumerate(cells) if "What do you think it was" in cell.source)
    shown = [c for n, c in enumerate(cells) if n <= question or c.cell_type == "code"]
    assert not [cell.source for cell in shown if re.search(r"\bsin(e|usoid)?\b", cell.source)]


def test_many_fits_draws_some_and_averages_all():
    ax, fits = new_axes(), np.add.outer(X, np.arange(31.0))
    figures.many_fits(ax, X, Y, fits, "")
    assert line(ax, "mean fit").get_ydata() == pytest.approx(X + 15)
    assert np.isnan(line(ax, "fits").get_ydata()).sum() == 20


@pytest.mark.parametrize(
    ("x", "last_scored", "top"),
    [
        (X, 8, 9),
        (np.repeat([0, 0.5, 1], 6), 2, 2),
        (np.r_[np.repeat([0, 0.5], 6), 1], 1, 2),
        (np.array([0, 0, 0, 1]), 0, 1),
        (np.linspace(0, 1, 200), 9, 9),
        (np.r_[np.linspace(0, 1e-4, 30), 1], 1, 2),
    ],
)
def test_the_degree_range_fits_the_data(x, last_scored, top):
    assert figures.degree_range(x) == (range(last_scored + 1), top)


def new_points(rng, count):
    x = rng.uniform(size=count)
    return x, np.sin(2 * np.pi * x) + rng.normal(0, 0.3, count)


def test_the_true_errors_are_those_on_new_points(rng):
    x, y = new_points(rng, 200_000)
    rows = [row.split() for row in stored(4).after("loocv_against_truth").splitlines()[1:]]
    assert [row[3] for row in rows] == ["0.30", "0.11", "0.12", "0.16"]
    for degree, _, share, true in rows:
        M = int(degree)
        squares = misses(design("Polynomial", M, X), Y) ** 2
        assert share == f"{(squares[0] + squares[-1]) / squares.sum():.0%}"
        error = np.mean((y - np.polyval(np.polyfit(X, Y, M), x)) ** 2)
        assert error == pytest.approx(float(true), abs=0.007)


def test_loocv_is_too_low_at_degree_three_because_the_noise_is_small():
    assert np.mean(misses(design("Polynomial", 3, X), Y) ** 2) < 0.3**2
    assert np.mean((Y - np.sin(2 * np.pi * X)) ** 2) == pytest.approx(0.2**2, rel=0.05)
    assert "happen to have little noise" in PROSE


@pytest.mark.parametrize("path", WORKED[3:], ids=["4", "5"])
def test_no_dictionary_key_in_the_code_is_text_for_the_reader(path):
    nodes = [node for source in sources_of(path)[1:] for node in ast.walk(ast.parse(source))]
    keys = [key for node in nodes if isinstance(node, ast.Dict) for key in node.keys]
    keys += [node.slice for node in nodes if isinstance(node, ast.Subscript)]
    assert keys
    assert not [text for text in map(ast.unparse, keys) if re.match("f?'", text)]


def test_no_true_error_is_claimed_for_other_points(capsys):
    figures.loocv_against_truth(figures.Scene(X, Y[::-1]), [1, 3])
    assert capsys.readouterr().out.count("unknown") == 2


def test_how_often_degree_three_wins(rng):
    def wins(x):
        y = np.sin(2 * np.pi * x) + rng.normal(0, 0.3, len(x))
        return helpers.sweep_degree(x, y, range(9)).best

    assert "about 70% of the time, or about half" in PROSE
    assert np.mean([wins(X) == 3 for _ in range(400)]) == pytest.approx(0.7, abs=0.07)
    assert np.mean([wins(rng.uniform(size=10)) == 3 for _ in range(400)]) == pytest.approx(
        0.5, abs=0.07
    )
    assert np.mean([wins(np.linspace(0, 1, 300)) >= 5 for _ in range(50)]) > 0.8


def test_the_end_points_are_missed_most_from_degree_six():
    for degree in (6, 7, 8):
        squares = misses(design("Polynomial", degree, X), Y) ** 2
        assert squares[[0, -1]].min() > 10 * squares[1:-1].max()


def test_the_basis_widget_shows_what_the_text_says(widget):
    def errors(**values):
        size = move(widget, **values).controls["degree"].value
        return [drawn(widget, 2, label)[1][size] for label in ("training error", "LOOCV error")]

    cubic = errors(degree=3)
    train, left_out = np.array([errors(degree=9, ridge=10.0**power) for power in range(-7, 3)]).T
    assert (np.diff(train) > 0).all() and (np.diff(left_out[:4]) < 0).all()
    assert f"from {left_out[0]:.2g} to {left_out.min():.2g} at $\\lambda = 0.0001$" in PROSE
    assert left_out.argmin() == 3 and left_out[-3:] == pytest.approx(0.5, abs=0.06)

    assert errors(degree=15, ridge=0.001)[0] == pytest.approx(cubic[0], rel=0.1)
    slope = np.diff(drawn(widget, 0, "fit")[1])
    assert np.count_nonzero(np.diff(np.sign(slope))) == 2

    assert errors(basis="Fourier", degree=1, ridge=0.0)[1] == pytest.approx(cubic[1], rel=0.1)
    assert f"LOOCV error of only {errors(degree=3)[1]:.1g}" in PROSE


def test_the_bayesian_band_holds_what_the_text_says(rng):
    x, y = new_points(rng, 50_000)
    noise_sd = float(re.search(r"σ is ([\d.]+)\.", stored(4).after("estimate of σ"))[1])
    fit = helpers.fit_bayes(X, Y, helpers.GaussianBasis(9), prior_sd=Y.std(), noise_sd=noise_sd)
    inside = np.mean(np.abs(y - fit.predict(x)) < 2 * fit.predict_sd(x))
    assert inside == pytest.approx(0.8, abs=0.03)
    assert "only about 80%" in PROSE and f"suggest {noise_sd:.2f}" in PROSE


def test_k_fold_with_every_point_is_loocv_and_the_middle_degree_balances_best():
    folds = np.loadtxt(stored(4).after("k = 5 again").splitlines()[-3:])
    assert (folds[:, 3] == folds[:, 4]).all() and (folds[1, 1:] < 0.85 * folds[0, 1:]).all()
    _, bias, variance, _, total = np.loadtxt(stored(4).after("squared bias").splitlines()[1:4]).T
    assert (np.diff(bias) < 0).all() and (np.diff(variance) > 0).all() and total.argmin() == 1


def test_the_model_answer_quotes_the_practice_data():
    printed = stored(4).after("my_errors, my_degree")
    errors = sorted(re.search("errors: (.*)", printed)[1].split(", "), key=float)
    assert "chooses degree 3" in printed
    assert f"degree 3 wins with {errors[0]}, and degree 5 is next with {errors[1]}." in PROSE


def test_three_repeated_inputs_with_a_peak_get_a_parabola(tmp_path, rng):
    x = np.repeat([10.0, 20, 30], 6)
    np.save(file := tmp_path / "peak.npy", [x, 50 + 20 * (x == 20) + rng.normal(0, 1.5, 18)])
    run = run_lesson(4, data=file, through="def guess")
    assert not run.errors
    assert "describes the bundled polynomial_data.npy" in run.after("figures.prepare")
    assert "LOOCV chooses degree 2." in run.after("M_best = ")
    assert "lowest at degree = 2" in explore_basis(*np.load(file)).message


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("a,b,y\n1.5,7,2\n2.1,3,3\n3.7,9,1\n4.2,4,8\n", "x="),
        ("x,y\n1.5,2\n2.1,3\n3.7,1\n", "fit_linear"),
    ],
)
def test_an_unusable_file_is_told_where_to_go(tmp_path, text, advice):
    (file := tmp_path / "mine.csv").write_text(text)
    with pytest.raises(ValueError, match=advice):
        figures.prepare(helpers.load_xy(file))


def test_a_long_file_is_cut_openly_and_keeps_its_range(tmp_path, rng, capsys):
    np.save(file := tmp_path / "long.npy", points := rng.normal(size=(2, 3000)))
    x, y, scene = figures.prepare(helpers.load_xy(file))
    assert "uses 200 of the rows" in capsys.readouterr().out
    assert (len(y), x[0], x[-1]) == (200, 0, 1) and (np.diff(x) > 0).all()
    assert scene.x[[0, -1]].tolist() == [points[0].min(), points[0].max()]
    assert set(zip(scene.x, y, strict=True)) <= set(zip(*points, strict=True))
