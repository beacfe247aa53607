"""The language of all that the kit shows.

A message is a whole English sentence with named fields, written as a literal so that it can be
extracted. It is translated when it is shown.
"""

import gettext
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache

from regression_kit.paths import PACKAGE

LANGUAGES = ("en", "ja")
_language = "en"


def set_language(language: str) -> None:
    """Show everything from now on in English ("en") or Japanese ("ja")."""
    global _language
    if language not in LANGUAGES:
        raise ValueError(tr('The language must be "en" or "ja", not {given!r}.', given=language))
    _language = language


def current_language() -> str:
    return _language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use another language for a while."""
    before = _language
    set_language(language)
    try:
        yield
    finally:
        set_language(before)


def tr(message: str, /, **fields: object) -> str:
    """Return the message in the present language, with its fields filled in."""
    text = _catalogue(_language).gettext(message) if message else ""
    return text.format(**fields) if fields else text


def tr_count(one: str, many: str, count: int, /, **fields: object) -> str:
    """Return the singular or the plural message. Both may use the field `count`."""
    return _catalogue(_language).ngettext(one, many, count).format(count=count, **fields)


def as_prose(sentences: Iterable[str]) -> str:
    """Return translated sentences as one text. Japanese has no space after a full stop."""
    return " ".join(filter(None, sentences)).replace("。 ", "。")


def later(message: str) -> str:
    """Mark a message that is stored now, and given to `tr` when it is shown."""
    return message


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    return gettext.translation("kit", PACKAGE / "locale", [language], fallback=True)
