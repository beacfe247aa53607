"""Numbers and tables as text."""

import re
from collections.abc import Iterable, Sequence
from numbers import Integral, Real

from wcwidth import wcwidth

from regression_kit.language import tr

_NUMERIC = re.compile(r"[-−+±<>≈~ ]*(\d|inf|nan|∞|$)")
# A word or a Japanese letter, with the marks that may not start or end a line.
_UNBROKEN = re.compile(r"\s*[「（]*(?:[^\s\u3000-\uffef]{1,40}|\S)[、。）」ー]*")


def number(value: float, digits: int = 3, *, decimals: int | None = None) -> str:
    """Return a number rounded to significant `digits`, or to `decimals` places if they are given.

    It has a true minus sign, and is never "−0.00".
    """
    if decimals is not None:
        text = f"{value:z.{decimals}f}"
    else:
        text = f"{float(value):z.{digits}g}"
        if 10**digits <= abs(float(text)) < 1e6:
            text = f"{value:,.0f}"
    return text.replace("-", "−")


def table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
    """Print rows under a header, with words aligned left and numbers right.

    A float is shown to four digits. For any other form, pass it as a string.
    """
    lines = [[_cell(value) for value in row] for row in (header, *rows)]
    if len({len(line) for line in lines}) > 1:
        raise ValueError(tr("Each row of a table needs one value for each name in its header."))
    columns = []
    for column in zip(*lines, strict=True):
        widest = max(map(width, column))
        right = all(_NUMERIC.match(text) for text in column[1:])
        gaps = [(text, " " * (widest - width(text))) for text in column]
        columns.append([gap + text if right else text + gap for text, gap in gaps])
    print("\n".join("  ".join(line).rstrip() for line in zip(*columns, strict=True)))


def width(text: str) -> int:
    """Return how many columns the text fills. A Japanese letter fills two."""
    return sum(max(wcwidth(letter), 0) for letter in text)


def wrapped(text: str, columns: int) -> list[str]:
    """Break text into lines of at most `columns`, at spaces or between Japanese letters."""
    lines = [""]
    for piece in _UNBROKEN.findall(text):
        if width(lines[-1] + piece) <= columns or not lines[-1]:
            lines[-1] += piece
        else:
            lines.append(piece.lstrip())
    return lines


def _cell(value: object) -> str:
    if isinstance(value, Real) and not isinstance(value, Integral):
        return number(float(value), 4)
    return " ".join(str(value).split())
