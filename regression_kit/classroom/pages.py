"""The class report, the reading pages and each student's feedback. None needs a network."""

import base64
import functools
import hashlib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import jinja2
import latex2mathml.converter
import mistune
from markupsafe import Markup, escape

from regression_kit.classroom.flags import EXPLANATIONS
from regression_kit.classroom.marks import Card, Item, Marks
from regression_kit.classroom.notebook import PICTURE
from regression_kit.classroom.overview import Overview
from regression_kit.classroom.results import Results
from regression_kit.classroom.roster import Matching
from regression_kit.classroom.sheets import shown
from regression_kit.language import current_language, later, tr, tr_count

TEMPLATES = Path(__file__).with_name("templates")
STATUSES = {"correct": later("Correct"), "wrong": later("Wrong"), "todo": later("Not attempted")}
RUBRICS = {
    "figure": (
        later("The axes are labelled, with units where there are any."),
        later("The data and the fit can be told apart."),
        later("The scale shows the data. Errors of very different sizes use a log scale."),
        later("A title states the finding."),
    ),
    "answer": (
        later("It answers what was asked."),
        later("It gives a reason from a formula or a result."),
        later("It uses the terms correctly, and keeps training, validation and test apart."),
        later("It says when the conclusion would not hold, or what follows from it."),
    ),
}


def write_pages(
    results: Results,
    marks: Marks,
    overview: Overview,
    matching: Matching | None,
    notes: Sequence[str],
) -> None:
    """`notes` are sentences about the run, for the end of the report."""
    templates = _templates(marks)

    def write(name: str, template: str, **values: Any) -> None:
        results.write(name, templates.get_template(template).generate(values))

    items = [item for item in marks.items.values() if marks.handed_in[item.name]]
    names = list(_file_names(marks.cards))
    pages = list(zip(marks.cards, names, strict=True))
    write(
        "report.html", "report.html", overview=overview, matching=matching, notes=notes, pages=pages
    )
    write("reading.html", "reading.html", items=items)
    for item in items:
        readings = (
            r for c in marks.cards for r in marks.readings(c, item.lesson.number, item.name)
        )
        write(f"reading/{item.name}.html", "item.html", item=item, readings=readings)
    for card, name in pages:
        write(name, "feedback.html", card=card)


def _templates(marks: Marks) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    script = (TEMPLATES / "item.js").read_text(encoding="utf-8")
    templates.filters |= {"shown": shown, "prose": _prose, "ticks": _ticks}
    templates.globals |= {
        "tr": tr,
        "tr_count": tr_count,
        "language": current_language(),
        "marks": marks,
        "question": _question,
        "picture": PICTURE,
        "statuses": STATUSES,
        "rubrics": RUBRICS,
        "explanations": EXPLANATIONS,
        "script": Markup(script),
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    }
    return templates


def _question(item: Item) -> Any:
    return next((asked for asked in item.lesson.questions if asked.label == item.name), None)


def _file_names(cards: Sequence[Card]) -> Iterator[str]:
    """A student chose their label, so only its letters and digits reach a file's name."""
    taken = {
        "con",
        "prn",
        "aux",
        "nul",
        *(f"{port}{n}" for port in ("com", "lpt") for n in range(10)),
    }
    for card in cards:
        stem = re.sub(r"[^\w]+", "-", card.student.label).strip("-")[:50]
        if not stem or stem.casefold() in taken:
            stem += card.key.owner[:8]
        taken.add(stem.casefold())
        yield f"feedback/{stem}.html"


def _ticks(text: str) -> Markup:
    """Return a message as text, with `this` as code."""
    return Markup(re.sub("`([^`\n]+)`", r"<code>\1</code>", str(escape(text))))


def _mathml(tex: str, display: str) -> str:
    try:
        return latex2mathml.converter.convert(tex, display=display)
    except Exception:  # it has an error class for each fault, with no common base
        return Markup("<code>{}</code>").format(tex)


class _Renderer(mistune.HTMLRenderer):
    def inline_math(self, text: str) -> str:
        return _mathml(text, "inline")

    def block_math(self, text: str) -> str:
        return _mathml(text, "block")


_markdown = mistune.create_markdown(renderer=_Renderer(), plugins=["math", "table"])


@functools.cache
def _prose(text: str) -> Markup:
    """Return the teacher's Markdown as HTML. It is never given a student's."""
    text = re.sub(r"<summary>.*?</summary>|</?details>", "", text, flags=re.S)
    text = re.sub(r"\$\$\s*(.+?)\s*\$\$", r"\n\n$$\n\1\n$$\n\n", text, flags=re.S)
    return Markup(_markdown(text))
