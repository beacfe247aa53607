"""What a child does: define a student's function from its few statements, and watch it run."""

import __future__

import base64
import builtins
import io
import linecache
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest.mock import Mock

import matplotlib.pyplot as plt
import numpy as np
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from PIL import Image, ImageOps

from regression_kit.checking import Checker, limits
from regression_kit.classroom.declared import Declaration, exercises
from regression_kit.classroom.sandbox import proof
from regression_kit.display.fonts import families
from regression_kit.language import set_language

Plan = dict[str, Any]  # see `planning.Plan`
FONT_PACKAGES = ("japanize_matplotlib", "matplotlib_fontja")
UNREAD_ANNOTATIONS = __future__.annotations.compiler_flag  # they may name what is not here
PICTURE_WIDTH = 760  # pixels, at most
MARGIN = 0.8  # inches round a figure, for labels that overflow it


class Service:
    """The nursery makes one and warms it. Each child answers with its own copy."""

    attempt = staticmethod(proof.attempt)

    def __init__(self, declarations: Sequence[Declaration], seed: int, language: str) -> None:
        set_language(language)
        self.checker = Checker(exercises(declarations), seed)
        self._warm: set[str] = set()
        plt.rcParams["font.family"] = list(families())
        for name in FONT_PACKAGES:  # they only choose a font, so their absence costs no marks
            if not find_spec(name):
                sys.modules[name] = ModuleType(name)
                vars(sys.modules[name])["japanize"] = Mock()
        vars(builtins).update(display=Mock(), get_ipython=Mock())  # so they and `!pip` do nothing
        if sys.platform != "win32":
            limits.resident = _most_resident

    def restrict(self, readable: Sequence[Path]) -> None:
        """Forget the fonts that a child will not be able to read."""
        fonts, folders = font_manager.fontManager.ttflist, tuple(map(str, readable))
        fonts[:] = [font for font in fonts if str(font.fname).startswith(folders)]
        present = {font.name for font in fonts}
        plt.rcParams["font.family"] = [family for family in families() if family in present]

    def warm(self, names: Sequence[str]) -> None:
        """Do once what every child would repeat. A name is an exercise or a library."""
        for name in set(names) - self._warm:
            self._warm.add(name)
            if name not in self.checker.course:
                with suppress(ImportError):
                    import_module(name)
                continue
            exercise = self.checker.course[name]
            self.checker.observe(exercise.reference, name)
            if exercise.draws and "picture" not in self._warm:
                self._warm.add("picture")
                figure = Figure(layout="tight")
                figure.subplots().semilogy([1, 100], "o-", label="x")
                figure.legend()
                _png(figure)

    def observe(self, name: str, plans: dict[str, Plan]) -> dict[str, Any]:
        notebook = _Notebook(self.checker, plans)
        function = notebook.function(name)
        seen = self.checker.observe(function, name).to_json() if callable(function) else None
        return {"seen": seen, "errors": notebook.errors[:3]}

    def draw(self, name: str, plans: dict[str, Plan], call: Plan, number: str) -> dict[str, Any]:
        """Run a report as the lesson does, on the student's own data."""
        notebook, results = _Notebook(self.checker, plans), []
        report = notebook.function(name)

        def recorded(*arguments: Any, **keywords: Any) -> Any:
            results.append(report(*arguments, **keywords))
            return results[-1]

        plt.close("all")
        with plt.rc_context({"axes.titley": 1}):  # placing a title by measurement is slow
            notebook.run(call, {name: recorded, "STUDENT_NUMBER": number})
            if not results:
                return {}
            parts = list(results[0]) if isinstance(results[0], tuple | list) else results[:1]
            figures = [part for part in parts if isinstance(part, Figure)]
            figures += [plt.figure(open_figure) for open_figure in plt.get_fignums()[-1:]]
            try:
                png = _png(figures[0])
            except Exception:  # there is none, or it has a label that cannot be drawn
                return {}
        names = self.checker.course[name].numbers
        numbers = [f"{n} = {_brief(part)}" for n, part in zip(names, parts, strict=False)]
        return {"png": base64.b64encode(png).decode(), "numbers": "\n".join(numbers)}


class _Notebook:
    """Each function gets a namespace of its own, so it keeps the helpers that it was written with.

    An exercise that has no plan is the kit's version.
    """

    def __init__(self, checker: Checker, plans: dict[str, Plan]) -> None:
        self.course, self.plans = checker.course, plans
        self.errors: list[str] = []
        self._functions: dict[str, Any] = {}

    def function(self, name: str) -> Any:
        if name not in self.plans:
            return self.course[name].reference
        if name not in self._functions:
            # Two exercises may name each other.
            self._functions[name] = lambda *a, **k: self._functions[name](*a, **k)
            self._functions[name] = self.run(self.plans[name], {}).get(name)
        return self._functions[name]

    def run(self, plan: Plan, given: dict[str, Any]) -> dict[str, Any]:
        given = {name: self.function(name) for name in plan["uses"]} | given
        namespace = {"__name__": "__main__", "__builtins__": builtins} | given
        for index, (cell, source) in enumerate(plan["steps"]):
            filename = f"[cell {cell}, {len(linecache.cache)}]"
            linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
            try:
                code = compile(source, filename, "exec", UNREAD_ANNOTATIONS, dont_inherit=True)
                with limits.limited():
                    exec(code, namespace)
            except BaseException as error:
                self.errors.append(f"{source.strip()[:100]} → {type(error).__name__}")
            if index == plan["definition"] and plan["name"] in namespace:
                given[plan["name"]] = namespace[plan["name"]]
            namespace.update(given)  # `from numpy import *` has a `split` and a `gradient`
        return namespace


def _most_resident() -> int:
    """A child cannot read /proc. It is young, so its peak memory serves as its present."""
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def _png(figure: Figure) -> bytes:
    """Draw once with a wide margin, and trim it: bbox_inches="tight" would draw twice."""
    inches = figure.get_size_inches()
    dpi = int(min(80, PICTURE_WIDTH / max(inches)))
    area = Bbox.from_extents(-MARGIN, -MARGIN, *(inches + MARGIN))
    raw, png = io.BytesIO(), io.BytesIO()
    figure.savefig(raw, format="tiff", dpi=dpi, bbox_inches=area, facecolor="white")
    picture = Image.open(raw).convert("RGB")
    picture = picture.crop(ImageOps.invert(picture).getbbox())
    picture.quantize(128, Image.Quantize.FASTOCTREE).save(png, "png")
    return png.getvalue()


def _brief(value: Any) -> str:
    try:
        numbers = np.asarray(value, dtype=float).ravel()
    except (TypeError, ValueError):
        return "?"
    return ", ".join(f"{number:.4g}" for number in numbers[:15]) + " …" * (len(numbers) > 15)
