"""Lesson 2's `predict_temperature`."""

from collections.abc import Callable

import numpy as np

from helpers.exercises import reference
from helpers.exercises.results import Values
from helpers.exercises.spec import Arguments, Exercise, Function, Slip, variants
from regression_kit.solvers.inputs import Array


def _stations(rng: np.random.Generator, count: int, slope: float) -> tuple[Array, Array]:
    altitude = rng.uniform(0.3, 2.4, count)
    return altitude, rng.uniform(12, 20) + slope * altitude + rng.normal(0, 1.5, count)


def _places(rng: np.random.Generator) -> list[Arguments]:
    """Above the stations, among them and at sea level; once with warmer air higher up."""
    tiny = np.array([1.0, 4.0, 1.0]), np.array([21.0, 8.0, 19.0]), 5.0
    others = (7, -5.0, 4.6), (19, 3.0, 0.9), (31, -7.5, 0.0), (52, -9.0, 2.9)
    return [tiny, *((*_stations(rng, count, slope), at) for count, slope, at in others)]


def _s(a: Array, b: Array) -> float:
    """Return the centred sum of products."""
    return (a - a.mean()) @ (b - b.mean())


def _with_slope(slope: Callable[[Array, Array], Array | float]) -> Function:
    """Imitate a line that goes through the means, with a wrong slope."""
    return lambda h, t, at: t.mean() + slope(h, t) * (at - h.mean())


def _with_weights(value: Callable[..., object]) -> Function:
    """Imitate a wrong use of the right weights: `value(w0, w1, h, t, at)`."""

    def imitation(h: Array, t: Array, at: float) -> object:
        w1 = _s(h, t) / _s(h, h)
        return value(t.mean() - w1 * h.mean(), w1, h, t, at)

    return imitation


def _is_at_fuji(values: Values, h: Array, t: Array, at: float) -> bool:
    w0, w1 = reference.fit_line(h, t)
    return bool(abs((values[0] - w0) / w1 - 3.7755) < 0.005)


