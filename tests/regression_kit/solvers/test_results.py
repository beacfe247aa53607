import copy
import dataclasses
import pickle

import numpy as np
import pytest

import helpers as kit

x = np.linspace(0, 1, 12)
y = np.sin(6 * x)
RESULTS = {
    "fit_linear": lambda: kit.fit_linear(x, y, kit.GaussianBasis(3)),
    "fit_l1": lambda: kit.fit_l1(x, y),
    "fit_bayes": lambda: kit.fit_bayes(x, y, kit.PolynomialBasis(2), prior_sd=1, noise_sd=1),
    "fit_kernel": lambda: kit.fit_kernel(x, y, kit.GaussianKernel(1), 0.1),
    "loocv": lambda: kit.loocv(x, y),
    "sweep_degree": lambda: kit.sweep_degree(x, y, np.arange(3)),
    "sweep_kernel": lambda: kit.sweep_kernel(x, y, [1], [0.1]),
    "unit_range": lambda: kit.unit_range(x),
    "standardising": lambda: kit.standardising(np.c_[x, y]),
}


def assert_unchangeable(result):
    for name in (name for name in vars(result) if not name.startswith("_")):
        value = getattr(result, name)
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(result, name, 0)
        if isinstance(value, np.ndarray):
            with pytest.raises(ValueError, match="read-only"):
                value[...] = 0
            with pytest.raises(ValueError, match="WRITEABLE"):
                value.flags.writeable = True
        elif dataclasses.is_dataclass(value):
            assert_unchangeable(value)
        else:
            assert isinstance(value, int | float | tuple | None)


@pytest.mark.parametrize("name", RESULTS)
def test_no_part_of_a_result_or_of_its_copies_can_be_changed(name):
    result = RESULTS[name]()
    for version in (result, copy.deepcopy(result), pickle.loads(pickle.dumps(result))):
        assert_unchangeable(version)
