"""Keep a lesson running past an unfinished exercise, and say which results are not yours."""

import ast
from collections.abc import Iterator
from functools import partial
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from helpers.exercises import running
from helpers.exercises.catalogue import find
from helpers.exercises.feedback import box, name_of
from helpers.exercises.judging import judge
from helpers.exercises.spec import Function
from helpers.exercises.wrappers import OwnAnswer, StandIn, unwrapped

Source = tuple[str, bool]  # an unfinished exercise, and whether the student's own code ran


def with_stand_in(function: Function, name: str | None = None) -> Function:
    """Return your function, or the kit's version while the lesson cannot run on yours.

    That is while yours is blank, raises an error, changes its arguments or returns the wrong kind
    of thing. Each cell that rests on a stand-in, or on a wrong answer, says so.
    """
    exercise = find(name_of(function, name))
    function = unwrapped(function)
    verdict = judge(function, exercise)
    if verdict.status == "correct":
        return function if verdict.gives_arrays else OwnAnswer(exercise, function, lambda: None)
    _notices.watch()
    wrapper = OwnAnswer if verdict.usable else StandIn
    return wrapper(exercise, function, partial(_notices.used, (exercise.name, verdict.usable)))


class Notices:
    """Follows unfinished exercises' results from cell to cell, through their variables."""

    def __init__(self) -> None:
        self._shell: Any = None
        self._in_this_cell: set[Source] = set()
        self._behind: dict[str, set[Source]] = {}  # variable: what its value rests on

    def watch(self) -> None:
        if (shell := get_ipython()) and shell is not self._shell:
            self._shell, self._in_this_cell, self._behind = shell, set(), {}
            shell.events.register("post_run_cell", self._after_cell)

    def used(self, source: Source) -> None:
        if running.is_checking():
            return
        if not self._shell and source not in self._in_this_cell:
            print(_notice({source}))
        self._in_this_cell.add(source)

    def _after_cell(self, result: Any) -> None:
        sources, self._in_this_cell = self._in_this_cell, set()
        if result is None or result.error_before_exec:
            return
        assigned: set[str] = set()
        for variable, is_set in _variables(
            ast.parse(self._shell.transform_cell(result.info.raw_cell))
        ):
            if is_set:
                assigned.add(variable)
            elif variable not in assigned:
                sources |= self._behind.get(variable, set())
        self._behind.update(dict.fromkeys(assigned, sources))
        if sources:
            text = _notice(sources)
            display({"text/plain": text, "text/html": box("", text, "#E69F00")}, raw=True)


def _notice(sources: set[Source]) -> str:
    kits, own = (
        ", ".join(f"`{name}`" for name, is_own in sorted(sources) if is_own == wanted)
        for wanted in (False, True)
    )
    text = f" Not your own result: this cell rests on the kit's stand-in for {kits}." * bool(kits)
    text += f" This cell uses your {own}, which has not passed its check." * bool(own)
    return f"⚠{text} Finish the exercise, then run the cells from there again."


def _variables(node: ast.AST) -> Iterator[tuple[str, bool]]:
    """Yield each variable that the code names and whether it sets it, in the order of running."""
    if isinstance(node, ast.Name):
        yield node.id, isinstance(node.ctx, ast.Store)
    elif isinstance(node, ast.FunctionDef):
        yield node.name, True
    elif isinstance(
        node, ast.Lambda | ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp
    ):
        inner = [pair for child in ast.iter_child_nodes(node) for pair in _variables(child)]
        local = {name for name, is_set in inner if is_set}
        yield from (pair for pair in inner if pair[0] not in local)
    elif isinstance(node, ast.arg):
        yield node.arg, True
    else:
        children = list(ast.iter_child_nodes(node))
        for child in reversed(children) if isinstance(node, ast.Assign) else children:
            yield from _variables(child)


_notices = Notices()
