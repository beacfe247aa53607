"""Finding the place of a mistake that no slip explains."""

import pytest

from tests.regression_kit.checking.kit import verdict_on

MSE = '''
def mse(y, y_hat):
    """A docstring."""
    print("errors", y - y_hat)
    e = y - y_hat
    {}
'''


@pytest.mark.parametrize(
    ("lines", "line", "words"),
    [
        ("return np.median(e**2)", 6, "Is `np.median` the function"),
        ("return np.mean(e**2) + e[0]", 6, "Something in `np.mean(e ** 2) + e[0]`"),
        ("return np.mean(e / e)", 6, "operators in `e / e`"),
        ("return np.mean(e * y - y_hat)", 6, "brackets in `e * y - y_hat`"),
        ("return np.mean(e**3)", 6, "the number 3"),
        ("return np.mean(e * y)", 6, "Is `y` the variable"),
        ("s = 0\n    for v in e:\n        s += v**2\n        s /= len(e)\n    return s", 7, "loop"),
    ],
)
def test_one_small_mistake_is_placed(lines, line, words):
    verdict = verdict_on("mse", MSE.format(lines))
    assert verdict.status == "wrong"
    assert f"One small change in line {line} " in verdict.message
    assert words in verdict.message


@pytest.mark.parametrize(
    "lines",
    [
        "return np.median(e**3)",
        "for _ in e:\n        e = e * y\n        break\n    return np.median(e)",
        "while len(e) > 99:\n        e = e[1:]\n    return np.median(e**2)",
        "return np.median(e.astype('float') ** 2)",
    ],
)
def test_no_place_is_given_for_two_mistakes_or_for_code_that_is_not_fit_to_edit(lines):
    verdict = verdict_on("mse", MSE.format(lines))
    assert verdict.slips == ("unknown",)
    assert "small change" not in verdict.message


def test_the_edited_copies_print_nothing_and_leave_the_notebooks_data_alone(capsys):
    calls = []
    verdict_on("mse", MSE.format("calls.append(1)\n    return np.median(e**2)"), calls=calls)
    verdict_on("mse", MSE.format("_ = print(e)\n    return np.median(e**2)"))
    assert (calls, capsys.readouterr().out) == ([], "")
