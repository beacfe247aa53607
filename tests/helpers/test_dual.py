import sys
import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.kernel_ridge import KernelRidge

from helpers import (
    BasisKernel,
    FourierBasis,
    GaussianBasis,
    GaussianKernel,
    PolynomialBasis,
    PolynomialKernel,
    fit_kernel,
    fit_linear,
)
from regression_kit.solvers import kernel_systems
from regression_kit.solvers.low_rank import LowRankSum
from tests.kit import ROOT, python


def samples(rng, rows, inputs):
    X = rng.uniform(size=(rows, inputs))
    return X, 2 + np.sin(6 * X[:, 0]) + rng.normal(0, 0.3, rows)


def plain_fit(K, y, ridge, intercept):
    """Return α and the bias from the textbook system, bordered if there is a bias."""
    A = K + ridge * np.eye(len(y))
    if not intercept:
        return np.linalg.solve(A, y), 0.0
    ones = np.ones((len(y), 1))
    solution = np.linalg.solve(np.block([[A, ones], [ones.T, 0]]), np.r_[y, 0])
    return solution[:-1], solution[-1]


@pytest.mark.parametrize("inputs", [1, 2, 5])
@pytest.mark.parametrize(("offset", "sigma"), [(0, 0.7), (1.7e9, 0.7), (0, 1e-4)])
def test_gaussian_kernel_follows_its_formula(rng, inputs, offset, sigma):
    A = offset + rng.normal(size=(30, inputs))
    B = np.vstack([A[:9] + sigma, offset + rng.normal(size=(11, inputs))])
    expected = np.exp(-((A[:, None] - B) ** 2).sum(axis=2) / 2 / sigma**2)
    assert_allclose(GaussianKernel(sigma)(A, B), expected, rtol=1e-10)


@pytest.mark.parametrize("degree", range(5))
@pytest.mark.parametrize("offset", [0, 1.5])
def test_polynomial_kernel_is_the_product_of_its_features(rng, degree, offset):
    A, B, kernel = (
        rng.normal(size=(5, 3)),
        rng.normal(size=(4, 3)),
        PolynomialKernel(degree, offset),
    )
    assert_allclose(kernel(A, B), (A @ B.T + offset) ** degree)
    assert_allclose(kernel.features(A) @ kernel.features(B).T, kernel(A, B), atol=1e-12)


def test_agrees_with_kernel_ridge(rng):
    (X, y), new = samples(rng, 300, 4), rng.uniform(-1, 2, (50, 4))
    for kernel, peer in [
        (GaussianKernel(0.5), KernelRidge(0.1, kernel="rbf", gamma=2)),
        (PolynomialKernel(3, 1), KernelRidge(0.1, kernel="poly", gamma=1, degree=3, coef0=1)),
    ]:
        fit = fit_kernel(X, y, kernel, 0.1, intercept=False)
        assert_allclose(fit.alpha, peer.fit(X, y).dual_coef_, atol=1e-8)
        assert_allclose(fit.predict(new), peer.predict(new), atol=1e-8)
        assert fit.bias == 0


@pytest.mark.parametrize("rows", [6, 80])
@pytest.mark.parametrize("basis", [PolynomialBasis(7), GaussianBasis(9), FourierBasis(4)], ids=repr)
def test_dual_equals_primal(rng, basis, rows):
    (x, y), new = samples(rng, rows, 1), np.linspace(-0.3, 1.3, 20)
    dual = fit_kernel(x, y, BasisKernel(basis.placed(x)), 0.01)
    assert_allclose(dual.predict(new), fit_linear(x, y, basis, 0.01).predict(new), atol=1e-8)
    assert_allclose(dual.bias + dual.kernel(new, x) @ dual.alpha, dual.predict(new), atol=1e-7)


@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("ridge", [1, 1e-3, 1e-6])
@pytest.mark.parametrize(("inputs", "sigma"), [(1, 0.1), (1, 0.03), (2, 0.7)])
def test_low_rank_route_gives_the_plain_answer(rng, inputs, sigma, ridge, intercept):
    (X, y), kernel = samples(rng, 1200, inputs), GaussianKernel(sigma)
    fit = fit_kernel(X, y, kernel, ridge, intercept)
    assert isinstance(fit._model.route, LowRankSum)
    alpha, bias = plain_fit(kernel(X, X), y, ridge, intercept)
    assert_allclose(fit.alpha, alpha, atol=1e-7 * abs(alpha).max())
    new = rng.uniform(-1, 2, (400, inputs))
    expected = bias + kernel(new, X) @ alpha
    assert_allclose(fit.predict(new), expected, atol=1e-7 * abs(expected).max())


@pytest.mark.parametrize(("sigma", "ridge"), [(0.7, 0.1), (2.0, 5e-4), (0.05, 1e-3), (1.0, 1e3)])
def test_single_precision_route_gives_the_plain_answer(rng, monkeypatch, sigma, ridge):
    (X, y), kernel = samples(rng, 1500, 8), GaussianKernel(sigma)
    alpha, bias = plain_fit(kernel(X, X), 1e40 * y, ridge, True)
    with monkeypatch.context() as patch:
        patch.delattr(kernel_systems, "dense_inverse")
        fit = fit_kernel(X, 1e40 * y, kernel, ridge)
    assert_allclose(fit.alpha, alpha, atol=1e-9 * abs(alpha).max())
    assert fit.bias == pytest.approx(bias, rel=1e-9)


