"""`load_xy` against pandas."""

import io
import tempfile
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from helpers import load_xy
from regression_kit.solvers.inputs import Array
from tools.bench.timing import race, races

SHOPS = [f"Shop {letter}" for letter in "ABCDEFGH"]


def ours(file: Path) -> Array:
    with redirect_stdout(io.StringIO()):
        return load_xy(file, drop_missing=True).y


def theirs(file: Path, dates: list[str]) -> Array:
    """Return y as pandas reads it, gaps and all."""
    return pd.read_csv(file, parse_dates=dates)["c"].to_numpy()


def run() -> None:
    races("Files")
    rng = np.random.default_rng(0)
    clean = pd.DataFrame(rng.normal(size=(10**6, 3)).round(6), columns=["a", "b", "c"])
    dated = clean[["a", "c"]].assign(a=pd.date_range("2020", periods=len(clean), freq="min"))
    gappy = clean.mask(rng.random(clean.shape) < 0.01)
    tables = {
        "200 × 3": clean[:200],
        "1,000,000 × 3": clean,
        "1,000,000 × 3, 1% gaps": gappy,
        "1,000,000 × 3 and labels, 1% gaps": gappy.assign(shop=rng.choice(SHOPS, len(clean))),
        "1,000,000 timestamps and values": dated,
    }
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "table.csv")
        for work, table in tables.items():
            table.to_csv(file, index=False)
            np.testing.assert_allclose(ours(file), table.dropna()["c"], rtol=1e-15)
            peer = {"`pandas.read_csv`": partial(theirs, file, ["a"] if table is dated else [])}
            target = 0.5 if len(table) > 200 else None
            race(f"`load_xy`, {work}", partial(ours, file), peer, target, agree=None)
