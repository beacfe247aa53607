"""The small edits by which one mistake in a function's code could be mended."""

import ast
import copy
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from regression_kit.language import later

# Yields what could stand in place of a node, given the names of the function's variables.
Edit = Callable[[Any, Sequence[str]], Iterator[Any]]

OPERATORS = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Pow, ast.MatMult)
ALIKE = (
    ("sum", "mean", "median", "prod", "std", "var", "min", "max"),
    ("log", "log10", "log2", "exp", "sqrt", "abs", "square"),
    ("ones", "zeros", "eye"),
    ("argmin", "argmax"),
    ("dot", "outer", "multiply"),
)


def _with(node: Any, **fields: Any) -> Any:
    twin = copy.copy(node)
    vars(twin).update(fields)
    return twin


def _operator(node: Any, names: Sequence[str]) -> Iterator[Any]:
    if isinstance(node, ast.BinOp | ast.AugAssign):
        yield from (_with(node, op=op()) for op in OPERATORS if not isinstance(node.op, op))
    match node:  # an operator that binds more tightly takes only its neighbours
        case ast.BinOp(ast.BinOp(a, inner, b), outer, c):
            for op in (op for op in (ast.Mult, ast.Div, ast.Pow) if not isinstance(outer, op)):
                yield ast.BinOp(a, inner, ast.BinOp(b, op(), c))
    if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name | ast.Subscript):
        yield ast.AugAssign(node.targets[0], ast.Add(), node.value)


def _brackets(node: Any, names: Sequence[str]) -> Iterator[Any]:
    match node:
        case ast.BinOp(a, outer, b):
            if isinstance(a, ast.BinOp):
                yield ast.BinOp(a.left, a.op, ast.BinOp(a.right, outer, b))
            if isinstance(b, ast.BinOp):
                yield ast.BinOp(ast.BinOp(a, outer, b.left), b.op, b.right)
            if isinstance(a, ast.Call) and a.args:
                yield _with(a, args=[ast.BinOp(a.args[0], outer, b), *a.args[1:]])
        case ast.Call(args=[ast.BinOp(a, op, b), *others]):
            yield ast.BinOp(_with(node, args=[a, *others]), op, b)


def _extra(node: Any, names: Sequence[str]) -> Iterator[Any]:
    match node:
        case ast.BinOp(left, _, right):
            yield from (left, right)
        case ast.UnaryOp(_, inner) | ast.Call(args=[inner]) | ast.Attribute(inner, "T"):
            yield inner


def _function(node: Any, names: Sequence[str]) -> Iterator[Any]:
    for group in ALIKE if isinstance(node, ast.Attribute) else ():
        if node.attr in group:
            yield from (_with(node, attr=other) for other in group if other != node.attr)


def _number(node: Any, names: Sequence[str]) -> Iterator[Any]:
    match node:
        case ast.Constant(int(value) | float(value)):
            yield from map(ast.Constant, sorted({value + 1, value - 1, 1, 2} - {value}))


def _position(node: Any, names: Sequence[str]) -> Iterator[Any]:
    def beside(value: Any) -> list[Any]:
        return [ast.BinOp(value, op(), ast.Constant(1)) for op in (ast.Add, ast.Sub)]

    match node:
        case ast.Subscript(slice=ast.Name() as index):
            yield from (_with(node, slice=other) for other in beside(index))
        case ast.Subscript(slice=ast.Tuple([row, ast.Name() as column]) as both):
            yield from (_with(node, slice=_with(both, elts=[row, c])) for c in beside(column))
        case ast.Call(ast.Name("range"), [*start, stop]):
            yield from (_with(node, args=[*start, other]) for other in beside(stop))


def _indent(node: Any, names: Sequence[str]) -> Iterator[Any]:
    if isinstance(node, ast.For) and len(node.body) > 1:
        yield _with(node, body=node.body[:-1], orelse=node.body[-1:])


def _swap(node: Any, names: Sequence[str]) -> Iterator[Any]:
    match node:
        case ast.BinOp(left, ast.Sub() | ast.Div() | ast.Pow() | ast.MatMult(), right):
            yield _with(node, left=right, right=left)
        case ast.Call(args=[first, second, *others]):
            yield _with(node, args=[second, first, *others])


def _square(node: Any, names: Sequence[str]) -> Iterator[Any]:
    if isinstance(node, ast.BinOp) or _is_variable(node, names):
        yield ast.BinOp(node, ast.Pow(), ast.Constant(2))


def _variable(node: Any, names: Sequence[str]) -> Iterator[Any]:
    if _is_variable(node, names):
        yield from (_with(node, id=other) for other in names if other != node.id)


def _is_variable(node: Any, names: Sequence[str]) -> bool:
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in names


# Each comes with where to look. The edit itself is left for the student to find.
EDITS: tuple[tuple[Edit, str], ...] = (
    (_extra, later("Something in `{code}` does not belong there.")),
    (_brackets, later("Look at the brackets in `{code}`.")),
    (_operator, later("Look at the operators in `{code}`.")),
    (_function, later("Is `{code}` the function that you need?")),
    (_indent, later("Does the last line of this loop belong inside it?")),
    (_swap, later("Look at the order of the parts of `{code}`.")),
    (_position, later("A position or a count in `{code}` is one out.")),
    (_number, later("Look at the number {code}.")),
    (_square, later("Look at the power of `{code}`.")),
    (_variable, later("Is `{code}` the variable that you mean?")),
)
