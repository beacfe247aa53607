"""Whether a lesson can run on a student's file. Each refusal says what to do instead."""

import os
import warnings
from pathlib import Path

import numpy as np

from regression_kit.language import as_prose, tr
from regression_kit.solvers.inputs import Array
from regression_kit.tables import Data

ALTITUDES = (-0.5, 9.0)  # km: from the Dead Sea to Everest
TEMPERATURES = (-90.0, 60.0)  # °C
ROUNDING = 1e-7  # °C: a smaller residual is not noise


def require_samples(data: Data, rows: int) -> None:
    """Refuse a file with fewer than `rows` rows, or with nothing to predict."""
    if len(data.y) < rows:
        raise ValueError(
            tr(
                "This lesson holds some rows out, so it needs at least {rows}, and {file} has "
                "{count}. To fit all of a small file, load it in a new cell with "
                "`small = load_xy(...)`, then run `from helpers import fit_linear` and "
                "`fit_linear(small.X, small.y).weights`.",
                rows=rows,
                file=data.path.name,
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


def read_stations(path: str | os.PathLike[str]) -> tuple[Array, Array]:
    """Return the altitudes and temperatures of a file that has the form of data.csv."""
    if not Path(path).is_file():
        raise ValueError(
            tr(
                "There is no file {file}. Check its name, and put it in this notebook's folder. "
                "On Colab, upload it with the folder icon on the left.",
                file=os.fspath(path),
            )
        )
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # an empty file is refused below
            table = np.loadtxt(path, delimiter=",", usecols=(1, 2), encoding="latin-1", ndmin=2)
    except ValueError:
        problem = tr("Its lines are not all a name and two numbers.")
    else:
        problem = _fault_of_stations(*table.T)
    if problem:
        sentences = (
            tr("This lesson cannot use {file} as DATA.", file=Path(path).name),
            problem,
            tr(
                "DATA needs no header, and `name, altitude in km, temperature in °C` on each line. "
                "For any other table, such as a JMA download, put data.csv back and go to the "
                'section "Further: your own data".'
            ),
        )
        raise ValueError(as_prose(sentences))
    return table[:, 0], table[:, 1]


def _fault_of_stations(altitude: Array, temperature: Array) -> str:
    if not _within(altitude, ALTITUDES):
        return tr("Its second column is not an altitude in km.")
    if not _within(temperature, TEMPERATURES):
        return tr("Its third column is not a temperature in °C.")
    if len(np.unique(altitude)) < 3:
        return tr("It has fewer than three different altitudes.")
    misses = temperature - np.polynomial.Polynomial.fit(altitude, temperature, 1)(altitude)
    if np.abs(misses).max() < ROUNDING:
        return tr("Its points lie exactly on a line, so there is no noise to study.")
    return ""


def _within(values: Array, limits: tuple[float, float]) -> bool:
    return bool(np.all((limits[0] <= values) & (values <= limits[1])))
