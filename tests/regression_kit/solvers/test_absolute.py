"""The L1 fit on tied values."""

import numpy as np
import pytest
from scipy.optimize import linprog

from helpers import fit_l1
from regression_kit.solvers import absolute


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
    assert np.abs(y - fit_l1(X, y).predict(X)).sum() == pytest.approx(least_error(X, y), 1e-10)
