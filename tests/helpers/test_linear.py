import dataclasses
import pickle

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog
from sklearn.linear_model import LinearRegression, Ridge
from threadpoolctl import threadpool_info

from helpers import (
    FourierBasis,
    GaussianBasis,
    HaarBasis,
    PolynomialBasis,
    fit_bayes,
    fit_l1,
    fit_linear,
)
from regression_kit.solvers import columns, factor
from tests import exact
from tools.bench.accuracy import PROBLEMS, read_problem

BASES = [PolynomialBasis(4), GaussianBasis(6), FourierBasis(3), HaarBasis(3)]


def table(rng, rows=60, inputs=4):
    X = rng.normal(2, 1, (rows, inputs))
    return X, 3 + X @ rng.uniform(1, 2, inputs) + rng.normal(size=rows)


def curve(rng, rows=200):
    x = rng.uniform(0, 1, rows)
    return x, np.sin(6 * x) + rng.normal(0, 0.3, rows)


@pytest.mark.parametrize("shape", [(5, 1), (60, 4), (20_000, 7), (3000, 90), (7000, 90)])
@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("ridge", [0, 2.5])
def test_agrees_with_scikit_learn(rng, shape, order, ridge):
    X, y = table(rng, *shape)
    peer = (Ridge(ridge) if ridge else LinearRegression()).fit(X, y)
    fit = fit_linear(np.asarray(X, order=order), y, ridge=ridge)
    assert_allclose(fit.weights, [peer.intercept_, *peer.coef_], rtol=1e-8)
    assert_allclose(fit.predict(X + 1), peer.predict(X + 1), rtol=1e-8)


@pytest.mark.parametrize("offset", [0, 5, 2000, 1.7e9])
def test_a_large_table_keeps_its_digits_at_any_offset(rng, offset):
    X, y = table(rng, 120_000, 5)
    X = np.round(X * 1024) / 1024
    expected = np.linalg.lstsq(X - X.mean(axis=0), y - y.mean())[0]
    assert_allclose(fit_linear(X + offset, y).weights[1:], expected, rtol=1e-11)
    X[54_321, 2] = np.inf
    with pytest.raises(ValueError, match="infinity in row 54321"):
        fit_linear(X + offset, y)


@pytest.mark.parametrize("inputs", [30, 900])
def test_ridge_with_more_inputs_than_rows(rng, inputs):
    X, y = table(rng, 20, inputs)
    peer = Ridge(0.3).fit(X, y)
    assert_allclose(fit_linear(X, y, ridge=0.3).weights, [peer.intercept_, *peer.coef_], atol=1e-8)


@pytest.mark.parametrize("name", PROBLEMS)
def test_nist_weights_have_seven_digits(reference, rng, name):
    inputs, outputs, certified = read_problem(reference / "nist" / f"{name}.dat")
    degree, rows = len(certified) - 1, np.arange(len(outputs))
    for order in (rows, *(rng.permutation(rows) for _ in range(5))):
        X, y = inputs[order], outputs[order]
        if X.shape[1] == 1:
            assert_allclose(fit_linear(X, y, PolynomialBasis(degree)).weights, certified, 1e-7)
            X = X ** np.arange(1, degree + 1)
        assert_allclose(fit_linear(X, y).weights, certified, rtol=1e-7)


def test_prml_table(reference):
    x, y = np.loadtxt(reference / "published" / "prml_curvefitting.txt").T
    published = pd.read_csv(reference / "published" / "prml_table_1_1.csv")
    for degree in (0, 1, 3, 9):
        weights = fit_linear(x, y, PolynomialBasis(degree)).weights
        assert_allclose(weights, published[f"M{degree}"].dropna(), rtol=1e-4, atol=0.0051)


@pytest.mark.parametrize("gap", [1e-1, 1e-3, 1e-6, 1e-9, 1e-11])
def test_nearly_collinear_inputs_are_solved(rng, gap):
    X, y = table(rng, 30, 3)
    X[:, 2] = X[:, 0] + gap * rng.normal(size=30)
    expected = exact.weights(exact.with_ones(X), y).astype(float)
    assert_allclose(fit_linear(X, y).weights, expected, 1e-7, atol=1e-15 * abs(expected).max())


@pytest.mark.parametrize("route", ["CHOLESKY_IS_EXACT", "CHOLESKY_CAN_REFINE"])
@pytest.mark.parametrize("ridge", [0, 1e-9, 3])
def test_every_route_gives_the_same_fit(rng, monkeypatch, route, ridge):
    X, y = table(rng, 110_000, 5)
    fast = fit_linear(X, y, ridge=ridge).weights
    for threshold in {"CHOLESKY_IS_EXACT", route}:
        monkeypatch.setattr(columns if "EXACT" in threshold else factor, threshold, 1e3)
    assert_allclose(fit_linear(X, y, ridge=ridge).weights, fast, rtol=1e-11)


