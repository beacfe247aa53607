"""What the reports' figures must show, and the slips that they have in common.

Each rule returns the keys of the slips that it finds. A figure may hold anything else as well.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import starmap

import numpy as np

from regression_kit.checking.spec import ErrorSlip, Slip
from regression_kit.checking.trials import Trial
from regression_kit.exercises.report_picture import (
    ENOUGH,
    Curve,
    Look,
    Panel,
    Points,
    cover,
    differ,
)
from regression_kit.solvers.inputs import Array

Rule = Callable[[Trial, list[Panel]], list[str]]

# Students' words, in English and Japanese. A label with none of them is taken on trust.
TRAINING = r"train|訓練|学習|教師|トレ"
TEST = r"test|held|hold|テスト|評価|試験"
X, Y = r"^\W*(input|入力)?\W*x\W*$", r"^\W*(output|出力)?\W*y\W*$"
COLOURS = r"\b(blue|orange|red|green|black|gr[ae]y|circle|square|cross)|[青赤緑黒橙色丸]"
DENSE = 50  # this many dots along a curve look like a line


def panels_of(trial: Trial) -> list[Panel]:
    panels = (trial.drawing or {})["panels"]
    return [Panel.read(panel) for panel in panels if panel["points"] or panel["lines"]]


def judge(
    trials: Sequence[Trial], contents: Rule | None, outline: Rule | None, sets: bool = False
) -> list[str]:
    """Return the slips in a report's figures, from its trials on a small file and a larger one.

    The `contents` are judged only if the numbers are right, since wrong numbers would spoil them.
    Otherwise the larger file's `outline` is: what holds for any numbers. `sets` must be named.
    """
    drawn = [(trial, panels_of(trial)) for trial in trials]
    if not all(panels for _, panels in drawn):
        return ["empty-figure"]
    panels = drawn[-1][1]
    if _keeps_drawing(drawn[0][1], panels):
        return ["old-figure"]
    slips = ["broken-text"] * any((trial.drawing or {})["broken"] for trial in trials)
    slips += ["no-labels"] * (not any(panel.xlabel and panel.ylabel for panel in panels))
    if contents and all(trial.passes for trial in trials):
        # The larger file comes first: a few points are too few to tell some slips apart.
        return slips + next(filter(None, starmap(contents, reversed(drawn))), [])
    slips += outline(*drawn[-1]) if outline else []
    is_named = any(
        panel.legend or panel.title or panel.notes or panel.scales > 1 for panel in panels
    )
    return slips + ["no-legend"] * (sets and not is_named)


def any_fit(panels: list[Panel], data: Points, *, straight: bool = False) -> list[str]:
    """The data are drawn on labelled axes, with a line across them, whichever fit it shows."""
    if not any(panel.marked(data).all() for panel in panels):
        return list({why_absent(panels, data)} - {"no-points"})

    def rule(panel: Panel) -> list[str]:
        lines = [s for s in panel.lines if not s.is_guide() and not s.matches(data).any(0).all()]
        if not straight and lines and all(line.doubles_back() for line in lines):
            return [*labels(panel), "unsorted"]
        # A line that ends at two of the data's x may span one of the sets, which is enough.
        spans_a_set = any(np.isin([s.x.min(), s.x.max()], data.x).all() for s in lines)
        is_short = bool(lines) and cover(lines, data.x.min(), data.x.max()) < ENOUGH
        return labels(panel) + ["short-fit"] * (is_short and not spans_a_set)

    return min((rule(panel) for panel in panels if panel.marked(data).all()), key=len)


def curve_outline(trial: Trial, panels: list[Panel]) -> list[str]:
    return any_fit(panels, Points.of(*np.load(trial.arguments[0])))


def _keeps_drawing(earlier: list[Panel], later: list[Panel]) -> bool:
    """Whether the later figure has every marker of the earlier one, and more."""
    first, second = (set(marker_places(panels)) for panels in (earlier, later))
    return len(first) > 1 and first < second


def marker_places(panels: list[Panel]) -> list[tuple[float, float]]:
    return [xy for panel in panels for s in panel.markers for xy in zip(s.x, s.y, strict=True)]


def says(text: str, words: str, but_not: str) -> bool:
    return bool(re.search(words, text, re.IGNORECASE)) and not re.search(but_not, text, re.I)


def labels(panel: Panel, across: str = X, up: str = Y) -> list[str]:
    """Both axes are labelled, and not each with the other's words."""
    if not (panel.xlabel and panel.ylabel):
        return ["no-labels"]
    swapped = says(panel.xlabel, up, across) and says(panel.ylabel, across, up)
    return ["swapped-labels"] * swapped


