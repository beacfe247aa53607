"""Tell totals, statistics and closing remarks from samples.

A label such as Subtotal is proof anywhere, and Total at the end. One such as Max may be a name,
so its numbers must bear it out, or it must follow a total or an empty line at the end. The first
or last row needs no label if it has the sums of the others.
"""

import re
from functools import partial
from typing import Any

import numpy as np

from regression_kit.language import tr
from regression_kit.tables.cells import clean, kind_of, rough_value
from regression_kit.tables.rows import Row

ANYWHERE = re.compile(r"(grand|sub)totals?|zwischensumme|総?[合小]?計|総数|平均[値点]?|標準偏差")
AT_THE_END = re.compile(
    rf"{ANYWHERE.pattern}|total[es]?|sum|summe|gesamt|mean|average|avg|mittelwert|moyenne|median"
    r"|variance|(std?|standard)(dev|deviation|err|error)[ps]?|最[大小高低頻][値点]?|中央値|全体"
    r"|合計.*|(不偏|標本)?(分散|標準偏差)|標準誤差|相関係数|durchschnitt"
)
STATISTICS: dict[str, list[Any]] = {
    r".*(total|計)|total.*|sum(me|of.*)?|gesamt|all|overall|全[体国]|[σ∑]|": [np.sum, np.mean],
    r".*(average|mean|avg|平均).*|ave?": [np.mean],
    r"max(imum)?": [np.max],
    r"min(imum)?": [np.min],
    r"std|sd": [np.std, partial(np.std, ddof=1)],
    r"count|n|[件個人]数": [np.size],
    r"sem?|var|mode|range|範囲|\d\d%": [],
}
POSSIBLE = re.compile("|".join([AT_THE_END.pattern, *STATISTICS]))
HINTS = ("total", "sum", "gesamt", "mean", "average", "計", "総数", "平均", "標準", "全体", "全国")
LAST_ROWS = 20


def may_hold_summaries(cells: str, last: str) -> bool:
    """Whether a column, given as one cell a line and its last cell, needs a closer look."""
    cells = cells.lower()
    hints = [hint for hint in HINTS if hint in cells]
    labels = {cell for cell in set(cells.split("\n") if hints else ()) for h in hints if h in cell}
    return any(POSSIBLE.fullmatch(_label(Row(0, [label]))) for label in {*labels, last} - {""})


def summary_lines(rows: list[Row]) -> set[int]:
    """Return the lines of the rows that are no samples."""
    end = len(rows)
    all_labelled = all(row.cells[0].strip() for row in rows[: min(len(rows) - 2, LAST_ROWS) or 1])
    # Samples may all have one label, such as 総数, or none.
    usual = {_label(rows[0])} & {*map(_label, rows[1:2])} | (set() if all_labelled else {""})
    while end > max(1, len(rows) - LAST_ROWS) and (
        (POSSIBLE.fullmatch(label := _label(rows[end - 1])) and label not in usual)
        or _is_remark(rows, end - 1)
    ):
        end -= 1
    for at in range(max(2, end - 6), end):  # whatever follows the total of all is no sample
        is_last = [*map(_label, rows[at:])].count(label := _label(rows[at])) == 1
        if label in ("total", "合計") and is_last and _is_borne_out(rows[at], rows[:at]):
            end = min(end, at)
    hint = re.compile("|".join(HINTS))
    hinted = (at for at in range(end) if hint.search("".join(rows[at].cells).lower()))
    labels = {at: label for at in hinted if POSSIBLE.fullmatch(label := _label(rows[at]))}
    found, edges = set(), [-1, *labels, end] if 2 * len(labels) < len(rows) else []
    for before, at, after in zip(edges, edges[1:], edges[2:], strict=False):
        groups = (rows[before + 1 : at], rows[at + 1 : after])
        is_proof = ANYWHERE.fullmatch(labels[at]) or (at, labels[at]) == (0, "全国")
        if is_proof or any(_is_borne_out(rows[at], g) for g in groups):
            found.add(at)
    # A label that samples have too, such as a grade of Average, is a category.
    categories = {label for at, label in labels.items() if at not in found}
    found = {at for at in found if labels[at] not in categories}
    samples, closed = [row for at, row in enumerate(rows[:end]) if at not in found], False
    for at, row in enumerate(rows[end:], end):
        apart = row.line - rows[at - 1].line > rows[1].line - rows[0].line
        groups = (samples, rows[max(found, default=-1) + 1 : at])
        if not (closed or _label(row) in categories or _is_remark(rows, at)):
            closed = (apart and bool(_label(row))) or any(_is_borne_out(row, g) for g in groups)
            if not closed and at == len(rows) - 1 and _label(row) == "total":
                _check_total(row, samples)
            closed |= bool(AT_THE_END.fullmatch(_label(row)))
        if closed or _is_remark(rows, at):
            found.add(at)
        else:
            samples.append(row)
    bare = [each[-1] for each in (samples, samples[::-1]) if len(each) > 4 and _is_bare_total(each)]
    return {row.line for row in [*bare, *(rows[at] for at in found)]}


