"""Run a function that draws without showing anything, and read what its figure shows.

`read_figure` gives plain data, so a figure drawn in one process can be judged in another:

    {"panels": [panel, ...], "broken": [text that matplotlib cannot draw, ...]}

A panel is one pair of axes, together with its twins:

    xlabel, ylabel, title   its own, or those that it shares with other panels
    legend                  [{"text", "colour"}, ...]
    notes                   [{"text", "at"}, ...], where `at` is the point that a note points to
    xticks                  [[position, text], ...], if the ticks were named
    scales                  how many y axes or colour bars are labelled
    points, lines           [{"x", "y", "look", "view"}, ...]

Points that look alike are one entry, however many calls drew them. A line is unbroken and in
drawing order. A `look` has "colour", "shape" and "size". A `view` is [left, right, bottom, top].
"""

import os
import zlib
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import islice
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import matplotlib as mpl
import matplotlib.pyplot as plt
import numpy as np
from matplotlib._pylab_helpers import Gcf
from matplotlib.axes import Axes
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.category import StrCategoryFormatter
from matplotlib.cbook import is_math_text
from matplotlib.collections import LineCollection, PathCollection
from matplotlib.colors import to_hex, to_rgba
from matplotlib.container import BarContainer
from matplotlib.figure import Figure, SubFigure
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.mathtext import MathTextParser
from matplotlib.path import Path
from matplotlib.text import Annotation
from matplotlib.ticker import FixedFormatter, FuncFormatter
from numpy.typing import NDArray

from regression_kit.checking.limits import untraced

Array = NDArray[np.float64]
Plain = dict[str, Any]
Look = tuple[str, str, float]
Piece = tuple[Look, Array]

MOST_PANELS = 40
MOST_ARTISTS = 3000  # of one kind, in a panel
MOST_IN_SERIES = 2000  # a longer series is thinned evenly
MOST_IN_FIGURE = 50_000
MOST_TEXTS = 40
LONGEST_TEXT = 200


class _Window(FigureManagerBase):
    def show(self) -> None:
        """There is nowhere to show it."""


class _Canvas(FigureCanvasAgg):
    manager_class: Any = _Window

    def draw_idle(self, *args: Any, **kwargs: Any) -> None:
        """Nobody is looking."""


# As in a notebook, `show` closes every figure: `plt.gcf()` is then a new and empty one.
_BACKEND = SimpleNamespace(
    FigureCanvas=_Canvas,
    new_figure_manager=lambda num, *args, FigureClass=Figure, **kwargs: _Canvas.new_manager(
        FigureClass(*args, **kwargs), num
    ),
    new_figure_manager_given_figure=lambda num, figure: _Canvas.new_manager(figure, num),
    draw_if_interactive=lambda: None,
    show=lambda *args, **kwargs: Gcf.destroy_all(),
)


@contextmanager
def drawing() -> Iterator[None]:
    """Give pyplot no figures, no screen and its default settings, then put everything back.

    `savefig` writes no file, which would replace the student's picture with one of our data.
    `tight_layout` is skipped: it changes nothing that is read, and takes longer than a check.
    """
    save = Figure.savefig

    def savefig(figure: Figure, fname: Any, **options: Any) -> None:
        if not isinstance(fname, str | os.PathLike):
            save(figure, fname, **options)

    backend = plt.get_backend()
    with (
        mpl.rc_context(),
        patch.object(Gcf, "figs", OrderedDict()),
        patch.object(plt, "_backend_mod", _BACKEND),
        patch.object(Figure, "savefig", savefig),
        patch.object(Figure, "add_subplot", untraced(Figure.add_subplot)),
        patch.object(Figure, "tight_layout", lambda *args, **kwargs: None),
    ):
        mpl.rcdefaults()
        mpl.rcParams.update({"interactive": False, "figure.max_open_warning": 0})
        try:
            yield
        finally:
            Gcf.destroy_all()
            mpl.rcParams["backend"] = backend


