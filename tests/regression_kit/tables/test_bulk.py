"""pandas reads the long files. It must give just what reading row by row gives."""

import re
from itertools import pairwise

import numpy as np
import pytest
from numpy.testing import assert_allclose

from regression_kit.tables import text as reader

ROWS = 400


def lines():
    values = np.random.default_rng(0).normal(size=(ROWS, 2)).round(4)
    days = np.datetime64("2024-01-01T00:00") + np.arange(ROWS) * 90
    rows = [f"s{i},{day},{a},{b}" for i, (day, (a, b)) in enumerate(zip(days, values, strict=True))]
    return ["Title", "", "name,when,a,b", *rows]


@pytest.fixture
def both_ways(load, monkeypatch, capsys):
    """Check that both ways agree. Return the report or refusal, and whether pandas was trusted."""

    def compare(text, **options):
        outcomes, trusted, read_bulk = [], [], reader.read_bulk
        monkeypatch.setattr(
            reader, "read_bulk", lambda *given: trusted.append(read_bulk(*given)) or trusted[-1]
        )
        for limit in (10**9, 0):
            monkeypatch.setattr(reader, "BULK_BYTES", limit)
            try:
                outcomes.append((np.c_[*load(text, **options)], capsys.readouterr().out))
            except ValueError as error:
                outcomes.append((0, str(error)))
        assert outcomes[0][1] == outcomes[1][1]
        assert_allclose(outcomes[0][0], outcomes[1][0], rtol=1e-14)
        return outcomes[0][1], any(trusted)

    return compare


@pytest.mark.parametrize(
    ("line", "said", "quick"),
    [
        ("summer,2024-05-01,1,2", "401 rows", True),
        ('"s, t",2024-05-01,1,', "line 301, column 3 'b': the value is missing", True),
        ("s,2024-05-01,***,2", "line 301, column 2 'a': the value is missing", True),
        ("s,2024-05-01,-9999,2", "line 301, column 2 'a': -9999 is far", True),
        ("s,2024-05-01,1x,2", "line 301, column 2 'a': '1x' is not a number", True),
        ("s,2024-05-01,True,2", "line 301, column 2 'a': 'True' is not a number", True),
        ("s,2024-05-01,inf,2", "line 301, column 2 'a'.*inf", True),
        ("s,2024-05-01,１.５,2", "401 rows", True),
        ("s,2024-02-30,1,2", "line 301, column 1 'when'.*calendar", True),
        ("s,2024-05-01 24:00,1,2", "401 rows", True),
        ("s,2024-05-01T09:00+09:00,1,2", "401 rows", True),
        ("s,,1,2", "line 301, column 1 'when': the value is missing", True),
        (",,,", "400 rows", True),
        ("", "400 rows", True),
        ("s,2024-05-01,1", "line 301 is short", True),
        ('"s, t, u",2024-05-01,1', "line 301 is short", True),
        ("s,2024-05-01,1,#VALUE!", "line 301, column 3 'b': the value is missing", True),
        ("s,2024-05-01,1,2,3", "line 301 has 5 values", False),
        ('"s,2024-05-01,1,2', "line 301: a quote", False),
        ('"s\nt",2024-05-01,1,2', "401 rows", False),
        ("#s,2024-05-01,1,2", "comments: line 301", True),
        ("// s,2024-05-01,1,2", "comments: line 301", False),
        ("name,when,a,b", "header again: line 301", False),
        ("Subtotal,,1,2", "total or a closing note: line 301", False),
    ],
)
def test_an_odd_line_far_down(both_ways, line, said, quick):
    rows = lines()
    rows.insert(300, line)
    message, trusted = both_ways("\n".join(rows), x=["when", "a"], y="b")
    assert re.search(said, message) and trusted == quick
    both_ways("\n".join(rows), x=["when", "a"], drop_missing=True)


@pytest.mark.parametrize("ending", ["", "\n\n\n", "\nTotal,,1,2\nSD,,1,2\n\nSource: us\n# end\n"])
@pytest.mark.parametrize(
    "changes",
    [{}, {",": "\t"}, {",": " "}, {",": ", "}, {",": ";", ".": ","}, {"\n": "\r"}, {"\n": ",\r\n"}]
    + [{"\n": "\r\r\n"}],
)
def test_ways_to_save(both_ways, changes, ending):
    text = ("\n".join(lines()) + "\n" + ending).translate(str.maketrans(changes))
    report, trusted = both_ways(text, encoding="utf-16" if ending else "utf-8-sig")
    assert "400 rows" in report and trusted


@pytest.mark.parametrize("rows", [30, 3000])
@pytest.mark.parametrize(("usual", "last"), [("0", "1,375"), ("987", "1.375")])
def test_a_doubtful_mark_is_refused_however_late(both_ways, rows, usual, last):
    text = "t\tU\n" + "".join(f"{i}\t{usual}\n" for i in range(rows)) + f"{rows}\t{last}\n"
    assert f"line {rows + 2}, column 1 'U': '{last}' is ambiguous" in both_ways(text)[0]


def test_small_numbers_written_out_keep_their_digits(both_ways):
    assert both_ways("".join(f"{i},{(i + 1) / 7e15:.30f}\n" for i in range(ROWS)))[1]


def test_recurring_text_stays_as_written(both_ways):
    text = "".join(f"{'TRUE' if i % 3 else 'FALSE'},{i % 7},{i % 5}\n" for i in range(ROWS))
    report, trusted = both_ways(text)
    assert "column 0 (text)" in report and trusted


def test_a_total_with_no_label(both_ways):
    text = "".join(f"{i % 7},{i % 5}\n" for i in range(350)) + "1050,700\n"
    assert "350 rows" in both_ways(text)[0]
    text = "".join(f"s{i},{i}.0,{2 * i}.0\n" for i in range(351)) + ",175.0,350.0\n"
    assert "351 rows" in both_ways(text)[0]


@pytest.mark.parametrize("seed", range(12))
def test_the_lines_may_be_shared_out_at_any_bytes(both_ways, monkeypatch, seed):
    rng, rows = np.random.default_rng(seed), lines()
    odd = ["", ",,,", "s,2024-05-01,1", '"s, t",2024-05-01,***,2', "s,2024-05-01T09:00+09:00,1,2"]
    odd += ['"s\nt",2024-05-01,1,2', "s,2024-05-01,True,2"] * (seed % 3 == 0)
    for place in rng.integers(250, 350, 20):
        rows[place] = rng.choice(odd)
    text = ["\n", "\r\n", "\r"][seed // 4].join([*rows, ""])
    text = re.sub(r"s\d*(\d),", r"s\1,", text) if seed % 2 else text  # labels that repeat

    def in_many_shares(job, size, _width):
        ends = sorted({0, size, *rng.integers(size // 2, size, 60).tolist()})
        return [job(range(*pair)) for pair in pairwise(ends)]

    monkeypatch.setattr("regression_kit.tables.bulk.over_rows", in_many_shares)
    _, quick = both_ways(text, x=["when", "a"], drop_missing=True)
    assert quick or seed % 3 == 0


def test_labels_that_turn_into_numbers_stay_as_written(both_ways):
    labels = [*"abcd" * 400, *["01", "1", "1.0"] * 100]
    text = "kind,a,b\n" + "".join(f"{s},{i % 7},{i % 5}\n" for i, s in enumerate(labels))
    report, trusted = both_ways(text)
    assert "1,900 rows" in report and "'kind' (text)" in report and trusted
