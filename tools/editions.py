"""What a notebook's text looks like in the worked edition and in the student's."""

import copy
import hashlib
import json
import re
import tomllib
from pathlib import Path

import nbformat
from nbformat import NotebookNode

ROOT = Path(__file__).resolve().parents[1]
SOLUTION = re.compile(r"^( *)# BEGIN SOLUTION\n.*?^ *# END SOLUTION$", re.M | re.S)
BLANK = r"\1raise NotImplementedError  # replace this line with your code"
ANSWER = re.compile(r"<!-- ANSWER (Q\d+\.\d+) -->")
YOUR_ANSWER = (
    "<!-- ANSWER {label} -->\n**Your answer to {label}:** *double-click here and write it.*"
)
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
LOCKED = {"deletable": False, "editable": False}


def repository(root: Path) -> str:
    """Return the kit's GitHub address, or "" while it has none."""
    project = tomllib.loads((root / "pyproject.toml").read_text(encoding="utf-8"))
    return project["tool"]["regression-kit"]["repository"]


def setup_source(address: str) -> str:
    source = Path(__file__).with_name("setup_cell.py").read_text(encoding="utf-8").strip()
    return source.replace('REPOSITORY = ""', f"REPOSITORY = {json.dumps(address)}")


def badge(address: str, path: str) -> str:
    """Return the "Open in Colab" badge for a file of the repository at a GitHub address."""
    colab = "https://colab.research.google.com"
    link = f"{colab}/github/{address.removeprefix('https://github.com/')}/blob/HEAD/{path}"
    return f"[![Open in Colab]({colab}/assets/colab-badge.svg)]({link})"


def stamped(book: NotebookNode, address: str, path: str) -> NotebookNode:
    """Return the notebook with the shared parts: set-up cell, badge, metadata and cell ids."""
    book = copy.deepcopy(book)
    book.metadata, book.nbformat_minor = nbformat.from_dict(METADATA), 5
    book.cells = [cell for cell in book.cells if not cell.source.startswith("[![Open in Colab]")]
    for cell in book.cells:
        is_marked = cell.cell_type == "code" and re.search(r"^progress\(", cell.source, re.M)
        cell.metadata = nbformat.from_dict(LOCKED if is_marked else {})
    setup = next(cell for cell in book.cells if cell.cell_type == "code")
    if not setup.source.startswith("# @title Set-up"):
        raise ValueError(f"The first code cell of {path} must start with '# @title Set-up'.")
    setup.source = setup_source(address)
    setup.metadata = nbformat.from_dict({"cellView": "form", "jupyter": {"source_hidden": True}})
    if address:
        book.cells.insert(0, nbformat.v4.new_markdown_cell(badge(address, path)))
    # An id follows its cell's text, so that adding a cell does not change the others' in a diff.
    ids: list[str] = []
    for cell in book.cells:
        stem = _digest([cell.source])[:8]
        cell.id = f"{stem}-{ids.count(stem)}"
        ids.append(stem)
    return book


def student_edition(worked: NotebookNode, address: str, name: str) -> NotebookNode:
    """Return the notebook with blanks for solutions, room for answers and no outputs."""
    book = copy.deepcopy(worked)
    for cell in book.cells:
        if cell.cell_type == "code":
            cell.source = SOLUTION.sub(BLANK, cell.source)
            cell.outputs, cell.execution_count = [], None
        elif answer := ANSWER.match(cell.source):
            cell.source = YOUR_ANSWER.format(label=answer[1])
            continue
        if re.search(r"(BEGIN|END) SOLUTION|<!--\s*ANSWER", cell.source):
            raise ValueError(f"{name} has a marker out of place, in:\n{cell.source}")
    book = stamped(book, address, f"notebooks/student/{name}")
    book.metadata["regression_kit"] = {"generated": fingerprint(book)}
    return book


def fingerprint(book: NotebookNode) -> str:
    """Return a digest of the cells' text, which running the notebook does not change."""
    return _digest([cell.source for cell in book.cells if cell.source.strip()])[:16]


def _digest(sources: list[str]) -> str:
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()
