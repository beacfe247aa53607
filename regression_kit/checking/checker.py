"""Run an answer, and judge what it did."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from regression_kit.checking.diagnosis import Diagnosis
from regression_kit.checking.imitating import expected_values
from regression_kit.checking.isolation import Isolated
from regression_kit.checking.locating import locate
from regression_kit.checking.observations import Observation, Values
from regression_kit.checking.running import observe
from regression_kit.checking.spec import Arguments, Exercise, Function
from regression_kit.checking.trials import Trial, handed_over, quietly
from regression_kit.checking.verifying import problems
from regression_kit.language import as_prose, tr, tr_count

Status = Literal["correct", "wrong", "todo"]
MEASURED = {"unknown", "unused", "nan", "shape", "partly", "offset", "constant", "reordered"}


@dataclass(frozen=True)
class Verdict:
    """`slips` are short keys for the diagnoses. Unless `gives_arrays`, some results are lists."""

    status: Status
    message: str
    slips: tuple[str, ...] = ()
    gives_arrays: bool = True

    @property
    def slip(self) -> str:
        return self.slips[0] if self.slips else ""


class Checker:
    """Checks answers to a course's exercises. One seed gives the same inputs every time."""

    def __init__(self, course: Mapping[str, Exercise], seed: int = 2718) -> None:
        self.course, self.seed = course, seed
        self._prepared: dict[Exercise, tuple[Sequence[Arguments], list[Values]]] = {}

    def prepare(self, name: str) -> tuple[Sequence[Arguments], list[Values]]:
        """Return an exercise's inputs, and the values expected for each."""
        exercise = self.course[name]
        if exercise not in self._prepared:
            cases = exercise.cases(np.random.default_rng(self.seed))
            self._prepared[exercise] = cases, expected_values(exercise, cases)
        return self._prepared[exercise]

    def observe(self, function: Function, name: str) -> Observation:
        """Run the function on the exercise's inputs."""
        return observe(function, self.course[name], self.prepare(name)[0], self.course)

    def judge(self, seen: Observation) -> Verdict:
        """Return the verdict on an observation. None of the student's code runs here."""
        exercise, (cases, expected) = self.course[seen.name], self.prepare(seen.name)
        failure = seen.calls[-1].failure
        if len(seen.calls) != len(cases) and not failure:
            raise ValueError(f"{len(seen.calls)} calls were observed for {len(cases)} inputs.")
        is_blank = failure and "NotImplementedError" in failure.classes
        if is_blank or seen.is_empty or seen.calls[0].kind == "blank":
            message = tr(
                "Write your code in place of `raise NotImplementedError`, run that cell, then "
                'this one. For a nudge, run hint("{name}").',
                name=seen.name,
            )
            return Verdict("todo", message)
        with quietly(), handed_over(cases) as copies:
            trials = [
                Trial(exercise, *row) for row in zip(copies, expected, seen.calls, strict=False)
            ]
            diagnosis = Diagnosis(seen, exercise, trials)
        if not (findings := diagnosis.findings):
            message = tr_count(
                "It passed on {count} input.", "It passed on {count} inputs.", len(trials)
            )
            if exercise.no_loops and "sum" in seen.builtins:
                tip = tr(
                    "Python's own `sum` visits the samples one by one: `np.sum` is far faster."
                )
                message = as_prose([message, tip])
            return Verdict("correct", message, (), all(call.gives_arrays for call in seen.calls))
        message = findings[0].message
        if len(findings) > 1:
            listed = (f"({n}) {finding.message}" for n, finding in enumerate(findings, 1))
            message = as_prose(
                [tr("There are {count} things to mend.", count=len(findings)), *listed]
            )
        keys = tuple(dict.fromkeys(finding.key for finding in findings))
        return Verdict("wrong", "\n".join([message, *diagnosis.details]), keys)

    def check(self, function: Function, name: str) -> Verdict:
        """Run and judge a function. If it fails, say through which exercise or in which line."""
        verdict = self.judge(self.observe(function, name))
        if verdict.status == "correct" or verdict.slip in ("kit", "loop", "slow", "memory"):
            return verdict
        for other, helper in Isolated(function).helpers.items():
            if other == name or other not in self.course or helper is self.course[other].reference:
                continue
            earlier = self.judge(self.observe(helper, other))
            if earlier.status == "todo":
                message = tr(
                    "Your function calls `{name}`, which you have not written yet. Do that "
                    "exercise first.",
                    name=other,
                )
                return Verdict("wrong", message, ("earlier",))
            # With other arguments, it is a helper that only shares the exercise's name.
            if earlier.slip not in ("", "loop", "kit", "signature"):
                message = tr(
                    "Your function calls your `{name}`, which is not right yet. Mend that first.",
                    name=other,
                )
                return Verdict("wrong", message, ("earlier",))
        return self._located(verdict, function, name)

    def _located(self, verdict: Verdict, function: Function, name: str) -> Verdict:
        """Add the place of the mistake to a verdict that has only measured it."""
        if not verdict.slips or not MEASURED.issuperset(verdict.slips):
            return verdict
        references = [exercise.reference for exercise in self.course.values()]
        place = locate(function, self.course[name], *self.prepare(name), references)
        said, *details = verdict.message.split("\n")
        return replace(verdict, message="\n".join([as_prose([said, place]), *details]))

    def verify(self, name: str) -> list[str]:
        """Return what is wrong with an exercise itself: nothing, if it is fit to hand out."""
        return list(problems(self.course[name], self.prepare(name), self.observe, self.judge))
