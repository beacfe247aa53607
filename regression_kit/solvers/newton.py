"""Polynomials in Newton's form: 1, (x − a), (x − a)(x − b), … for nodes a, b, … among the data.

The powers of x are nearly parallel. With each node taken where the last product is largest
(Leja's order) these products are not, and rounding changes each value only in its last digits.
"""

import math
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any, Self

import numpy as np
from scipy.linalg import blas

from regression_kit.language import tr
from regression_kit.solvers.digits import Decimals, decimals, with_digits
from regression_kit.solvers.inputs import Array, UnsolvableError
from regression_kit.solvers.products import EPS, inner_products, times


@dataclass(frozen=True)
class Newton:
    """ω₀ = 1 and ωₖ₊₁ = ωₖ(x − nodeₖ)scaleₖ. The first `count` do not vanish on the data.

    The scales are powers of two that bring each one's largest value there near 1.
    """

    nodes: tuple[float, ...]
    scales: tuple[float, ...]
    count: int

    @classmethod
    def on(cls, x: Array, degree: int) -> Self:
        product, gaps, nodes, scales, count = np.ones(len(x)), np.abs(x), [], [], 1
        at, scale = gaps.argmin(), 1.0  # w₀ is the value at 0, so start as near it as can be
        for _ in range(degree):
            nodes.append(float(x[at]))
            product *= np.subtract(x, x[at], out=gaps)
            at = blas.idamax(product)
            if abs(product[at]) > 1e-300:
                scale, count = math.ldexp(1.0, -math.frexp(product[at])[1]), count + 1
            else:
                scale, product[:] = 1.0, 0.0
            scales.append(scale)
            product *= scale
        return cls(tuple(nodes), tuple(scales), count)

    def first(self, count: int) -> Self:
        """Return the first `count` functions alone."""
        return type(self)(self.nodes[: count - 1], self.scales[: count - 1], count)

    def __call__(self, x: Array) -> Array:
        """Return a row of values for each function, in Decimals if x is."""
        nodes, scales = np.array([self.nodes, self.scales])[:, :, None]
        if x.dtype == object:
            nodes, scales = decimals(nodes), decimals(scales)
        rows = np.empty((len(nodes) + 1, len(x)), x.dtype)
        rows[0] = 1
        np.subtract(x, nodes, out=rows[1:])
        rows[1:] *= scales
        for k in range(2, len(rows)):
            rows[k] *= rows[k - 1]
        return rows

    def in_powers(self, c: Any) -> list[Any]:
        """Return the weights of 1, x, x², … in Σcₖωₖ. Each cₖ is a Decimal, or a row of them."""
        w = [c[-1]]
        for k in reversed(range(len(self.nodes))):
            node, scale = Decimal(self.nodes[k]), Decimal(self.scales[k])
            w = [c[k], *(scale * weight for weight in w)]
            for j in range(len(w) - 1):
                w[j] = w[j] - node * w[j + 1]
        return w


@dataclass(frozen=True)
class NewtonSolution:
    """The fit `offset` + Σcₖωₖ, and the `weights` of the powers in it. It takes X as (N, 1).

    `root` @ `root`.T is c's covariance for noise 1, and `root` @ `to_data` takes orthonormal
    coordinates of y to c. These are Decimals where floats would not do.
    """

    newton: Newton
    offset: float
    c: Decimals
    root: Decimals
    to_data: Decimals
    size: float  # the norm of y − offset
    rows: int
    digits: int

    @cached_property
    def weights(self) -> Array:
        """They are found only on request, since a refit for LOOCV needs none."""
        with with_digits(self.digits):
            c = [self.c[0] + Decimal(self.offset), *self.c[1:]]
            weights = np.array(self.newton.in_powers(c), float)
        if not np.isfinite(weights).all():
            raise UnsolvableError(
                tr(
                    "The weights of degree {degree} overflow. Rescale x, or lower it.",
                    degree=len(weights) - 1,
                )
            )
        return weights

    def predict(self, X: Array) -> Array:
        """Return ŷ to 6 digits of itself or of y's spread, or refuse."""
        c, root, to_data = (a.astype(float) for a in (self.c, self.root, self.to_data))
        spread, rounding = self.size / math.sqrt(self.rows), 4 * EPS * self.size
        omega = self.newton(X[:, 0]).T
        y_hat = times(omega, c)
        doubt = times(np.abs(omega), rounding * np.abs(root) @ np.abs(to_data).sum(axis=1))
        hard = np.flatnonzero(~(doubt <= 1e-7 * np.maximum(np.abs(y_hat), spread)))
        for i in hard:  # the sum cancels, or else the answer hangs on the last digits of y
            with with_digits(self.digits):
                row = self.newton(decimals(X[i]))[:, 0]
                y_hat[i] = row @ decimals(self.c)
                pull = (row @ decimals(self.root) @ decimals(self.to_data)).astype(float)
            if rounding * np.abs(pull).sum() > 1e-6 * max(abs(y_hat[i]), spread):
                raise UnsolvableError(
                    tr(
                        "At x = {x:g} this polynomial magnifies rounding errors so much that "
                        "its value cannot be trusted. Predict nearer to the training data, or "
                        "use a lower degree.",
                        x=X[i, 0],
                    )
                )
        return self.offset + y_hat

    def leverage(self, X: Array) -> Array:
        """Return φᵀ(ΦᵀΦ + penalty)⁻¹φ for each row."""
        omega, root = self.newton(X[:, 0]).T, self.root.astype(float)
        h = np.square(inner_products(omega, root.T)).sum(axis=1)
        doubt = EPS * times(np.abs(omega), np.abs(root).sum(axis=1))
        for i in np.flatnonzero(~(doubt < 1e-9 * np.sqrt(1 + h))):
            with with_digits(self.digits):
                z = self.newton(decimals(X[i]))[:, 0] @ decimals(self.root)
                h[i] = z @ z
        return h
