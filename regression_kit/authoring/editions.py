"""What a notebook's text looks like in the worked edition and in the student's."""

import copy
import hashlib
import json
import re
from collections.abc import Callable
from pathlib import Path, PurePosixPath

import nbformat
from nbformat import NotebookNode

from regression_kit.language import LANGUAGES, later, speaking, tr
from regression_kit.paths import LESSONS

SOLUTION = re.compile(r"^( *)# BEGIN SOLUTION\n.*?^ *# END SOLUTION$", re.M | re.S)
BLANK = "raise NotImplementedError"
ANSWER = re.compile(r"<!-- ANSWER (Q\d+\.\d+) -->")
YOUR_ANSWER = later("**Your answer to {label}:** *double-click here and write it.*")
IDENTITY = re.compile(r"""^(STUDENT_NUMBER|STUDENT_NAME) = (".*?"|'.*?'|\d+)""", re.M)
WORKED = "<!-- WORKED EDITION -->"
SET_UP = "# @title Set-up"
SET_UPS = (SET_UP, "# @title セットアップ")  # any other title is an author's own Colab form
LANGUAGE = re.compile(r'^LANGUAGE = "(\w+)"', re.M)
BADGE = re.compile(r"\[!\[Open in Colab]\(\S+?\)]\(\S+?/blob/HEAD/notebooks/\S+?\)")
KERNEL = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}
LOCKED = {"deletable": False, "editable": False}
FOLDED = {"cellView": "form", "jupyter": {"source_hidden": True}}
# What running or saving leaves in metadata. All else there is the author's, and stays.
TRACES = ("widgets", "colab", "id", "outputId", "execution", "executionInfo", "ExecuteTime")


def read(path: Path) -> NotebookNode:
    try:
        return nbformat.read(path, as_version=4)
    except (ValueError, AttributeError, nbformat.ValidationError) as error:
        message = tr("{path} is damaged, or is not a notebook. Restore or remove it.", path=path)
        raise ValueError(message) from error


def as_text(book: NotebookNode) -> str:
    return nbformat.writes(book) + "\n"


def setup_source(address: str) -> str:
    template = Path(__file__).with_name("templates") / "setup_cell.py"
    return _addressed(template.read_text(encoding="utf-8").strip(), address)


def badge(address: str, path: str) -> str:
    """Return the "Open in Colab" badge for a file of the repository at a GitHub address."""
    colab = "https://colab.research.google.com"
    link = f"{colab}/github/{address.removeprefix('https://github.com/')}/blob/HEAD/{path}"
    return f"[![Open in Colab]({colab}/assets/colab-badge.svg)]({link})"


def stamped(book: NotebookNode, address: str, path: str) -> NotebookNode:
    """Return the notebook with the shared parts: set-up cell, badge, metadata and cell ids.

    `path` is its place in the repository. A lesson also gets a notice that it holds the answers.
    """
    book = without_notice(book)
    setup = _setup_cell(book, path)
    # With no count, nbval runs the cell and does not compare it. It is "ready" only once it is run.
    setup.source, setup.outputs, setup.execution_count = setup_source(address), [], None
    return _finished(_with_notice(book, path), address, path)


def translated_edition(
    book: NotebookNode, address: str, path: str, reword: Callable[[NotebookNode], str]
) -> NotebookNode:
    """Return the notebook that belongs at `path`, which is below a language's folder.

    `reword` gives a cell's source in that language.
    """
    book, language = without_notice(book), PurePosixPath(path).parts[1]
    for cell in book.cells:
        cell.source = LANGUAGE.sub(f'LANGUAGE = "{language}"', reword(cell))
    with speaking(language):
        return _generated(_finished(_with_notice(book, path), address, path))


def language_of(book: NotebookNode) -> str:
    """Return the language that a notebook's set-up cell sets."""
    found = LANGUAGE.search("\n".join(cell.source for cell in book.cells))
    return found[1] if found and found[1] in LANGUAGES else "en"


