"""A line from centred sums."""

from regression_kit.exercises.line.slopes import least_squares_line, line_exercise
from regression_kit.solvers.inputs import Array


def fit_line(x: Array, y: Array) -> tuple[float, float]:
    """Return w0, w1 of the least-squares line through x and y, both (N,)."""
    return least_squares_line(x, y)


EXERCISE = line_exercise(
    fit_line,
    "Find the slope first, since the intercept needs it. Both start from the means of x and y.",
    "An array minus a number is an array: one subtraction gives all the deviations xᵢ − x̄. Keep "
    "the means too, for the intercept.",
    "Multiply the two arrays of deviations and add up the products. Divide by the sum of the "
    "squared deviations of x: that is w₁. Then w₀ = ȳ − w₁x̄.",
)
