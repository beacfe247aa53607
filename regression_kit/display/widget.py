"""A live picture with controls, which is a still picture wherever there is no kernel.

The figure is drawn once. A move of a control restores that background, draws the few artists
that change and replaces the bytes of an Image widget, so pictures cannot pile up or flicker.
"""

import base64
import html
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import ipywidgets as widgets
import matplotlib as mpl
import numpy as np
from IPython.display import display
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from regression_kit.display.pictures import DENSITY, encoded, small_png
from regression_kit.display.text import wrapped
from regression_kit.language import as_prose, tr
from regression_kit.solvers.inputs import UnsolvableError

VIEW = "application/vnd.jupyter.widget-view+json"
# JupyterLab never falls back from a view that has lost its kernel, so the page has to choose.
CSS = Path(__file__).with_suffix(".css").read_text(encoding="utf-8")


class LivePicture:
    """Controls, one picture and a line of text. Leave it as the last line of a cell to show it.

    `update` takes each control's value by its key, moves the `moving` artists and returns the
    line of text. If it raises UnsolvableError, the reason is shown in their place.
    `applies` takes the same values and returns the keys of the controls that matter for them.

    `.controls` are the ipywidgets, `.png` is the picture and `.message` is the text.
    """

    style: Callable[[], dict[Any, Any]]  # the matplotlib settings that the figure was made with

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
        self._note = as_prose([note, tr("This widget runs on the kit's own code.")])
        self._canvas = FigureCanvasAgg(figure)
        for artist in moving:
            artist.set_animated(True)
        with mpl.rc_context(self.style()):
            box = {"facecolor": "#FFF4E5", "edgecolor": "#B35900", "boxstyle": "round,pad=0.7"}
            self._reason = figure.text(
                0.5, 0.58, "", ha="center", va="center", bbox=box, parse_math=False, animated=True
            )
            self._canvas.draw()
        figure.set_layout_engine("none")
        self._background = self._canvas.copy_from_bbox(figure.bbox)

        self._width = self._canvas.get_width_height()[0] // DENSITY
        size = {"max_width": "100%", "width": f"{self._width}px"}
        self._image, self._text = widgets.Image(format="jpeg", layout=size), widgets.HTML()
        row = widgets.HBox([*map(_laid_out, controls.values())], layout={"flex_flow": "row wrap"})
        footer = as_prose([self._note, tr("If the controls do nothing, run this cell again.")])
        small = widgets.HTML(f"<small>{html.escape(footer)}</small>")
        self.widget = widgets.VBox([row, self._image, self._text, small])
        self.widget.add_class("kit-live")
        for text in self._text, small:  # a user's $ signs are not mathematics
            text.add_class("tex2jax_ignore").add_class("mathjax_ignore")
        self._redraw()
        for control in controls.values():
            control.observe(self._redraw, "value")

    @property
    def png(self) -> bytes:
        """The picture for the controls' present values."""
        return encoded(self._picture().convert("RGB"), "png", compress_level=1)

    def _redraw(self, _change: object = None) -> None:
        values = {key: control.value for key, control in self.controls.items()}
        if self._applies:
            in_use = self._applies(**values)
            for key, control in self.controls.items():
                control.disabled = key not in in_use
        try:
            with np.errstate(all="ignore"):  # a wild fit may overflow on its way out of the frame
                self.message, self.impossible = self._update(**values), False
        except UnsolvableError as refusal:
            self._refuse(str(refusal))
        except Exception:
            # A page hides what a callback raises, and the old picture would pass for the new.
            self._refuse(tr("The widget failed at this setting. That is a fault in the kit."))
            raise
        else:
            self._show(self._moving)

    def _refuse(self, reason: str) -> None:
        self.message, self.impossible = reason, True
        self._reason.set_text("\n".join(wrapped(reason, 80)))
        self._show([self._reason])

    def _show(self, artists: Sequence[Artist]) -> None:
        self._canvas.restore_region(self._background)
        for artist in artists:
            self.figure.draw_artist(artist)
        # At this density a JPEG looks the same as a PNG, and is encoded seven times as fast.
        self._image.value = encoded(self._picture(), "jpeg", quality=85, subsampling=0)
        # Text costs matplotlib more than all the curves, so the browser draws the numbers.
        self._text.value = html.escape(self.message)

    def _picture(self) -> Image.Image:
        size = self._canvas.get_width_height()
        return Image.frombuffer("RGBX", size, np.asarray(self._canvas.buffer_rgba()))

    def still(self) -> bytes:
        """Return the picture with its settings and text below it, for readers with no kernel."""
        in_use = [control for control in self.controls.values() if not control.disabled]
        chosen = [tr("{name}: {value}", name=c.description, value=_reading(c)) for c in in_use]
        texts = [tr(",  ").join(chosen), self.message, self._note]
        lines = [line for text in texts for line in wrapped(text, 125)]
        size = (self.figure.get_figwidth(), 0.2 * len(lines) + 0.1)
        with mpl.rc_context(self.style()):
            caption = Figure(figsize=size, dpi=self.figure.dpi)
            text = "\n".join(lines)
            caption.text(0.01, 0.5, text, va="center", size=9, c="#444", parse_math=False)
            canvas = FigureCanvasAgg(caption)
            canvas.draw()
        stacked = np.vstack([self._canvas.buffer_rgba(), canvas.buffer_rgba()])
        return small_png(Image.fromarray(stacked))

    def _ipython_display_(self) -> None:
        # Raw bundles, which ipywidgets 7 and 8 both understand.
        name = tr("Widget: {title}", title=self.title)
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        words = tr("This is a picture of a widget. Run this cell to move its controls.")
        page = f'<style>{CSS}</style><p class="kit-still"><b>{html.escape(words)}</b></p>'
        picture = {"text/plain": name, "image/png": base64.b64encode(self.still()).decode()}
        display({"text/plain": name, VIEW: view}, raw=True)
        display({"text/plain": words, "text/html": page}, raw=True)
        display(picture, metadata={"image/png": {"width": self._width}}, raw=True)


def _laid_out(control: Any) -> widgets.Widget:
    """Return a control ready for its row."""
    control.style.description_width = "initial"
    parts = [control]
    if isinstance(control, widgets.SelectionSlider) and control.readout:
        # Its own readout can be typed into, and then shows a value that is not the slider's.
        control.readout = False
        control.layout.width = control.layout.width or "240px"
        parts.append(widgets.Label(layout={"min_width": "56px"}))
        widgets.dlink((control, "index"), (parts[1], "value"), lambda _: _reading(control))
    return widgets.HBox(parts, layout={"margin": "0 16px 0 0"})


def _reading(control: Any) -> str:
    """Return a control's value as the page shows it."""
    if not hasattr(control, "options"):
        return f"{control.value:.6g}"
    option = control.options[control.index]  # its `label` is None until the first move
    return str(option[0] if isinstance(option, tuple) else option)
