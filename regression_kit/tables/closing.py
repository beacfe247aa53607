"""Tell the totals and remarks below a table from its last samples."""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from regression_kit.tables.cells import clean, kind_of
from regression_kit.tables.rows import Row

LAST_ROWS = 12
TOTAL = re.compile(
    r"(grand|sub)?(totals?|sum|summe|gesamt|mean|average|avg|mittelwert|moyenne|[合小総]?計|平均値?):?"
)
STATISTIC = re.compile(r"(sd|std|stdev|min|max|median|count|n|標準偏差|最[大小]値?|中央値):?")


def without_closing_notes(rows: Iterable[Row], skipped: list[int]) -> Iterator[Row]:
    """Yield the rows but for totals and remarks at the end, whose lines go to `skipped`."""
    last: deque[Row] = deque()
    for row in rows:
        last.append(row)
        if len(last) > LAST_ROWS:
            yield last.popleft()
    tail = list(last)
    while len(tail) > 1 and _is_note(tail):
        skipped.insert(0, tail.pop().line)
    yield from tail


def _label(row: Row) -> str:
    return "".join(next(clean(cell) for cell in row.cells if cell.strip()).lower().split())


def _is_note(tail: list[Row]) -> bool:
    """Whether the last of these rows is no sample, given the ones before it."""
    row, (*earlier, label) = tail[-1], map(_label, tail)
    filled = [clean(cell) for cell in row.cells if cell.strip()]
    if label in earlier and len(filled) > 1:  # a label that recurs belongs to the samples
        return False
    if TOTAL.fullmatch(label) or (label.endswith(":") and not earlier[0].endswith(":")):
        return True
    if STATISTIC.fullmatch(label) and any(map(TOTAL.fullmatch, earlier[-5:])):
        return True  # on its own, "Max" may be somebody's name
    if not row.cells[0].strip() or any(kind_of(cell) != "text" for cell in filled):
        return False
    if re.search(r": |[※©*]|[`<>=]{3}", filled[0]):
        return True
    may_be_sample = kind_of(tail[0].cells[0]) == "text" or re.search(r"\d", label)
    return len(filled) == 1 and (row.line > tail[-2].line + 1 or not may_be_sample)