def _check_total(row: Row, samples: list[Row]) -> None:
    """Refuse a last row called Total that is no larger than the samples: it may be a shop."""
    values = _values([row, *samples])
    filled = ~np.isnan(values[0])
    is_full = filled.any() and (filled | np.isnan(values[1:]).all(axis=0)).all()
    is_small = (values[0] <= np.fmax.reduce(values[1:], initial=0))[filled].all()
    if is_full and is_small and not (values < 0).any():
        raise ValueError(
            tr(
                "line {line} is ambiguous: it is called Total, but its numbers are not the sums "
                "of the others. Delete it if it is a summary, or else rename it.",
                line=row.line,
            )
        )


def _values(rows: list[Row]) -> np.ndarray:
    """Return the rows' numbers, with NaN for all else, at the width of the first row."""
    width = len(rows[0].cells)
    return np.array([[*map(rough_value, (cells + [""] * width)[:width])] for _, cells in rows])


def _label(row: Row) -> str:
    """Return the row's label in lower case, without spaces, stops or brackets."""
    if "全国" in row.cells:  # e-Stat puts it after any number of codes
        return "全国"
    words = [clean(cell) for cell in row.cells[:3] if kind_of(cell) == "text"]
    if kind_of(row.cells[0]) == "number":  # after numbers, Average is more likely a grade
        words = [word for word in words if re.search("(?i)total|計", word)]
    words = words or row.cells[:1]
    plain = [re.sub(r"\(.*\)|[\s.:_*【】]", "", word.lower()) for word in words]
    return next(filter(ANYWHERE.fullmatch, plain), plain[0])


def _is_borne_out(row: Row, group: list[Row]) -> bool:
    named = (some for label, some in STATISTICS.items() if re.fullmatch(label, _label(row)))
    return _sums_up(row, group, next(named, []))


def _sums_up(row: Row, group: list[Row], statistics: list[Any]) -> bool:
    """Whether the row's numbers, as rounded, are statistics of the group's."""
    tests = []
    for cell, values in zip(row.cells, _values([row, *group])[1:].T, strict=True):
        if kind_of(cell) == "number" and len(known := values[~np.isnan(values)]) > 1:
            decimals = re.search(r"[.,](\d+)|$", cell.strip())
            rounding = 0.5 * 0.1 ** len(decimals and decimals[1] or "") + 1e-9 * abs(known).sum()
            # A published total is the sum of the values before they were rounded.
            rounding = np.clip(1e-3 * abs(rough_value(cell)), rounding, len(known) * rounding)
            tests.append([abs(each(known) - rough_value(cell)) <= rounding for each in statistics])
    agree = np.array(tests, bool).reshape(len(tests), len(statistics))
    # Beside totals there may be rates, which are neither sums nor means.
    has_sums = len(statistics) > 1 and np.sum in statistics and 2 * agree[:, 0].sum() >= len(tests)
    return bool(tests) and bool(has_sums or agree.all(axis=0).any())


def _is_bare_total(rows: list[Row]) -> bool:
    """Whether the last row has the sums of the others, whatever its label."""
    near = np.nan_to_num(_values(rows[: -LAST_ROWS - 1 : -1]))
    larger = near[:, abs(near[0]) > np.maximum(2, abs(near[1:]).max(axis=0))]
    # Proportional columns agree or fail together, as x = 1, 2, 3, 4, 10 does with y = 2x.
    shares = larger / larger[0]
    if shares.shape[1] < 2 or np.allclose(shares, shares[:, :1], rtol=0.02):
        return False
    return _sums_up(rows[-1], rows[:-1], [np.sum])


def _is_remark(rows: list[Row], at: int) -> bool:
    filled = [clean(cell) for cell in rows[at].cells if cell.strip()]
    first = next(cell.strip() for cell in rows[0].cells if cell.strip())
    if filled[0].endswith(":") and not first.endswith(":"):
        return True
    if rows[0].cells[0].strip() and not rows[at].cells[0].strip():
        return False
    if any(kind_of(cell) != "text" for cell in filled):
        return False
    if re.search(r": |[※©*]|[`<>=]{3}|^\(?(注|出典|資料)", filled[0]):
        return True
    may_be_sample = len(filled[0]) < 25 and (
        kind_of(first) == "text" or re.search(r"\d", filled[0])
    )
    return len(filled) == 1 and (rows[at].line > rows[at - 1].line + 1 or not may_be_sample)
