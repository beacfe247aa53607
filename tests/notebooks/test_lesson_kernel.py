"""Lesson 5: what its figures draw, what its widget computes, and what its text claims."""

import io
import re

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image
from sklearn.kernel_ridge import KernelRidge

from helpers import GaussianKernel, data_path, explore_kernel, fit_kernel, sweep_kernel
from helpers.plots import kernel as figures
from helpers.supplied import split
from regression_kit.authoring.editions import read
from tests.kit import WORKED, run, run_lesson, stored

LABELS = "time", "level"
x, y = np.load(data_path("kernel_data.npy"))
PROSE = "\n".join(c.source for c in read(WORKED[4]).cells if c.cell_type == "markdown")
KERNELS = {
    "gaussian": lambda a, b: np.exp(-(np.subtract.outer(a, b) ** 2) / (2 * 0.05**2)),
    "polynomial": lambda a, b: np.outer(a, b) ** 4,
    "offset": lambda a, b: (np.outer(a, b) + 1) ** 4,
    "basis": lambda a, b: np.vander(a, 5) @ np.vander(b, 5).T,
}


@pytest.fixture
def ax():
    return Figure().subplots()


def drawn(ax, label):
    (line,) = (line for line in ax.lines if line.get_label() == label)
    return np.array(line.get_data())


def pieces(line):
    """Return the heights of the curves that NaNs separate in one line."""
    heights = line[1]
    return [part[:-1] for part in np.split(heights, np.flatnonzero(np.isnan(heights)) + 1)[:-1]]


def widget(x, y, **values):
    explorer = explore_kernel(x, y)
    for key, value in values.items():
        explorer.controls[key].value = value
    return explorer


def test_spread_out_takes_the_nearest_points_and_skips_empty_places():
    assert figures.spread_out(np.array([10, 4.9, 0, 2, 5.3]), 3).tolist() == [2, 1, 0]
    assert figures.spread_out(np.array([0, 0, 0.01, 10, 10]), 7).tolist() == [0, 3]


def test_bumps_are_sorted_by_the_sign_of_alpha(ax):
    heights = np.array([[1.0, -2, 3], [4, -5, 6]])
    figures.bumps(ax, np.array([0.0, 1]), heights, np.array([1, -1, 2]), LABELS)
    np.testing.assert_array_equal(pieces(drawn(ax, "α > 0")), [[1, 4], [3, 6]])
    np.testing.assert_array_equal(pieces(drawn(ax, "α < 0")), [[-2, -5]])
    assert len({line.get_linestyle() for line in ax.lines}) == 2


def test_a_wild_fit_leaves_the_frame_and_test_points_stay_in_it(ax):
    test = np.array([0.5]), np.array([9.0])
    figures.fits(ax, (x, y), x, {"calm": y, "wild": 1e6 * y}, "Title", LABELS, test)
    np.testing.assert_array_equal(drawn(ax, "wild"), [x, 1e6 * y])
    np.testing.assert_array_equal(drawn(ax, "test"), test)
    assert 9 < ax.get_ylim()[1] < 12
    assert (ax.get_xlabel(), ax.get_ylabel()) == LABELS


def test_interpolant_is_framed_by_all_of_y(ax):
    figures.interpolant(ax, (x[:3], y[:3]), x, 1e9 * y, y, "Title", LABELS)
    assert y.max() < ax.get_ylim()[1] < 3 * y.max()
    np.testing.assert_array_equal(drawn(ax, "training"), [x[:3], y[:3]])


def test_gallery_shows_each_matrix_under_its_marked_row():
    t, axes = np.linspace(0, 1, 7), Figure().subplots(2, 4).ravel()
    matrices = {name: kernel(t, t) for name, kernel in KERNELS.items()}
    figures.gallery(axes, t, matrices)
    for top, bottom, (name, kernel) in zip(axes[:4], axes[4:], KERNELS.items(), strict=True):
        mark, curve = top.lines
        np.testing.assert_allclose(curve.get_ydata(), kernel(mark.get_xdata()[:1], t)[0])
        np.testing.assert_array_equal(bottom.images[0].get_array(), matrices[name])


