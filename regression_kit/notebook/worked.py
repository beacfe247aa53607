"""Find the worked solution of an exercise."""

import inspect
import json
import re
import textwrap

from regression_kit.checking.spec import Exercise
from regression_kit.language import current_language
from regression_kit.paths import LESSONS, bundled, edition

MARKER = re.compile(r"^ *# (BEGIN|END) SOLUTION *(\n|$)", re.M)


def worked_solution(exercise: Exercise, is_built_in: bool) -> str | None:
    """Return the solution's source, or None in a kit that has no worked lessons.

    A teacher's exercise is not in them, so its reference serves.
    """
    folder = bundled("notebooks")
    books = [*edition(folder, current_language()).glob(LESSONS), *folder.glob(LESSONS)]
    for book in books if is_built_in else ():
        for cell in json.loads(book.read_text(encoding="utf-8"))["cells"]:
            source = "".join(cell["source"])
            if MARKER.search(source) and re.search(rf"^def {exercise.name}\(", source, re.M):
                return MARKER.sub("", source).rstrip()
    if not books:
        return None
    return MARKER.sub("", textwrap.dedent(inspect.getsource(exercise.reference))).rstrip()
