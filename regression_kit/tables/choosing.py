"""Which columns are x and y, and why the others are left out."""

import re
import unicodedata
from difflib import SequenceMatcher
from numbers import Integral
from typing import NamedTuple

import numpy as np

from regression_kit.language import later, tr
from regression_kit.solvers.inputs import Array
from regression_kit.tables.cells import unquoted
from regression_kit.tables.columns import Column, listed

Key = int | str
REASONS = {
    "text": later("text"),
    "nothing": later("empty"),
    "dates": later("a date, which is x only when no other input is left"),
    "times": later("a time, which is x only when no other input is left"),
    "flag": later("a quality flag"),
    "counter": later("a row number"),
    "label": later("an identifier, by its name"),
    "constant": later("always the same value"),
    "sparse": later("nearly empty"),
    "aside": later("beside the table"),
    "": later("not named in x"),
}
FLAG = re.compile(r"品質情報|均質番号|現象なし情報|^(flag|フラグ)$|\bq[ac]\b|quality (flag|code)")
IDENTIFIER = re.compile(
    r"(.* )?(?<!of )(id|code|identifier)|id .*|(?!原子).*(番号|コード)|#|連番|zip|tel|phone"
    r"|row ?(names?|number)|unnamed: 0( \d+)?"
)
# These name an identifier only before the measurements: NO is also a gas.
LEADING = re.compile(r"(.* )?no|nr|番|idx|index|obs|row|subject|participant|patient")
MEASURED = re.compile(
    r"[xt] ?\d*|time|.*[(\[].+|時間|年齢|距離|電[圧流]|.*[数量度さ]|(hours?|years?|age|dose|temp\w*"
    r"|level|size|rooms?|volt\w*|current|distance|length|height|depth|mass|weight|load|force|speed"
    r"|conc\w*|experience)\b.*"
)


class Choice(NamedTuple):
    inputs: list[Column]
    output: Column
    left_out: dict[str, list[Column]]  # by reason; empty if the user named both x and y


def choose(columns: list[Column], x: list[Key] | None, y: Key | None) -> Choice:
    """Return the columns that were named, and for the rest those that a person would take."""
    inputs = [_find(columns, key) for key in x or ()]
    output = None if y is None else _find(columns, y)
    unnamed = [c for c in columns if c not in (*inputs, output)] if x is None or y is None else []
    aside = _beside_the_table(columns) if unnamed else set()
    names = set(map(_words, columns))
    reasons = {c: "aside" if c in aside else _reason(c, columns, names) for c in unnamed}

    def having(*allowed: str) -> list[Column]:
        return [c for c in unnamed if reasons[c] in allowed and c is not output]

    counters = sorted(having("counter"), key=lambda c: not c.name or _is_identifier(c, columns))
    spare = (having("dates") or having("times") or counters)[:1]
    needed = (y is None) + (x is None and not spare)
    free = having("") if len(having("")) >= needed else having("", "constant", "sparse")
    if output is None:
        if not free:
            raise ValueError(tr("No column of numbers is left for y.") + _listing(reasons))
        free_names = [name for name in map(_words, free) if not re.fullmatch(r"x ?\d*", name)]
        says_so = ["target", "目的変数", *["y"] * (free_names == ["y"])]
        output = max(reversed(free), key=lambda c: (_words(c) in says_so, not _is_timeline(c)))
    if x is None:
        inputs = having("") or spare or [c for c in free if c is not output]
    if not inputs:
        raise ValueError(tr("No column is left for x: a fit needs two.") + _listing(reasons))
    if output in inputs or len(set(inputs)) < len(inputs):
        raise ValueError(tr("The same column is chosen twice in x and y. Choose each column once."))
    if output.holds == "dates":
        raise ValueError(
            tr("y is {column}, which holds dates. A date can only be x.", column=output)
        )
    names_first = not output.name and columns[0].holds == "text"
    if x is None and names_first and len(inputs) > max(2, 2 * len(output.cells) - 2):
        raise ValueError(
            tr(
                "There are far more columns than rows, so each row may be a variable. "
                "Save one sample a row, or choose columns with x= and y=."
            )
        )
    used = (*inputs, output)
    return Choice(inputs, output, _grouped({c: r for c, r in reasons.items() if c not in used}))