def best_panel(
    panels: Sequence[Panel], points: Points, rule: Callable[[Panel], list[str]]
) -> list[str]:
    """Some panel has a marker on each of the points, and keeps the rule."""

    def slips(panel: Panel) -> list[str]:
        if panel.in_view(points).mean() < ENOUGH:
            return ["out-of-view"]
        joined = any(line.doubles_back() for line in panel.joining(points))
        return ["joined-points"] * joined + rule(panel)

    found = [slips(panel) for panel in panels if panel.marked(points).all()]
    return min(found, key=len) if found else [why_absent(panels, points)]


def why_absent(panels: Sequence[Panel], points: Points) -> str:
    """Name what was drawn in place of a marker on each point."""
    for panel in panels:
        marked = panel.marked(points)
        if (marked | panel.marked(points.swapped())).all():
            return "swapped-axes"
        if np.any([marked, *(line.has(points) for line in panel.lines)], axis=0).all():
            return "joined-points"
        for series in panel.markers + panel.lines:
            counted = (series.x == np.arange(len(series.x))) & np.isin(series.y, points.y)
            if counted.sum() > max(3, len(counted) / 2):
                return "no-x"
    return "no-points"


def fit(
    panel: Panel,
    curve: Curve,
    data: Points,
    *,
    over: Sequence[Array],
    straight: bool = False,
    mistaken: Iterable[tuple[str, Curve]] = (),
) -> list[str]:
    """A line follows the curve across over[0], or at least joins all the x of one set in `over`.

    `mistaken` gives the curves of known slips, with their keys.
    """
    dots = [series for series in panel.markers if series.follows(curve, data)]
    lines = [s for s in panel.lines if np.ptp(s.x) > data.slack_x and s.follows(curve, data)]
    dense = [series for series in dots if len(series.x) >= DENSE]
    if not lines and not dense:
        return [_why_no_fit(panel, data, mistaken, dotted=any(len(s.x) > 2 for s in dots))]
    if not straight:
        lines = [line for line in lines if not line.doubles_back()]
        if not lines and not dense:
            return ["unsorted"]
    drawn = np.unique(np.concatenate([series.x for series in lines + dense]))
    for x in over:
        needed = np.array([x.min(), x.max()]) if straight else x
        if (abs(needed[:, None] - drawn).min(axis=1) <= data.slack_x).all():
            return ["short-fit"] * (cover(lines + dense, x.min(), x.max()) < ENOUGH)
    x = over[0]
    if cover(lines + dense, x.min(), x.max()) < ENOUGH:
        return ["short-fit"]
    x = x[(drawn[0] <= x) & (x <= drawn[-1])]
    corners = abs(np.interp(x, drawn, curve(drawn)) - curve(x))
    return ["coarse-fit"] * bool((corners > 0.15 * np.ptp(data.y)).any())


def _why_no_fit(
    panel: Panel, data: Points, mistaken: Iterable[tuple[str, Curve]], dotted: bool
) -> str:
    if dotted:
        return "dotted-fit"
    lines = [line for line in panel.lines if not line.is_guide()]
    for key, curve in mistaken:
        if any(line.follows(curve, data) for line in lines):
            return key
    return "wrong-fit" if len(lines) > len(panel.joining(data)) else "no-fit"


def told_apart(
    panel: Panel,
    first: list[frozenset[Look]],
    second: list[frozenset[Look]],
    words: tuple[str, str],
) -> list[str]:
    """Two sets with these looks differ, and something says which is which."""
    if not differ(first, second):
        return ["alike"]
    colours = [{look[0][:7] for looks in side for look in looks} for side in (first, second)]
    entries = [entry for entry in panel.legend if entry["text"]]
    written = " ".join([panel.title, *(note["text"] for note in panel.notes)])
    if not (
        any(entry["colour"] in colours[0] ^ colours[1] for entry in entries)
        or max(len(entries), len(panel.notes), panel.scales) > 1
        or any(re.search(words[1], note["text"], re.I) for note in panel.notes)
        or all(re.search(name, written, re.I) for name in (*words, COLOURS))
    ):
        return ["no-legend"]

    def is_called(own: int, name: int) -> bool:
        texts = [e["text"] for e in entries if e["colour"] in colours[own] - colours[1 - own]]
        return any(says(text, words[name], words[1 - name]) for text in texts)

    swapped = is_called(0, 1) and is_called(1, 0) and not (is_called(0, 0) or is_called(1, 1))
    return ["swapped-legend"] * swapped


