"""A data set for each student and lesson, made from the student's number."""

import hashlib
import io
import math
import re
import tempfile
import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from regression_kit.language import tr

Array = NDArray[np.float64]
LONGEST_NUMBER = 100

# Lesson 4's functions on [0, 1]. Each is then stretched, shifted and perhaps turned over.
SHAPES: dict[str, Callable[[Array], Array]] = {
    "parabola": lambda x: 6 * (x - 0.4) ** 2 - 1,
    "sine": lambda x: np.sin(2 * np.pi * x),
    "exponential": lambda x: 2.2 * np.exp(-4 * x) - 1,
    "cubic": lambda x: 22 * (x - 0.1) * (x - 0.55) * (x - 0.9),
    "bump": lambda x: 2 * np.exp(-(((x - 0.5) / 0.25) ** 2)) - 1,
    "line": lambda x: 2 * x - 1,
    "step": lambda x: np.tanh(7 * (x - 0.5)),
}


def canonical(number: object) -> str:
    """Return a student number without what depends on how it was typed, or "" if it is blank."""
    if isinstance(number, float) and number.is_integer():
        number = int(number)
    if isinstance(number, bool) or not isinstance(number, str | int | np.integer | None):
        raise ValueError(tr('Write your student number in quotes, such as "A1234567".'))
    text = "" if number is None else str(number)
    if len(text) > LONGEST_NUMBER:
        raise ValueError(
            tr(
                "A student number has at most {most} characters. Check STUDENT_NUMBER.",
                most=LONGEST_NUMBER,
            )
        )
    # A Japanese keyboard's hyphen key gives ー, which Unicode counts as a letter.
    text = re.sub(r"[\W_ー]", "", unicodedata.normalize("NFKC", text).casefold())
    return re.sub(r"^0+(?=.)", "", text)  # an int has lost its leading zeros


def shape_of(number: object) -> str:
    """Return the name of a student's function in lesson 4. Consecutive numbers never share one."""
    text = canonical(number)
    count = int("0" + re.sub(r"\D", "", text)) + sum(ord(c) for c in text if not c.isdecimal())
    return list(SHAPES)[(count + 1) % len(SHAPES)]


class _Draws:
    """Random numbers from a hash, since NumPy's streams may change between its versions."""

    def __init__(self, lesson: int, number: str) -> None:
        self.number = number
        self._state = hashlib.shake_256(f"{lesson}:{number}".encode())

    def _integers(self, count: int) -> NDArray[np.int64]:
        self._state.update(b"+")
        return np.frombuffer(self._state.digest(4 * count), "<u4").astype(np.int64)

    def uniform(self, low: float, high: float, count: int = 1) -> Array:
        return low + (high - low) * (self._integers(count) / 2**32)

    def sign(self, count: int = 1) -> Array:
        return np.where(self._integers(count) % 2, 1.0, -1.0)

    def noise(self, deviation: float | Array, count: int) -> Array:
        """A sum of twelve uniform numbers: close to Gaussian, and exact on every processor."""
        return deviation * (self._integers(12 * count).reshape(count, 12).sum(axis=1) / 2**32 - 6)

    def order(self, count: int) -> NDArray[np.intp]:
        return np.argsort(self._integers(count), kind="stable")

    def scattered(self, count: int) -> Array:
        """Points of [0, 1] in random order, with no wide gap."""
        return (self.order(count) + self.uniform(0.1, 0.9, count)) / count


def npy_bytes(array: Array) -> bytes:
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def _rounded(array: Array) -> bytes:
    """Four decimals hide the last bit of sin and exp, in which platforms differ."""
    return npy_bytes((array.round(4) + 0.0).astype("<f8"))


def _line(draws: _Draws) -> bytes:
    x = 10 * draws.scattered(100)
    line = draws.uniform(-5, 10) + draws.sign() * draws.uniform(0.5, 2.5) * x
    return _rounded(np.array([x, line + draws.noise(draws.uniform(0.7, 2), len(x))]))


def _stations(draws: _Draws) -> bytes:
    altitude = 0.2 + 1.3 * draws.scattered(16)
    temperature = draws.uniform(24, 29) - draws.uniform(5, 7) * altitude + draws.noise(0.6, 16)
    rows = enumerate(zip(altitude, temperature, strict=True), start=1)
    return "".join(f"Station-{i:02},{km:.3f},{celsius:.1f}\n" for i, (km, celsius) in rows).encode()


def _plane(draws: _Draws) -> bytes:
    rows, inputs = 200, 5
    weights = draws.sign(inputs) * draws.uniform(0.5, 3, inputs)
    weights[draws.order(inputs)[0]] = 0
    X = draws.uniform(-1, 2, inputs) + draws.noise(1, rows * inputs).reshape(rows, inputs)
    plane = draws.uniform(-5, 10) + np.array([math.fsum(row) for row in X * weights])
    return _rounded(np.column_stack([X, plane + draws.noise(draws.uniform(0.5, 1.5), rows)]))


def _curve(draws: _Draws) -> bytes:
    x = draws.scattered(20)
    shape = draws.sign() * SHAPES[shape_of(draws.number)](x) + draws.noise(0.15, len(x))
    return _rounded(np.array([x, draws.uniform(-1, 1) + draws.uniform(0.8, 2) * shape]))


def _waves(draws: _Draws) -> bytes:
    x = draws.scattered(150)
    wave = np.sin(2 * np.pi * (draws.uniform(1.5, 3) * x + draws.uniform(0, 1)))
    curve = draws.uniform(1.5, 2.5) * np.exp(-draws.uniform(0, 1.5) * x) * wave
    return _rounded(np.array([x, curve + draws.noise(draws.uniform(0.2, 0.35), len(x))]))


_MAKERS = {1: _line, 2: _stations, 3: _plane, 4: _curve, 5: _waves}


def content(lesson: int, number: object) -> bytes:
    """Return the bytes of a student's file for a lesson. A blank number gives the practice file."""
    if not isinstance(lesson, int | np.integer) or lesson not in _MAKERS:
        raise ValueError(
            tr("Give the lesson first, from 1 to 5, as in own_data(1, STUDENT_NUMBER).")
        )
    return _MAKERS[lesson](_Draws(lesson, canonical(number)))


@cache
def _folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="regression-kit-", ignore_cleanup_errors=True)


def write(lesson: int, number: object) -> Path:
    """Write a student's file afresh, in a folder that lasts as long as this process."""
    data = content(lesson, number)
    name = f"lesson{lesson}-{hashlib.sha256(data).hexdigest()[:12]}"
    path = Path(_folder().name, name + (".csv" if lesson == 2 else ".npy"))
    path.parent.mkdir(mode=0o700, exist_ok=True)
    path.write_bytes(data)
    return path
