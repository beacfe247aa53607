"""The answers that a student has given so far, and what is known about each."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from IPython.utils.capture import capture_output

from regression_kit.checking import Checker, Verdict
from regression_kit.checking.spec import Exercise, Function
from regression_kit.language import as_prose, tr
from regression_kit.notebook.answers import Answer, Cause, answer_behind
from regression_kit.notebook.scopes import Scope


class Desk:
    """Judges answers, and decides whose code runs. This is all that is needed outside IPython."""

    def __init__(self, course: Mapping[str, Exercise]) -> None:
        self.course, self.checker = course, Checker(course)
        self.is_checking = False
        self.in_lesson: set[str] = set()  # exercises that have been given to `with_stand_in`
        self.verdicts: dict[Cause, bool] = {}
        self._just_judged: tuple[Function, Answer, Verdict] | None = None
        self._announced: set[Cause] = set()

    def with_stand_in(self, function: Function, name: str) -> Function:
        answer = self.answer_for(function, name)
        self.in_lesson.add(name)
        self._announced.discard(Cause(name))
        verdict = self._judge(answer)
        is_fit = answer.passed and verdict.gives_arrays and not answer.scope
        result = answer.own if is_fit and answer.own else answer.function
        self._just_judged = result, answer, verdict
        return result

    def check(self, function: Function, name: str) -> Verdict:
        """Return the verdict. Straight after `with_stand_in`, it is the one reached there."""
        last, self._just_judged = self._just_judged, None
        if last and last[0] is function and last[1].name == name:
            _, answer, verdict = last
            if answer.version == answer.present_version():
                return verdict
        return self._judge(self.answer_for(function, name))

    def named(self, name: str, variables: Mapping[str, Any]) -> Function:
        """Return the function that a caller with these variables has for an exercise."""
        function = variables.get(name)
        return function if callable(function) else self.new_answer(name, None).function

    def answer_for(self, function: Function, name: str) -> Answer:
        known = answer_behind(function)
        if known and known.exercise is self.course[name]:
            return known
        return self.new_answer(name, known.own if known else function)

    def new_answer(
        self,
        name: str,
        own: Function | None,
        scope: Scope | None = None,
        problem: Verdict | None = None,
    ) -> Answer:
        if not own and not problem:
            message = tr(
                "No function `{name}` has been defined. Run the cell that defines it, and check "
                "the spelling after `def`.",
                name=name,
            )
            problem = Verdict("todo", message)
        return Answer(self.course[name], own, self._used, self.on_figure, scope, problem)

    def _judge(self, answer: Answer) -> Verdict:
        if answer.problem or not answer.own:
            return answer.problem or Verdict("todo", "")
        with self._checking():
            verdict = self.checker.check(answer.own, answer.name)
        answer.version = answer.present_version()
        passed = self.verdicts[Cause(answer.name, answer.version)] = verdict.status == "correct"
        answer.set_state(passed, stand_in=not passed and answer.name in self.in_lesson)
        if passed and answer.scope:
            answer.scope.keep(self.course)
        return replace(verdict, message=self.with_remarks(answer.name, verdict.message))

    @contextmanager
    def _checking(self) -> Iterator[None]:
        earlier, self.is_checking = self.is_checking, True
        try:
            with capture_output(stdout=False, stderr=False):  # what it would `display`
                yield
        finally:
            self.is_checking = earlier

    def _used(self, cause: Cause) -> None:
        if not self.is_checking:
            self.on_use(cause)

    def on_use(self, cause: Cause) -> None:
        if cause not in self._announced:
            self._announced.add(cause)
            print(notice({cause}))

    def on_figure(self, figure: Any) -> None:
        """A script shows its own figures."""

    def with_remarks(self, name: str, message: str) -> str:
        return message


def notice(causes: set[Cause], now_correct: frozenset[str] = frozenset()) -> str:
    """Return the warning for a result. `now_correct` are the answers that have passed since."""

    def listed(names: set[str]) -> str:
        return ", ".join(f"`{name}`" for name in sorted(names))

    kits = {cause.name for cause in causes if cause.version is None}
    own = {cause.name for cause in causes if cause.version is not None}
    sentences = ["⚠"]
    if kits:
        sentences.append(
            tr(
                "Not your own result: this cell rests on the kit's stand-in for {names}.",
                names=listed(kits),
            )
        )
    if own:
        sentences.append(
            tr(
                "This cell rests on a version of your {names} that has not passed its check.",
                names=listed(own),
            )
        )
    if kits | own <= now_correct:
        sentences.append(
            tr(
                "Your answer is correct now, but these results are older: run the cells from the "
                "exercise to here again."
            )
        )
    elif kits - now_correct:
        sentences.append(tr("Finish the exercise, then run the cells from there again."))
    else:
        sentences.append(tr("Run the check below the exercise, then the cells from there again."))
    return as_prose(sentences)