FIGURE_SLIPS: list[Slip | ErrorSlip] = [
    Slip(
        "empty-figure",
        "The figure that you return has nothing on it. `plt.show()` and `plt.close()` end a "
        "figure, and `plt.gcf()` or `plt.figure()` then makes a new, empty one. Start with "
        "`fig, ax = plt.subplots()`, draw on `ax`, and return that `fig`.",
    ),
    Slip(
        "old-figure",
        "You draw on a figure that was made outside your function, so each call adds to the last. "
        "Make a new one inside it, with `fig, ax = plt.subplots()`.",
    ),
    Slip(
        "no-labels",
        "An axis has no label. Call `ax.set_xlabel(...)` and `ax.set_ylabel(...)` for each panel. "
        "`plt.xlabel` and `plt.ylabel` reach only the latest panel, and only before `plt.show()`.",
    ),
    Slip(
        "swapped-labels",
        "Each axis has the other's label. `set_xlabel` names the horizontal axis.",
    ),
    Slip(
        "broken-text",
        "Matplotlib cannot draw the mathematics between the dollar signs in one of your labels. "
        "Check its spelling, and put `r` before the opening quote to keep the backslashes.",
    ),
    Slip(
        "swapped-axes",
        "Your axes are swapped. `plot` and `scatter` take the horizontal values first, "
        "and then the vertical ones.",
    ),
    Slip(
        "no-x",
        "Your points are drawn at 0, 1, 2, … along the horizontal axis. "
        "Give `plot` two arrays: the horizontal values, and then the vertical ones.",
    ),
    Slip(
        "joined-points",
        "A line joins your data points, but they are separate measurements. "
        'Draw them as markers only, with `scatter` or with `plot(..., "o")`.',
    ),
    Slip(
        "out-of-view",
        "Some of your points are outside the axes' limits. Other files have other ranges, "
        "so leave out `set_xlim` and `set_ylim`, or take the limits from the data.",
    ),
    ErrorSlip(
        "axes-method",
        "`plt` and an Axes name their functions differently: "
        "it is `plt.xlabel(...)`, but `ax.set_xlabel(...)`. So it is with titles and limits.",
        r"'Axes' object has no attribute '[xy](label|lim|scale)'|'Text' object is not callable"
        r"|pyplot' has no attribute 'set_",
    ),
    ErrorSlip(
        "not-an-axes",
        "You are drawing on something that is not an Axes. `plt.subplots()` returns two things, "
        "the figure and then its Axes. With several panels, the second is an array of Axes.",
        r"'(Figure|tuple|numpy.ndarray)' object has no attribute "
        r"'(plot|scatter|semilogy|set_[xy]label)'"
        r"|cannot unpack non-iterable (Figure|Axes|function)",
    ),
    ErrorSlip(
        "plot-lengths",
        "The two arrays that you give to `plot` or `scatter` have different lengths. "
        "Each vertical value must belong to the horizontal value in the same position.",
        r"x and y must (have same first dimension|be the same size)",
    ),
]

FIT_SLIPS = [
    Slip(
        "no-points",
        "The figure that you return does not show all the data points. "
        "Draw a marker at each, with its x and y as they are in the file.",
    ),
    Slip(
        "no-fit",
        "The fit is missing. Draw it with `plot`, in the same panel as the data points.",
    ),
    Slip(
        "wrong-fit",
        "Your numbers are right, but the line in your figure is not the fit that they describe. "
        "Compute the fit's values at the very x values that you give to `plot`.",
    ),
    Slip(
        "dotted-fit",
        "Your fit is drawn as separate dots, which look like more data. Draw it with `plot`, "
        "as a line over x values in rising order.",
    ),
    Slip(
        "short-fit",
        "Your fit does not run across all the data. Other files have other ranges, "
        "so take the ends of its x values from the data.",
    ),
]

CURVE_SLIPS = [
    Slip(
        "unsorted",
        "Your curve zigzags. `plot` joins points in the order given, and the file's x values are "
        "not sorted. Draw the fit over an even grid from `np.linspace`.",
    ),
    Slip(
        "coarse-fit",
        "Your curve has too few points to show its shape. Draw it over a grid of 100 or more.",
    ),
]

SET_SLIPS = [
    Slip(
        "alike",
        "The two sets in your figure look the same. Give each its own colour or marker.",
    ),
    Slip(
        "no-legend",
        "Nothing in your figure says which set is which. "
        "Give each a `label=`, and call `ax.legend()` after you have drawn them.",
    ),
    Slip("swapped-legend", "Your legend calls each set by the other's name. Check each `label=`."),
]
