"""The marks that people have entered: in reading.csv and marks.csv, and in copies of them.

A row is known by its `key`, which Excel leaves alone. It says whose the work is, where it lies
and which version it is. If the owner's number is corrected, the other two parts find the row again.
"""

import hashlib
import math
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from regression_kit.classroom.sheets import records
from regression_kit.language import tr


class Key(NamedTuple):
    owner: str
    place: str = ""
    version: str = ""

    @classmethod
    def of(cls, *parts: str) -> "Key":
        return cls(*(hashlib.sha256(part.encode()).hexdigest()[:12] for part in parts))

    def __str__(self) -> str:
        return "k" + "-".join(self)  # with a letter first, Excel never takes it for a number


@dataclass(slots=True)
class Entry:
    key: Key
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


class Entered:
    """The first sheet has the last word. The others fill in its blanks."""

    def __init__(self, sheets: list[Path], mark: str, comment: str) -> None:
        self._entries: list[Entry] = []
        self._by_owner: dict[str, Entry] = {}
        self._by_work: dict[tuple[str, str], Entry] = {}
        for path in sheets:
            for entry in _entries(path, mark, comment):
                owner, work = entry.key.owner or f"{entry.student} {entry.question}", entry.key[1:]
                # A returned sheet may be older than a corrected number.
                earlier = self._by_work.get(work) if path != sheets[0] else None
                known = self._by_owner.setdefault(owner, earlier or entry)
                if all(work):
                    self._by_work.setdefault(work, known)
                if known is entry:
                    self._entries.append(entry)
                elif entry.mark and not known.mark:
                    known.mark, known.key = entry.mark, entry.key
                elif entry.mark not in ("", known.mark) and entry.value != known.value:
                    known.dispute = f"{path.name}: {entry.mark}"
                if entry.comment.lstrip("'") not in known.comment:
                    known.comment = f"{known.comment}\n{entry.comment}".strip()

    def find(self, key: Key) -> Entry | None:
        """Return the owner's entry, or else one for the same work that nobody has claimed."""
        entry = self._by_owner.get(key.owner)
        if not entry and (same := self._by_work.get(key[1:])) and not same.is_claimed:
            entry = self._by_owner[key.owner] = same
        if entry:
            entry.key, entry.is_claimed = key._replace(version=entry.key.version), True
        return entry

    def unclaimed(self) -> list[Entry]:
        return [entry for entry in self._entries if not entry.is_claimed]


def readings(folder: Path) -> Entered:
    names = ("reading?*.csv", "reading*.xlsx", "reading/*.csv", "reading/[!~]*.xlsx")
    returned = {path for name in names for path in folder.glob(name)}
    newest_first = sorted(returned, key=lambda path: -path.stat().st_mtime)
    return Entered([*folder.glob("reading.csv"), *newest_first], "mark", "comment")


def adjustments(folder: Path) -> Entered:
    return Entered([*folder.glob("marks.csv"), *folder.glob("marks.xlsx")], "adjustment", "note")


def _entries(path: Path, mark: str, comment: str) -> Iterator[Entry]:
    for record in records(path):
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
        entry = Entry(Key(*row[1:].split("-")[:3]), student, question, given, words)
        if entry.mark or entry.comment:
            yield entry
