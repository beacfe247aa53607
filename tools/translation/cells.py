"""Replace the words in a cell, and nothing else.

The same walk finds the texts for the catalogue and puts their translations in.
"""

import inspect
import re
import textwrap
from collections.abc import Callable

from nbformat import NotebookNode

from regression_kit.authoring.editions import SET_UPS
from regression_kit.language import LANGUAGES

Translate = Callable[[str], str]

FENCE = re.compile(r"(?ms)(^```.*?^```$)")
FORMULA = re.compile(r"(?s)\$\$.+?\$\$|\$.+?\$")
CODE = re.compile(r"`[^`]+`|<code>.*?</code>")
FIELD = re.compile(r"(?<!{){[^{}]*(?:{[^{}]*}[^{}]*)*}")
WORD = re.compile(r"[A-Za-z]{2}")
PARAGRAPH = re.compile(
    r"(?s)(?P<before>\s*(?:<!--.*?-->\s*)?(?:<details><summary>)?)(?P<text>.*?)"
    r"(?P<after>(?:</summary>)?\s*)"
)
NOT_WORDS = re.compile(r"<[^>]*>|\[!\[Open in Colab].*")

_COMMENT = r"#(?: @title)? (?!(?:BEGIN|END) SOLUTION|NBVAL|noqa).*"
_STRING = r"(?:\\.|(?!(?P=quote))[\s\S])*"
TOKEN = re.compile(
    rf"(?m)(?P<comment>^ *{_COMMENT}(?:\n *{_COMMENT})*|{_COMMENT})|#.*"
    r"|(?P<prefix>(?:\b[bfr]{1,2})?)(?P<quote>\"\"\"|'''|\"|')"
    # Inside brackets, the lines of one long string are one text.
    rf"(?P<text>{_STRING}(?:(?<= )(?P=quote)(?P<gap>\n +)(?P=prefix)(?P=quote){_STRING})*)"
    r"(?P=quote)"
)
NAME = re.compile(r"[\w*/.=-]*[_./=\d][\w-]+|--\S+", re.A)  # of a file, a function or an option


def reworded(cell: NotebookNode, translate: Translate) -> str:
    """Return the cell's source, with each of its texts passed through `translate`."""
    if cell.source.startswith(SET_UPS):  # its single words are the names of programs and folders
        return code(cell.source, lambda text: translate(text) if " " in text else text)
    return (code if cell.cell_type == "code" else markdown)(cell.source, translate)


def in_japanese(cell: NotebookNode, translate: Translate) -> str:
    source = reworded(cell, translate)
    if cell.cell_type == "code":
        return source
    return FORMULA.sub(lambda formula: unpunctuated(formula[0]), source)


def unpunctuated(formula: str) -> str:
    """Drop the marks with which a displayed formula ends a part of an English sentence."""
    return re.sub(r" *(?<!\\)[.,](?=\s*(\$\$|\\\\|\\end{aligned}))", "", formula)


def markdown(source: str, translate: Translate) -> str:
    """Translate each paragraph, and the words in each block of code."""
    parts = FENCE.split(source)
    parts[1::2] = [code(block, translate) for block in parts[1::2]]
    parts[::2] = [
        "\n\n".join(_paragraph(text, translate) for text in prose.split("\n\n"))
        for prose in parts[::2]
    ]
    return "".join(parts)


def code(source: str, translate: Translate) -> str:
    """Translate each comment, docstring and string."""

    def token(found: re.Match[str]) -> str:
        if found["comment"]:
            return _comment(found["comment"], translate)
        if not found["quote"] or "b" in found["prefix"]:
            return found[0]
        opening, quote = found["prefix"] + found["quote"], found["quote"]
        if len(quote) == 3:
            line = source[: found.start()].rpartition("\n")[2]
            indent = line.removesuffix(line.lstrip())
            return opening + _docstring(found["text"], indent, translate) + quote
        joint = quote + (found["gap"] or "") + opening
        text = found["text"].replace(joint, "") if found["gap"] else found["text"]
        words = FIELD.sub("", text) if "f" in found["prefix"] else text
        if not WORD.search(words) or NAME.fullmatch(text) or text in LANGUAGES:
            return found[0]
        if (new := translate(text)) == text:
            return found[0]
        return opening + (re.sub("。(?=.)", f"。{joint}", new) if found["gap"] else new) + quote

    return TOKEN.sub(token, source)


def _paragraph(paragraph: str, translate: Translate) -> str:
    parts = PARAGRAPH.fullmatch(paragraph)
    assert parts  # every part of the pattern may be empty
    text = parts["text"]
    words = NOT_WORDS.sub("", FORMULA.sub("", CODE.sub("", text)))
    if WORD.search(words) or r"\text{" in text:
        text = translate(text)
    return parts["before"] + text + parts["after"]


def _comment(comment: str, translate: Translate) -> str:
    mark = re.compile(r"(?m)^ *#(?: @title)? ")
    text = mark.sub("", comment)
    if not WORD.search(text) or (new := translate(text)) == text:
        return comment
    return textwrap.indent(new, mark.findall(comment)[0])


def _docstring(docstring: str, indent: str, translate: Translate) -> str:
    text = inspect.cleandoc(docstring).strip()
    if not WORD.search(text) or (new := translate(text)) == text:
        return docstring
    return f"{textwrap.indent(new, indent).lstrip()}\n{indent}" if "\n" in new else new
