"""Polynomial least squares: min ‖y − Σwⱼxʲ‖² + λΣwⱼ², with w₀ unpenalised.

The fit is made in Newton's form. A ridge is simple only in the powers, though. Where it keeps
them far from dependent they are used as they are; elsewhere the data are first reduced to a small
triangle, and the penalty is applied to that with as many digits as it takes.
"""

import math
from decimal import Decimal
from functools import partial

import numpy as np
from scipy.linalg import lapack

from regression_kit.language import tr
from regression_kit.solvers.blocks import Columns, columns_of
from regression_kit.solvers.columns import BasisSolution, hat_of_columns, is_enough, solve_functions
from regression_kit.solvers.digits import PLENTY, Decimals, decimals, with_digits
from regression_kit.solvers.distinct import count_distinct
from regression_kit.solvers.factor import factorise, orthonormal_columns
from regression_kit.solvers.inputs import Array, UnsolvableError, as_count
from regression_kit.solvers.leverages import residuals_and_slack
from regression_kit.solvers.limits import MAX_DEGREE
from regression_kit.solvers.newton import Newton, NewtonSolution
from regression_kit.solvers.products import inner_products, squared_norm
from regression_kit.solvers.refinement import refine

MOST_WORK = 1e8  # weights³ × digits for the penalty: about a second


def powers(x: Array, degree: int) -> Array:
    """Return the rows x, x², …, x^degree."""
    rows = np.empty((degree, len(x)))
    for k in range(degree):
        np.multiply(rows[k - 1] if k else 1.0, x, out=rows[k])
    return rows


def solve_polynomial(
    x: Array, y: Array, degree: int, ridge: float
) -> BasisSolution | NewtonSolution:
    """Fit y on the powers of x. Both are (N,) and finite."""
    # Rounding the powers can move a prediction between the data by the condition squared.
    if _log_condition(x, degree, ridge) < (5 if degree <= 40 else 7):
        return solve_functions(partial(powers, degree=degree), degree, x, y, ridge)
    newton = Newton.on(x, degree) if ridge else _determined(x, degree)
    F, offset = columns_of(newton.first(newton.count), x, newton.count), float(y[len(y) // 2])
    y = y - offset
    factor = factorise(F, y, 0.0, intercept=False)
    R, digits = factor.R[1:, 1:], _digits(x, degree, ridge) if ridge else PLENTY
    with with_digits(digits):
        if isinstance(F, np.ndarray) or not is_enough(F, factor):
            c = refine(F, y, factor)[1:]
        else:
            c = decimals(factor.weights[1:])
        if ridge:
            U, root = _penalised(newton, R, ridge)
            to_data = U[: len(R)].T
            c = root @ (to_data @ (decimals(R) @ c))
        else:
            root, to_data = lapack.dtrtri(R)[0], np.eye(len(R))
    size = math.sqrt(squared_norm(y))
    return NewtonSolution(newton, offset, c, root, to_data, size, len(y), digits)


def hat_of_polynomial(x: Array, y: Array, degree: int, ridge: float) -> tuple[Array, Array]:
    """Return the residuals of `solve_polynomial`, and 1 − leverage."""
    if _log_condition(x, degree, ridge) < 8:
        return hat_of_columns(columns_of(partial(powers, degree=degree), x, degree), y, ridge)
    if not ridge:
        return hat_of_columns(newton_columns(x, degree), y, 0.0)
    newton = Newton.on(x, degree)
    F = columns_of(newton.first(newton.count), x, newton.count)
    factor = factorise(F, y, 0.0, intercept=False)
    with with_digits(_digits(x, degree, ridge)):
        U = _penalised(newton, factor.R[1:, 1:], ridge)[0].astype(float)
    Q = orthonormal_columns(F, factor)[: len(x), 1:]
    Q = np.vstack([inner_products(Q, U[: newton.count].T), U[newton.count :]])
    return residuals_and_slack(Q, y)


def newton_columns(x: Array, degree: int) -> Columns:
    """Return well-conditioned columns that, with the ones, span the polynomials."""
    newton = _determined(x, degree)
    return columns_of(lambda some: newton(some)[1:], x, degree)


def _log_condition(x: Array, degree: int, ridge: float) -> float:
    """Return log₁₀ of a bound on the condition number that the ridge leaves the powers."""
    as_count(degree, "degree", MAX_DEGREE)
    if not ridge or (largest := degree * math.log10(max(-x.min(), x.max(), 1.0))) > 100:
        return math.inf
    return largest + (math.log10(len(x)) - math.log10(ridge)) / 2


def _determined(x: Array, degree: int) -> Newton:
    """Return Newton's form on x, or refuse a degree that x has too few points for."""
    distinct = count_distinct(x, degree + 1)
    if distinct > degree and (distinct := (newton := Newton.on(x, degree)).count) > degree:
        return newton
    raise UnsolvableError(
        tr(
            "Degree {degree} needs {needed} distinct points, but x has {distinct}. "
            "Use degree {most} or less, or a ridge (λ) above 0.",
            degree=degree,
            needed=degree + 1,
            distinct=distinct,
            most=distinct - 1,
        )
    )


def _digits(x: Array, degree: int, ridge: float) -> int:
    """Return enough digits for `_penalised`: more than the condition numbers of both forms have."""
    largest = degree * math.log10(2 * max(-x.min(), x.max(), 1.0))
    digits = int(PLENTY + 3 * largest + abs(math.log10(ridge)))
    if (degree + 1) ** 3 * digits > MOST_WORK:
        raise UnsolvableError(
            tr(
                "Degree {degree} with so small a ridge cannot be solved accurately at these x. "
                "Rescale x with unit_range, lower the degree, or use a larger ridge (λ).",
                degree=degree,
            )
        )
    return digits


def _penalised(newton: Newton, R: Array, ridge: float) -> tuple[Decimals, Decimals]:
    """Return U and S⁻¹ in [R; √λ T] = US, where T takes Newton's form to w₁, w₂, …

    This is Gram–Schmidt. An identity matrix rides below the columns, and becomes S⁻¹.
    """
    size = len(newton.nodes) + 1
    identity = decimals(np.eye(size))
    T = np.array(newton.in_powers(identity))
    data = decimals(np.pad(R, [(0, 0), (0, size - len(R))]))
    A = np.vstack([data, Decimal(ridge).sqrt() * T[1:], identity])
    for k in range(size):
        live = np.flatnonzero(A[:, k])
        counted = live[live < len(A) - size]
        A[live, k] /= (A[counted, k] @ A[counted, k]).sqrt()
        A[live, k + 1 :] -= np.outer(A[live, k], A[counted, k] @ A[counted, k + 1 :])
    return A[:-size], A[-size:]
