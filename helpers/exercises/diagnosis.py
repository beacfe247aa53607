"""Read a function's trials and name its slip. Each finding is a key and a message."""

import re
from dataclasses import replace
from itertools import permutations
from typing import Any

import numpy as np

from helpers.exercises import reference
from helpers.exercises.isolation import Isolated
from helpers.exercises.results import (
    Trial,
    Values,
    argument_names,
    as_values,
    example,
    same,
    shape_in_words,
)
from helpers.exercises.running import SECONDS, TooSlow, run
from helpers.exercises.spec import ErrorSlip, Exercise, Slip
from helpers.exercises.wrappers import StandIn

Finding = tuple[str, str] | None

LESSON_SIZES = {10, 12, 13, 14, 40, 160, 161, 200, 201, 800, 1000}
SOLVERS = re.compile(r"\w+\.(linear|dual|selection|bases|kernels|solvers|tables|textbook)")


class Diagnosis:
    """The questions to ask of the trials."""

    def __init__(self, student: Isolated, exercise: Exercise, trials: list[Trial]) -> None:
        self.student, self.exercise, self.trials = student, exercise, trials
        self.failed = [trial for trial in trials if not self._passes(trial)]
        self.wanted = ", ".join(exercise.returns)
        self.crash = next((trial.run for trial in trials if trial.run.error), None)

    def first(self) -> Finding:
        """Return the most telling finding, or None if the function is right."""
        if finding := self._kit() or self._changed():
            return finding
        if not self.failed:
            return self._properties() or self._loops()
        key, message = (
            self._known_slip()
            or self._order()
            or self._nothing()
            or self._notebook_variable()
            or self._fixed_size()
            or self._error()
            or self._not_numbers()
            or self._shape()
            or self._not_finite()
            or self._unknown()
        )
        if self.crash and not isinstance(self.crash.error, TooSlow):
            place = f" at {self.crash.error_line}" if self.crash.error_line else ":"
            message += f"\nIt stopped{place}\n{self.crash.error_text}"
        return key, message

    def _passes(self, trial: Trial) -> bool:
        if self.exercise.properties:
            return trial.well_formed
        return same(trial.got, trial.expected, self.exercise.tolerance)

    def _kit(self) -> Finding:
        answers = {self.exercise.name, *self.exercise.twins}
        calls = {call for trial in self.trials for call in trial.run.kit_calls}
        calls |= {
            (reference.__name__, helper.exercise.name)
            for helper in self.student.helpers.values()
            if isinstance(helper, StandIn) and helper.exercise is not self.exercise
        }
        for module, name in calls:
            if SOLVERS.match(module) or (module == reference.__name__ and name in answers):
                return "kit", (
                    "Your function lets the kit's own solver in `helpers` do the work. "
                    f"Write {self.exercise.name} yourself, with NumPy."
                )
        return None

    def _changed(self) -> Finding:
        if not (changed := [i for trial in self.trials for i in trial.run.changed]):
            return None
        return "changes-arguments", (
            f"Your function changes its argument `{argument_names(self.exercise)[changed[0]]}`, "
            "so the caller's data would change too. `-=`, `+=`, a shuffle and assigning to "
            "elements all work in place. Make a new array."
        )

    def _properties(self) -> Finding:
        def call(*arguments: Any) -> Values | None:
            result = run(self.student.function, arguments).result
            return as_values(result, len(self.exercise.returns))

        if self.exercise.properties:
            for trial in self.trials:
                if key := self.exercise.properties(call, *trial.arguments):
                    return key, next(s.message for s in self.exercise.slips if s.key == key)
        return None

    def _loops(self) -> Finding:
        if not self.exercise.no_loops:
            return None
        few, many = (run(self.student.function, self.exercise.no_loops(n)).steps for n in (20, 220))
        if many < max(few + 50, 2 * few):
            return None
        return "loop", (
            "The numbers are right, but your function loops over the samples in Python. "
            "Work on whole arrays, and let NumPy do the adding."
        )

    def _known_slip(self) -> Finding:
        slips = (slip for slip in self.exercise.slips if isinstance(slip, Slip))
        return next(((slip.key, slip.message) for slip in slips if self._shows(slip)), None)

    def _shows(self, slip: Slip) -> bool:
        if slip.test:
            return all(
                trial.finite and np.all(run(slip.test, (trial.got, *trial.arguments)).result)
                for trial in self.failed
            )
        if not slip.imitation:
            return False
        for trial in self.trials:
            imitated = run(slip.imitation, trial.arguments)
            values = as_values(imitated.result, len(self.exercise.returns))
            if imitated.error or trial.run.error:
                if type(imitated.error) is not type(trial.run.error):
                    return False
            elif not same(trial.got, values, self.exercise.tolerance):
                return False
        return any(not trial.run.error for trial in self.trials)  # errors alone prove nothing

    def _order(self) -> Finding:
        for order in list(permutations(range(len(self.exercise.returns))))[1:]:
            if all(
                trial.got and self._passes(replace(trial, got=[trial.got[i] for i in order]))
                for trial in self.trials
            ):
                return "order", f"The values come in the wrong order. Return {self.wanted}."
        return None

    def _nothing(self) -> Finding:
        record = self.failed[0].run
        if record.error or record.result is not None:
            return None
        if any(trial.got for trial in self.trials):
            return "unset", (
                "Your function returns None for some or all inputs. Does every path reach a "
                "`return`, and is the variable that it returns ever given a value? If you search "
                "for a lowest value, start from infinity."
            )
        advice = (
            f"returns nothing (None). It must `return` {self.wanted}. If it seems to, then the "
        )
        advice += "variable that it returns is never given a value."
        if record.printed:
            return "prints", f"Your function prints, but {advice}"
        return "none", f"Your function {advice}"

    def _notebook_variable(self) -> Finding:
        if not self.student.variables:
            return None
        return "global", (
            f"Your function reads the global `{'`, `'.join(self.student.variables)}` from the "
            "notebook, so it cannot work on other data. Use only its arguments: "
            f"{', '.join(argument_names(self.exercise))}.{self._example()}"
        )

    def _fixed_size(self) -> Finding:
        if not (sizes := self.student.constants & LESSON_SIZES):
            return None
        return "fixed-size", (
            f"Your function has the number {max(sizes):g} fixed in its code, a size from the "
            f"lesson's data. Take every size from the arguments.{self._example()}"
        )

    def _error(self) -> Finding:
        if not self.crash:
            return None
        names, error = ", ".join(argument_names(self.exercise)), self.crash.error
        if isinstance(error, TooSlow):
            return "slow", f"It was still running after {SECONDS:g} s. Does a loop never end?"
        if isinstance(error, TypeError) and not self.crash.error_line:
            return "signature", f"Your function must take the arguments ({names})."
        if type(error) is NameError:
            return "name", (
                "Your function uses a name that is misspelt, or is a global that it was not "
                f"given. Its arguments are {names}."
            )
        for slip in self.exercise.slips:
            if isinstance(slip, ErrorSlip) and re.search(slip.pattern, self.crash.error_text):
                return slip.key, slip.message
        arguments = next(trial.arguments for trial in self.trials if trial.run is self.crash)
        given = zip(argument_names(self.exercise), arguments, strict=True)
        sizes = ", ".join(f"{n} of shape {a.shape}" for n, a in given if isinstance(a, np.ndarray))
        return "error", f"Your function raised an error{' for ' + sizes if sizes else ''}."

    def _not_numbers(self) -> Finding:
        if not (record := next((t.run for t in self.failed if t.got is None), None)):
            return None
        parts = record.result if isinstance(record.result, tuple | list) else [record.result]
        if any(map(_is_text, parts)):
            return "text", f"Your function returns text. Return {self.wanted} as numbers."
        if any(map(callable, parts)):
            return "type", "You return a function and not its result. Are its () missing?"
        count = len(self.exercise.returns)
        if count == 1 and len(parts) == 4 and np.ndim(parts[2]) == 0 < np.ndim(parts[0]):
            return "lstsq", "You return all four results of `lstsq`. The solution is the first."
        if (
            count > 1
            and isinstance(record.result, np.ndarray)
            and record.result.shape[1:] == (count,)
        ):
            return "table", f"You return one table. Return its columns apart: {self.wanted}."
        got = f"a value of type {type(record.result).__name__}"
        if parts is record.result:
            got = f"{len(parts)} value(s)" + (", not all numbers" if len(parts) == count else "")
        elif isinstance(record.result, np.ndarray | np.floating | float):
            got = shape_in_words(np.asarray(record.result))
        return "type", (
            f"Your function returns {got}. It should return {count} "
            f"value{'s' * (count > 1)}, in real numbers: {self.wanted}."
        )

    def _shape(self) -> Finding:
        for trial in self.failed:
            assert trial.got
            for name, got, expected in zip(
                self.exercise.returns, trial.got, trial.expected, strict=True
            ):
                if got.shape == expected.shape:
                    continue
                if got.ndim == 2 and got.shape[::-1] == expected.shape:
                    cause = " Its rows and columns are swapped: it is transposed."
                elif got.size == 1 and not expected.ndim:
                    cause = " Take its one entry out of the array."
                elif got.size == expected.size:
                    cause = " It has the right number of values, in the wrong number of axes."
                elif got.ndim == 2 > expected.ndim and len(got) == len(got.T) > 1:
                    cause = " A column (N, 1) combined with a vector (N,) broadcasts to (N, N)."
                elif not expected.ndim:
                    cause = " The values are not yet reduced to one."
                else:
                    cause = ""
                return "shape", (
                    f"The shape is wrong: your `{name}` is {shape_in_words(got)}, but it should "
                    f"be {shape_in_words(expected)}.{cause}{self._example(trial)}"
                )
        return None

    def _not_finite(self) -> Finding:
        if all(trial.well_formed for trial in self.failed):
            return None
        return "nan", (
            "Your result holds NaN or infinity. Look for a division by zero, or the root or "
            f"logarithm of a negative number.{self._example()}"
        )

    def _unknown(self) -> tuple[str, str]:
        """Say what can be said of any wrong values, and show an input."""
        right, found = [], ("unknown", "The values are not right yet.")
        for i, name in enumerate(self.exercise.returns):
            pairs = [(trial.got[i], trial.expected[i]) for trial in self.trials if trial.got]
            if all(same([a], [b], self.exercise.tolerance) for a, b in pairs):
                right.append(name)
            elif all(same([-a], [b], self.exercise.tolerance) for a, b in pairs):
                found = "sign", f"Your `{name}` has the wrong sign."
            elif all(same([a], [b], 1e-3) for a, b in pairs):
                found = "rounded", f"Your `{name}` is close but not exact. Did you round it?"
        if len(self.failed) < len(self.trials):
            found = found[0], found[1] + " They are right for some other inputs."
        praise = "".join(f" Your `{name}` is right." for name in right)
        return found[0], found[1] + praise + self._example()

    def _example(self, trial: Trial | None = None) -> str:
        trial = trial or self.failed[0]
        if trial.got is None or self.exercise.properties:
            return ""
        return "\n" + example(self.exercise, trial)


def _is_text(value: Any) -> bool:
    return isinstance(value, str) or (isinstance(value, np.ndarray) and value.dtype.kind in "US")
