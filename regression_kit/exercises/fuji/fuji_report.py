"""Lesson 2's report: a forecast from a file of stations."""

from typing import Any

import numpy as np

from regression_kit.checking.spec import Arguments, ErrorSlip, Exercise, File, Slip
from regression_kit.checking.trials import Trial
from regression_kit.exercises import report_figures as figures
from regression_kit.exercises import report_parts as parts
from regression_kit.exercises.fuji.read_stations import read_stations
from regression_kit.exercises.line.fit_line import fit_line
from regression_kit.exercises.report_parts import FilePath
from regression_kit.exercises.report_picture import Panel, Points, cover
from regression_kit.language import tr
from regression_kit.paths import bundled
from regression_kit.solvers.inputs import Array

ALTITUDE, TEMPERATURE = "altitude|height|elevation|標高|高度|高さ", "temp|気温|温度"


def fuji_report(path: FilePath, at: float) -> tuple[float, Any]:
    """Fit a line to every station in the file. Return its value at `at` km, and a figure."""
    altitude, temperature = read_stations(path)
    w0, w1 = fit_line(altitude, temperature)
    forecast = float(w0 + w1 * at)

    figure, ax = parts.new_figure()
    ends = np.array([min(altitude.min(), at), max(altitude.max(), at)])
    ax.scatter(altitude, temperature, color=parts.TRAIN, label=tr("stations"))
    ax.plot(ends, w0 + w1 * ends, color=parts.FIT, label=tr("fitted line"))
    ax.plot(at, forecast, "*", markersize=14, color=parts.TEST, label=tr("forecast"))
    ax.set(xlabel=tr("altitude (km)"), ylabel=tr("temperature (°C)"))
    ax.legend()
    return forecast, figure


def _fit(altitude: Array, temperature: Array) -> Array:
    return np.polyfit(altitude, temperature, 1)[::-1]


def _cases(rng: np.random.Generator) -> list[Arguments]:
    tiny = b"Low-town,0.5,24\nHilltop,2,15\nMid-village,1,19\nPass,1.5,18\n"
    altitude = parts.scattered(rng, 0.2, 2.4, 9)
    temperature = rng.uniform(20, 27) - 6 * altitude + rng.normal(0, 1, len(altitude))
    rows = "".join(map("Station,{:.3f},{:.1f}\n".format, altitude, temperature))
    return [
        (File("stations.csv", tiny), 3.0),
        (File("stations.csv", rows.encode()), round(rng.uniform(5.5, 6.5), 2)),
    ]


def _figure_slips(trial: Trial, panels: list[Panel]) -> list[str]:
    path, at = trial.arguments
    altitude, temperature = read_stations(path)
    line = np.poly1d(np.polyfit(altitude, temperature, 1))
    everything = Points.of(np.r_[altitude, at], np.r_[temperature, line(at)])
    stations, forecast = everything[:-1], everything[-1:]
    panels = panels + [panel.with_x(lambda metres: metres / 1000) for panel in panels]

    def rule(panel: Panel) -> list[str]:
        slips = figures.fit(panel, line, stations, over=[altitude], straight=True)
        along = [
            s for s in panel.lines + panel.markers if len(s.x) > 1 and s.follows(line, stations)
        ]
        if not slips and cover(along, altitude.max(), at) < 0.9:
            slips = ["out-of-view" if max(s.x.max() for s in along) >= at else "stops-short"]
        return (
            figures.labels(panel, ALTITUDE, TEMPERATURE)
            + slips
            + _forecast(panel, stations, forecast)
        )

    return figures.best_panel(panels, stations, rule)


def _outline(trial: Trial, panels: list[Panel]) -> list[str]:
    """Whatever the forecast is, the line goes past the stations, and something else is marked."""
    stations = Points.of(*read_stations(trial.arguments[0]))
    slips = figures.any_fit(panels, stations, straight=True)
    if len(panels) == 1 and (panel := panels[0]).marked(stations).all():
        ends = [line.x.max() for line in panel.lines if not line.is_guide()]
        slips += ["stops-short"] * bool(ends and abs(max(ends) - stations.x.max()) < 1e-9)
        has_more = any(not s.matches(stations).any(axis=0).all() for s in panel.markers)
        slips += ["no-forecast"] * (not has_more and not panel.notes and len(panel.lines) < 2)
    return slips


