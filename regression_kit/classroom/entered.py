"""The marks that people have entered: in reading.csv, in returned copies of it, and in marks.csv.

A row is known by its `key`, which Excel leaves alone. Its first half says whose the work is, and
its second which version. Either finds the row again if the other has changed.
"""

import hashlib
import math
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from regression_kit.classroom.sheets import Sheet
from regression_kit.language import tr


@dataclass(slots=True)
class Entry:
    key: str
    student: str
    question: str
    mark: str
    comment: str
    dispute: str = ""  # another sheet's name and mark
    is_claimed: bool = False

    @property
    def value(self) -> float | None:
        try:
            value = float(unicodedata.normalize("NFKC", self.mark).replace(",", "."))
        except ValueError:
            return None
        return value if math.isfinite(value) else None


def key(owner: str, version: str) -> str:
    return "k" + "-".join(hashlib.sha256(t.encode()).hexdigest()[:12] for t in (owner, version))


class Entered:
    """The first sheet has the last word. The others fill in its blanks."""

    def __init__(self, sheets: list[Path], mark: str, comment: str) -> None:
        self._by_owner: dict[str, Entry] = {}
        for path in sheets:
            for entry in _entries(path, mark, comment):
                owner = entry.key.partition("-")[0] or f"{entry.student} {entry.question}"
                known = self._by_owner.setdefault(owner, entry)
                if entry.mark and not known.mark:
                    known.mark, known.key = entry.mark, entry.key
                elif entry.mark not in ("", known.mark) and entry.value != known.value:
                    known.dispute = f"{path.name}: {entry.mark}"
                if entry.comment.lstrip("'") not in known.comment:
                    known.comment = f"{known.comment}\n{entry.comment}".strip()
        entries = self._by_owner.values()
        self._by_version = {entry.key.partition("-")[2]: entry for entry in entries}

    def find(self, key: str) -> Entry | None:
        owner, _, version = key.partition("-")
        if entry := self._by_owner.get(owner) or self._by_version.get(version):
            entry.is_claimed = True
        return entry

    def unclaimed(self) -> list[Entry]:
        return [entry for entry in self._by_owner.values() if not entry.is_claimed]


def readings(folder: Path) -> Entered:
    returned = {*folder.glob("reading?*.csv"), *folder.glob("reading/*.csv")}
    newest_first = sorted(returned, key=lambda path: -path.stat().st_mtime)
    return Entered([*folder.glob("reading.csv"), *newest_first], "mark", "comment")


def adjustments(folder: Path) -> Entered:
    return Entered(list(folder.glob("marks.csv")), "adjustment", "note")


def _entries(path: Path, mark: str, comment: str) -> Iterator[Entry]:
    for record in Sheet(path).records():
        if not {"key", mark} <= record.keys():
            message = tr(
                "{path} lacks the column key or {column}, so its marks cannot be read. "
                "Put the column back, or move the file away. Nothing was changed.",
                path=path,
                column=mark,
            )
            raise ValueError(message)
        names = ("key", "student", "question", mark, comment)
        row, student, question, given, words = (record.get(name, "").strip() for name in names)
        entry = Entry(row, student, question, given, words)
        if entry.mark or entry.comment:
            yield entry