def read_figure(value: object) -> Plain | None:
    """Return what a Figure shows, or None if `value` is no figure.

    An Axes, or an array of them, stands for its figure. The `plt` module does not: it would
    mean another figure by the time that its caller used it.
    """
    if isinstance(value, np.ndarray) and value.dtype == object and value.size:
        value = value.flat[0]
    if not isinstance(value, Figure | SubFigure | Axes):
        return None
    figure: Any = value
    while not isinstance(figure, Figure):
        figure = figure.figure
    shown: list[Any] = [ax for top in figure.axes for ax in (top, *top.child_axes) if _is_plot(ax)]
    places: dict[int, list[Axes]] = {}
    for ax in shown[:MOST_PANELS]:
        twins = ax._twinned_axes.get_siblings(ax)
        places.setdefault(min(map(id, twins)), []).append(ax)
    panels = [_panel(twins, figure) for twins in places.values()]
    _limit(panels)
    texts = [_text(text) for text in figure.texts[:MOST_TEXTS]]
    for panel in panels:
        texts += [panel["xlabel"], panel["ylabel"], panel["title"]]
        texts += [entry["text"] for entry in panel["legend"] + panel["notes"]]
    return {"panels": panels, "broken": list(islice(filter(_is_broken, texts), 3))}


def _is_plot(ax: Any) -> bool:
    return ax.get_visible() and getattr(ax, "name", "") == "rectilinear" and not _is_colour_bar(ax)


def _is_colour_bar(ax: Any) -> bool:
    return hasattr(ax, "_colorbar")


def _limit(panels: list[Plain]) -> None:
    """Drop the series that come after the figure's allowance of points is spent."""
    room = MOST_IN_FIGURE
    for kind in ("points", "lines"):
        for panel in panels:
            kept = []
            for series in panel[kind]:
                room -= len(series["x"]) + 10
                if room >= 0:
                    kept.append(series)
            panel[kind] = kept


def _panel(twins: list[Axes], figure: Figure) -> Plain:
    first = twins[0]
    titles = [ax.get_title(side) for ax in twins for side in ("center", "left", "right")]
    legends: list[Any] = [
        legend for ax in figure.axes if (legend := ax.get_legend()) and ax in twins
    ]
    legends += [*figure.legends, *(a for ax in twins for a in ax.artists if hasattr(a, "texts"))]
    scales = [*twins, *filter(_is_colour_bar, figure.axes)]
    return {
        "xlabel": _label(twins, "x", figure),
        "ylabel": _label(twins, "y", figure),
        "title": "".join(titles).strip()[:LONGEST_TEXT],
        "legend": [entry for legend in legends for entry in _entries(legend)][:MOST_TEXTS],
        "notes": [_note(t) for ax in twins for t in ax.texts[:MOST_TEXTS] if t.get_visible()],
        "xticks": _named_ticks(first),
        "scales": sum(bool(_text(ax.yaxis.label)) or _is_colour_bar(ax) for ax in scales),
        "points": [s for ax in twins for s in _series(ax, _alike(_markers(ax)))],
        "lines": [s for ax in twins for s in _series(ax, _joined(_strokes(ax)))],
    }


def _text(text: Any) -> str:
    shown = text is not None and text.get_visible()
    return text.get_text().strip()[:LONGEST_TEXT] if shown else ""


@lru_cache(maxsize=256)
def _is_broken(text: str) -> bool:
    """Whether this is mathematics that would stop the figure from being drawn."""
    try:
        for line in filter(is_math_text, text.split("\n") if len(text) < LONGEST_TEXT else ()):
            MathTextParser("path").parse(line)
    except ValueError:
        return True
    return False


