"""Copy a student's function, so that calling it cannot touch their notebook."""

import ast
import copy
import dis
import inspect
import sys
import textwrap
from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import lru_cache, partial
from numbers import Number
from pathlib import Path
from types import CellType, CodeType, FunctionType
from typing import Any

import numpy as np

from regression_kit.checking.authors import author
from regression_kit.checking.spec import Function

CHANGEABLE = (np.ndarray, list, dict, set, tuple, np.random.Generator, np.random.RandomState)


def nested(code: CodeType) -> Iterator[CodeType]:
    """Yield the code, and that of each function or comprehension within it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


@lru_cache(maxsize=256)
def _instructions(code: CodeType) -> list[dis.Instruction]:
    return [step for inner in nested(code) for step in dis.get_instructions(inner)]


def globals_read(code: CodeType) -> list[str]:
    names = (step.argval for step in _instructions(code) if step.opname == "LOAD_GLOBAL")
    return list(dict.fromkeys(names))


def unused_arguments(function: Function) -> list[int]:
    """Return the positions of the arguments that the function's code never reads."""
    if not isinstance(function, FunctionType):
        return []
    read = set()
    for step in _instructions(code := function.__code__):
        if "LOAD_FAST" in step.opname or step.opname == "LOAD_DEREF":
            read |= set(step.argval if isinstance(step.argval, tuple) else [step.argval])
    return [i for i, name in enumerate(code.co_varnames[: code.co_argcount]) if name not in read]


def is_empty(function: Function) -> bool:
    """Whether the body is only a docstring, `pass` or `...`."""
    try:
        definition = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, TypeError, SyntaxError):
        return False
    return isinstance(definition, ast.FunctionDef) and all(
        isinstance(line, ast.Pass)
        or (isinstance(line, ast.Expr) and type(line.value) is ast.Constant)
        for line in definition.body
    )


def unwrapped(value: Any) -> Any:
    """Return what a wrapper of the kit's runs."""
    while callable(value) and hasattr(value, "__wrapped__"):
        runs = value if isinstance(value, FunctionType) else type(value).__call__
        if not isinstance(runs, FunctionType) or author(runs.__code__.co_filename) != "kit":
            break
        value = value.__wrapped__
    return value


class Isolated:
    """`function` is a copy that has its own copies of the notebook variables that it names.

    `variables` are the names of those that hold data, and `helpers` are the functions among them.
    `constants` are the numbers written in its code, and `builtins` the other names.
    """

    def __init__(self, function: Function, references: Collection[Function] = ()) -> None:
        self.variables: list[str] = []
        self.helpers: dict[str, Function] = {}
        self.builtins: set[str] = set()
        self.constants: set[float] = set()
        self._copies: dict[int, Any] = {id(reference): reference for reference in references}
        self.function = self._copy(function)

    def _copy(self, value: Any) -> Any:
        value = unwrapped(value)
        if id(value) in self._copies:
            return self._copies[id(value)]
        if isinstance(value, FunctionType) and author(value.__code__.co_filename) == "student":
            return self._copy_function(value)
        if isinstance(value, partial):
            return partial(self._copy(value.func), *value.args, **value.keywords)
        if isinstance(value, CHANGEABLE):
            with suppress(TypeError, copy.Error):  # such as a list that holds a module
                return self._copies.setdefault(id(value), copy.deepcopy(value))
        return value

    def _copy_function(self, function: FunctionType) -> FunctionType:
        code, notebook = function.__code__, function.__globals__
        namespace = self._copies.setdefault(id(notebook), dict(notebook))
        cells = tuple(CellType() for _ in code.co_freevars)
        twin = self._copies[id(function)] = FunctionType(code, namespace, None, None, cells)
        twin.__defaults__ = tuple(map(self._copy, function.__defaults__ or ()))
        twin.__kwdefaults__ = self._copy(function.__kwdefaults__)
        twin.__dict__.update(function.__dict__)
        for cell, original in zip(cells, function.__closure__ or (), strict=True):
            with suppress(ValueError):  # a cell may be empty
                cell.cell_contents = self._copy(original.cell_contents)
        for inner in nested(code):
            self.constants |= {abs(c) for c in inner.co_consts if type(c) in (int, float)}
        for name in globals_read(code):
            if name in ("exit", "quit") and not isinstance(notebook.get(name), FunctionType):
                namespace[name] = sys.exit  # IPython's own would end the kernel
            elif name in notebook:
                namespace[name] = self._copy(value := notebook[name])
                if isinstance(value, (*CHANGEABLE, Number, Path, str)):
                    self.variables += [name] * (name not in self.variables)
                elif callable(value):
                    self.helpers[name] = unwrapped(value)
            else:
                self.builtins.add(name)
        return twin
