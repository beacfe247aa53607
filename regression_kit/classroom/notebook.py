"""A notebook as the marker sees it: the text of its cells, and nothing else."""

import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from regression_kit.classroom.files import UnusableError
from regression_kit.language import tr

CELLS = 2000
CELL_LETTERS = 100_000
QUESTION = re.compile(r"^\*\*(Q\d+\.\d+)\*\*", re.M)
ANSWER = re.compile(r"<!--\s*ANSWER\s+(Q\d+\.\d+)\s*-->")
HEADING = re.compile(r"\s*(#{1,6}) +(.*)")
PICTURE = "](attachment:"  # how Jupyter refers to a pasted picture. Colab puts it in the text
PASTED_PICTURE = re.compile(r"\]\(data:image/[^)]*")
UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0e-\x1f\ud800-\udfff]")


@dataclass(frozen=True, slots=True)
class Cell:
    is_code: bool
    text: str


def read_cells(content: bytes) -> list[Cell]:
    """Return a notebook's cells, or raise UnusableError."""
    if not content.strip():
        raise UnusableError("empty", tr("This file is empty."))
    try:
        cells = json.loads(content)["cells"]
        if not isinstance(cells, list):
            raise TypeError
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        if content.lstrip(b"\xef\xbb\xbf \r\n\t").startswith(b"{"):
            message = tr("This notebook is damaged. Download it again and hand that in.")
            raise UnusableError("damaged", message) from error
        message = tr("This file is not a notebook. Hand in the .ipynb file.")
        raise UnusableError("not-a-notebook", message) from error
    if len(cells) > CELLS:
        message = tr("This notebook has more than {limit:,} cells.", limit=CELLS)
        raise UnusableError("too-large", message)
    return [_cell(cell) for cell in cells if isinstance(cell, dict)]


def _cell(cell: dict[str, object]) -> Cell:
    source = cell.get("source")
    lines = source if isinstance(source, list) else [source]
    text = "".join(line for line in lines if isinstance(line, str))
    text = PASTED_PICTURE.sub(PICTURE, text)[:CELL_LETTERS]
    text = UNPRINTABLE.sub("\ufffd", text).replace("\r\n", "\n").replace("\r", "\n")
    return Cell(cell.get("cell_type") == "code", text)


def identity(cells: list[Cell], variable: str) -> str:
    """Return the last text that was given to STUDENT_NUMBER or STUDENT_NAME.

    The line is read and not run, so missing or full-width quotation marks do no harm.
    """
    line = re.compile(rf"^[ \t]*{variable}[ \t]*=([^#\n]{{0,200}})", re.M)
    given = (value for cell in cells if cell.is_code for value in line.findall(cell.text))
    values = [unicodedata.normalize("NFKC", value).strip(" \t;\"'“”‘’「」") for value in given]
    written = [value for value in values if value and not re.search(r"""\(["')]""", value)]
    return " ".join(written[-1].split())[:80] if written else ""


def questions(cells: list[Cell]) -> Iterator[tuple[str, int, str]]:
    """Yield each written question's label, the position of its cell, and its text."""
    for position, cell in enumerate(cells):
        if not cell.is_code and (found := QUESTION.search(cell.text)):
            yield found[1], position, cell.text[found.end() :].strip()
