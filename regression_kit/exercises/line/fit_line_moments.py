"""A line from raw sums."""

from regression_kit.exercises.line.slopes import least_squares_line, line_exercise
from regression_kit.solvers.inputs import Array


def fit_line_moments(x: Array, y: Array) -> tuple[float, float]:
    """Return w0, w1 of the least-squares line through x and y, both (N,)."""
    return least_squares_line(x, y)


EXERCISE = line_exercise(
    fit_line_moments,
    "Give a name to each of five numbers: N, Σx, Σy, Σxy and Σx². The rest is arithmetic.",
    "Σx² squares first and then adds; (Σx)² adds first and then squares. The slope needs both.",
    "The numerator is NΣxy − ΣxΣy and the denominator is NΣx² − (Σx)², each in brackets of its "
    "own. For w₀, take w₁Σx from Σy and divide the whole by N.",
)
