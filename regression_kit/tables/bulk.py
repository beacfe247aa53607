"""Let pandas read a long table whose layout is known.

pandas is trusted only with samples, empty lines and comments. Anything else, such as a subtotal or
a stray quote, sends the file back to be read row by row.
"""

import io
import re
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from regression_kit.solvers.threads import over_rows
from regression_kit.tables.cells import GAPS, kind_of
from regression_kit.tables.columns import Cells, Coded, Column, Table, written_columns
from regression_kit.tables.rows import COMMENT, SPACES, WIDE_SPACES, Row, split_rows
from regression_kit.tables.summaries import may_hold_summaries, summary_lines

ISO_DATE = re.compile(r"\d{4}([-/])\d\d?\1\d\d?([ T]\d\d?:\d\d[:.\d]*(Z|[+-]\d\d:?\d\d)?)?")
# pandas 2 keeps 17 digits, leading zeros included, so it is not given 0.000000000000000012.
PLAIN = r"(?![-+]?0?[.,]0000\d{13})[-+]?\d*[MARK]?\d*([eE][-+]?\d+)?"
HASHED = re.compile(rb"\n#[^\r\n]*")
OTHER_GAPS = {"NaN", "NaT", "…", "－", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
TAIL_LINES = 40


def read_bulk(
    content: bytes, start: int, first_line: int, top: list[Column]
) -> tuple[Table, list[int], list[Row]] | None:
    """Return the table that begins at byte `start`, its closing notes and its comments.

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
        body, inner = _without_comments(body, start, first_line)
        cells: Any = None if delimiter == WIDE_SPACES else _parse(body, start, top)
        if cells is None or not _all_samples(top, cells):
            return None
        lengths = _lengths(body, start, delimiter, cells)
    except ValueError:
        return None
    lines: Any = range(first_line, first_line + len(cells[0]))
    shift = lines[-1] - last
    if len(empty := _empty_rows(cells)):
        kept = np.ones(len(lines), bool)
        kept[empty] = False
        lines, cells = np.flatnonzero(kept) + first_line, [column[kept] for column in cells]
        lengths = None if lengths is None else lengths[kept]
    short = {}
    if lengths is not None:
        short = {int(row): int(lengths[row]) for row in np.flatnonzero(lengths < len(top))}
    columns = written_columns([c.headings for c in top], cells, delimiter, top[0].file_mark)
    comments = inner + [Row(line + shift, text) for line, text in comments]
    return Table(columns, lines, short=short), [line + shift for line in closing], comments


def _parse(body: bytes, start: int, top: list[Column]) -> list[Cells] | None:
    """Return floats or datetimes for each column that is plainly written, and text for the rest."""
    import pandas as pd

    delimiter = top[0].delimiter
    marks = [c.style.mark(c.file_mark, delimiter) for c in top if c.style.marks or c.style.doubtful]
    # Until some cell shows the decimal mark, pandas gets one that no number has.
    mark = next(filter(None, marks), "." if delimiter == "," else "^")
    gaps = {form for gap in GAPS for form in (gap, gap.upper(), gap.title())} | OTHER_GAPS
    gaps |= {cell for column in top for cell in column.counts if kind_of(cell) == "gap"}
    gaps -= {""} if delimiter == SPACES else set()  # there, only a short row has an empty cell

    def written(matches: Callable[[str], object], holds: str) -> list[int]:
        alike = [c for c in top if c.written_as == holds]
        return [c.position for c in alike if all(s in gaps or matches(s.strip()) for s in c.counts)]

    def whole(parts: list[Any]) -> Any:
        if parts[0].dtype == "category":
            return pd.api.types.union_categoricals(parts)
        return pd.concat(parts, ignore_index=True)

    dates = written(ISO_DATE.fullmatch, "dates")
    numbers = written(re.compile(PLAIN.replace("[MARK]", re.escape(mark))).fullmatch, "numbers")
    labels = [c.position for c in top if c.written_as == "text" and _repeats(c)]
    while True:
        typed: list[Any] = numbers + dates
        texts = [i for i in range(len(top)) if i not in typed]
        # Given any dtype, pandas 2 makes an object of each date, which is slower than a converter.
        by_cell = dates and pd.__version__.startswith("2.")
        kinds: Any = {i: "category" if i in labels else object for i in texts}
        read_csv = partial(
            pd.read_csv,
            sep=r"\s+" if delimiter == SPACES else delimiter,
            header=None,
            decimal=mark,
            dtype=None if by_cell else kinds,
            converters=dict.fromkeys(texts, str) if by_cell else None,
            parse_dates=dates,
            date_format="ISO8601",
            na_values=dict.fromkeys(typed, list(gaps)),
            keep_default_na=False,
            skipinitialspace=True,
            skip_blank_lines=False,
        )
        with warnings.catch_warnings(action="ignore"):  # of mixed columns, which are read again
            shares = _in_shares(read_csv, body, start)
        if {share.shape[1] for share in shares} != {len(top)}:
            return None
        if not by_cell and any(_is_altered(share[i]) for share in shares for i in labels):
            labels = []
            continue
        frame = [whole([share[i] for share in shares]) for i in range(len(top))]
        read = [i for i in typed if frame[i].dtype.kind in ("M" if i in dates else "if")]
        if read == typed:
            pairs = ((column, frame[column.position]) for column in top)
            return [np.asarray(v.values) if c.position in read else _coded(v, c) for c, v in pairs]
        numbers, dates = [i for i in numbers if i in read], [i for i in dates if i in read]


def _in_shares(read: Callable[[io.BytesIO], Any], body: bytes, start: int) -> list[Any]:
    """Read a share of the lines on each thread, as pandas does only for a file on disk."""

    def line_from(at: int) -> int:
        return (body.find(b"\n", start + at - 1) + 1 or len(body)) if at else start

    def job(share: range) -> Any:
        first, last = line_from(share.start), line_from(share.stop)
        # pandas counts the columns in the first line that it sees, so each share gets the table's.
        lead = body[start : line_from(1)] if start < first < last else b""
        lines = io.BytesIO(b"".join([lead, memoryview(body)[first:last]]))
        return read(lines)[1 if lead else 0 :] if first < last else None

    return [share for share in over_rows(job, len(body) - start, 1) if share is not None]


def _repeats(top: Column) -> bool:
    return 2 * len(top.counts) <= len(top.cells) or top.written_as == "times"


def _is_altered(labels: Any) -> bool:
    """Whether pandas has made numbers or truth values of categories such as 01 or TRUE."""
    return labels.cat.categories.inferred_type != "string"


def _coded(texts: Any, top: Column) -> Coded:
    if not _repeats(top):
        return Coded(texts.to_numpy().tolist(), np.arange(len(texts)), is_distinct=False)
    codes, distinct = texts.factorize()
    return Coded(distinct.tolist(), codes, is_distinct=True)


def _without_comments(body: bytes, start: int, line: int) -> tuple[bytes, list[Row]]:
    """Empty the comment lines after byte `start`, which is on `line`, and return them too."""
    comments, parts, at = [], [], 0
    for match in HASHED.finditer(body, start) if body.find(b"#", start) > 0 else ():
        if COMMENT.match(match[0].decode()):
            line += body.count(b"\n", max(at, start), match.end())
            comments.append(Row(line, [""]))
            parts.append(memoryview(body)[at : match.start() + 1])
            at = match.end()
    return b"".join([*parts, memoryview(body)[at:]]) if parts else body, comments


def _all_samples(top: list[Column], cells: list[Cells]) -> bool:
    """Whether each row is one line, and none is a comment, a header or a summary."""
    for column, coded in zip(top, cells, strict=True):
        if not isinstance(coded, Coded):
            continue
        text = "\n".join(coded.texts)
        if text.count("\n") >= len(coded.texts) or "\r" in text:  # a quote has swallowed a line end
            return False
        if column.position and column.written_as in ("dates", "times"):
            continue
        if may_hold_summaries(text, coded[-1]) or any(n in coded.texts for n in column.headings):
            return False
        if not (column.position or coded[-1] or "" in column.counts):  # a summary with no label?
            return False
        marked = [] if column.position else re.findall(r"\n([ \t]*[#%/].*)", text)
        if any(COMMENT.match(cell + ",") for cell in marked):
            return False
    numbers = [c for c in cells if isinstance(c, np.ndarray) and c.dtype.kind != "M"]
    for end in (0, -1):  # a total with no label
        filled = [
            c for c in numbers if abs(c[end]) > np.fmax.reduce(abs(c[1:TAIL_LINES]), initial=0)
        ]
        if any(c[end] > 2 and np.isclose(2 * c[end], np.nansum(c), 1e-3) for c in filled[:3]):
            return False
    return True


def _lengths(body: bytes, start: int, delimiter: str, cells: list[Any]) -> np.ndarray | None:
    """Return each line's number of cells if some are short, since pandas pads them with gaps."""
    last, rows = cells[-1], len(cells[0])
    if not (np.isnan(last).any() if isinstance(last, np.ndarray) else "" in last.texts):
        return None
    if delimiter == SPACES:
        if isinstance(last, Coded):
            raise ValueError("a line is short")
        return None
    data = np.frombuffer(body, np.uint8, offset=start)
    blocks = np.array_split(data, 1 + len(data) // 2**19)  # each stays in the cache
    count = sum(np.count_nonzero(block == ord(delimiter)) for block in blocks)
    quoted = np.zeros(1, int)
    for column in cells:
        if isinstance(column, Coded) and delimiter in "".join(column.texts):
            quoted = (
                quoted + np.array([text.count(delimiter) for text in column.texts])[column.codes]
            )
    if count - quoted.sum() == rows * (len(cells) - 1):
        return None
    is_end = data == ord("\n")
    if b"\r" in body:
        is_end[:-1] |= (data[:-1] == ord("\r")) & ~is_end[1:]
    marks = is_end[np.flatnonzero(is_end | (data == ord(delimiter)))]
    ends = np.append(np.flatnonzero(marks), len(marks))[:rows]
    return np.diff(ends, prepend=-1) - quoted


def _empty_rows(cells: list[Any]) -> np.ndarray:
    rows = np.arange(len(cells[0]))
    for column in sorted(cells, key=lambda column: isinstance(column, Coded)):
        if isinstance(column, Coded):
            rows = rows[[not cell.strip() for cell in column[rows]]]
        else:
            rows = rows[np.isnan(column)[rows]]
    return rows
