"""Copy a student's function, so that calling it cannot touch their notebook."""

import copy
import dis
import site
import sysconfig
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache, partial
from numbers import Number
from pathlib import Path
from types import CellType, CodeType, FunctionType
from typing import Any, Literal

import numpy as np

from helpers.exercises.spec import Function

KIT = tuple(
    str(Path(__file__).parents[2] / name / "_")[:-1] for name in ("helpers", "regression_kit")
)
LIBRARIES = (
    "<frozen",
    sysconfig.get_path("stdlib"),
    str(Path(np.__file__).parents[1]),
    site.getusersitepackages(),
    *(folder for folder in site.getsitepackages() if folder.endswith("-packages")),
)
CHANGEABLE = (np.ndarray, list, dict, set, tuple, np.random.Generator, np.random.RandomState)


@cache
def author(filename: str) -> Literal["kit", "library", "student"]:
    """Return whose code a file holds."""
    if filename.startswith(KIT):
        return "kit"
    return "library" if filename.startswith(LIBRARIES) else "student"


def nested(code: CodeType) -> Iterator[CodeType]:
    """Yield the code, and that of each function or comprehension within it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


@lru_cache(maxsize=256)
def globals_read(code: CodeType) -> list[str]:
    steps = (step for inner in nested(code) for step in dis.get_instructions(inner))
    return list(dict.fromkeys(step.argval for step in steps if step.opname == "LOAD_GLOBAL"))


class Isolated:
    """`function` is a copy that has its own copies of the notebook variables that it names.

    `variables` are the names of those that hold data, and `helpers` are the functions among them.
    `constants` are the numbers written in its code, and `builtins` the other names.
    """

    def __init__(self, function: Function) -> None:
        self.variables: list[str] = []
        self.helpers: dict[str, Function] = {}
        self.builtins: set[str] = set()
        self.constants: set[float] = set()
        self._copies: dict[int, Any] = {}
        self.function = self._copy(function)

    def _copy(self, value: Any) -> Any:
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
            if name in notebook:
                namespace[name] = self._copy(value := notebook[name])
                if (
                    isinstance(value, (*CHANGEABLE, Number, Path, str))
                    and name not in self.variables
                ):
                    self.variables.append(name)
                elif callable(value):
                    self.helpers[name] = value
            else:
                self.builtins.add(name)
        return twin
