"""High degrees on awkward x, against exact arithmetic."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from helpers import PolynomialBasis, fit_linear, loocv, sweep_degree
from tests import exact

CLUSTERS = np.r_[np.arange(6) / 100, 100 + np.arange(6) / 100]


@pytest.mark.parametrize(
    ("x", "degree", "ridge"),
    [
        pytest.param(CLUSTERS, 10, 1, id="two clusters"),
        pytest.param(CLUSTERS, 7, 1e-8, id="two clusters, a small ridge"),
        pytest.param(2024 + np.arange(12) / 8766, 20, 1, id="hours as decimal years"),
        pytest.param(1.7e9 + 3600 * np.arange(8), 12, 1e4, id="Unix time"),
        pytest.param(2.0 ** np.arange(-6, 7), 10, 0.5, id="doubling"),
    ],
)
def test_a_ridge_polynomial_has_six_digits(rng, x, degree, ridge):
    y, new = rng.normal(size=len(x)), np.array([x[2], x[:2].mean(), (x[0] + x[-1]) / 2])
    weights = exact.weights(exact.powers(x, degree), y, ridge)
    fit = fit_linear(x, y, PolynomialBasis(degree), ridge)
    assert_allclose(fit.predict(new), (exact.powers(new, degree) @ weights).astype(float), 1e-6)
    assert_allclose(fit.weights, weights.astype(float), rtol=1e-6)


def test_a_value_that_hangs_on_the_last_digits_of_y_is_refused():
    fit = fit_linear(CLUSTERS, 3 * CLUSTERS, PolynomialBasis(11))
    assert_allclose(fit.predict([100.025]), 300.075)
    with pytest.raises(ValueError, match=r"At x = 50 .* cannot be trusted"):
        fit.predict([50])


@pytest.mark.parametrize("ridge", [2.0**-10, 2.0**-13, 2.0**-16])
def test_a_lone_point_among_repeats_keeps_its_left_out_digits(rng, ridge):
    x, y = np.array([1.0, 1, 2, 2, 3, 4, 4, 5, 5]), rng.normal(size=9)
    expected = exact.left_out_residuals(exact.powers(x, 10), y, ridge)
    assert_allclose(loocv(x, y, PolynomialBasis(10), ridge).residuals, expected, rtol=1e-6)


def test_points_that_differ_by_rounding_leave_only_their_degrees_undefined():
    x, y = np.array([0, 0.3, 0.1 + 0.2, 1, 2]), np.array([1.0, 2, 3, 4, 6])
    sweep = sweep_degree(x, y, range(6))
    defined = [np.mean(exact.left_out_residuals(exact.powers(x, M), y) ** 2) for M in range(3)]
    assert_allclose(sweep.loocv_error, [*defined, np.inf, np.inf, np.inf])


def test_loocv_does_not_need_weights_that_overflow(rng):
    x, y = np.r_[rng.uniform(size=11), 1e3], rng.normal(size=12)
    tiny = sweep_degree(x * 2.0**-300, y, range(7))
    assert_allclose(tiny.loocv_error, sweep_degree(x, y, range(7)).loocv_error)
    with pytest.raises(ValueError, match="weights of degree 6 overflow"):
        fit_linear(x * 2.0**-300, y, PolynomialBasis(6))
