"""Let pandas read a long table whose layout is known.

pandas is trusted only with lines that are all samples. Anything else, such as a short row, a
subtotal or a stray quote, sends the file back to be read row by row.
"""

import io
import re
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from regression_kit.tables.cells import GAPS, kind_of
from regression_kit.tables.columns import Cells, Column, Table, written_columns
from regression_kit.tables.rows import COMMENT, SPACES, WIDE_SPACES, Row, split_rows
from regression_kit.tables.summaries import may_hold_summaries, summary_lines

ISO_DATE = re.compile(r"\d{4}([-/])\d\d?\1\d\d?([ T]\d\d?:\d\d[:.\d]*(Z|[+-]\d\d:?\d\d)?)?")
# pandas 2 keeps 17 digits, leading zeros included, so it is not given 0.000000000000000012.
PLAIN = r"(?![-+]?0?[.,]0000\d{13})[-+]?\d*[MARK]?\d*([eE][-+]?\d+)?"
TAIL_LINES = 40


def read_bulk(
    content: bytes, start: int, first_line: int, top: list[Column]
) -> tuple[Table, list[int], list[Row]] | None:
    """Return the table that begins at byte `start`, its closing notes and its closing comments.

    `top` has the columns of its first rows.
    """
    delimiter = top[0].delimiter
    tail = content[max(start, len(content) - 100_000) :].splitlines(keepends=True)[1:][-TAIL_LINES:]
    comments: list[Row] = []
    try:
        rows = list(split_rows(map(bytes.decode, tail), delimiter, comments))
        closing = summary_lines(rows)
        last = max(row.line for row in rows if row.line not in closing)
        closing = {line for line in closing if line > last}
        body = content[: len(content) - sum(map(len, tail[last:]))]
        cells = None if delimiter == WIDE_SPACES else _parse(body, start, top)
    except ValueError:
        return None
    if cells is None or not _all_samples(body, start, top, cells):
        return None
    lines: Any = range(first_line, first_line + len(cells[0]))
    shift = lines[-1] - last
    if len(empty := _empty_rows(cells)):
        lines = np.delete(np.arange(lines.start, lines.stop), empty)
        cells = [
            np.delete(c, empty) if isinstance(c, np.ndarray) else [c[i] for i in lines - first_line]
            for c in cells
        ]
    columns = written_columns([c.headings for c in top], cells, delimiter, top[0].file_mark)
    comments = [Row(line + shift, text) for line, text in comments]
    return Table(columns, lines), [line + shift for line in closing], comments


def _parse(body: bytes, start: int, top: list[Column]) -> list[Cells] | None:
    """Return floats or datetimes for each column that is plainly written, and text for the rest."""
    import pandas as pd

    delimiter = top[0].delimiter
    marks = [c.style.mark(c.file_mark, delimiter) for c in top if c.style.marks or c.style.doubtful]
    # Until some cell shows the decimal mark, pandas gets one that no number has.
    mark = next(filter(None, marks), "." if delimiter == "," else "^")
    gaps = {form for gap in GAPS for form in (gap, gap.upper(), gap.title())} | {"NaN", "#DIV/0!"}
    gaps |= {cell for column in top for cell in column.counts if kind_of(cell) == "gap"}
    gaps -= {""} if delimiter == SPACES else set()  # there, only a short row has an empty cell

    def written(matches: Callable[[str], object], holds: str) -> list[int]:
        alike = [c for c in top if c.written_as == holds]
        return [c.position for c in alike if all(s in gaps or matches(s.strip()) for s in c.counts)]

    dates = written(ISO_DATE.fullmatch, "dates")
    numbers = written(re.compile(PLAIN.replace("[MARK]", re.escape(mark))).fullmatch, "numbers")
    while True:
        typed: list[Any] = numbers + dates
        stream = io.BytesIO(body)
        stream.seek(start)
        with warnings.catch_warnings(action="ignore"):  # of mixed columns, which are read again
            frame = pd.read_csv(
                stream,
                sep=r"\s+" if delimiter == SPACES else delimiter,
                header=None,
                decimal=mark,
                converters={i: str for i in range(len(top)) if i not in typed},
                parse_dates=dates,
                date_format="ISO8601",
                na_values=dict.fromkeys(typed, list(gaps)),
                keep_default_na=False,
                skipinitialspace=True,
                skip_blank_lines=False,
            )
        if frame.shape[1] != len(top):
            return None
        read = [i for i in typed if frame[i].dtype.kind in ("M" if i in dates else "if")]
        if read == typed:
            return [
                np.asarray(frame[i].values) if i in read else np.asarray(frame[i]).tolist()
                for i in frame
            ]
        numbers, dates = [i for i in numbers if i in read], [i for i in dates if i in read]


def _all_samples(body: bytes, start: int, top: list[Column], cells: list[Cells]) -> bool:
    """Whether each line became one full row, and none is a comment, a header or a summary."""
    delimiter, width, rows = top[0].delimiter, len(top), len(cells[0])
    texts = {i: "\n".join(c) for i, c in enumerate(cells) if not isinstance(c, np.ndarray)}
    for i, text in texts.items():
        if text.count("\n") >= rows or "\r" in text:  # a quote has swallowed a line end
            return False
        if top[i].written_as in ("dates", "times") and i:
            continue
        if may_hold_summaries(text) or any(name in cells[i] for name in top[i].headings):
            return False
    if any(COMMENT.match(cell + ",") for cell in re.findall(r"\n(\s*[#%/].*)", texts.get(0, ""))):
        return False
    # pandas pads a short row with gaps, so count the delimiters if the last column has any.
    if "" in cells[-1] if width - 1 in texts else np.isnan(cells[-1]).any():
        if delimiter == SPACES:
            return width - 1 not in texts
        found = np.count_nonzero(np.frombuffer(body, np.uint8, offset=start) == ord(delimiter))
        if found - sum(text.count(delimiter) for text in texts.values()) != rows * (width - 1):
            return False
    numbers = [c for c in cells if isinstance(c, np.ndarray) and c.dtype.kind != "M"]
    sums = (np.isclose(2 * c[-1], np.nansum(c), 1e-3) for c in numbers if not np.isnan(c[-1]))
    return not (numbers and all(sums))  # a total with no label


def _empty_rows(cells: list[Cells]) -> np.ndarray:
    rows = np.arange(len(cells[0]))
    for column in sorted(cells, key=lambda column: not isinstance(column, np.ndarray)):
        if isinstance(column, np.ndarray):
            rows = rows[np.isnan(column)[rows]]
        else:
            rows = rows[[not column[row].strip() for row in rows.tolist()]]
    return rows
