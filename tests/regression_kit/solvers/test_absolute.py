"""The L1 fit on tied values."""

import numpy as np
import pytest
from scipy.optimize import linprog

from helpers import fit_l1
from regression_kit.solvers import absolute, design


def least_error(X, y):
    """Return the linear programme's optimum, with each distinct row once and its count."""
    rows, counts = np.unique(np.column_stack([np.ones(len(y)), X, y]), axis=0, return_counts=True)
    A = rows[:, :-1].T
    return -linprog(-rows[:, -1], A_eq=A, b_eq=np.zeros(len(A)), bounds=np.c_[-counts, counts]).fun


@pytest.mark.parametrize("rows", [10_000, 100_000])
@pytest.mark.parametrize(("inputs", "slope"), [(1, 0), (1, 1), (3, 0.5)])
def test_ratings_take_few_steps_at_any_length(rng, monkeypatch, rows, inputs, slope):
    """A step's work is in proportion to the rows, so the whole fit's is too."""
    X = rng.integers(1, 6, (rows, inputs))
    y = np.clip(np.round(3 + slope * (X[:, 0] - 3) + rng.normal(0, 1.2, rows)), 1, 5)
    monkeypatch.setattr(absolute, "MOST_STEPS", 25)
    merged = fit_l1(X, y)
    monkeypatch.setattr(design, "without_repeats", lambda *_: (slice(None), np.ones(1)))
    errors = [np.abs(y - fit.predict(X)).sum() for fit in (merged, fit_l1(X, y))]
    assert errors == pytest.approx([least_error(X, y)] * 2, 1e-10)


@pytest.mark.parametrize("seed", range(10))
def test_merging_repeats_keeps_the_optimum_however_uneven_they_are(seed):
    rng = np.random.default_rng(seed)
    X, y = rng.geometric(0.8, (5000, 1 + seed % 3)), rng.geometric([0.3, 0.99][seed % 2], 5000)
    assert len(absolute.without_repeats(X, y)[0]) < 500
    assert np.abs(y - fit_l1(X, y).predict(X)).sum() == pytest.approx(least_error(X, y), 1e-10)


def test_samples_that_differ_are_never_merged(rng):
    X, y = 1e20 * rng.integers(1, 3, (2000, 1)), rng.integers(1, 6, 2000).astype(float)
    assert absolute.without_repeats(X, y)[0] == slice(None)
