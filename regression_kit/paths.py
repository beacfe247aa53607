"""Where the kit's own files are, in an installed package or a checkout."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent


def bundled(folder: str) -> Path:
    """Return the kit's `data` or `notebooks` folder."""
    installed = PACKAGE / "bundled" / folder
    return installed if installed.is_dir() else PACKAGE.parent / folder
