"""A user's inputs as a design matrix Φ, and the route that each fit on it takes."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from regression_kit.language import as_prose, tr
from regression_kit.solvers.absolute import absolute_coefficients, without_repeats
from regression_kit.solvers.blocks import Columns, blocks, columns_of
from regression_kit.solvers.columns import (
    BasisSolution,
    ColumnSolution,
    hat_of_columns,
    solve_columns,
    solve_functions,
)
from regression_kit.solvers.dependence import DependentColumnsError
from regression_kit.solvers.factor import factorise, orthonormal_columns
from regression_kit.solvers.families import Basis
from regression_kit.solvers.inputs import (
    Array,
    Layout,
    UnsolvableError,
    as_number,
    as_samples,
    as_vector,
    require_finite,
)
from regression_kit.solvers.labels import Labels, series_name
from regression_kit.solvers.newton import NewtonSolution
from regression_kit.solvers.polynomials import hat_of_polynomial, newton_columns, solve_polynomial
from regression_kit.solvers.products import times
from regression_kit.solvers.wide import WideSolution, in_row_span, is_wide, solve_wide

Solution = ColumnSolution | WideSolution | BasisSolution | NewtonSolution


@dataclass(frozen=True)
class Design:
    """Φ, not yet formed: [1, X], the powers of x up to `degree`, or a placed `basis` of x."""

    X: Array
    layout: Layout
    degree: int | None = None
    basis: Basis | None = None
    names: Labels | None = None

    def without(self, row: int) -> Self:
        return replace(self, X=np.delete(self.X, row, 0))

    def columns(self) -> Columns:
        """Return well-conditioned columns that, with the ones, span those of Φ."""
        if self.degree is not None:
            return newton_columns(self.X[:, 0], self.degree)
        if self.basis:
            return columns_of(self.basis.functions, self.X[:, 0], self.basis.size - 1)
        return self.X

    @contextmanager
    def solving(self, ridge: float) -> Iterator[None]:
        """Refuse what the data cannot determine, naming the columns as the user knows them."""
        if self.basis:
            self.basis.require_determined(self.X[:, 0], ridge)
        try:
            yield
        except DependentColumnsError as error:
            if self.basis:
                message = error.dependence.of_basis()
            elif names := self.names or self.layout.labels:
                message = error.dependence.by_name(names, in_table=bool(self.layout.labels))
            else:
                advice = tr("For data from load_xy, names=data.x_keys shows the columns' names.")
                message = as_prose([str(error), advice])
            raise UnsolvableError(message) from None


def design(
    X: ArrayLike, y: ArrayLike, basis: Basis | None, names: Iterable[str | int] | None = None
) -> tuple[Design, Array]:
    """Check a user's data, place any basis on it, and return Φ and y."""
    # A NaN in a plain table shows in its Gram matrix, which saves a pass over the data.
    named = basis is not None or hasattr(X, "iloc")
    inputs, y = as_samples(X, y, finite=named)
    layout = Layout.of(X, inputs)
    if names is not None:
        names = (names,) if isinstance(names, str) or not np.iterable(names) else tuple(names)
        if len(names) != layout.width:
            raise ValueError(
                tr(
                    "X has {width} column(s), but there are {count} names. Give one for each.",
                    width=layout.width,
                    count=len(names),
                )
            )
    if basis is None:
        return Design(inputs, layout, names=names or series_name(X)), y
    if not isinstance(basis, Basis):
        raise ValueError(
            tr("basis must be a basis such as PolynomialBasis(3), not {given!r}.", given=basis)
        )
    x = as_vector(inputs, finite=False)
    return Design(inputs, layout, basis.size - 1 if basis.is_powers else None, basis.placed(x)), y


@dataclass(frozen=True)
class Model:
    """A solution, and the checks that stand between it and a user's new inputs."""

    solution: Solution
    layout: Layout
    width: int  # of the blocks that predictions are made in

    @property
    def weights(self) -> Array:
        return self.solution.weights

    def predict(self, X: ArrayLike) -> Array:
        """Return Φw."""
        return self._evaluate(self.solution.predict, X)

    def leverage(self, X: ArrayLike) -> Array:
        """Return φᵀ(ΦᵀΦ + λI₀)⁻¹φ for each row φ."""
        return self._evaluate(self.solution.leverage, X)

    def _evaluate(self, formula: Callable[[Array], Array], X: ArrayLike) -> Array:
        plain = isinstance(self.solution, ColumnSolution)
        X = self.layout.rows(X, finite=not plain)
        with np.errstate(all="ignore"):
            if plain:
                result = formula(X)
            else:
                parts = blocks(len(X), self.width)
                result = np.concatenate([formula(X[part]) for part in parts])
        return checked_prediction(result, X, self.layout)


def checked_prediction(result: Array, X: Array, layout: Layout) -> Array:
    """Return a finite result. A NaN in X shows in it, in far fewer numbers than X has."""
    if not np.isfinite(result).all():
        require_finite(X, "X", layout.labels)
        raise UnsolvableError(tr("A prediction overflows. Predict nearer to the training data."))
    return result


def least_squares(Phi: Design, y: Array, ridge: float) -> Model:
    """Solve (ΦᵀΦ + λI₀)w = Φᵀy."""
    ridge, x = as_number(ridge, "ridge", zero=True), Phi.X[:, 0]
    solution: Solution
    with Phi.solving(ridge):
        if Phi.degree is not None:
            solution = solve_polynomial(x, y, Phi.degree, ridge)
        elif Phi.basis:
            solution = solve_functions(Phi.basis.functions, Phi.basis.size - 1, x, y, ridge)
        elif is_wide(Phi.X, ridge):
            solution = solve_wide(Phi.X, y, ridge)
        else:
            solution = solve_columns(Phi.X, y, ridge)
    size = Phi.basis.size if Phi.basis else Phi.degree or Phi.layout.width
    return Model(solution, Phi.layout, min(size, 64))


def least_absolute(Phi: Design, y: Array) -> Model:
    """Minimise Σ|y − Φw|."""
    try:
        with Phi.solving(0.0):
            F = Phi.columns()
            factor = factorise(F, y, 0.0)
    except UnsolvableError as error:
        advice = tr("For a ridge, use fit_linear: fit_l1 has none.")
        raise UnsolvableError(as_prose([str(error), advice])) from None
    Q = orthonormal_columns(F, factor)[: len(y)] * np.sqrt(len(y))
    middle = np.median(y)
    rows, share = without_repeats(Phi.X, y)  # a row that comes k times counts k times as much
    z = absolute_coefficients(Q[rows] * share[:, None], (y[rows] - middle) * share)
    y_hat = middle + times(Q, z)
    return least_squares(Phi, y_hat, 0.0)  # y_hat lies on the model: this only finds its weights


def hat(Phi: Design, y: Array, ridge: float) -> tuple[Array, Array]:
    """Return the residuals of `least_squares`, and 1 − leverage."""
    with Phi.solving(ridge):
        if Phi.degree is not None:
            return hat_of_polynomial(Phi.X[:, 0], y, Phi.degree, ridge)
        F = in_row_span(Phi.X)[0] if is_wide(Phi.X, ridge) else Phi.columns()
        return hat_of_columns(F, y, ridge)
