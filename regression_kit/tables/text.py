"""Read the chosen columns of a text table, naming the line and column of anything wrong."""

import math
from array import array
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
from charset_normalizer import from_bytes

from regression_kit.solvers.inputs import Array
from regression_kit.tables.choosing import Column
from regression_kit.tables.closing import LAST_ROWS, without_closing_notes
from regression_kit.tables.layout import find_layout
from regression_kit.tables.rows import SPACES, WIDE_SPACES, Row, find_delimiter, split_rows
from regression_kit.tables.survey import Survey

ENCODINGS = ["utf_8", "utf_16", "cp932", "cp1252"]
HEAD_LINES = 200  # a title and header must end within these
SURVEYED_CELLS = 2000
MAX_LINE = 100_000


class PlainBody(NamedTuple):
    """What NumPy's reading of a long table, all samples, has to be held against."""

    rows: int | None  # counted only where there are quotes, since a stray one swallows rows
    has_points: bool


class TextTable:
    """A delimited text file."""

    GAP = "is missing. Fill it in, or pass drop_missing=True to leave out such rows."

    def __init__(self, path: Path) -> None:
        self.path, self.name, self.notes = path, path.name, list[str]()
        with self._naming_the_file():
            # The matches come best first. A table has too few letters to rank UTF-8 reliably.
            matches = from_bytes(path.read_bytes(), steps=1, cp_isolation=ENCODINGS, threshold=10.0)
            decoded = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
            if decoded is None or "\0" in (text := str(decoded)):
                raise ValueError(
                    "is not text in UTF-8, UTF-16, Shift_JIS or Windows-1252. Save it as CSV UTF-8."
                )
            if not text or text.isspace():
                raise ValueError("is empty. Save or upload it again.")
            self.encoding = decoded.encoding
            with path.open(encoding=self.encoding) as file:
                head = list(islice(file, HEAD_LINES))
            if max(map(len, head)) > MAX_LINE:
                raise ValueError(
                    f"has a line past the limit of {MAX_LINE:,} characters. Save one sample a row."
                )
            self.delimiter = find_delimiter([line for line in head if line.strip()][-40:])
            self._comments: list[Row] = []
            rows = list(islice(self._rows(self._comments), HEAD_LINES))
            self.layout = find_layout(rows, self._comments, self.delimiter)
            self.survey = Survey(self.layout.headings, self.delimiter)
            samples = self._data([], [])
            width = len(self.layout.headings)
            self.survey.add(islice(samples, max(60, SURVEYED_CELLS // width)), range(width))
            self.survey.add(samples, self.survey.open_columns())
            self.columns = self.survey.columns()
            self._body = self._plain_body(text, head) if len(head) == HEAD_LINES else None

    def read(self, wanted: list[Column], allow_gaps: bool) -> Array:
        """Return the wanted columns, with NaN for each gap."""
        comments: list[Row] = []
        closing: list[int] = []
        values = self._read_at_once(wanted)
        if values is None:
            readers = [(column, self.survey.reader(column.position)) for column in wanted]
            flat = array("d")
            with self._naming_the_file():
                for row in self._data(comments, closing):
                    flat.extend(self._read_row(row, readers, allow_gaps))
            values = np.frombuffer(flat).reshape(-1, len(wanted))
        header, first = self.layout.header, self.layout.first_line
        for lines, what in (
            (self.layout.titles, "Skipped as a title"),
            (sorted({row.line for row in (*self._comments, *comments)}), "Skipped as comments"),
            (header if len(header) > 1 else [], "Read as the header"),
            ([] if any(self.layout.headings) else [first], "Read as data, with no header above"),
            (closing, "Skipped as a total or a closing note"),
        ):
            if lines:
                listed = ", ".join(map(str, lines[:5])) + (", …" if len(lines) > 5 else "")
                self.notes.append(f"{what}: line {listed}.")
        return values

    def _read_row(
        self, row: Row, readers: list[tuple[Column, Callable[[str], float]]], allow_gaps: bool
    ) -> list[float]:
        cells, width = row.cells, len(self.columns)
        if len(cells) > width and "".join(cells[width:]).strip():
            raise ValueError(
                f"line {row.line} has {len(cells)} values, but the table has {width} columns: "
                f"column {width} is one too many. Quote any value that holds the separator."
            )
        for column in self.columns[len(cells) :]:
            # The values of a short row may have slid left, unless only remarks are left off.
            if column.holds in ("numbers", "dates") or column in dict(readers):
                if allow_gaps:
                    return [math.nan] * len(readers)
                raise ValueError(f"line {row.line} is short: the value for {column} {self.GAP}")
        values = []
        for column, reader in readers:
            cell = cells[column.position]
            try:
                values.append(reader(cell))
                if not allow_gaps and math.isnan(values[-1]):
                    raise ValueError(f"means that the value {self.GAP}")
            except ValueError as error:
                shown = repr(cell.strip()[:40]) if cell.strip() else "the empty cell"
                raise ValueError(f"line {row.line}, {column}: {shown} {error}") from None
        return values

    def _read_at_once(self, wanted: list[Column]) -> Array | None:
        """Read a long, regular table with NumPy, or return None if any row needs a closer look."""
        if not (body := self._body):
            return None
        marks = {self.survey.mark(c.position) if c.holds == "numbers" else "" for c in wanted}
        with_commas = marks == {","} and self.delimiter != "," and not body.has_points
        if marks != {"."} and not with_commas:
            return None
        encoding = "utf_8_sig" if self.encoding == "utf_8" else self.encoding
        chosen = {column.position for column in wanted}
        kinds = [(str(i), "f8" if i in chosen else "U1") for i in range(len(self.columns))]
        try:
            with self.path.open(encoding=encoding) as file:
                table = np.loadtxt(
                    (line.replace(",", ".") for line in file) if with_commas else self.path,
                    dtype=kinds,
                    delimiter=None if self.delimiter == SPACES else self.delimiter,
                    skiprows=self.layout.first_line - 1,
                    encoding=encoding,
                    comments=None,
                    quotechar='"',
                )
        except ValueError:
            return None
        values = np.array([table[str(column.position)] for column in wanted]).T
        complete = body.rows in (None, len(values))
        return values if complete and np.isfinite(values).all() else None

    def _plain_body(self, text: str, head: list[str]) -> PlainBody | None:
        """Return None if below the header is a comment or a total, which NumPy would take."""
        above = head[: self.layout.first_line - 1]
        below = sum(map(len, above))
        last = text[-2 * MAX_LINE :].rstrip().replace('"', "").splitlines()[1:]
        closing: list[int] = []
        list(without_closing_notes(split_rows(last[-2 * LAST_ROWS :], self.delimiter, []), closing))
        if (
            closing
            or self.delimiter == WIDE_SPACES
            or any(mark[0] in text and text.find(mark, below) >= 0 for mark in ("#", "//", "% "))
        ):
            return None
        has_quotes = text.find('"', below) >= 0
        rows = text.rstrip().count("\n") + 1 - len(above) if has_quotes else None
        return PlainBody(rows, has_points=text.find(".", below) >= 0)

    def _rows(self, comments: list[Row]) -> Iterator[Row]:
        with self.path.open(encoding=self.encoding) as file:
            yield from split_rows(file, self.delimiter, comments)

    def _data(self, comments: list[Row], closing: list[int]) -> Iterator[Row]:
        rows = (row for row in self._rows(comments) if row.line >= self.layout.first_line)
        return without_closing_notes(rows, closing)

    @contextmanager
    def _naming_the_file(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            raise ValueError(f"{self.name} {error}") from None
