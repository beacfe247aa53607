import numpy as np
import pytest
from numpy.testing import assert_allclose

from helpers import FourierBasis, GaussianBasis, HaarBasis, PolynomialBasis

x = np.array([-1.0, 0.5, 3.0])


def test_each_basis_follows_its_formula():
    assert_allclose(PolynomialBasis(2)(x), [[1, -1, 1], [1, 0.5, 0.25], [1, 3, 9]])
    bumps = GaussianBasis(centers=[0, 1], widths=[1, 2])(x)
    assert_allclose(bumps.T, [x**0, np.exp(-(x**2) / 2), np.exp(-((x - 1) ** 2) / 8)])
    t = 2 * np.pi * x / 7
    waves = [t**0, np.sin(t), np.cos(t), np.sin(2 * t), np.cos(2 * t)]
    assert_allclose(FourierBasis(2, period=7)(x).T, waves)
    r = np.sqrt(2)
    steps = [[1, 1, r, 0], [1, 1, -r, 0], [1, -1, 0, r], [1, -1, 0, -r]]
    assert_allclose(HaarBasis(2, span=(0, 4))([0, 1, 2, 4]), steps)


@pytest.mark.parametrize("levels", range(6))
def test_haar_is_orthonormal(levels):
    Phi = HaarBasis(levels, span=(0, 64))(np.arange(64))
    assert_allclose(Phi.T @ Phi / 64, np.eye(2**levels), atol=1e-12)


def test_placing_fills_in_only_what_is_missing():
    assert GaussianBasis(3).placed(x) == GaussianBasis(centers=[-1, 1, 3], widths=2)
    assert GaussianBasis(3, widths=0.5).placed(x).widths == (0.5,)
    assert GaussianBasis(centers=[0, 5]).placed(x).centers == (0, 5)
    assert GaussianBasis(0).placed(x)(x).shape == (3, 1)
    assert FourierBasis(1).placed(x).period == 4
    assert FourierBasis(1, period=1).placed(x).period == 1
    assert HaarBasis(1).placed(x).span == (-1, 3)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: PolynomialBasis(-1), "never negative"),
        (lambda: PolynomialBasis(1.5), "whole number"),
        (lambda: GaussianBasis(2, centers=[1, 2, 3]), "3 centers"),
        (lambda: GaussianBasis(2, widths=0), "positive"),
        (lambda: GaussianBasis(3, widths=[1, 2]), "one width or 3"),
        (lambda: FourierBasis(2, period=0), "positive"),
        (lambda: HaarBasis(2, span=(1, 1)), "low < high"),
        (lambda: HaarBasis(2)(x), "not placed"),
        (lambda: HaarBasis(2).placed([2, 2]), "no range"),
    ],
)
def test_bad_settings_are_explained(make, message):
    with pytest.raises(ValueError, match=message):
        make()
