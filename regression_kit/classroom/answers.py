"""A student's written answers."""

import re
from itertools import takewhile

from regression_kit.classroom.course import LEAD, Course
from regression_kit.classroom.notebook import ANSWER, HEADING, QUESTION, Cell, questions

LETTERS = 10_000
OLD_QUESTION = re.compile(r"^\*\*(Question[^*\n]*|\d+\.)\*\*.*", re.M | re.S)
OLD_ANSWER = "**Your answer"


def written_answers(cells: list[Cell], course: Course) -> dict[str, str]:
    """Return what was written for each question that has an answer, by its label.

    An answer begins in the marked cell or, if the student typed over the mark, after the question.
    It goes on through the text cells, and the cells of comments, that the student added.
    """
    prose = [cell.text.strip() for cell in cells if not cell.is_code]
    # In an edition that we have not seen, an added cell cannot be told from the lesson's own.
    is_known = 2 * sum(text in course.prose for text in prose) > len(prose)

    def is_own(cell: Cell) -> bool:
        text = cell.text.strip()
        marks = (QUESTION.search(text), ANSWER.search(text))
        if cell.is_code:
            return all(line.lstrip()[:1] in "#" for line in text.splitlines())
        if text in course.prose or any(marks) or "<details>" in text:
            return False
        heading = HEADING.match(text)
        return not heading or (is_known and heading[2] not in course.headings)

    found: dict[str, list[str]] = {}
    marked = [(m[1], at) for at, cell in enumerate(cells) if (m := ANSWER.search(cell.text))]
    for label, position, _ in questions(cells):
        text = cells[position].text.strip()
        asked = text in course.prose or max(
            filter(text.startswith, course.prose), key=len, default=""
        )
        parts = [text[len(asked) :]] if isinstance(asked, str) and label in asked else []
        own = list(takewhile(is_own, cells[position + 1 :]))
        found.setdefault(label, []).extend(parts + [c.text for c in own[: None if is_known else 1]])
    for label, position in marked:
        own = list(takewhile(is_own, cells[position + 1 :])) if is_known else []
        found.setdefault(label, []).extend(cell.text for cell in (cells[position], *own))
    answers = {label: _words(parts, course) for label, parts in found.items()}
    return {label: text for label, text in answers.items() if text}


def first_release_answers(cells: list[Cell], course: Course) -> str:
    """Return all the answers in a notebook whose questions have no labels, each after its own."""
    parts = []
    for before, cell in zip(cells, cells[1:], strict=False):
        asked = None if before.is_code else OLD_QUESTION.search(before.text)
        is_answer = cell.text.lstrip().startswith(OLD_ANSWER) or asked
        if is_answer and not cell.is_code and (words := _words([cell.text], course)):
            parts.append(f"[{asked[0].replace('**', '')}]\n{words}" if asked else words)
    return "\n\n".join(parts)[: 3 * LETTERS]


def _words(parts: list[str], course: Course) -> str:
    kept = []
    for part in parts:
        part = LEAD.sub("", ANSWER.sub("", part))
        for placeholder in course.placeholders:
            part = re.sub(rf"(\*?){re.escape(placeholder.rstrip('.。'))}[.。]?\1", "", part)
        if part.strip("*#_ \n\u3000"):
            kept.append(part.strip())
    text = "\n\n".join(dict.fromkeys(kept))
    return text if len(text) <= LETTERS else text[:LETTERS] + "…"
