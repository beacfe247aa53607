"""Run the worked notebooks, store their outputs and generate the student and Japanese editions.

python -m tools.notebooks [PREFIX ...]    all five, or those whose names start with a prefix
"""

import base64
import copy
import io
import re
import subprocess
import sys
import time
import tomllib
from contextlib import suppress
from functools import partial
from pathlib import Path

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from PIL import Image

from regression_kit.authoring.editions import (
    SET_UPS,
    as_text,
    is_as_generated,
    read,
    stamped,
    student_edition,
    translated_edition,
)
from regression_kit.display.pictures import small_png
from regression_kit.display.widget import VIEW
from regression_kit.paths import LESSONS
from regression_kit.writing import write_together, write_whole
from tools import ROOT
from tools.translation import catalogues
from tools.translation.cells import in_japanese


def repository(root: Path) -> str:
    """Return the kit's GitHub address, or "" while it has none."""
    project = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))
    return project["tool"]["regression-kit"]["repository"]


def sources(root: Path) -> list[Path]:
    """Return the notebooks that authors edit. All others are generated from them."""
    folder = root / "notebooks"
    return [*sorted(folder.glob(LESSONS)), *sorted(folder.glob("teacher/*.ipynb"))]


def write(book: NotebookNode, path: Path) -> None:
    write_whole(path, as_text(book))


def execute(book: NotebookNode, folder: Path) -> None:
    """Run the notebook in place, leaving outputs that are the same from one run to the next."""
    before = [cell.get("outputs", []) for cell in book.cells]
    metadata = copy.deepcopy(book.metadata)
    NotebookClient(
        book,
        resources={"metadata": {"path": str(folder)}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    ).execute()
    book.metadata = metadata  # the client adds this machine's Python
    for cell, stored in zip(book.cells, before, strict=True):
        if cell.source.startswith(SET_UPS):
            cell.outputs, cell.execution_count = [], None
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
    """Whether a generated notebook has been edited, and git does not hold that."""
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
    """Write every edition of the lessons under `root`, and of the teacher's notebooks."""
    if not (paths := [path for path in sources(root) if path.name.startswith(prefixes)]):
        raise ValueError(f"No notebook's name starts with {' or '.join(prefixes)}.")
    builder = Builder(root, run)
    books = {path: builder.english(path) for path in paths}
    for path, book in books.items():
        builder.japanese(path, book)
    if builder.left:
        sys.exit("\n".join(builder.left))


class Builder:
    """Writes the editions. `left` says which files it had to leave as they were."""

    def __init__(self, root: Path, run: bool) -> None:
        self.root, self.run, self.address = root, run, repository(root)
        self.left: list[str] = []

    def english(self, path: Path) -> NotebookNode:
        place, saved = self._place(path), path.read_bytes()
        book = stamped(read(path), self.address, place)
        files = self._lesson(book, path, path.parent)
        files[path] = as_text(book)
        if path.exists() and path.read_bytes() == saved:
            write_together(files)
        else:
            self.left.append(
                f"Not overwritten, because it changed meanwhile: {place}. Run this again."
            )
        return book

    def japanese(self, source: Path, english: NotebookNode) -> None:
        path, missing = translated_path(self.root, source), set[str]()
        book = translated(self.root, english, self._place(path), missing)
        _take_outputs(book, path)
        try:
            files = self._lesson(book, path, source.parent)  # where the author's own files are
        except (CellExecutionError, RuntimeError) as error:
            self.left.append(f"{error}\nThe English lesson is built, but not {self._place(path)}.")
            return
        write_together(files | self._unless_edited(path, as_text(book)))
        if missing:
            print(
                f"{self._place(path)} shows {len(missing)} of its texts in English, since they "
                "have no translation yet. `make translations` lists them."
            )

    def _lesson(self, book: NotebookNode, path: Path, folder: Path) -> dict[Path, str | bytes]:
        """Run a lesson in the folder, and return the file of its student edition."""
        if not path.match(LESSONS):
            return {}
        blank = as_text(student_edition(book, self.address, self._place(path)))
        if self.run:
            start = time.perf_counter()
            execute(book, folder)
            print(f"{self._place(path)}: {time.perf_counter() - start:.1f} s")
        return self._unless_edited(path.parent / "student" / path.name, blank)

    def _unless_edited(self, path: Path, text: str) -> dict[Path, str | bytes]:
        if not has_unsaved_work(path):
            return {path: text}
        self.left.append(
            f"Not overwritten, because of uncommitted edits: {self._place(path)}. "
            "Move or commit that work, then run this again."
        )
        return {}

    def _place(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()


def translated_path(root: Path, source: Path) -> Path:
    return root / "notebooks" / catalogues.LANGUAGE / source.relative_to(root / "notebooks")


def translated(root: Path, english: NotebookNode, place: str, missing: set[str]) -> NotebookNode:
    """Return the Japanese edition, and add the texts that stay English to `missing`."""
    catalogue = catalogues.load(catalogues.folder_of(root, catalogues.NOTEBOOKS))
    reword = partial(in_japanese, translate=catalogues.translator(catalogue, missing))
    return translated_edition(english, repository(root), place, reword)


def _take_outputs(book: NotebookNode, path: Path) -> None:
    """Give the code cells the outputs that are stored at `path`, in place of the English ones."""
    stored = []
    with suppress(OSError, ValueError):
        stored = [cell for cell in read(path).cells if cell.cell_type == "code"]
    for cell in [cell for cell in book.cells if cell.cell_type == "code"]:
        if same := next((old for old in stored if old.source == cell.source), None):
            stored.remove(same)
        cell.outputs = same.outputs if same else []
        cell.execution_count = same.execution_count if same else None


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
