"""The checking engine, whatever the exercise. tests/answers has the exercises' own cases."""

import random
import sys
import warnings

import numpy as np
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from helpers import check, fit_linear, hint, progress, with_stand_in
from helpers.exercises import feedback, running
from helpers.exercises.catalogue import catalogue
from helpers.exercises.results import argument_names
from tests.answers import RIGHT


def blank(*arguments):
    """Still to do."""
    raise NotImplementedError


def only_pass(*arguments):
    """Still to do."""
    pass


def mse(y, y_hat):
    return np.mean((y - y_hat) ** 2)


def notebook(source, **variables):
    namespace = {"np": np, **variables}
    exec(source, namespace)
    return namespace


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


def test_the_exercises_keep_their_signatures_and_have_hints():
    for name, *arguments in map(str.split, SIGNATURES.split("|")):
        assert argument_names(catalogue()[name]) == arguments
    assert {len(exercise.hints) for exercise in catalogue().values()} <= {2, 3}


@pytest.mark.parametrize("name", catalogue())
def test_what_can_go_wrong_in_any_exercise(name):
    exercise = catalogue()[name]
    answer = next(function for key, function in RIGHT if key == name)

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

    assert check(blank, name).status == check(only_pass, name).status == "todo"
    assert check(with_stand_in(blank, name)).status == "todo"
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
        result = check(function, name)
        assert (result.status, result.slip) == ("wrong", slip), result.message
    assert check(exercise.reference).slip == "kit"
    assert check(altered(lambda part: part * 1.001 + 0.001), name).status == "wrong"


def test_the_kits_solver_is_refused_but_supplied_functions_are_not():
    assert check(lambda x, y: fit_linear(x, y).weights, "fit_line").slip == "kit"
    fit_line = catalogue()["fit_line"].reference
    assert check(lambda x, y: fit_line(x, y), "fit_line_moments").slip == "kit"
    at = check(lambda x, y, at: np.dot(fit_line(x, y), [1, at]), "predict_temperature")
    assert at.status == "correct"


def test_a_check_leaves_the_notebook_alone(capsys):
    variables = notebook(
        """
def helper():
    global count
    count += 1
    data[:] = rng.normal(size=3) + np.random.rand() + random.random()
    log.append(1)

def mse(y, y_hat):
    global new
    new = helper()
    np.random.seed(1)
    print(np.float64(1) / 0)
    return np.mean((y - y_hat) ** 2)
""",
        random=random,
        rng=np.random.default_rng(0),
        data=np.zeros(3),
        log=[],
        count=0,
    )
    np.random.seed(5)
    python_state, tracer = random.getstate(), sys.gettrace()
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert check(variables["mse"]).status == "correct"
    assert (variables["count"], variables["log"], variables["data"].any()) == (0, [], False)
    assert "new" not in variables
    assert variables["rng"].random() == np.random.default_rng(0).random()
    assert np.random.rand() == np.random.RandomState(5).rand()
    assert (random.getstate(), sys.gettrace()) == (python_state, tracer)
    assert capsys.readouterr().out == ""


def test_an_error_shows_the_students_own_line_as_text():
    def broken(y, y_hat):
        return float("<img src=x>")

    result = check(broken, "mse")
    assert 'return float("<img src=x>")' in result.message
    assert "ValueError" in result.message
    assert "<img" not in result._repr_html_()
    assert "Wrong" in result._repr_html_()


def test_an_unknown_slip_shows_an_input_and_both_results():
    y, y_hat = catalogue()["mse"].cases(np.random.default_rng(0))[0]
    result = check(lambda y, y_hat: 1234.5, "mse")
    assert result.slip == "unknown"
    for part in ("y_hat = [", "1234.5", f"{mse(y, y_hat):.7g}"):
        assert part in result.message


def test_pointers_for_a_missed_return_and_pythons_own_sum():
    assert check(lambda y, y_hat: mse(y, y_hat) if len(y) < 5 else None, "mse").slip == "unset"
    slow = check(lambda y, y_hat: sum((y - y_hat) ** 2) / len(y), "mse")
    assert (slow.status, "np.sum" in slow.message) == ("correct", True)


