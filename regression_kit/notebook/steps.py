"""Cut a cell into steps, and put a call before each, so that we learn which of them really run.

Only the cell's own statements are touched. The bodies of functions are left as they are.
"""

import ast
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

HOOK = "__regression_kit__"  # the built-in name by which a cell reaches the kit
EVERY = "every element"
MOST_KEYS = 100_000
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


@dataclass(eq=False)
class Step:
    """A piece of a statement: it evaluates something, or stores what other steps evaluated."""

    after: list["Step"] = field(default_factory=list)  # steps that feed it, or decide if it runs
    reads: set[str] = field(default_factory=set)
    calls: bool = False  # whether it may run the functions that it reads
    looks: bool = True  # false for `a = b`, which takes an object without looking inside
    binds: set[str] = field(default_factory=set)
    decides: set[str] = field(default_factory=set)  # what the branches of its test would change
    fills: str = ""  # `a`, in `a[key] = ...` or `a.key = ...`
    feeds: str = ""  # the same `a`, for the step that evaluates what is stored
    opens: bool = False  # whether it is the first of a statement at the top level
    # The rest is filled in as it runs.
    runs: int = 0
    causes: set[Any] = field(default_factory=set)
    keys: set[Hashable] = field(default_factory=set)
    reached: list[Any] = field(default_factory=list)
    changed: list[Any] = field(default_factory=list)

    def __getitem__(self, key: Any) -> Any:
        """Note a key on its way to `a[key] = ...`. None stands for one that cannot be noted."""
        if isinstance(key, str | int | float) and len(self.keys) < MOST_KEYS:
            self.keys.add((key,))
        elif key is ... or (isinstance(key, slice) and key == slice(None)):
            self.keys.add(EVERY)
        else:
            text = repr(key)
            self.keys.add(None if "..." in text or len(self.keys) >= MOST_KEYS else text)
        return key


def hook(path: str, *arguments: ast.expr) -> ast.expr:
    """Return a call of the session's attribute with this dotted path."""
    function: ast.expr = ast.Name(HOOK, ast.Load())
    for attribute in path.split("."):
        function = ast.Attribute(function, attribute, ast.Load())
    return ast.Call(function, list(arguments), [])


def own_nodes(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the nodes that belong to the cell's scope."""
    yield node
    if not isinstance(node, (*DEFINITIONS, ast.Lambda)):
        for name, value in ast.iter_fields(node):
            if not (isinstance(node, ast.comprehension) and name == "target"):
                for child in value if isinstance(value, list) else [value]:
                    if isinstance(child, ast.AST):
                        yield from own_nodes(child)


def bound_by(*nodes: ast.AST) -> set[str]:
    """Return the notebook's variables that the code assigns."""
    names = set()
    for node in (inner for outer in nodes for inner in own_nodes(outer)):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, (*DEFINITIONS, ast.MatchAs, ast.MatchStar)) and node.name:
            names.add(node.name)
    return names


def read_by(node: ast.AST, lambdas: bool = True) -> set[str]:
    """Return the notebook's variables that the code reads as it runs."""
    children, local = list(ast.iter_child_nodes(node)), set()
    match node:
        case ast.Name(ctx=ast.Load()):
            return {node.id}
        case ast.Subscript(value=ast.Name(id="Out"), slice=ast.Constant(value=number)):
            return {f"_{number!s}"}
        case ast.AugAssign(target=ast.Name(id=name)):
            return {name} | read_by(node.value)
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            children = [node.args, *node.decorator_list]
        case ast.Lambda():
            names = {inner.arg for inner in ast.walk(node.args) if isinstance(inner, ast.arg)}
            return read_by(node.args) | (read_by(node.body) - names if lambdas else set())
        case _ if isinstance(node, COMPREHENSIONS):
            local = bound_by(*(loop.target for loop in node.generators))
            local -= read_by(node.generators[0].iter)
    return {name for child in children for name in read_by(child, lambdas)} - local


