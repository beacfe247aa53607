"""Whose each file is.

A learning system's word comes first, since a student cannot alter it. Then comes a folder for each
student, then the number in the notebook. In doubt, files are kept apart: that loses no marks.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from os.path import commonprefix

MOODLE = re.compile(r"(.*)_(\d+)_assignsubmission_(?:file|onlinetext)")
CANVAS = re.compile(r"([^_]*?(?:_[^_\d]+)*?)(?:_LATE|_late)?_(\d+)_\d{3,}_.")
MANABA = re.compile(r"([\w.-]+)@([\w.-]+)(?:@|$)", re.A)
SHARED_FOLDER = re.compile(
    r"(lesson|week|day|class|lab|assignment|homework|hw|notebook|submission)s?[\s_-]*\d?\d?$"
    r"|student$|第?\s*\d\d?\s*[回章]|課題|演習|レッスン|提出"
    r"|late([\s_-]*(work|submissions?|\d\d?))?$|(drive-)?download|遅れ|遅延|追加|再提出",
    re.I,
)
# What Google Drive and a browser add to the name of a download.
DOWNLOAD_ENDING = re.compile(r"(-\d{8}T\d{6}Z[-\d]*)?( ?\(\d+\))?(\.zip)?$", re.I)
VERSION = re.compile(r"\(\d+\)|copy( of)?|のコピー|コピー|final|\bv\d+\b|\.ipynb", re.I)


@dataclass(frozen=True, slots=True)
class Submission:
    """A file, and what its notebook says of itself. `lesson` is None if it cannot be marked."""

    file: str
    lesson: int | None = None
    number: str = ""
    name: str = ""


@dataclass(frozen=True, slots=True)
class Account:
    system: str  # "moodle", "canvas" or "manaba"
    ids: tuple[str, ...]  # manaba has two, in either order
    name: str = ""


@dataclass(slots=True)
class Student:
    key: str  # the same from one run to the next
    submissions: list[Submission] = field(default_factory=list)
    accounts: list[Account] = field(default_factory=list)
    folder: str = ""
    label: str = ""  # what people see; no two students have the same
    flags: list[str] = field(default_factory=list)

    @property
    def numbers(self) -> list[str]:
        return _distinct(submission.number for submission in self.submissions)

    @property
    def number(self) -> str:
        return self.numbers[0] if len(self.numbers) == 1 else ""

    @property
    def name(self) -> str:
        full = [account.name for account in self.accounts if account.system == "moodle"]
        given = [submission.name for submission in self.submissions]
        return next(filter(None, [*full, *given, *(a.name for a in self.accounts)]), "")


def plain(text: str) -> str:
    """Return a number or a name without the differences of width, case and spacing."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split())


def plain_number(text: str) -> str:
    """Return a student number as it is compared. Hyphens are left out, as `own_data` does."""
    return re.sub(r"[\W_ー]", "", plain(text))


def gather(submissions: Sequence[Submission], stems: Sequence[str]) -> list[Student]:
    """Group the files by student. `stems` are the lessons' own file names."""
    accounts = {submission.file: _account(submission.file) for submission in submissions}
    if not _is_canvas(submissions, accounts):
        accounts = {f: it for f, it in accounts.items() if it and it.system != "canvas"}
    rest = [submission for submission in submissions if not accounts.get(submission.file)]
    folders = _own_folders(rest)
    disputed = _disputed([submission for submission in rest if submission.file not in folders])
    students: dict[str, Student] = {}
    for submission in submissions:
        account, folder = accounts.get(submission.file), folders.get(submission.file, "")
        if account:
            key = f"{account.system}:{'@'.join(account.ids)}"
        elif folder:
            key = f"folder:{folder}"
        elif number := plain_number(submission.number):
            key = f"number:{number}" + (f":{plain(submission.name)}" if number in disputed else "")
        elif submission.name:
            key = f"name:{plain(submission.name)}"
        else:
            key = f"file:{_own_part(submission.file, stems) or submission.file}"
        student = students.setdefault(key, Student(key, folder=folder))
        student.submissions.append(submission)
        if account and account not in student.accounts:
            student.accounts.append(account)
    return _labelled(_joined(list(students.values())))


def _account(file: str) -> Account | None:
    # The system's part of the path comes before any that the student chose.
    for part in file.split("/"):
        if found := MOODLE.match(part[: part.find("_assignsubmission_") + 28]):
            return Account("moodle", (found[2],), found[1].strip())
        if (found := MANABA.match(part)) and not found[2].endswith(".ipynb"):
            return Account("manaba", tuple(sorted(found.groups())))
        is_file = part == file.rpartition("/")[2] or part.lower().endswith(".zip")
        if is_file and (found := CANVAS.match(part)):
            return Account("canvas", (found[2],), found[1])
    return None


