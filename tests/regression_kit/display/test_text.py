import numpy as np
import pytest

from regression_kit.display.text import number, table, width, wrapped


@pytest.mark.parametrize(
    ("value", "options", "text"),
    [
        (-0.8, {}, "−0.8"),
        (-0.001, {"decimals": 2}, "0.00"),
        (-6.5, {"decimals": 2}, "−6.50"),
        (12345.6, {}, "12,346"),
        (999.9, {}, "1,000"),
        (90.934, {"digits": 4}, "90.93"),
        (2.5e7, {}, "2.5e+07"),
        (np.inf, {}, "inf"),
    ],
)
def test_number(value, options, text):
    assert number(value, **options) == text


def test_a_table_is_aligned_by_display_width(capsys):
    table(["列", "weight"], [["気温", -0.123456], ["area", np.int64(12)], ["a\nb", "+1.50"]])
    lines = capsys.readouterr().out.splitlines()
    assert lines == ["列     weight", "気温  −0.1235", "area       12", "a b     +1.50"]
    assert len(set(map(width, lines))) == 1


def test_a_notebook_gets_a_real_table_in_which_names_stay_text(monkeypatch):
    shown = {}
    monkeypatch.setattr("regression_kit.display.text.in_a_notebook", lambda: True)
    monkeypatch.setattr("IPython.display.display", lambda bundle, raw: shown.update(bundle))
    table(["列", "w"], [["<b>$a$", 1.5]])
    assert shown["text/plain"] == "列        w\n<b>$a$  1.5"
    assert 'left">&lt;b&gt;$a$</td><td style="text-align:right">1.5<' in shown["text/html"]
    assert "mathjax_ignore" in shown["text/html"]


def test_a_ragged_table_is_refused():
    with pytest.raises(ValueError, match="one value for each name"):
        table(["a", "b"], [[1]])


def test_wrapping_loses_nothing_and_starts_no_line_with_a_full_stop():
    assert wrapped("Raise λ, or lower the degree.", 14) == ["Raise λ, or", "lower the", "degree."]
    text = "重みが 13 個あるのに、点は 10 個しかありません。「λ」を大きくしてください。"
    for columns in range(8, 30):
        lines = wrapped(text, columns)
        assert "".join(lines).replace(" ", "") == text.replace(" ", "")
        assert all(width(line) <= columns and line[0] not in "、。」" for line in lines)
