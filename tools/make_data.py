"""Write the files in data/.

`python -m tools.make_data` writes the four synthetic ones. With `--real` it also extracts the
two real sets, which needs `pip install --no-deps ISLP statsmodels`.
"""

import argparse
import csv
from importlib.metadata import distribution
from pathlib import Path

import numpy as np

from regression_kit.solvers.inputs import Array

DATA = Path(__file__).resolve().parents[1] / "data"
SEED = 2027
CAR_COLUMNS = {
    "cylinders": "cylinders",
    "displacement": "displacement (cu in)",
    "horsepower": "horsepower",
    "weight": "weight (lb)",
    "acceleration": "0-60 mph (s)",
    "year": "model year",
    "mpg": "mpg",
}


def line(rng: np.random.Generator) -> Array:
    """y = 3 + 0.8x plus noise of standard deviation 1, at 201 even steps from 0 to 10."""
    x = np.linspace(0, 10, 201)
    return np.array([x, 3 + 0.8 * x + rng.normal(0, 1, len(x))])


def plane(rng: np.random.Generator) -> Array:
    """y = 5 + wᵀx plus noise of standard deviation 1, for 12 independent inputs."""
    weights = np.array([3, -2, 1.5, 0, 0.8, -1.2, 0, 2.5, -0.5, 0.3, 0, -1.8])
    X = rng.normal(rng.uniform(-1, 2, 12), 1, (1000, 12))
    return np.column_stack([X, 5 + (X * weights).sum(axis=1) + rng.normal(0, 1, len(X))])


def wave(rng: np.random.Generator) -> Array:
    """y = sin 2πx plus noise of standard deviation 0.3, at ten even steps from 0 to 1."""
    x = np.linspace(0, 1, 10)
    return np.array([x, np.sin(2 * np.pi * x) + rng.normal(0, 0.3, len(x))])


def ringing(rng: np.random.Generator) -> Array:
    """y = 2 − 2 exp(−2.5x) cos 5πx plus noise of standard deviation 0.3, at 201 steps in [0, 1]."""
    x = np.linspace(0, 1, 201)
    step_response = 2 - 2 * np.exp(-2.5 * x) * np.cos(5 * np.pi * x)
    return np.array([x, step_response + rng.normal(0, 0.3, len(x))])


def synthetic() -> dict[str, Array]:
    """Return each synthetic file's array, rounded so that every platform writes the same bytes."""
    makers = {  # a file's random stream follows its position, so a new one goes last
        "data.npy": line,
        "multiple_regression_data.npy": plane,
        "polynomial_data.npy": wave,
        "kernel_data.npy": ringing,
    }
    streams = np.random.default_rng(SEED).spawn(len(makers))
    return {name: makers[name](rng).round(8) for name, rng in zip(makers, streams, strict=True)}


def packaged_rows(package: str, file: str) -> list[dict[str, str]]:
    text = Path(str(distribution(package).locate_file(file))).read_text(encoding="utf-8")
    return list(csv.DictReader(text.splitlines()))


def write_csv(name: str, rows: list[list[str]]) -> None:
    with (DATA / name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


def extract_real() -> None:
    cars = packaged_rows("ISLP", "ISLP/data/Auto.csv")
    rows = [[f"{float(car[column]):g}" for column in CAR_COLUMNS] for car in cars]
    write_csv("auto_mpg.csv", [list(CAR_COLUMNS.values()), *rows])
    weeks = packaged_rows("statsmodels", "statsmodels/datasets/co2/co2.csv")
    rows = [[f"{w['date'][:4]}-{w['date'][4:6]}-{w['date'][6:]}", w["co2"]] for w in weeks]
    write_csv("mauna_loa_co2.csv", [["date", "CO2 (ppm)"], *rows])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--real", action="store_true", help="extract the real sets too")
    if parser.parse_args().real:
        extract_real()
    for name, array in synthetic().items():
        np.save(DATA / name, array)


if __name__ == "__main__":
    main()
