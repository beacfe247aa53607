"""Figures. Each function draws on the Axes it is given; each lesson has a module of its own."""

from helpers.plots.common import draw_curve, draw_points, finish, panels, span
from helpers.plots.style import FIT, OTHER, TEST, TRAIN, TRUTH, plain, use_style
from regression_kit.display.text import number, table

__all__ = [
    "FIT",
    "OTHER",
    "TEST",
    "TRAIN",
    "TRUTH",
    "draw_curve",
    "draw_points",
    "finish",
    "number",
    "panels",
    "plain",
    "span",
    "table",
    "use_style",
]