def test_an_endless_loop_is_stopped(monkeypatch):
    def endless(y, y_hat):
        while True:
            try:
                y = y + 1
            except Exception:
                continue

    monkeypatch.setattr(running, "SECONDS", 0.05)
    assert check(endless, "mse").slip == "slow"


def test_a_slip_in_an_earlier_exercise_is_traced_to_it():
    variables = notebook(
        """
def polynomial_features(x, degree):
    return np.vander(x, degree + 1)

def fit_polynomial(x, y, degree):
    return np.linalg.lstsq(polynomial_features(x, degree), y)[0]
"""
    )
    assert "`polynomial_features`" in check(variables["fit_polynomial"]).message
    variables["polynomial_features"] = with_stand_in(blank, "polynomial_features")
    assert check(variables["fit_polynomial"]).status == "correct"


def test_hints_come_in_order_and_stay_on_the_last(monkeypatch):
    monkeypatch.setattr(feedback, "_hints_given", feedback.Counter())
    hints = catalogue()["mse"].hints
    for expected in (*hints, hints[-1]):
        assert expected in hint("mse")


def test_misuse_is_explained():
    with pytest.raises(ValueError, match=r"no exercise called 'msee'.*fit_line"):
        hint("msee")
    with pytest.raises(ValueError, match="without calling it"):
        check(1.5)


def test_progress_and_strict_marking(monkeypatch):
    functions = blank, blank, blank, lambda x, y: (0, 0), mse
    table = progress(1, *functions)
    assert [result.status for result in table.results] == ["todo"] * 3 + ["wrong", "correct"]
    assert "1 of 5" in repr(table)
    monkeypatch.setenv("REGRESSION_KIT_STRICT", "1")
    with pytest.raises(AssertionError, match=r"Not correct: split, .*fit_line_correlation\n"):
        progress(1, *functions)
    assert check(mse).status == "correct"


def test_only_a_function_that_cannot_run_gets_a_stand_in():
    def summed(y, y_hat):
        return np.sum((y - y_hat) ** 2)

    assert with_stand_in(mse) is mse
    assert with_stand_in(summed, "mse")(np.array([1.0, 3.0]), np.zeros(2)) == 10
    broken = with_stand_in(lambda y, y_hat: y - y_hat, "mse")
    assert broken(np.array([1.0, 3.0]), np.zeros(2)) == 5
    assert check(broken).slip == "shape"
    singular = with_stand_in(lambda X: np.c_[np.zeros(len(X)), X], "design_matrix")
    assert singular(np.array([[2.0]])).tolist() == [[1, 2]]


def test_a_right_answer_in_lists_reaches_the_lesson_as_an_array():
    listed = with_stand_in(lambda X: [[1, *row] for row in X], "design_matrix")
    assert listed(np.ones((3, 2))).shape == (3, 3)
    assert check(listed).status == "correct"


def test_a_notice_follows_a_stand_ins_results_until_they_are_replaced():
    shell = InteractiveShell.instance()

    def has_notice(source):
        with capture_output() as output:
            shell.run_cell(source).raise_error()
        return any("stand-in for `mse`" in shown.data["text/plain"] for shown in output.outputs)

    try:
        assert not has_notice("import numpy as np\nfrom helpers import *\ny = np.ones(3)")
        assert not has_notice("def mse(y, y_hat):\n    raise NotImplementedError")
        assert not has_notice("mse = with_stand_in(mse)\ncheck(mse)")
        assert has_notice("error = mse(y, 2 * y)")
        assert has_notice("error = 2 * error")
        assert not has_notice("print([error for error in y])")
        assert not has_notice("def mse(y, y_hat):\n    return np.mean((y - y_hat) ** 2)")
        assert has_notice("print(error)")
        assert not has_notice("error = mse(y, 2 * y)\nprint(error)")
        assert not has_notice("print(error)")
    finally:
        InteractiveShell.clear_instance()