def _label(twins: list[Axes], name: str, figure: Figure) -> str:
    shared = getattr(twins[0], f"get_shared_{name}_axes")().get_siblings(twins[0])
    labels = [getattr(ax, f"{name}axis").label for ax in (*twins, *shared) if ax.axison]
    labels += [getattr(owner, f"_sup{name}label") for owner in (twins[0].figure, figure)]
    return next(filter(None, map(_text, labels)), "")


def _entries(legend: Any) -> Iterator[Plain]:
    if not legend.get_visible():
        return
    for handle, text in zip(legend.legend_handles, legend.get_texts(), strict=False):
        if isinstance(handle, Line2D):
            colours = [handle.get_markerfacecolor(), handle.get_color()]
        elif isinstance(handle, PathCollection):
            colours = [*handle.get_facecolor(), *handle.get_edgecolor()]
        else:
            colours = [handle.get_facecolor()] if hasattr(handle, "get_facecolor") else []
        shown = [to_hex(c) for c in colours if np.size(c) and to_rgba(c)[3]]
        yield {"text": _text(text), "colour": shown[0] if shown else ""}


def _note(text: Any) -> Plain:
    at = None
    if isinstance(text, Annotation) and text.xycoords == "data" and text.arrow_patch:
        xy = np.array([np.ravel(text.convert_xunits(text.xy[0]))[0], np.ravel(text.xy[1])[0]])
        at = xy.tolist() if xy.dtype.kind in "fi" and np.isfinite(xy).all() else None
    return {"text": _text(text), "at": at}


def _named_ticks(ax: Axes) -> list[list[Any]]:
    formatter = ax.xaxis.get_major_formatter()
    if not isinstance(formatter, FixedFormatter | FuncFormatter | StrCategoryFormatter):
        return []
    places = [float(place) for place in ax.xaxis.get_majorticklocs()[:MOST_TEXTS]]
    names = formatter.format_ticks(places)
    return [[place, str(name)[:LONGEST_TEXT]] for place, name in zip(places, names, strict=True)]


def _thinned(count: int) -> NDArray[np.intp]:
    return np.linspace(0, count - 1, min(count, MOST_IN_SERIES)).round().astype(np.intp)


def _in_data(ax: Axes, xy: Any, transform: Any) -> Array:
    """Return points in the axes' data coordinates, with NaN for those that are masked."""
    xy = np.ma.filled(np.ma.asarray(xy, float), np.nan).reshape(-1, 2)
    if transform == ax.transData:
        return xy
    return ax.transData.inverted().transform(transform.transform(xy))


def _shown(artists: Any, kind: type) -> Iterator[Any]:
    visible = (a for a in artists if isinstance(a, kind) and a.get_visible())  # type: ignore[attr-defined]
    return islice(visible, MOST_ARTISTS)


def _marker_look(face: Any, edge: Any, outline: Path, size: float) -> Look | None:
    """Describe a marker in the same way for `plot` and `scatter`. None means invisible."""
    if not size > 0 or not (face[3] or edge[3]):
        return None
    shape = f"{zlib.crc32((np.asarray(outline.vertices).round(3) + 0.0).tobytes()):x}"
    if not face[3]:
        shape += " hollow"
    elif edge[3] and tuple(edge[:3]) != tuple(face[:3]):
        shape += f" in {to_hex(edge)}"
    return to_hex(face if face[3] else edge, keep_alpha=True), shape, round(min(size, 1e3), 0)


def _markers(ax: Axes) -> Iterator[tuple[Look | None, Array]]:
    for line in _shown(ax.lines, Line2D):
        style = MarkerStyle(line.get_marker())
        if len(style.get_path()):
            xy = _in_data(ax, line.get_xydata(), line.get_transform())
            face = to_rgba(line.get_markerfacecolor(), line.get_alpha())
            edge = to_rgba(line.get_markeredgecolor(), line.get_alpha())
            outline = style.get_path().transformed(style.get_transform())
            yield _marker_look(face, edge, outline, float(line.get_markersize())), xy
    for dots in _shown(ax.collections, PathCollection):
        yield from _scattered(ax, dots)
    for bars in ax.containers[:MOST_TEXTS]:
        for bar in _shown(bars if isinstance(bars, BarContainer) else (), mpl.patches.Rectangle):
            top = [bar.get_x() + bar.get_width() / 2, bar.get_y() + bar.get_height()]
            colour = to_hex(bar.get_facecolor(), keep_alpha=True)
            yield (colour, f"bar {bar.get_hatch()}", 0.0), np.array([top], float)


