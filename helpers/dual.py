"""Kernel regression: ŷ(x) = b + Σαᵢk(x, xᵢ) (lesson 5).

X is (N,) or (N, D), and y is (N,). K is the kernel matrix of the training inputs: Kᵢⱼ = k(xᵢ, xⱼ).
"""

from dataclasses import dataclass, field

from numpy.typing import ArrayLike

from regression_kit.solvers.families import Kernel
from regression_kit.solvers.inputs import Array
from regression_kit.solvers.kernel_routes import DualModel, solve_dual
from regression_kit.solvers.results import Result


@dataclass(frozen=True, eq=False)
class KernelFit(Result):
    """`alpha`, one for each row of `X_train`, and the `bias` b."""

    alpha: Array
    bias: float
    kernel: Kernel
    X_train: Array = field(repr=False)
    _model: DualModel = field(repr=False)

    def predict(self, X: ArrayLike) -> Array:
        """Return ŷ(x) = b + Σαᵢk(x, xᵢ) for each row x, (N,)."""
        return self.bias + self._model.weighted_sum(X)


def fit_kernel(
    X: ArrayLike, y: ArrayLike, kernel: Kernel, ridge: float, intercept: bool = True
) -> KernelFit:
    """Kernel ridge regression with λ = `ridge`.

    Minimises  E = ½‖y − b − Kα‖² + ½λαᵀKα
    by solving (K + λI)α = y − b, with Σαᵢ = 0 to fix b.

    With `intercept=False`, b is 0, and this is the lesson's α = (K + λI)⁻¹y.
    """
    model = solve_dual(X, y, kernel, ridge, intercept)
    return KernelFit(model.alpha, model.bias, kernel, model.X, model)
