"""Keep an answer's variables apart from the lesson's, so that neither can break the other."""

import builtins
import inspect
import sys
from collections.abc import Collection
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from regression_kit.notebook.cells import Cell
from regression_kit.notebook.flow import ABSENT, Flow, Held
from regression_kit.notebook.objects import Namespace, globals_read, opaque, reach


@dataclass(frozen=True, eq=False)
class Binding:
    """A value that a cell gave to a name. A function also remembers what it displaced."""

    name: str
    value: Any
    cell: Cell
    displaced: "tuple[Binding, Held] | None" = None

    def is_edit_of(self, old: "Binding") -> bool:
        """Whether this is a new version of the same thing, rather than the name used again."""
        if self.cell.answers:
            return bool(self.cell.answers & old.cell.answers)
        if self.cell.is_version_of(old.cell):
            return True
        if not (isinstance(self.value, FunctionType) and isinstance(old.value, FunctionType)):
            return False
        mine, theirs = (list(inspect.signature(b.value).parameters) for b in (self, old))
        may_be_one_cell = not self.cell.id and self.cell.binds == old.cell.binds
        is_alike = mine == theirs or (may_be_one_cell and len(mine) == len(theirs))
        return is_alike and self.value.__doc__ in (old.value.__doc__, None)


def rehomed(value: Any, namespace: Namespace, home: Namespace) -> Any:
    """Return a function of `namespace` as a copy whose globals are `home`. Others pass through."""
    if not isinstance(value, FunctionType) or value.__globals__ is not namespace:
        return value
    twin = FunctionType(value.__code__, home, value.__name__, value.__defaults__, value.__closure__)
    twin.__kwdefaults__, twin.__doc__ = value.__kwdefaults__, value.__doc__
    twin.__dict__.update(value.__dict__)
    return twin


class Variables:
    """The notebook's variables: which cell set each, and which are students' helpers."""

    def __init__(self, flow: Flow) -> None:
        self.flow, self.namespace = flow, flow.namespace
        self._origins: dict[str, Binding] = {}
        self.helpers: dict[str, Binding] = {}  # functions, which outlive other uses of their names

    def get(self, name: str) -> Binding:
        """Return what a new answer means by this name."""
        if name in self.helpers:
            return self.helpers[name]
        origin, value = self._origins.get(name), self.namespace.get(name, ABSENT)
        return origin if origin and origin.value is value else Binding(name, value, Cell(""))

    def note(self, name: str, cell: Cell, held: Held) -> Binding | None:
        """Note that a cell, other than an answer's, has set or deleted a variable."""
        old, helper = self._origins.pop(name, None), self.helpers.get(name)
        if (value := self.namespace.get(name, ABSENT)) is ABSENT:
            self.helpers.pop(name, None)
            return None
        new = Binding(name, value, cell)
        displaces = isinstance(value, FunctionType) and old and old.value is held.value
        if old and displaces and not new.is_edit_of(old) and not old.cell.answers:
            new = Binding(name, value, cell, (Binding(name, old.value, old.cell), held))
        self._origins[name] = new
        if helper and callable(value):
            del self.helpers[name]
            if new.is_edit_of(helper):
                self.adopt(new)
        return new

    def adopt(self, helper: Binding) -> None:
        """Note that a function is a student's helper. The lesson gets back a name that it took."""
        name, cell = helper.name, helper.cell
        self.helpers[name] = helper
        is_only_helpers = all(
            n in cell.functions or inspect.ismodule(self.namespace.get(n)) for n in cell.binds
        )
        if helper.displaced and self._origins.get(name) is helper and is_only_helpers:
            self._origins[name], held = helper.displaced
            self.flow.put(name, held)

    def withdraw(self, answers: set[str]) -> None:
        """Remove what an earlier run of these answers' cell gave to the notebook."""
        for bindings in (self._origins, self.helpers):
            for name, binding in list(bindings.items()):
                if binding.cell.answers & answers:
                    del bindings[name]
                    if self.namespace.get(name, ABSENT) is binding.value:
                        self.flow.put(name, Held(ABSENT, frozenset()))

    def offer(self, binding: Binding, causes: frozenset[Any]) -> bool:
        """Give the notebook a variable of an answer's cell, unless the name is taken there."""
        name, value = binding.name, binding.value
        present, origin = self.namespace.get(name, ABSENT), self._origins.get(name)
        if present is value:
            return True
        if isinstance(value, FunctionType):
            self.helpers[name] = binding
        is_free = present is ABSENT or (origin and origin.value is present and origin.cell.answers)
        if not is_free or hasattr(builtins, name):
            return False
        self._origins[name] = binding
        self.flow.put(name, Held(value, causes))
        return True


class Scope:
    """The globals of an answer: its cell's `own` variables, and what it borrows from other cells.

    What it borrows follows the notebook until the answer passes. From then on it is `kept`, and
    only an edit changes it.
    """

    def __init__(self, variables: Variables, cell: Cell) -> None:
        self._variables, self.cell = variables, cell
        self.own: set[str] = set()
        self.kept: dict[str, Binding] = {}
        self.borrowed: dict[str, Binding] = {}
        self.globals = {**variables.namespace, "exit": sys.exit, "quit": sys.exit}
        self.globals.update({name: helper.value for name, helper in variables.helpers.items()})

    def take(self, value: Any) -> Any:
        return rehomed(value, self._variables.namespace, self.globals)

    def link(self, function: Any) -> set[str]:
        """Bring up to date the variables that the function reads, and return their names."""
        names = set[str]()
        for name in reach([function], self.globals):
            if isinstance(name, FunctionType) and name.__globals__ is self._variables.namespace:
                names.update(globals_read(name.__code__))  # a method, say, which stays at home
            if not isinstance(name, str) or name in ("exit", "quit"):
                continue
            names.add(name)
            if name in self.own and name not in self.kept:
                continue
            binding = self.borrowed[name] = self.kept.get(name) or self._variables.get(name)
            if binding.value is ABSENT:
                self.globals.pop(name, None)
                continue
            self.globals[name] = self.take(binding.value)
            is_new = name not in self.kept or self._variables.namespace.get(name) is binding.value
            if is_new and name in binding.cell.functions and binding.value not in opaque:
                self._variables.adopt(binding)
        return names

    def keep(self, exercises: Collection[str]) -> None:
        """Hold on to what is borrowed. Other exercises' answers always follow the notebook."""
        self.kept |= {
            name: binding
            for name, binding in self.borrowed.items()
            if not (name in exercises and callable(binding.value))
            if binding.value is not ABSENT or hasattr(builtins, name)
        }

    def follow(self, name: str, new: Binding | None) -> None:
        """Take up a variable's new value, if it is an edit of the one that the answer uses."""
        old = self.kept.get(name)
        if not old and name in self.own and new and not new.cell.answers:
            old = Binding(name, self.globals.get(name), self.cell)
        if old and new and new.is_edit_of(old):
            self.kept[name] = new
        elif not new and hasattr(builtins, name):
            self.kept.pop(name, None)
