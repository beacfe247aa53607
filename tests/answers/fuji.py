"""Lesson 2: `read_stations`."""

import csv
from pathlib import Path

import numpy as np

from helpers import data_path, load_xy
from tests.answers import right, wrong

DATA = data_path("data.csv")


@right("read_stations")
def unpacked(path):
    return np.loadtxt(path, delimiter=",", usecols=(1, 2), unpack=True)


@right("read_stations")
def sliced(path):
    table = np.loadtxt(path, delimiter=",", usecols=(1, 2))
    return table[:, 0], table[:, 1]


@right("read_stations")
def text_then_floats(path):
    table = np.loadtxt(path, delimiter=",", dtype=str)
    return table[:, 1].astype(float), table[:, 2].astype(float)


@right("read_stations")
def by_genfromtxt(path):
    table = np.genfromtxt(path, delimiter=",")
    return table[:, -2], table[:, -1]


@right("read_stations")
def structured(path):
    rows = np.loadtxt(path, delimiter=",", dtype=[("name", "U30"), ("h", "f4"), ("t", "f4")])
    return rows["h"], rows["t"]


@right("read_stations")
def by_csv(path):
    rows = list(csv.reader(Path(path).read_text().splitlines()))
    return [float(row[1]) for row in rows], [float(row[2]) for row in rows]


@wrong("read_stations", "skips-first")
def skips_a_header(path):
    return np.loadtxt(path, delimiter=",", usecols=(1, 2), skiprows=1, unpack=True)


@wrong("read_stations", "drops-last")
def holds_out_the_last(path):
    table = np.loadtxt(path, delimiter=",", usecols=(1, 2))
    return table[:-1, 0], table[:-1, 1]


@wrong("read_stations", "drops-last")
def drops_the_last_piece(path):
    rows = [line.split(",") for line in Path(path).read_text().strip().split("\n")[:-1]]
    return [float(row[1]) for row in rows], [float(row[2]) for row in rows]


@wrong("read_stations", "drops-both")
def trims_both_ends(path):
    return np.loadtxt(path, delimiter=",", usecols=(1, 2), skiprows=1)[:-1].T


@wrong("read_stations", "adds-fuji")
def appends_fuji(path):
    h, t = np.loadtxt(path, delimiter=",", usecols=(1, 2)).T
    return np.append(h, 3.7751), np.append(t, 5.3)


@wrong("read_stations", "units")
def in_metres(path):
    h, t = np.loadtxt(path, delimiter=",", usecols=(1, 2)).T
    return 1000 * h, t


@wrong("read_stations", "units")
def converts_to_km_again(path):
    h, t = np.loadtxt(path, delimiter=",", usecols=(1, 2)).T
    return h / 1000, t


@wrong("read_stations", "kelvin")
def in_kelvin(path):
    h, t = np.loadtxt(path, delimiter=",", usecols=(1, 2)).T
    return h, t + 273.15


@wrong("read_stations", "ignores-path")
def reads_the_global(path):
    return np.loadtxt(DATA, delimiter=",", usecols=(1, 2), unpack=True)


@wrong("read_stations", "ignores-path")
def reads_the_bundled_file(path):
    return np.loadtxt(data_path("data.csv"), delimiter=",", usecols=(1, 2), unpack=True)


@wrong("read_stations", "ignores-path")
def quotes_path(path):
    return np.loadtxt("path", delimiter=",", usecols=(1, 2), unpack=True)


@wrong("read_stations", "ignores-path")
def wraps_path(path):
    return np.loadtxt(data_path(path), delimiter=",", usecols=(1, 2), unpack=True)


@wrong("read_stations", "delimiter")
def no_delimiter(path):
    return np.loadtxt(path, usecols=(1, 2), unpack=True)


@wrong("read_stations", "delimiter")
def no_options(path):
    return np.loadtxt(path)


@wrong("read_stations", "delimiter")
def comma_and_space(path):
    rows = [line.split(", ") for line in Path(path).read_text().splitlines()]
    return [float(h) for _, h, _ in rows], [float(t) for _, _, t in rows]


@wrong("read_stations", "name-column")
def all_columns(path):
    table = np.loadtxt(path, delimiter=",")
    return table[:, 1], table[:, 2]


@wrong("read_stations", "name-column")
def first_two_columns(path):
    return np.genfromtxt(path, delimiter=",", usecols=(0, 1), unpack=True)


@wrong("read_stations", "column-number")
def counts_from_one(path):
    return np.loadtxt(path, delimiter=",", usecols=(2, 3), unpack=True)


@wrong("read_stations", "column-number")
def file_positions_in_the_table(path):
    table = np.loadtxt(path, delimiter=",", usecols=(1, 2))
    return table[:, 1], table[:, 2]


@wrong("read_stations", "integers")
def as_integers(path):
    rows = list(csv.reader(Path(path).read_text().splitlines()))
    return [int(row[1]) for row in rows], [int(row[2]) for row in rows]


@wrong("read_stations", "rows")
def unpacks_rows(path):
    h, t = np.loadtxt(path, delimiter=",", usecols=(1, 2))
    return h, t


@wrong("read_stations", "rows")
def first_two_rows(path):
    table = np.loadtxt(path, delimiter=",", usecols=(1, 2))
    return table[0], table[1]


@wrong("read_stations", "table")
def whole_table(path):
    return np.loadtxt(path, delimiter=",", usecols=(1, 2))


@wrong("read_stations", "one-station")
def returns_in_the_loop(path):
    for row in csv.reader(Path(path).read_text().splitlines()):
        return float(row[1]), float(row[2])


@wrong("read_stations", "same-column")
def one_column_twice(path):
    table = np.loadtxt(path, delimiter=",", usecols=(1, 2))
    return table[:, 1], table[:, 1]


@wrong("read_stations", "reordered")
def sorted_by_altitude(path):
    table = np.loadtxt(path, delimiter=",", usecols=(1, 2))
    return table[np.argsort(table[:, 0])].T


@wrong("read_stations", "order")
def temperature_first(path):
    return np.loadtxt(path, delimiter=",", usecols=(2, 1), unpack=True)


@wrong("read_stations", "shape")
def as_columns(path):
    table = np.loadtxt(path, delimiter=",", usecols=(1, 2))
    return table[:, :1], table[:, 1:]


@wrong("read_stations", "text")
def left_as_text(path):
    return np.loadtxt(path, delimiter=",", usecols=(1, 2), dtype=str, unpack=True)


@wrong("read_stations", "fixed-size")
def fourteen_rows(path):
    return np.loadtxt(path, delimiter=",", usecols=(1, 2), max_rows=14, unpack=True)


@wrong("read_stations", "prints")
def prints_the_table(path):
    print(np.loadtxt(path, delimiter=",", usecols=(1, 2)))


@wrong("read_stations", "kit")
def by_load_xy(path):
    return load_xy(path)