def test_overlap_shades_the_product(ax):
    figures.overlap(ax, np.arange(3.0), np.array([1.0, 2, 3]), np.array([5.0, 4, 1]))
    assert set(ax.collections[0].get_paths()[0].vertices[:, 1]) == {0, 5, 8, 3}


def test_spectrum_splits_at_the_rank_and_adds_lambda(ax):
    figures.spectrum(ax, np.array([-1e-16, 0.5, 4.0]), 2, 0.1)
    np.testing.assert_array_equal(drawn(ax, "K"), [[1, 2], [4, 0.5]])
    np.testing.assert_array_equal(drawn(ax, "K, lost in rounding"), [[3], [1e-16]])
    np.testing.assert_allclose(drawn(ax, "K + 0.1 I")[1], [4.1, 0.6, 0.1])


def test_the_star_is_in_the_middle_of_the_lowest_cell(ax):
    sweep = sweep_kernel(x, y, np.geomspace(0.01, 1, 6), np.geomspace(1e-4, 10, 4))
    figures.heat_map(ax, sweep)
    mesh = ax.collections[0]
    row, column = np.unravel_index(mesh.get_array().argmin(), (4, 6))
    corners = np.asarray(mesh.get_coordinates())
    middle = np.sqrt(corners[row, column] * corners[row + 1, column + 1])
    np.testing.assert_allclose([middle, ax.lines[0].get_xydata()[0]], [sweep.best] * 2)


def test_predictions_share_one_frame_with_observed_across():
    axes = Figure().subplots(1, 2)
    figures.against_observed(axes, y, {"first": y + 1, "second": 3 * y}, "mpg")
    np.testing.assert_array_equal(drawn(axes[1], "test"), [y, 3 * y])
    assert axes[0].get_xlim() == axes[0].get_ylim() == axes[1].get_ylim()


def test_band_is_two_standard_deviations_wide_each_way(ax):
    figures.band(ax, (x, y), np.array([0.0, 1]), np.array([1.0, 2]), np.array([0.25, 3]), LABELS)
    assert set(ax.collections[0].get_paths()[0].vertices[:, 1]) == {0.5, 1.5, -4, 8}


def test_tube_rings_the_support_vectors(ax):
    support = np.array([3, 50])
    figures.tube(ax, (x, y), np.array([0.0, 1]), np.array([1.0, 3]), 0.5, support, LABELS)
    np.testing.assert_array_equal(drawn(ax, "support vector"), [x[support], y[support]])
    assert set(ax.collections[0].get_paths()[0].vertices[:, 1]) == {0.5, 1.5, 2.5, 3.5}


@pytest.mark.parametrize("kind", KERNELS)
def test_widget_agrees_with_scikit_learn_in_any_units(kind):
    order = np.random.default_rng(0).permutation(len(x))
    explorer = widget(
        1990 + 30 * x[order], 1e6 * y[order], kernel=kind, sigma=0.05, degree=4, ridge=0.01
    )
    k, level = KERNELS[kind], y.mean() * (kind != "polynomial")
    peer = KernelRidge(alpha=0.01, kernel="precomputed").fit(k(x, x), y - level)
    grid, curve = drawn(explorer.figure.axes[0], "fit")
    np.testing.assert_allclose(
        curve / 1e6, level + peer.predict(k((grid - 1990) / 30, x)), atol=1e-7
    )
    error = np.mean((y - level - peer.predict(k(x, x))) ** 2)
    assert f"Training MSE {1e12 * error:.3g}." in explorer.message


@pytest.mark.parametrize("kind", KERNELS)
def test_widget_bumps_add_up_to_its_fit(kind):
    explorer = widget(x[::20], y[::20], kernel=kind)
    left, middle, _ = explorer.figure.axes
    bumps = [bump for label in ("α > 0", "α < 0") for bump in pieces(drawn(middle, label))]
    tallest = float(re.search(r"height (\S+)\. ", explorer.message)[1])
    assert len(bumps) == 11
    curve = drawn(left, "fit")[1] - y[::20].mean() * (kind != "polynomial")
    np.testing.assert_allclose(tallest * np.sum(bumps, axis=0), curve, rtol=6e-3, atol=1e-9)


