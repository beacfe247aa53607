"""Turn a sheet of an .xlsx workbook into rows, as a spreadsheet would save them in a CSV file."""

import re
import warnings
from bisect import bisect_left
from contextlib import closing, suppress
from datetime import timedelta
from decimal import Decimal
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from regression_kit.language import later, tr
from regression_kit.tables.cells import VALUES, kind_of
from regression_kit.tables.columns import Table
from regression_kit.tables.layout import HEAD_LINES, find_layout
from regression_kit.tables.rows import COMMENT, Row
from regression_kit.tables.text import table_of_rows

MAX_UNPACKED_BYTES = 100 * 10**6
MAX_CELLS = 5 * 10**6


class _Refusal(ValueError):
    """Our own, as against whatever openpyxl raises on a damaged file."""


def read_workbook(path: Path, sheet: int | str | None) -> Table:
    """Return the table on the named sheet, or on the only sheet that has one."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions that go unread
            name, rows = _chosen_sheet(path, sheet)
    except _Refusal:
        raise
    except Exception:
        raise ValueError(
            tr(
                "It is a zip archive or a damaged workbook, and not an .xlsx file that can be "
                "read. Unpack it, or save the sheet again as .xlsx or CSV."
            )
        ) from None
    comments = [row for row in rows if COMMENT.match(row.cells[0] + ",")]
    rows = [row for row in rows if not COMMENT.match(row.cells[0] + ",")]
    table = table_of_rows(rows, comments, find_layout(rows[:HEAD_LINES], [], ","), ",")
    table.notes.insert(0, tr("Read from the sheet {name!r}.", name=name))
    return table


def _chosen_sheet(path: Path, sheet: int | str | None) -> tuple[str, list[Row]]:
    from openpyxl import load_workbook

    with ZipFile(path) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise _too_large()
    with (
        path.open("rb") as file,
        closing(load_workbook(file, read_only=True, keep_links=False)) as formulas,
        closing(load_workbook(file, read_only=True, keep_links=False, data_only=True)) as results,
    ):
        names = [page.title for page in formulas.worksheets]
        if sheet is None:
            shown = [name for name in names if formulas[name].sheet_state == "visible"]
            heads = {name: _rows(formulas[name], results[name], HEAD_LINES) for name in shown}
            found = [name for name in shown if _has_table(heads[name])] or shown[:1]
        else:
            found = [name for name in names if name.strip().casefold() == str(sheet).casefold()]
            with suppress(IndexError, TypeError):
                found = [names[sheet]]  # type: ignore[index]
        if len(found) != 1:
            message = (
                later("Several sheets hold tables. Choose one of {names} with sheet=.")
                if found
                else later("There is no such sheet. Choose one of {names} with sheet=.")
            )
            raise _Refusal(tr(message, names=", ".join(map(repr, found or names))))
        rows = _rows(formulas[found[0]], results[found[0]])
        page: Any = formulas[found[0]]
        with page._get_source() as source:  # a read-only sheet lists no merges
            _fill_down(rows, re.findall(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"', source.read()))
        return found[0], rows


def _fill_down(rows: list[Row], merged: list[bytes]) -> None:
    """Give a cell that is merged down several rows to each of them."""
    from openpyxl.utils import range_boundaries

    lines = [row.line for row in rows]
    for area in merged:
        column, top, _, bottom = (edge or 1 for edge in range_boundaries(area.decode()))
        block = rows[bisect_left(lines, top) : bisect_left(lines, bottom + 1)]
        for row in block[1:] if block and column <= len(block[0].cells) else ():
            row.cells[column - 1] = block[0].cells[column - 1]


def _has_table(rows: list[Row]) -> bool:
    return sum(sum(kind_of(cell) in VALUES for cell in row.cells) > 1 for row in rows) > 1


def _rows(formulas: Any, results: Any, last: int | None = None) -> list[Row]:
    """Return the rows that are not empty, all of one width."""
    formulas.reset_dimensions()  # some programs state them wrongly
    results.reset_dimensions()
    rows, width, seen = [], 0, 0
    saved = enumerate(results.iter_rows(max_row=last), 1)  # read only as far as the last formula
    for line, cells in enumerate(formulas.iter_rows(max_row=last), 1):
        if any(cell.data_type == "f" for cell in cells):
            pairs = zip(cells, next(row for at, row in saved if at == line), strict=True)
            cells = [f if r.value is None and r.data_type == "n" else r for f, r in pairs]
        texts = list(map(_text, cells))
        while texts and not texts[-1].strip():
            texts.pop()
        if texts:
            rows.append(Row(line, texts))
        width, seen = max(width, len(texts)), seen + (len(cells) or 1)
        if max(width * len(rows), seen) > MAX_CELLS:
            raise _too_large()
    return [Row(line, texts + [""] * (width - len(texts))) for line, texts in rows]


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, timedelta):
        minutes, seconds = divmod(value.total_seconds(), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:09.6f}"
    if cell.data_type == "f":
        return value if isinstance(value, str) else "=…"
    if cell.data_type != "n" or value is None:
        return "" if value is None else str(value)
    percent = "%" in re.sub(r'"[^"]*"|\\.', "", cell.number_format)
    digits = f"{Decimal(repr(value)).scaleb(2):f}" if percent else repr(value)
    # A fourth decimal shows that the point in 1.234 is no thousands separator.
    return digits + "0" * (digits[-4:-3] == "." and "e" not in digits) + "%" * percent


def _too_large() -> _Refusal:
    return _Refusal(
        tr(
            "The workbook is too large: the limits are {size:.0f} MB unpacked and {cells:,} cells "
            "on a sheet. Save the sheet as CSV.",
            size=MAX_UNPACKED_BYTES / 1e6,
            cells=MAX_CELLS,
        )
    )
