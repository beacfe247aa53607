"""Read inputs and an output from a user's own file."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from regression_kit.language import tr, tr_count
from regression_kit.paths import bundled
from regression_kit.solvers.inputs import Array
from regression_kit.tables.choosing import Key, choose, not_used
from regression_kit.tables.columns import listed
from regression_kit.tables.files import find_file, open_table
from regression_kit.tables.samples import clock_of, take


class Data(tuple[Array, Array]):
    """The pair `X, y`, which also knows its columns and the `path` of its file."""

    x_names: tuple[str, ...]
    x_keys: tuple[Key, ...]  # what `x=` takes to choose each input: its name, or else its position
    y_name: str
    path: Path

    @property
    def X(self) -> Array:
        return self[0]

    @property
    def y(self) -> Array:
        return self[1]

    @property
    def is_bundled(self) -> bool:
        """Whether the file is one of the kit's own."""
        return self.path.parent == bundled("data").resolve()

    def one_input(self) -> Array:
        """Return x as (N,). If there are several inputs, ask which is meant."""
        if len(self.x_keys) > 1:
            raise ValueError(
                tr(
                    "This needs one input, but {file} gave {count}: columns {names}. "
                    "Choose one by adding x= to load_xy, such as x={first!r}.",
                    file=self.path.name,
                    count=len(self.x_keys),
                    names=", ".join(map(repr, self.x_keys)),
                    first=self.x_keys[0],
                )
            )
        return self.X.reshape(-1)


def load_xy(
    path: str | os.PathLike[str],
    x: Key | Iterable[Key] | None = None,
    y: Key | None = None,
    drop_missing: bool = False,
    sheet: Key | None = None,
    encoding: str | None = None,
    keep_codes: bool = False,
) -> Data:
    """Return `X, y` from a text table, an .xlsx workbook or a .npy file, and print what was taken.

    Columns, and a workbook's `sheet`, go by name or by position from 0. By default y is the last
    column of measurements and X holds the others: labels, flags, row numbers, constants and nearly
    empty columns are left out. y is (N,). X is (N, D), or (N,) for one input unless `x` is a list.
    A gap is an error, unless `drop_missing` is set: then its row is left out. A code such as -999,
    far from the other values, is a gap too, unless `keep_codes` is set.
    """
    file = find_file(path)
    several = np.iterable(x) and not isinstance(x, str)
    given: Any = x if several else [x]
    try:
        table = open_table(file, sheet, encoding)
        for column in table.columns:
            column.keeps_codes = keep_codes
        inputs, output, left_out = choose(table.columns, None if x is None else list(given), y)
        wanted = [*inputs, output]
        clocks = {day: clock for day in inputs if (clock := clock_of(day, table, wanted))}
        *xs, ys = take(table, wanted, clocks, drop_missing)
    except ValueError as error:
        raise ValueError(tr("{file}: {problem}", file=file.name, problem=error)) from None

    report = [
        tr_count("{file}: {count:,} row", "{file}: {count:,} rows", len(ys), file=file.name),
        tr("x: {columns}", columns=listed(inputs)),
        tr("y: {column}", column=output),
    ]
    for reason, columns in left_out.items():
        if unused := [column for column in columns if column not in clocks.values()]:
            report.append(not_used(unused, reason))
    print("\n  ".join(report + table.notes))

    X = np.stack(xs, axis=1) if several or len(xs) > 1 else xs[0]
    data = Data((np.require(X, None, ["C", "O", "W"]), np.require(ys, None, ["C", "O", "W"])))
    names = [column.name for column in table.columns]
    data.x_keys = tuple(
        c.name if c.name and names.count(c.name) == 1 else c.position for c in inputs
    )
    data.x_names = tuple(c.name or (f"x{n}" if xs[1:] else "x") for n, c in enumerate(inputs, 1))
    data.y_name, data.path = output.name or "y", file.resolve()
    return data
