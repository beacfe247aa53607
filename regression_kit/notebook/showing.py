"""Put the kit's boxes and reports' figures in a cell's output."""

import html
import re
from collections.abc import Sequence
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from regression_kit.display.text import NO_MATHS

GREEN, RED, GREY, BLUE, AMBER = "#009E73", "#D55E00", "#888888", "#0072B2", "#E69F00"


def box(heading: str, text: str, colour: str) -> str:
    """Return text in a box. Its first line is prose, and further lines are shown as they are."""
    first, _, rest = text.partition("\n")
    return _framed(f"<b>{html.escape(heading)}</b> {_prose(first)}", rest, colour)


def _prose(text: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", html.escape(text))


def _framed(body: str, code: str, colour: str) -> str:
    """Return a box that reads well on light and dark pages."""
    if code:
        body += f'<pre style="white-space:pre-wrap;margin:6px 0 0">{html.escape(code)}</pre>'
    return (
        f'<div class="{NO_MATHS}" style="border-left:4px solid {colour};'
        f'background:{colour}1A;padding:6px 12px">{body}</div>'
    )


def show(text: str, colour: str) -> None:
    display({"text/plain": text, "text/html": box("", text, colour)}, raw=True)


class Advice(str):
    """Lines of text and some code. A notebook shows them at once, and only once in that cell."""

    _html: str
    _shown_after: object

    def __new__(cls, lines: Sequence[str], code: str = "") -> "Advice":
        advice = super().__new__(cls, "\n".join([*lines, code]).rstrip())
        advice._html, advice._shown_after = (
            _framed("<br>".join(map(_prose, lines)), code, BLUE),
            cls,
        )
        if get_ipython():
            advice._ipython_display_()
        return advice

    def _ipython_display_(self) -> None:
        last_cell = getattr(get_ipython(), "last_execution_result", None)
        if last_cell is not self._shown_after:
            self._shown_after = last_cell
            display({"text/plain": str(self), "text/html": self._html}, raw=True)

    def _repr_html_(self) -> str:
        return self._html


class Figures:
    """Shows each figure that a report returns once, however it was made."""

    def __init__(self, shell: Any) -> None:
        self._shell = shell
        self._returned: list[Any] = []
        self._shown: list[Any] = []
        formatter = shell.display_formatter.ipython_display_formatter
        formatter.for_type_by_name("matplotlib.figure", "Figure", self._on_display)

    def expect(self, figure: Any) -> None:
        if hasattr(figure, "savefig") and hasattr(figure, "canvas"):
            self._returned.append(figure)

    def finish_cell(self) -> None:
        try:
            for figure in self._returned:
                if figure not in self._shown:
                    self._show(figure)
        finally:
            self._returned, self._shown = [], []

    def _show(self, figure: Any) -> None:
        from IPython.core.pylabtools import select_figure_formats
        from matplotlib import pyplot

        pyplot.get_backend()  # the first use of pyplot teaches IPython to draw figures
        if not any(
            type(figure) in f
            for f in self._shell.display_formatter.formatters.values()
            if f.format_type.startswith("image/")
        ):
            select_figure_formats(self._shell, {"png"})
        display(figure)
        pyplot.close(figure)

    def _on_display(self, figure: Any) -> None:
        if not (figure in self._returned and figure in self._shown):
            self._shown.append(figure)
            raise NotImplementedError  # which tells IPython to show it in the usual way
