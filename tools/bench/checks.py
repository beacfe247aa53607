"""How long a notebook's `check` takes on the sample answers in tests/answers."""

import io
import statistics
import tempfile
import time
from contextlib import chdir, redirect_stdout

import matplotlib
from IPython.core.interactiveshell import InteractiveShell

from regression_kit.checking.spec import Function
from tools.bench.timing import heading, missed, row, shown

RIGHT_TARGET, WRONG_TARGET = 0.05, 0.3  # seconds
STOPPED = {"loop", "slow", "memory"}  # these answers run until a limit ends them


def checked(shell: InteractiveShell, answer: Function, name: str, status: str) -> float:
    """Return the time of a cell that checks the answer."""
    shell.push({"answer": answer})
    with redirect_stdout(io.StringIO()):
        start = time.perf_counter()
        outcome = shell.run_cell(f"check(answer, {name!r})")
        spent = time.perf_counter() - start
    outcome.raise_error()
    assert outcome.result.status == status, f"{answer.__name__}: {outcome.result}"
    return spent


def summary(
    shell: InteractiveShell, answers: list[Function], name: str, status: str, target: float
) -> tuple[int, str, str]:
    """Return the count, the median time and the longest. One past the target gets a second try."""
    times = []
    for answer in answers:
        spent = checked(shell, answer, name, status)
        times.append(spent if spent < target else min(spent, checked(shell, answer, name, status)))
    median, longest = statistics.median(times), max(times)
    return len(times), shown(median), shown(longest) + missed(longest > target)


def run() -> None:
    matplotlib.use("agg")
    shell = InteractiveShell.instance()
    shell.run_cell("import matplotlib.pyplot\nfrom helpers import check").raise_error()
    from tests.answers import RIGHT, WRONG

    heading(
        f"Checks; the target is {shown(RIGHT_TARGET)} if right, {shown(WRONG_TARGET)} if wrong",
        *("Exercise", "First check", "Right answers", "Median", "Slowest"),
        *("Wrong answers", "Median", "Slowest"),
    )
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name in dict.fromkeys(exercise for exercise, _ in RIGHT):
            right = [answer for exercise, answer in RIGHT if exercise == name]
            wrong = [f for exercise, slip, f in WRONG if exercise == name and slip not in STOPPED]
            row(
                f"`{name}`",
                shown(checked(shell, right[0], name, "correct")),
                *summary(shell, right, name, "correct", RIGHT_TARGET),
                *summary(shell, wrong, name, "wrong", WRONG_TARGET),
            )
