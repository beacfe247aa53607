"""Get a file ready for a lesson: its arrays, its axis labels, and whether the lesson can use it."""

import os
from pathlib import Path

import numpy as np

from helpers.datasets import data_path
from helpers.plots.style import plain
from regression_kit.language import tr
from regression_kit.solvers.inputs import Array, require_spread
from regression_kit.tables import Data


def notice(path: str | os.PathLike[str], written_for: str) -> None:
    """Say so, if `path` is not the bundled file that the lesson's text was written for."""
    if not Path(path).samefile(data_path(written_for)):
        message = tr(
            "⚠ The numbers and figures below come from your file, {yours}. "
            "The text of this lesson describes the bundled {bundled}, so your results may differ.",
            yours=Path(path).name,
            bundled=written_for,
        )
        print(message)


def one_input(data: Data, written_for: str, rows: int = 10) -> tuple[Array, Array, tuple[str, str]]:
    """Return x and y, both (N,), and their axis labels, for a lesson that needs `rows` rows."""
    x = data.one_input()
    _require_samples(data, rows)
    require_spread(x)
    notice(data.path, written_for)
    return x, data.y, (plain(data.x_names[0], "x"), plain(data.y_name, "y"))


def _require_samples(data: Data, rows: int) -> None:
    if len(data.y) < rows:
        raise ValueError(
            tr(
                "This lesson holds some rows out, so it needs at least {rows}, and {file} has "
                "{count}. To fit all of a small file, import fit_linear from helpers and run "
                "fit_linear(data.X, data.y).weights in a new cell.",
                rows=rows,
                file=Path(data.path).name,
                count=len(data.y),
            )
        )
    if not np.ptp(data.y):
        raise ValueError(
            tr(
                "The output {name!r} is the same in every row, so there is nothing to predict. "
                "Choose another column with y= in load_xy.",
                name=data.y_name,
            )
        )
