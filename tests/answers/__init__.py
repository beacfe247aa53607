"""Answers as students write them, a module for each lesson."""

import importlib
import pkgutil

RIGHT = []
WRONG = []


def right(exercise):
    """Record an answer that must be accepted."""

    def record(function):
        RIGHT.append((exercise, function))
        return function

    return record


def wrong(exercise, slip):
    """Record an answer that must be refused, with the keys of its slips, joined by "+"."""

    def record(function):
        WRONG.append((exercise, slip, function))
        return function

    return record


for module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{module.name}")
