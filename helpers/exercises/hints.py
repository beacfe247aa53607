"""Help with an exercise: its hints one at a time, and then its solution."""

from collections import Counter
from collections.abc import Callable

from IPython.core.getipython import get_ipython

from helpers.exercises.feedback import name_of
from regression_kit.checking.spec import Exercise, Function
from regression_kit.exercises import find, lesson_of
from regression_kit.language import tr, tr_count
from regression_kit.notebook.session import desk
from regression_kit.notebook.showing import Advice
from regression_kit.notebook.worked import worked_solution

_hints_given = Counter[str]()


def hint(name: str | Function) -> str:
    """Show the next hint for an exercise, below those that you have had."""
    return _advise(name if isinstance(name, str) else name_of(name), _hints)


def solution(name: str | Function) -> str:
    """Show the worked solution of an exercise, once you have had all its hints."""
    return _advise(name if isinstance(name, str) else name_of(name), _solution)


def _advise(name: str, text_for: Callable[[Exercise], Advice]) -> str:
    if desk().is_checking:  # left inside an answer, it would use up every hint
        return ""
    try:
        exercise = find(name)
    except ValueError as error:
        if not get_ipython():
            raise
        return Advice([str(error)])
    return text_for(exercise)


def _hints(exercise: Exercise) -> Advice:
    name, count = exercise.name, len(exercise.hints)
    given = _hints_given[name] = min(_hints_given[name] + 1, count)
    lines = [
        tr("Hint {number} of {count}: {hint}", number=number, count=count, hint=tr(text))
        for number, text in enumerate(exercise.hints[:given], 1)
    ]
    if given < count:
        lines.append(tr("Run this again for the next hint."))
    elif worked_solution(exercise, lesson_of(name) is not None):
        lines.append(
            tr(
                'There are no more hints. If you are still stuck, run `solution("{name}")`.',
                name=name,
            )
        )
    else:
        lines.append(tr("There are no more hints."))
    return Advice(lines)


def _solution(exercise: Exercise) -> Advice:
    name = exercise.name
    if not (source := worked_solution(exercise, lesson_of(name) is not None)):
        return Advice([tr("Solutions are turned off in this copy of the kit. Ask your teacher.")])
    if left := len(exercise.hints) - _hints_given[name]:
        return Advice(
            [
                tr_count(
                    'Try the hints first: run `hint("{name}")`. There is {count} left.',
                    'Try the hints first: run `hint("{name}")`. There are {count} left.',
                    left,
                    name=name,
                )
            ]
        )
    return Advice(
        [tr("Here is one solution. Read it, then write it again without looking.")], source
    )
