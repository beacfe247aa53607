"""Check source as a notebook would hold it."""

import linecache
import textwrap

import numpy as np

from regression_kit.checking import Checker
from regression_kit.exercises import catalogue

CHECKER = Checker(catalogue())


def notebook(source, **variables):
    source, name = textwrap.dedent(source), f"cell-{hash(source)}"
    linecache.cache[name] = len(source), None, source.splitlines(keepends=True), name
    namespace = {"np": np, **variables}
    exec(compile(source, name, "exec"), namespace)
    return namespace


def verdict_on(name, source, **variables):
    return CHECKER.check(notebook(source, **variables)[name], name)
