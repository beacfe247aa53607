"""Polynomial least squares through polynomials that are orthonormal on the data.

The powers of x are nearly parallel, so they are not formed. Arnoldi's method multiplies the
last orthonormal polynomial by x and removes what the earlier ones explain.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy.linalg import blas, qr, solve_triangular

from regression_kit.solvers.inputs import Array, UnsolvableError, require_room
from regression_kit.solvers.interpolation import Lagrange, spread_out
from regression_kit.solvers.products import inner_products, times

MAX_DEGREE = 200


@dataclass(frozen=True)
class Recurrence:
    """q₀ = 1/b₀ and bₖ₊₁qₖ₊₁ = (t − aₖ)qₖ − bₖqₖ₋₁, where t = (x − centre)/half.

    Once a polynomial vanishes on the data, b is 0 and nothing is divided by it.
    """

    centre: float
    half: float
    a: Array
    b: Array

    def powers(self) -> Array:
        """Return T, whose column k holds the weights of 1, x, x², … in polynomial k."""
        q = np.zeros((len(self.b) + 1, len(self.b)))
        q[1, 0] = 1 / self.b[0]
        for k, a in enumerate(self.a):
            q[k + 2] = -(self.centre / self.half + a) * q[k + 1] - self.b[k] * q[k]
            q[k + 2, 1:] += q[k + 1, :-1] / self.half
            q[k + 2] /= self.b[k + 1] or 1
        return q[1:].T


@dataclass(frozen=True)
class PolynomialSolution:
    """The weights of the powers, and the same fit as `mean` plus a sum in Lagrange's basis."""

    weights: Array
    mean: float
    lagrange: Lagrange
    coefficients: Array
    root: Array  # root @ root.T is the coefficients' covariance for noise 1

    def predict(self, X: Array) -> Array:
        return self.mean + times(self.lagrange(X[:, 0]).T, self.coefficients)

    def leverage(self, X: Array) -> Array:
        """Return φᵀ(ΦᵀΦ + penalty)⁻¹φ for each row."""
        Z = inner_products(self.lagrange(X[:, 0]).T, self.root.T)
        return np.einsum("ij,ij->i", Z, Z)


def ridge_tames_powers(x: Array, degree: int, ridge: float) -> bool:
    """Whether λ makes the plain powers safe to solve on. At a high degree they are then the
    more accurate route, since the penalty is simple in them and not in orthonormal ones."""
    if ridge == 0 or not 16 <= degree <= MAX_DEGREE:
        return False
    largest = degree * math.log10(max(np.abs(x).max(), 1.0))
    return largest + math.log10(len(x) / ridge) / 2 < 10


def count_distinct(x: Array, enough: int) -> int:
    """Return how many distinct values x has, or `enough` if it has that many."""
    if len(set(x[: 4 * enough].tolist())) >= enough:
        return enough
    return min(len(np.unique(x)), enough)


