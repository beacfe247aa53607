import numpy as np
import pytest
from numpy.testing import assert_allclose

from helpers import standardising, unit_range

x = np.array([-1.0, 0.5, 3.0])


def test_scalings_come_from_the_data_they_are_given():
    assert_allclose(unit_range(x)([-1, 3, 5]), [0, 1, 1.5])
    X = np.column_stack([1.7e9 + x, np.full(3, 0.1)])
    assert_allclose(standardising(X)(X).std(axis=0), [1, 0])
    assert_allclose(standardising(X)(X).mean(axis=0), 0, atol=1e-6)


@pytest.mark.parametrize("scaling", [standardising, unit_range])
@pytest.mark.parametrize(
    ("width", "shape"), [(2, (5, 1)), (2, (5,)), (2, ()), (2, (5, 3)), (1, (5, 2))]
)
def test_another_width_is_refused(rng, scaling, width, shape):
    with pytest.raises(ValueError, match=f"fitted on {width} input"):
        scaling(rng.normal(size=(5, width)))(np.ones(shape))


@pytest.mark.parametrize(
    ("width", "shape"), [(1, ()), (1, (4,)), (1, (4, 1)), (2, (2,)), (2, (4, 2))]
)
def test_the_result_has_the_shape_that_was_given(rng, width, shape):
    assert standardising(rng.normal(size=(5, width)))(np.ones(shape)).shape == shape