PREDICT_TEMPERATURE = Exercise(
    reference.predict_temperature,
    returns=("prediction",),
    cases=_places,
    hints=(
        "There are two steps: find the line from the stations, then read it off at `at`.",
        "The altitude plays the part of x and the temperature that of y. The supplied `fit_line` "
        "returns the intercept first and the slope second; or write the centred sums yourself.",
        "w₁ = Σ(h − h̄)(T − T̄) / Σ(h − h̄)² and w₀ = T̄ − w₁h̄. The answer is w₀ + w₁h with "
        "h = `at`, which is in the same unit as the altitudes.",
    ),
    slips=[
        *variants(
            "no-centring",
            "Your slope is built from the raw values, as if the line went through the origin. "
            "Subtract the means before you multiply.",
            _with_slope(lambda h, t: h @ t / (h @ h)),
            _with_slope(lambda h, t: _s(h, t) / (h @ h)),
            _with_slope(lambda h, t: h @ t / _s(h, h)),
            lambda h, t, at: h @ t / (h @ h) * at,
        ),
        *variants(
            "divisors",
            "Your slope is out by a factor of N/(N − 1). `np.cov` divides by N − 1, while "
            "`np.var` and `np.std` divide by N. Top and bottom need the same divisor.",
            _with_slope(lambda h, t: np.cov(h, t)[0, 1] / h.var()),
            _with_slope(lambda h, t: _s(h, t) / len(h) / h.var(ddof=1)),
        ),
        *variants(
            "swapped",
            "Altitude and temperature have changed places. The altitude is the input, and the "
            "slope's denominator measures the spread of the input.",
            lambda h, t, at: h.mean() + _s(h, t) / _s(t, t) * (at - t.mean()),
            _with_slope(lambda h, t: _s(h, t) / _s(t, t)),
            _with_slope(lambda h, t: _s(t, t) / _s(h, t)),
        ),
        Slip(
            "correlation",
            "Your slope is the correlation r, which has no unit. A slope is in °C per km.",
            _with_slope(lambda h, t: np.corrcoef(h, t)[0, 1]),
        ),
        *variants(
            "sums-and-means",
            "You mix sums and means, so a factor of N is lost or gained. Check each term of the "
            "slope and of the intercept.",
            _with_slope(lambda h, t: _s(h, t) / h.var()),
            _with_slope(lambda h, t: _s(h, t) / len(h) / _s(h, h)),
            _with_slope(lambda h, t: (h @ t - h.mean() * t.mean()) / (h @ h - h.mean() ** 2)),
            _with_slope(lambda h, t: (h @ t - h.sum() * t.sum()) / (h @ h - h.sum() ** 2)),
            _with_weights(lambda w0, w1, h, t, at: len(h) * w0 + w1 * at),
        ),
        Slip(
            "flat",
            "You return the mean temperature, so your slope is zero. Centred values add up to "
            "zero: did you sum before multiplying, or broadcast (N, 1) with (N,) to (N, N)?",
            lambda h, t, at: t.mean(),
        ),
        *variants(
            "intercept-sign",
            "A sign is wrong in your intercept. The line must pass through the point of means.",
            _with_weights(lambda w0, w1, h, t, at: t.mean() + w1 * (h.mean() + at)),
            _with_weights(lambda w0, w1, h, t, at: w1 * at - w0),
        ),
        *variants(
            "slope-sign",
            "You have changed the slope's sign. The fit gives it the right one already: negative "
            "where it is colder higher up.",
            _with_weights(lambda w0, w1, h, t, at: w0 - w1 * at),
            _with_weights(lambda w0, w1, h, t, at: w0 - abs(w1) * at),
            _with_slope(lambda h, t: -_s(h, t) / _s(h, h)),
        ),
        Slip(
            "weights-swapped",
            "The intercept and the slope have changed places. `fit_line` gives the intercept "
            "first; `np.polyfit` gives the slope first.",
            _with_weights(lambda w0, w1, h, t, at: w1 + w0 * at),
        ),
        Slip(
            "no-intercept",
            "The intercept is missing: your line gives 0 °C at sea level.",
            _with_weights(lambda w0, w1, h, t, at: w1 * at),
        ),
        Slip(
            "mean-as-intercept",
            "You use the mean temperature as the intercept. It is the line's value at the mean "
            "altitude, not at sea level.",
            _with_weights(lambda w0, w1, h, t, at: t.mean() + w1 * at),
        ),
        Slip(
            "centred-twice",
            "You measure `at` from the mean altitude, but start from the value at sea level. "
            "The two must refer to the same place.",
            _with_weights(lambda w0, w1, h, t, at: w0 + w1 * (at - h.mean())),
        ),
        *variants(
            "units",
            "You convert between m and km. `at` is in the same unit as the altitudes already.",
            _with_weights(lambda w0, w1, h, t, at: w0 + w1 * at * 1000),
            _with_weights(lambda w0, w1, h, t, at: w0 + w1 * at / 1000),
        ),
        *variants(
            "weights",
            "You stop at the weights. Go on to the line's value at `at`, and return only that.",
            _with_weights(lambda w0, w1, h, t, at: (w0, w1)),
            _with_weights(lambda w0, w1, h, t, at: (w1, w0)),
            _with_weights(lambda w0, w1, h, t, at: w0),
            _with_weights(lambda w0, w1, h, t, at: w1),
        ),
        Slip(
            "at-stations",
            "You predict at every station. Predict at the one altitude `at`.",
            _with_weights(lambda w0, w1, h, t, at: w0 + w1 * h),
        ),
        *variants(
            "interpolates",
            "`np.interp` joins neighbouring points, and stays level beyond them. Fit one straight "
            "line to all the stations.",
            lambda h, t, at: np.interp(at, h, t),
            lambda h, t, at: np.interp(at, np.sort(h), t[np.argsort(h)]),
        ),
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