def test_widget_pictures_k_in_order_of_x_with_its_first_row_on_top():
    explorer = widget([3, 0, 4, 1], [1, 2, 0, 5], kernel="polynomial", degree=1)
    picture, right = Image.open(io.BytesIO(explorer.png)).convert("L"), explorer.figure.axes[2]

    def darkness(i, j):
        across, up = right.transData.transform((j + 1, i + 1))
        return 255 - picture.getpixel((int(across), picture.height - int(up)))

    K = np.outer([0, 1, 3, 4], [0, 1, 3, 4]).ravel()
    shades = np.array([darkness(i, j) for i in range(4) for j in range(4)])
    np.testing.assert_array_equal(np.sign(shades - shades[:, None]), np.sign(K - K[:, None]))


def test_widget_interpolates_a_few_points_and_refuses_many():
    few = widget(x[::40], y[::40], ridge=0.0)
    assert float(re.search(r"MSE (\S+)\. ", few.message)[1].replace("−", "-")) < 1e-20
    many = widget(x, y, ridge=0.0)
    assert many.impossible
    assert "Raise λ" in many.message


@pytest.mark.parametrize(
    ("kind", "unused"), [("gaussian", "degree"), ("polynomial", "sigma"), ("basis", "sigma")]
)
def test_widget_disables_the_control_that_its_kernel_lacks(kind, unused):
    controls = widget(x, y, kernel=kind).controls
    assert list(controls) == ["kernel", "sigma", "degree", "ridge"]
    assert [key for key, control in controls.items() if control.disabled] == [unused]


def test_widget_fits_a_sample_of_many_points_and_says_so():
    many = np.linspace(0, 1, 100_000)
    explorer = widget(many, np.sin(6 * many), ridge=1e-4)
    grid, curve = drawn(explorer.figure.axes[0], "fit")[:, 20:-20]
    np.testing.assert_allclose(curve, np.sin(6 * grid), atol=0.01)
    assert "1,000 of the 100,000" in explorer.widget.children[-1].value


def test_widget_draws_a_constant_y():
    explorer = widget(x, np.full(len(x), 7.0))
    np.testing.assert_allclose(drawn(explorer.figure.axes[0], "fit")[1], 7)


@pytest.mark.parametrize(
    ("inputs", "outputs", "reason"),
    [
        ([1, 1, 1], [1, 2, 3], "distinct"),
        ([1, 2, 3], [1, 2], "lengths differ"),
        ([1, np.nan], [1, 2], "NaN"),
        ([[1, 2], [3, 4]], [1, 2], "one column"),
    ],
)
def test_widget_refuses_bad_input(inputs, outputs, reason):
    with pytest.raises(ValueError, match=reason):
        explore_kernel(inputs, outputs)


@pytest.fixture
def lesson_points():
    """The 30 points that the lesson gives its widget."""
    x_train, _, y_train, _ = split(x, y, 40, np.random.default_rng(0))
    return x_train[:30], y_train[:30]


def fit_of(explorer, **values):
    for key, value in values.items():
        explorer.controls[key].value = value
    return drawn(explorer.figure.axes[0], "fit")


def test_the_gaussian_widget_shows_what_the_text_says(lesson_points):
    xs, ys = lesson_points
    explorer, mean = explore_kernel(xs, ys), ys.mean()
    sigmas = [value for _, value in explorer.controls["sigma"].options]
    grid, curve = fit_of(explorer, sigma=min(sigmas))
    between = np.abs(grid[:, None] - xs).min(axis=1) > 0.004
    assert between.mean() > 0.6
    np.testing.assert_allclose(curve[between], mean, atol=0.01)
    np.testing.assert_allclose(np.interp(xs, grid, curve) - mean, (ys - mean) / 1.1, atol=0.01)

    grid, curve = fit_of(explorer, sigma=max(sigmas))
    np.testing.assert_allclose(curve, np.polyval(np.polyfit(grid, curve, 1), grid), atol=0.05)
    np.testing.assert_allclose(fit_of(explorer, sigma=0.1, ridge=100.0)[1], mean, atol=0.1)


