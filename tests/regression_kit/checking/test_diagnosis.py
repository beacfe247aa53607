"""Naming slips, on an exercise that declares none and on the course's own."""

from dataclasses import replace

import numpy as np
import pytest

from regression_kit.checking import Checker
from regression_kit.checking.spec import Exercise, Slip
from tests.regression_kit.checking.kit import CHECKER, notebook, verdict_on


def moments(a, b):
    return np.sum(a * b**2), np.outer([1, 2], [np.sum(a), np.sum(b), np.sum(a * b)])


def exercise(**fields):
    def cases(rng):
        return [tuple(rng.normal(3, 2, (2, n))) for n in (3, 7, 12, 31)]

    return Checker({"moments": Exercise(moments, ("m", "table"), cases, ("A hint.",), **fields)})


def changed(m=lambda m, N: m, table=lambda table, N: table):
    return lambda a, b: (m(moments_of(a, b)[0], len(a)), table(moments_of(a, b)[1], len(a)))


def moments_of(a, b):
    return a @ b**2, np.outer([1, 2], [a.sum(), b.sum(), a @ b])


@pytest.mark.parametrize(
    ("function", "slips", "words"),
    [
        (changed(lambda m, N: 2 * m / N), "factor", "`m` is 2/N times"),
        (changed(lambda m, N: -m / 2), "sign+factor", "factor of 1/2"),
        (changed(lambda m, N: -m, lambda t, N: t.T), "sign+shape", "transposed"),
        (changed(table=lambda t, N: t[:, ::-1]), "reversed", "reverse order"),
        (lambda a, b: moments_of(b, a)[::-1], "swapped+order", "`a` and `b` have changed places"),
        (lambda a, b: moments_of(a, a), "mistyped", "`a` where `b` belongs"),
        (lambda a, b: moments_of(a[-1:], b[-1:]), "one-sample", "`=` for `+=`"),
        (lambda a, b: moments_of(a[1:], b[1:]), "skips-a-sample", "first sample"),
        (changed(lambda m, N: 3.7 * m / N), "factor", "3.7/N times"),
        (changed(lambda m, N: m * N / (N - 1)), "factor", "N/(N − 1)"),
        (changed(lambda m, N: m + 1), "offset", "plus 1"),
        (changed(lambda m, N: m**2), "squared", "Your `table` is right"),
        (changed(lambda m, N: 7), "constant", "is 7 whatever"),
        (changed(table=lambda t, N: t * [1, 1, 0]), "partly", "Only the last entry or column"),
        (lambda a, b: moments_of(a, np.ones(len(a))), "unused", "never uses its argument `b`"),
        (changed(lambda m, N: np.sin(m)), "unknown", "The expected result:"),
    ],
)
def test_general_slips_need_no_declaration(function, slips, words):
    verdict = exercise().check(function, "moments")
    assert "+".join(verdict.slips) == slips
    assert words in verdict.message


def test_a_teachers_slip_combines_with_the_general_changes():
    unsquared = Slip("unsquared", "Square b.", lambda a, b: (a @ b, moments(a, b)[1]))
    verdict = exercise(slips=[unsquared]).check(
        lambda a, b: (moments_of(a, b)[1], -a @ b), "moments"
    )
    assert verdict.slips == ("unsquared", "order", "sign")
    assert verdict.message.startswith("There are 3 things to mend. (1) Square b. (2)")


def test_verify_finds_slips_that_are_right_or_alike_and_steps_that_are_wrong():
    def double(a, b):
        return 2 * moments(a, b)[0], moments(a, b)[1]

    slips = [Slip("harmless", "…", moments), Slip("one", "…", double), Slip("two", "…", double)]
    harmless, alike = exercise(slips=slips).verify("moments")
    assert "`harmless` passes as correct" in harmless
    assert "`two` is taken for `one`" in alike
    assert "does not pass" in exercise(steps={"result": double}).verify("moments")[0]
    with pytest.raises(ValueError, match="does not return m, table"):
        exercise(steps={"result": lambda a: a[99]}).verify("moments")


FIT = """
def fit_polynomial(x, y, degree):
    return np.linalg.lstsq(polynomial_features(x, degree), y)[0]
"""


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return np.vander(x, degree + 1)", "not right yet"),
        ("raise NotImplementedError", "not written yet"),
        ("pass", "not written yet"),
    ],
)
def test_a_failure_in_an_earlier_exercise_is_traced_to_it(body, words):
    verdict = verdict_on("fit_polynomial", f"def polynomial_features(x, degree):\n    {body}" + FIT)
    assert verdict.slips == ("earlier",)
    assert "`polynomial_features`" in verdict.message
    assert words in verdict.message


def test_a_helper_that_only_shares_an_exercises_name_is_not_blamed():
    source = "gradient = lambda e: e**2\nmse = lambda y, y_hat: np.sum(gradient(y - y_hat))"
    assert verdict_on("mse", source).slips == ("sum",)


