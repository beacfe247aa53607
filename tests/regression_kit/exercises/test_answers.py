"""Each exercise against the sample answers, and against its own slips."""

import random

import numpy as np
import pytest

from regression_kit.checking import Checker, Observation
from regression_kit.checking.imitating import pairs_of
from regression_kit.checking.verifying import imitated
from regression_kit.exercises import catalogue, find, lesson_of
from tests import answers

COURSE = {name: exercise for name, exercise in catalogue().items() if lesson_of(name)}
CHECKER = Checker(COURSE)
# Students' saved notebooks depend on these.
SIGNATURES = """
split x y n_test rng | fit_line x y | fit_line_moments x y | fit_line_correlation x y | mse y y_hat
| read_stations path | predict_temperature altitude temperature at | gradient w0 w1 x y
| log_likelihood residuals sigma | split_last X y n_test | design_matrix X | solve_normal Phi y
| solve_ridge Phi y lam | polynomial_features x degree | fit_polynomial x y degree
| gaussian_features x centers widths | loocv_error Phi y | best_degree x y degrees
| polynomial_kernel A B degree | gaussian_kernel A B sigma | fit_dual K y lam
| predict_dual X_new X_train alpha kernel
"""
FUNCTIONS = {name: arguments for name, *arguments in map(str.split, SIGNATURES.split("|"))}


def label(value):
    return getattr(value, "__name__", value)


def verdict_on(function, name):
    """Judge from what survives being sent between processes."""
    return CHECKER.judge(Observation.from_json(CHECKER.observe(function, name).to_json()))


@pytest.mark.parametrize(("exercise", "function"), answers.RIGHT, ids=label)
def test_right_answer_is_accepted(exercise, function):
    verdict = verdict_on(function, exercise)
    assert verdict.status == "correct", verdict.message


@pytest.mark.parametrize(("exercise", "slips", "function"), answers.WRONG, ids=label)
def test_wrong_answer_gets_its_diagnosis(exercise, slips, function):
    verdict = verdict_on(function, exercise)
    assert (verdict.status, "+".join(verdict.slips)) == ("wrong", slips), verdict.message


@pytest.mark.parametrize("name", COURSE)
def test_the_reference_passes_and_every_imitation_is_recognised_as_itself(name):
    assert CHECKER.verify(name) == []


@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_slip_that_cannot_be_imitated_has_an_answer_that_shows_it(name):
    """The reports share their slips, so test_reports.py asks this of the five together."""
    shown = {key for other, keys, _ in answers.WRONG if other == name for key in keys.split("+")}
    imitable = (slip for slip in COURSE[name].slips if hasattr(slip, "steps"))
    shown |= {slip.key for slip in imitable if slip.steps or slip.imitations}
    assert {slip.key for slip in COURSE[name].slips} <= shown


@pytest.mark.parametrize("name", [name for name in FUNCTIONS if COURSE[name].steps])
def test_two_slips_at_once_are_explained(name):
    """Another pair, or one slip, may give the same values. Then that is as true an account."""
    exercise, pairs = COURSE[name], list(pairs_of(COURSE[name]))
    general = {"unknown", "unused", "constant", "partly", "offset"}
    for pair in random.Random(0).sample(pairs, min(6, len(pairs))):
        seen = imitated(exercise, CHECKER.prepare(name)[0], pair)
        if all(call.values and np.isfinite(call.values[0]).all() for call in seen.calls):
            assert not general & set(CHECKER.judge(seen).slips), [form.slip.key for form in pair]


def test_the_exercises_keep_their_signatures_and_have_hints():
    assert {name: COURSE[name].arguments for name in FUNCTIONS} == FUNCTIONS
    assert {len(exercise.hints) for exercise in COURSE.values()} <= {2, 3, 4}


def test_a_misspelt_name_gets_the_nearest():
    with pytest.raises(ValueError, match="'loocv_error'"):
        find("loocv")
    with pytest.raises(ValueError, match="'design_matrix'"):
        find("desing_matrix")
    with pytest.raises(ValueError, match="The exercises are .*fit_dual"):
        find("zzz")


@pytest.mark.parametrize("name", FUNCTIONS)
def test_what_can_go_wrong_in_any_exercise(name):
    exercise = COURSE[name]
    answer = next(function for key, function in answers.RIGHT if key == name)

    def altered(change):
        def function(*arguments):
            result = answer(*arguments)
            parts = result if len(exercise.returns) > 1 else [result]
            parts = [change(np.asarray(part)) for part in parts]
            return parts if len(parts) > 1 else parts[0]

        return function

    def changing(*arguments):
        result = answer(*arguments)
        next(a for a in arguments if isinstance(a, np.ndarray))[0] += 1
        return result

    def blank(*arguments):
        raise NotImplementedError

    def only_pass(*arguments):
        """Still to do."""
        pass

    assert CHECKER.check(blank, name).status == CHECKER.check(only_pass, name).status == "todo"
    wrong = {
        "none": lambda *a: None,
        "prints": lambda *a: print(answer(*a)),
        "text": lambda *a: str(answer(*a)),
        "nan": altered(lambda part: part * np.nan),
        "shape": altered(lambda part: np.stack([part] * 3, axis=-1)[None]),
        "kit": lambda *a: exercise.reference(*a),
        "signature": lambda: 0,
        "error": lambda *a: {}[0],
    }
    if name != "read_stations":
        wrong["changes-arguments"] = changing
    for slip, function in wrong.items():
        verdict = CHECKER.check(function, name)
        assert (verdict.status, verdict.slip) == ("wrong", slip), verdict.message
    assert CHECKER.check(exercise.reference, name).slip == "kit"
    assert CHECKER.check(altered(lambda part: part * 1.001 + 0.001), name).status == "wrong"
