"""Cut the lines of a text table into rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from regression_kit.tables.cells import EXCEL_ERROR, kind_of

SPACES, WIDE_SPACES = " ", "  "
DELIMITERS = ("\t", ";", ",", "|", SPACES, WIDE_SPACES)
# Excel's errors begin with # too, as does its ##### for a narrow column and a column called #.
COMMENT = re.compile(rf'\s*"?(?:(?!{EXCEL_ERROR}|#N/A|#NV\b|#+[,;\t"])#|//(?!/)|% )')


class Row(NamedTuple):
    line: int  # counted from 1, as an editor shows it
    cells: list[str]


def split_rows(lines: Iterable[str], delimiter: str, comments: list[Row]) -> Iterator[Row]:
    """Yield the rows that are not empty. Comment lines go to `comments`, in one cell each."""
    inside_row, first = False, 0

    def prepared() -> Iterator[str]:
        nonlocal inside_row, first
        for number, line in enumerate(lines, 1):
            if not line.isascii():
                line = line.replace("\ufeff", "").replace("，", ",").replace("\u3000", " ")
            if inside_row:
                if sum(kind_of(cell) == "number" for cell in line.split(delimiter)) > 1 and (
                    '"' not in line
                ):
                    raise ValueError(f"line {first}: a quote is never closed. Remove or close it.")
            elif match := COMMENT.match(line):
                comments.append(Row(number, [line[match.end() :]]))
                continue
            else:
                inside_row, first = True, number
            line = line.replace("\x1a", "")  # DOS programs end a file with it
            if delimiter == WIDE_SPACES:
                yield re.sub(r"\s\s+", "\t", line.strip())
            else:
                yield line.strip().replace("\t", " ") if delimiter == SPACES else line
        if inside_row:
            raise ValueError(f"line {first}: a quote is never closed. Remove or close it.")

    separator = "\t" if delimiter == WIDE_SPACES else delimiter
    try:
        for cells in csv.reader(prepared(), delimiter=separator, skipinitialspace=True):
            inside_row = False
            if delimiter == SPACES and "#" in cells[1:]:
                cells = cells[: cells.index("#", 1)]
            if any(map(str.strip, cells)):
                yield Row(first, cells)
    except csv.Error as error:
        raise ValueError(f"line {first} is not a row of a table ({error}).") from None


def usual_width(rows: list[Row]) -> int:
    """Return the commonest number of cells among the rows that hold values."""
    weights = Counter[int]()
    for row in rows:
        weights[len(row.cells)] += sum(kind_of(cell) in ("number", "date") for cell in row.cells)
    return max(weights, key=weights.__getitem__, default=0)


def find_delimiter(lines: list[str]) -> str:
    """Return the delimiter under which most of the text reads as values, in even rows."""

    def score(delimiter: str) -> int:
        rows: list[Row] = []
        with suppress(ValueError):  # a stray quote is reported when the table is read
            rows.extend(split_rows(lines, delimiter, []))
        width = usual_width(rows)
        cells = [cell for row in rows if len(row.cells) == width > 1 for cell in row.cells]
        whole = (cell for cell in cells if not cell.endswith((",", ";")))
        values = [cell for cell in whole if kind_of(cell) in ("number", "date", "almost")]
        return sum(character.isdigit() for cell in values for character in cell)

    return max(DELIMITERS, key=score)
