"""The `regression-kit` command."""

import argparse
import os
import subprocess
import sys
from pathlib import Path

from regression_kit.paths import bundled


def copy_notebooks(folder: Path) -> tuple[int, int]:
    """Copy both editions into the folder. Return how many were copied, and how many kept."""
    source = bundled("notebooks")
    notebooks = [*source.glob("[0-9]*.ipynb"), *source.glob("student/[0-9]*.ipynb")]
    kept = 0
    for notebook in notebooks:
        target = folder / notebook.relative_to(source)
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with target.open("xb") as file:
                file.write(notebook.read_bytes())
        except FileExistsError:
            kept += 1
    return len(notebooks) - kept, kept


def open_lab(folder: Path) -> int:
    """Run JupyterLab in the folder until it is stopped, and return its exit status."""
    command = [sys.executable, "-m", "jupyterlab"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in most containers
        command.append("--allow-root")
    with subprocess.Popen(command, cwd=folder) as lab:
        while True:
            try:
                return lab.wait()
            except KeyboardInterrupt:  # JupyterLab gets Ctrl-C too, and asks before it stops
                continue


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="regression-kit")
    start = parser.add_subparsers(dest="command", required=True).add_parser(
        "start",
        help="copy the notebooks into a folder and open JupyterLab there",
        description="Copy the notebooks into DIR and open JupyterLab. No file is overwritten.",
    )
    start.add_argument("folder", metavar="DIR", nargs="?", default="work", help="default: work")
    start.add_argument("--no-open", action="store_true", help="only copy")
    options = parser.parse_args(arguments)
    folder = Path(options.folder).expanduser()
    try:
        copied, kept = copy_notebooks(folder)
    except OSError as error:
        parser.exit(1, f"Cannot copy into {folder}: {error}. Choose another folder.\n")
    print(f"{folder}: copied {copied} notebooks, and left {kept} that were there as they are.")
    print(f"The exercises are in {folder / 'student'}.", flush=True)
    return 0 if options.no_open else open_lab(folder)


if __name__ == "__main__":
    sys.exit(main())
