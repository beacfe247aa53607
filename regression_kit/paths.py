"""Where the kit's own files are, in an installed package or a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
LESSONS = "[0-9]*.ipynb"  # the names of the lessons, in any folder of notebooks


def bundled(name: str) -> Path:
    """Return the kit's `data` or `notebooks` folder, or its `LICENSE`."""
    installed = PACKAGE / "bundled" / name
    return installed if installed.exists() else PACKAGE.parent / name


def edition(folder: Path, language: str | None) -> Path:
    """Return where a folder of English notebooks keeps those in the language."""
    return folder if language in (None, "en") else folder / str(language)
