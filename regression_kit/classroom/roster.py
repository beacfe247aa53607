"""Fill in a copy of the sheet that the teacher downloaded from Moodle, Canvas or manaba."""

import io
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from regression_kit.classroom import sheets
from regression_kit.classroom.sheets import Sheet, line, shown, workbook
from regression_kit.classroom.students import Student, plain, plain_number
from regression_kit.language import tr

NUMBER_HEADERS = re.compile(r"id|番号|ナンバー|mail|メール|user|ユーザ|login|number|matrikel")
NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
CANVAS_TASK = re.compile(r"(.*) \((\d+)\)")


@dataclass(frozen=True)
class Entry:
    """A student's row. `ids` are what the system puts in file names; `numbers` what people type."""

    row: int
    name: str
    ids: frozenset[str]
    numbers: frozenset[str]
    mark: str  # what the sheet has already
    folder: frozenset[str] = frozenset()


@dataclass
class Matching:
    """What a person should see. Each list holds names."""

    content: bytes = b""
    filled: int = 0
    missing: list[str] = field(default_factory=list)
    unmatched: list[str] = field(default_factory=list)
    by_name: list[str] = field(default_factory=list)
    unmarked: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    too_high: list[str] = field(default_factory=list)

    def lists(self) -> list[tuple[str, list[str]]]:
        headed = [
            (tr("On the roster, with no submission matched:"), self.missing),
            (tr("Matched nobody on the roster, or more than one:"), self.unmatched),
            (tr("Matched by name alone:"), self.by_name),
            (tr("Left blank, since no file of theirs could be marked:"), self.unmarked),
            (tr("The roster had another mark, which the copy replaces:"), self.replaced),
            (tr("Above the roster's maximum. Scale the marks with --out-of:"), self.too_high),
        ]
        return [(heading, names) for heading, names in headed if names]


