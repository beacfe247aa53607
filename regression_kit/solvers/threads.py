"""Share out work on a tall table by rows, which BLAS's own threads do badly."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar, copy_context
from functools import cache
from itertools import pairwise
from threading import Lock
from typing import TypeVar

import numpy as np
from threadpoolctl import ThreadpoolController

T = TypeVar("T")

LARGE = 500_000  # numbers in a table that is worth starting threads for
in_worker = ContextVar("in_worker", default=False)
_limiting = Lock()  # BLAS's thread count belongs to the process, so one job at a time sets it


def over_rows(job: Callable[[range], T], rows: int, width: int) -> list[T]:
    """Return `job`'s results for shares of the rows, in order: a share for each BLAS thread."""
    if rows * width <= LARGE:
        return [job(range(rows))]
    errors = np.geterr()

    def work(share: range) -> T:
        in_worker.set(True)
        with np.errstate(**errors):
            return job(share)

    with _limiting:
        threads = min(max((pool.num_threads for pool in _blas().lib_controllers), default=1), 8)
        ends = sorted({rows * k // threads for k in range(threads + 1)})
        mine, *others = (range(*pair) for pair in pairwise(ends))
        with _blas().limit(limits=1), ThreadPoolExecutor(threads) as workers:
            theirs = workers.map(work, others)
            return [copy_context().run(work, mine), *theirs]


@cache
def _blas() -> ThreadpoolController:
    return ThreadpoolController().select(user_api="blas")
