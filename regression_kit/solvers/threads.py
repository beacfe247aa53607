"""Share out work on a tall table by rows, which BLAS's own threads do badly."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Lock

import numpy as np
from threadpoolctl import ThreadpoolController

from regression_kit.solvers.inputs import Array

LARGE = 500_000  # numbers in a table that is worth starting threads for
_limiting = Lock()  # BLAS's thread count belongs to the process, so one job at a time sets it


def summed_over_rows(job: Callable[..., Array], *tables: Array) -> Array:
    """Return the sum of `job` over shares of the tables' rows, a share for each BLAS thread.

    The job must use NumPy's products: SciPy's hold Python's global lock.
    """
    with _limiting:
        threads = min(max((pool["num_threads"] for pool in _blas().info()), default=1), 8)
        with _blas().limit(limits=1), ThreadPoolExecutor(threads) as workers:
            shares = (np.array_split(table, threads) for table in tables)
            return np.sum(list(workers.map(job, *shares)), axis=0)


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