def _changed_by(*nodes: ast.AST) -> set[str]:
    """Return the variables that the code assigns, stores into or calls a method of, to no end."""
    names = bound_by(*nodes)
    for node in (inner for outer in nodes for inner in own_nodes(outer)):
        match node:
            case (
                ast.Expr(value=ast.Call(func=ast.Attribute(value=ast.Name(id=name))))
                | ast.Subscript(value=ast.Name(id=name), ctx=ast.Store())
                | ast.Attribute(value=ast.Name(id=name), ctx=ast.Store())
            ):
                names.add(name)
    return names


class Cutter:
    """Adds a cell's steps to `steps`, and rewrites the cell to announce each by its number."""

    def __init__(self, steps: list[Step]) -> None:
        self.steps = steps
        self._loops: list[tuple[Step, set[str]]] = []

    def cut(self, statements: Sequence[ast.stmt], finely: bool) -> list[ast.stmt]:
        """Return the new statements.

        Unless `finely`, they run as they are, and each rests on all that those before it met.
        """
        body: list[ast.stmt] = []
        for statement in statements:
            before = self.steps[-1:] if body and not finely else []
            body.append(self._announce(Step(before, opens=True), statement))
            parts = self._statement(statement, []) if finely else [statement]
            # IPython shows the value of a cell that ends with an expression.
            is_shown = statement is statements[-1] and isinstance(statement, ast.Expr)
            body += parts[: parts.index(statement) + 1] if is_shown else parts
        return body

    def _call(self, method: str, step: Step) -> ast.expr:
        self.steps.append(step)
        return hook(f"flow.{method}", ast.Constant(len(self.steps) - 1))

    def _announce(self, step: Step, where: ast.AST) -> ast.stmt:
        return ast.copy_location(ast.Expr(self._call("enter", step)), where)

    def _announced(self, method: str, step: Step, value: ast.expr) -> ast.expr:
        return ast.copy_location(ast.BoolOp(ast.Or(), [self._call(method, step), value]), value)

    def _evaluating(self, after: list[Step], *nodes: ast.AST, calls: bool = False) -> Step:
        inner = [part for node in nodes for part in own_nodes(node)]
        calls = calls or any(
            isinstance(part, ast.Call | ast.Attribute | ast.Await) for part in inner
        )
        reads = {name for node in nodes for name in self._surely_read(node, calls)}
        return Step(list(after), reads, calls)

    def _surely_read(self, node: ast.AST, calls: bool) -> set[str]:
        """Return what the code always reads, and have its optional parts announce themselves."""

        def optional(value: ast.expr) -> ast.expr:
            return self._announced("also", self._evaluating([], value, calls=calls), value)

        if isinstance(node, ast.IfExp):
            node.body, node.orelse = optional(node.body), optional(node.orelse)
            return self._surely_read(node.test, calls)
        if isinstance(node, ast.BoolOp):
            node.values[1:] = map(optional, node.values[1:])
            return self._surely_read(node.values[0], calls)
        if isinstance(node, (*COMPREHENSIONS, *DEFINITIONS, ast.Lambda)) or not any(
            isinstance(inner, ast.IfExp | ast.BoolOp) for inner in ast.walk(node)
        ):
            return read_by(node, lambdas=calls)
        names = bound_by(node.target) if isinstance(node, ast.AugAssign) else set()
        return names.union(*(self._surely_read(part, calls) for part in ast.iter_child_nodes(node)))

    def _block(self, statements: list[ast.stmt], after: list[Step]) -> list[ast.stmt]:
        return [part for statement in statements for part in self._statement(statement, after)]

    def _binding(self, source: Step, *targets: ast.AST) -> list[ast.stmt]:
        names = bound_by(*targets)
        return [self._announce(Step([source], binds=names), targets[0])] if names else []

    def _statement(self, node: ast.stmt, after: list[Step]) -> list[ast.stmt]:
        match node:
            case ast.If() | ast.While() | ast.For() | ast.AsyncFor():
                return self._choice(node, after)
            case ast.With() | ast.AsyncWith():
                step = self._evaluating(after, *(item.context_expr for item in node.items))
                targets = [item.optional_vars for item in node.items if item.optional_vars]
                node.body = self._binding(step, *targets) + self._block(node.body, after)
                return [self._announce(step, node), node]
            case ast.Try():
                first = len(self.steps)
                node.body = self._block(node.body, after)
                tried = after + self.steps[first:]
                for handler in node.handlers:
                    handler.body = self._block(handler.body, tried)
                node.orelse = self._block(node.orelse, tried)
                node.finalbody = self._block(node.finalbody, after)
                return [node]
            case ast.Match():
                guards = [case.guard for case in node.cases if case.guard]
                step = self._evaluating(after, node.subject, *guards)
                step.decides = _changed_by(node)
                for case in node.cases:
                    case.body = self._binding(step, case.pattern) + self._block(case.body, [step])
                return [self._announce(step, node), node]
            case ast.Global() | ast.Pass() | ast.Break() | ast.Continue():
                return [node]
            case ast.Assign(targets=[target]) if parts := self._assignment(node, target, after):
                return parts
        step = self._evaluating(after, node)
        return [self._announce(step, node), node, *self._binding(step, node)]

    def _choice(
        self, node: ast.If | ast.While | ast.For | ast.AsyncFor, after: list[Step]
    ) -> list[ast.stmt]:
        changed = _changed_by(node)
        if isinstance(node, ast.For | ast.AsyncFor):
            step = self._evaluating(after, node.iter, calls=True)
            before, first = [self._announce(step, node)], self._binding(step, node.target)
        else:
            step = self._evaluating(after, node.test)
            before, first = [], self._binding(step, node.test)
            node.test = self._announced("enter", step, node.test)
        step.decides = changed
        if not isinstance(node, ast.If):
            self._loops.append((step, changed))
        elif self._loops and any(isinstance(n, ast.Break | ast.Continue) for n in own_nodes(node)):
            loop, changed_in_loop = self._loops[-1]
            loop.after.append(step)
            step.decides |= changed_in_loop
        node.body = first + self._block(node.body, [step])
        if not isinstance(node, ast.If):
            self._loops.pop()
        node.orelse = self._block(node.orelse, [step])
        return [*before, node]

    def _assignment(self, node: ast.Assign, target: ast.expr, after: list[Step]) -> list[ast.stmt]:
        """Cut `a[key] = v`, `a.key = v` and `a, b = u, v`, whose parts do not feed one another."""
        match target, node.value:
            case ast.Subscript(value=ast.Name(id=name), slice=key) as element, value:
                step = self._evaluating(after, value, key)
                step.feeds, store = name, Step([step], fills=name)
                element.slice = ast.Subscript(self._call("step", store), key, ast.Load())
            case ast.Attribute(value=ast.Name(id=name), attr=attribute), value:
                step = self._evaluating(after, value)
                step.feeds, store = name, Step([step], fills=name, keys={f".{attribute}"})
            case ast.Name(), ast.Name(id=name):
                step = Step(list(after), {name}, looks=False)
                return [self._announce(step, node), node, *self._binding(step, target)]
            case ast.Tuple(elts=names), ast.Tuple(elts=values) if (
                len(names) == len(values)
                and all(isinstance(name, ast.Name) for name in names)
                and not any(isinstance(value, ast.Starred) for value in values)
            ):
                steps = [self._evaluating(after, value) for value in values]
                values[:] = (self._announced("enter", *p) for p in zip(steps, values, strict=True))
                return [node, *(line for p in map(self._binding, steps, names) for line in p)]
            case _:
                return []
        return [self._announce(step, node), node, self._announce(store, node)]
