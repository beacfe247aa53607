"""Tell a table's title, header and closing notes from its data.

The rule throughout: a row that might be damaged data counts as data, so that it gets an error.
"""

import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

from helpers.tables.cells import Kind, clean, kind_of
from helpers.tables.rows import SPACES, WIDE_SPACES, Row, split_rows, usual_width

CLOSING_ROWS = 10
SUMMARY = re.compile(
    r"(grand |sub)?(totals?|sum|summe|gesamt|mean|average|avg|合計|小計|総計|計|平均値?):?", re.I
)


@dataclass(frozen=True)
class Layout:
    """The line where the data start, each column's headings, and the lines of any title."""

    first_line: int
    headings: list[tuple[str, ...]]
    titles: list[int]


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
        if seen[at]["text"]:
            return len(cells) == width and _values(seen[at]) > 0
        if any(cells[i].strip() for i in valued if i < len(cells)):
            return True
        # Only a name: a sample with no values if a header is above it, and otherwise a title.
        return (
            at > 0
            and len(rows[at - 1].cells) == width
            and (seen[at - 1]["text"] > 0 or may_be_data(at - 1))
        )

    sound = (i for i, n in enumerate(seen) if _values(n) >= min(2, len(valued)) and not n["text"])
    start = next(sound, kinds.index(even[0]))
    numbered = _is_numbered_header(rows[start : start + 2], valued)
    if numbered:
        start += 1
    while not numbered and start and may_be_data(start - 1):
        start -= 1

    header: list[list[str]] = []
    spacing = min((b.line - a.line for a, b in pairwise(rows[start:])), default=1)
    for at in reversed(range(start)):
        cells = rows[at].cells
        blank_below = rows[at + 1].line - rows[at].line - "".join(cells).count("\n") > spacing
        if header and (blank_below or _values(seen[at]) or len(cells) != len(rows[at + 1].cells)):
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
    above = [row.cells[0] for row in comments if row.line < rows[start].line]
    if not header and above:  # np.savetxt writes its header as a comment
        last = [row.cells for row in split_rows([above[-1].replace('"', "")], delimiter, [])]
        header = [cells for cells in last if len(cells) == width and kind_of(cells[-1]) == "text"]
    width = max(map(len, header), default=width)
    stacks = [[" ".join(row[i].split()) for row in header if i < len(row)] for i in range(width)]
    headings = [tuple(filter(None, dict.fromkeys(stack))) for stack in stacks]
    return Layout(rows[start].line, headings, titles)


def without_closing_notes(rows: Iterable[Row], skipped: list[int]) -> Iterator[Row]:
    """Yield the rows but for totals and remarks at the end, whose lines go to `skipped`."""
    last: deque[Row] = deque()
    for row in rows:
        last.append(row)
        if len(last) > CLOSING_ROWS:
            yield last.popleft()
    labelled = bool(last) and kind_of(last[0].cells[0]) == "text"
    while len(last) > 1 and is_closing_note(last[-1], labelled, last[-1].line > last[-2].line + 1):
        skipped.insert(0, last.pop().line)
    yield from last


def is_closing_note(row: Row, labelled: bool = True, after_blank: bool = False) -> bool:
    """Whether a last row is a total or a remark. `labelled` samples begin with text too."""
    filled = [clean(cell) for cell in row.cells if cell.strip()]
    if SUMMARY.fullmatch(filled[0]) or filled[0].endswith(":"):
        return True
    if not row.cells[0].strip() or any(kind_of(cell) != "text" for cell in filled):
        return False
    if re.search(r": |[※©*]|```", filled[0]):
        return True
    return len(filled) == 1 and (after_blank or not (labelled or re.search(r"\d", filled[0])))


def _values(kinds: Counter[Kind]) -> int:
    return kinds["number"] + kinds["date"]


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: max(i for i, cell in enumerate(cells) if cell.strip()) + 1]


def _is_numbered_header(rows: list[Row], valued: list[int]) -> bool:
    """Whether the first of two rows names its columns 0, 1, 2, … as pandas does, or by year."""

    def counts_up(row: Row, columns: list[int]) -> bool:
        cells = [clean(row.cells[i]) for i in columns if i < len(row.cells)]
        if len(cells) < 2 or not re.fullmatch(r"0|(19|20)\d\d", cells[0]):
            return False
        return cells == [str(int(cells[0]) + k) for k in range(len(cells))]

    if len(rows) < 2 or rows[0].line > 5:
        return False
    corner = not rows[0].cells[0].strip()
    columns = [i for i in valued if i or not corner]
    plain_zero_one = not corner and [clean(c) for c in rows[0].cells[-2:]] == ["0", "1"]
    whole_below = all(clean(cell).isdigit() for cell in rows[1].cells)
    return counts_up(rows[0], columns) and not (
        plain_zero_one or whole_below or counts_up(rows[1], columns)
    )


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
