"""Read inputs and an output from a user's own file."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self

import numpy as np

from regression_kit.language import tr
from regression_kit.paths import bundled
from regression_kit.solvers.inputs import Array
from regression_kit.tables.choosing import Key, choose, listed
from regression_kit.tables.files import open_table


class Data(tuple[Array, Array]):
    """The pair `X, y`, which also knows `x_names`, `y_name` and the `path` of its file."""

    x_names: tuple[str, ...]
    y_name: str
    path: Path

    @classmethod
    def named(cls, X: Array, y: Array, x_names: Iterable[str], y_name: str, path: Path) -> Self:
        data = cls((X, y))
        data.x_names, data.y_name, data.path = tuple(x_names), y_name, path
        return data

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
        if len(self.x_names) > 1:
            raise ValueError(
                tr(
                    "This needs one input, but {file} gave {count}: {names}. "
                    "Choose one by adding x= to load_xy, such as x={first!r}.",
                    file=self.path.name,
                    count=len(self.x_names),
                    names=", ".join(map(repr, self.x_names)),
                    first=self.x_names[0],
                )
            )
        return self.X.reshape(-1)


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
    file = Path(path).expanduser().resolve()
    return Data.named(X.copy(), values[:, -1].copy(), x_names, output.name or "y", file)
