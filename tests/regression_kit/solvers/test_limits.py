"""A request past a limit is refused before its work starts."""

import itertools
import tracemalloc

import numpy as np
import pytest

from helpers import (
    BasisKernel,
    FourierBasis,
    GaussianBasis,
    GaussianKernel,
    HaarBasis,
    PolynomialBasis,
    PolynomialKernel,
    fit_kernel,
    fit_l1,
    fit_linear,
    loocv,
    sweep_degree,
    sweep_kernel,
)

x = np.linspace(0, 1, 300)


@pytest.mark.parametrize(
    ("job", "message"),
    [
        (lambda: sweep_degree(x, x, range(10**8)), "limit of 10,000"),
        (lambda: sweep_degree(x, x, itertools.count()), "limit of 10,000"),
        (lambda: sweep_degree(x, x, [1, 10**8]), "limit of 10,000"),
        (lambda: sweep_degree(x, x, [250]), "limit of 200"),
        (lambda: sweep_kernel(x, x, range(1, 10**9), [1]), "sigmas has more"),
        (lambda: sweep_kernel(x, x, [1], range(10**9)), "ridges has more"),
        (lambda: PolynomialKernel(10**6), "limit of 200"),
        (lambda: PolynomialBasis(10**6), "limit of 200"),
        (lambda: GaussianBasis(10**9), "limit of 100,000"),
        (lambda: FourierBasis(10**9), "limit of 100,000"),
        (lambda: HaarBasis(10**9), "limit of 30"),
        (lambda: fit_linear(x, x, FourierBasis(10**5), 1), "too large"),
        (lambda: fit_l1(x, x, HaarBasis(30)), "too large"),
        (lambda: loocv(x, x, HaarBasis(30), 1), "too large"),
        (lambda: fit_kernel(x, x, BasisKernel(HaarBasis(30, (0, 1))), 1), "too large"),
        (lambda: GaussianKernel(1)(np.ones(10**5), np.ones(10**5)), "too large"),
        (lambda: fit_linear(100 * x, x, PolynomialBasis(200), 1), "cannot be solved accurately"),
    ],
)
def test_a_huge_request_is_refused_with_little_memory(job, message):
    tracemalloc.start()
    try:
        with pytest.raises(ValueError, match=message):
            job()
        assert tracemalloc.get_traced_memory()[1] < 2e7
    finally:
        tracemalloc.stop()
