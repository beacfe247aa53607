"""Find the fewest slips that, made together, give a student's results on every input."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np

from regression_kit.checking.changes import (
    Finding,
    InputChange,
    OutputChange,
    OutputSearch,
    input_changes,
)
from regression_kit.checking.imitating import Form, Imitator, count_samples, forms_of, pairs_of
from regression_kit.checking.spec import Exercise
from regression_kit.checking.trials import Trial
from regression_kit.checking.values import same
from regression_kit.language import tr

# An exercise's own slip has better words than a general change, so it costs a little less.
OWN, GENERAL, MOST = 10, 11, 44
AS_GIVEN = InputChange(lambda arguments: arguments)
AS_COMPUTED = OutputChange(lambda values, N: values, (), 0)


@dataclass(frozen=True)
class Explanation:
    forms: Sequence[Form] = ()
    inputs: InputChange = AS_GIVEN
    outputs: OutputChange = AS_COMPUTED

    @property
    def cost(self) -> int:
        return OWN * len(self.forms) + GENERAL * (len(self.inputs.findings) + self.outputs.size)

    @property
    def findings(self) -> list[Finding]:
        own = {form.slip.key: Finding(form.slip.key, tr(form.slip.message)) for form in self.forms}
        general = (*self.inputs.findings, *self.outputs.findings)
        return [*own.values(), *general]


class Explainer:
    """Tries the exercise's slips, alone and in pairs, with the general changes."""

    def __init__(self, exercise: Exercise, trials: Sequence[Trial]) -> None:
        self.exercise, self.trials = exercise, trials
        self.wrong = [i for i, trial in enumerate(trials) if trial.got and not trial.passes]
        self._imitators: dict[tuple[InputChange, int], Imitator] = {}

    def single(self) -> Explanation | None:
        """Return the one slip of the exercise's own that gives these results."""
        candidates = (Explanation([form]) for form in forms_of(self.exercise))
        return next(filter(self._holds, candidates), None) if self.wrong else None

    def combined(self) -> Explanation | None:
        """Return the simplest mixture of slips that gives these results."""
        finite = [i for i in self.wrong if self.trials[i].finite]
        if not finite or not self.exercise.exact:
            return None
        probe = finite[len(finite) > 1]  # the first input is in round numbers, which can coincide
        trial, best = self.trials[probe], None
        search = OutputSearch(self.exercise, trial.got or [], self._samples(probe))
        for start in self._starts():
            if start.cost >= (best.cost if best else MOST):
                break
            values = self._imitate(start, probe)
            if not isinstance(values, list):
                continue
            for outputs in search(values, are_right=not start.cost):
                candidate = Explanation(start.forms, start.inputs, outputs)
                if 0 < candidate.cost < (best.cost if best else MOST) and self._holds(candidate):
                    best = candidate
        return best

    def partial(self) -> list[Finding]:
        """Where several numbers are returned, return a slip that explains one of them alone."""
        trials, names, tolerance = self.trials, self.exercise.numbers, self.exercise.tolerance
        if len(names) < 2 or not self.exercise.exact or any(v.ndim for v in trials[0].expected):
            return []

        def gives(forms: Sequence[Form], place: int) -> bool:
            results = (self._imitate(Explanation(forms), i) for i in range(len(trials)))
            return all(
                trial.got
                and isinstance(values, list)
                and np.isfinite(trial.got[place]).all()
                and same([trial.got[place]], [values[place]], tolerance)
                for trial, values in zip(trials, results, strict=True)
            )

        wrong = [place for place in range(len(names)) if not gives((), place)]
        for place, form in product(reversed(wrong), forms_of(self.exercise)):
            if gives([form], place):
                others = [names[other] for other in wrong if not gives([form], other)]
                more = [
                    tr("That does not explain your `{name}`, so look at it too.", name=n)
                    for n in others
                ]
                return [Finding(form.slip.key, " ".join([tr(form.slip.message), *more]))]
        return []

    def _starts(self) -> Iterator[Explanation]:
        """Yield the slips before the result is returned, in order of cost."""
        forms = forms_of(self.exercise)
        inputs = list(input_changes(self.exercise, self.trials))
        yield Explanation()
        yield from (Explanation([form]) for form in forms)
        yield from (Explanation((), change) for change in inputs)
        yield from map(Explanation, pairs_of(self.exercise))
        yield from (Explanation([form], change) for form in forms for change in inputs)

    def _holds(self, explanation: Explanation) -> bool:
        """Whether it gives the student's values wherever there are any, and fails where they do.

        A function may also fail on a few inputs for reasons of its own, such as a degree of 0.
        """
        matches, stray_errors = 0, 0
        for i in sorted(range(len(self.trials)), key=lambda i: i not in self.wrong):
            trial, values = self.trials[i], self._imitate(explanation, i)
            if trial.call.failure:
                stray_errors += type(values).__name__ not in trial.call.failure.classes
                continue
            if not isinstance(values, list):
                return False
            values = explanation.outputs.apply(values, self._samples(i))
            if not same(trial.got, values, self.exercise.tolerance):
                return False
            matches += i in self.wrong
        return matches > stray_errors

    def _imitate(self, explanation: Explanation, i: int) -> object:
        if (key := (explanation.inputs, i)) not in self._imitators:
            arguments = explanation.inputs.apply(self.trials[i].arguments)
            self._imitators[key] = Imitator(self.exercise, arguments)
        return self._imitators[key](explanation.forms)

    def _samples(self, i: int) -> int:
        return count_samples(self.trials[i].arguments, self.trials[i].expected)