def student_edition(worked: NotebookNode, address: str, path: str) -> NotebookNode:
    """Return the notebook with blanks for solutions, room for answers and no outputs.

    `path` is the worked notebook's place in the repository.
    """
    book, place = without_notice(worked), PurePosixPath(path)
    with speaking(language_of(book)):
        advice, your_answer = tr("replace this line with your code"), tr(YOUR_ANSWER)
    blank = f"{BLANK}  # {advice}"
    for cell in book.cells:
        if cell.cell_type == "code":
            cell.source = SOLUTION.sub(lambda found: found[1] + blank, cell.source)
            cell.source = IDENTITY.sub(r'\1 = ""', cell.source)
            cell.outputs, cell.execution_count = [], None
        elif answer := ANSWER.match(cell.source):
            cell.source = f"{answer[0]}\n{your_answer.format(label=answer[1])}"
            cell.pop("attachments", None)
            continue
        if re.search(r"(BEGIN|END) SOLUTION|<!--\s*ANSWER", cell.source):
            raise ValueError(
                tr(
                    "{path} has a marker out of place. A solution lies between the lines "
                    "`# BEGIN SOLUTION` and `# END SOLUTION`, and a model answer's cell starts "
                    "with a label such as `<!-- ANSWER Q1.3 -->`. Mend this cell:\n{cell}",
                    path=path,
                    cell=cell.source,
                )
            )
    return _generated(_finished(book, address, f"{place.parent}/student/{place.name}"))


def fingerprint(book: NotebookNode) -> str:
    """Return a digest of the cells' text, which running the notebook does not change."""
    return _digest([cell.source for cell in book.cells if cell.source.strip()])[:16]


def is_as_generated(book: NotebookNode) -> bool:
    """Whether this is a generated edition in which nobody has written."""
    return book.metadata.get("regression_kit", {}).get("generated") == fingerprint(book)


def without_notice(book: NotebookNode) -> NotebookNode:
    book = copy.deepcopy(book)
    for cell in [cell for cell in book.cells if cell.source.startswith(WORKED)]:
        cell.source = "\n".join(cell.source.split("\n")[2:]).strip()  # an author's own words stay
        if not cell.source:
            book.cells.remove(cell)
    return book


def _with_notice(book: NotebookNode, path: str) -> NotebookNode:
    if (place := PurePosixPath(path)).match(LESSONS):
        notice = tr(
            "> **This is the worked edition. It holds the answers**, and its outputs are from an "
            "earlier run. To do the exercises yourself, open [the student edition]({link}).",
            link=f"student/{place.name}",
        )
        after_badge = int(bool(BADGE.match(book.cells[0].source)))
        book.cells.insert(after_badge, nbformat.v4.new_markdown_cell(f"{WORKED}\n{notice}"))
    return book


def _generated(book: NotebookNode) -> NotebookNode:
    book.metadata["regression_kit"] = {"generated": fingerprint(book)}
    return book


def _setup_cell(book: NotebookNode, path: str) -> NotebookNode:
    setup = next((cell for cell in book.cells if cell.cell_type == "code"), None)
    if setup is None or not setup.source.startswith(SET_UPS):
        message = tr(
            "The first code cell of {path} must start with `{mark}`.", path=path, mark=SET_UP
        )
        raise ValueError(message)
    return setup


def _addressed(source: str, address: str) -> str:
    return re.sub("(?m)^REPOSITORY = .*", lambda _: f"REPOSITORY = {json.dumps(address)}", source)


def _finished(book: NotebookNode, address: str, path: str) -> NotebookNode:
    _set_badge(book, badge(address, path) if address else "")
    setup = _setup_cell(book, path)
    setup.source = _addressed(setup.source, address)
    setup.metadata.update(FOLDED)
    book.metadata.update(KERNEL)
    book.nbformat_minor = 5
    for part in (book, *book.cells):
        for key in TRACES:
            part.metadata.pop(key, None)
    ids: list[str] = []
    for cell in book.cells:
        if cell.cell_type == "code" and re.search(r"^progress\(", cell.source, re.M):
            cell.metadata.update(LOCKED)
        # An id follows its cell's text, so adding a cell does not change the others' in a diff.
        stem = _digest([cell.source])[:8]
        cell.id = f"{stem}-{ids.count(stem)}"
        ids.append(stem)
    return book


def _set_badge(book: NotebookNode, new: str) -> None:
    """Replace the kit's badge and nothing round it, or put one first."""
    old = [
        cell for cell in book.cells if cell.cell_type == "markdown" and BADGE.search(cell.source)
    ]
    for cell in old:
        cell.source = BADGE.sub(lambda _: new, cell.source).strip()
        if not cell.source:
            book.cells.remove(cell)
    if new and not old:
        book.cells.insert(0, nbformat.v4.new_markdown_cell(new))


def _digest(sources: list[str]) -> str:
    return hashlib.sha256(json.dumps(sources).encode()).hexdigest()
