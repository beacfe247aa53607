"""Answers as students write them, a module for each lesson."""

import importlib
import pkgutil
from collections.abc import Callable

from regression_kit.checking.spec import Function

RIGHT: list[tuple[str, Function]] = []
WRONG: list[tuple[str, str, Function]] = []


def right(exercise: str) -> Callable[[Function], Function]:
    """Record an answer that must be accepted."""

    def record(function: Function) -> Function:
        RIGHT.append((exercise, function))
        return function

    return record


def wrong(exercise: str, slip: str) -> Callable[[Function], Function]:
    """Record an answer that must be refused, with the keys of its slips, joined by "+"."""

    def record(function: Function) -> Function:
        WRONG.append((exercise, slip, function))
        return function

    return record


for module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{module.name}")
