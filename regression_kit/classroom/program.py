"""A notebook's code as a list of statements, and the few of them that one answer needs.

Nothing here runs any of that code.
"""

import ast
import builtins
import dis
import re
import warnings
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from types import CodeType
from typing import Literal

from regression_kit.classroom.notebook import Cell

Kind = Literal["function", "class", "import", "assignment", "other"]
Step = tuple[int, str]  # the number of a cell, and code to run
TIMED_CELL = re.compile(r"\A(\s*%%(time|capture|prun)\b.*)+")
TIMED_LINE = re.compile(r"^([ \t]*)%time +", re.M)
DEFINITION = re.compile(r"^[ \t\u3000\ufeff]*def[ \t\u3000]+(\w+)", re.M)
DECLARATION = re.compile(r"^(\w+ = )?declare\(", re.M)
UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError)
BUILT_IN = frozenset(dir(builtins))
STAR = "*"  # what `from module import *` is said to bind


@dataclass(frozen=True, slots=True)
class Statement:
    source: str  # with empty lines before it, so that line numbers are the cell's
    kind: Kind
    binds: frozenset[str]
    changes: frozenset[str]  # as in `x.append(1)` or `x[0] = 1`
    reads_now: frozenset[str]
    reads_later: frozenset[str]  # inside its functions
    binds_later: frozenset[str]  # with `global`
    changes_later: frozenset[str]
    mentions: frozenset[str]  # every name, attribute and imported module
    modules: frozenset[str]
    is_blank: bool  # a function that only raises NotImplementedError

    @property
    def heading(self) -> str:
        """A function's name and arguments."""
        return self.source.partition(":")[0].strip() if self.kind == "function" else ""


@dataclass(frozen=True, slots=True)
class Parsed:
    statements: tuple[Statement, ...] = ()
    error: str = ""


