"""The gettext catalogues: a `.po` file for each part of the kit and each notebook."""

import io
import posixpath
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from pathlib import Path, PurePosixPath

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

LANGUAGE = "ja"
KIT, NOTEBOOKS = "LC_MESSAGES", "notebooks"  # the two folders of catalogues
HEADER = """# regression-kit in Japanese. It is model-translated.
msgid ""
msgstr ""
"Language: ja\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=1; plural=0;\\n"
"""


def folder_of(root: Path, kind: str) -> Path:
    return root / "regression_kit" / "locale" / LANGUAGE / kind


def load(folder: Path) -> Catalog:
    """Return all the folder's entries as one catalogue."""
    whole = _catalogue([])
    for path in sorted(folder.glob("*.po")):
        with path.open("rb") as file:
            for message in read_po(file, abort_invalid=True):
                if message.id:
                    whole[message.id] = message
    return whole


def translation(message: Message | None) -> str:
    """Return an entry's Japanese, or "" if it is missing or was made for other English."""
    if message is None or message.fuzzy or not message.string:
        return ""
    return message.string if isinstance(message.string, str) else message.string[0]


def translator(catalogue: Catalog, missing: set[str]) -> Callable[[str], str]:
    """Return a function that translates a text, or else adds it to `missing` and keeps it."""

    def translate(text: str) -> str:
        if not (japanese := translation(catalogue.get(text))):
            missing.add(text)
        return japanese or text

    return translate


def updated(folder: Path, found: Iterable[tuple[str | tuple[str, str], str]]) -> Catalog:
    """Return an entry for each text found. One that has changed a little is marked fuzzy."""
    template, catalogue = _catalogue([]), load(folder)
    for text, place in found:
        template.add(text, locations=[(place, 0)])
    catalogue.update(template, keep_user_comments=True)
    return catalogue


def file_of(message: Message) -> str:
    """Return the name of an entry's file, which follows the place where its text stands."""
    paths = {PurePosixPath(place) for place, _ in message.locations}
    if all(path.suffix == ".ipynb" for path in paths):
        return f"{paths.pop().stem if len(paths) == 1 else 'shared'}.po"
    folders = posixpath.commonpath([path.parent for path in paths]).split("/")[1:]
    return f"{'-'.join(folders[: 2 if 'exercises' in folders else 1]) or 'shared'}.po"


def as_files(folder: Path, catalogue: Catalog) -> dict[Path, str | bytes]:
    """Return the `.po` files that hold the catalogue, and the kit's compiled one."""
    parts: dict[str, list[Message]] = {}
    for message in catalogue:
        if message.id:
            message.flags &= {"fuzzy"}  # Babel takes "95% of" for a format
            parts.setdefault(file_of(message), []).append(message)
    files: dict[Path, str | bytes] = {}
    for name, messages in parts.items():
        write_po(
            file := io.BytesIO(),
            _catalogue(messages),
            width=0,
            omit_header=True,
            include_previous=True,
            include_lineno=False,
        )
        files[folder / name] = f"{HEADER}\n{file.getvalue().decode().rstrip()}\n"
    if folder.name == KIT:
        files[folder / "kit.mo"] = compiled(catalogue)
    return files


def compiled(catalogue: Catalog) -> bytes:
    write_mo(file := io.BytesIO(), _catalogue(filter(translation, catalogue)))
    return file.getvalue()


def _catalogue(messages: Iterable[Message]) -> Catalog:
    # With fixed dates, the same entries always give the same bytes.
    date = datetime(2000, 1, 1, tzinfo=UTC)
    catalogue = Catalog(LANGUAGE, creation_date=date, revision_date=date, fuzzy=False)
    for message in messages:
        if message.id:
            catalogue[message.id] = message
    return catalogue
