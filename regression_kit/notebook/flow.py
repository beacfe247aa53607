"""Follow causes, such as a stand-in, through the variables and objects that a cell really uses.

A step takes on the causes of what it reads and of the answers that it calls. It hands them to the
variables that it binds and to the objects that it changes. Only a step's first run is examined,
so that loops stay fast. When a loop ends, its steps share their causes until nothing is added.
"""

import weakref
from collections.abc import Callable, Hashable, Iterable
from types import ModuleType
from typing import Any, NamedTuple

from regression_kit.notebook.objects import Namespace, Snapshot, owner, reach
from regression_kit.notebook.steps import EVERY, Step

ABSENT: Any = object()


class Held(NamedTuple):
    """What a variable held."""

    value: Any
    causes: frozenset[Any]


class Flow:
    """`on_rebinding` is told after each top-level statement what its new variables held before."""

    def __init__(self, namespace: Namespace, on_rebinding: Callable[[dict[str, Held]], None]):
        self.namespace, self._on_rebinding = namespace, on_rebinding
        self.steps: list[Step] = []
        self.of_name: dict[str, frozenset[Any]] = {}
        self.of_cell: set[Any] = set()
        # By id, what was put into an object under each key. None is the key for unknown places.
        self._of_object: dict[int, dict[Hashable, frozenset[Any]]] = {}
        self._kept_alive: dict[int, Any] = {}
        self._open()

    def causes(self, parts: Iterable[Any]) -> set[Any]:
        """Return what these objects rest on, and the variables that the strings name."""
        causes = set[Any]()
        for part in parts:
            if isinstance(part, str):
                causes.update(self.of_name.get(part, ()))
            else:
                causes.update(*self._of_object.get(id(owner(part)), {}).values())
        return causes

    def begin_cell(self) -> None:
        self.of_cell, self.steps = set(), []
        self._open()

    def end_statement(self) -> None:
        """Settle the top-level statement that has just ended, failed or been interrupted."""
        self._leave()
        before, now = self._variables, self.namespace
        rebound = {
            name: Held(before.get(name, ABSENT), self._of_name_before.get(name, frozenset()))
            for name in before.keys() | now.keys()
            if before.get(name, ABSENT) is not now.get(name, ABSENT)
        }
        unseen = self._settle_unseen(rebound)
        if unseen or any(step.runs > 1 for step in self._ran):
            self._share()
        self.of_cell.update(*(step.causes for step in self._ran))
        self._on_rebinding(rebound)
        for step in self._ran:
            step.reached, step.changed = [], []
        self._open()

    def put(self, name: str, held: Held) -> None:
        """Set a variable on the kit's behalf, or delete it if the value is ABSENT."""
        self.of_name[name] = held.causes
        for variables in (self.namespace, self._variables):
            variables[name] = held.value
            if held.value is ABSENT:
                del variables[name]

    def step(self, number: int) -> Step:
        return self.steps[number]

    def enter(self, number: int) -> None:
        """Note that a step is about to run."""
        step = self.steps[number]
        if self._watched:
            self._leave()
        step.runs += 1
        if step.runs > 1:
            self._step = step
            return
        self._leave()
        if step.opens:
            self.end_statement()
        self._step = step
        self._ran.append(step)
        step.causes.update(*(earlier.causes for earlier in step.after))
        self.read(step.reads, step.calls)
        self.of_name.update(dict.fromkeys(step.binds, frozenset(step.causes)))
        if step.fills:
            step.changed = [self.namespace[step.fills]]
            self._fill([step])

    def also(self, number: int) -> None:
        """Note that the running step has taken an optional part, such as a side of `if else`."""
        part = self.steps[number]
        if not part.runs:
            part.runs = 1
            self.read(part.reads, part.calls)

    def read(self, names: Iterable[str], calls: bool = True) -> None:
        """Note that the running step reads these variables."""
        step, names = self._step, set(names)
        values = [self.namespace.get(name) for name in names if step.looks]
        for part in reach(values, self.namespace if calls else None):
            if isinstance(part, str):
                names.add(part)
            else:
                step.reached.append(part)
                self._watched.append(snapshot := Snapshot(part))
                self._snapshots.setdefault(id(part), snapshot)
        step.reads = step.reads | names
        self._gather(step)

    def rest_on(self, cause: Any) -> None:
        """Note a cause that the running step has met."""
        self._step.causes.add(cause)

    def _open(self) -> None:
        self._step = Step()
        self._ran = [self._step]
        self._watched: list[Snapshot] = []
        self._snapshots: dict[int, Snapshot] = {}
        self._variables, self._of_name_before = dict(self.namespace), dict(self.of_name)

    def _gather(self, step: Step) -> None:
        step.causes |= self.causes([*step.reads, *step.reached])

    def _leave(self) -> None:
        step, watched, self._watched = self._step, self._watched, []
        filled = self.namespace.get(step.feeds)  # the next step knows under which key
        step.changed += [s.value for s in watched if s.value is not filled and s.has_changed()]
        self._spread(step)

    def _spread(self, step: Step) -> None:
        if not step.fills:
            for value in step.changed:
                self._mark(value, step.causes)
        self._add(step.decides, step.causes)

    def _add(self, names: Iterable[str], causes: set[Any]) -> None:
        for name in names if causes else ():
            value = self.namespace.get(name, ABSENT)
            if value is not ABSENT and not isinstance(value, ModuleType):
                self.of_name[name] = self.of_name.get(name, frozenset()) | causes

    def _mark(self, value: Any, causes: set[Any], keys: Iterable[Hashable] = (None,)) -> None:
        whole = owner(value)
        if isinstance(whole, list | dict | set) and not whole:  # it has been emptied
            self._of_object.pop(id(whole), None)
            self._kept_alive.pop(id(whole), None)
        elif causes and not isinstance(whole, ModuleType):
            if id(whole) not in self._of_object:
                try:
                    weakref.finalize(whole, self._of_object.pop, id(whole), None)
                except TypeError:  # such as a list, whose id must then stay its own
                    self._kept_alive[id(whole)] = whole
            marks = self._of_object.setdefault(id(whole), {})
            for key in keys if whole is value else (None,):
                marks[key] = marks.get(key, frozenset()) | causes

    def _fill(self, steps: list[Step]) -> None:
        """Replace what rested under the keys that these steps stored to."""
        for step in steps:
            marks = self._of_object.get(id(value := step.changed[0]), {})
            if self.namespace.get(step.fills) is value:
                for key in list(marks) if EVERY in step.keys else step.keys - {None}:
                    marks.pop(key, None)
        for step in steps:
            self._mark(step.changed[0], step.causes, step.keys)

    def _settle_unseen(self, rebound: dict[str, Held]) -> bool:
        """Give all of the statement's causes to what it changed behind its steps' backs."""
        causes = set[Any]().union(*(step.causes for step in self._ran))
        names = rebound.keys() - {name for step in self._ran for name in step.binds}
        moved = {id(held.value): held.causes for held in rebound.values()}
        for name in names:  # IPython moves `_` on to `__`
            value = self.namespace.get(name, ABSENT)
            is_history = name in ("__", "___")
            self.of_name[name] = (
                moved.get(id(value), frozenset()) if is_history else frozenset(causes)
            )
        for name in rebound.keys() - self.namespace.keys():
            self.of_name.pop(name, None)
        if not causes or all(step.runs < 2 for step in self._ran):
            return bool(causes and any(names & step.reads for step in self._ran))
        seen = {id(owner(value)) for step in self._ran for value in step.changed}
        for snapshot in self._snapshots.values():
            if id(owner(snapshot.value)) not in seen and snapshot.has_changed():
                self._mark(snapshot.value, causes)
        return True

    def _share(self) -> None:
        """Pass causes round the steps of a loop, as its later turns may have done."""
        stores, known = [step for step in self._ran if step.fills and step.changed], -1
        while known < (known := sum(len(step.causes) for step in self._ran)):
            for step in self._ran:
                step.causes.update(*(earlier.causes for earlier in step.after))
                self._gather(step)
                self._add(step.binds, step.causes)
                self._spread(step)
            self._fill(stores)
            for step in stores:
                if self.namespace.get(step.fills) is not step.changed[0]:
                    self._add([step.fills], step.causes)
