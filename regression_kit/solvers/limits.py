"""How large a job may be. One that is past a limit is refused before it starts."""

from regression_kit.language import tr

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
        raise ValueError(" ".join([tr(job, **fields), need, tr(advice)]))
