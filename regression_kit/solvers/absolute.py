"""Least absolute error as a linear programme, kept small for large N."""

import numpy as np
from scipy.optimize import linprog

from regression_kit.solvers.inputs import Array
from regression_kit.solvers.products import times


def least_absolute(A: Array, y: Array) -> Array:
    """Return z minimising Σ|y − Az|, for well-scaled columns A.

    The dual is max yᵀd with Aᵀd = 0 and |d| ≤ 1, where d is the sign of each residual. A fit to
    a sample settles the sign of the far points, so only the near ones enter the programme. The
    band widens until every settled sign proves right, which makes the answer exact.
    """
    N, size = A.shape
    band = int(2 * np.sqrt(size) * N ** (2 / 3))
    if max(300, 1.5 * band) < N:
        sample = np.random.default_rng(0).choice(N, band // 2, replace=False)
        z = least_absolute(A[sample], y[sample])
    else:
        z, band = np.zeros(size), N
    reach = np.sqrt(np.einsum("ij,ij->i", A, A))
    rounding = 1e-13 * np.abs(y).max()
    while True:
        residual = y - times(A, z)
        scale = np.median(np.abs(residual)) or np.abs(residual).mean()
        if not scale:
            return z
        near = np.argpartition(np.abs(residual) / reach, band - 1)[:band]
        signs = np.where(residual < 0, -1.0, 1.0)
        signs[near] = 0
        answer = linprog(
            -residual[near] / scale,
            A_eq=A[near].T,
            b_eq=-times(A.T, signs),
            bounds=(-1, 1),
            options={"presolve": False},
        )
        if answer.success:
            z = z - scale * answer.eqlin.marginals
            residual = y - times(A, z)
            if (signs * residual >= -rounding).all():
                # The programme's tolerance is relative to `scale`: go again if that was coarse.
                if not rounding < np.median(np.abs(residual)) < 1e-3 * scale:
                    return z
                continue
        elif band == N:
            raise ValueError(f"The L1 fit failed ({answer.message}). Rescale the data.")
        band = min(2 * band, N)
