"""Imports run one way: notebooks, then helpers, then regression_kit, with no cycles."""

import ast
import graphlib
from functools import cache
from importlib.util import resolve_name

import pytest

from tests.kit import ROOT


def modules():
    files = [file for top in ("helpers", "regression_kit") for file in (ROOT / top).rglob("*.py")]
    names = (".".join(file.relative_to(ROOT).with_suffix("").parts) for file in files)
    return {name.removesuffix(".__init__"): file for name, file in zip(names, files, strict=True)}


@cache
def imports():
    """Return what each module imports, at its top or inside a function."""
    known, graph = modules(), {}
    for name, file in known.items():
        package = ".".join(file.relative_to(ROOT).parts[:-1])
        found = set()
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                found |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                home = resolve_name("." * node.level + (node.module or ""), package)
                parts = (f"{home}.{alias.name}" for alias in node.names)
                found |= {part if part in known else home for part in parts}
        graph[name] = found
    return graph


@pytest.mark.parametrize(
    ("lower", "upper"),
    [("regression_kit", ("helpers", "tools", "tests")), ("helpers", ("tools", "tests"))],
)
def test_no_package_imports_one_above_it(lower, upper):
    inside = {name: found for name, found in imports().items() if name.startswith(lower)}
    assert len(inside) > 10
    assert not [(n, m) for n, found in inside.items() for m in found if m.split(".")[0] in upper]


def test_no_modules_import_each_other():
    graphlib.TopologicalSorter(imports()).prepare()


def test_no_sub_packages_import_each_other():
    graph = {}
    for name, found in imports().items():
        part, *others = (".".join(module.split(".")[:2]) for module in (name, *found))
        graph.setdefault(part, set()).update(set(others) - {part})
    graphlib.TopologicalSorter(graph).prepare()


def test_only_the_command_needs_what_a_hand_out_leaves_out():
    left_out = ("regression_kit.classroom", "regression_kit.authoring", "helpers.cli")
    kept = {name: found for name, found in imports().items() if not name.startswith(left_out)}
    assert not [(n, m) for n, found in kept.items() for m in found if m.startswith(left_out)]
