"""Run an answer's cell, so that nothing in it can stop the lesson or the kernel."""

import ast
import copy
import linecache
import traceback
from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from regression_kit.checking.authors import author_of
from regression_kit.checking.limits import Stopped, TooLarge, TooSlow, WantsInput, limited
from regression_kit.language import tr
from regression_kit.notebook.answers import Answer, Cause
from regression_kit.notebook.flow import ABSENT, Flow
from regression_kit.notebook.objects import reach
from regression_kit.notebook.scopes import Scope
from regression_kit.notebook.showing import RED, show
from regression_kit.notebook.steps import Step, bound_by, read_by

CHECKS = {"check", "progress", "with_stand_in"}
CHANGEABLE = (np.ndarray, list, dict, set, np.random.Generator)
MAGIC_SECONDS = 60.0  # %timeit and %pip are slow by nature
AFTER_A_STOP = 0.5  # seconds: the next line most likely calls the same endless function


class UnfinishedError(AssertionError):
    """Raised in strict marking, so that nbval fails the notebook."""


class Trial:
    """One run of an answer's cell. `failures` has a message for each statement that failed."""

    def __init__(
        self, scope: Scope, flow: Flow, filename: str, answers: Mapping[str, Answer]
    ) -> None:
        self.scope, self._flow, self._filename, self._answers = scope, flow, filename, answers
        self.causes = defaultdict[str, set[Cause]](set)  # of each variable that it sets
        self.failures: list[str] = []
        self._seconds: float | None = None

    def run(self, after_each: Callable[[], None]) -> Any:
        """Run each statement, even after one has failed. Return the value of the last."""
        value = None
        for statement in self.scope.cell.tree.body:
            names = self._names_in(statement)
            self._lend_copies(borrowed := names - self.scope.own)
            self._flow.steps.append(step := Step(reads=borrowed))
            self._flow.enter(len(self._flow.steps) - 1)
            causes = self._own_causes(names)
            before, bound = dict(self.scope.globals), set()
            try:
                value = self._execute(statement)
                bound = bound_by(statement) & self.scope.globals.keys()
            except (KeyboardInterrupt, UnfinishedError):
                raise
            except BaseException as error:
                value = None
                self.failures.append(self._describe(error, statement))
                show(self.failures[-1], RED)
            finally:
                now = self.scope.globals.items()
                bound |= {name for name, new in now if before.get(name, ABSENT) is not new}
                self.scope.own |= bound
                self.causes.update(dict.fromkeys(bound, causes | step.causes))
                after_each()
        return value

    def _names_in(self, statement: ast.stmt) -> set[str]:
        names = read_by(statement)
        parts = reach([self.scope.globals.get(name) for name in names], self.scope.globals)
        return names | {part for part in parts if isinstance(part, str)}

    def _own_causes(self, names: set[str]) -> set[Cause]:
        """Return what the cell's own variables rest on. An answer's is its present version."""
        own = names & self.scope.own
        tried = (self._answers[name] for name in own & self.scope.cell.answers)
        causes = {Cause(answer.name, answer.version) for answer in tried}
        return causes.union(*(self.causes[name] for name in own))

    def _lend_copies(self, names: set[str]) -> None:
        """Have a line that tries the answer out work on copies of the lesson's data."""
        variables, notebook = self.scope.globals, self._flow.namespace
        for name in names:
            if isinstance(value := variables.get(name), CHANGEABLE) and value is notebook.get(name):
                with suppress(TypeError, copy.Error):  # such as a list that holds a module
                    variables[name] = copy.deepcopy(value)

    def _execute(self, statement: ast.stmt) -> Any:
        if isinstance(statement, ast.Expr):
            code = compile(ast.Expression(statement.value), self._filename, "eval")
        else:
            code = compile(ast.Module([statement], []), self._filename, "exec")
        with limited(self._limit(statement)):
            return eval(code, self.scope.globals)

    def _limit(self, statement: ast.stmt) -> float | None:
        is_slow = read_by(statement) & {"get_ipython", *CHECKS}
        return MAGIC_SECONDS if is_slow else self._seconds

    def _describe(self, error: BaseException, statement: ast.stmt) -> str:
        line = statement.lineno
        if isinstance(error, TooSlow):
            self._seconds = AFTER_A_STOP
            text = tr(
                "Line {line} of this cell was stopped, because it ran too long. Does a loop never"
                " end?",
                line=line,
            )
        elif isinstance(error, TooLarge):
            text = tr(
                "Line {line} of this cell was stopped, because it was filling the memory.",
                line=line,
            )
        elif isinstance(error, WantsInput):
            text = tr(
                "Line {line} of this cell was stopped, because it waits for typing. An answer "
                "takes its inputs as arguments.",
                line=line,
            )
        elif isinstance(error, SystemExit):
            text = tr(
                "Line {line} of this cell calls `exit()`, which would end the notebook. Remove "
                "it: a function ends with `return`.",
                line=line,
            )
        else:
            text = tr("Line {line} of this cell failed.", line=line)
        lines = [
            f"{number:>3}  {linecache.getline(frame.f_code.co_filename, number).strip()}"
            for frame, number in traceback.walk_tb(error.__traceback__)
            if author_of(frame) == "student"
        ]
        if not isinstance(error, Stopped | SystemExit):
            lines.append(f"{type(error).__name__}: {error}"[:400].removesuffix(": "))
        return "\n".join([text, *list(dict.fromkeys(lines))[-5:]])


def describe_syntax(error: Exception) -> str:
    """Return Python's account of a syntax error: the line, a pointer and the reason."""
    lines = traceback.format_exception_only(error)
    return "".join(line for line in lines if not line.startswith('  File "')).rstrip()
