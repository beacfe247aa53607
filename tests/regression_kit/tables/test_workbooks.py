import re
from datetime import date, datetime, time
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from openpyxl import Workbook

from helpers import load_xy
from regression_kit.tables import workbook

TABLE = [["name", "alt", "temp"], ["Ina", 1.234, 23], ["Suwa", 2.345, -3], ["Iida", 3.456, 4]]


@pytest.fixture
def save(tmp_path):
    def save(change=lambda book: None, xml=lambda text: text, **sheets):
        book, path = Workbook(), tmp_path / "book.xlsx"
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        change(book)
        book.save(path)
        with ZipFile(path) as archive:
            parts = {name: archive.read(name).decode() for name in archive.namelist()}
        with ZipFile(path, "w", ZIP_DEFLATED) as archive:
            for name, text in parts.items():
                archive.writestr(name, xml(text))
        return path

    return save


def test_a_sheet_follows_the_rules_of_a_table(save, capsys):
    rows = [["Stations"], [], *([None, *row] for row in TABLE), [None, "Total", "=SUM(C4:C6)", 24]]
    x, y = load_xy(save(Notes=[["Measured in", 2024]], Data=rows))
    assert (x.tolist(), y.tolist()) == ([1.234, 2.345, 3.456], [23, -3, 4])
    report = capsys.readouterr().out
    assert "sheet 'Data'" in report and "closing note: line 7" in report
    with pytest.raises(ValueError, match="line 5, column 1 'alt': '7o' is not a number"):
        load_xy(save(Data=[*TABLE, ["Kiso", "7o", 1]]))
    with pytest.raises(ValueError, match="line 5, column 1 'alt': the value is missing"):
        load_xy(save(Data=[*TABLE, ["Kiso", "#DIV/0!", 1]]))


def test_several_tables_need_a_sheet(save, load):
    path = save(A=TABLE, B=TABLE[:3])
    assert [len(load_xy(path, sheet=sheet).y) for sheet in ("A", "b", 1)] == [3, 2, 2]
    for sheet in (None, "C", 2):
        with pytest.raises(ValueError, match="'A', 'B' with sheet="):
            load_xy(path, sheet=sheet)
    hidden = save(lambda book: setattr(book["B"], "sheet_state", "hidden"), A=TABLE, B=TABLE[:3])
    assert len(load_xy(hidden).y) == 3
    with pytest.raises(ValueError, match="no sheets"):
        load("1,2\n3,4\n", sheet="A")


def test_merged_cells(save):
    def merge(book):
        for cells in ("A1:A2", "B1:C1", "D1:E1", "A3:A4"):
            book["S"].merge_cells(cells)

    rows = [["year", "Tokyo", None, "Osaka"], [None, "low", "high", "low", "high"]]
    rows += [[2001, 1, 9, 2, 8], [None, 3, 7, 4, 6], [2002, 0, 5, 1, 9]]
    data = load_xy(save(merge, S=rows), x=["year", "Tokyo high"], y="Osaka high")
    assert np.c_[*data].tolist() == [[2001, 9, 8], [2001, 7, 6], [2002, 5, 9]]


def test_dates_times_and_percentages(save):
    def as_percent(book):
        for cell in book["S"]["C"]:
            cell.number_format = "0%"

    rows = [["day", "at", "share"], [date(2024, 1, 1), time(0), 0.07]]
    rows.append([datetime(2024, 7, 1), time(12), 0.125])
    x, y = load_xy(save(as_percent, S=rows))
    assert_allclose(x, [2024, 2024.5 - 0.5 / 366], rtol=1e-14)
    assert y.tolist() == [7, 12.5]


def test_a_formula_gives_its_saved_result_or_is_refused(save):
    rows = [["a", "b", "c"], *([i, 5 - i, f"=A{i}*2"] for i in (2, 3, 4))]
    with pytest.raises(ValueError, match=r"line 2, column 2 'c'.*formula with no saved result"):
        load_xy(save(S=rows))
    path = save(
        xml=lambda text: re.sub(r"A(\d)\*2</f><v ?(/>|></v>)", r"A\1*2</f><v>\1.5</v>", text),
        S=rows,
    )
    assert load_xy(path).y.tolist() == [2.5, 3.5, 4.5]


def test_oversized_and_damaged_workbooks(save, monkeypatch):
    with pytest.raises(ValueError, match="damaged workbook"):
        load_xy(save(xml=lambda text: text.replace("</sheetData>", ""), S=TABLE))
    with pytest.raises(ValueError, match="too large"):
        load_xy(save(lambda book: book["S"].cell(1, 16000, "far"), S=TABLE * 100))
    monkeypatch.setattr(workbook, "MAX_UNPACKED_BYTES", 10**6)
    with pytest.raises(ValueError, match="1 MB unpacked"):
        load_xy(save(xml=lambda text: text + " " * 10**6, S=TABLE))


@pytest.mark.parametrize("seed", range(25))
def test_a_table_gives_the_same_numbers_however_it_is_saved(tmp_path, seed):
    rng = np.random.default_rng(seed)
    rows, width = rng.integers(5, 40), rng.integers(2, 5)
    scales = 10.0 ** rng.integers(0, 5, width)
    values = (rng.normal(rng.normal(size=width), size=(rows, width)) * scales).round(
        rng.choice([1, 2, 5])
    )
    values[rng.integers(1, rows), rng.integers(width)] = np.nan
    frame = pd.DataFrame(values, columns=rng.permutation(["高さ", "T (°C)", "a, b", "x2"])[:width])
    extras = {"id": np.arange(rows) + 101, "place": [f"Site {i}" for i in range(rows)], "wave": 3}
    extras["seen"] = pd.date_range("2024-01-01", periods=rows, freq="7h")
    for name in rng.permutation(list(extras))[: rng.integers(5)]:
        frame.insert(int(rng.integers(frame.shape[1] + 1)), name, extras[name])
    paths = [tmp_path / f"{i}.csv" for i in range(6)] + [tmp_path / "book.xlsx"]
    for path in paths[:-1]:
        separator = str(rng.choice([",", ";", "\t", "|"]))
        frame.to_csv(
            path,
            sep=separator,
            decimal=rng.choice([".", "." if separator == "," else ","]).item(),
            index=rng.random() < 0.5,
            na_rep=rng.choice(["", "NA", "-", "#N/A"]),
            quoting=int(rng.integers(2)),
            encoding=rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp932"]),
            lineterminator=rng.choice(["\n", "\r\n"]),
        )
    frame.to_excel(paths[-1], index=seed % 2 == 0, startrow=seed % 3, startcol=seed % 4)
    for path in paths:
        found = np.c_[*load_xy(path, drop_missing=True)]
        assert found.tolist() == values[~np.isnan(values).any(axis=1)].tolist(), path
