"""A cell's text, and the exercises that it is meant to answer."""

import ast
import re
import warnings
from collections.abc import Mapping
from difflib import SequenceMatcher
from functools import cached_property
from itertools import groupby

from IPython.core.inputtransformer2 import TransformerManager

from regression_kit.checking.spec import Exercise
from regression_kit.display.text import width
from regression_kit.notebook.steps import bound_by, own_nodes, read_by

DECLARATION = re.compile(r"^(\w+ = )?declare\(", re.M)
WRAPPER = re.compile(r"\A\s*%%(time|capture)\b.*")  # magics that run the rest as it is
# What is left of a `def` line in a cell that is not Python. Its brackets may be full-width.
HEADING = re.compile(
    r"^\s*(?:[Dd]ef\s*(\w+)|(?:\w+\s+)?(\w+)\s*[(（].*[:：]\s*$|(\w+) *= *lambda)", re.M
)


class Cell:
    """`id` is the front end's name for the cell. JupyterLab sends one, but others may not."""

    def __init__(self, source: str, id: str | None = None) -> None:
        self.source, self.id = source, id
        self.answers: set[str] = set()
        self.is_wrapped = bool(WRAPPER.match(source))
        self.tree, self.error = ast.Module([], []), None
        try:
            with warnings.catch_warnings(action="ignore"):
                code = TransformerManager().transform_cell(WRAPPER.sub("#", source))
                compile(code, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
                self.tree = ast.parse(code)
        except Exception as error:  # IPython's tokeniser has errors of its own
            self.error = error

    @cached_property
    def binds(self) -> set[str]:
        return bound_by(self.tree)

    @cached_property
    def names(self) -> set[str]:
        """All the variables that the cell mentions, in its functions too."""
        nodes = ast.walk(self.tree)
        return read_by(self.tree) | self.binds | {n.id for n in nodes if isinstance(n, ast.Name)}

    @cached_property
    def functions(self) -> dict[str, ast.FunctionDef | ast.Lambda]:
        found: dict[str, ast.FunctionDef | ast.Lambda] = {}
        for node in own_nodes(self.tree):
            match node:
                case ast.FunctionDef():
                    found[node.name] = node
                case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda() as function):
                    found[name] = function
        return found

    def arguments(self, name: str) -> list[str]:
        return [argument.arg for argument in self.functions[name].args.args]

    def docstring(self, name: str) -> str:
        node = self.functions.get(name)
        return (isinstance(node, ast.FunctionDef) and ast.get_docstring(node)) or ""

    def definition(self, name: str) -> str:
        """Return a function's code, without its comments or layout."""
        return ast.dump(self.functions[name]) if name in self.functions else ""

    def is_version_of(self, other: "Cell") -> bool:
        """Whether the two are one cell of the notebook, perhaps edited."""
        if self.id and other.id:
            return self.id == other.id
        mine, theirs = (re.findall(r"\w+|\S", cell.source) for cell in (self, other))
        return SequenceMatcher(None, mine, theirs, autojunk=False).ratio() >= 0.6

    def find_answers(self, course: Mapping[str, Exercise], known: Mapping[str, "Cell"]) -> set[str]:
        """Return the exercises that the cell answers or tries to. `known` has their last cells."""
        if DECLARATION.search(self.source):
            return set()
        if self.error:
            headings = ["".join(groups) for groups in HEADING.findall(self.source)]
            found = {name for name in course if any(is_misspelt(h, name) for h in headings)}
            found = found & set(headings) or found
        else:
            defined = self.functions.keys() & course.keys()
            found = {name for name in defined if not self._is_helper(name, defined, course, known)}
            found = found or defined
        return found or {name for name in course if self._fails_to(course[name], known.get(name))}

    def _is_helper(
        self,
        name: str,
        defined: set[str],
        course: Mapping[str, Exercise],
        known: Mapping[str, "Cell"],
    ) -> bool:
        """Whether the function only shares an exercise's name, and serves another in this cell."""
        nodes = (node for other in defined - {name} for node in ast.walk(self.functions[other]))
        is_used = any(isinstance(node, ast.Name) and node.id == name for node in nodes)
        return is_used and not (name in known and self.arguments(name) == course[name].arguments)

    def _fails_to(self, exercise: Exercise, last: "Cell | None") -> bool:
        """Whether this is an exercise's cell, although it does not define that name."""
        name = exercise.name
        if last and self.id and last.id:
            return self.id == last.id
        summary = last.docstring(name).partition("\n")[0] if last else ""
        if width(summary) > 20 and f'"""{summary}' in self.source:
            return True
        return any(
            is_misspelt(other, name) and self.arguments(other) == exercise.arguments
            for other in self.functions
        )


def is_misspelt(given: str, name: str) -> bool:
    """Whether `given` is `name` or a slip of the fingers for it. `rmse` and `mse2` are not."""
    given = given.lower()
    if sorted(given) == sorted(name) or _undoubled(given) == _undoubled(name):
        return True
    if given.strip("_s") == name.strip("_s"):
        return True
    likeness = SequenceMatcher(None, given, name).ratio()
    return name not in given and likeness >= 0.8


def _undoubled(word: str) -> list[str]:
    return [letter for letter, _ in groupby(word)]