class Program:
    """A position is an index into `statements`. Code "at" one has run all that comes before it.

    `imports` are the lesson's. They make up for a cell of imports that was deleted or broken.
    """

    def __init__(self, cells: list[Cell], imports: Iterable[Statement] = ()) -> None:
        self.statements: list[Statement] = []
        self.cell_of: list[int] = []
        self._declaring: set[int] = set()  # cells that hold a teacher's version of an exercise
        self.unparsable: dict[str, tuple[int, str]] = {}  # function: its cell, and the error
        for number, cell in enumerate(cells):
            if cell.is_code:
                parsed = _parse(cell.text)
                self.statements += parsed.statements
                self.cell_of += [number] * len(parsed.statements)
                if DECLARATION.search(cell.text):
                    self._declaring.add(number)
                if parsed.error:
                    names = DEFINITION.findall(cell.text)
                    self.unparsable |= dict.fromkeys(names, (number, parsed.error))
        bound = frozenset().union(*(statement.binds for statement in self.statements))
        lost = [statement for statement in imports if bound.isdisjoint(statement.binds)]
        self.statements[:0], self.cell_of[:0] = lost, [-1] * len(lost)
        self._binding: dict[str, list[int]] = {}
        self._changing: dict[str, list[int]] = {}
        setters: dict[str, Statement] = {}  # the functions that set or change the notebook's names
        for position, statement in enumerate(self.statements):
            called = [setters[name] for name in statement.reads_now & setters.keys()]
            for name in statement.binds.union(*(it.binds_later for it in called)):
                self._binding.setdefault(name, []).append(position)
            for name in statement.changes.union(*(it.changes_later for it in called)):
                self._changing.setdefault(name, []).append(position)
            if statement.binds_later or statement.changes_later:
                setters |= dict.fromkeys(statement.binds, statement)

    def definitions(self, name: str) -> list[int]:
        """Return where the name is defined as a function. `mse = mse(y, y_hat)` is not one.

        Nor is the lesson's blank, wherever it was left, if anything else was written.
        """
        binders = [p for p in self._binders(name) if self.cell_of[p] not in self._declaring]
        found = [position for position in binders if self._defines_function(position)]
        if all(self.statements[position].is_blank for position in found):
            # An import, or a function that another one made, counts if it is what gets checked.
            end = self.checked_at(found[-1], name, ()) if found else len(self.statements)
            found += [
                position
                for position in binders
                if max(found, default=-1) < position < end
                and self.statements[position].kind in ("import", "assignment")
                and name not in self.statements[position].reads_now
            ]
        return [position for position in found if not self.statements[position].is_blank] or found

    def opening_imports(self, exercises: Collection[str]) -> list[Statement]:
        """Return the imports that come before the first exercise."""
        opening = takewhile(lambda it: it.binds.isdisjoint(exercises), self.statements)
        return [statement for statement in opening if statement.kind == "import"]

    def checked_at(self, position: int, name: str, exercises: Collection[str]) -> int:
        """Return the position at which a definition is tried.

        That is its `check`, or the end of its cell if it has none before the next exercise.
        """
        end = position + 1
        while end < len(self.statements) and self.cell_of[end] == self.cell_of[position]:
            end += 1
        for later, statement in enumerate(self.statements[end:], end):
            if {"check", name} <= statement.reads_now:
                return later
            if not statement.binds.isdisjoint(exercises):
                break
        return end

    def needs(self, position: int, at: int, given: Collection[str]) -> tuple[list[int], set[str]]:
        """Return the statements that one needs, itself included, and the `given` names it uses."""
        chosen: set[int] = set()
        used: set[str] = set()
        seen: set[tuple[str, int]] = set()
        waiting = [(position, at)]
        definition = self.statements[position]
        if definition.kind == "other":  # under an `if` that may leave an older version in place
            names = definition.binds.intersection(given)
            waiting += [(older, at) for name in names for older in self._sources(name, position)]
        while waiting:
            here, at = waiting.pop()
            chosen.add(here)
            statement = self.statements[here]
            wanted = {(name, here) for name in statement.reads_now}
            wanted |= {(name, max(at, here + 1)) for name in statement.reads_later}
            for name, place in wanted - seen:
                seen.add((name, place))
                is_older_version = name in definition.binds and place < position
                if name in given and not is_older_version:
                    used.add(name)
                else:
                    waiting += [(source, place) for source in self._sources(name, place)]
        return sorted(chosen), used

    def edits(self, positions: Collection[int], after: int) -> list[int]:
        """Return the last new version, from `after` on, of each function at these positions."""
        headings = {self.statements[p].heading for p in positions} - {""}
        later = enumerate(self.statements[after:], after)
        return list({s.heading: p for p, s in later if s.heading in headings}.values())

    def steps(self, positions: Iterable[int]) -> list[Step]:
        return [(self.cell_of[at] + 1, self.statements[at].source) for at in positions]

    def _sources(self, name: str, at: int) -> list[int]:
        """Return the statements that give a name the value that it has at a position."""
        binders, stars = self._binders(name), self._binders(STAR)
        earlier = [position for position in binders if position < at]
        if not earlier:  # it comes from `import *`, or the cells were run out of order
            stars_before = [position for position in stars if position < at]
            return stars_before if name in BUILT_IN else (stars_before or stars) + binders[:1]
        # An `if` or a loop may leave the value as it was.
        firm = [position for position in earlier if self.statements[position].kind != "other"]
        start = (firm or earlier)[-1 if firm else 0]
        found = [position for position in earlier if position >= start]
        if self.statements[start].modules and self.statements[start].kind in ("import", "other"):
            # `import scipy.linalg` adds to `scipy`. Calls such as plt.plot(...) are left out.
            return found + [p for p in firm if self.statements[p].kind == "import"]
        return found + [p for p in self._changing.get(name, []) if start < p < at]

    def _binders(self, name: str) -> list[int]:
        return self._binding.get(name, [])

    def _defines_function(self, position: int) -> bool:
        statement = self.statements[position]
        if statement.kind == "assignment" and len(statement.mentions) == 2:  # `mse = my_mse`
            others = (p for name in statement.reads_now for p in self._binders(name))
            return statement.source.split()[-1] in statement.reads_now and any(
                self.statements[other].kind == "function" for other in others
            )
        if statement.kind == "other":  # under `if` or `try`
            return not statement.binds.isdisjoint(DEFINITION.findall(statement.source))
        return statement.kind == "function"


@lru_cache(maxsize=1024)  # a class's notebooks have most of their cells in common
def _parse(text: str) -> Parsed:
    try:
        with warnings.catch_warnings(action="ignore"):
            text, tree = _python(text)
            lines = text.split("\n")
            nodes = (part for node in tree.body for part in _simplified(node))
            return Parsed(tuple(_statement(node, lines) for node in nodes))
    except UNPARSABLE as error:
        line = (getattr(error, "text", None) or "").strip()[:200]
        return Parsed(error=f"{type(error).__name__}: {getattr(error, 'msg', '')}\n{line}".strip())


