"""Decide whether a first row with numbers in it is a header or a sample."""

import re

import numpy as np

from regression_kit.language import tr
from regression_kit.tables.cells import clean, kind_of, rough_value, split_unit
from regression_kit.tables.rows import Row

CORNER = re.compile(
    r"|.*name|id|sample|item|label|country|region|city|state|.*名|名前|試料|項目|国|地域|地点|都道府県",
    re.I,
)


def is_numbered_header(rows: list[Row], valued: list[int]) -> bool:
    """Whether the first row's numbers name the `valued` columns: 0, 1, 2, or years, or 450, 500."""
    first = [clean(cell) for cell in rows[0].cells]
    rest = [cells for _, cells in rows[1:30] if len(cells) == len(first)]
    kinds = {i: kind_of(first[i]) for i in valued if i < len(first)}
    places = [i for i, kind in kinds.items() if kind in ("number", "date")]
    below = [[split_unit(c[i])[0] for c in rest if kind_of(c[i]) == "number"] for i in places]
    if not places or not all(below):
        return False
    if len(places) > 1 and all(
        (kinds[i] == "date" or split_unit(first[i])[1] in ("年", "月", "日", "時", "歳"))
        and all(kind_of(cells[i]) != "date" and not split_unit(cells[i])[1] for cells in rest)
        for i in places
    ):
        return True  # dates, or 1月 and 2月, over plain numbers
    rises = len(places) > 2 and (np.diff([rough_value(first[i]) for i in places]) > 0).all()
    if rises and not first[0] and all(cells[0].strip() for cells in rest):
        return True  # a cross table, with an empty corner
    if not all(first[i].isdecimal() for i in places):
        return False
    names = np.array([float(first[i]) for i in places])
    columns = [np.array(list(map(rough_value, cells))) for cells in below]
    # How many of its column's ranges each name lies outside the column.
    outside = np.array(
        [
            max(c.min() - n, n - c.max()) / (np.ptp(c) or abs(c[0]) or 1)
            for n, c in zip(names, columns, strict=True)
        ]
    )
    decimals = np.array([all(re.search(r"[.,]", cell) for cell in cells) for cells in below])
    has_word = any(kind == "text" for kind in kinds.values())
    has_corner = 0 not in places and bool(CORNER.fullmatch(first[0]))
    steps = set(np.diff(names).tolist())
    ordered = all(step > 0 for step in steps) or all(step < 0 for step in steps)

    if names.tolist() == list(range(len(names))):  # as pandas writes them
        if has_word or has_corner:
            return True
        step = np.diff(columns[0], prepend=0)
        goes_on = step.min() > 0 and step[0] <= 1.5 * step[1:].max(
            initial=step[0] * (len(step) < 2)
        )
        floats = any(all(re.search(r"[.,]0$", cell) for cell in cells) for cells in below)
        if len(names) < 2 or (goes_on and not floats and outside.max() <= max(2, 10 / len(rest))):
            return False
        if floats or decimals.all() or (outside > 2).all() or (outside.max() > 2 and not goes_on):
            return True
        undecided = len(names) > 2 or outside.max() > 2 or (outside.min() > 0 and step.min() < 0)
    elif all(1800 <= name <= 2100 for name in names) and ordered:
        like_below = any(((c >= 1800) & (c <= 2100) & (c % 1 == 0)).all() for c in columns)
        if like_below or (len(names) < 2 and not has_word):
            return False
        return bool(
            has_word or has_corner or steps in ({1}, {-1}) or decimals.all() or outside.min() > 2
        )
    else:
        unlike = ordered and bool(((outside > 10) | (decimals & (outside > 0.5))).all())
        if unlike and (has_word or (has_corner and len(names) > 1)):
            return True
        undecided = (
            unlike and len(names) > 1 and len(rest) > 2 and decimals.all() and outside.min() > 10
        )
    if undecided:
        raise ValueError(
            tr(
                "line {line} is ambiguous: its numbers may be the columns' names or a sample. "
                "If they are names, put a letter before each; if not, add a line of names above.",
                line=rows[0].line,
            )
        )
    return False
