"""Read inputs and an output from a user's own file."""

import os
from collections.abc import Iterable
from typing import Any, Self

import numpy as np

from regression_kit.solvers.inputs import Array
from regression_kit.tables.choosing import Key, choose, listed
from regression_kit.tables.files import open_table


class Data(tuple[Array, Array]):
    """The pair `X, y`, which also knows `x_names` and `y_name`."""

    x_names: tuple[str, ...]
    y_name: str

    @classmethod
    def named(cls, X: Array, y: Array, x_names: Iterable[str], y_name: str) -> Self:
        data = cls((X, y))
        data.x_names, data.y_name = tuple(x_names), y_name
        return data

    @property
    def X(self) -> Array:
        return self[0]

    @property
    def y(self) -> Array:
        return self[1]


def load_xy(
    path: str | os.PathLike[str],
    x: Key | Iterable[Key] | None = None,
    y: Key | None = None,
    drop_missing: bool = False,
) -> Data:
    """Return `X, y` from a .npy file or a text table, and print what was taken.

    Columns go by name, or by position from 0. By default y is the last column of numbers and X
    holds the others. y is (N,). X is (N, D), or (N,) for one input unless `x` is a list.
    A gap is an error, unless `drop_missing` is set: then its row is left out.
    """
    table = open_table(path)
    several = np.iterable(x) and not isinstance(x, str)
    given: Any = x if several else [x]
    keys = None if x is None else list(given)
    inputs, output = choose(table.columns, keys, y)
    values = table.read([*inputs, output], drop_missing)
    if drop_missing:
        complete = ~np.isnan(values).any(axis=1)
        if not complete.any():
            raise ValueError("Every row has a gap in a chosen column. Choose with x= and y=.")
        table.notes.append(f"Dropped {len(values) - complete.sum():,} row(s) with a gap.")
        values = values[complete]

    print(f"{table.name}: {len(values):,} rows")
    print("  x:", listed(inputs))
    print("  y:", output)
    used = {*inputs, output}
    unused = [c for c in table.columns if c.holds != "nothing" and c not in used]
    if unused and x is None:
        print("  not used:", listed(unused))
    for note in table.notes:
        print(" ", note)
    X = values[:, :-1] if several or len(inputs) > 1 else values[:, 0]
    x_names = [c.name or ("x" if len(inputs) == 1 else f"x{n}") for n, c in enumerate(inputs, 1)]
    return Data.named(X.copy(), values[:, -1].copy(), x_names, output.name or "y")
