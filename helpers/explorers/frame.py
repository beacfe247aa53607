"""The frame that every widget shares: controls, one picture and a line of text.

The figure is drawn once. A move of a control restores that background, draws the few artists
that change and replaces the bytes of an Image widget, so pictures cannot pile up or flicker.
"""

import base64
import html
import io
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets
import matplotlib as mpl
import numpy as np
from IPython.display import display
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from helpers.plots.style import settings

VIEW = "application/vnd.jupyter.widget-view+json"
RIDGES = (0.0, *(10.0**power for power in range(-9, 3)))


@contextmanager
def new_figure(columns: int = 2, **options: Any) -> Iterator[tuple[Figure, Any]]:
    """Give a 9 × 3.6 inch figure and its Axes, in the kit's style and unknown to pyplot."""
    with mpl.rc_context(settings()):
        figure = Figure(figsize=(9, 3.6), layout="constrained")
        FigureCanvasAgg(figure)
        yield figure, figure.subplots(1, columns, **options)


def ridge_slider(value: float = 0.0, ridges: Sequence[float] = RIDGES) -> widgets.SelectionSlider:
    """Return a slider for λ that steps by powers of ten."""
    options = [(f"{ridge:g}", ridge) for ridge in ridges]
    return widgets.SelectionSlider(options=options, value=value, description="ridge λ")


class Explorer:
    """A live picture. Leave it as the last line of a cell to show it.

    `update` takes each control's value by its key, moves the `moving` artists and returns the
    line of text. If it raises ValueError, the reason is shown in their place.
    `applies` takes the same values and returns the keys of the controls that matter for them.

    `.controls` are the ipywidgets, `.png` is the picture and `.message` is the text.
    """

    def __init__(
        self,
        title: str,
        controls: dict[str, Any],
        figure: Figure,
        moving: Sequence[Artist],
        update: Callable[..., str],
        note: str = "",
        applies: Callable[..., Sequence[str]] | None = None,
    ) -> None:
        self.title, self.controls, self.figure = title, controls, figure
        self.message, self.impossible = "", False
        self._moving = sorted(moving, key=lambda artist: artist.get_zorder())
        self._update, self._applies = update, applies
        self._note = f"{note} This widget runs on the kit's own code.".strip()
        self._canvas = FigureCanvasAgg(figure)
        for artist in moving:
            artist.set_animated(True)
        with mpl.rc_context(settings()):
            box = {"facecolor": "#FFF4E5", "edgecolor": "#B35900", "boxstyle": "round,pad=0.7"}
            self._reason = figure.text(
                0.5, 0.58, "", ha="center", va="center", bbox=box, parse_math=False, animated=True
            )
            self._canvas.draw()
        figure.set_layout_engine("none")
        self._background = self._canvas.copy_from_bbox(figure.bbox)

        self._image = widgets.Image(format="png", layout={"max_width": "100%", "width": "900px"})
        self._text = widgets.HTML()
        row = widgets.HBox(list(controls.values()), layout={"flex_flow": "row wrap"})
        footer = widgets.HTML(f"<small>{html.escape(self._note)}</small>")
        self.widget = widgets.VBox([row, self._image, self._text, footer])
        self._redraw()
        for control in controls.values():
            control.style.description_width = "initial"
            control.layout.margin = "2px 16px 2px 2px"
            control.observe(self._redraw, "value")

    @property
    def png(self) -> bytes:
        """The picture for the controls' present values."""
        return bytes(self._image.value)

    def _redraw(self, _change: object = None) -> None:
        values = {key: control.value for key, control in self.controls.items()}
        if self._applies:
            in_use = self._applies(**values)
            for key, control in self.controls.items():
                control.disabled = key not in in_use
        try:
            with np.errstate(all="ignore"):  # a wild fit may overflow on its way out of the frame
                self.message, self.impossible = self._update(**values), False
        except ValueError as error:
            self.message, self.impossible = str(error), True
            self._reason.set_text(textwrap.fill(self.message, 80))
        self._canvas.restore_region(self._background)
        for artist in [self._reason] if self.impossible else self._moving:
            self.figure.draw_artist(artist)
        self._image.value = _encoded(self._picture(), effort=1)
        # Text costs matplotlib more than all the curves, so the browser draws the numbers.
        self._text.value = html.escape(self.message)

    def _picture(self) -> Image.Image:
        size = self._canvas.get_width_height()
        return Image.frombuffer("RGBA", size, np.asarray(self._canvas.buffer_rgba()))

    def still(self) -> bytes:
        """Return the picture with its settings and text below it, for readers with no kernel."""
        chosen = [_setting(control) for control in self.controls.values() if not control.disabled]
        lines = ["Run this cell to move the controls.  " + ",  ".join(chosen)]
        lines += textwrap.wrap(self.message, 125) + textwrap.wrap(self._note, 125)
        caption = Figure(figsize=(9, 0.2 * len(lines) + 0.1), dpi=self.figure.dpi)
        caption.text(0.01, 0.5, "\n".join(lines), va="center", size=9, c="#444", parse_math=False)
        canvas = FigureCanvasAgg(caption)
        canvas.draw()
        stacked = np.vstack([self._canvas.buffer_rgba(), canvas.buffer_rgba()])
        return _encoded(Image.fromarray(stacked), effort=6)

    def _ipython_display_(self) -> None:
        # One bundle for ipywidgets 7 and 8. Where the view cannot be shown, the picture is.
        bundle = {
            "text/plain": f"Widget: {self.title}",
            "image/png": base64.b64encode(self.still()).decode(),
            VIEW: {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id},
        }
        display(bundle, raw=True)


def _setting(control: Any) -> str:
    return f"{control.description}: {getattr(control, 'label', None) or f'{control.value:.4g}'}"


def _encoded(picture: Image.Image, effort: int) -> bytes:
    file = io.BytesIO()
    picture.convert("RGB").save(file, "png", compress_level=effort)
    return file.getvalue()
