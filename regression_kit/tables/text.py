"""Read a text table: decode it, find its layout, and sort its rows into columns."""

import io
from collections.abc import Iterable
from itertools import islice

from charset_normalizer import CharsetMatch, from_bytes

from regression_kit.language import later, tr
from regression_kit.tables.bulk import read_bulk
from regression_kit.tables.cells import clean, kind_of
from regression_kit.tables.columns import Table, written_columns
from regression_kit.tables.layout import HEAD_LINES, Layout, find_layout
from regression_kit.tables.rows import Row, find_delimiter, split_rows
from regression_kit.tables.summaries import summary_lines

ENCODINGS = {"utf_8": "", "utf_16": "", "cp932": "Shift_JIS", "cp1252": "Windows-1252"}
MAX_LINE = 100_000
BULK_BYTES = 500_000  # a shorter file is read in less time than it takes to import pandas


def read_text(content: bytes, encoding: str | None) -> Table:
    content, guess = _as_utf8(content, encoding)
    if not content or content.isspace():
        raise ValueError(tr("It is empty. Save or upload it again."))

    def lines() -> io.TextIOWrapper:
        return io.TextIOWrapper(io.BytesIO(content), "utf-8", newline="")

    head = list(islice(lines(), HEAD_LINES))
    if max(map(len, head)) > MAX_LINE:
        raise ValueError(
            tr("A line is over {limit:,} characters. Save one sample a row.", limit=MAX_LINE)
        )
    delimiter = find_delimiter([line for line in head if line.strip()])
    comments: list[Row] = []
    rest = split_rows(lines(), delimiter, comments)
    rows = list(islice(rest, HEAD_LINES))
    layout = find_layout(rows, comments, delimiter)
    table = None
    if len(content) > BULK_BYTES and len(rows) == HEAD_LINES:
        start = len("".join(islice(lines(), layout.first_line - 1)).encode())
        top = table_of_rows(rows, comments, layout, delimiter)
        if bulk := read_bulk(content, start, layout.first_line, top.columns):
            table, closing, last_comments = bulk
            table.notes = _notes(layout, comments + last_comments, [], closing)
    table = table or table_of_rows([*rows, *rest], comments, layout, delimiter)
    if guess:
        table.notes.append(tr("Read as {name}. If names look wrong, pass encoding=.", name=guess))
    return table


def _as_utf8(content: bytes, encoding: str | None) -> tuple[bytes, str]:
    """Return the content in UTF-8, and the name of its encoding if that is a guess."""
    if encoding is not None:
        try:
            return content.decode(encoding).encode(), ""
        except (LookupError, UnicodeError):
            raise ValueError(
                tr("It is not text in {name!r}. Correct encoding=, or leave it out.", name=encoding)
            ) from None

    def rank(match: CharsetMatch) -> tuple[bool, bool]:
        # The matches come best first, but a table has too few letters for that to be reliable.
        return match.encoding != "utf_8", match.encoding == "cp932" and not match.multi_byte_usage

    matches = from_bytes(content, steps=1, cp_isolation=list(ENCODINGS), threshold=10.0)
    best = min(matches, key=rank, default=None)
    if best is None or "\0" in str(best):
        raise ValueError(
            tr(
                "It is not text in UTF-8, UTF-16, Shift_JIS or Windows-1252. "
                "Save it as CSV UTF-8, or name its encoding with encoding=."
            )
        )
    return content if best.encoding == "utf_8" else str(best).encode(), ENCODINGS[best.encoding]


def table_of_rows(rows: list[Row], comments: list[Row], layout: Layout, delimiter: str) -> Table:
    """Return the table of these rows, without its header, summaries and notes."""
    above = [
        list(map(clean, row.cells)) for row in rows[:HEAD_LINES] if row.line < layout.first_line
    ]
    above = [cells for cells in above if "text" in map(kind_of, cells)]
    rows, openings = [row for row in rows if row.line >= layout.first_line], {c[0] for c in above}
    repeats = {
        line
        for line, cells in rows
        if clean(cells[0]) in openings and [*map(clean, cells)] in above
    }
    rows = [row for row in rows if row.line not in repeats]
    summaries = summary_lines(rows)
    rows = [row for row in rows if row.line not in summaries]
    width, short = len(layout.headings), {}
    for at, (line, cells) in enumerate(rows):
        if len(cells) < width:
            short[at] = len(cells)
        elif len(cells) > width and "".join(cells[width:]).strip():
            raise ValueError(
                tr(
                    "line {line} has {count} values, but the table has {width} columns. "
                    "Quote any value that holds the separator.",
                    line=line,
                    count=len(cells),
                    width=width,
                )
            )
    by_column = [[cells[i] if i < len(cells) else "" for _, cells in rows] for i in range(width)]
    columns = written_columns(layout.headings, by_column, delimiter)
    notes = _notes(layout, comments, repeats, summaries)
    return Table(columns, [row.line for row in rows], notes, short)


def _notes(
    layout: Layout, comments: list[Row], repeats: Iterable[int], summaries: Iterable[int]
) -> list[str]:
    headless = [] if any(layout.headings) else [layout.first_line]
    header = layout.header if len(layout.header) > 1 or layout.has_numbers else []
    notes = []
    for lines, note in (
        (layout.titles, later("Skipped as a title: line {lines}.")),
        ([row.line for row in comments], later("Skipped as comments: line {lines}.")),
        (header, later("Read as the header: line {lines}.")),
        (headless, later("Read as data, with no header above: line {lines}.")),
        (repeats, later("Skipped as the header again: line {lines}.")),
        (summaries, later("Skipped as a total or a closing note: line {lines}.")),
    ):
        if ordered := sorted(set(lines)):
            notes.append(
                tr(note, lines=", ".join(map(str, ordered[:8])) + ", …" * (len(ordered) > 8))
            )
    return notes
