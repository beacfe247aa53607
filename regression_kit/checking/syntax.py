"""The syntax error that a Japanese keyboard makes, and that Python's message does not explain."""

import re
import unicodedata

from regression_kit.language import tr

CODE_POINT = re.compile(r"invalid .*character .*U\+([0-9A-F]{4})")


def full_width_advice(error: str) -> str:
    """Return what to do about a syntax error that a full-width letter caused, or else ""."""
    found = CODE_POINT.search(error)
    letter = chr(int(found[1], 16)) if found else "-"
    if unicodedata.east_asian_width(letter) not in ("F", "W") and letter not in "“”‘’":
        return ""
    if letter.isspace():
        return tr("The code has a full-width space. Type it in half-width mode.")
    return tr("The code has a full-width `{letter}`. Type it in half-width mode.", letter=letter)
