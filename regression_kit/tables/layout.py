"""Tell a table's title and header from its data.

The rule throughout: a row that might be damaged data counts as data, so that it gets an error.
"""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from regression_kit.language import tr
from regression_kit.tables.cells import VALUES, Kind, kind_of, unquoted
from regression_kit.tables.numbered import is_numbered_header
from regression_kit.tables.rows import SPACES, WIDE_SPACES, Row, split_rows, usual_width

HEAD_LINES = 200  # a title and header must end within these
# Such as 0;0.5 with the wrong separator, or O.5 with a letter O.
MISTYPED = re.compile(r"(?=.*\d)[-+\d\s.,;Ol]+")
RULE = re.compile(r"[-—:\s]+")  # under the names, or in place of a unit


@dataclass(frozen=True)
class Layout:
    """The line where the data start, each column's headings, and the lines above."""

    first_line: int
    headings: list[tuple[str, ...]]
    titles: list[int]
    header: list[int]
    has_numbers: bool  # whether the header might have been taken for a sample


def find_layout(rows: list[Row], comments: list[Row], delimiter: str) -> Layout:
    """Return the layout of a table that begins with these rows."""
    width = usual_width(rows)
    kinds = [[kind_of(cell) for cell in row.cells] for row in rows]
    even = [row for row in kinds if len(row) == width and set(VALUES) & set(row)]
    if not even:
        raise ValueError(tr("It has no rows of numbers. It should be a table, one sample a row."))
    counts = [Counter(column) for column in zip(*even[len(even) // 2 :], strict=True)]
    valued = [i for i, n in enumerate(counts) if _values(n) + n["almost"] > n["text"]]
    seen = [Counter(row[i] for i in valued if i < len(row)) for row in kinds]

    def is_all_names(at: int) -> bool:
        return at < len(rows) and len(rows[at].cells) == width and seen[at]["text"] > 1

    def names_the_index(at: int) -> bool:
        """pandas gives the index's name a row of its own, under two rows of column names."""
        if at < 2 or not (is_all_names(at - 2) and is_all_names(at - 1)):
            return False
        has_room = 0 in valued or not (rows[at - 2].cells[0] + rows[at - 1].cells[0]).strip()
        return has_room and kinds[at][0] == "text" and not "".join(rows[at].cells[1:]).strip()

    def is_years_above_names(at: int) -> bool:
        cells = [rows[at].cells[i] for i in valued if i < len(rows[at].cells)]
        is_years = all(re.fullmatch(r"(19|20)\d\d", cell) for cell in cells)
        return is_years and is_all_names(at + 1) and seen[at + 1]["text"] == len(valued)

    def may_be_data(at: int) -> bool:
        if names_the_index(at):
            return False
        cells = rows[at].cells
        below_header = at > 0 and len(rows[at - 1].cells) == width and seen[at - 1]["text"] > 0
        if below_header and any(MISTYPED.fullmatch(cells[i]) for i in valued if i < len(cells)):
            return True
        if seen[at]["text"]:
            return len(cells) == width and _values(seen[at]) > 0
        if at == 0 and seen[at]["almost"] == len(valued) > 1 and not seen[1]["almost"]:
            return False  # names such as 1st and 2nd
        if RULE.fullmatch("".join(cells)):
            return False
        if any(cells[i].strip() for i in valued if i < len(cells)):
            return True
        # Only a name: a sample with no values if a header is above it, and otherwise a title.
        return below_header or (at > 0 and len(rows[at - 1].cells) == width and may_be_data(at - 1))

    sound = (i for i, n in enumerate(seen) if _values(n) >= min(2, len(valued)) and not n["text"])
    start = next((at for at in sound if not is_years_above_names(at)), kinds.index(even[0]))
    near = range(max(start - 1, 0), start + 1)
    if start and is_all_names(start - 1):
        near = near[:1]  # the names are there already
    numbered = [at for at in near if is_numbered_header(rows[at:], valued)]
    if numbered:
        start = numbered[0] + 1
    while not numbered and start and may_be_data(start - 1):
        start -= 1

    header: list[list[str]] = []
    spacing = min((b.line - a.line for a, b in pairwise(rows[start:])), default=1)
    for at in reversed(range(start)):
        cells = rows[at].cells
        blank_below = rows[at + 1].line - rows[at].line - "".join(cells).count("\n") > spacing
        unfinished = header and not all(name.strip()[:1].isalnum() for name in header[0])
        apart = blank_below and not unfinished  # units or flags still need their names above
        if header and (apart or _values(seen[at]) or len(cells) != len(rows[at + 1].cells)):
            break
        names = cells if names_the_index(at) else _names(cells, rows[start:], width, delimiter)
        if not names:
            if not blank_below and delimiter.strip(" ") and len(_trimmed(cells)) > 1:
                raise ValueError(
                    tr(
                        "line {line} has {names} names, but line {below} has {values} values. "
                        "Give each column one name, or put an empty line below a title. "
                        "Decimal commas need semicolons between columns.",
                        line=rows[at].line,
                        names=len(_trimmed(cells)),
                        below=rows[start].line,
                        values=width,
                    )
                )
            break
        header.insert(0, names)
    titles = [row.line for row in rows[: start - len(header)]]
    header_lines = [row.line for row in rows[len(titles) : start]]
    above = [row.cells[0] for row in comments if row.line < rows[start].line]
    if not header and above:  # np.savetxt writes its header as a comment
        last = [row.cells for row in split_rows([above[-1].replace('"', "")], delimiter, [])]
        header = [cells for cells in last if len(cells) == width and kind_of(cells[-1]) == "text"]
    return Layout(rows[start].line, _headings(header, width), titles, header_lines, bool(numbered))


def _headings(header: list[list[str]], width: int) -> list[tuple[str, ...]]:
    """Return each column's names, from the top down."""
    width = max(map(len, header), default=width)
    grid = [[unquoted(" ".join(name.split())) for name in row] for row in header]
    grid = [["" if RULE.fullmatch(name) else name for name in row] for row in grid]
    grid = [row + [""] * (width - len(row)) for row in grid]
    for upper, lower in pairwise(grid):  # a merged cell has its name in its first column only
        repeats = any(name and name == after for name, after in pairwise(upper))
        for i in () if repeats else range(1, width):
            if not upper[i] and lower[i] and lower[i - 1]:
                upper[i] = upper[i - 1]
    return [tuple(filter(None, dict.fromkeys(row[i] for row in grid))) for i in range(width)]


def _values(kinds: Counter[Kind]) -> int:
    return kinds["number"] + kinds["date"] + kinds["time"]


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: max(i for i, cell in enumerate(cells) if cell.strip()) + 1]


def _names(cells: list[str], data: list[Row], width: int, delimiter: str) -> list[str]:
    """Return a row as one name a column, or nothing if it is not a header row."""
    if delimiter in (SPACES, WIDE_SPACES):  # a unit in brackets belongs to the name before it
        joined = re.sub(r"\t(?=[(\[])", " ", "\t".join(cells)).split("\t")
        cells = cells if len(cells) == width else joined
    named, filled = len(_trimmed(cells)), max(len(_trimmed(row.cells)) for row in data)
    if named == 1 and width > 1:
        return []
    if len(cells) == width or named == filled:
        return (cells + [""] * width)[: max(width, named)]
    labels = [row.cells[0].strip() for row in data]
    if len(cells) == width - 1 and all(
        label.isdigit() or kind_of(label) == "text" for label in labels
    ):
        return ["", *cells]  # R writes no name above its row labels
    return []
