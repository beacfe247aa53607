"""Writing a file so that it is whole or not there, whatever goes wrong on the way."""

import os
import secrets
import shutil
from collections.abc import Mapping
from pathlib import Path


def write_whole(path: Path, content: str | bytes) -> None:
    """Create or replace a file, and its folder. If that fails, what was there stays.

    Text is written as UTF-8, with its line ends as they are.
    """
    write_together({path: content})


def write_together(files: Mapping[Path, str | bytes]) -> None:
    """Write several files as `write_whole` does, replacing none until all are on the disk."""
    drafts: dict[Path, Path] = {}
    try:
        for given, content in files.items():
            path = given.resolve()  # a link stays a link
            path.parent.mkdir(parents=True, exist_ok=True)
            draft = path.with_name(f".{secrets.token_hex(8)}.part")
            drafts[draft] = path
            with draft.open("xb") as file:
                if path.exists():
                    shutil.copymode(path, draft)
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
        for draft, path in drafts.items():
            draft.replace(path)
    finally:
        for draft in drafts:
            draft.unlink(missing_ok=True)
