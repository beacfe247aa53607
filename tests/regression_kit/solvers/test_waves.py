"""Fourier terms at the sampling limit."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from helpers import FourierBasis, fit_l1, fit_linear, loocv

HOURS = np.arange(1440) / 24
TIMES = {  # x, the period, and the samples in a period
    "30 days": (HOURS[:720], 1, 24),
    "60 days": (HOURS, 1, 24),
    "10 years": (np.arange(87_600) / 24, 1, 24),
    "off the hour": (HOURS + 0.01, 1, 24),
    "added up": (np.cumsum(np.full(14_400, 1 / 24)), 1, 24),
    "single precision": (HOURS.astype(np.float32), 1, 24),
    "Unix time": (1.7e9 + 3600 * np.arange(1440), 86_400, 24),
    "decimal years": ((1960 + np.arange(720) / 12).round(3), 1, 12),
    "days of the week": (np.arange(700) / 365.25, 7 / 365.25, 7),
}


@pytest.mark.parametrize("name", TIMES)
@pytest.mark.parametrize("job", [fit_linear, fit_l1, loocv])
def test_one_harmonic_too_many_is_refused_at_any_length(rng, name, job):
    x, period, samples = TIMES[name]
    most = (samples - 1) // 2
    with pytest.raises(ValueError, match=f"only {samples} distinct.*Use {most} or fewer"):
        job(x, rng.normal(size=len(x)), FourierBasis(most + 1, period))


@pytest.mark.parametrize("name", TIMES)
def test_the_last_harmonic_that_the_samples_carry_is_fitted(name):
    x, period, samples = TIMES[name]
    most, between = (samples - 1) // 2, x[:5].astype(float) + period / samples / 2

    def wave(t):
        return np.sin(2 * np.pi * most * (t.astype(float) % period) / period)

    fit = fit_linear(x, wave(x), FourierBasis(most, period))
    assert_allclose(fit.predict(between), wave(between), atol=1e-9)


def test_uneven_samples_carry_more_harmonics(rng):
    x = HOURS + rng.uniform(-0.01, 0.01, len(HOURS))
    fit = fit_linear(x, np.sin(24 * np.pi * x), FourierBasis(12, period=1))
    assert_allclose(fit.predict([1 / 48]), 1)


def test_a_ridge_must_outweigh_the_rounding_of_x(rng):
    x, y, basis = HOURS + 0.01, rng.normal(size=len(HOURS)), FourierBasis(13, period=1)
    with pytest.raises(ValueError, match="larger ridge"):
        fit_linear(x, y, basis, ridge=1e-15)
    one_day = fit_linear(np.tile(x[:24], 60), y, basis, ridge=1e-4)
    assert_allclose(fit_linear(x, y, basis, 1e-4).weights, one_day.weights, atol=1e-6)
