"""Cut the lines of a text table into rows of cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from regression_kit.language import tr
from regression_kit.tables.cells import EXCEL_ERROR, VALUES, kind_of
from regression_kit.tables.dates import MONTHS

SPACES, WIDE_SPACES = " ", "  "
DELIMITERS = ("\t", ";", ",", "|", SPACES, WIDE_SPACES)
# Excel's errors begin with # too, as does its ##### for a narrow column and a column called #.
COMMENT = re.compile(rf'\s*"?(?:(?!{EXCEL_ERROR}|#N/A|#NV\b|#+[,;\t"])#|//(?!/)|% )')
SPACED_DATE = re.compile(rf"(?<!\S)({'|'.join(MONTHS).title()}) \d\d?,? (19|20)\d\d(?!\S)")
WIDE_COMMA = re.compile(r"，(?![^（(]*[）)])")
WIDE_COMMA_BY_NUMBER = re.compile(r"(?<!\d)，(?=-?[0-9])|(?<=[0-9])，(?![0-9]{3}(?![0-9]))")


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
                line = line.replace("\ufeff", "").replace("\u3000", " ")
                if delimiter == ",":  # a wide comma separates, unless it is part of a name
                    line = (WIDE_COMMA_BY_NUMBER if "," in line else WIDE_COMMA).sub(",", line)
            if inside_row:
                if sum(kind_of(cell) == "number" for cell in line.split(delimiter)) > 1 and (
                    '"' not in line
                ):
                    raise _open_quote(first)
            elif match := COMMENT.match(line):
                comments.append(Row(number, [line[match.end() :]]))
                continue
            else:
                inside_row, first = True, number
            line = line.replace("\x1a", "")  # DOS programs end a file with it
            if delimiter == WIDE_SPACES:
                yield re.sub(r"\s\s+", "\t", line.strip())
            elif delimiter == SPACES:
                yield SPACED_DATE.sub(r'"\g<0>"', line.strip().replace("\t", " "))
            else:
                yield line
        if inside_row:
            raise _open_quote(first)

    separator = "\t" if delimiter == WIDE_SPACES else delimiter
    try:
        for cells in csv.reader(prepared(), delimiter=separator, skipinitialspace=True):
            inside_row = False
            if delimiter == SPACES and "#" in cells[1:]:
                cells = cells[: cells.index("#", 1)]
            if any(map(str.strip, cells)):
                yield Row(first, cells)
    except csv.Error:
        raise ValueError(tr("line {line} is not a row of a table.", line=first)) from None


def _open_quote(line: int) -> ValueError:
    return ValueError(tr("line {line}: a quote is never closed. Remove or close it.", line=line))


def usual_width(rows: list[Row]) -> int:
    """Return the commonest number of cells among the rows that hold values."""
    weights = Counter[int]()
    for row in rows:
        weights[len(row.cells)] += sum(kind_of(cell) in VALUES for cell in row.cells)
    return max(weights, key=weights.__getitem__, default=0)


def find_delimiter(lines: list[str]) -> str:
    """Return the delimiter under which most of the text reads as values, in even rows.

    Spaces also part the words of a label, so they give way to a delimiter that splits the header
    and the rows alike.
    """

    def split(delimiter: str, lines: list[str]) -> list[Row]:
        rows: list[Row] = []
        with suppress(ValueError):  # a stray quote is reported when the table is read
            rows.extend(split_rows(lines, delimiter, []))
        return rows

    text = "".join(lines[-40:]).replace("，", ",")
    even, scores = {}, {}
    for delimiter in DELIMITERS:
        used = delimiter in text or (delimiter == SPACES and re.search("[\t\u3000]", text))
        rows = split(delimiter, lines[-40:]) if used else []
        width = usual_width(rows)
        even[delimiter] = [row.cells for row in rows if len(row.cells) == width > 1]
        whole = (cell for cells in even[delimiter] for cell in cells if cell[-1:] not in ",;")
        values = "".join(cell for cell in whole if kind_of(cell) in (*VALUES, "almost"))
        scores[delimiter] = sum(map(str.isdigit, values))
    best, firm = (max(some, key=scores.__getitem__) for some in (DELIMITERS, DELIMITERS[:-2]))
    if best == firm or not scores[firm]:
        return best
    cells = even[firm][len(even[firm]) // 2]
    if any(kind_of(c) == "text" and {*map(kind_of, c.split())} == {"number"} for c in cells):
        return best  # such as 20.0   4   110.0, and then a tab
    has_header = any(
        len(names) == len(cells) and {*map(kind_of, names)} <= {"text", "gap"}
        for _, names in split(firm, lines)
    )
    has_values = firm != "," and sum(kind_of(cell) in VALUES for cell in cells) > 1
    return firm if has_header or has_values else best
