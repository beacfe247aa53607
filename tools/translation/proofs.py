"""What a translation must keep of its English, and what it must not."""

import re
from collections.abc import Iterator

from babel.messages import Message

from tools.translation.catalogues import translation
from tools.translation.cells import CODE, FIELD, FORMULA, unpunctuated

LINK = re.compile(r"\]\([^)]*\)")
UNCOMPARED = re.compile(r"\\text{[^}]*}|\s")
PERCENT_FIELD = re.compile(r"%(?:\(\w+\))?[sr]\b", re.A)
START = re.compile(r"#+ |\*\*Q\d+\.\d+\*\* |\([a-z]\) |")
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
# A term's English in brackets, and words quoted from a program, are meant to be there.
GLOSS = re.compile(r"（[^（）]*）|「[^「」]*」|\*[^*]+\*|\"[^\"]*\"")
ENGLISH = re.compile(r"(?:\b[A-Za-z][a-z']*,? ){3}[a-z]{2,}\b(?![_(.]\w)")
# CommonMark makes no bold where a mark inside the stars meets a letter outside them.
FAILED_BOLD = re.compile(r"^\w\*\*\W|\W\*\*\w$")


def faults(message: Message) -> Iterator[str]:
    """Yield what is wrong with an entry."""
    if not (japanese := translation(message)):
        yield "stale: its English has changed" if message.fuzzy else "missing"
        return
    english = message.id if isinstance(message.id, str) else message.id[1]
    ours, theirs = _kept(english), _kept(japanese)
    if lost := ours - theirs:
        yield f"lost: {', '.join(sorted(lost))}"
    if added := {part for part in theirs - ours if not NUMBER.fullmatch(part)}:
        yield f"added: {', '.join(sorted(added))}"
    if START.findall(english)[0] != START.findall(japanese)[0]:
        yield "starts with another heading or label"
    if english.startswith("## Further") != japanese.startswith("## 発展"):
        yield "a Further heading starts with 発展, and no other does"
    if english.startswith("|") and english.count("|") != japanese.count("|"):
        yield "the table has another shape"
    if left := english_in(japanese):
        yield f"English is left: {left}"
    pieces = _words(japanese).split("**")
    for before, bold, after in zip(pieces[::2], pieces[1::2], pieces[2::2], strict=False):
        if FAILED_BOLD.search(f"{before[-1:]}**{bold}**{after[:1]}"):
            yield f"will not be bold: {bold}"


def english_in(text: str) -> str:
    """Return the first run of English words in a Japanese text, or ""."""
    found = ENGLISH.search(GLOSS.sub("", _words(text)))
    return found[0] if found else ""


def _kept(text: str) -> set[str]:
    """Return the code, formulas, fields, links and numbers in a text."""
    prose = CODE.sub("", text)
    formulas = [UNCOMPARED.sub("", unpunctuated(formula)) for formula in FORMULA.findall(prose)]
    fields = FIELD.findall(FORMULA.sub("", prose)) + PERCENT_FIELD.findall(prose)
    numbers = NUMBER.findall(re.sub(r"[\d.]+ [mb]illion", "", _words(text)))  # 万 and 億 differ
    return {*CODE.findall(text), *formulas, *fields, *LINK.findall(prose), *numbers}


def _words(text: str) -> str:
    for pattern in (CODE, FORMULA, FIELD, LINK):
        text = pattern.sub("…", text)
    return text
