"""Lesson 2's `read_stations`, and the small files that it is tried on."""

import atexit
import stat
import tempfile
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

from helpers.datasets import data_path
from helpers.exercises import reference
from helpers.exercises.results import Values
from helpers.exercises.spec import Arguments, ErrorSlip, Exercise, Function, Slip, variants
from regression_kit.solvers.inputs import Array

TINY = "Low-town,0.5,24\nHilltop,2,15\nMid village,1,20.5\n"
PLACES = ("Kita-dani", "Old Mill", "Pass", "Upper east ridge", "Naka-no-sawa", "Lake")


def _table(rng: np.random.Generator, rows: int, row: str) -> str:
    altitude = rng.uniform(0.05, 3.2, rows)
    altitude[-1] = altitude[1]  # two stations may be equally high
    temperature = 14 - 6 * altitude + rng.normal(0, 1.5, rows)
    names = rng.choice(PLACES, rows)
    return "\n".join(map(row.format, [f"{name}," for name in names], altitude, temperature))


@cache
def _files() -> list[Arguments]:
    """Write the files, once, into a folder that goes when Python exits."""
    folder = tempfile.TemporaryDirectory(prefix="stations-")
    atexit.register(folder.cleanup)
    rng = np.random.default_rng(2)
    texts = [
        TINY,
        _table(rng, 6, "{:<18}{:.4f}, {:5.1f} ") + "\n",
        _table(rng, 9, "{} {:.3f}, {:.2f}"),  # no line end after the last row
        _table(rng, 23, "{}{:.4f},{:.1f}") + "\n",
    ]
    paths = [Path(folder.name, f"stations_{number}.csv") for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, encoding="utf-8")
        path.chmod(stat.S_IREAD)  # opening it with "w" by mistake must not spoil later checks
    return [(path,) for path in paths]


def _then(change: Callable[[Array, Array], object]) -> Function:
    """Imitate a function that reads the file properly, and then makes this change."""
    return lambda path: change(*reference.read_stations(path))


def _is_reordered(values: Values, path: Path) -> bool:
    pairs = zip(values, reference.read_stations(path), strict=True)
    return all(a.shape == b.shape and np.allclose(np.sort(a), np.sort(b)) for a, b in pairs)


def _has_fuji(values: Values, path: Path) -> bool:
    rows = len(reference.read_stations(path)[0])
    return len(values[0]) == rows + 1 and bool(np.isclose(values[0], 3.776, atol=0.01).any())


NAME_COLUMN = (
    "You are reading the stations' names as numbers. The name is column 0: "
    "ask for the two columns after it only."
)
DELIMITER = (
    "The lines are not being split at their commas. Unless it is told the delimiter, "
    "NumPy splits at spaces."
)
IGNORES_PATH = (
    "Your function looks for a file of its own choice, so it cannot read any other. "
    "Read the file that the argument `path` names, as it is and without quotes."
)
UNPACK = (
    "You are taking rows where you need columns. The table has one row for each station, "
    "and `altitude` and `temperature` are each a whole column of it."
)
UNITS = "Your altitudes are out by a factor of 1000. The file is in km already: keep its units."

READ_STATIONS = Exercise(
    reference.read_stations,
    returns=("altitude", "temperature"),
    cases=lambda rng: _files(),
    hints=(
        "Run `help(np.loadtxt)`. Left alone, it splits each line at spaces and tries to turn "
        "every column into numbers. Both are wrong for this file.",
        "`delimiter` says what separates the fields. `usecols` says which columns to read, "
        "counting from 0, so it can leave out the names. There is no header to skip.",
        "Columns 1 and 2 give a table of shape (N, 2). Return its two columns as two arrays: "
        "slice them out, or let `unpack` transpose the table for you.",
    ),
    slips=[
        Slip(
            "ignores-path", IGNORES_PATH, lambda _: reference.read_stations(data_path("data.csv"))
        ),
        Slip(
            "skips-first",
            "The first station is missing. The file has no header: its first line is data too.",
            _then(lambda h, t: (h[1:], t[1:])),
        ),
        Slip(
            "drops-last",
            "The last station is missing. Mt Fuji is not in the file, so keep every row.",
            _then(lambda h, t: (h[:-1], t[:-1])),
        ),
        Slip(
            "drops-both",
            "The first and last stations are missing. The file has no header and no row for "
            "Mt Fuji, so keep every row.",
            _then(lambda h, t: (h[1:-1], t[1:-1])),
        ),
        Slip(
            "adds-fuji",
            "You have added Mt Fuji. It is the test point, and must stay out of the training data.",
            test=_has_fuji,
        ),
        Slip("units", UNITS, _then(lambda h, t: (h * 1000, t))),
        Slip("units", UNITS, _then(lambda h, t: (h / 1000, t))),
        Slip(
            "kelvin",
            "Your temperatures are in kelvin. Return them as the file has them, in °C.",
            _then(lambda h, t: (h, t + 273.15)),
        ),
        Slip("rows", UNPACK, _then(lambda h, t: ([h[0], t[0]], [h[1], t[1]]))),
        Slip(
            "one-station",
            "You return one station only. Is the `return` inside your loop, or does each row "
            "overwrite the one before?",
            test=lambda values, path: values[0].size == 1,
        ),
        Slip(
            "same-column",
            "You return the same column twice. The altitude and the temperature are neighbours.",
            test=lambda values, path: np.array_equal(*values),
        ),
        Slip(
            "reordered",
            "The stations are out of order. Keep the file's order, and do not sort.",
            test=_is_reordered,
        ),
        *variants(
            "name-column",
            NAME_COLUMN,
            _then(lambda h, t: (h * np.nan, h)),
            _then(lambda h, t: (h * np.nan, t)),
        ),
        # The first file is TINY, so these patterns can quote it.
        ErrorSlip("delimiter", DELIMITER, r"Low-town,|with 1 columns|got 1\b"),
        ErrorSlip(
            "long-delimiter",
            "The delimiter is a single character. Spaces beside it are ignored.",
            "control character must be a single",
        ),
        ErrorSlip("name-column", NAME_COLUMN, r"convert.*'Low-town'"),
        ErrorSlip("rows", UNPACK, r"too many values to unpack"),
        ErrorSlip(
            "column-number",
            "You ask for a column that is not there. Columns count from 0, and once the names "
            "are left out the table has only two.",
            r"invalid column index|index [23] is out of bounds for axis|list index out of range",
        ),
        ErrorSlip(
            "integers",
            "You are reading whole numbers, but the values have decimals.",
            r"to int\d*\b|invalid literal for int",
        ),
        ErrorSlip("ignores-path", IGNORES_PATH, r"FileNotFoundError|kit has no data file"),
    ],
)
