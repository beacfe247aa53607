"""A table as columns: what each holds, and its values."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

import numpy as np

from regression_kit.language import later, tr
from regression_kit.solvers.inputs import Array
from regression_kit.tables import dates
from regression_kit.tables.cells import CURRENCY, DAMAGED, clean, is_gap, kind_of, split_unit
from regression_kit.tables.numerals import Style, find_codes

Holds = Literal["numbers", "dates", "times", "text", "nothing"]
Cells = Sequence[str] | np.ndarray
"""The cells as they were written, or floats or datetimes if a library has read them already."""
SURVEYED = 100
MONEY = re.compile(
    rf"{CURRENCY}|price|cost|sales|\b(rent|fee|yen)\b|preis|prix|価|値段|[金料額賃]|売上", re.I
)


@dataclass
class Coded(Sequence[str]):
    """Cells as places in a list of `texts`, so that a text that recurs is looked at once."""

    texts: list[str]
    codes: np.ndarray
    is_distinct: bool  # whether no text is listed twice

    def __len__(self) -> int:
        return len(self.codes)

    def __getitem__(self, rows: Any) -> Any:
        codes = self.codes[rows]
        return replace(self, codes=codes) if codes.ndim else self.texts[codes]

    def __iter__(self) -> Iterator[str]:
        return map(self.texts.__getitem__, self.codes.tolist())


@dataclass
class Reading:
    """A column's values, with NaN for each gap. `fault` is the first bad row, and its problem."""

    values: Array
    fault: tuple[int, str] | None = None
    codes: dict[int, float] = field(default_factory=dict)  # row: the code that made it a gap
    notes: list[str] = field(default_factory=list)
    is_dates: bool = False


