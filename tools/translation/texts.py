"""Find every English text that needs a translation, and the places where it stands."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from jinja2 import Environment, nodes

from regression_kit.authoring.editions import read, without_notice
from regression_kit.exercises import LESSONS as FOLDERS
from regression_kit.exercises import catalogue, lesson_of
from tools.notebooks import sources
from tools.translation.cells import reworded

Text = str | tuple[str, str]  # a pair is a singular and a plural
Found = Iterator[tuple[Text, str]]

MARKS = {"tr": 1, "later": 1, "tr_count": 2}  # how many of each one's arguments are texts


def in_the_kit(root: Path) -> Found:
    """Yield the messages, each with the path of its file."""
    for package in ("helpers", "regression_kit"):
        for path in sorted((root / package).rglob("*")):
            if find := {".py": _in_python, ".html": _in_template}.get(path.suffix):
                place = path.relative_to(root).as_posix()
                yield from ((text, place) for text in find(path.read_text(encoding="utf-8")))
    folders = {lesson: folder for folder, lesson in FOLDERS.items()}
    for name, exercise in catalogue().items():
        if lesson := lesson_of(name):
            place = f"regression_kit/exercises/{folders[lesson]}/{name}.py"
            messages = [*exercise.hints, *(slip.message for slip in exercise.slips)]
            yield from ((text, place) for text in messages)


def in_the_notebooks(root: Path) -> Found:
    """Yield the paragraphs, comments and strings, each with the path of its notebook."""
    for path in sources(root):
        texts: list[str] = []

        def note(text: str, texts: list[str] = texts) -> str:
            texts.append(text)
            return text

        for cell in without_notice(read(path)).cells:
            reworded(cell, note)
        yield from ((text, path.relative_to(root).as_posix()) for text in texts)


def _in_python(source: str) -> Iterator[Text]:
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        yield from _literal(getattr(call.func, "id", ""), call.args)


def _in_template(source: str) -> Iterator[Text]:
    for call in Environment().parse(source).find_all(nodes.Call):
        yield from _literal(getattr(call.node, "name", ""), call.args)


def _literal(function: str, arguments: list[ast.expr] | list[nodes.Expr]) -> Iterator[Text]:
    """Yield the text that a call marks, unless it is a variable that was marked elsewhere."""
    given = arguments[: MARKS.get(function, 0)]
    texts = [str(a.value) for a in given if isinstance(a, ast.Constant | nodes.Const)]
    if texts and re.search(r"\S", texts[0]):
        yield texts[0] if len(texts) == 1 else (texts[0], texts[1])
