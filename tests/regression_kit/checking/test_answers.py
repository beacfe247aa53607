import pytest

from helpers import check
from helpers.exercises.catalogue import catalogue
from tests import answers


def label(value):
    return getattr(value, "__name__", value)


@pytest.mark.parametrize(("exercise", "function"), answers.RIGHT, ids=label)
def test_right_answer_is_accepted(exercise, function):
    result = check(function, exercise)
    assert result.status == "correct", result.message


@pytest.mark.parametrize(("exercise", "slip", "function"), answers.WRONG, ids=label)
def test_wrong_answer_gets_its_diagnosis(exercise, slip, function):
    result = check(function, exercise)
    assert (result.status, result.slip) == ("wrong", slip), result.message


@pytest.mark.parametrize("exercise", catalogue())
def test_every_declared_slip_has_an_answer_that_shows_it(exercise):
    shown = {slip for name, slip, _ in answers.WRONG if name == exercise}
    assert {slip.key for slip in catalogue()[exercise].slips} <= shown
    assert sum(name == exercise for name, _ in answers.RIGHT) >= 2
