"""Join a roster to the running IPython, which tells it of each cell and lets it rewrite them."""

import ast
import builtins
import sys
import traceback
from functools import cache
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from regression_kit.exercises import catalogue
from regression_kit.notebook.cells import Cell
from regression_kit.notebook.desk import Desk, notice
from regression_kit.notebook.roster import Roster
from regression_kit.notebook.showing import AMBER, Figures, show
from regression_kit.notebook.steps import HOOK, Cutter, hook, own_nodes, read_by
from regression_kit.notebook.trying import CHECKS


def desk() -> Desk:
    """Return the desk of the running IPython, or the one that serves outside it."""
    return _desk_of(get_ipython())


@cache
def _desk_of(shell: Any) -> Desk:
    return Session(shell).roster if shell else Desk(catalogue())


class Session:
    """A rewritten cell reaches this object by the built-in name `HOOK`."""

    display = staticmethod(display)

    def __init__(self, shell: Any) -> None:
        self.roster = Roster(catalogue(), shell.user_ns, Figures(shell))
        self._shell, self.flow = shell, self.roster.flow
        self._is_rewritten = True
        setattr(builtins, HOOK, self)
        shell.input_transformers_cleanup.insert(0, _Silencer(self.roster))
        shell.ast_transformers.append(self)
        shell.events.register("pre_run_cell", self._before_cell)
        shell.events.register("post_run_cell", self._after_cell)

    def _before_cell(self, info: Any) -> None:
        if not is_nested():
            self.roster.end_cell()  # a widget, or a cell whose ending was interrupted
            self.roster.begin_cell(self.roster.read(info.raw_cell, getattr(info, "cell_id", None)))
            self._is_rewritten = False

    def _after_cell(self, _result: Any) -> None:
        roster = self.roster
        if is_nested() or not roster.cell:
            return
        roster.end_cell()
        roster.figures.finish_cell()
        if causes := roster.standing(self.flow.of_cell):
            correct = frozenset(name for name, answer in roster.answers.items() if answer.passed)
            show(notice(causes, correct), AMBER)

    def visit(self, tree: ast.Module) -> ast.Module:
        """Rewrite the running cell. IPython calls this for the code within a magic too."""
        cell = self.roster.cell
        if not cell or self._is_rewritten:
            self.flow.read(read_by(tree) if cell else ())
            return tree
        if cell.answers and cell.is_wrapped and not (cell.error or is_nested()):
            return tree  # the magic will bring its code here
        self._is_rewritten = True
        if cell.answers:
            return ast.fix_missing_locations(ast.Module([ast.Expr(hook("run_answer"))], []))
        for statement in tree.body:
            self._rewrite_checks(statement, is_last=statement is tree.body[-1])
        cutter = Cutter(self.flow.steps)
        return ast.Module(cutter.cut(tree.body, finely=self.roster.is_at_stake(cell)), [])

    def run_answer(self) -> Any:
        cell, filename = self.roster.cell or Cell(""), sys._getframe(1).f_code.co_filename
        if cell.is_wrapped:  # a magic keeps no text for its code, or numbers the lines afresh
            filename = self._shell.compile.cache(cell.source.lstrip(), self._shell.execution_count)
        return self.roster.run_answer(cell, filename)

    def _rewrite_checks(self, statement: ast.stmt, is_last: bool) -> None:
        """Let a check name an answer that was never defined, and show it on any line."""
        for node in [node for node in own_nodes(statement) if isinstance(node, ast.Call)]:
            called = getattr(node.func, "id", "") or getattr(node.func, "attr", "")
            if called not in CHECKS:
                continue
            for place, given in enumerate(node.args):
                is_listed = called == "progress" and place > 0
                if (
                    isinstance(given, ast.Name)
                    and (is_listed or given.id in self.roster.course)
                    and given.id in read_by(statement)
                ):
                    call = hook("roster.named", ast.Constant(given.id))
                    node.args[place] = ast.copy_location(call, given)
            is_bare = isinstance(statement, ast.Expr) and statement.value is node
            if is_bare and not is_last and called != "with_stand_in":
                statement.value = ast.copy_location(hook("display", node), node)  # type: ignore[attr-defined]


class _Silencer:
    """Keeps IPython from raising an answer's syntax error, which would stop Run All."""

    has_side_effects = True  # so that it is not asked whether a console's input is complete

    def __init__(self, roster: Roster) -> None:
        self._roster = roster

    def __call__(self, lines: list[str]) -> list[str]:
        if is_nested():
            return lines
        cell = self._roster.read("".join(lines))
        return ["pass\n"] if cell.error and cell.answers else lines


def is_nested() -> bool:
    """Whether a cell's code is running, as when a magic runs another cell within it."""
    return any(
        frame.f_code.co_name == "run_code" and frame.f_globals.get("__package__") == "IPython.core"
        for frame, _ in traceback.walk_stack(sys._getframe())
    )
