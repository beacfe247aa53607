"""Kernel regression: ŷ(x) = b + Σαᵢk(x, xᵢ)."""

from collections.abc import Callable
from dataclasses import dataclass, field

from numpy.typing import ArrayLike

from helpers.kernels import Kernel
from regression_kit.solvers.inputs import Array, as_new_inputs, as_number, as_samples, read_only
from regression_kit.solvers.kernel_routes import solve_dual


@dataclass(frozen=True, eq=False)
class KernelFit:
    """`alpha`, one for each training input, and the `bias` b."""

    alpha: Array
    bias: float
    kernel: Kernel
    X_train: Array = field(repr=False)
    weighted_sum: Callable[[Array], Array] = field(repr=False)

    def predict(self, X: ArrayLike) -> Array:
        """Return b + Σαᵢk(x, xᵢ) for each row x, (N,)."""
        return self.bias + self.weighted_sum(as_new_inputs(X, self.X_train.shape[1]))


def fit_kernel(
    X: ArrayLike, y: ArrayLike, kernel: Kernel, ridge: float, intercept: bool = True
) -> KernelFit:
    """Return the α and b that minimise ½‖y − b − Kα‖² + ½λαᵀKα, where λ is `ridge`.

    They solve (K + λI)α = y − b with Σα = 0. With `intercept=False`, b is 0 and
    α = (K + λI)⁻¹y. X is (N,) or (N, D), and y is (N,).
    """
    if not isinstance(kernel, Kernel):
        raise ValueError(f"kernel must be a kernel such as GaussianKernel(0.1), not {kernel!r}.")
    ridge = as_number(ridge, "ridge", zero=True)
    X, y = as_samples(X, y)
    X_train = read_only(X.copy())  # predictions need it, and the caller may change theirs
    alpha, bias, weighted_sum = solve_dual(X_train, y, kernel, ridge, bool(intercept))
    return KernelFit(read_only(alpha), float(bias), kernel, X_train, weighted_sum)
