"""Least absolute error, min Σ|y − Az|, as a linear programme solved from the inside.

The dual is max yᵀd with Aᵀd = 0 and |d| ≤ 1, where d ends as the sign of each residual. A simplex
method walks through the vertices, of which tied values make very many. Mehrotra's interior-point
method takes a dozen or two weighted least-squares steps, whatever the ties and the number of rows.
"""

from typing import Any

import numpy as np
from scipy.linalg import lapack

from regression_kit.language import tr
from regression_kit.solvers.blocks import blocks
from regression_kit.solvers.inputs import Array, UnsolvableError
from regression_kit.solvers.products import EPS, add_gram, times

MOST_STEPS = 300


def without_repeats(X: Array, y: Array) -> tuple[Any, Array]:
    """Return an index that takes each distinct sample once, and its count over the mean count.

    Unless samples repeat as often as ratings do, it takes them all.
    """
    keys = y + times(X, np.sqrt(np.pi + np.arange(X.shape[1])))
    some = keys[:: len(keys) // 2000 + 1]
    if len(keys) > 1000 and len(np.unique(some)) < len(some) / 2:
        groups = np.unique(keys).searchsorted(keys)
        counts = np.bincount(groups)
        rows = np.empty(len(counts), int)
        rows[groups] = np.arange(len(keys))
        twins = rows[groups]
        if (X[twins] == X).all() and (y[twins] == y).all():  # different samples can share a key
            return rows, counts / counts.mean()
    return slice(None), np.ones(1)


def absolute_coefficients(A: Array, y: Array) -> Array:
    """Return z, for well-conditioned columns A of about unit size, and y less its median."""
    N, size = A.shape
    scale = float(np.median(np.abs(y)) or np.abs(y).mean())
    if not scale:
        return np.zeros(size)
    y, z, sign = y / scale, np.zeros(size), np.array([[1.0], [-1.0]])
    # The residual is parts[0] − parts[1], and room is (1 − d, 1 + d). All four stay positive,
    # and the sum of their products is how far the loss may still be above its minimum.
    parts, room = np.maximum(sign * y, 0) + 1, np.ones((2, N))
    for _ in range(MOST_STEPS):
        gap = np.einsum("ij,ij", parts, room)
        if gap < 1e-14 * N * (1 + np.abs(z).max()):
            return scale * z
        ratio = parts / room
        weight = 1 / (ratio[0] + ratio[1])
        R, residual = _weighted_factor(A, weight), y - times(A, z)
        d, target, pull = (room[1] - room[0]) / 2, residual, 0.0
        for correcting in (False, True):
            dz = lapack.dpotrs(R, times(A.T, weight * target + d))[0]
            d_room = sign * (weight * (times(A, dz) - target))
            d_parts = pull - parts - ratio * d_room
            far_room, far_parts = _reach(room, d_room), _reach(parts, d_parts)
            if not correcting:  # aim short of the boundary, by less the better this step would do
                after = np.einsum("ij,ij", parts + far_parts * d_parts, room + far_room * d_room)
                pull = ((after / gap) ** 3 * gap / (2 * N) - d_parts * d_room) / room
                target = residual - (pull[0] - pull[1])
        z += far_parts * dz
        parts += far_parts * d_parts
        room += far_room * d_room
    raise UnsolvableError(tr("The L1 fit did not settle. Rescale the data, or use fewer columns."))


def _weighted_factor(A: Array, weight: Array) -> Array:
    """Return the Cholesky factor of AᵀWA, kept regular where the minimum is not a single point."""
    gram, root = np.zeros((A.shape[1],) * 2, order="F"), np.sqrt(weight)[:, None]
    for part in blocks(len(A), min(len(gram), 64)):
        add_gram(gram, A[part] * root[part])
    gram.flat[:: len(gram) + 1] += 4 * EPS * gram.trace()
    return lapack.dpotrf(gram)[0]


def _reach(values: Array, step: Array) -> float:
    """Return the share of the step, at most 1, that stops just short of making a value 0."""
    return 0.9995 / max(-float((step / values).min()), 0.9995)
