"""Read a function's trials and name its slips, asking the most telling questions first."""

import copy
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from regression_kit.checking import errors, forms
from regression_kit.checking.changes import Finding, wrong_order
from regression_kit.checking.examples import example
from regression_kit.checking.explaining import Explainer
from regression_kit.checking.measuring import Measure
from regression_kit.checking.observations import Observation
from regression_kit.checking.spec import Exercise, Slip
from regression_kit.checking.straightening import straightened
from regression_kit.checking.trials import Trial
from regression_kit.checking.values import same
from regression_kit.language import as_prose, tr


class Diagnosis:
    """`findings` are the slips, none if the function is right. `details` go below them."""

    def __init__(self, seen: Observation, exercise: Exercise, trials: Sequence[Trial]) -> None:
        self.seen, self.exercise, self.trials = seen, exercise, trials
        self.failed = [trial for trial in trials if not trial.passes]
        self.crash = next((trial for trial in trials if trial.call.failure), None)
        self.details: list[str] = []
        self.findings = list(dict.fromkeys(self._findings()))

    def _findings(self) -> list[Finding]:
        failures = [trial.call.failure for trial in self.trials if trial.call.failure]
        for failure in failures:
            if finding := errors.stopped(failure) or errors.overwritten(self.seen, failure):
                self.details = errors.place(failure)
                return [finding]
        if self.seen.name in self.seen.borrowed or (not self.failed and self._kit()):
            return self._kit()
        findings = self._changed() + (self._wrong_values() if self.failed else [])
        findings += self._properties()
        if any(trial.call.kind == "early-figure" for trial in self.trials):
            others = [finding for finding in findings if finding.key != "order"]
            findings = [wrong_order(self.exercise.returns), *others]
        if failures:
            self.details = errors.place(failures[0])
        return findings or self._loops()

    def _wrong_values(self) -> list[Finding]:
        explainer = Explainer(self.exercise, self.trials)
        if single := explainer.single():
            return single.findings
        combined, tested = explainer.combined(), self._tested()
        reads_nothing = len(self.seen.unused) == len(self.exercise.arguments)
        if self._is_constant() and (len(combined) != 1 or reads_nothing):
            return tested or self._kit() or self._unexplained()
        if combined and not (tested and len(combined) == 1):
            return combined
        return (
            self._straightened(tested)
            or self._kit()
            or explainer.rounded()
            or explainer.partial()
            or self._unexplained()
        )

    def _is_constant(self) -> bool:
        """Whether the results never vary, which a mixture of slips explains only by accident."""
        first, *others = (trial.got for trial in self.trials)
        return bool(first and others) and all(same(got, first or [], 1e-12) for got in others)

    def _unexplained(self) -> list[Finding]:
        exercise, crash = self.exercise, self.crash
        finding = forms.nothing_returned(exercise, self.trials)
        if crash:
            finding = finding or errors.certain_slip(exercise, crash)
        finding = finding or self._notebook_variable() or self._fixed_size()
        if crash:
            finding = finding or errors.likely_slip(exercise, crash)
        if odd := next((trial.call for trial in self.failed if not trial.got), None):
            finding = finding or forms.not_numbers(exercise, odd)
        self.details = example(self.failed[0])
        for trial in () if finding else self.failed:
            if finding := forms.wrong_shape(exercise, trial, self.trials):
                self.details = example(trial)
                break
        if not finding and not all(trial.finite for trial in self.failed):
            finding = Finding(
                "nan",
                tr(
                    "Your result holds NaN or infinity. Look for a division by zero, or the root "
                    "or logarithm of a negative number."
                ),
            )
        return [finding] if finding else self._measured()

    def _kit(self) -> list[Finding]:
        exercise, seen = self.exercise, self.seen
        used = [name for name in seen.borrowed if name in (exercise.name, *exercise.twins)]
        used += [name for name in seen.kit_calls if name not in exercise.may_call]
        if not used:
            return []
        message = tr(
            "Your function lets the kit's own `{used}` do the work. Write `{name}` yourself, with "
            "NumPy.",
            used=used[0],
            name=exercise.name,
        )
        return [Finding("kit", message)]

    def _changed(self) -> list[Finding]:
        if not (changed := [i for trial in self.trials for i in trial.call.changed]):
            return []
        message = tr(
            "Your function changes its argument `{name}`, so the caller's data would change too. "
            "`-=`, `+=`, a shuffle and assigning to elements all work in place. Make a new array.",
            name=self.exercise.arguments[changed[0]],
        )
        return [Finding("changes-arguments", message)]

    def _properties(self) -> list[Finding]:
        exercise = self.exercise
        if not all(trial.well_formed for trial in self.trials):
            return []
        if exercise.draws and any(trial.drawing is None for trial in self.trials):
            message = tr(
                "The last value that you return must be your figure: the `fig` of `fig, ax = "
                "plt.subplots()`, and not `plt` or the result of `plt.show()`. Return {names}.",
                names=", ".join(exercise.returns),
            )
            return [Finding("no-figure", message)]
        keys = dict.fromkeys(exercise.properties(self.trials) if exercise.properties else ())
        messages = {slip.key: slip.message for slip in reversed(exercise.slips)}
        return [Finding(key, tr(messages[key])) for key in keys]

    def _loops(self) -> list[Finding]:
        message = tr(
            "The numbers are right, but your function loops over the samples in Python. Work on "
            "whole arrays, and let NumPy do the adding."
        )
        return [Finding("loop", message)] if self.seen.loops else []

    def _tested(self) -> list[Finding]:
        """Return the first slip whose test holds wherever the values are wrong."""
        for slip in self.exercise.slips if all(trial.finite for trial in self.failed) else ():
            if isinstance(slip, Slip) and slip.test:
                with suppress(Exception):  # a test need not expect every shape
                    given = ((t.got, *copy.deepcopy(t.arguments)) for t in self.failed)
                    if all(np.all(slip.test(*arguments)) for arguments in given):
                        return [Finding(slip.key, tr(slip.message))]
        return []

    def _straightened(self, tested: list[Finding]) -> list[Finding]:
        """Return a slip that the shapes prove, and what is still wrong once it is undone."""
        if tested and self.exercise.exact:
            return tested
        options = [
            (finding, Diagnosis(self.seen, self.exercise, trials))
            for finding, trials in straightened(self.exercise, self.trials)
        ]
        if not options:
            return tested
        finding, rest = min(options, key=lambda option: len(option[1].findings))
        self.details = example(self.failed[0]) if rest.details else []
        return [*(tested or [finding]), *rest.findings]

    def _notebook_variable(self) -> Finding | None:
        if not self.seen.variables:
            return None
        message = tr(
            "Your function reads the global `{variables}` from the notebook, but the check gives "
            "it other data. Use only its arguments: {names}.",
            variables="`, `".join(self.seen.variables),
            names=", ".join(self.exercise.arguments),
        )
        return Finding("global", message)

    def _fixed_size(self) -> Finding | None:
        if not (sizes := set(self.seen.constants) & set(self.exercise.sizes)):
            return None
        message = tr(
            "Your function has the number {size:g} fixed in its code, a size from the lesson's "
            "data. Take every size from the arguments.",
            size=max(sizes),
        )
        return Finding("fixed-size", message)

    def _measured(self) -> list[Finding]:
        """Say what is true of any wrong values of the right shape."""
        exercise = self.exercise
        measures = [Measure(exercise, self.trials, i) for i in range(len(exercise.numbers))]
        findings = [found for m in measures if not m.is_right and (found := m.finding())]
        for position in self.seen.unused[: len(exercise.arguments) * (not findings)]:
            if position < len(exercise.arguments):
                message = tr(
                    "Your function never uses its argument `{name}`.",
                    name=exercise.arguments[position],
                )
                findings.append(Finding("unused", message))
        *others, last = findings or [Finding("unknown", tr("The values are not right yet."))]
        notes = [tr("Your `{name}` is right.", name=m.name) for m in measures if m.is_right]
        explainer = Explainer(exercise, self.trials)
        notes += [
            tr("Your `{name}` is worked out rightly from your other values.", name=m.name)
            for place, m in enumerate(measures)
            if len(measures) > 1 and not m.is_right and explainer.follows(place)
        ]
        if len(self.failed) < len(self.trials):
            notes.append(tr("Your function is right for some other inputs."))
        return [*others, Finding(last.key, as_prose([last.message, *notes]))]