def test_the_kits_version_of_an_earlier_exercise_may_be_built_on():
    supplied = CHECKER.course["polynomial_features"].reference
    assert verdict_on("fit_polynomial", FIT, polynomial_features=supplied).status == "correct"


@pytest.mark.parametrize("name", ["sum", "len", "square"])
def test_an_overwritten_function_is_named(name):
    source = "mse = lambda y, y_hat: sum(square(y - y_hat)) / len(y)"
    assert verdict_on("mse", source, square=np.square).status == "correct"
    verdict = verdict_on("mse", source, **{"square": np.square, name: 0})
    assert verdict.slip == "overwritten"
    assert f"`del {name}`" in verdict.message


def test_an_error_shows_the_students_own_line():
    verdict = verdict_on("mse", "def mse(y, y_hat):\n    return float('oops')")
    assert "line 2 of mse:\n    return float('oops')\nValueError" in verdict.message


@pytest.mark.parametrize(
    ("line", "slip"),
    [
        ("np.mean((y - y_hat) ^ 2)", "caret"),
        ("y.mean - y_hat", "not-called"),
        ("y.shape()", "not-a-function"),
        ("math.pow(y - y_hat, 2)", "math-module"),
        ("np.linalg.inv(np.c_[y, y_hat])", "not-square"),
        ("y @ y[1:]", "product-shapes"),
        ("y @ 2", "product-of-numbers"),
        ("y * y[1:]", "broadcast-error"),
        ("y - y[1:]", "broadcast-error"),
        ("[1, 2] ** 2", "list-arithmetic"),
        ("y[len(y) / 2]", "float-index"),
        ("range(y)", "not-a-count"),
        ("np.ones(3, 1)", "tuple-brackets"),
        ("y[len(y)]", "past-the-end"),
        ("y.sum(axis=1)", "axes"),
        ("[a for a, b in y]", "unpacking"),
        ("[i for i in len(y)]", "not-a-sequence"),
        ("float(y)", "in-one-entry"),
        ("1 if y else 0", "array-in-if"),
        ("[].append(1) + 1", "none-used"),
        ("y.reshape(7, 3)", "reshape"),
        ("np.hstack([y, y[:, None]])", "joining"),
        ("np.mean()", "call-arguments"),
        ("(total := total + 1)", "unset"),
        ("__import__('no_such_package')", "not-installed"),
        ("np.mean((y - yhat) ** 2)", "name"),
    ],
)
def test_an_error_is_explained_in_any_exercise(line, slip):
    assert verdict_on("mse", f"import math\ndef mse(y, y_hat):\n    return {line}").slip == slip


def test_pointers_for_a_missed_return_and_pythons_own_sum():
    short = "mse = lambda y, y_hat: np.mean((y - y_hat) ** 2) if len(y) < 5 else None"
    assert verdict_on("mse", short).slip == "unset"
    slow = verdict_on("mse", "mse = lambda y, y_hat: sum((y - y_hat) ** 2) / len(y)")
    assert (slow.status, "np.sum" in slow.message) == ("correct", True)


def test_slips_that_the_results_cannot_tell_apart_are_offered_as_alternatives():
    source = "predict_dual = lambda new, train, alpha, kernel: np.sum(kernel(train, new) * alpha)"
    message = verdict_on("predict_dual", source).message
    assert "either of two slips" in message
    assert "wrong way round" in message


def test_a_slip_is_not_named_with_a_factor_that_undoes_it():
    """A sum over all but the first sample, with a factor of 1/N, gives these values too."""
    source = "mse = lambda y, y_hat: np.sum(np.delete(y - y_hat, 0) ** 2) / len(y)"
    slips = [slip for slip in CHECKER.course["mse"].slips if slip.key == "sum"]
    checker = Checker({"mse": replace(CHECKER.course["mse"], slips=slips)})
    assert "sum" not in checker.check(notebook(source)["mse"], "mse").slips


@pytest.mark.parametrize(
    ("name", "source", "words"),
    [
        ("design_matrix", "lambda X: np.c_[X, X[:, 0], X[:, 0]]", "one column too many"),
        ("design_matrix", "lambda X: X[:0]", "always empty"),
        ("fit_polynomial", "lambda x, y, degree: y[:2]", "the same for every input"),
        ("mse", "lambda y, y_hat: np.sin(y)", "a value for each sample"),
        ("fit_line", "lambda x, y: (y.mean() - y[0] * x.mean(), y[0])", "`w0` is worked out right"),
        (
            "polynomial_kernel",
            "lambda A, B, degree: degree * (A @ B.T) ** degree",
            "times `degree`",
        ),
    ],
)
def test_what_no_slip_explains_is_measured(name, source, words):
    assert words in verdict_on(name, f"{name} = {source}").message
