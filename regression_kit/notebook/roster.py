"""The present answer to each exercise in a notebook, as its cells define and change them."""

from collections.abc import Iterator, Mapping
from types import FunctionType, ModuleType
from typing import Any

from regression_kit.checking import Verdict
from regression_kit.checking.spec import Exercise, Function
from regression_kit.checking.syntax import full_width_advice
from regression_kit.exercises import lesson_of
from regression_kit.language import as_prose, tr
from regression_kit.notebook.answers import Answer, Cause, answer_behind
from regression_kit.notebook.cells import DECLARATION, Cell
from regression_kit.notebook.desk import Desk
from regression_kit.notebook.flow import ABSENT, Flow, Held
from regression_kit.notebook.objects import Namespace, reach
from regression_kit.notebook.scopes import Binding, Scope, Variables, rehomed
from regression_kit.notebook.showing import GREY, RED, Figures, show
from regression_kit.notebook.trying import Trial, describe_syntax


class Roster(Desk):
    """The desk of a notebook. An exercise's name there always holds its answer's `function`."""

    def __init__(
        self, course: Mapping[str, Exercise], namespace: Namespace, figures: Figures
    ) -> None:
        super().__init__(course)
        self.namespace, self.figures = namespace, figures
        self.answers: dict[str, Answer] = {}
        self.flow = Flow(namespace, self._on_rebinding)
        self.cell: Cell | None = Cell("")  # the one that is running
        self._variables = Variables(self.flow)
        self._cells: dict[str, Cell] = {}  # where each answer was last written
        self._remarks: dict[str, str] = {}
        self._checked: set[str] = set()
        self._set_aside: dict[str, Answer] = {}  # while a declaration uses their names

    def read(self, source: str, id: str | None = None) -> Cell:
        cell = Cell(source, id)
        # A syntax error is excused in any lesson's exercise, as this notebook may borrow one.
        here = {name: e for name, e in self.course.items() if cell.error or self._is_here(name)}
        cell.answers = cell.find_answers(here, self._cells)
        return cell

    def _is_here(self, name: str) -> bool:
        """Whether this may be the notebook's exercise. Other lessons' names are free."""
        lessons = set(map(lesson_of, self.in_lesson)) - {None}
        return not lessons or lesson_of(name) in {None, *lessons} or name in self._checked

    def with_stand_in(self, function: Function, name: str) -> Function:
        """The first call tells which lesson this is. Other lessons' answers become helpers."""
        self.in_lesson.add(name)
        for other in [other for other in self.answers if not self._is_here(other)]:
            answer, cell = self.answers.pop(other), self._cells.pop(other, Cell(""))
            cell.answers.discard(other)
            home = answer.scope.globals if answer.scope else {}
            held = Held(rehomed(answer.own or ABSENT, home, self.namespace), frozenset())
            self.flow.put(other, held)
            self._follow({other: self._variables.note(other, cell, held)})
        return super().with_stand_in(function, name)

    def begin_cell(self, cell: Cell) -> None:
        self.cell, self._just_judged = cell, None
        self.flow.begin_cell()

    def end_cell(self) -> None:
        """Put back each function that the cell overwrote. Its own later lines had the value."""
        self.flow.end_statement()
        self.cell = None
        for name, answer in list(self.answers.items()):
            if self._is_overwritten(name):
                self._install(answer)
                self._say_overwritten(name)
        while self._set_aside:
            name, old = self._set_aside.popitem()
            self._install(self.new_answer(name, old.own, old.scope, old.problem))

    def _is_overwritten(self, name: str) -> bool:
        return (
            name in self.answers and name in self.namespace and not callable(self.namespace[name])
        )

    def is_at_stake(self, cell: Cell) -> bool:
        """Whether anything in this cell could come to need a notice."""
        answers = self.answers.values()
        if cell.names & {"get_ipython", "with_stand_in"} or any(
            cell.binds & {answer.name, *answer.reads} for answer in answers
        ):
            return True
        parts = [*cell.names, *reach(map(self.namespace.get, cell.names), self.namespace)]
        return bool(self.standing(self.flow.causes(parts))) or (
            not all(answer.passed for answer in answers) and any(map(self._may_answer, parts))
        )

    def _may_answer(self, part: Any) -> bool:
        """Whether using this could run an answer: it is one, a helper in its cell, or lazy."""
        if isinstance(part, FunctionType):
            return part.__module__ == "__main__" and part.__globals__ is not self.namespace
        return isinstance(part, Iterator)

    def named(self, name: str, variables: Mapping[str, Any] | None = None) -> Any:
        """Return the function for an exercise. Any other name gives its value, or else itself."""
        value = self.namespace.get(name, name)
        if callable(value) or name not in self.course:
            return value
        if self._is_overwritten(name):
            return self.answers[name].function
        return super().named(name, variables or {})

    def standing(self, causes: set[Cause]) -> set[Cause]:
        """Leave out the versions that have passed since they were used."""
        return {c for c in causes if not self.verdicts.get(c) and self._is_here(c.name)}

    def on_use(self, cause: Cause) -> None:
        self.flow.rest_on(cause)

    def on_figure(self, figure: Any) -> None:
        if self.cell and not self.is_checking:
            self.figures.expect(figure)

    def with_remarks(self, name: str, message: str) -> str:
        first, newline, rest = message.partition("\n")
        remarks = [first, self._remarks.pop(name, "")]
        if (answer := self.answers.get(name)) and answer.passed and answer.scope:
            called = (answer.reads - answer.scope.own) & self.answers.keys()
            if lent := [f"`{n}`" for n in sorted(called) if self.answers[n].is_standing_in]:
                text = tr(
                    "It calls the kit's stand-in for {names}, so its results are not yet all your "
                    "own.",
                    names=", ".join(lent),
                )
                remarks.append(text)
        return as_prose(remarks) + newline + rest

    def answer_for(self, function: Function, name: str) -> Answer:
        self._checked.add(name)
        present = self.answers.get(name)
        if present and function is present.own and present.exercise is self.course[name]:
            return present
        answer = super().answer_for(function, name)
        is_named = self.namespace.get(name) is function and function is not answer.function
        if is_named and function is not self.course[name].reference:
            answer = self._adopt(name, answer.own)
        return answer

    def _adopt(self, name: str, own: Function | None) -> Answer:
        """Take as the answer a function that no answer's cell was seen to define."""
        home = getattr(own, "__globals__", None)
        scopes = [a.scope for a in self.answers.values() if a.scope and a.scope.globals is home]
        scope = scopes[0] if scopes else Scope(self._variables, self.cell or Cell(""))
        return self._install(self.new_answer(name, scope.take(own), scope))

    def _install(self, answer: Answer) -> Answer:
        self.answers[answer.name] = answer
        self.flow.put(answer.name, Held(answer.function, frozenset()))
        self._update(answer)
        return answer

    def _update(self, answer: Answer) -> None:
        """Bring the answer's helpers up to date. If that makes it new code, it is unchecked."""
        if answer.scope and answer.own:
            answer.reads = answer.scope.link(answer.own)
            if answer.version != (version := answer.present_version()):
                answer.version = version
                passed = self.verdicts.get(Cause(answer.name, version))
                answer.set_state(passed, passed is False and answer.name in self.in_lesson)
                if passed:
                    answer.scope.keep(self.course)

    def _follow(self, changes: Mapping[str, Binding | None]) -> None:
        for answer in list(self.answers.values()):
            if answer.scope and (names := (answer.reads & changes.keys())):
                for name in names - self.answers.keys():
                    answer.scope.follow(name, changes[name])
                self._update(answer)

    def _on_rebinding(self, rebound: dict[str, Held]) -> None:
        cell, changes = self.cell or Cell(""), dict[str, Binding | None]()
        for name, held in rebound.items():
            if self._is_overwritten(name):
                continue
            if name in self.answers:
                self._on_overwriting(self.answers[name], cell)
            elif (answer := answer_behind(self.namespace.get(name))) and answer.name == name:
                self._install(answer)
            changes[name] = None if name in self.answers else self._variables.note(name, cell, held)
        # An answer that is new is put in place quietly, so its callers are always looked at.
        self._follow(dict.fromkeys(self._moved(), None) | changes)

    def _moved(self) -> set[str]:
        """Return the exercises of which some other answer still has an older function."""
        return {
            name
            for caller in self.answers.values()
            for name in caller.reads & self.answers.keys()
            if caller.scope and name not in caller.scope.own
            if caller.scope.globals.get(name) is not self.answers[name].function
        }

    def _on_overwriting(self, answer: Answer, cell: Cell) -> None:
        name, value = answer.name, self.namespace.get(answer.name, ABSENT)
        other = answer_behind(value)
        is_supplied = value is self.course[name].reference and name not in self.in_lesson
        if DECLARATION.search(cell.source):
            self._set_aside[name] = self.answers.pop(name)
        elif value is ABSENT or is_supplied:
            del self.answers[name]
        elif other and other.name == name:
            self._install(other)
        else:
            self._adopt(name, value)

    def _say_overwritten(self, name: str) -> None:
        text = tr(
            "`{name} = ...` overwrote your function `{name}` with a value. The function has been "
            "put back: give the value another name.",
            name=name,
        )
        self._remarks[name] = text
        show(text, GREY)

    def run_answer(self, cell: Cell, filename: str) -> Any:
        """Run a cell that answers an exercise, in a scope of its own."""
        earlier = {name: self.answers[name].scope for name in cell.answers & self.answers.keys()}
        self._fail(cell)
        if cell.error:
            show(self._problem(cell, min(cell.answers), []).message, RED)
            return None
        self._variables.withdraw(cell.answers)
        scope = Scope(self._variables, cell)
        for name, old in earlier.items():
            if old and old.cell.definition(name) == cell.definition(name):
                scope.kept |= {n: b for n, b in old.kept.items() if n not in cell.binds | old.own}
        scope.globals.update({name: kept.value for name, kept in scope.kept.items()})
        trial = Trial(scope, self.flow, filename, self.answers)
        try:
            return trial.run(lambda: self._take_answers(scope))
        finally:
            self._finish_answer(trial)

    def _fail(self, cell: Cell, failures: list[str] | None = None) -> None:
        """Until the cell defines its answers, there are none: older ones no longer count."""
        for name in cell.answers:
            problem = self._problem(cell, name, failures or [])
            if failures is None or not self.answers[name].own:
                self._install(self.new_answer(name, None, problem=problem))
            if name in cell.functions or name not in self._cells:
                self._cells[name] = cell

    def _problem(self, cell: Cell, name: str, failures: list[str]) -> Verdict:
        if cell.error:
            line = getattr(cell.error, "lineno", None) or 1
            text = tr(
                "The cell that defines `{name}` did not run, because of a syntax error in line "
                "{line}.",
                name=name,
                line=line,
            )
            text = as_prose([text, full_width_advice(str(cell.error))])
            return Verdict("wrong", f"{text}\n{describe_syntax(cell.error)}", ("syntax",))
        if name in cell.functions or not cell.functions:
            text = tr(
                "The cell for `{name}` did not define that function when it last ran. Mend it, "
                "and run it again.",
                name=name,
            )
            return Verdict("wrong", "\n".join([text, *failures[:1]]), ("undefined",))
        text = tr(
            "The cell for `{name}` defines {others} but not `{name}`. Mend the name after `def`, "
            "and run that cell again.",
            name=name,
            others=", ".join(f"`{other}`" for other in cell.functions),
        )
        return Verdict("wrong", text, ("misspelt",))

    def _take_answers(self, scope: Scope) -> None:
        for name in scope.cell.answers & scope.own:
            value, answer = scope.globals.get(name), self.answers[name]
            if callable(value) and value is not answer.own and value is not answer.function:
                self._install(self.new_answer(name, value, scope))
            else:
                self._update(answer)

    def _finish_answer(self, trial: Trial) -> None:
        scope, cell = trial.scope, trial.scope.cell
        self._fail(cell, trial.failures)
        answers = [self.answers[name] for name in sorted(cell.answers)]
        for answer in answers:
            if answer.problem:
                show(answer.problem.message.partition("\n")[0], RED)
                continue
            if not callable(scope.globals.get(answer.name)):
                self._say_overwritten(answer.name)
            scope.globals[answer.name] = answer.own
            self._update(answer)
        self.flow.end_statement()
        changes, hidden = dict[str, Binding | None](), []
        for name in sorted(
            scope.own & scope.globals.keys() - cell.answers - {"__warningregistry__"}
        ):
            binding = changes[name] = Binding(name, value := scope.globals[name], cell)
            causes = () if isinstance(value, FunctionType | ModuleType) else trial.causes[name]
            if name in self.answers or not self._variables.offer(binding, frozenset(causes)):
                hidden += [f"`{name}`"] * (name in cell.binds and name != "_")
        self._follow(changes)
        if hidden:
            show(
                tr(
                    "Other cells keep their own {names}. What you set here holds only in this "
                    "cell and its functions.",
                    names=", ".join(hidden),
                ),
                GREY,
            )
