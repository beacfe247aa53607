"""Check an answer, keep the lesson going while it is unfinished, and sum up."""

import os
import sys

from regression_kit.checking.spec import Function
from regression_kit.exercises import catalogue, find, lesson_of
from regression_kit.language import tr
from regression_kit.notebook.results import Feedback, Progress
from regression_kit.notebook.session import desk
from regression_kit.notebook.trying import UnfinishedError

# `progress` knows a function of another name, such as a lambda, by its place in these lists.
ORDER = {
    1: "split fit_line fit_line_moments fit_line_correlation mse",
    2: "read_stations predict_temperature gradient log_likelihood",
    3: "split_last design_matrix solve_normal solve_ridge",
    4: "polynomial_features fit_polynomial gaussian_features loocv_error best_degree",
    5: "polynomial_kernel gaussian_kernel fit_dual predict_dual",
}
_retired: set[str] = set()  # exercises of a saved notebook that this kit no longer has


def with_stand_in(function: Function, name: str | None = None) -> Function:
    """Return your function if it is correct, and otherwise the kit's version of it.

    Each cell that rests on the kit's version says so.
    """
    name = name_of(function, name)
    if name in catalogue():
        return desk().with_stand_in(function, name)
    _retired.add(name)
    return function


def check(function: Function | str, name: str | None = None) -> Feedback:
    """Try a function on several inputs. Say whether it is right, and if not, what the slip is.

    `name` is the exercise, by default the function's own name. `check("mse")` works too.
    """
    if isinstance(function, str):
        name = name or function
        function = desk().named(find(function).name, sys._getframe(1).f_globals)
    name = name_of(function, name)
    if name in _retired and name not in catalogue():
        return Feedback.unknown(name)
    result = Feedback.of(name, desk().check(function, find(name).name))
    _mark([result])
    return result


def progress(lesson: int, *exercises: str | Function) -> Progress:
    """Check exercises, given by name or as functions, and return the table.

    With none given, it checks all of the lesson's.
    """
    variables = sys._getframe(1).f_globals
    order = ORDER.get(lesson, "").split()
    others = [name for name in catalogue() if lesson_of(name) == lesson and name not in order]
    results = []
    for place, given in enumerate(exercises or order + others):
        name = given if isinstance(given, str) else getattr(given, "__name__", "?")
        if not (isinstance(given, str) or name in catalogue() or name in _retired):
            held = [known for known in catalogue() if variables.get(known) is given]
            name = [*held, order[place] if len(order) == len(exercises) else name][0]
        if name in catalogue():
            function = desk().named(name, variables) if isinstance(given, str) else given
            results.append(Feedback.of(name, desk().check(function, name)))
        else:
            results.append(Feedback.unknown(name))
    _mark(results)
    return Progress(tuple(results))


def name_of(function: Function, name: str | None = None) -> str:
    """Return the exercise that a function is for: a lambda goes by the variable that holds it."""
    variables = sys._getframe(2).f_globals
    held = [exercise for exercise in catalogue() if variables.get(exercise) is function]
    if not callable(function):
        if held:
            raise ValueError(
                tr(
                    "`{name}` has been overwritten with a value. Give that value another name, "
                    "and define the function again.",
                    name=held[0],
                )
            )
        raise ValueError(tr("Pass the function itself, without calling it: check(mse)."))
    own = getattr(function, "__name__", "")
    return name or (held[0] if held and own not in held else own)


def _mark(results: list[Feedback]) -> None:
    unfinished = [result for result in results if result.counts and result.status != "correct"]
    if unfinished and os.environ.get("REGRESSION_KIT_STRICT") == "1":
        heading = tr("Not correct: {names}", names=", ".join(result.name for result in unfinished))
        raise UnfinishedError("\n".join([heading, *map(repr, unfinished)]))
