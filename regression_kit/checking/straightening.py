"""Undo a slip that the shapes alone prove, so that the values under it can be diagnosed too."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from regression_kit.checking.changes import COLUMN, TRANSPOSED, Finding, wrong_order
from regression_kit.checking.observations import Values
from regression_kit.checking.spec import Exercise
from regression_kit.checking.trials import Trial
from regression_kit.checking.values import shapes
from regression_kit.language import tr


def straightened(
    exercise: Exercise, trials: Sequence[Trial]
) -> Iterator[tuple[Finding, list[Trial]]]:
    """Yield each such slip, with the trials as they would be without it."""
    if not (rows := [(trial.got, trial.expected) for trial in trials if trial.got]):
        return

    def changed(change: Callable[[Values], Values]) -> list[Trial]:
        return [replace(t, call=replace(t.call, values=t.got and change(t.got))) for t in trials]

    def outline(values: Values) -> list[object]:
        return [value.ndim if exercise.exact else value.shape for value in values]

    if len(exercise.numbers) < 5 and any(outline(got) != outline(right) for got, right in rows):
        for order in permutations(range(len(exercise.numbers))):
            if all(outline([got[i] for i in order]) == outline(right) for got, right in rows):
                reordered = changed(lambda got: [got[i] for i in order])  # noqa: B023
                yield wrong_order(exercise.returns), reordered
                if exercise.exact:  # the other orders differ only in what shapes cannot show
                    return
    if len(exercise.numbers) > 1 or all(shapes(got) == shapes(right) for got, right in rows):
        return
    name = exercise.numbers[0]
    if all(got.shape[::-1] == right.shape for (got,), (right,) in rows):
        yield Finding("shape", tr(TRANSPOSED, name=name)), changed(lambda got: [got[0].T])
    elif all(got.shape[right.ndim :] == (1,) for (got,), (right,) in rows):
        yield Finding("shape", tr(COLUMN, name=name)), changed(lambda got: [got[0][..., 0]])
