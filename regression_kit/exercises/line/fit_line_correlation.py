"""A line from the correlation and the two standard deviations."""

from regression_kit.exercises.line.slopes import least_squares_line, line_exercise
from regression_kit.solvers.inputs import Array


def fit_line_correlation(x: Array, y: Array) -> tuple[float, float]:
    """Return w0, w1 of the least-squares line through x and y, both (N,)."""
    return least_squares_line(x, y)


EXERCISE = line_exercise(
    fit_line_correlation,
    "You need three numbers: r, the standard deviation of x, and that of y.",
    "`np.corrcoef` returns a 2 × 2 matrix. Its diagonal holds ones, and r is off the diagonal. "
    "`np.std` gives a standard deviation.",
    "A slope is in units of y per unit of x, so multiply r by y's standard deviation and divide "
    "by x's. Then w₀ = ȳ − w₁x̄, as before.",
)
