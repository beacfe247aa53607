"""Tell a table's title and header from its data.

The rule throughout: a row that might be damaged data counts as data, so that it gets an error.
"""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from regression_kit.tables.cells import Kind, clean, kind_of
from regression_kit.tables.rows import SPACES, WIDE_SPACES, Row, split_rows, usual_width

# Such as 0;0.5 with the wrong separator, or O.5 with a letter O.
MISTYPED = re.compile(r"(?=.*\d)[-+\d\s.,;Ol]+")


@dataclass(frozen=True)
class Layout:
    """The line where the data start, each column's headings, and the lines above."""

    first_line: int
    headings: list[tuple[str, ...]]
    titles: list[int]
    header: list[int]


def find_layout(rows: list[Row], comments: list[Row], delimiter: str) -> Layout:
    """Return the layout of a table that begins with these rows."""
    width = usual_width(rows)
    kinds = [[kind_of(cell) for cell in row.cells] for row in rows]
    even = [row for row in kinds if len(row) == width and {"number", "date"} & set(row)]
    if not even:
        raise ValueError("has no rows of numbers. It should be a table with one sample a row.")
    counts = [Counter(column) for column in zip(*even[len(even) // 2 :], strict=True)]
    valued = [i for i, n in enumerate(counts) if _values(n) + n["almost"] > n["text"]]
    seen = [Counter(row[i] for i in valued if i < len(row)) for row in kinds]

    def may_be_data(at: int) -> bool:
        cells = rows[at].cells
        below_header = at > 0 and len(rows[at - 1].cells) == width and seen[at - 1]["text"] > 0
        if below_header and any(MISTYPED.fullmatch(cells[i]) for i in valued if i < len(cells)):
            return True
        if seen[at]["text"]:
            return len(cells) == width and _values(seen[at]) > 0
        if at == 0 and seen[at]["almost"] == len(valued) > 1 and not seen[1]["almost"]:
            return False  # names such as 1月 and 2月
        if any(cells[i].strip() for i in valued if i < len(cells)):
            return True
        # Only a name: a sample with no values if a header is above it, and otherwise a title.
        return below_header or (at > 0 and len(rows[at - 1].cells) == width and may_be_data(at - 1))

    sound = (i for i, n in enumerate(seen) if _values(n) >= min(2, len(valued)) and not n["text"])
    start = next(sound, kinds.index(even[0]))
    near = range(max(start - 1, 0), start + 1)
    numbered = [at for at in near if _is_numbered_header(rows[at : at + 2], valued)]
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
        if not (names := _names(cells, rows[start:], width, delimiter)):
            if not blank_below and delimiter.strip(" ") and len(_trimmed(cells)) > 1:
                raise ValueError(
                    f"line {rows[at].line} has {len(_trimmed(cells))} names, but line "
                    f"{rows[start].line} has {width} values. Give each column one name, or put "
                    "an empty line below a title. Decimal commas need semicolons between columns."
                )
            break
        header.insert(0, names)
    titles = [row.line for row in rows[: start - len(header)]]
    header_lines = [row.line for row in rows[len(titles) : start]]
    above = [row.cells[0] for row in comments if row.line < rows[start].line]
    if not header and above:  # np.savetxt writes its header as a comment
        last = [row.cells for row in split_rows([above[-1].replace('"', "")], delimiter, [])]
        header = [cells for cells in last if len(cells) == width and kind_of(cells[-1]) == "text"]
    width = max(map(len, header), default=width)
    stacks = [[" ".join(row[i].split()) for row in header if i < len(row)] for i in range(width)]
    headings = [tuple(filter(None, dict.fromkeys(stack))) for stack in stacks]
    return Layout(rows[start].line, headings, titles, header_lines)


def _values(kinds: Counter[Kind]) -> int:
    return kinds["number"] + kinds["date"]


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: max(i for i, cell in enumerate(cells) if cell.strip()) + 1]


def _is_numbered_header(rows: list[Row], valued: list[int]) -> bool:
    """Whether the first of two rows names its columns 0, 1, 2, … as pandas does, or by year."""
    if len(rows) < 2 or rows[0].line > 5 or len(rows[0].cells) != len(rows[1].cells):
        return False
    corner = not rows[0].cells[0].strip()
    first, second = ([clean(row.cells[i]) for i in valued if i or not corner] for row in rows)
    if first == list(map(str, range(len(first)))):
        # With no blank corner, 0 and 1 may well be a sample, unless the next is all decimals.
        digits = 1 if len(first) > 2 else 6
        return corner or all(re.search(rf"[.,]\d{{{digits}}}", cell) for cell in second)
    years = [[bool(re.fullmatch(r"(19|20)\d\d", cell)) for cell in row] for row in (first, second)]
    return len(first) > 1 and all(years[0]) and not any(years[1]) and first == sorted(set(first))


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
