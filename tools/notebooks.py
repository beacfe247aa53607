"""Run the worked notebooks, store their outputs and generate the student edition.

python -m tools.notebooks [PREFIX ...]    all five, or those whose names start with a prefix
"""

import base64
import io
import re
import subprocess
import sys
import time
import tomllib
from contextlib import suppress
from pathlib import Path

from nbclient import NotebookClient
from nbformat import NotebookNode
from PIL import Image

from regression_kit.authoring.editions import (
    as_text,
    is_as_generated,
    read,
    stamped,
    student_edition,
)
from regression_kit.display.pictures import small_png
from regression_kit.display.widget import VIEW
from regression_kit.paths import LESSONS
from regression_kit.writing import write_together, write_whole
from tools import ROOT


def repository(root: Path) -> str:
    """Return the kit's GitHub address, or "" while it has none."""
    project = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))
    return project["tool"]["regression-kit"]["repository"]


def write(book: NotebookNode, path: Path) -> None:
    write_whole(path, as_text(book))


def execute(book: NotebookNode, folder: Path) -> None:
    """Run the notebook in place, leaving outputs that are the same from one run to the next."""
    before = [cell.get("outputs", []) for cell in book.cells]
    NotebookClient(
        book,
        resources={"metadata": {"path": str(folder)}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    ).execute()
    for cell, stored in zip(book.cells, before, strict=True):
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(VIEW, None)
            if png := output.get("data", {}).get("image/png"):
                output.data["image/png"] = _shrunk(png)
            if output.get("name") == "stderr":
                raise RuntimeError(f"This cell gave a warning:\n{cell.source}\n\n{output.text}")
        # Timings differ on every run. The stored ones stay until their wording changes.
        if "# NBVAL_IGNORE_OUTPUT" in cell.source and _wording(stored) == _wording(cell.outputs):
            cell.outputs = stored


def _shrunk(png: str) -> str:
    picture = Image.open(io.BytesIO(base64.b64decode(png)))
    return png if picture.mode == "P" else base64.b64encode(small_png(picture)).decode()


def _wording(outputs: list[NotebookNode]) -> list[str]:
    return [re.sub(r"[\d.,\s]+", "", output.get("text", "?")) for output in outputs]


def has_unsaved_work(path: Path) -> bool:
    """Whether a student notebook was edited since it was generated, and git does not hold that."""
    with suppress(ValueError):  # a damaged file counts as edited
        if not path.exists() or is_as_generated(read(path)):
            return False
    status = ["git", "status", "--porcelain", "--ignored", "--", path.name]
    try:
        answer = subprocess.run(status, cwd=path.parent, capture_output=True)
    except FileNotFoundError:
        return True
    return bool(answer.returncode or answer.stdout)


def build(root: Path, prefixes: tuple[str, ...] = ("",), *, run: bool = True) -> None:
    """Write both editions of the lessons under `root`, and the teacher's notebooks."""
    address, folder, left = repository(root), root / "notebooks", []
    paths = [*sorted(folder.glob(LESSONS)), *sorted(folder.glob("teacher/*.ipynb"))]
    if not (paths := [path for path in paths if path.name.startswith(prefixes)]):
        raise ValueError(f"No notebook's name starts with {' or '.join(prefixes)}.")
    for path in paths:
        place, saved = path.relative_to(root).as_posix(), path.read_bytes()
        book, files = stamped(read(path), address, place), {}
        if path.match(LESSONS):
            student = path.parent / "student" / path.name
            blank = as_text(student_edition(book, address, place))
            if run:
                start = time.perf_counter()
                execute(book, path.parent)
                print(f"{path.name}: {time.perf_counter() - start:.1f} s")
            if has_unsaved_work(student):
                left.append(
                    f"Not overwritten, because of uncommitted edits: {student.relative_to(root)}. "
                    "Move or commit that work, then run this again."
                )
            else:
                files[student] = blank
        files[path] = as_text(stamped(book, address, place))
        if path.exists() and path.read_bytes() == saved:
            write_together(files)
        else:
            left.append(f"Not overwritten, because it changed meanwhile: {place}. Run this again.")
    if left:
        sys.exit("\n".join(left))


def explained(error: OSError | ValueError) -> str:
    """Return what to tell an author whose build has stopped."""
    if isinstance(error, ValueError):
        return str(error)
    return f"{error}. Every file is whole. Mend that, then run this again."


if __name__ == "__main__":
    try:
        build(ROOT, tuple(sys.argv[1:]) or ("",))
    except (OSError, ValueError) as error:
        sys.exit(explained(error))