def _forecast(panel: Panel, stations: Points, forecast: Points) -> list[str]:
    """The forecast has a marker of its own, an arrow, or two guide lines that cross on it."""
    (x,), (y,) = forecast.x, forecast.y
    near = np.array([forecast.slack_x, forecast.slack_y])
    has_arrow = any(
        n["at"] and (abs(np.subtract(n["at"], (x, y))) <= near).all() for n in panel.notes
    )
    upright = any((abs(line.x - x) <= forecast.slack_x).all() for line in panel.lines)
    level = any((abs(line.y - y) <= forecast.slack_y).all() for line in panel.lines)
    if has_arrow or (upright and level):
        return []
    if not panel.marked(forecast).all():
        return ["no-forecast"]
    if not panel.in_view(forecast).all():
        return ["out-of-view"]
    is_apart = panel.looks(forecast)[0] - frozenset().union(*panel.looks(stations))
    return [] if is_apart or panel.notes else ["alike"]


EXERCISE = Exercise(
    fuji_report,
    returns=("forecast", "figure"),
    cases=_cases,
    hints=(
        "Write the steps as comments first: read, fit, forecast, draw, return. "
        "There is no split here: every station is training data.",
        "`read_stations(path)` gives the altitudes and temperatures, and `fit_line` gives w0 and "
        "w1 from them. The forecast is the line's value at `at`, which is in km like the file.",
        "Start the figure with `fig, ax = plt.subplots()`. Use `ax.scatter` for the stations, "
        "`ax.plot` for the line from the lowest station to `at`, and `ax.scatter` again for the "
        "one forecast point. Label both axes, and return `fig` after the forecast.",
    ),
    steps={
        "table": lambda path: np.transpose(read_stations(path)),
        "w": lambda table: _fit(*table.T),
        "result": lambda w, at: w[0] + w[1] * at,
    },
    slips=[
        *parts.ignores_path(
            lambda path, at: _fit(*read_stations(bundled("data") / "data.csv")) @ [1, at]
        ),
        Slip(
            "skips-first",
            "The first station is missing from your fit. The file has no header line.",
            table=lambda table: table[1:],
        ),
        Slip(
            "drops-last",
            "The last station is missing from your fit. Mt Fuji is not in the file, "
            "so use every row.",
            table=lambda table: table[:-1],
        ),
        Slip(
            "x-on-y",
            "Your line predicts the altitude from the temperature. The input is the altitude.",
            w=lambda table: _fit(*table.T[::-1]),
        ),
        Slip(
            "weights-swapped",
            "Your intercept and slope have changed places. `fit_line` returns w0 first, "
            "but `np.polyfit` returns the slope first.",
            w=lambda w: w[::-1],
        ),
        Slip(
            "no-intercept",
            "Your forecast leaves out the intercept w0.",
            result=lambda w, at: w[1] * at,
        ),
        Slip(
            "slope-sign",
            "Your forecast rises with the altitude. The slope is negative already, so add w1 · at.",
            result=lambda w, at: w[0] - w[1] * at,
        ),
        Slip(
            "units",
            "Your altitudes are in two different units. The file and `at` are both in km.",
            at=[lambda at: at * 1000, lambda at: at / 1000],
        ),
        Slip(
            "fixed-altitude",
            "You always forecast for Mt Fuji. Use the altitude in the argument `at`.",
            at=[lambda: 3.7751, lambda: 3.776, lambda: 3.775],
        ),
        Slip(
            "stops-short",
            "Your line stops before it reaches the forecast. Draw it out to the altitude `at`.",
        ),
        Slip(
            "no-forecast",
            "Your figure does not mark the forecast. Draw one marker at (at, forecast). "
            "`plot` draws nothing for a single point unless you give it a marker.",
        ),
        Slip(
            "alike",
            "Your forecast looks like one more station. Give it its own colour or marker.",
        ),
        ErrorSlip(
            "reading",
            "The file is not being read as `name, altitude, temperature`. "
            "Your `read_stations(path)` does that already, so call it.",
            "Low-town|pickled",
        ),
        parts.SHADOWED,
        *figures.FIGURE_SLIPS,
        *figures.FIT_SLIPS,
    ],
    properties=lambda trials: figures.judge(trials, _figure_slips, _outline),
    draws=True,
    may_call=parts.MAY_CALL,
)
