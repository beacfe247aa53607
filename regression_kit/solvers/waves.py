"""Sines and cosines that keep their digits at any x, and the limit that sampling sets them."""

import math

import numpy as np

from regression_kit.language import tr
from regression_kit.solvers.distinct import count_apart
from regression_kit.solvers.inputs import Array, UnsolvableError
from regression_kit.solvers.products import EPS


def phases(x: Array, period: float) -> Array:
    """Return x/period less the nearest whole number, so that a Unix time keeps its digits."""
    turns = np.rint(x / period)
    mantissa, exponent = math.frexp(period)
    head = math.ldexp(round(mantissa * 2**21), exponent - 21)  # its product with turns is exact
    return (x - turns * head - turns * (period - head)) / period


def waves(x: Array, period: float, harmonics: int) -> Array:
    """Return the rows sin(2πkx/period), cos(2πkx/period) for k = 1, …, harmonics."""
    # One tangent gives e^(iθ) several times faster than a sine and a cosine, and powers the rest.
    tangent = np.tan(np.pi * phases(x, period))
    twice_cos_squared, first = 2 / (1 + tangent * tangent), np.empty(len(x), complex)
    first.real, first.imag = twice_cos_squared - 1, twice_cos_squared * tangent
    rows, wave = np.empty((2 * harmonics, len(x))), first
    for k in range(harmonics):
        wave = wave * first if k else first
        rows[2 * k], rows[2 * k + 1] = wave.imag, wave.real
    # A wave that is zero at every sample must not be fitted through the rounding errors of x.
    noise = 16 * EPS * harmonics * (1 + np.abs(x) / period)
    np.copyto(rows, 0.0, where=np.abs(rows) < noise)
    return rows


def require_enough_phases(x: Array, period: float, harmonics: int, ridge: float) -> None:
    """Refuse harmonics that the samples cannot tell apart, however many periods they cover.

    H harmonics and the bias need 2H + 1 places in the period. Places count as one if they differ
    only by rounding, or by a thousandth of the spacing that is needed.
    """
    needed, low, high = 2 * harmonics + 1, x.min() / period, x.max() / period
    rounding = 8 * EPS * max(-low, high)
    # Rounding leaves a trace of a wave that the samples miss. Its weight is about trace/λ.
    if ridge > 100 * rounding * harmonics * math.sqrt(len(x)):
        return
    gap = max(rounding, 1e-3 * min(high - low, 1) / needed)
    for some in (x[: 4 * needed], x):  # the first few usually suffice
        if (found := count_apart(phases(some, period), gap, needed, period=1)) == needed:
            return
    raise UnsolvableError(
        tr(
            "x falls at only {found} distinct place(s) in the period, and {harmonics} harmonic(s) "
            "need {needed}, so the waves are dependent. Use {most} or fewer, or a larger "
            "ridge (λ).",
            found=found,
            harmonics=harmonics,
            needed=needed,
            most=(found - 1) // 2,
        )
    )
