import pytest

from regression_kit.checking.syntax import full_width_advice


@pytest.mark.parametrize(
    ("code", "named"),
    [
        ("f（x)", "`（`"),
        ("a =\u30001", "space"),
        ("f(a、b)", "`、`"),
        ("a = (1", ""),
        ("a€", ""),
    ],
)
def test_a_full_width_letter_is_named(code, named):
    with pytest.raises(SyntaxError) as error:
        compile(code, "cell", "exec")
    advice = full_width_advice(str(error.value))
    assert named in advice and bool(advice) == bool(named)
