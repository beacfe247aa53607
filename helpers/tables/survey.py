"""Work out from a table's rows what each column holds, and how its numbers are written."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from helpers.tables import cells
from helpers.tables.choosing import Column, Holds
from helpers.tables.rows import Row


@dataclass
class Tally:
    """What has been seen in one column."""

    kinds: Counter[cells.Kind] = field(default_factory=Counter)
    marks: Counter[str] = field(default_factory=Counter)  # the decimal marks that cells prove
    doubtful: Counter[str] = field(default_factory=Counter)  # the marks in cells like 1,234
    large: bool = False  # some cell is plainly a hundred or more
    whole: int = 0
    compact_dates: int = 0
    dates: set[str] = field(default_factory=set)

    def add(self, cell: str) -> None:
        kind, cell = cells.kind_of(cell), cells.clean(cell)
        self.kinds[kind] += 1
        if kind == "date" and cells.YEAR_LAST.fullmatch(cell):
            self.dates.add(cell[:10].split()[0])
        if kind != "number":
            return
        self.whole += cell.isdigit()
        self.compact_dates += bool(cells.COMPACT.fullmatch(cell))
        if mark := cells.mark_shown(cell):
            self.marks[mark] += 1
        elif found := re.search("[.,]", cell):
            self.doubtful[found[0]] += 1
            return
        self.large |= bool(re.match(r"[+-]?([1-9]\d\d([.,]\d*)?$|\d+\D\d{3}\D)", cell))

    @property
    def holds(self) -> Holds:
        numbers = self.kinds["number"] + self.kinds["almost"]
        if self.kinds["date"] > max(numbers, self.kinds["text"]):
            return "dates"
        if self.compact_dates > 0.9 * numbers:
            return "dates"
        if numbers and 2 * numbers >= self.kinds["text"]:
            return "numbers"
        return "text" if self.kinds["text"] + self.kinds["date"] else "nothing"


class Survey:
    """The columns of a table, and a reader for each."""

    def __init__(self, headings: list[tuple[str, ...]], delimiter: str) -> None:
        self.headings, self.delimiter = headings, delimiter
        self.tallies = [Tally() for _ in headings]

    def add(self, rows: Iterable[Row], positions: Sequence[int]) -> None:
        """Take in the cells of these rows at these positions."""
        for row in rows if positions else ():
            for position in positions:
                if position < len(row.cells) and row.cells[position]:
                    self.tallies[position].add(row.cells[position])

    def open_columns(self) -> list[int]:
        """Return the positions of the columns that the rows so far leave in doubt."""
        return [
            i
            for i, tally in enumerate(self.tallies)
            if tally.dates
            or (tally.holds == "nothing" and (self.headings[i] or not any(self.headings)))
            or (tally.holds == "numbers" and not self.mark(i))
        ]

    def columns(self) -> list[Column]:
        first = self.tallies[0]
        unnamed = any(self.headings) and self.headings[0] in ((), ("Unnamed: 0",))
        has_index = unnamed and first.whole == first.kinds["number"] > 0
        return [
            Column(i, self.headings[i], tally.holds, has_index and i == 0)
            for i, tally in enumerate(self.tallies)
        ]

    def mark(self, position: int) -> str:
        """Return the decimal mark by the column, else the file, else the delimiter; or ""."""
        tally = self.tallies[position]
        others = [t for t in self.tallies if t.holds == "numbers"]
        if shown := tally.marks or sum((t.marks for t in others), Counter[str]()):
            return shown.most_common(1)[0][0]
        if self.delimiter == ";":
            return "" if tally.doubtful["."] else ","
        # Beside 987, 1,234 is a thousand. Alone it might as well be one and a bit.
        return "." if tally.large or not tally.doubtful[","] else ""

    def reader(self, position: int) -> Callable[[str], float]:
        tally = self.tallies[position]
        if tally.holds == "dates":
            return cells.date_reader(tally.dates)
        # With semicolons, one column of 1.234 among decimal commas could be either.
        grouped = tally.large or not (tally.marks or self.delimiter == ";")
        return cells.number_reader(self.mark(position), thousands=grouped)
