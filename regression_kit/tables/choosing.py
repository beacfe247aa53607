"""A table's columns, and which of them are x and y."""

import unicodedata
from dataclasses import dataclass
from numbers import Integral
from typing import Literal

Key = int | str
Holds = Literal["numbers", "dates", "text", "nothing"]


@dataclass(frozen=True)
class Column:
    """`headings` has the column's cell in each header row that is not blank."""

    position: int
    headings: tuple[str, ...] = ()
    holds: Holds = "numbers"
    is_row_index: bool = False

    @property
    def name(self) -> str:
        return " ".join(self.headings)

    def __str__(self) -> str:
        return f"column {self.position}" + (f" {self.name!r}" if self.name else "")


def listed(columns: list[Column]) -> str:
    """Return "column 0 'a'" for one column, and "columns 0 'a', 2 'c'" for several."""
    rest = (str(column).removeprefix("column ") for column in columns[:40])
    more = f", … ({len(columns):,} in all)" * (len(columns) > 40)
    return ("columns " if len(columns) > 1 else "column ") + ", ".join(rest) + more


def choose(
    columns: list[Column], x: list[Key] | None, y: Key | None
) -> tuple[list[Column], Column]:
    """Return the input columns and the output column."""
    inputs = [_find(columns, key) for key in x or ()]
    free = [c for c in columns if c.holds == "numbers" and c not in inputs and not c.is_row_index]
    if y is None and not free:
        raise ValueError(f"No column of numbers is left for y. {_listing(columns)}")
    output = free[-1] if y is None else _find(columns, y)
    if x is None:
        inputs = [c for c in free if c != output]
        spare = [c for c in columns if c.holds == "dates"] or [c for c in columns if c.is_row_index]
        inputs = inputs or [c for c in spare if c != output][:1]
    if not inputs:
        raise ValueError(f"No column is left for x: a fit needs two. {_listing(columns)}")
    if output in inputs or len(set(inputs)) < len(inputs):
        raise ValueError("The same column is chosen twice in x and y. Choose each column once.")
    if output.holds == "dates":
        raise ValueError(f"y is {output}, which holds dates. A date can only be x.")
    return inputs, output


def _find(columns: list[Column], key: Key) -> Column:
    if isinstance(key, Integral) and not isinstance(key, bool):
        found = [columns[int(key)]] if -len(columns) <= int(key) < len(columns) else []
    else:
        found = [c for c in columns if key == c.name] or [
            c for c in columns if _plain(str(key)) in map(_plain, (c.name, *c.headings))
        ]
    if not found:
        raise ValueError(f"There is no column {key!r}. {_listing(columns)}")
    # A JMA download repeats a name over the value and its flags; the flags have a further heading.
    barest = [c for c in found if all(set(c.headings) <= set(d.headings) for d in found)]
    if len(barest) != 1:
        raise ValueError(
            f"The name {key!r} is ambiguous: it fits {listed(found)}. Choose by position."
        )
    return barest[0]


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _listing(columns: list[Column]) -> str:
    each = "; ".join(f"{column} ({column.holds})" for column in columns[:200])
    return f"The file has {each}{'; …' if len(columns) > 200 else '.'}"
