"""Numbers and tables as text."""

import html
import re
import sys
from collections.abc import Iterable, Sequence
from numbers import Integral, Real

from wcwidth import wcwidth

from regression_kit.language import tr

NO_MATHS = "tex2jax_ignore mathjax_ignore"  # classes under which a user's $ signs stay text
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
    """Show rows under a header, with words aligned left and numbers right.

    A float is shown to four digits. For any other form, pass it as a string.
    """
    lines = [[_cell(value) for value in row] for row in (header, *rows)]
    if len({len(line) for line in lines}) > 1:
        raise ValueError(tr("Each row of a table needs one value for each name in its header."))
    columns = list(zip(*lines, strict=True))
    sides = ["right" if all(map(_NUMERIC.match, column[1:])) else "left" for column in columns]
    padded = zip(*map(_padded, columns, sides), strict=True)
    text = "\n".join("  ".join(line).rstrip() for line in padded)
    if not in_a_notebook():
        print(text)
        return
    from IPython.display import display

    # In a browser a Japanese letter is not two others wide, so spaces cannot line columns up.
    body = "".join(_row("td", line, sides) for line in lines[1:])
    page = f'<table class="{NO_MATHS}"><thead>{_row("th", lines[0], sides)}</thead>'
    display({"text/plain": text, "text/html": f"{page}<tbody>{body}</tbody></table>"}, raw=True)


def in_a_notebook() -> bool:
    return "IPython" in sys.modules and bool(sys.modules["IPython"].get_ipython())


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


def _padded(column: Sequence[str], side: str) -> list[str]:
    widest = max(map(width, column))
    gaps = (" " * (widest - width(text)) for text in column)
    return [gap + t if side == "right" else t + gap for t, gap in zip(column, gaps, strict=True)]


def _row(tag: str, line: Sequence[str], sides: Sequence[str]) -> str:
    pairs = zip(map(html.escape, line), sides, strict=True)
    cells = (f'<{tag} style="text-align:{side}">{text}</{tag}>' for text, side in pairs)
    return f"<tr>{''.join(cells)}</tr>"