@pytest.mark.parametrize("scales", [[1e-8, 1, 1e7, 3], [1e-200, 1e200, 1, 1e15]])
def test_columns_of_very_different_scales(rng, scales):
    X, y = table(rng)
    assert_allclose(fit_linear(X * scales, y).weights * [1, *scales], fit_linear(X, y).weights)


@pytest.mark.parametrize("basis", [None, *BASES], ids=repr)
@pytest.mark.parametrize(("start", "unit"), [(1990, 32), (1.7e9, 2.0**25), (1.7e9, 1024)])
def test_years_and_unix_times_give_the_same_fit(rng, basis, start, unit):
    x, y = curve(rng)
    x, new = np.round(x * 1024) / 1024, np.arange(-8, 72) / 64
    moved = fit_linear(start + unit * x, y, basis).predict(start + unit * new)
    assert_allclose(moved, fit_linear(x, y, basis).predict(new), atol=1e-7)


@pytest.mark.parametrize("basis", [None, *BASES], ids=repr)
def test_an_offset_in_y_moves_only_the_bias(rng, basis):
    x, y = curve(rng)
    y = np.round(y * 1024) / 1024
    plain, moved = fit_linear(x, y, basis).weights, fit_linear(x, y + 1e12, basis).weights
    assert_allclose(moved[1:], plain[1:], rtol=1e-9)
    assert moved[0] - 1e12 == pytest.approx(plain[0], abs=1e-3)


@pytest.mark.parametrize("seed", range(12))
def test_reordering_rows_and_scaling_y(seed):
    rng = np.random.default_rng(seed)
    (x, y), basis, ridge = curve(rng), BASES[seed % 4], [0, 1e-3, 5][seed % 3]
    order, factor = rng.permutation(len(x)), 10 ** rng.uniform(-6, 6)
    changed = fit_linear(x[order], factor * y[order], basis, ridge).weights
    assert_allclose(changed / factor, fit_linear(x, y, basis, ridge).weights, atol=1e-8)


@pytest.mark.parametrize(
    ("low", "high", "rows", "degree", "ridge"),
    [
        (0, 1, 10, 9, 1e-8),
        (0, 1, 4, 9, 1e-3),
        (0, 1, 12, 18, 1e-3),
        (1990, 2020, 20, 3, 0),
        (1990, 2020, 20, 6, 1),
        (1.7e9, 1.8e9, 20, 4, 0.1),
        (0, 1e-4, 20, 5, 1),
    ],
)
def test_polynomial_weights_are_in_the_users_units(rng, low, high, rows, degree, ridge):
    x, y = rng.uniform(low, high, rows), rng.normal(size=rows)
    expected = exact.weights(exact.powers(x, degree), y, ridge)
    fit, new = fit_linear(x, y, PolynomialBasis(degree), ridge), np.linspace(low, high, 7)
    assert_allclose(fit.weights, expected.astype(float), rtol=1e-7)
    assert_allclose(fit.predict(new), (exact.powers(new, degree) @ expected).astype(float), 1e-7)


@pytest.mark.parametrize("ridge", [0, 0.5])
@pytest.mark.parametrize("far", [[999.0], [999.0] * 5, [-3e4, 400.0, 1e5]])
def test_polynomial_predictions_hold_at_outlying_points(rng, far, ridge):
    x, new = np.r_[np.arange(20.0), far], np.r_[far, 0, 7.5, 19.25, 25]
    y = rng.normal(size=len(x))
    expected = exact.powers(new, 10) @ exact.weights(exact.powers(x, 10), y, ridge)
    fit = fit_linear(x, y, PolynomialBasis(10), ridge)
    assert_allclose(fit.predict(new), expected.astype(float), rtol=1e-6)


@pytest.mark.parametrize("basis", BASES, ids=repr)
def test_predictions_are_phi_times_weights_in_any_batch(rng, basis):
    fit, new = fit_linear(*curve(rng), basis), np.linspace(-0.5, 1.5, 40_001)
    assert_allclose(fit.predict(new), fit.basis(new) @ fit.weights, atol=1e-9)
    assert_allclose(fit.predict(new[:3]), fit.predict(new)[:3])
    assert_allclose(pickle.loads(pickle.dumps(fit)).predict(0.3), fit.predict([0.3]))