def _is_canvas(submissions: Sequence[Submission], accounts: dict[str, Account | None]) -> bool:
    """A student's own file name can look like Canvas's. But in its zip, nearly all names do."""
    users = defaultdict(list)
    for submission in submissions:
        if (account := accounts[submission.file]) and account.system == "canvas":
            users[account.ids].append(submission)
    lone = len(users) == 1 and len(_distinct(it.number for it in submissions)) > 1
    return 2 * sum(map(len, users.values())) > len(submissions) and not lone


def _own_folders(submissions: Sequence[Submission]) -> dict[str, str]:
    """Return, for each file that lies in a folder of one student's, that folder's name."""
    paths = {submission.file: submission.file.split("/")[:-1] for submission in submissions}
    top = len(commonprefix([path for path in paths.values() if path] or [[]]))
    if top and len({tuple(path[:top]) for path in paths.values()}) > 1:
        top = 0  # one folder among loose files is a student's, not the class's
    found: dict[str, str] = {}
    for depth in range(top, top + 3):
        inside = defaultdict(list)
        for submission in submissions:
            if submission.file not in found and len(paths[submission.file]) > depth:
                inside[tuple(paths[submission.file][: depth + 1])].append(submission)
        # A second download has the first one's name, and may hold only one late student.
        shared = {_stem(path[-1]) for path, held in inside.items() if _is_shared(path[-1], held)}
        for path, held in inside.items():
            if _stem(path[-1]) not in shared:
                found |= {submission.file: path[-1].removesuffix(".zip") for submission in held}
    return found


def _is_shared(folder: str, held: Sequence[Submission]) -> bool:
    copies = Counter(submission.lesson for submission in held if submission.lesson)
    return bool(
        SHARED_FOLDER.match(_stem(folder))
        or len(_distinct(submission.number for submission in held)) > 1
        and max(copies.values()) > 1
        or max(copies.values(), default=0) > 3
    )


def _stem(folder: str) -> str:
    return DOWNLOAD_ENDING.sub("", folder)


def _disputed(submissions: Sequence[Submission]) -> set[str]:
    """Return the numbers under which two names handed in the same lesson."""
    names = defaultdict(set)
    for submission in submissions:
        if submission.name:
            names[plain_number(submission.number), submission.lesson].add(plain(submission.name))
    return {number for (number, _), given in names.items() if len(given) > 1}


def _own_part(file: str, stems: Sequence[str]) -> str:
    """Return what a student added to the lesson's file name, such as their own name."""
    name = file.rpartition("/")[2]
    for stem in stems:
        if stem in name:
            return VERSION.sub("", name.replace(stem, " ").replace("_", " ")).strip(" -.")
    return ""


def _joined(students: list[Student]) -> list[Student]:
    """Join the accounts that one student has in Moodle, whose ids belong to an assignment."""
    first: dict[tuple[str, str], Student] = {}
    kept = []
    for student in students:
        if student.key.startswith("moodle:") and student.number:
            known = first.setdefault((plain_number(student.number), plain(student.name)), student)
            if _downloads(known).isdisjoint(_downloads(student)):
                known.submissions += student.submissions
                known.accounts += student.accounts
                continue
        kept.append(student)
    return kept


def _downloads(student: Student) -> set[str]:
    files = (submission.file for submission in student.submissions)
    return {file.partition("_assignsubmission_")[0].rpartition("/")[0] for file in files}


def _labelled(students: list[Student]) -> list[Student]:
    claims = Counter(plain_number(number) for student in students for number in student.numbers)
    for student in students:
        kind, _, rest = student.key.partition(":")
        number = student.number
        if kind == "manaba" and plain_number(number) not in map(
            plain_number, student.accounts[0].ids
        ):
            student.flags += ["other-number"] * bool(number)
            number = ""
        if any(claims[plain_number(number)] > 1 for number in student.numbers):
            student.flags.append("shared-number")
            number = ""
        if len(student.numbers) > 1:
            student.flags.append("several-numbers")
        if kind in ("file", "name") and any(s.lesson for s in student.submissions):
            student.flags.append("no-number")
        known_as = student.accounts[0].name if student.accounts else ""
        fallback = (
            f"{student.number} {student.name}".strip() if kind in ("number", "name") else rest
        )
        student.label = number or known_as or fallback
    uses = Counter(plain(student.label) for student in students)
    for student in students:
        if uses[plain(student.label)] > 1:
            student.label += f" ({student.key})"
    return sorted(students, key=lambda student: student.label)


def _distinct(texts: Iterable[str]) -> list[str]:
    return list({plain_number(text): text for text in texts if text}.values())
