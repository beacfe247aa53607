"""What can be reached from a value, and whether it has changed."""

import dis
import operator
import weakref
import zlib
from collections import deque
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache, partial
from itertools import islice
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np
from traitlets import HasTraits

Namespace = dict[str, Any]
ATOMS = (type(None), bool, int, float, complex, str, bytes, range, np.generic)
COLLECTIONS = (list, tuple, set, frozenset, deque)
MOST_PARTS = 5000  # so that reading a huge nested structure stays quick
# These report for themselves when they are called, so what lies inside them is not followed.
opaque: weakref.WeakSet[FunctionType] = weakref.WeakSet()


@lru_cache(maxsize=512)
def globals_read(code: CodeType) -> tuple[str, ...]:
    """Return the global names that the code, or a function within it, reads."""
    names = [step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL"]
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            names += globals_read(constant)
    return tuple(dict.fromkeys(names))


def reach(values: Iterable[Any], namespace: Namespace | None) -> Iterator[Any]:
    """Yield each object within the values, and as a string each variable that they may read.

    Those are the variables of `namespace` that its functions name. Each is looked up after it
    has been yielded, and followed in turn.
    """
    waiting, seen, names = deque(values), dict[int, Any](), set[str]()
    while waiting and len(seen) < MOST_PARTS:
        value = waiting.popleft()
        if isinstance(value, (*ATOMS, ModuleType)) or id(value) in seen:
            continue
        seen[id(value)] = value
        yield value
        inside = _contents(value)
        if not all(issubclass(kind, ATOMS) for kind in set(map(type, inside))):
            waiting.extend(islice((p for p in inside if not isinstance(p, ATOMS)), MOST_PARTS))
        if isinstance(value, FunctionType) and value.__globals__ is namespace:
            for name in globals_read(value.__code__):
                if name not in names:
                    names.add(name)
                    yield name
                    waiting.append(value.__globals__.get(name))


def _contents(value: Any) -> list[Any]:
    if isinstance(value, dict):
        return [*value, *value.values()]
    if isinstance(value, COLLECTIONS):
        return list(value)
    if isinstance(value, FunctionType):
        return [] if value in opaque else _captured(value)
    if isinstance(value, MethodType):
        return [value.__self__, value.__func__]
    if isinstance(value, partial):
        return [value.func, *value.args, *value.keywords.values()]
    if isinstance(value, property):
        return [value.fget]
    if isinstance(value, type):
        members = vars(value).values() if value.__module__ == "__main__" else ()
        return [getattr(member, "__func__", member) for member in members]
    if isinstance(value, HasTraits):  # a widget, or the shell, which holds every variable
        return []
    if is_drawing(value) or _package(value) in ("matplotlib", "pandas", "IPython"):
        return []
    kind = type(value)
    # A library's private attributes and cached properties change when it is merely read.
    return [kind] + [
        part
        for key, part in getattr(value, "__dict__", {}).items()
        if (kind.__module__ == "__main__" or key == "__wrapped__" or not key.startswith("_"))
        and not isinstance(getattr(kind, key, None), cached_property)
    ]


def _captured(function: FunctionType) -> list[Any]:
    values = [*(function.__defaults__ or ()), *(function.__kwdefaults__ or {}).values()]
    for cell in function.__closure__ or ():
        try:
            values.append(cell.cell_contents)
        except ValueError:  # not yet filled
            continue
    return values


def _package(value: Any) -> str:
    return str(type(value).__module__).partition(".")[0]


def is_drawing(value: Any) -> bool:
    return not isinstance(value, type) and hasattr(type(value), "get_figure")


def owner(value: Any) -> Any:
    """Return what a change to the value changes: a view's array, or an Axes' figure."""
    while isinstance(value, np.ndarray) and isinstance(value.base, np.ndarray):
        value = value.base
    return (value.figure or value) if is_drawing(value) else value


class Snapshot:
    """An object's own contents at one moment."""

    def __init__(self, value: Any) -> None:
        self.value = value
        self._parts = _contents(value)  # held, so that their ids are not given to others
        self._digest = digest(value)

    def has_changed(self) -> bool:
        if is_drawing(self.value):  # too large to compare, and seldom used but to draw on
            return True
        now = _contents(self.value)
        is_same = len(now) == len(self._parts) and all(map(operator.is_, now, self._parts))
        return not is_same or digest(self.value) != self._digest


def digest(value: Any) -> object:
    """Return a summary of the numbers in an array or a pandas table, or None for other things."""
    if isinstance(value, np.ndarray):
        is_plain = value.flags.c_contiguous and value.dtype.kind in "biufc"
        return value.shape, zlib.crc32(value.data if is_plain else value.tobytes())
    if _package(value) == "pandas" and hasattr(value, "items"):
        columns = value.items() if value.ndim == 2 else [(value.name, value)]
        return tuple(
            (label, digest(column.to_numpy()) if column.dtype.kind in "biufc" else len(column))
            for label, column in columns
        )
    return None


def version(function: Any, namespace: Namespace | None) -> tuple[object, ...]:
    """Return what decides how a function behaves: its code, and all that the code reaches."""
    return tuple(
        (part, _essence((namespace or {}).get(part))) if isinstance(part, str) else _essence(part)
        for part in reach([function], namespace)
    )


def _essence(value: Any) -> object:
    if isinstance(value, ATOMS):
        return repr(value)
    if isinstance(value, ModuleType):
        return value.__name__
    if isinstance(value, CodeType):
        return value.co_code, value.co_names, value.co_varnames, *map(_essence, value.co_consts)
    atoms = tuple(repr(part) for part in _contents(value) if isinstance(part, ATOMS))
    if not isinstance(value, FunctionType):
        return type(value).__name__, getattr(value, "__name__", ""), digest(value), atoms
    if value in opaque:
        return value.__name__
    # A helper of another answer's cell reads that cell's variables.
    named: list[Any] = list(map(value.__globals__.get, globals_read(value.__code__)))
    near = [part.__code__ if _is_neighbour(part, value) else part for part in named]
    plain = (_essence(part) for part in near if isinstance(part, (*ATOMS, CodeType)))
    return _essence(value.__code__), atoms, *plain


def _is_neighbour(part: Any, function: FunctionType) -> bool:
    return isinstance(part, FunctionType) and part.__globals__ is function.__globals__
