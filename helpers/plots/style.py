"""One look for every figure, and labels that stay plain text."""

from functools import cache
from typing import Any

import matplotlib as mpl
from cycler import cycler
from matplotlib import font_manager

# Okabe and Ito's colours, which colour-blind readers can tell apart.
TRAIN = "#0072B2"  # training data and training error
TEST = "#E69F00"  # anything held out: test and validation data, the LOOCV error
FIT = "#D55E00"
TRUTH = "#009E73"
OTHER = "#8E5BA6"  # a second fit, beside the first
MUTED = "#777777"  # residuals and guide lines

JAPANESE_FONTS = (
    "Noto Sans CJK JP",
    "Noto Sans JP",
    "Hiragino Sans",
    "Yu Gothic",
    "Meiryo",
    "MS Gothic",
    "IPAexGothic",
    "IPAGothic",
)


@cache
def fonts() -> tuple[str, ...]:
    """Return matplotlib's own font, then a Japanese one if this machine has one."""
    # matplotlib warns when the font that it finds has no normal weight.
    present = {font.name for font in font_manager.fontManager.ttflist if font.weight == 400}
    return ("DejaVu Sans", *[name for name in JAPANESE_FONTS if name in present][:1])


def settings() -> dict[Any, Any]:
    """Return the kit's matplotlib settings."""
    return {
        "axes.axisbelow": True,
        "axes.formatter.limits": (-4, 6),
        "axes.formatter.offset_threshold": 6,
        "axes.grid": True,
        "axes.prop_cycle": cycler(color=[TRAIN, TEST, FIT, TRUTH, OTHER, MUTED]),
        "axes.spines.right": False,
        "axes.spines.top": False,
        "axes.titlelocation": "left",
        "axes.titlesize": 11,
        "figure.dpi": 100,
        "figure.figsize": (6.4, 4.0),
        "font.family": list(fonts()),
        "font.size": 10,
        "grid.color": "#ECECEC",
        "legend.fontsize": 9,
        "legend.frameon": False,
        "lines.linewidth": 2,
    }


def use_style() -> None:
    """Give the figures that follow the kit's look."""
    mpl.rcParams.update(settings())


def plain(name: str, otherwise: str) -> str:
    """Return a user's column name as a label: never as mathematics, and never as boxes.

    A name with a character that no font here has, such as Japanese on Colab, gives `otherwise`.
    """
    name = " ".join(name.split())
    faces = [font_manager.get_font(font_manager.findfont(family)) for family in fonts()]
    if not all(any(face.get_char_index(ord(letter)) for face in faces) for letter in name):
        return otherwise
    return (name if len(name) <= 40 else name[:39] + "…").replace("$", r"\$")
