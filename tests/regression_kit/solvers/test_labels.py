"""pandas objects are matched by their labels or refused, and a refusal uses those labels."""

import pandas as pd
import pytest
from numpy.testing import assert_allclose

from helpers import (
    GaussianKernel,
    PolynomialBasis,
    PolynomialKernel,
    fit_bayes,
    fit_kernel,
    fit_l1,
    fit_linear,
    load_xy,
    loocv,
    standardising,
    sweep_degree,
    sweep_kernel,
    unit_range,
)

USES = {
    "fit_linear": lambda X, y: fit_linear(X, y).predict,
    "fit_l1": lambda X, y: fit_l1(X, y).predict,
    "fit_bayes": lambda X, y: fit_bayes(X, y, prior_sd=1, noise_sd=1).predict,
    "predict_sd": lambda X, y: fit_bayes(X, y, prior_sd=1, noise_sd=1).predict_sd,
    "gaussian": lambda X, y: fit_kernel(X, y, GaussianKernel(5), 0.1).predict,
    "polynomial": lambda X, y: fit_kernel(X, y, PolynomialKernel(2, 1), 0.1).predict,
    "kernel": lambda X, y: lambda new: GaussianKernel(5)(X, new).T,
    "standardising": lambda X, y: standardising(X),
    "unit_range": lambda X, y: unit_range(X),
}
JOBS = {
    "fit_linear": fit_linear,
    "with a basis": lambda X, y: fit_linear(X, y, PolynomialBasis(2)),
    "fit_l1": fit_l1,
    "fit_bayes": lambda X, y: fit_bayes(X, y, prior_sd=1, noise_sd=1),
    "fit_kernel": lambda X, y: fit_kernel(X, y, GaussianKernel(1), 0.1),
    "loocv": loocv,
    "sweep_degree": lambda X, y: sweep_degree(X, y, range(3)),
    "sweep_kernel": lambda X, y: sweep_kernel(X, y, [1], [0.1]),
}


@pytest.fixture
def X(rng):
    return pd.DataFrame(rng.normal(size=(20, 2)) * [1, 10], columns=["a", "b"])


@pytest.fixture
def y(X, rng):
    return 2 * X.a + X.b + rng.normal(size=len(X))


@pytest.mark.parametrize("name", USES)
def test_columns_are_found_by_label(X, y, name):
    use, swapped = USES[name](X, y), X[["b", "a"]]
    expected = USES[name](X.to_numpy(), y.to_numpy())(X.to_numpy())
    rows = [row for _, row in swapped.iterrows()]
    for given in (swapped, swapped.assign(note="text"), rows, X.to_numpy()):
        assert_allclose(use(given), expected, atol=1e-9)


@pytest.mark.parametrize("name", USES)
@pytest.mark.parametrize("columns", [["a", "c"], ["a", "a"], [0, 1]], ids=str)
def test_other_columns_are_refused(X, y, name, columns):
    with pytest.raises(ValueError, match='columns "a", "b" are needed'):
        USES[name](X, y)(X.set_axis(columns, axis=1))


@pytest.mark.parametrize("name", JOBS)
def test_rows_in_another_order_are_refused_and_the_advice_works(X, y, name):
    for inputs in (X.a, X[["a"]]):
        with pytest.raises(ValueError, match=r"different indexes.*y\.loc\[X\.index\]"):
            JOBS[name](inputs, y.sort_values())
    paired = JOBS[name](X.a, y.sort_values().loc[X.index])
    assert repr(paired) == repr(JOBS[name](X.a.to_numpy(), y.to_numpy()))


def test_a_scaling_takes_one_row_by_its_labels(X):
    assert_allclose(standardising(X)(X.iloc[3][["b", "a"]]), standardising(X)(X)[3])


@pytest.mark.parametrize("job", [fit_linear, fit_l1, loocv])
def test_a_refusal_names_columns_by_label(X, y, job):
    for inputs, message in [
        (X.assign(sum=X.a + X.b), r'Columns "a", "b", "sum" are.*X.drop\(columns=\["sum"\]\)'),
        (X.assign(年=2024), 'Column "年" is constant'),
        (X.assign(year=2024).year, 'Column "year" is constant'),
        (X.assign(ward="Kita"), 'something else under "ward"'),
        (X.assign(age=pd.array([1, None] * 10, "Int64")), r'X\["age"\] has NaN in row 1'),
    ]:
        with pytest.raises(ValueError, match=message):
            job(inputs, y)


def test_a_refusal_names_the_columns_of_a_file(X, y, tmp_path):
    X.assign(twice=2 * X.a, rent=y).to_csv(tmp_path / "flats.csv", index=False)
    data = load_xy(tmp_path / "flats.csv", x=["a", "b", "twice"], y="rent")
    with pytest.raises(ValueError, match=r"Columns 0, 2 are.*names=data.x_keys"):
        fit_linear(data.X, data.y)
    with pytest.raises(ValueError, match=r'Columns "a", "twice" are.*x=\["a", "b"\] to load_xy'):
        fit_linear(data.X, data.y, names=data.x_keys)


def test_l1_says_where_a_ridge_is_to_be_had(X, y):
    with pytest.raises(ValueError, match="For a ridge, use fit_linear"):
        fit_l1(X.assign(c=1), y)
