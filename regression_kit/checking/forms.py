"""Name what is wrong with the form of a result: its kind, its count or its shape."""

from collections.abc import Sequence

import numpy as np

from regression_kit.checking.changes import Finding, wrong_order
from regression_kit.checking.imitating import count_samples
from regression_kit.checking.observations import Call
from regression_kit.checking.spec import Arguments, Exercise
from regression_kit.checking.trials import Trial
from regression_kit.language import as_prose, later, tr, tr_count
from regression_kit.solvers.inputs import Array

ONE_OUT = {
    (1,): later("It always has one entry too many: look at the ends of your ranges and slices."),
    (-1,): later("It always has one entry too few: look at the ends of your ranges and slices."),
    (1, 0): later("It always has one row too many: look at the ends of your ranges and slices."),
    (-1, 0): later("It always has one row too few: look at the ends of your ranges and slices."),
    (0, 1): later("It always has one column too many."),
    (0, -1): later("It always has one column too few."),
}


def nothing_returned(exercise: Exercise, trials: Sequence[Trial]) -> Finding | None:
    if not (call := next((t.call for t in trials if t.call.kind == "none"), None)):
        return None
    names = ", ".join(exercise.returns)
    if any(trial.got for trial in trials):
        return Finding(
            "unset",
            tr(
                "Your function returns None for some inputs. Does every path reach a `return`, "
                "and is the variable that it returns always given a value? If you search for a "
                "lowest value, start from infinity."
            ),
        )
    advice = tr(
        "It must `return` {names}. If it seems to, then the variable that it returns is never "
        "given a value.",
        names=names,
    )
    if call.printed:
        said = tr("Your function prints, but returns nothing (None).")
        return Finding("prints", as_prose([said, advice]))
    return Finding("none", as_prose([tr("Your function returns nothing (None)."), advice]))


def not_numbers(exercise: Exercise, call: Call) -> Finding:
    """Return what a call gave in place of the values that were asked for."""
    count, names = len(exercise.returns), ", ".join(exercise.returns)
    if call.kind == "early-figure":
        return wrong_order(exercise.returns)
    if call.kind == "text":
        return Finding(
            "text", tr("Your function returns text. Return {names} as numbers.", names=names)
        )
    if call.kind == "function":
        return Finding("type", tr("You return a function and not its result. Are its () missing?"))
    if call.kind == "lstsq" and count == 1:
        return Finding(
            "lstsq", tr("You return all four results of `lstsq`. The solution is the first.")
        )
    if count > 1 and call.shape[1:] == [count]:
        return Finding(
            "table", tr("You return one table. Return its columns apart: {names}.", names=names)
        )
    if call.kind == "list" and call.length != count > 1:
        got = tr_count(
            "Your function returns {count} value.",
            "Your function returns {count} values.",
            call.length,
        )
    elif call.kind == "list":
        got = tr(
            "What your function returns is not all real numbers, or is in rows of different "
            "lengths."
        )
    elif call.shape:
        got = tr("Your function returns one array, of shape {shape}.", shape=tuple(call.shape))
    else:
        got = tr("Your function returns one value, of type `{type}`.", type=call.type_name)
    wanted = tr_count(
        "It should return {count} value, in real numbers: {names}.",
        "It should return {count} values: {names}.",
        count,
        names=names,
    )
    return Finding("type", as_prose([got, wanted]))


def wrong_shape(exercise: Exercise, trial: Trial, trials: Sequence[Trial]) -> Finding | None:
    """Return what is wrong with one trial's shapes, and what all the trials show about that."""
    for i, got in enumerate(trial.got or []):
        name, right = exercise.numbers[i], trial.expected[i]
        if got.shape == right.shape:
            continue
        fields = {"name": name, "got": got.shape, "right": right.shape}
        if not right.ndim:
            said = tr(
                "Your `{name}` is an array of shape {got}, but it should be a single number.",
                **fields,
            )
        elif not got.ndim:
            said = tr(
                "Your `{name}` is a single number, but it should be an array of shape {right}.",
                **fields,
            )
        else:
            said = tr("Your `{name}` has the shape {got}, but it should have {right}.", **fields)
        rows = [(t.got[i], t.expected[i], t.arguments) for t in trials if t.got]
        return Finding("shape", as_prose([said, _pattern(rows) or _cause(got, right)]))
    return None


def _pattern(rows: Sequence[tuple[Array, Array, Arguments]]) -> str:
    """Return what is true of a value's shape on every input."""
    if all(not got.size for got, _, _ in rows):
        return tr("It is always empty: look at the ends of your ranges and slices.")
    is_fixed = len({got.shape for got, _, _ in rows}) == 1 and rows[0][0].size > 1
    if is_fixed and len({right.shape for _, right, _ in rows}) > 1:
        return tr("Its shape is the same for every input. Is a size fixed in your code?")
    if all(got.ndim == right.ndim for got, right, _ in rows):
        gaps = {tuple(np.subtract(got.shape, right.shape)) for got, right, _ in rows}
        return tr(ONE_OUT[gap]) if len(gaps) == 1 and (gap := gaps.pop()) in ONE_OUT else ""
    if all(not right.ndim and got.shape == (count_samples(a, []),) for got, right, a in rows):
        return tr(
            "It has a value for each sample. Is a sum missing, or does a whole array stand "
            "where one number belongs?"
        )
    return ""


def _cause(got: Array, right: Array) -> str:
    if got.ndim == 2 and got.shape[::-1] == right.shape:
        return tr("Its rows and columns are swapped.")
    if got.size == 1 and not right.ndim:
        return tr("Take its one entry out of the array.")
    if got.size == right.size:
        return tr("It has the right number of values, in the wrong number of axes.")
    if got.ndim == 2 > right.ndim and len(got) == len(got.T) > 1:
        return tr("A column (N, 1) combined with a vector (N,) broadcasts to (N, N).")
    return "" if right.ndim else tr("The values are not yet reduced to one.")
