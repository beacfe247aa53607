"""How large a job may be. One that is past a limit is refused before it starts."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import numpy as np

from regression_kit.language import as_prose, tr
from regression_kit.solvers.inputs import UnsolvableError

MAX_BYTES = 2 * 2**30
"""The most that one job's matrices may take. Colab and an 8 GB laptop can both spare it."""

MAX_DEGREE = 200
MAX_FUNCTIONS = 100_000  # Gaussian bumps, or Fourier harmonics
MAX_SETTINGS = 10_000  # in one list that a sweep tries


def require_room(numbers: int, job: str, advice: str, **fields: int) -> None:
    """Refuse a job that would hold more than `MAX_BYTES` of floats.

    `job` and `advice` are sentences marked with `later`, and `fields` are the job's.
    """
    if 8 * numbers > MAX_BYTES:
        need = tr(
            "It needs {needed:,.2f} GiB of memory, and the limit is {limit:g} GiB.",
            needed=8 * numbers / 2**30,
            limit=MAX_BYTES / 2**30,
        )
        raise UnsolvableError(as_prose([tr(job, **fields), need, tr(advice)]))


def as_settings(values: Iterable[Any], name: str) -> list[Any]:
    """Return the values that a sweep is to try. No more are read than the limit allows."""
    settings = list(islice(values, MAX_SETTINGS + 1)) if np.iterable(values) else []
    if not settings:
        raise ValueError(
            tr(
                "{name} must be a list of one or more numbers, not {values!r}.",
                name=name,
                values=values,
            )
        )
    if len(settings) > MAX_SETTINGS:
        raise ValueError(
            tr(
                "{name} has more values than the limit of {most:,}. Give fewer.",
                name=name,
                most=MAX_SETTINGS,
            )
        )
    return settings