def arnoldi(x: Array, degree: int, ridge: float = 0.0) -> tuple[Array, Recurrence]:
    """Return Q, (degree + 1, N), whose first m + 1 rows span the polynomials of degree m.

    With a ridge the degree may exceed what x determines. The further rows are then zero: their
    polynomials vanish on the data.
    """
    distinct = count_distinct(x, degree + 1)
    if distinct <= degree and ridge == 0:
        raise UnsolvableError(
            f"Degree {degree} needs {degree + 1} distinct points, but x has {distinct}. "
            f"Use degree {distinct - 1} or less, or a ridge (λ) above 0."
        )
    if degree > MAX_DEGREE:
        raise ValueError(f"Degree {degree} is past the limit of {MAX_DEGREE}. Use another basis.")
    require_room(
        len(x) * (degree + 4), f"Degree {degree} on {len(x):,} rows", "Use a lower degree."
    )
    some = sorted(x[:: len(x) // 32 + 1].tolist())
    centre = some[len(some) // 2]  # unlike the mean, it stays among the points despite an outlier
    t = x - centre
    half = float(np.abs(t).max()) or 1.0
    t /= half
    Q, a, b = np.zeros((degree + 1, len(x))), np.full(degree, -centre / half), np.zeros(degree + 1)
    b[0] = math.sqrt(len(x))
    Q[0] = 1 / b[0]
    for k in range(degree):
        q, known = np.multiply(t, Q[k], out=Q[k + 1]), Q[: k + 1].T
        if k:
            blas.daxpy(Q[k - 1], q, a=-b[k])
        a[k] = 0.0
        for _ in range(2):  # again only if much of q went, leaving its rounding errors larger
            overlap = blas.dgemv(1.0, known, q, trans=1)
            blas.dgemv(-1.0, known, overlap, 1.0, q, overwrite_y=True)
            a[k] += overlap[k]
            length = math.sqrt(blas.ddot(q, q))
            if length > max(abs(overlap[k]), b[k] / 4 if k else 0):
                break
        if k + 1 == distinct or length < 1e-13:
            if ridge:
                q[:] = 0.0
                break
            raise UnsolvableError(
                f"Some of the distinct points in x are too close to carry degree {degree}. "
                f"Use degree {k} or less, or a ridge (λ) above 0."
            )
        b[k + 1] = length
        blas.dscal(1 / length, q)
    return Q, Recurrence(centre, half, a, b)


def _penalised(Q: Array, T: Array, ridge: float) -> tuple[Array, Array]:
    """Return the orthonormal factor U of [QQᵀ; √λ T], and the inverse of its other factor."""
    rows = np.vstack([np.diag(Q.any(axis=1)), math.sqrt(ridge) * T[1:]])
    # With x in years the rows differ by tens of orders of magnitude. QR stays accurate in each
    # if the largest come first and the columns are pivoted.
    order = np.argsort(-np.abs(rows).max(axis=1))
    U, R, pivots = qr(rows[order], mode="economic", pivoting=True)
    return U[np.argsort(order)], solve_triangular(R, np.eye(len(R)))[np.argsort(pivots)]


def solve_polynomial(x: Array, y: Array, degree: int, ridge: float) -> PolynomialSolution:
    """Minimise ‖y − Σwⱼxʲ‖² + λΣwⱼ², with w₀ unpenalised."""
    Q, recurrence = arnoldi(x, degree, ridge)
    with np.errstate(all="ignore"):
        T = recurrence.powers()
    if not np.isfinite(T).all():
        raise UnsolvableError(f"The weights of degree {degree} overflow. Rescale x, or lower it.")
    mean = float(y.sum()) / len(y)
    c = times(Q, y - mean)
    c += times(Q, y - mean - times(Q.T, c))
    root = np.eye(degree + 1)
    if ridge:
        U, root = _penalised(Q, T, ridge)
        z = U[: degree + 1].T @ c
        c = root @ z
    weights = T @ c
    if ridge:
        weights[1:] = U[degree + 1 :] @ z / math.sqrt(ridge)  # T @ c cancels when λ bites
    weights[0] += mean

    count, half = int(np.count_nonzero(recurrence.b)), recurrence.half
    nodes = spread_out((x - recurrence.centre) / half, count)
    to_lagrange = np.zeros((degree + 1, degree + 1))
    to_lagrange[:count] = Q[:, nodes].T
    if count <= degree:
        np.fill_diagonal(to_lagrange[count:, count:], 1 / recurrence.b[:count].prod())
    lagrange = Lagrange(x[nodes], half, degree + 1 - count)
    return PolynomialSolution(weights, mean, lagrange, to_lagrange @ c, to_lagrange @ root)


def orthonormal_polynomials(x: Array, degree: int, ridge: float) -> Array:
    """Return Q of the design of powers, with the penalty's rows below it."""
    Q, recurrence = arnoldi(x, degree, ridge)
    if not ridge:
        return Q.T
    U, _ = _penalised(Q, recurrence.powers(), ridge)
    return np.vstack([inner_products(Q.T, U[: degree + 1].T), U[degree + 1 :]])
