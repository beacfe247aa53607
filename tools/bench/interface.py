"""What a student waits for: widgets, whole lessons and imports."""

import io
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np

import helpers
from regression_kit.authoring.editions import read
from regression_kit.language import LANGUAGES
from regression_kit.paths import LESSONS, edition
from regression_kit.solvers.inputs import Array
from tools import ROOT
from tools.bench.timing import heading, missed, row, seconds, shown
from tools.notebooks import execute

NOTEBOOKS = ROOT / "notebooks"
LESSON_ROWS = {"line": 161, "outlier": 14, "basis": 10, "left_out": 10, "kernel": 161}
rng = np.random.default_rng(0)


def curve(rows: int) -> tuple[Array, Array]:
    x = np.linspace(0, 1, rows)
    return x, np.sin(6 * x) + rng.normal(0, 0.3, rows)


def new_pyplot_figure() -> None:
    """Do what `interact` does on every move."""
    figure, axes = plt.subplots(1, 2, figsize=(9, 3.6), dpi=100)
    for ax, (x, y) in zip(axes, (curve(10), curve(10)), strict=True):
        ax.plot(x, y, "o", label="data")
        ax.plot(x, np.sin(6 * x), label="fit")
        ax.set(xlabel="x", ylabel="y", title="A fit")
        ax.legend()
    figure.savefig(io.BytesIO(), format="png", bbox_inches="tight")  # as the inline backend does
    plt.close(figure)


def frame_times(explorer: Any) -> list[float]:
    """Time 200 random moves, from the control's change to the encoded picture."""
    times: list[float] = []
    while len(times) < 200:
        live = [control for control in explorer.controls.values() if not control.disabled]
        control = live[rng.integers(len(live))]
        if hasattr(control, "options"):
            trait, value = "index", int(rng.integers(len(control.options)))
        else:
            trait, value = "value", type(control.value)(rng.uniform(control.min, control.max))
        if value != getattr(control, trait):
            start = time.perf_counter()
            setattr(control, trait, value)
            times.append(time.perf_counter() - start)
    return times


def widgets() -> None:
    plt.switch_backend("agg")
    baseline = seconds(new_pyplot_figure)[0]
    title = f"Widget frames, against a new pyplot figure ({shown(baseline)}); the target is 5×"
    heading(title, "Widget", "Points", "Opens in", "Median frame", "95th percentile", "Ratio")
    for name in (*LESSON_ROWS, "collinearity"):
        for rows in (LESSON_ROWS[name], 100_000) if name in LESSON_ROWS else (0,):
            explore = getattr(helpers, f"explore_{name}")
            opening, explorer = seconds(partial(explore, *(curve(rows) if rows else ())))
            median, slow = np.percentile(frame_times(explorer), [50, 95])
            times = map(shown, (opening, median, slow))
            row(
                f"`explore_{name}`",
                f"{rows:,}" if rows else "its own",
                *times,
                f"{baseline / median:.1f}×" + missed(baseline / median < 5),
            )


def run_all(path: Path) -> float:
    book, start = read(path), time.perf_counter()
    execute(book, path.parent)
    return time.perf_counter() - start


def lessons() -> None:
    """Time the editions in turn, three times each. Japanese may take a tenth longer."""
    folders = [edition(NOTEBOOKS, language) for language in LANGUAGES]
    columns = ["Notebook", "English", "Japanese", "Japanese / English"]
    heading("Run All, with the kernel's start; the target is 15 s", *columns)
    for lesson in sorted(NOTEBOOKS.glob(LESSONS)):
        times = np.min([[run_all(f / lesson.name) for f in folders] for _ in range(3)], axis=0)
        cells = [shown(spent) + missed(spent > 15) for spent in times]
        cells += [f"{ratio:.2f}" + missed(ratio > 1.1) for ratio in times[1:] / times[0]]
        row(lesson.stem, *cells)


def imports() -> None:
    heading("Starting Python and importing", "Statement", "Time")
    for statement in (
        "import helpers",
        "from helpers import fit_linear",
        "from sklearn.linear_model import LinearRegression",
    ):
        start = partial(subprocess.run, [sys.executable, "-c", statement], cwd=ROOT, check=True)
        row(f"`{statement}`", shown(seconds(start)[0]))


def run() -> None:
    widgets()
    lessons()
    imports()
