"""CSV files that Excel opens in any country, and those that come back from it."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from regression_kit.language import tr

Row = Sequence[object]
FORMULA = re.compile(r"\A(?=[\t\r]|\s*[=+\-@＝＋－＠])")
# Where Excel divides a line at semicolons or tabs, each of them begins a cell.
LATER_FORMULA = re.compile(r'(?<=[;\t])(?=[ "]*[=+\-@＝＋－＠])')
CELL_LETTERS = 30_000  # Excel holds no more


def sheet(header: Row, rows: Iterable[Row]) -> Iterator[str]:
    """Yield a sheet's text line by line, with a byte-order mark. No text becomes a formula."""
    yield "\ufeff" + line(header)
    for row in rows:
        yield line([_inert(cell) if isinstance(cell, str) else cell for cell in row])


def line(cells: Row, delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerow(cells)
    return text.getvalue()


def shown(mark: float) -> int | float:
    """Return a mark as people write it: 3, not 3.0."""
    return int(mark) if (mark := round(mark, 2)) == int(mark) else mark


def _inert(text: str) -> str:
    with suppress(ValueError):
        float(text)  # such as -1, which a teacher typed
        return text
    return LATER_FORMULA.sub("'", FORMULA.sub("'", text[:CELL_LETTERS]))


class Sheet:
    """A CSV file as it was saved, by us, by a learning system or by Excel."""

    def __init__(self, path: Path) -> None:
        try:
            content = path.read_bytes()
        except OSError as error:
            raise unreadable(path) from error
        self.encoding = _encoding(content)
        text = content.decode(self.encoding)
        self.delimiter = max(",;\t", key=text.partition("\n")[0].count)
        try:
            self.rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=self.delimiter))
        except csv.Error as error:
            message = tr("{path} is not a CSV file. Save it as CSV UTF-8.", path=path)
            raise ValueError(message) from error


def records(path: Path) -> Iterator[dict[str, str]]:
    """Yield the rows of one of our sheets that has come back, as a CSV file or as a workbook."""
    rows = texts(workbook(path)) if path.suffix == ".xlsx" else Sheet(path).rows
    header = [name.strip().lower() for name in rows[0]] if rows else []
    for row in rows[1:]:
        yield dict.fromkeys(header, "") | dict(zip(header, row, strict=False))


def workbook(path: Path) -> Any:
    import openpyxl

    try:
        return openpyxl.load_workbook(path)
    except OSError as error:
        raise unreadable(path) from error
    except (zipfile.BadZipFile, KeyError) as error:
        message = tr("{path} is not an Excel workbook. Save it again as .xlsx.", path=path)
        raise ValueError(message) from error


def texts(book: Any) -> list[list[str]]:
    """Return the rows of a workbook's first sheet."""
    return [["" if v is None else str(v) for v in row] for row in book.worksheets[0].values]


def unreadable(path: Path) -> ValueError:
    return ValueError(tr("{path} cannot be read. Check its name.", path=path))


def _encoding(content: bytes) -> str:
    if content.startswith((b"\xff\xfe", b"\xfe\xff")) and len(content) % 2 == 0:
        return "utf-16"
    for encoding in ("utf-8-sig" if content.startswith(b"\xef\xbb\xbf") else "utf-8", "cp932"):
        with suppress(UnicodeError):
            content.decode(encoding)
            return encoding
    return "latin-1"
