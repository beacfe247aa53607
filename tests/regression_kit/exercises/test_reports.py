"""The five reports. Their answers are in tests/answers, and are checked with all the others."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

from helpers import own_data
from regression_kit.checking import Checker
from regression_kit.checking.observations import Observation
from regression_kit.exercises import catalogue
from tests import answers
from tests.regression_kit.exercises.test_answers import CHECKER, label

REPORTS = {
    "line_report": (1, np.random.default_rng(0)),
    "fuji_report": (2, 3.7751),
    "multiple_report": (3,),
    "polynomial_report": (4, range(9)),
    "kernel_report": (5, [0.01, 0.03, 0.1, 0.3, 1], [0.001, 0.01, 0.1, 1, 10]),
}


def run(name, path=None):
    lesson, *arguments = REPORTS[name]
    return catalogue()[name].reference(path or own_data(lesson, "A21007"), *arguments)


def test_each_report_has_many_answers_and_each_slip_has_one():
    for name in REPORTS:
        assert sum(exercise == name for exercise, _ in answers.RIGHT) >= 10
        assert sum(exercise == name for exercise, _, _ in answers.WRONG) >= 15
    declared = {slip.key for name in REPORTS for slip in catalogue()[name].slips}
    shown = {key for name, keys, _ in answers.WRONG if name in REPORTS for key in keys.split("+")}
    assert declared - shown == {"old-figure"}  # which has a test of its own, below


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("name", REPORTS)
def test_each_slip_is_told_from_the_others_on_other_inputs(name, seed):
    assert Checker(catalogue(), seed=seed).verify(name) == []


@pytest.mark.parametrize(
    ("name", "answer"), [row for row in answers.RIGHT if row[0] in REPORTS], ids=label
)
def test_a_right_figure_is_not_blamed_beside_a_wrong_number(name, answer):
    seen = CHECKER.observe(answer, name)
    for call in seen.calls:
        call.values[0] = call.values[0] + 0.37
    assert len(CHECKER.judge(seen).slips) == 1, CHECKER.judge(seen).message


def test_two_sets_are_told_apart_where_a_point_of_each_all_but_coincide():
    checker = Checker(catalogue(), seed=7869436380294478804)
    answer = next(function for _, function in answers.RIGHT if function.__name__ == "both_sets")
    assert checker.check(answer, "multiple_report").status == "correct"


def test_a_figure_made_outside_the_function_is_named():
    fig, ax = plt.subplots(subplot_kw={"xlabel": "observed", "ylabel": "predicted"})

    def report(path):
        table = np.load(path)
        Phi, y, n = np.insert(table[:, :-1], 0, 1, axis=1), table[:, -1], len(table) // 5
        w = np.linalg.lstsq(Phi[:-n], y[:-n], rcond=None)[0]
        ax.scatter(y[-n:], Phi[-n:] @ w)
        return w, np.mean((y[-n:] - Phi[-n:] @ w) ** 2), fig

    assert Checker(catalogue()).check(report, "multiple_report").slips == ("old-figure",)


@pytest.mark.parametrize("name", REPORTS)
def test_a_figure_gets_the_same_verdict_after_passing_between_processes(name):
    answer = next(function for exercise, function in answers.RIGHT if exercise == name)
    sent = Checker(catalogue()).observe(answer, name).to_json()
    assert Checker(catalogue()).judge(Observation.from_json(sent)).status == "correct"
    assert plt.get_fignums() == []


def test_the_loocv_stand_in_equals_the_loop_on_a_students_data():
    x, y = np.load(own_data(4, "A21007"))
    fit = np.polynomial.Polynomial.fit
    misses = [
        [y[i] - fit(np.delete(x, i), np.delete(y, i), degree)(x[i]) for i in range(len(x))]
        for degree in range(9)
    ]
    errors, best, _ = run("polynomial_report")
    assert errors == pytest.approx(np.mean(np.square(misses), axis=1))
    assert best == errors.argmin()


@pytest.mark.parametrize("name", [name for name in REPORTS if name != "fuji_report"])
@pytest.mark.parametrize("array", [np.arange(30.0), np.ones((2, 30)), np.full((30, 2), np.nan)])
def test_a_stand_in_refuses_a_file_that_it_cannot_fit(name, array, tmp_path):
    np.save(tmp_path / "bad.npy", array)
    with pytest.raises(ValueError, match="shape|NaN"):
        run(name, tmp_path / "bad.npy")
    assert plt.get_fignums() == []
