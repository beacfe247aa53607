"""Iterative refinement of least squares, with about 20 more bits than a float has.

Each factor is cut into a coarse part, a whole number of at most 26 bits in some unit, and a fine
remainder. BLAS multiplies and adds the coarse parts without any rounding, and the remainders are
too small for theirs to matter.
"""

import math
from typing import Any

import numpy as np
from scipy.linalg import lapack

from regression_kit.solvers.blocks import Columns, blocks_beside
from regression_kit.solvers.digits import PLENTY, Decimals, decimals, with_digits
from regression_kit.solvers.factor import Factor
from regression_kit.solvers.inputs import Array
from regression_kit.solvers.products import EPS, squared_norm, times
from regression_kit.solvers.threads import over_rows

ROUNDER = 1.5 * 2**52  # adding this many units to a number rounds it to whole units


def _coarse(v: Array, size: float) -> Array:
    """Return v in whole units, of which `size` takes 26 bits."""
    rounder = math.ldexp(ROUNDER, math.frexp(size)[1] - 26)
    return (v + rounder) - rounder


def refine(F: Columns, y: Array, factor: Factor) -> Decimals:
    """Return the weights of y on [1, F], starting from the factor's."""
    unit = np.ldexp(1.0, np.frexp(factor.norms)[1] - 26)
    rounder = ROUNDER * unit
    lift = rounder - factor.shift
    shift = rounder - lift  # the factor's, rounded to whole units
    slip = factor.shift - shift
    R = np.array(factor.R, order="F")
    R[0] += R[0, 0] * slip[:-1]
    # y is measured in its own unit, so that no product with it can overflow.
    w = factor.weights / unit[-1]
    w[0] += slip[-1] / unit[-1] - slip[:-1] @ w

    def gradients(rows: range) -> list[Any]:
        """Return parts that add up to [1, F − shift]ᵀ(residuals)."""
        scaled, parts = w[1:] * unit[1:-1], []
        w_coarse = _coarse(scaled, np.abs(scaled).sum()) / unit[1:-1]
        w_fine = w[1:] - w_coarse
        for part, block, (coarse, fine, up, down) in blocks_beside(
            F, rows, lift[1:-1], rounder[1:-1]
        ):
            np.subtract(np.add(block, up, out=coarse), up, out=fine)
            np.subtract(block, fine, out=fine)
            coarse -= down
            lifted = y[part] + lift[-1]
            exact = (lifted - rounder[-1]) / unit[-1] - times(coarse, w_coarse)
            small = (y[part] - (lifted - lift[-1])) / unit[-1]
            small -= times(coarse, w_fine) + times(fine, w[1:])
            e = exact - w[0] + small
            e_coarse = _coarse(e, math.sqrt(squared_norm(e)))
            e_fine, pair = exact - e_coarse - w[0] + small, np.empty((2, len(w)))
            pair[0, 0], pair[0, 1:] = e_coarse.sum(), times(coarse.T, e_coarse)
            pair[1, 0], pair[1, 1:] = e_fine.sum(), times(coarse.T, e_fine) + times(fine.T, e)
            parts += pair.tolist()
        return parts

    for _ in range(5):
        parts = [part for share in over_rows(gradients, *F.shape) for part in share]
        gradient = np.array(
            [math.fsum(terms) for terms in zip(*parts, -factor.penalty * w, strict=True)]
        )
        gradient[0] *= factor.intercept
        step, before = lapack.dpotrs(R, gradient)[0], w
        w = before + step
        if np.abs(step * unit[:-1]).max() <= math.sqrt(EPS) * np.abs(w * unit[:-1]).max():
            break
    with with_digits(PLENTY):  # taking the shift out of the bias may cancel many digits
        weights, shift = decimals(before * unit[-1]) + decimals(step * unit[-1]), decimals(shift)
        weights[0] += shift[-1] - shift[:-1] @ weights
    return weights