def test_the_lessons_widget_draws_every_bump_and_the_tallest_is_at_the_worst_miss(lesson_points):
    xs, ys = lesson_points
    explorer = explore_kernel(xs, ys)
    middle, (grid, curve) = explorer.figure.axes[1], fit_of(explorer)
    bumps = np.abs([bump for label in ("α > 0", "α < 0") for bump in pieces(drawn(middle, label))])
    assert len(bumps) == len(xs)
    worst = xs[np.abs(ys - np.interp(xs, grid, curve)).argmax()]
    assert grid[bumps.max(axis=0).argmax()] == pytest.approx(worst)


def test_the_polynomial_widget_shows_what_the_text_says(lesson_points):
    xs, ys = lesson_points
    explorer = widget(xs, ys, kernel="polynomial")
    for degree in (1, 3, 12):
        grid, curve = fit_of(explorer, degree=degree)
        shape = ((grid - xs.min()) / np.ptp(xs)) ** degree
        np.testing.assert_allclose(curve, shape * curve[-1] / shape[-1], atol=1e-8)
        assert np.ptp(curve) > np.ptp(ys)
    grid, curve = fit_of(explorer, kernel="offset", degree=8, ridge=1e-7)
    assert np.mean((np.interp(xs, grid, curve) - ys) ** 2) < 0.1 < 0.4 < ys.var()


def test_the_exact_fit_hits_a_few_points_and_misses_many(capsys):
    axes = Figure().subplots(1, 3)
    figures.exact_fits(axes, (1990 + 30 * x, y), 1990 + 30 * x, LABELS)
    for ax in axes[:2]:
        at, heights = drawn(ax, "training")
        np.testing.assert_allclose(np.interp(at, *drawn(ax, "α = K⁻¹y")), heights, atol=0.02)
    assert capsys.readouterr().out.splitlines()[-1] == "201 points: the curve misses"


def test_the_gaussian_rank_is_called_numerical():
    table = stored(5).after("lowest eigenvalue")
    assert "numerical rank" in table and re.search(r"Gaussian.* 31\n", table)
    assert "invertible in theory, but here only 31 of its 40" in PROSE


def test_the_lessons_test_error_is_lucky_among_other_splits():
    errors = []
    for seed in range(1, 41):
        x_train, x_test, y_train, y_test = split(x, y, 40, np.random.default_rng(seed))
        fit = fit_kernel(x_train, y_train, GaussianKernel(0.158), 0.0316)
        errors.append(np.mean((y_test - fit.predict(x_test)) ** 2))
    assert "0.0592" in stored(5).after("test_error = ")
    assert f"other splits give {np.mean(errors):.2f} on average" in PROSE
    assert np.mean(np.greater(errors, 0.0592)) > 0.9


def test_the_table_places_the_certificates_methods():
    rows = PROSE[PROSE.index("| Supervised") :].split("\n\n")[0]
    supervised, unsupervised, reinforcement = re.split("Unsupervised|Reinforcement", rows)
    assert "k-NN" in supervised and "k-means++" in unsupervised
    assert all(name in reinforcement for name in ("dynamic programming", "Monte Carlo", "SARSA"))


def test_the_sections_that_only_demonstrate_can_be_deleted():
    sources, kept = [], True
    for cell in read(WORKED[4]).cells:
        if cell.cell_type == "markdown" and cell.source.startswith("#"):
            kept = not re.match(r"## [12478]\. |### Which functions", cell.source)
        elif cell.cell_type == "code" and kept:
            sources.append(cell.source)
    assert not any("with_lower_powers" in source for source in sources)
    assert not run(sources).errors


def test_several_inputs_are_not_cut_to_the_first():
    cars = data_path("auto_mpg.csv")
    (error,) = run_lesson(5, data=cars, through="loading.one_input").errors
    assert "x=" in error and "horsepower" in error


def test_another_file_gets_a_notice_and_titles_that_claim_nothing(tmp_path, rng):
    np.save(file := tmp_path / "noise.npy", rng.normal(size=(2, 40)))
    titles = "print([ax.get_title('left') for ax in plt.gcf().axes])\nplots.table(["
    changes = {'plots.table(["output"': titles + '"output"'}
    done = run_lesson(5, data=file, replace=changes, through="for ax, shift")
    assert not done.errors
    assert "describes the bundled kernel_data.npy" in done.text
    assert "['y + 0, with λ = 0.1', 'y + 100, with λ = 0.1']" in done.text
    assert "describes the bundled" not in stored(5).text