class Roster:
    """`column` is the heading of the marks, where the sheet leaves that open."""

    def __init__(self, path: Path, column: str | None = None) -> None:
        self.path = path
        self.maximum: float | None = None
        self.entries: list[Entry] = []
        self._comma = False
        if path.suffix.lower() == ".xlsx":
            self.system = "manaba"
            self._read_manaba(column)
        else:
            self._sheet = Sheet(path)
            header = [name.strip() for name in (self._sheet.rows or [[]])[0]]
            rows = {
                at: row + [""] * (len(header) - len(row))
                for at, row in enumerate(self._sheet.rows)
                if at and row
            }
            self.system = (
                "canvas"
                if "ID" in header[1:3] and any(map(CANVAS_TASK.fullmatch, header))
                else "moodle"
            )
            read = self._read_canvas if self.system == "canvas" else self._read_moodle
            read(header, rows, column)
        if not self.entries:
            raise self._unknown()

    def fill(self, students: Sequence[Student], marks: Mapping[str, float]) -> Matching:
        """`marks` is by student's key, and leaves out those who have nothing that was marked."""
        result = Matching()
        owners = self._match(students, result)
        values = {}
        for entry in self.entries:
            name = entry.name or min(entry.ids)
            if entry not in owners:
                result.missing.append(name)
            elif owners[entry].key not in marks:
                result.unmarked.append(name)
            else:
                mark = values[entry.row] = shown(marks[owners[entry].key])
                if entry.mark.strip() and _number(entry.mark) != mark:
                    result.replaced.append(f"{name}: {entry.mark} → {mark}")
                if self.maximum is not None and mark > self.maximum:
                    result.too_high.append(name)
        result.filled = len(values)
        result.content = self._workbook(values) if self.system == "manaba" else self._csv(values)
        return result

    def _match(self, students: Sequence[Student], result: Matching) -> dict[Entry, Student]:
        index = defaultdict(set)
        for entry in self.entries:
            keys = {"id": entry.ids, "number": set(map(plain_number, entry.numbers))}
            keys["folder"] = entry.folder
            for kind, values in (keys | {"name": {_name(entry.name)}}).items():
                for value in filter(None, values):
                    index[kind, value].add(entry)
        claims: dict[Entry, list[tuple[int, Student]]] = defaultdict(list)
        for student in students:
            own = [account for account in student.accounts if account.system == self.system]
            folders = {part for s in student.submissions for part in s.file.split("/")[:-1]}
            certain = {e for account in own for i in account.ids for e in index["id", plain(i)]}
            certain |= {e for folder in folders for e in index["folder", plain(folder)]}
            typed = [*student.numbers, student.folder]
            numbered = {entry for text in typed for entry in index["number", plain_number(text)]}
            named = index["name", _name(student.name or student.folder)]
            if named and numbered and not named & numbered:
                numbered = numbered | named  # one student's number with another's name
            # An account that the sheet lacks may be a namesake's, from another class.
            evidence = [certain, numbered, set() if own else named]
            rank, found = next(((r, f) for r, f in enumerate(evidence) if f), (0, set()))
            if len(found) == 1:
                claims[min(found, key=lambda entry: entry.row)].append((rank, student))
        owners = {}
        for entry, claimed in claims.items():
            # The system's own id settles it. A typed number does not outweigh a typed name.
            sure = [claim for claim in claimed if claim[0] == 0] or claimed
            if len(sure) == 1:
                rank, owners[entry] = sure[0]
                result.by_name += [entry.name] * (rank == 2)
        matched = {student.key for student in owners.values()}
        result.unmatched = [student.label for student in students if student.key not in matched]
        return owners

    def _read_moodle(
        self, header: list[str], rows: dict[int, list[str]], column: str | None
    ) -> None:
        """The headings are translated, so the grade is known as the column before the maximum."""
        ids = {at: re.fullmatch(r"\D+?(\d+)\D*", row[0]) for at, row in rows.items() if any(row)}
        if not ids or not all(ids.values()):
            raise self._unknown()
        same = [
            at
            for at in range(3, len(header))
            if len(values := {rows[row][at] for row in ids}) == 1
            and re.fullmatch(r"\d+([.,]\d+|(?<![\d.,]\d{4}))", min(values))
            and all(not rows[row][at - 1] or NUMBER.fullmatch(rows[row][at - 1]) for row in ids)
        ]
        named = [at for at, name in enumerate(header) if name in ("Grade", "評点", "評定")]
        self._column = self._choose(header, named or [at - 1 for at in same[-1:]], column)
        if self._column + 1 in same:
            maximum = rows[min(ids)][self._column + 1]
            self.maximum, self._comma = _number(maximum), "," in maximum
        for at, found in ids.items():
            assert found
            row = rows[at]
            numbers = _numbers(header[2 : self._column], row[2 : self._column])
            self.entries.append(
                Entry(at, row[1], frozenset([found[1]]), numbers, row[self._column])
            )

    def _read_canvas(
        self, header: list[str], rows: dict[int, list[str]], column: str | None
    ) -> None:
        tasks = [at for at, name in enumerate(header) if CANVAS_TASK.fullmatch(name)]
        self._column, user = self._choose(header, tasks, column), header.index("ID")
        first = min(tasks or [self._column])
        for at, row in rows.items():
            if row[user].strip().isdigit():
                numbers = _numbers(header[user + 1 : first], row[user + 1 : first])
                ids = frozenset([row[user].strip()])
                self.entries.append(
                    Entry(at, " ".join(row[:user]), ids, numbers, row[self._column])
                )
            elif NUMBER.fullmatch(row[self._column]):  # "Points Possible"
                self.maximum, self._comma = _number(row[self._column]), "," in row[self._column]

    def _read_manaba(self, column: str | None) -> None:
        self._book = workbook(self.path)
        rows, texts = list(self._book.worksheets[0].iter_rows()), sheets.texts(self._book)
        headers = [[text.strip("# ") for text in row] for row in texts[:20]]
        top = next((at for at, row in enumerate(headers) if (column or "合計点") in row), None)
        if top is None:
            raise self._unknown()
        header = headers[top]
        self._column = header.index(column or "合計点")
        for at in range(top + 1, len(rows)):
            if any(text.strip() == "#end" for text in texts[at]):
                break
            cells = dict(zip(header, texts[at], strict=True))
            ids = frozenset(plain(cells.get(name, "")) for name in ("ユーザID", "学籍番号")) - {""}
            folder = cells.get("フォルダ", "")
            if "フォルダ" in header and (link := rows[at][header.index("フォルダ")].hyperlink):
                folder = unquote(link.target or folder)
            folder = re.sub(r'^=HYPERLINK\("([^"]*)".*', r"\1", folder, flags=re.I)
            last = frozenset([plain(re.split(r"[/\\]", folder.rstrip("/\\"))[-1])]) - {""}
            if ids or last:
                mark = texts[at][self._column]
                self.entries.append(Entry(at, cells.get("氏名", ""), ids or last, ids, mark, last))

    def _choose(self, header: list[str], likely: list[int], column: str | None) -> int:
        if column:
            titles = [
                (name, *(m.groups() if (m := CANVAS_TASK.fullmatch(name)) else ()))
                for name in header
            ]
            chosen = [at for at, names in enumerate(titles) if column in names]
        else:
            chosen = likely
        if len(chosen) != 1:
            message = tr(
                "Say which column of {path} takes the marks, with --column. It has {columns}.",
                path=self.path,
                columns=", ".join(f'"{header[at]}"' for at in likely or range(len(header))),
            )
            raise ValueError(message)
        return chosen[0]

    def _csv(self, values: Mapping[int, float]) -> bytes:
        rows = [row.copy() for row in self._sheet.rows]
        for at, mark in values.items():
            rows[at] += [""] * (self._column + 1 - len(rows[at]))
            rows[at][self._column] = str(mark).replace(".", "," if self._comma else ".")
        text = "".join(line(row, self._sheet.delimiter) for row in rows)
        return text.encode(self._sheet.encoding)

    def _workbook(self, values: Mapping[int, float]) -> bytes:
        for at, mark in values.items():
            self._book.worksheets[0].cell(at + 1, self._column + 1, mark)
        content = io.BytesIO()
        self._book.save(content)
        return content.getvalue()

    def _unknown(self) -> ValueError:
        message = tr(
            "{path} is not a Moodle grading worksheet, a Canvas gradebook or manaba's "
            "reportlist.xlsx. Download it again, and give it unchanged.",
            path=self.path,
        )
        return ValueError(message)


def _numbers(header: Sequence[str], row: Sequence[str]) -> frozenset[str]:
    """Return what may be the student number: an id, a user name or the start of an address."""
    pairs = zip(header, row, strict=True)
    cells = [
        plain(cell) for name, cell in pairs if NUMBER_HEADERS.search(plain(name)) or "@" in cell
    ]
    return frozenset(cell.partition("@")[0] for cell in cells) - {""}


def _name(name: str) -> str:
    """Canvas writes "Family, Given"."""
    family, _, given = name.partition(",")
    return plain(given + family)


def _number(text: str) -> float | None:
    return float(text.replace(",", ".")) if NUMBER.fullmatch(text.strip()) else None
