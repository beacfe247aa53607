"""Work out from a table's rows what each column holds, and how its numbers are written."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field

from regression_kit.tables import cells
from regression_kit.tables.choosing import Column, Holds
from regression_kit.tables.rows import Row


@dataclass
class Tally:
    """What has been seen in one column."""

    kinds: Counter[cells.Kind] = field(default_factory=Counter)
    marks: Counter[str] = field(default_factory=Counter)  # the decimal marks that cells prove
    doubtful: Counter[str] = field(default_factory=Counter)  # the marks in cells like 1,234
    lowest_doubtful: float = math.inf  # read as over a thousand
    largest: float = 0.0  # of the cells that are not in doubt
    grouped: bool = False  # some cell plainly has a thousands separator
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
            digits = re.sub(r"\D", "", cell)
            self.lowest_doubtful = min(self.lowest_doubtful, float(digits))
            return
        self.grouped |= bool(re.match(r"[+-]?\d+[.,]\d{3}[.,]", cell))
        if whole := re.match(r"[+-]?(\d+)", cell):
            self.largest = max(self.largest, float(whole[1]))

    @property
    def reach(self) -> float:
        """The highest that a cell like 1,234 may be, to pass as continuing those like 987."""
        return 10 * self.largest if self.largest >= 100 else 0.0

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


def _is_old_index(names: tuple[str, ...]) -> bool:
    """Whether pandas has read its own row index as a column, and saved it again."""
    return bool(re.fullmatch(r"Unnamed: 0(\.\d+)?", "".join(names)))


class Survey:
    """The columns of a table, and a reader for each."""

    def __init__(self, headings: list[tuple[str, ...]], delimiter: str) -> None:
        self.headings, self.delimiter = headings, delimiter
        self.tallies = [Tally() for _ in headings]
        self._marks_in_file = Counter[str]()

    def add(self, rows: Iterable[Row], positions: Sequence[int]) -> None:
        """Take in the cells of these rows at these positions."""
        for row in rows if positions else ():
            for position in positions:
                if position < len(row.cells) and row.cells[position]:
                    self.tallies[position].add(row.cells[position])
        self._marks_in_file = sum(
            (t.marks for t in self.tallies if t.holds == "numbers"), Counter()
        )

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
        unnamed = any(self.headings) and self.headings[0] == ()
        has_index = unnamed and first.whole == first.kinds["number"] > 0
        return [
            Column(i, names, tally.holds, (has_index and i == 0) or _is_old_index(names))
            for i, (names, tally) in enumerate(zip(self.headings, self.tallies, strict=True))
        ]

    def mark(self, position: int) -> str:
        """Return the decimal mark by the column, else the file, else the delimiter; or ""."""
        tally = self.tallies[position]
        if shown := tally.marks or self._marks_in_file:
            return shown.most_common(1)[0][0]
        usual, other = ",." if self.delimiter == ";" else ".,"
        like_thousands = tally.lowest_doubtful <= tally.reach
        if tally.doubtful[other]:
            return usual if like_thousands and self.delimiter != ";" else ""
        return "" if like_thousands and self.delimiter != "," else usual

    def reader(self, position: int) -> Callable[[str], float]:
        tally = self.tallies[position]
        if tally.holds == "dates":
            return cells.date_reader(tally.dates)
        # Among decimals, or between semicolons, the other mark may be a slip and not a grouping.
        trusted = tally.grouped or not (tally.marks or self.delimiter == ";")
        return cells.number_reader(self.mark(position), math.inf if trusted else tally.reach)
