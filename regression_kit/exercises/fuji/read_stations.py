"""Reading the stations' file."""

import csv
import os

import numpy as np

from regression_kit.checking.observations import Values
from regression_kit.checking.spec import Arguments, ErrorSlip, Exercise, File, Slip
from regression_kit.exercises.fuji import SIZES
from regression_kit.paths import bundled
from regression_kit.solvers.inputs import Array

TINY = "Low-town,0.5,24\nHilltop,2,15\nMid village,1,20.5\n"
PLACES = ("Kita-dani", "Old Mill", "Pass", "Upper east ridge", "Naka-no-sawa", "Lake")


def read_stations(path: str | os.PathLike[str]) -> tuple[Array, Array]:
    """Return the altitudes and temperatures in a file of `name, altitude, temperature` lines."""
    with open(path, encoding="latin-1") as file:
        table = np.array([row[1:3] for row in csv.reader(file) if row], dtype=float)
    return table[:, 0], table[:, 1]


def _table(rng: np.random.Generator, rows: int, row: str) -> str:
    altitude = rng.uniform(0.05, 3.2, rows)
    altitude[-1] = altitude[1]  # two stations may be equally high
    temperature = 14 - 6 * altitude + rng.normal(0, 1.5, rows)
    names = rng.choice(PLACES, rows)
    return "\n".join(map(row.format, [f"{name}," for name in names], altitude, temperature))


def _files(rng: np.random.Generator) -> list[Arguments]:
    texts = [
        TINY,
        _table(rng, 6, "{:<18}{:.4f}, {:5.1f} ") + "\n",
        _table(rng, 9, "{} {:.3f}, {:.2f}"),  # no line end after the last row
        _table(rng, 23, "{}{:.4f},{:.1f}") + "\n",
    ]
    return [(File("stations.csv", text.encode()),) for text in texts]


def _is_reordered(values: Values, path: str) -> bool:
    pairs = zip(values, read_stations(path), strict=True)
    return all(a.shape == b.shape and np.allclose(np.sort(a), np.sort(b)) for a, b in pairs)


def _has_fuji(values: Values, path: str) -> bool:
    rows = len(read_stations(path)[0])
    return len(values[0]) == rows + 1 and bool(np.isclose(values[0], 3.776, atol=0.01).any())


NAME_COLUMN = (
    "You are reading the stations' names as numbers. The name is column 0: ask for the two "
    "columns after it only."
)
IGNORES_PATH = (
    "Your function looks for a file of its own choice, so it cannot read any other. Read the file "
    "that the argument `path` names, as it is and without quotes."
)
UNPACK = (
    "You are taking rows where you need columns. The table has one row for each station, and "
    "`altitude` and `temperature` are each a whole column of it."
)

EXERCISE = Exercise(
    read_stations,
    returns=("altitude", "temperature"),
    cases=_files,
    hints=(
        "Run `help(np.loadtxt)`. Left alone, it splits each line at spaces and tries to turn "
        "every column into numbers. Both are wrong for this file.",
        "`delimiter` says what separates the fields. `usecols` says which columns to read, "
        "counting from 0, so it can leave out the names. There is no header to skip.",
        "Columns 1 and 2 give a table of shape (N, 2). Return its two columns as two arrays: "
        "slice them out, or let `unpack` transpose the table for you.",
    ),
    may_call=("data_path",),
    sizes=SIZES,
    steps={
        "table": lambda path: np.column_stack(read_stations(path)),
        "h": lambda table: table[:, 0],
        "t": lambda table: table[:, 1],
        "result": lambda h, t: (h, t),
    },
    slips=[
        Slip("ignores-path", IGNORES_PATH, path=lambda: bundled("data") / "data.csv"),
        Slip(
            "skips-first",
            "The first station is missing. The file has no header: its first line is data too.",
            table=lambda table: table[1:],
        ),
        Slip(
            "drops-last",
            "The last station is missing. Mt Fuji is not in the file, so keep every row.",
            table=lambda table: table[:-1],
        ),
        Slip(
            "drops-both",
            "The first and last stations are missing. The file has no header and no row for Mt "
            "Fuji, so keep every row.",
            table=lambda table: table[1:-1],
        ),
        Slip(
            "units",
            "Your altitudes are out by a factor of 1000. The file is in km already: keep its "
            "units.",
            h=[lambda h: h * 1000, lambda h: h / 1000],
        ),
        Slip(
            "kelvin",
            "Your temperatures are in kelvin. Return them as the file has them, in °C.",
            t=lambda t: t + 273.15,
        ),
        Slip("rows", UNPACK, result=lambda table: table[:2]),
        Slip("name-column", NAME_COLUMN, result=lambda h: (h * np.nan, h), h=lambda h: h * np.nan),
        Slip(
            "integers",
            "You are reading whole numbers, but the values have decimals.",
            table=lambda table: np.trunc(table),
        ),
        Slip(
            "adds-fuji",
            "You have added Mt Fuji. It is the test point, and must stay out of the training data.",
            test=_has_fuji,
        ),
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
        # The first file is TINY, so these patterns can quote it.
        ErrorSlip(
            "delimiter",
            "The lines are not being split at their commas. Unless it is told the delimiter, "
            "NumPy splits at spaces.",
            r"Low-town,|with 1 columns|got 1\b",
        ),
        ErrorSlip(
            "long-delimiter",
            "The delimiter is a single character. Spaces beside it are ignored.",
            "control character must be a single",
        ),
        ErrorSlip("name-column", NAME_COLUMN, "convert.*'Low-town'"),
        ErrorSlip("rows", UNPACK, "too many values to unpack"),
        ErrorSlip(
            "column-number",
            "You ask for a column that is not there. Columns count from 0, and once the names are "
            "left out the table has only two.",
            "invalid column index|index [23] is out of bounds for axis|list index out of range",
        ),
        ErrorSlip(
            "integers",
            "You are reading whole numbers, but the values have decimals.",
            r"to int\d*\b|invalid literal for int",
        ),
        ErrorSlip("ignores-path", IGNORES_PATH, "FileNotFoundError"),
        ErrorSlip("ignores-path", IGNORES_PATH, "ValueError", r"data_path\("),
    ],
)