def _scattered(ax: Axes, dots: Any) -> Iterator[tuple[Look | None, Array]]:
    dots.update_scalarmappable()
    xy = _in_data(ax, dots.get_offsets(), dots.get_offset_transform())
    clear = [(0.0, 0.0, 0.0, 0.0)]
    faces, edges = (c if len(c) else clear for c in (dots.get_facecolor(), dots.get_edgecolor()))
    parts: list[Any] = [faces, edges, dots.get_paths(), np.sqrt(dots.get_sizes()).tolist() or [6.0]]
    if max(map(len, parts)) == 1:
        yield _marker_look(*(part[0] for part in parts)), xy
    elif len(dots.get_paths()):
        for i in _thinned(len(xy)):
            yield _marker_look(*(part[i % len(part)] for part in parts)), xy[i : i + 1]


def _alike(markers: Iterator[tuple[Look | None, Array]]) -> Iterator[Piece]:
    groups: dict[Look, list[Array]] = {}
    for look, xy in markers:
        if look:
            groups.setdefault(look, []).append(xy)
    for look, parts in groups.items():
        xy = np.concatenate(parts)
        yield look, xy[np.isfinite(xy).all(axis=1)]


def _strokes(ax: Axes) -> Iterator[Piece]:
    for line in _shown(ax.lines, Line2D):
        colour = to_rgba(line.get_color(), line.get_alpha())
        if line.get_linestyle() != "None" and line.get_linewidth() > 0 and colour[3]:
            look = to_hex(colour, keep_alpha=True), line.get_linestyle(), line.get_linewidth()
            yield look, _in_data(ax, line.get_xydata(), line.get_transform())
    for lines in _shown(ax.collections, LineCollection):
        lines.update_scalarmappable()
        colours = lines.get_edgecolor()
        for i, path in enumerate(lines.get_paths()[:MOST_ARTISTS] if len(colours) else ()):
            colour = colours[i % len(colours)]
            if colour[3]:
                look = to_hex(colour, keep_alpha=True), "-", float(lines.get_linewidth()[0])
                yield look, _in_data(ax, path.vertices, lines.get_transform())


def _joined(strokes: Iterator[Piece]) -> Iterator[Piece]:
    """Break lines at their gaps, and join those that were drawn one segment at a time."""
    lines: list[tuple[Look, list[Array]]] = []
    for look, xy in strokes:
        runs = np.ma.clump_unmasked(np.ma.masked_invalid(xy[:, 0] + xy[:, 1])) if len(xy) else []
        for run in (xy[run] for run in runs[:MOST_ARTISTS] if run.stop - run.start > 1):
            last = lines[-1][1][-1] if lines else run[:0]
            if len(run) == len(last) == 2 and np.array_equal(last[1], run[0]):
                lines[-1][1].append(run)
            else:
                lines.append((look, [run]))
    for look, (start, *more) in lines:
        yield look, np.concatenate([start, *(segment[1:] for segment in more)])


def _series(ax: Axes, pieces: Iterator[Piece]) -> Iterator[Plain]:
    view = [float(end) for limits in (ax.get_xlim(), ax.get_ylim()) for end in sorted(limits)]
    for (colour, shape, size), xy in pieces:
        if len(xy):
            x, y = xy[_thinned(len(xy))].T.tolist()
            look = {"colour": colour, "shape": shape, "size": size}
            yield {"x": x, "y": y, "look": look, "view": view}
