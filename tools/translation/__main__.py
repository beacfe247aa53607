"""Bring the catalogues up to date with the English, and list the entries that need a translator.

python -m tools.translation
"""

import sys
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import PoFileError

from regression_kit.writing import write_together
from tools import ROOT
from tools.translation import catalogues, proofs, texts

FINDERS = {catalogues.KIT: texts.in_the_kit, catalogues.NOTEBOOKS: texts.in_the_notebooks}


def current(root: Path, kind: str) -> Catalog:
    """Return the entries that the English now calls for."""
    return catalogues.updated(catalogues.folder_of(root, kind), FINDERS[kind](root))


def to_do(kind: str, catalogue: Catalog) -> Iterator[str]:
    for message in catalogue:
        if message.id and (faults := "; ".join(proofs.faults(message))):
            yield f"{kind}/{catalogues.file_of(message)}: {message.id!r}: {faults}"


def update(root: Path) -> list[str]:
    """Write the catalogues, and return a line for each entry that is missing, stale or faulty."""
    lines: list[str] = []
    for kind in FINDERS:
        folder, catalogue = catalogues.folder_of(root, kind), current(root, kind)
        write_together(files := catalogues.as_files(folder, catalogue))
        for emptied in {*folder.glob("*.po")} - files.keys():
            emptied.unlink()
        lines += to_do(kind, catalogue)
    return lines


if __name__ == "__main__":
    try:
        print("\n".join(update(ROOT)) or "Every text is translated.")
    except (OSError, ValueError, PoFileError) as error:
        sys.exit(str(error))
