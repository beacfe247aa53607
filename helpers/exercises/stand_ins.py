"""Keep a lesson running past an unfinished exercise, and say which results are not yours."""

import ast
from collections.abc import Iterator
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from helpers.exercises import running
from helpers.exercises.catalogue import find
from helpers.exercises.feedback import box, name_of
from helpers.exercises.judging import judge
from helpers.exercises.spec import Function
from helpers.exercises.wrappers import AsArrays, StandIn, unwrapped


def with_stand_in(function: Function, name: str | None = None) -> Function:
    """Return your function, or the kit's version while the lesson cannot run on yours.

    That is while yours is blank, raises an error, changes its arguments or returns the wrong kind
    of thing. Each cell whose results rest on a stand-in says so.
    """
    exercise = find(name_of(function, name))
    function = unwrapped(function)
    if (verdict := judge(function, exercise)).usable:
        return function if verdict.gives_arrays else AsArrays(exercise, function)
    _notices.watch()
    return StandIn(exercise, function, _notices.used)


class Notices:
    """Follows stand-ins' results from cell to cell, by the variables that each cell sets."""

    def __init__(self) -> None:
        self._shell: Any = None
        self._in_this_cell: set[str] = set()
        self._behind: dict[str, set[str]] = {}  # variable: the stand-ins that its value rests on

    def watch(self) -> None:
        if (shell := get_ipython()) and shell is not self._shell:
            self._shell, self._in_this_cell, self._behind = shell, set(), {}
            shell.events.register("post_run_cell", self._after_cell)

    def used(self, name: str) -> None:
        if running.is_checking():
            return
        if not self._shell and name not in self._in_this_cell:
            print(_notice({name}))
        self._in_this_cell.add(name)

    def _after_cell(self, result: Any) -> None:
        names, self._in_this_cell = self._in_this_cell, set()
        if result is None or result.error_before_exec:
            return
        assigned: set[str] = set()
        for variable, is_set in _variables(
            ast.parse(self._shell.transform_cell(result.info.raw_cell))
        ):
            if is_set:
                assigned.add(variable)
            elif variable not in assigned:
                names |= self._behind.get(variable, set())
        self._behind.update(dict.fromkeys(assigned, names))
        if names:
            text = _notice(names)
            display({"text/plain": text, "text/html": box("", text, "#E69F00")}, raw=True)


def _notice(names: set[str]) -> str:
    listed = ", ".join(f"`{name}`" for name in sorted(names))
    return (
        f"⚠ Not your own result: this cell rests on the kit's stand-in for {listed}. "
        "Finish that exercise, then run the cells from there again."
    )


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
