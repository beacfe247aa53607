"""Run the worked notebooks, store their outputs and generate the student edition.

python -m tools.notebooks [PREFIX ...]    all five, or those whose names start with a prefix
"""

import base64
import io
import re
import subprocess
import sys
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from PIL import Image

from regression_kit.display.pictures import small_png
from regression_kit.display.widget import VIEW
from tools.editions import ROOT, fingerprint, repository, stamped, student_edition


def read(path: Path) -> NotebookNode:
    return nbformat.read(path, as_version=4)


def write(book: NotebookNode, path: Path) -> None:
    path.parent.mkdir(exist_ok=True)
    path.write_text(nbformat.writes(book) + "\n", encoding="utf-8", newline="\n")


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
    if not path.exists():
        return False
    book = read(path)
    if book.metadata.get("regression_kit", {}).get("generated") == fingerprint(book):
        return False
    status = ["git", "status", "--porcelain", "--ignored", "--", path.name]
    answer = subprocess.run(status, cwd=path.parent, capture_output=True)
    return bool(answer.returncode or answer.stdout)


def build(root: Path, prefixes: tuple[str, ...] = ("",), *, run: bool = True) -> None:
    """Write both editions of the lessons under `root`."""
    address, kept = repository(root), []
    for path in sorted((root / "notebooks").glob("[0-9]*.ipynb")):
        if not path.name.startswith(prefixes):
            continue
        book = stamped(read(path), address, f"notebooks/{path.name}")
        if run:
            start = time.perf_counter()
            execute(book, path.parent)
            print(f"{path.name}: {time.perf_counter() - start:.1f} s")
        write(stamped(book, address, f"notebooks/{path.name}"), path)
        student = path.parent / "student" / path.name
        if has_unsaved_work(student):
            kept.append(str(student.relative_to(root)))
        else:
            write(student_edition(book, address, path.name), student)
    if kept:
        sys.exit(
            f"Not overwritten, because of uncommitted edits: {', '.join(kept)}. "
            "Move or commit that work, then run this again."
        )


if __name__ == "__main__":
    build(ROOT, tuple(sys.argv[1:]) or ("",))
