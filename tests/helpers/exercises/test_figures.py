"""A report's figure reaches the lesson as it is, and shows once."""

import pytest

DECLARATION = """
import matplotlib.pyplot as plt
from matplotlib.figure import Figure
from helpers.exercises.spec import Exercise, declare
plt.rc("figure", figsize=(1, 1), dpi=20)
def report(n):
    figure, ax = plt.subplots()
    return 2 * n, figure
declare(Exercise(report, ("twice", "figure"), lambda rng: [(1,)], (), draws=True));
"""
CHECK = "report = with_stand_in(report)\ncheck(report)"
ENDINGS = {
    "pyplot": "fig, ax = plt.subplots()",
    "shown": "fig, ax = plt.subplots(); plt.show()",
    "closed": "fig, ax = plt.subplots(); plt.close(fig)",
    "displayed": "fig, ax = plt.subplots(); display(fig)",
    "own": "fig = Figure(); fig.subplots()",
    "blank": "raise NotImplementedError",
}


@pytest.mark.parametrize("kind", ENDINGS)
def test_the_figure_shows_once(run, kind):
    checked = run(DECLARATION, f"def report(n):\n    {ENDINGS[kind]}\n    return n + n, fig", CHECK)
    assert checked.pictures == 0 and ("Correct" in checked.text) == (kind != "blank")
    causes = {"report"} if kind == "blank" else set()
    for ending in "", "\nplt.show()", "\nfigure":
        shown = run("twice, figure = report(2)" + ending)
        assert (shown.ok, shown.pictures, shown.stand_ins) == (True, 1, causes)
    shown = run("assert type(figure) is Figure\nfigure")
    assert (shown.ok, shown.pictures, shown.stand_ins) == (True, 1, causes)
