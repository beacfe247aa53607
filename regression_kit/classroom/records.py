"""What was found in each file. It is kept on disk, so that memory does not grow with the class."""

import json
import sqlite3
from dataclasses import dataclass, field
from typing import NamedTuple

from regression_kit.classroom.flags import Flag
from regression_kit.classroom.students import Submission


class Result(NamedTuple):
    """A file that cannot be marked has one, with no exercise."""

    exercise: str
    status: str
    message: str
    slips: tuple[str, ...] = ()
    code: str = ""


class Work(NamedTuple):
    """Something for a person to read. `version` changes when the student changes it."""

    text: str
    version: str
    png: str = ""  # in base 64


@dataclass
class Marked:
    submission: Submission
    results: list[Result]
    flags: list[Flag] = field(default_factory=list)
    work: dict[str, Work] = field(default_factory=dict)  # by question or report


class Records:
    def __init__(self) -> None:
        self.submissions: list[Submission] = []
        self.drawn: set[str] = set()  # the reports of which there is a picture
        self.models: dict[str, str] = {}  # the worked edition's picture of each
        self._base = sqlite3.connect("")  # a temporary file, which has no name
        self._base.executescript(
            """CREATE TABLE files (file PRIMARY KEY, results, flags);
            CREATE TABLE work (file, item, version, text, png, PRIMARY KEY (file, item));"""
        )

    def close(self) -> None:
        self._base.close()

    def add(self, marked: Marked) -> None:
        file = marked.submission.file
        self.submissions.append(marked.submission)
        self.drawn.update(name for name, work in marked.work.items() if work.png)
        row = file, json.dumps(marked.results), json.dumps(marked.flags)
        self._base.execute("INSERT INTO files VALUES (?, ?, ?)", row)
        rows = ((file, item, w.version, w.text, w.png) for item, w in marked.work.items())
        self._base.executemany("INSERT INTO work VALUES (?, ?, ?, ?, ?)", rows)

    def results(self, file: str) -> list[Result]:
        return [Result(*row) for row in self._column("results", file)]

    def flags(self, file: str) -> list[Flag]:
        return [Flag(*row) for row in self._column("flags", file)]

    def versions(self, file: str) -> dict[str, str]:
        """Return the version of each piece of work in a file."""
        return dict(self._base.execute("SELECT item, version FROM work WHERE file = ?", [file]))

    def work(self, file: str, item: str) -> Work:
        query = "SELECT text, version, png FROM work WHERE file = ? AND item = ?"
        return Work(*self._base.execute(query, [file, item]).fetchone())

    def _column(self, name: str, file: str) -> list[list]:
        query = f"SELECT {name} FROM files WHERE file = ?"
        return json.loads(self._base.execute(query, [file]).fetchone()[0])
