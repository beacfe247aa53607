"""The fitted line's value at one altitude."""

import numpy as np

from regression_kit.checking.observations import Values
from regression_kit.checking.spec import Arguments, Exercise, Slip
from regression_kit.exercises.fuji import SIZES
from regression_kit.exercises.line import slopes
from regression_kit.solvers.inputs import Array

# Lesson 1's slips for which this exercise has words of its own.
OWN = {
    "no-centring",
    "half-centred",
    "swapped",
    "correlation",
    "sign",
    "intercept-centred",
    "intercept-sums",
    "shape",
}


def predict_temperature(altitude: Array, temperature: Array, at: float) -> float:
    """Return the least-squares line's value at the altitude `at`."""
    w0, w1 = slopes.least_squares_line(altitude, temperature)
    return w0 + w1 * at


def _stations(rng: np.random.Generator, count: int, slope: float) -> tuple[Array, Array]:
    altitude = rng.uniform(0.3, 2.4, count)
    return altitude, rng.uniform(12, 20) + slope * altitude + rng.normal(0, 1.5, count)


def _places(rng: np.random.Generator) -> list[Arguments]:
    """Above the stations, among them and at sea level; once with warmer air higher up."""
    tiny = np.array([1.0, 4.0, 1.0]), np.array([21.0, 8.0, 19.0]), 5.0
    others = (7, -5.0, 4.6), (19, 3.0, 0.9), (31, -7.5, 0.0), (52, -9.0, 2.9)
    return [tiny, *((*_stations(rng, count, slope), at) for count, slope, at in others)]


def _is_at_fuji(values: Values, h: Array, t: Array, at: float) -> bool:
    w0, w1 = slopes.least_squares_line(h, t)
    return bool(abs((values[0] - w0) / w1 - 3.7755) < 0.005)


EXERCISE = Exercise(
    predict_temperature,
    returns=("prediction",),
    cases=_places,
    hints=(
        "There are two steps: find the line from the stations, then read it off at `at`.",
        "The altitude plays the part of x and the temperature that of y. The supplied `fit_line` "
        "returns the intercept first and the slope second; or write the centred sums yourself.",
        "w₁ = Σ(h − h̄)(T − T̄) / Σ(h − h̄)² and w₀ = T̄ − w₁h̄. The answer is w₀ + w₁h with h = "
        "`at`, which is in the same unit as the altitudes.",
    ),
    sizes=SIZES,
    steps={
        "x": lambda altitude: altitude,
        "y": lambda temperature: temperature,
        **slopes.STEPS,
        "result": lambda w0, w1, at: w0 + w1 * at,
    },
    slips=[
        Slip(
            "no-centring",
            "Your slope is built from the raw values, as if the line went through the origin. "
            "Subtract the means before you multiply.",
            w1=lambda x, y: x @ y / (x @ x),
            sxx=lambda x: x @ x,
            sxy=lambda x, y: x @ y,
            result=lambda x, y, at: x @ y / (x @ x) * at,
        ),
        Slip(
            "swapped",
            "Altitude and temperature have changed places. The altitude is the input, and the "
            "slope's denominator measures the spread of the input.",
            lambda h, t, at: predict_temperature(t, h, at),
            w1=[lambda sxy, syy: sxy / syy, lambda sxy, syy: syy / sxy],
        ),
        Slip(
            "correlation",
            "Your slope is the correlation r, which has no unit. A slope is in °C per km.",
            w1=lambda r: r,
        ),
        Slip(
            "sums-and-means",
            "You mix sums and means, so a factor of N is lost or gained. Check each term of the "
            "slope and of the intercept.",
            w0=lambda w0, N: w0 * N,
        ),
        Slip(
            "flat",
            "You return the mean temperature, so your slope is zero. Centred values add up to "
            "zero: did you sum before multiplying, or broadcast (N, 1) with (N,) to (N, N)?",
            w1=lambda: 0.0,
        ),
        Slip(
            "slope-sign",
            "You have changed the slope's sign. The fit gives it the right one already: negative "
            "where it is colder higher up.",
            result=[lambda w0, w1, at: w0 - w1 * at, lambda w0, w1, at: w0 - abs(w1) * at],
            w1=lambda w1: -w1,
        ),
        Slip(
            "weights-swapped",
            "The intercept and the slope have changed places. `fit_line` gives the intercept "
            "first; `np.polyfit` gives the slope first.",
            result=lambda w0, w1, at: w1 + w0 * at,
        ),
        Slip(
            "no-intercept",
            "The intercept is missing: your line gives 0 °C at sea level.",
            w0=lambda: 0.0,
        ),
        Slip(
            "mean-as-intercept",
            "You use the mean temperature as the intercept. It is the line's value at the mean "
            "altitude, not at sea level.",
            w0=lambda y_mean: y_mean,
        ),
        Slip(
            "centred-twice",
            "You measure `at` from the mean altitude, but start from the value at sea level. The "
            "two must refer to the same place.",
            at=lambda at, x_mean: at - x_mean,
        ),
        Slip(
            "units",
            "You convert between m and km. `at` is in the same unit as the altitudes already.",
            at=[lambda at: at * 1000, lambda at: at / 1000],
        ),
        Slip(
            "at-unused",
            "You predict at the stations' highest altitude. Predict at the argument `at`.",
            at=lambda x: x.max(),
        ),
        Slip(
            "brackets",
            "Look at the brackets in your prediction. Only the slope multiplies `at`.",
            result=lambda w0, w1, at: (w0 + w1) * at,
        ),
        Slip(
            "weights",
            "You stop at the weights. Go on to the line's value at `at`, and return only that.",
            result=[lambda w0, w1: (w0, w1), lambda w0, w1: (w1, w0), lambda w0: w0, lambda w1: w1],
        ),
        Slip(
            "at-stations",
            "You predict at every station. Predict at the one altitude `at`.",
            at=lambda x: x,
        ),
        Slip(
            "interpolates",
            "`np.interp` joins neighbouring points, and stays level beyond them. Fit one straight "
            "line to all the stations.",
            lambda h, t, at: np.interp(at, h, t),
            lambda h, t, at: np.interp(at, np.sort(h), t[np.argsort(h)]),
        ),
        Slip(
            "lapse-rate",
            "You use a textbook's fall in temperature for each km. Fit the slope to the stations "
            "that you are given.",
            w1=[lambda: -6.5, lambda: -6.0],
        ),
        *(slip for slip in (*slopes.SLOPE_SLIPS, *slopes.INTERCEPT_SLIPS) if slip.key not in OWN),
        Slip(
            "always-fuji",
            "You always predict at the height of Mt Fuji. Use the argument `at`.",
            test=_is_at_fuji,
        ),
        Slip(
            "lesson-line",
            "You use the weights of the lesson's own stations. Fit the line inside the function, "
            "to the stations that it is given.",
            test=lambda values, h, t, at: abs(values[0] - (26.515 - 5.836 * at)) < 0.25,
        ),
    ],
)
