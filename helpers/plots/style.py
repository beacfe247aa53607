"""One look for every figure, and labels that stay plain text."""

from typing import Any

import matplotlib as mpl
from cycler import cycler

from regression_kit.display import fonts
from regression_kit.display.fonts import plain as plain
from regression_kit.display.pictures import sharpen_figures

# Okabe and Ito's colours, which colour-blind readers can tell apart.
TRAIN = "#0072B2"  # training data and training error
TEST = "#E69F00"  # anything held out: test and validation data, the LOOCV error
FIT = "#D55E00"
TRUTH = "#009E73"
OTHER = "#8E5BA6"  # a second fit, beside the first
MUTED = "#777777"  # residuals and guide lines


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
        "font.family": list(fonts.families()),
        "font.size": 10,
        "grid.color": "#ECECEC",
        "legend.fontsize": 9,
        "legend.frameon": False,
        "lines.linewidth": 2,
    }


def use_style() -> None:
    """Give the figures that follow the kit's look."""
    fonts.look_again()
    mpl.rcParams.update(settings())
    sharpen_figures()
