"""The `start` command: a copy of the lessons to work in, and JupyterLab."""

import os
import subprocess
import sys
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from regression_kit.authoring.editions import language_of, read
from regression_kit.language import current_language, tr
from regression_kit.paths import LESSONS
from regression_kit.writing import write_whole


def start(lessons: Path, folder: Path, *, open_lab: bool) -> int:
    """Copy both editions from `lessons` into the folder, and return an exit status."""
    names = [
        path.relative_to(lessons)
        for pattern in (f"student/{LESSONS}", LESSONS)
        for path in sorted(lessons.glob(pattern))
    ]
    if not names:
        raise ValueError(tr("{folder} holds no lessons.", folder=lessons))
    new = [name for name in names if not os.path.lexists(folder / name)]
    for name in new:
        write_whole(folder / name, (lessons / name).read_bytes())
    print(
        tr(
            "{folder}: copied {new} notebooks, and left {kept} that were there as they are.",
            folder=folder,
            new=len(new),
            kept=len(names) - len(new),
        )
    )
    if any(_language(folder / name) != _language(lessons / name) for name in {*names} - {*new}):
        print(tr("Some of those are in another language. To get these lessons, name a new folder."))
    if version("ipywidgets") == "7.7.1" and not version("jupyterlab_widgets").startswith("1."):
        print(tr("JupyterLab cannot show this ipywidgets. Run: pip install --upgrade ipywidgets"))
    print(tr("The exercises are in {folder}.", folder=folder / "student"), flush=True)
    # Someone who comes back gets their own tabs, and not lesson 1 again.
    return _run_lab(folder, names[0] if names[0] in new else Path("student")) if open_lab else 0


def _language(path: Path) -> str:
    with suppress(OSError, ValueError):
        return language_of(read(path))
    return current_language()


def _run_lab(folder: Path, first: Path) -> int:
    """Run JupyterLab in the folder, open at `first`, until it is stopped."""
    page = f"--LabApp.default_url=/lab/tree/{first.as_posix()}"
    command = [sys.executable, "-m", "jupyterlab", page]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in most containers
        command.append("--allow-root")
    with subprocess.Popen(command, cwd=folder) as lab:
        while True:
            try:
                return lab.wait()
            except KeyboardInterrupt:  # JupyterLab gets Ctrl-C too, and asks before it stops
                continue
