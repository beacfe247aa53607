"""Get a file ready for a lesson: its arrays, its axis labels, and whether the lesson can use it."""

import os
from pathlib import Path

import numpy as np

from helpers.datasets import data_path
from helpers.linear import fit_linear
from helpers.plots.style import plain
from regression_kit import suitability
from regression_kit.language import tr
from regression_kit.solvers.inputs import Array, require_spread
from regression_kit.tables import Data


def notice(path: str | os.PathLike[str], written_for: str) -> None:
    """Say so, if `path` is not the bundled file that the lesson's text was written for."""
    if not Path(path).samefile(data_path(written_for)):
        message = tr(
            "⚠ The lesson now runs on your file, {yours}. "
            "Its text describes the bundled {bundled}, so your results may differ."
        )
        print(message.format(yours=Path(path).name, bundled=written_for))


def one_input(
    data: Data, written_for: str | None = None, rows: int = 10
) -> tuple[Array, Array, tuple[str, str]]:
    """Return x and y, both (N,), and their axis labels, for a lesson that needs `rows` rows."""
    x = data.one_input()
    suitability.require_samples(data, rows)
    require_spread(x)
    if written_for:
        notice(data.path, written_for)
    return x, data.y, (plain(data.x_names[0], "x"), plain(data.y_name, "y"))


def many_inputs(
    data: Data, written_for: str | None = None, shuffle: bool = False
) -> tuple[Array, Array, list[str], str]:
    """Return X, (N, D), y, (N,), and their axis labels, for a fit that holds out the last fifth."""
    order = np.random.default_rng(0).permutation(len(data.y)) if shuffle else slice(None)
    X, y = data.X.reshape(len(data.y), -1)[order], data.y[order]
    suitability.require_samples(data, max(10, 5 * (X.shape[1] + 2) // 4))
    train = slice(len(X) - len(X) // 5)
    fit_linear(X[train], y[train], names=data.x_keys)  # refuses dependent inputs, by name
    if written_for:
        notice(data.path, written_for)
    names = [plain(name, f"x{j}") for j, name in enumerate(data.x_names, start=1)]
    return X, y, names, plain(data.y_name, "y")


def stations(path: str | os.PathLike[str]) -> tuple[Array, Array]:
    """Return the altitudes and temperatures in a file of data.csv's form."""
    columns = suitability.read_stations(path)
    notice(path, "data.csv")
    return columns