@pytest.mark.parametrize("rows", [30, 50_000])
@pytest.mark.parametrize(
    ("make", "named"),
    [
        (lambda X: X[:, 0] + X[:, 2], "Columns 0, 2, 4 are linearly dependent"),
        (lambda X: X[:, 1] / 3, "Columns 1, 4 are"),
        (lambda X: 1.7e9 + 0.1 * X[:, 1], "Columns 1, 4 are linearly dependent together with"),
        (lambda X: np.full(len(X), 0.1), "Column 4 is constant"),
        (lambda X: np.zeros(len(X)), "Column 4 is constant"),
    ],
)
def test_dependent_columns_are_refused_by_name(rng, rows, make, named):
    X, y = table(rng, rows)
    X = np.column_stack([X, make(X)])
    with pytest.raises(ValueError, match=f"{named}.*ridge"):
        fit_linear(X, y)
    assert np.std(y - fit_linear(X, y, ridge=1e-3).predict(X)) < 1.2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([1, 2, np.nan, 4], [1, 2, 3, 4]), "X has NaN in row 2"),
        (([1, 2, 3, 4], [1, np.inf, 3, 4]), "y has infinity in row 1"),
        (([1, np.nan, 3], [1, 2, 3], PolynomialBasis(1)), "NaN in row 1"),
        (([1, 2, 3], [1, 2]), "lengths differ"),
        (([], []), "no rows"),
        (([1, 1, 2, 2], [1, 2, 3, 4], PolynomialBasis(2)), "3 distinct points, but x has 2"),
        (([1, 2, 3], [1, 2, 3], None, -1), "never negative"),
        (([1, 2, 3], [1, 2, 3], None, np.nan), "finite"),
        (([[1, 2], [3, 5]], [1, 2]), "3 weights cannot be found from 2"),
        ((["a", "b"], [1, 2]), "real numbers"),
        (([1j, 2], [1, 2]), "real numbers"),
        ((np.ma.masked_equal([1, 2, 3], 2), [1, 2, 3]), "masked"),
        (([1, 2, 3], [[1, 2]] * 3), "one column"),
        (([[1, 2]] * 3, [1, 2, 3], GaussianBasis(2)), "one column"),
        (([1, 2, 3], [1, 2, 3], 2), "basis must be"),
        ((np.arange(9), np.arange(9), FourierBasis(4, period=8)), "dependent"),
        ((np.arange(1e5), np.arange(1e5), HaarBasis(20)), "too large.*GiB"),
    ],
)
def test_bad_input_is_explained(arguments, message):
    with pytest.raises(ValueError, match=message):
        fit_linear(*arguments)


def test_a_large_fit_leaves_the_thread_counts_as_they_were(rng):
    before = threadpool_info()
    fit_linear(*table(rng, 120_000, 5))
    assert threadpool_info() == before


def test_bad_points_to_predict_at(rng):
    fit = fit_linear(*table(rng))
    with pytest.raises(ValueError, match="fitted on 4"):
        fit.predict(np.ones((5, 3)))
    with pytest.raises(ValueError, match="NaN in row 1"):
        fit.predict([[1, 2, 3, 4], [1, np.nan, 3, 4]])


def test_takes_lists_and_pandas_and_changes_nothing(rng):
    X, y = table(rng)
    X.flags.writeable = y.flags.writeable = False
    fit = fit_linear(X, y)
    for given in [(X.tolist(), y.tolist()), (pd.DataFrame(X), pd.Series(y)), (X, y[:, None])]:
        assert_allclose(fit_linear(*given).weights, fit.weights)
    with pytest.raises(dataclasses.FrozenInstanceError):
        fit.weights = 0
    with pytest.raises(ValueError, match="read-only"):
        fit.weights[0] = 0


@pytest.mark.parametrize("shape", [(14, 1), (200, 3), (2500, 2)])
@pytest.mark.parametrize("ties", [False, True])
def test_l1_reaches_the_linear_programmes_optimum(rng, shape, ties):
    X, y = table(rng, *shape)
    y += rng.standard_cauchy(len(y))
    X, y = (X.round(), y.round()) if ties else (X, y)
    Phi = np.column_stack([np.ones(len(y)), X])
    optimum = -linprog(-y, A_eq=Phi.T, b_eq=np.zeros(len(Phi.T)), bounds=(-1, 1)).fun
    assert np.abs(y - fit_l1(X, y).predict(X)).sum() == pytest.approx(optimum, rel=1e-8)


@pytest.mark.parametrize("rows", [15, 5000])
def test_l1_ignores_an_outlier_at_any_scale(rows):
    x = np.linspace(1990, 2020, rows)
    y = 2 + 0.5 * (x - 1990)
    y[rows // 3] += 1e9
    assert_allclose(fit_l1(x, y).weights, [2 - 995, 0.5], rtol=1e-7)
    assert_allclose(fit_l1(x, np.full(rows, 4.0)).weights, [4, 0], atol=1e-9)


@pytest.mark.parametrize("basis", BASES, ids=repr)
def test_bayes_gives_the_textbook_posterior(rng, basis):
    (x, y), new = curve(rng, 25), np.linspace(-0.2, 1.2, 9)
    fit = fit_bayes(x, y, basis, prior_sd=2.0, noise_sd=0.3)
    Phi, phi = fit.basis(x), fit.basis(new)
    covariance = np.linalg.inv(Phi.T @ Phi / 0.09 + np.diag([0] + [0.25] * (basis.size - 1)))
    assert_allclose(fit.weights, covariance @ Phi.T @ y / 0.09, atol=1e-9)
    assert_allclose(fit.predict_sd(new) ** 2, 0.09 + np.diag(phi @ covariance @ phi.T))
