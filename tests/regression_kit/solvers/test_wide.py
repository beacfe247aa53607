"""A ridge on many more columns than rows."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Ridge

from helpers import fit_bayes, fit_linear, loocv
from regression_kit.solvers import design


def test_more_columns_than_a_gram_matrix_could_hold(rng):
    X, y = rng.normal(3, 1, (15, 20_000)), rng.normal(size=15)
    fit, peer = fit_linear(X, y, ridge=2), Ridge(2).fit(X, y)
    assert_allclose(fit.weights, [peer.intercept_, *peer.coef_], atol=1e-12)
    assert_allclose(fit.predict(X + 1), peer.predict(X + 1))
    X[4, 9] = np.nan
    with pytest.raises(ValueError, match="NaN in row 4"):
        fit_linear(X, y, ridge=2)


@pytest.mark.parametrize("largest", [1, 1e9])
def test_the_fit_its_band_and_loocv_equal_the_general_route(rng, monkeypatch, largest):
    X, y = rng.normal(3, 1, (16, 520)) * np.r_[np.ones(519), largest], rng.normal(size=12)

    def results():
        fit, left_out = fit_bayes(X[:12], y, prior_sd=1, noise_sd=3), loocv(X[:12], y, ridge=9)
        return fit.weights, fit.predict(X), fit.predict_sd(X), left_out.residuals

    wide = results()
    monkeypatch.setattr(design, "is_wide", lambda *_: False)
    for ours, general in zip(wide, results(), strict=True):
        assert_allclose(ours, general, rtol=1e-8)
