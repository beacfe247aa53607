"""Find the columns that leave no single set of weights best, and name them to the user."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.linalg import svd

from regression_kit.language import as_prose, tr
from regression_kit.solvers.inputs import Array, UnsolvableError
from regression_kit.solvers.labels import listed
from regression_kit.solvers.products import EPS

DEPENDENT = 50 * EPS  # columns that combine to less than this differ only by rounding


@dataclass(frozen=True)
class Dependence:
    """The `columns` involved, by position, and the `spare` ones whose removal would end it."""

    columns: list[int]
    spare: list[int]
    with_bias: bool

    def by_position(self) -> str:
        advice = tr(
            "The numbers are positions in the array, counting from 0. "
            "Leave out {spare}, or use a larger ridge (λ).",
            spare=listed(self.spare),
        )
        return as_prose([self._cause(self.columns), advice])

    def by_name(self, names: Sequence[Hashable], *, in_table: bool) -> str:
        """Word it for a DataFrame's labels (`in_table`), or for the names that `load_xy` gave."""
        spare = listed([names[j] for j in self.spare])
        kept = [name for j, name in enumerate(names) if j not in self.spare]
        sentences = [
            self._cause([names[j] for j in self.columns]),
            tr("Leave out {spare}, or use a larger ridge (λ).", spare=spare),
        ]
        if in_table and kept and len(self.spare) <= 12:
            sentences.append(tr("To do so, pass X.drop(columns=[{spare}]).", spare=spare))
        elif 0 < len(kept) <= 12:
            sentences.append(tr("To do so, pass x=[{kept}] to load_xy.", kept=listed(kept)))
        return as_prose(sentences)

    def of_basis(self) -> str:
        return tr(
            "At these x the basis functions are linearly dependent (see function {functions}, "
            "counting the ones as 0), so no single set of weights is best. "
            "Use fewer functions, or a larger ridge (λ).",
            functions=listed([j + 1 for j in self.columns]),
        )

    def _cause(self, names: Sequence[Hashable]) -> str:
        if len(names) == 1:
            return tr(
                "Column {column} is constant, so it and the bias are dependent, and no single "
                "set of weights is best.",
                column=listed(names),
            )
        if self.with_bias:
            return tr(
                "Columns {columns} are linearly dependent together with the bias, so no single "
                "set of weights is best.",
                columns=listed(names),
            )
        return tr(
            "Columns {columns} are linearly dependent, so no single set of weights is best.",
            columns=listed(names),
        )


class DependentColumnsError(UnsolvableError):
    """Carries the `dependence`, so that a caller who knows the columns' names can reword it."""

    dependence: Dependence


def require_independent(R: Array) -> None:
    """Refuse columns that are dependent to within their own rounding. R is that of [1, F]."""
    sizes = np.abs(R).max(axis=0)
    _, strengths, directions = svd(R / np.where(sizes > 0, sizes, 1), check_finite=False)
    null = directions[strengths < DEPENDENT * strengths[0]]
    if not len(null):
        return
    share = np.abs(null).max(axis=0)
    noise = min(1e-3, 10 * DEPENDENT * strengths[0] / strengths[-len(null) - 1])
    columns, spare = np.flatnonzero(share[1:] > noise).tolist(), []
    for j in reversed(columns):  # each column left out takes one direction from the null space
        pivot = null[np.abs(null[:, j + 1]).argmax()]
        if abs(pivot[j + 1]) > noise:
            null = null - np.outer(null[:, j + 1] / pivot[j + 1], pivot)
            spare.append(j)
    dependence = Dependence(columns, spare[::-1], bool(share[0] > noise))
    error = DependentColumnsError(dependence.by_position())
    error.dependence = dependence
    raise error
