"""Find the fewest slips that, made together, give a student's results on every input."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import product, takewhile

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
from regression_kit.checking.values import same, shapes
from regression_kit.language import as_prose, tr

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
        return [*own.values(), *self.general]

    @property
    def general(self) -> tuple[Finding, ...]:
        return *self.inputs.findings, *self.outputs.findings


def _agreed(explanations: Sequence[Explanation]) -> list[Finding]:
    """Return one account of a result that several fit equally well.

    Where they share all but one slip, the results cannot show which that is, so each is offered.
    """
    if not explanations:
        return []
    accounts = [e.findings for e in explanations if e.general == explanations[0].general]
    keys = [{finding.key for finding in account} for account in accounts]
    shared = set.intersection(*keys)
    rest = [[finding for finding in account if finding.key not in shared] for account in accounts]
    if not shared or any(len(others) != 1 for others in rest):
        return list(accounts[0])
    first, *others = {others[0].key: others[0] for others in rest}.values()
    message = tr(
        "Your results fit either of two slips. One is this: {first} The other is this: {second}",
        first=first.message,
        second=others[0].message,
    )
    return [f if f.key in shared else Finding(f.key, message) for f in accounts[0]]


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

    def combined(self) -> list[Finding]:
        """Return the simplest mixture of slips that gives these results."""
        found = self._cheapest(self._starts(), 0.0)
        return _agreed(found)

    def rounded(self) -> list[Finding]:
        """Where every result is rounded, say so, after any slip that was made before that."""
        got = [value for i in self.wrong for value in self.trials[i].got or () if value.size]
        for decimals in range(7):
            slack = 0.5001 * 10.0**-decimals if decimals else 1.0  # `int` cuts, and does not round
            if all(np.allclose(v, v.round(decimals), 0, 1e-12) for v in got):
                break
        else:
            return []
        if len({abs(v).max() for v in got if abs(v).max() > 5 * slack}) < 3:
            return []  # too few digits are left to tell one slip from another
        if self._holds(Explanation(), slack):
            return []  # there is no other slip, and `Measure` has better words
        starts = takewhile(lambda start: start.cost <= GENERAL, self._starts())
        if not (found := [e for e in self._cheapest(starts, slack) if e.cost <= GENERAL]):
            return []
        message = tr("Your result is rounded. Round what you print, and not what you return.")
        return [*_agreed(found), Finding("rounded", message)]

    def _cheapest(self, starts: Iterable[Explanation], slack: float) -> list[Explanation]:
        """Return the explanations that hold, of the lowest cost at which any does."""
        finite = [i for i in self.wrong if self.trials[i].finite]
        if not finite or not self.exercise.exact:
            return []
        probe = finite[len(finite) > 1]  # the first input is in round numbers, which can coincide
        best: list[Explanation] = []
        got, limit = self.trials[probe].got or [], MOST - 1
        search = OutputSearch(self.exercise, got, self._samples(probe), slack)
        for start in starts:
            if start.cost > limit:
                break
            values = self._imitate(start, probe)
            if not isinstance(values, list):
                continue
            for outputs in search(values, are_right=not start.cost):
                candidate = Explanation(start.forms, start.inputs, outputs)
                if (
                    0 < candidate.cost <= limit
                    and self._holds(candidate, slack)
                    and not self._undoes_itself(candidate, probe)
                ):
                    best = [*(other for other in best if other.cost == candidate.cost), candidate]
                    limit = candidate.cost
        return best

    def _undoes_itself(self, explanation: Explanation, probe: int) -> bool:
        """Whether a slip changes the result's shape or scale, and a general one changes it back."""
        right, before = self.trials[probe].expected, self._imitate(explanation, probe)
        was_misshapen = isinstance(before, list) and sorted(shapes(before)) != sorted(shapes(right))
        if was_misshapen and shapes(self.trials[probe].got or []) == shapes(right):
            return True

        def growth(values: object) -> float:
            if not isinstance(values, list) or shapes(values) != shapes(right):
                return 0.0
            ratios = np.concatenate([np.ravel(a / b) for a, b in zip(values, right, strict=True)])
            return float(np.log(abs(ratios[0]))) if np.allclose(ratios, ratios[0]) else 0.0

        if not any(finding.key == "factor" for finding in explanation.outputs.findings):
            return False
        factor = growth(explanation.outputs.apply(right, self._samples(probe)))
        alone = (self._imitate(Explanation([form]), probe) for form in explanation.forms)
        return any(growth(values) * factor < 0 for values in alone)

    def partial(self) -> list[Finding]:
        """Where several values are returned, name the slips that explain some of them.

        A value is worked out from the student's own others, where those are steps towards it.
        """
        names = self.exercise.numbers
        if len(names) < 2 or not self.exercise.exact or not all(t.finite for t in self.trials):
            return []
        findings, unexplained = [], []
        for place, name in reversed(list(enumerate(names))):
            ways = product(([], *([form] for form in forms_of(self.exercise))), (False, True))
            forms = next((forms for forms, own in ways if self._gives(forms, place, own)), None)
            if forms is None:
                unexplained.append(name)
            findings += Explanation(forms or ()).findings
        more = [
            tr("That does not explain your `{name}`, so look at it too.", name=name)
            for name in unexplained
        ]
        if not (findings := list(dict.fromkeys(findings))):
            return []
        *others, last = findings
        return [*others, Finding(last.key, as_prose([last.message, *more]))]

    def follows(self, place: int) -> bool:
        """Whether a wrong value is rightly worked out from the student's others."""
        return all(trial.finite for trial in self.trials) and self._gives((), place, True)

    def _gives(self, forms: Sequence[Form], place: int, from_own: bool) -> bool:
        """Whether the slips give one returned value, from the right others or the student's."""
        exercise = self.exercise
        for i, trial in enumerate(self.trials):
            got = dict(zip(exercise.numbers, trial.got or (), strict=True))
            value = got.pop(exercise.numbers[place])
            own = {name: got[name] for name in got if from_own and name in exercise.steps}
            values = self._imitator(AS_GIVEN, i)(forms, own)
            if not isinstance(values, list):
                return False
            if not same([value], [values[place]], exercise.tolerance):
                return False
        return True

    def _starts(self) -> Iterator[Explanation]:
        """Yield the slips before the result is returned, in order of cost."""
        forms = forms_of(self.exercise)
        inputs = list(input_changes(self.exercise, self.trials))
        yield Explanation()
        yield from (Explanation([form]) for form in forms)
        yield from (Explanation((), change) for change in inputs)
        yield from map(Explanation, pairs_of(self.exercise))
        yield from (Explanation([form], change) for form in forms for change in inputs)

    def _holds(self, explanation: Explanation, slack: float = 0.0) -> bool:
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
            if trial.got and not any(value.size for value in (*trial.got, *values)):
                continue  # an empty result's shape depends on how it was built
            if not same(trial.got, values, self.exercise.tolerance, slack):
                return False
            matches += i in self.wrong
        return matches > stray_errors

    def _imitate(self, explanation: Explanation, i: int) -> object:
        return self._imitator(explanation.inputs, i)(explanation.forms)

    def _imitator(self, inputs: InputChange, i: int) -> Imitator:
        if (inputs, i) not in self._imitators:
            arguments = inputs.apply(self.trials[i].arguments)
            self._imitators[inputs, i] = Imitator(self.exercise, arguments)
        return self._imitators[inputs, i]

    def _samples(self, i: int) -> int:
        return count_samples(self.trials[i].arguments, self.trials[i].expected)
