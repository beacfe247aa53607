"""Find the place of a mistake that no slip explains, by editing a copy of the code."""

import ast
import copy
import inspect
import io
import textwrap
from collections.abc import Collection, Iterator, Sequence
from contextlib import redirect_stderr, redirect_stdout, suppress
from itertools import islice, product
from types import CodeType, FunctionType
from typing import Any

from regression_kit.checking.edits import EDITS
from regression_kit.checking.isolation import Isolated
from regression_kit.checking.limits import Stopped, limited
from regression_kit.checking.observations import Values
from regression_kit.checking.running import keeping_random_state
from regression_kit.checking.spec import Arguments, Exercise, File, Function
from regression_kit.checking.trials import numbers_in, quietly
from regression_kit.checking.values import same
from regression_kit.language import as_prose, tr

MOST_EDITS, MOST_LINES, SECONDS = 400, 4000, 1.0  # tried, run and spent, in one search


def locate(
    function: Function,
    exercise: Exercise,
    cases: Sequence[Arguments],
    expected: Sequence[Values],
    references: Collection[Function],
) -> str:
    """Return where one small edit makes the function right on every input, or else nothing."""
    student = Isolated(function, references)
    has_files = any(isinstance(argument, File) for argument in cases[0])
    if has_files or student.variables or not exercise.exact or exercise.draws:
        return ""
    if not (definition := _definition(student.function)):
        return ""
    inputs, output = list(zip(cases, expected, strict=True)), io.StringIO()

    def passes(edited: Function) -> bool:
        for i, (arguments, right) in enumerate(inputs):
            got = None
            with suppress(Exception):
                got = numbers_in(edited(*copy.deepcopy(arguments)), exercise)
            if not same(got, right, exercise.tolerance):
                inputs.insert(0, inputs.pop(i))  # it is likely to refute the next edit too
                return False
        return True

    with (
        keeping_random_state(),
        quietly(),
        redirect_stdout(output),
        redirect_stderr(output),
        suppress(Stopped, SystemExit),
        limited(SECONDS) as watch,
    ):
        for edited, node, advice in islice(_edited(student.function, definition), MOST_EDITS):
            if passes(edited):
                place = tr("One small change in line {line} would make it right.", line=node.lineno)
                return as_prose([place, tr(advice, code=ast.unparse(node))])
            if watch.steps > MOST_LINES:
                break
    return ""


def _definition(function: Function) -> ast.FunctionDef | None:
    """Return the function's code without its docstring and its printing, if it is fit to edit.

    An edit could make a `while` endless, or change what is done to a file that a string names.
    """
    if not isinstance(function, FunctionType) or function.__closure__:
        return None
    try:
        definition = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, SyntaxError):
        return None
    if not isinstance(definition, ast.FunctionDef):
        return None
    ast.increment_lineno(definition, function.__code__.co_firstlineno - 1)
    for holder, key in _places(definition):
        match holder[key]:
            case ast.Expr(ast.Constant() | ast.Call(ast.Name("print"))):
                holder[key] = ast.copy_location(ast.Pass(), holder[key])
    for node in ast.walk(definition):
        match node:
            case ast.While() | ast.Constant(str()):
                return None
    return definition


def _places(definition: ast.FunctionDef) -> list[tuple[Any, Any]]:
    """Return each statement and expression, as a list or a dict and its key there."""
    holders: list[tuple[Any, Any]] = []
    for node in ast.walk(definition):
        for field, value in ast.iter_fields(node):
            is_list = isinstance(value, list)
            holders += [(value, i) for i in range(len(value))] if is_list else [(vars(node), field)]
    return [(h, key) for h, key in holders if isinstance(h[key], ast.expr | ast.stmt)]


def _edited(function: Any, definition: ast.FunctionDef) -> Iterator[tuple[Function, Any, str]]:
    """Yield the function with each edit, the node that was replaced, and the edit's advice."""
    original = function.__code__
    names = list(dict.fromkeys(original.co_varnames + original.co_cellvars))
    definition.decorator_list = []
    module = ast.Module([definition], [])
    for (edit, advice), (holder, key) in product(EDITS, _places(definition)):
        node = holder[key]
        for replacement in edit(node, names):
            holder[key] = ast.fix_missing_locations(ast.copy_location(copy.copy(replacement), node))
            try:
                constants = compile(module, original.co_filename, "exec").co_consts
            except (SyntaxError, ValueError):  # such as a `break` moved out of its loop
                continue
            finally:
                holder[key] = node
            code = next(c for c in reversed(constants) if isinstance(c, CodeType))
            edited = FunctionType(code, function.__globals__, None, function.__defaults__)
            yield edited, node, advice