def _python(text: str) -> tuple[str, ast.Module]:
    """Parse a cell, in which IPython's `!command` and `%magic` become calls that do nothing."""
    try:
        return text, ast.parse(text)
    except SyntaxError:
        from IPython.core.inputtransformer2 import TransformerManager

        text = TIMED_LINE.sub(r"\1", TIMED_CELL.sub("", text))
        try:
            text = TransformerManager().transform_cell(text)
        except Exception as error:  # IPython's tokeniser has errors of its own
            raise SyntaxError(str(error)) from error
        return text, ast.parse(text)


def _simplified(node: ast.stmt) -> Iterator[ast.stmt]:
    """Divide an import, so that a missing module costs no other, and take off `with_stand_in`."""
    match node:
        case ast.Import(names):
            yield from (ast.copy_location(ast.Import([name]), node) for name in names)
        case ast.ImportFrom(module, names, level):
            for name in names:
                yield ast.copy_location(ast.ImportFrom(module, [name], level), node)
        case ast.Assign(
            [ast.Name(target)],
            ast.Call(ast.Name("with_stand_in") | ast.Attribute(attr="with_stand_in"), [own, *_]),
        ):
            if not (isinstance(own, ast.Name) and own.id == target):
                yield ast.copy_location(ast.Assign(node.targets, own), node)
        case _:
            yield node


def _statement(node: ast.stmt, lines: list[str]) -> Statement:
    kind = _kind(node)
    first = min([node.lineno, *(line.lineno for line in getattr(node, "decorator_list", []))])
    is_block = hasattr(node, "body")  # a simple statement may share its line with others
    text = "\n".join(lines[first - 1 : node.end_lineno]) if is_block else ast.unparse(node)
    code = compile(
        ast.Module([node], []), "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True
    )
    inner = list(_nested(code))[1:]
    binds = _names([code], "STORE_NAME", "STORE_GLOBAL")
    reads_now = _names([code], "LOAD_NAME", "LOAD_GLOBAL")
    reads_later = _names(inner, "LOAD_NAME", "LOAD_GLOBAL")
    modules, changes = frozenset(_modules(node)), frozenset(_changed(node))
    if isinstance(node, ast.ImportFrom) and node.names[0].name == STAR:
        binds = frozenset([STAR])
    return Statement(
        source="\n" * (first - 1) + text,
        kind=kind,
        binds=binds,
        changes=frozenset() if kind in ("function", "class") else changes,
        reads_now=reads_now if kind == "function" else reads_now | reads_later,
        reads_later=reads_later,
        binds_later=_names(inner, "STORE_GLOBAL"),
        changes_later=changes & reads_later,
        mentions=frozenset(
            part for block in (code, *inner) for name in block.co_names for part in name.split(".")
        ),
        modules=modules,
        is_blank=isinstance(node, ast.FunctionDef) and _is_blank(node),
    )


def _kind(node: ast.stmt) -> Kind:
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Assign([ast.Name()], ast.Lambda()):
            return "function"
        case ast.ClassDef():
            return "class"
        case ast.Import() | ast.ImportFrom():
            return "import"
        case ast.Assign() | ast.AnnAssign() | ast.AugAssign():
            return "assignment"
    return "other"


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _names(blocks: list[CodeType], *operations: str) -> frozenset[str]:
    steps = (step for block in blocks for step in dis.get_instructions(block))
    return frozenset(step.argval for step in steps if step.opname in operations)


def _modules(node: ast.stmt) -> Iterator[str]:
    for part in ast.walk(node):
        if isinstance(part, ast.Import):
            yield from (alias.name for alias in part.names)
        elif isinstance(part, ast.ImportFrom):
            yield from (f"{part.module}.{alias.name}" for alias in part.names)


def _changed(node: ast.stmt) -> Iterator[str]:
    for part in ast.walk(node):
        match part:
            case (
                ast.Expr(ast.Call(ast.Attribute(owner)))
                | ast.Attribute(owner, ctx=ast.Store())
                | ast.Subscript(owner, ctx=ast.Store())
            ):
                while isinstance(owner, ast.Attribute | ast.Subscript):
                    owner = owner.value
                if isinstance(owner, ast.Name):
                    yield owner.id


def _is_blank(function: ast.FunctionDef) -> bool:
    body = function.body[1:] if ast.get_docstring(function) else function.body
    return all(ast.unparse(line).startswith("raise NotImplementedError") for line in body)