def _reason(column: Column, columns: list[Column], names: set[str]) -> str:
    """Return why the column is no default, as a key of REASONS, or "" if it is one."""
    name = _words(column)
    flagged = re.fullmatch(r"(.+?) ?(flag|quality|フラグ)", name)
    if FLAG.search(name) or (flagged and flagged[1] in names):
        return "flag"
    if column.holds != "numbers":
        return column.holds
    values, is_named = column.reading.values, _is_identifier(column, columns)
    if column.reading.fault:
        return "label" if is_named else ""
    if 3 * (len(values) - np.count_nonzero(np.isnan(values))) <= len(values):
        return "sparse"
    varies = values[0] < values[-1] or values[0] > values[-1]  # spares a long column the search
    if len(values) > 1 and not varies and np.fmin.reduce(values) == np.fmax.reduce(values):
        return "constant"
    is_index = column.position == 0 and not name and any(c.name for c in columns)
    counts = _counts(values)
    if (is_named or is_index) and not np.any(values % 1 > 0):
        return "counter" if counts or is_index else "label"
    # 1, 2, 3 or 1001, 1002, 1003 may number the rows; 20, 21, 22 and 2001, 2002, 2003 do not.
    starts = (values[0] % 100 <= 1 and not 1500 < values[0] < 2200) or values[0] > 10_000
    starts &= values[0] % 1 == 0 and values[0] != 100
    likely = _is_first(column, columns) or LEADING.fullmatch(name) or len(values) >= 10
    is_counter = counts and starts and likely and name != "y"
    return "counter" if is_counter and not MEASURED.fullmatch(name) else ""


def _beside_the_table(columns: list[Column]) -> set[Column]:
    """Return the columns right of the header, or in a second table beyond an empty column."""
    end = max((c.position for c in columns if c.name), default=0) + 1
    for gap in (c.position for c in columns[:end] if not c.name and c.written_as == "nothing"):
        left = [c.name for c in columns[:gap] if c.written_as in ("numbers", "dates")]
        if len(left) < 2:
            continue
        right = [c for c in columns[gap:end] if c.written_as == "numbers"]
        is_shorter = all(np.isnan(c.reading.values[-1]) for c in right)
        end = gap if is_shorter or {c.name for c in right} <= set(left) else end
        break
    return {c for c in columns[end:] if c.written_as != "nothing"} if end > 1 else set()


def _is_first(column: Column, columns: list[Column]) -> bool:
    """Whether no numbers come before the column, but for an index with no name."""
    before = columns[bool(column.name and not columns[0].name) : column.position]
    return not any(c.holds == "numbers" for c in before)


def _is_identifier(column: Column, columns: list[Column]) -> bool:
    name = _words(column)
    return bool(
        IDENTIFIER.fullmatch(name) or LEADING.fullmatch(name) and _is_first(column, columns)
    )


def _counts(values: Array) -> bool:
    return bool(values[-1] - values[0] == len(values) - 1 > 1 and (np.diff(values) == 1).all())


def _is_timeline(column: Column) -> bool:
    """Whether the column says when each sample was taken, which is an input and no output."""
    name, values = _words(column), column.reading.values
    is_year = name in ("year", "年", "年度", "西暦") and values[0] > 1000
    return is_year or (name in ("time", "t") and len(values) >= 10 and _counts(values))


def _words(column: Column) -> str:
    """Return "student id" for StudentID, student_id and the like."""
    return _plain(re.sub(r"[_.]|(?<=[a-z])(?=[A-Z])|(?<=[^\0-~])(?=ID)", " ", column.name))


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _grouped(reasons: dict[Column, str]) -> dict[str, list[Column]]:
    groups: dict[str, list[Column]] = {}
    for column, reason in reasons.items():
        if column.name or reason != "nothing":
            groups.setdefault(tr(REASONS[reason]), []).append(column)
    return groups


def _listing(reasons: dict[Column, str]) -> str:
    groups = _grouped({column: reason for column, reason in reasons.items() if reason})
    lines = [not_used(columns, reason) for reason, columns in groups.items()]
    return "\n  ".join(
        ["", *lines, tr("To use a column that was left out, name it with x= or y=.")]
    ) * bool(lines)


def not_used(columns: list[Column], reason: str) -> str:
    return tr("not used: {columns} ({reason})", columns=listed(columns, 8), reason=reason)


def _find(columns: list[Column], key: Key) -> Column:
    is_position = isinstance(key, Integral) and not isinstance(key, bool)
    if is_position and -len(columns) <= int(key) < len(columns):
        return columns[int(key)]
    wanted = _plain(unquoted(str(key)))
    found = [c for c in columns if key == c.name] or [
        c for c in columns if wanted in map(_plain, (c.name, *c.headings))
    ]
    if not found:

        def likeness(column: Column) -> tuple[float, int]:
            names = map(_plain, column.headings)
            scores = [(wanted in n) + SequenceMatcher(None, wanted, n).ratio() for n in names]
            return -max(scores, default=0), len(column.headings)

        if is_position or len(columns) <= 12 or not any(c.name for c in columns):
            message, offered = later("There is no column {key!r}. The file has {columns}."), columns
        else:
            message = later("There is no column {key!r}. The nearest are {columns}.")
            offered = sorted(columns, key=likeness)[:4]
        raise ValueError(tr(message, key=key, columns=listed(offered, 12)))
    # A JMA download repeats a name over the value and its flags; the flags have a further heading.
    barest = [c for c in found if all(set(c.headings) <= set(d.headings) for d in found)]
    if len(barest) != 1:
        raise ValueError(
            tr(
                "The name {key!r} is ambiguous: it fits {columns}. Choose by position.",
                key=key,
                columns=listed(found, 8),
            )
        )
    return barest[0]
