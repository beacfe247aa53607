"""Decimal arithmetic, for the few small steps that need more digits than a float has."""

from contextlib import AbstractContextManager
from decimal import Context, Decimal, localcontext
from typing import Any

import numpy as np

Decimals = np.ndarray[Any, np.dtype[Any]]

PLENTY = 40  # digits, where there is no reason for more

decimals: Any = np.frompyfunc(Decimal, 1, 1)
"""Converts an array exactly."""


def with_digits(digits: int) -> AbstractContextManager[Context]:
    """Return a context for the arithmetic that owes nothing to the user's own settings."""
    return localcontext(Context(prec=digits, traps=[]))
