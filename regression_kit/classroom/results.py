"""The folder of results. It changes all at once, and nothing that a person wrote in it is lost."""

import hashlib
import json
import os
import secrets
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from regression_kit.language import tr
from regression_kit.writing import write_whole

STATE = ".marking.json"
KEPT = "kept"


class Results:
    """`seed` stays from one run to the next, so that marking again gives the same verdicts."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.seed = secrets.randbits(63)
        self.kept: list[Path] = []
        self._before: dict[str, str] = {}  # each file of the last run: its digest
        with suppress(OSError, ValueError, KeyError, TypeError):
            state = json.loads((folder / STATE).read_bytes())
            self.seed, self._before = int(state["seed"]), dict(state["files"])
        try:
            folder.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise self._cannot_write(error) from error

    @contextmanager
    def replacing(self) -> Iterator[None]:
        """Within this, `write` makes drafts. They take the old files' places at its end."""
        self._drafts, self._after = self.folder / ".drafts", dict[str, str]()
        shutil.rmtree(self._drafts, ignore_errors=True)
        try:
            yield
            self._commit()
        except OSError as error:
            raise self._cannot_write(error) from error
        finally:
            shutil.rmtree(self._drafts, ignore_errors=True)

    def write(self, name: str, parts: Iterable[str | bytes]) -> None:
        path = self._draft(name)
        path.parent.mkdir(exist_ok=True)
        with path.open("wb") as file:
            file.writelines(part.encode() if isinstance(part, str) else part for part in parts)
            if name.endswith(".csv"):  # these hold marks that exist nowhere else
                file.flush()
                os.fsync(file.fileno())
        self._after[name] = _digest(path)

    def _draft(self, name: str) -> Path:
        return self._drafts / f"{hashlib.sha256(name.encode()).hexdigest()}.part"

    def _commit(self) -> None:
        present = [name for name in self._after if (self.folder / name).exists()]
        for name in present:  # on Windows this fails while Excel has the file open
            (self.folder / name).open("r+b").close()
        for name in present:
            if _digest(self.folder / name) not in (self._before.get(name), self._after[name]):
                self._keep(name)
        for name in self._after:
            (self.folder / name).parent.mkdir(exist_ok=True)
            self._draft(name).replace(self.folder / name)
        for name in self._before.keys() - self._after.keys():
            old = self.folder / name
            if old.is_file() and _digest(old) == self._before[name]:
                old.unlink()
        state = {"seed": self.seed, "files": self._after}
        write_whole(self.folder / STATE, json.dumps(state))

    def _keep(self, name: str) -> None:
        path = self.folder / name
        copy = f"{path.stem}-{time.strftime('%Y%m%d-%H%M%S')}-{_digest(path)[:4]}{path.suffix}"
        self.kept.append(self.folder / KEPT / copy)
        write_whole(self.kept[-1], path.read_bytes())

    def _cannot_write(self, error: OSError) -> ValueError:
        message = tr(
            "The results cannot be written in {folder}. Close any of its files that are open, "
            "or choose another folder. The error is {error}",
            folder=self.folder,
            error=error,
        )
        return ValueError(message)


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:16]
