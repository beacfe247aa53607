"""Make many answers to a report by editing the text of one."""

import inspect
import linecache

from tests.answers import right, wrong


class Edits:
    """Each edit is a text that the program holds, and then what replaces it."""

    def __init__(self, exercise, program):
        self.exercise, self.program = exercise, program

    def right(self, name, *edits):
        right(self.exercise)(self._edited(name, edits))

    def wrong(self, slip, *edits, name=""):
        wrong(self.exercise, slip)(self._edited(name or slip.replace("-", "_"), edits))

    def _edited(self, name, edits):
        source = inspect.getsource(self.program)
        source = source[source.index("def ") :].replace(self.program.__name__, name, 1)
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in source, f"{name}: the program has no {old!r}"
            source = source.replace(old, new)
        filename = f"<{self.exercise} {name}>"
        linecache.cache[filename] = len(source), None, source.splitlines(True), filename
        namespace = dict(self.program.__globals__)
        exec(compile(source, filename, "exec"), namespace)
        return namespace[name]