@dataclass(eq=False)
class Column:
    """`headings` has the column's cell in each header row that is not blank."""

    position: int
    headings: tuple[str, ...]
    cells: Cells
    delimiter: str = ","
    file_mark: str = ""
    keeps_codes: bool = False

    @property
    def name(self) -> str:
        return " ".join(self.headings)

    @property
    def label(self) -> str:
        return f"{self.position} {self.name!r}" if self.name else str(self.position)

    def __str__(self) -> str:
        return tr("column {label}", label=self.label)

    @cached_property
    def counts(self) -> Counter[str]:
        if isinstance(cells := self.cells, Coded) and cells.is_distinct:
            return +Counter(dict(zip(cells.texts, np.bincount(cells.codes).tolist(), strict=False)))
        return Counter(() if isinstance(cells, np.ndarray) else cells)

    @cached_property
    def _surveyed(self) -> Counter[str]:
        """An even sample of the cells, or all of them if it shows too little."""
        if isinstance(self.cells, np.ndarray):
            return Counter()
        sample = Counter(self.cells[:: len(self.cells) // SURVEYED | 1])
        return sample if len(sample) > 10 else self.counts

    @cached_property
    def written_as(self) -> Holds:
        """What most of the cells look like. A third is enough for numbers, so damage is shown."""
        if isinstance(self.cells, np.ndarray):
            return "dates" if self.cells.dtype.kind == "M" else "numbers"
        seen = Counter[str]()
        for cell, count in self._surveyed.items():
            kind = kind_of(cell)
            if kind == "almost":  # <0.5 is a damaged number, and 1LDK is a label
                kind = "number" if DAMAGED.fullmatch(clean(cell)) else "text"
            seen[kind] += count
        if max(seen["date"], seen["time"]) > max(seen["number"], seen["text"]):
            return "dates" if seen["date"] >= seen["time"] else "times"
        filled = [cell for cell in self._surveyed if kind_of(cell) != "gap"]
        units = {split_unit(cell)[1] for cell in filled}
        if len(units) == 1 and all(units) and any(re.search(r"\d[.\s]", cell) for cell in filled):
            return "numbers"  # a rarer unit, as in 1.5 mol
        # Categories such as 4, f and r, or <25, 25-35 and >35, have at most one real number.
        is_varied = sum(kind_of(cell) == "number" for cell in filled) > 1 or seen["text"] < 3
        if seen["number"] and 2 * seen["number"] >= seen["text"] and is_varied:
            return "numbers"
        return "text" if seen.total() > seen["gap"] else "nothing"

    @property
    def holds(self) -> Holds:
        is_dates = self.written_as == "numbers" and self.reading.is_dates
        return "dates" if is_dates else self.written_as

    @cached_property
    def style(self) -> Style:
        style = Style(self._surveyed)
        return style if style.marks or len(self.cells) < 2 * SURVEYED else Style(self.counts)

    @cached_property
    def reading(self) -> Reading:
        """The values. Dates and times are in seconds."""
        if isinstance(self.cells, np.ndarray) and self.written_as == "dates":
            return Reading((self.cells - np.datetime64(0, "s")) / np.timedelta64(1, "s"))
        if isinstance(self.cells, np.ndarray):
            reading = Reading(self.cells.astype(float, copy=False))
        elif self.written_as == "dates":
            return self._read(dates.date_reader(map(clean, self.counts)))
        elif self.written_as == "times":
            return self._read(dates.clock_seconds)
        else:
            reading = self._read(self.style.reader(self.file_mark, self.delimiter))
        if (infinite := np.isinf(reading.values)).any():
            reading.fault = int(infinite.argmax()), tr("the value is infinite. Correct it.")
        elif (seconds := dates.numbered_days(reading.values, self.name)) is not None:
            if (unreal := np.isinf(seconds)).any():
                cell = f"{reading.values[unreal.argmax()]:.10g}"
                reading.fault = int(unreal.argmax()), tr(dates.NO_SUCH_DAY, cell=cell)
            reading.values, reading.is_dates = seconds, True
        else:
            self._interpret(reading)
        return reading

    def _read(self, reader: Callable[[str], float]) -> Reading:
        """Read each distinct cell once. A reader refuses a cell with a message still to fill in."""
        known, fault = dict.fromkeys(self.counts, math.nan), None
        for cell in known:
            try:
                if not is_gap(text := clean(cell)):
                    known[cell] = reader(text)
            except ValueError as error:
                problem = tr(str(error), cell=text[:40], unit=self.style.unit)
                fault = list(self.cells).index(cell), problem
                break
        cells = self.cells
        texts, rows = (cells.texts, cells.codes) if isinstance(cells, Coded) else (cells, ...)
        return Reading(np.array([known.get(cell, math.nan) for cell in texts])[rows], fault)

    def _interpret(self, reading: Reading) -> None:
        """Note the unit, and turn codes into gaps."""
        if unit := self.style.unit:
            reading.notes.append(tr("The unit of {column} is {unit}.", column=self, unit=unit))
        if self.keeps_codes:
            return
        far, apart = find_codes(reading.values, bool(MONEY.search(self.name + unit)))
        if far:
            coded = np.isin(reading.values, far)
            rows = np.flatnonzero(coded).tolist()
            reading.codes = dict(zip(rows, reading.values[coded].tolist(), strict=True))
            reading.values = np.where(coded, np.nan, reading.values)
        for codes, note in (
            (far, later("In {column}, {code} is far from the rest, and is read as a gap.")),
            (apart, later("In {column}, {code} is read as a value. If it marks a gap, delete it.")),
        ):
            reading.notes += [tr(note, column=self, code=f"{code:.10g}") for code in codes]


@dataclass
class Table:
    """`lines` has each row's line in the file, and `short` the length of each row that is short."""

    columns: list[Column]
    lines: Sequence[int] | np.ndarray
    notes: list[str] = field(default_factory=list)
    short: dict[int, int] = field(default_factory=dict)
    place: str = later("line {line}, {column}: {problem}")


def written_columns(
    headings: list[tuple[str, ...]], cells: Sequence[Cells], delimiter: str, mark: str = ""
) -> list[Column]:
    """Return the columns, each knowing the decimal mark that the file as a whole shows."""
    pairs = enumerate(zip(headings, cells, strict=True))
    columns = [Column(i, names, column, delimiter) for i, (names, column) in pairs]
    shown = sum((c.style.marks for c in columns if c.written_as == "numbers"), Counter[str]())
    japanese = any(re.search("[ぁ-ヶ一-龠]", column.name) for column in columns)
    mark = mark or max(shown, key=shown.__getitem__, default="." * (japanese and delimiter == ","))
    for column in columns:
        column.file_mark = mark
    return columns


def listed(columns: Sequence[Column], most: int = 30) -> str:
    """Return "column 0 'a'" for one column, and "columns 0 'a', 2 'c'" for several."""
    labels = ", ".join(column.label for column in columns[:most])
    if len(columns) > most:
        return tr("columns {labels}, … ({count:,} in all)", labels=labels, count=len(columns))
    return tr("columns {labels}", labels=labels) if len(columns) > 1 else str(columns[0])