def test_single_precision_gives_way_when_it_cannot_converge(rng):
    (X, y), kernel = samples(rng, 300, 3), GaussianKernel(1.0)
    alpha = plain_fit(kernel(X, X), y, 1e-7, False)[0]
    solved = kernel_systems.refined_inverse(kernel.matrix, X, 1e-7)(y)
    assert_allclose(solved, alpha, atol=1e-5 * abs(alpha).max())


@pytest.mark.parametrize(("rows", "ridge"), [(300, 3e-13), (3000, 1e-11), (200_000, 3e-10)])
def test_the_smallest_ridge_that_is_accepted_still_fits(rng, rows, ridge):
    x = np.linspace(0, 1, rows)
    y = np.sin(6 * x) + rng.normal(0, 0.1, rows)
    fit = fit_kernel(x, y, GaussianKernel(1), ridge)
    assert np.mean((fit.predict(x) - y) ** 2) < 0.012


def test_many_predictions_outside_the_data_equal_the_plain_sum(rng):
    fit = fit_kernel(*samples(rng, 5000, 1), GaussianKernel(0.1), 1e-4)
    new = rng.uniform(-1, 2, 30_000)
    expected = fit.bias + fit.kernel(new[:500], fit.X_train) @ fit.alpha
    assert_allclose(fit.predict(new)[:500], expected, atol=1e-7)


@pytest.mark.parametrize("seed", range(8))
def test_shifting_scaling_and_reordering(seed):
    rng = np.random.default_rng(seed)
    X, y = samples(rng, [50, 900][seed % 2], [1, 1, 3, 3][seed % 4])
    X, order = np.round(X * 4096) / 4096, rng.permutation(len(y))
    moved = fit_kernel(1.7e9 + 4096 * X[order], 1e6 + y[order], GaussianKernel(0.25 * 4096), 0.1)
    expected = fit_kernel(X, y, GaussianKernel(0.25), 0.1).predict(X)
    assert_allclose(moved.predict(1.7e9 + 4096 * X) - 1e6, expected, atol=1e-8)


def test_polynomial_kernel_on_years_keeps_its_digits(rng):
    x, y = rng.uniform(1990, 2020, 60), rng.normal(size=60)
    fit = fit_kernel(x, y, PolynomialKernel(3), 1.0)
    assert_allclose(fit.predict(x), fit_linear(x**3, y, ridge=1.0).predict(x**3), atol=1e-9)


def test_no_ridge_interpolates_a_few_points_and_is_refused_on_many(rng):
    x, y = np.linspace(0, 1, 7), rng.normal(size=7)
    assert_allclose(fit_kernel(x, y, GaussianKernel(0.15), 0).predict(x), y)
    for rows, kernel in [
        (161, GaussianKernel(0.1)),
        (900, GaussianKernel(0.1)),
        (7, PolynomialKernel(2)),
    ]:
        with pytest.raises(ValueError, match=r"singular.*ridge"):
            fit_kernel(*samples(rng, rows, 1), kernel, 0)


def test_a_fit_does_not_follow_later_changes_to_x(rng):
    X, y = samples(rng, 20, 2)
    fit = fit_kernel(X, y, GaussianKernel(0.3), 0.1)
    before = fit.predict([[0.5, 0.5]])
    X[:] = 0
    assert fit.predict([[0.5, 0.5]]) == before


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: GaussianKernel(0), "positive"),
        (lambda: PolynomialKernel(2, -1), "never negative"),
        (lambda: BasisKernel(GaussianBasis(3)), "placed"),
        (lambda: GaussianKernel(1)(np.ones((2, 2)), np.ones((2, 3))), "same inputs"),
        (lambda: fit_kernel([1, 2], [1, 2], "rbf", 1), "kernel must be"),
        (lambda: fit_kernel([1, 2], [1, 2], GaussianKernel(1), -1), "never negative"),
        (lambda: fit_kernel([1, np.nan], [1, 2], GaussianKernel(1), 1), "NaN"),
    ],
)
def test_bad_input_is_explained(make, message):
    with pytest.raises(ValueError, match=message):
        make()


@pytest.mark.parametrize("ridge", [0.1, 1e-6])
def test_a_dense_fit_holds_one_matrix_and_predicts_in_blocks(rng, ridge):
    (X, y), new = samples(rng, 2000, 8), rng.uniform(size=(20_000, 8))
    tracemalloc.start()
    fit_kernel(X, y, GaussianKernel(0.5), ridge).predict(new)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert 8 * 2000**2 < peak < 1.2 * 8 * 2000**2


@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's memory cap")
def test_large_problems_under_a_memory_cap():
    script = """
import resource
import numpy as np
from helpers import GaussianKernel, fit_kernel, sweep_kernel
resource.setrlimit(resource.RLIMIT_AS, (1_500_000_000,) * 2)
rng = np.random.default_rng(0)
x = rng.uniform(size=10**6)
fit = fit_kernel(x, np.sin(6 * x) + rng.normal(0, 0.3, len(x)), GaussianKernel(0.1), 0.1)
assert abs(fit.predict(x) - np.sin(6 * x)).max() < 0.02
assert np.isfinite(fit.predict(3 * x - 1)).all()
X = rng.normal(size=(60_000, 8))
for job, settings in [(fit_kernel, (GaussianKernel(1), 0.1)), (sweep_kernel, ([1], [0.1]))]:
    try:
        job(X, X[:, 0], *settings)
    except ValueError as error:
        print(error)
"""
    result = python("-c", script, cwd=ROOT, OPENBLAS_NUM_THREADS="2")
    assert result.returncode == 0, result.stdout
    assert result.stdout.count("on 60,000 rows is too large") == 2
    assert "subset" in result.stdout
