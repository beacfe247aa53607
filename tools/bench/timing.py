"""Time contestants fairly, and print the rows of a Markdown table."""

import time
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

Job = Callable[[], Any]


def seconds(job: Job) -> tuple[float, Any]:
    """Return the job's best time over at least seven runs (fewer if slow), and its result."""
    time.sleep(0.2)  # lets the last contestant's BLAS threads go to sleep
    times: list[float] = []
    while sum(times) < 0.25 or (len(times) < 7 and sum(times) < 1.5):
        start = time.perf_counter()
        result = job()
        times.append(time.perf_counter() - start)
    return min(times), result


def shown(duration: float) -> str:
    return f"{duration:.2f} s" if duration >= 1 else f"{duration * 1e3:.3g} ms"


def missed(is_missed: bool) -> str:
    return " **missed**" if is_missed else ""


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def races(title: str) -> None:
    heading(title, "Work", "Ours", "Fastest peer", "Its time", "Ratio", "Target")


def race(
    work: str,
    ours: Job,
    peers: Mapping[str, Job],
    target: float | None = None,
    agree: float | None = 1e-6,
) -> float:
    """Print our time against the fastest peer's, and return ours.

    The answers must first agree to within `agree` of the largest. None says that they are not
    the same quantity.
    """
    our_time, answer = seconds(ours)
    times = {}
    for name, peer in peers.items():
        times[name], theirs = seconds(peer)
        if agree is not None:
            limit = agree * np.abs(answer).max()
            np.testing.assert_allclose(theirs, answer, 0, limit, err_msg=f"{work}: {name}")
    fastest = min(times, key=times.__getitem__)
    for _ in range(2 if times[fastest] < 2 else 0):  # take turns, in case the machine was busy
        our_time = min(our_time, seconds(ours)[0])
        times[fastest] = min(times[fastest], seconds(peers[fastest])[0])
    ratio = times[fastest] / our_time
    goal = "" if target is None else f"{target:g}×" + missed(ratio < target)
    row(
        work, shown(our_time), fastest, shown(times[fastest]), f"{ratio:.{1 + (ratio < 1)}f}×", goal
    )
    return our_time
