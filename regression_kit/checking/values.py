"""Turn a result into arrays, and compare such values."""

from typing import Any

import numpy as np

from regression_kit.checking.observations import MAX_VALUES, Values
from regression_kit.solvers.inputs import Array


def as_values(result: Any, count: int) -> Values | None:
    """Return a result as `count` float arrays, or None if it is not that."""
    try:
        parts = list(result) if count > 1 else [result]
        if len(parts) != count or any(part is None for part in parts):
            return None
        arrays = [np.asarray(part) for part in parts]
        arrays = [np.real_if_close(a) if a.dtype.kind == "c" else a for a in arrays]
        if any(array.dtype.kind in "bcUS" for array in arrays):
            return None
        return [
            a.astype(float) if a.size <= MAX_VALUES else np.broadcast_to(0.0, a.shape)
            for a in arrays
        ]
    except (TypeError, ValueError, OverflowError):
        return None


def close(a: Array, b: Array, tolerance: float, slack: float = 0.0) -> Any:
    """Return where a equals b to within `tolerance` of b's largest, plus `slack`."""
    # Columns of powers differ greatly in size, so each column has a scale of its own.
    sizes = np.where(np.isfinite(b), np.abs(b), 0)
    scale = sizes.max(axis=0 if b.ndim == 2 else None, initial=0)
    is_near = np.abs(a - b) <= tolerance * scale + slack + 1e-10
    return is_near | (a == b) | (np.isnan(a) & np.isnan(b))


def same(got: Values | None, expected: Values | None, tolerance: float, slack: float = 0.0) -> bool:
    if got is None or expected is None or shapes(got) != shapes(expected):
        return False
    return all(close(a, b, tolerance, slack).all() for a, b in zip(got, expected, strict=True))


def shapes(values: Values) -> list[tuple[int, ...]]:
    return [value.shape for value in values]
