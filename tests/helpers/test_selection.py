import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from helpers import (
    FourierBasis,
    GaussianBasis,
    GaussianKernel,
    HaarBasis,
    PolynomialBasis,
    fit_kernel,
    fit_linear,
    loocv,
    sweep_degree,
    sweep_kernel,
)
from regression_kit.solvers import kernel_routes
from tests import exact


def refitted(fit, X, y):
    """Return the leave-one-out residuals by fitting N times."""
    fits = (fit(np.delete(X, i, 0), np.delete(y, i)) for i in range(len(y)))
    return y - [model.predict(X[i : i + 1])[0] for i, model in enumerate(fits)]


def test_islr_table(reference):
    cars = pd.read_csv(reference / "published" / "auto.csv")
    published = pd.read_csv(reference / "published" / "auto_loocv_published.csv")
    sweep = sweep_degree(cars.horsepower, cars.mpg, published.degree)
    assert_allclose(sweep.loocv_error, published.loocv_mse, atol=5.1e-6)
    assert sweep.best == 7


@pytest.mark.parametrize("seed", range(6))
def test_sweep_equals_exact_refitting_on_ten_points(seed):
    rng = np.random.default_rng(seed)
    x, y, degrees = rng.uniform(size=10).round(3), rng.normal(size=10), [8, 0, 3, 7]
    sweep = sweep_degree(x, y, degrees)
    residuals = [exact.left_out_residuals(exact.powers(x, M), y) for M in degrees]
    expected = np.mean(np.square(residuals), axis=1)
    assert_allclose(sweep.loocv_error, expected, rtol=1e-7)
    assert sweep.best == degrees[expected.argmin()]
    train = [np.mean((y - fit_linear(x, y, PolynomialBasis(M)).predict(x)) ** 2) for M in degrees]
    assert_allclose(sweep.train_error, train, rtol=1e-7)


@pytest.mark.parametrize("far", [3e1, 1e3, 3e4, 1e6, 1e9])
@pytest.mark.parametrize("degree", [1, 2, 3])
def test_a_leverage_next_to_one(rng, far, degree):
    x, y = np.r_[rng.uniform(size=11), far], rng.normal(size=12)
    expected = exact.left_out_residuals(exact.powers(x, degree), y)
    assert sweep_degree(x, y, [degree]).loocv_error == pytest.approx(np.mean(expected**2), 1e-6)
    X = np.column_stack([x, rng.normal(size=(12, degree))])
    result = loocv(X, y)
    assert_allclose(result.residuals, exact.left_out_residuals(exact.with_ones(X), y), rtol=1e-6)
    assert 1 - result.leverages[-1] < 2 / far**2


@pytest.mark.parametrize("ridge", [0, 1e-6, 0.5])
@pytest.mark.parametrize(
    "basis", [None, PolynomialBasis(5), GaussianBasis(7), FourierBasis(3), HaarBasis(2)], ids=repr
)
def test_loocv_equals_refitting_for_every_basis(rng, basis, ridge):
    x, y = rng.uniform(size=40), rng.normal(size=40)
    placed = basis and basis.placed(x)
    expected = refitted(lambda *data: fit_linear(*data, placed, ridge), x, y)
    assert_allclose(loocv(x, y, basis, ridge).residuals, expected, rtol=1e-7)


def test_an_undefined_degree_is_never_chosen():
    x = np.linspace(0, 1, 10)
    sweep = sweep_degree(x, np.polyval(np.ones(10), x), range(10))
    assert sweep.loocv_error[9] == np.inf
    assert sweep.best < 9
    repeated = sweep_degree([0, 0, 1, 1, 2], [0, 0, 1, 1, 4], [1, 2])
    assert (repeated.best, repeated.loocv_error[1]) == (1, np.inf)
    assert loocv(x, x, HaarBasis(3)).loocv_error == np.inf
    with pytest.raises(ValueError, match="undefined at every degree"):
        sweep_degree(x, x, [9])
    beyond = sweep_degree(x, np.sin(x), [12, 1])
    assert (beyond.best, beyond.loocv_error[0]) == (1, np.inf)
    with pytest.raises(ValueError, match="one or more"):
        sweep_degree(x, x, [])


def test_a_large_sweep_equals_one_fit_for_each_degree(rng):
    x, y = np.r_[rng.uniform(size=99_999), 300], rng.normal(size=100_000)
    each = [loocv(x, y, PolynomialBasis(degree)) for degree in range(6)]
    sweep = sweep_degree(x, y, range(6))
    assert_allclose(sweep.loocv_error, [one.loocv_error for one in each], rtol=1e-6)
    assert_allclose(sweep.train_error, [one.train_error for one in each])


def test_exact_data_get_their_own_degree():
    x = np.arange(50.0)
    for degree in range(5):
        assert sweep_degree(x, 0.1 + (x / 7) ** degree, range(9)).best == degree


@pytest.mark.parametrize("seed", range(8))
def test_sweep_ignores_units_and_row_order(seed):
    rng = np.random.default_rng(seed)
    x, y, order = rng.integers(0, 10**6, 300), rng.normal(size=300), rng.permutation(300)
    moved = sweep_degree(1.7e9 + 60 * x[order], 1e6 + 50 * y[order], range(16))
    assert_allclose(moved.loocv_error / 2500, sweep_degree(x, y, range(16)).loocv_error, rtol=1e-8)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("inputs", [1, 3])
def test_kernel_sweep_equals_refitting(rng, intercept, inputs):
    X = rng.uniform(size=(35, inputs))
    y, sigmas, ridges = (
        50 + np.sin(6 * X[:, 0]) + rng.normal(0, 0.3, 35),
        [0.1, 0.6],
        [1e-7, 1e-2, 3],
    )

    def error(sigma, ridge):
        kernel = GaussianKernel(sigma)
        return np.mean(refitted(lambda *d: fit_kernel(*d, kernel, ridge, intercept), X, y) ** 2)

    sweep = sweep_kernel(X, y, sigmas, ridges, intercept)
    assert_allclose(sweep.loocv_error, [[error(s, r) for r in ridges] for s in sigmas], rtol=1e-6)
    assert error(*sweep.best) == pytest.approx(sweep.loocv_error.min())


@pytest.mark.parametrize("intercept", [True, False])
def test_low_rank_sweep_equals_the_dense_one(rng, monkeypatch, intercept):
    x = np.r_[rng.uniform(size=699), 5.0]  # the last point's leverage is nearly 1
    grid = x, 9 + np.sin(6 * x) + rng.normal(0, 0.3, 700), [0.1, 0.5], [1e-7, 1e-3, 10], intercept
    assert kernel_routes.factorise(GaussianKernel(0.1).matrix, x[:, None])
    fast = sweep_kernel(*grid).loocv_error
    monkeypatch.setattr(kernel_routes, "factorise", lambda *_: None)
    assert_allclose(fast, sweep_kernel(*grid).loocv_error, rtol=1e-6)


def test_a_singular_setting_is_never_chosen(rng):
    x, y = rng.uniform(size=100), rng.normal(size=100)
    sweep = sweep_kernel(x, y, [0.2], [0, 0.1])
    assert (sweep.loocv_error[0, 0], sweep.best) == (np.inf, (0.2, 0.1))
    with pytest.raises(ValueError, match="singular for every"):
        sweep_kernel(x, y, [0.2], [0])
