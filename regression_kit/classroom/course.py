"""What is marked. The teacher's worked notebooks say, and never a submission."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from regression_kit.classroom.declared import Declaration, exercises
from regression_kit.classroom.files import UnusableError
from regression_kit.classroom.notebook import ANSWER, HEADING, Cell, questions, read_cells
from regression_kit.classroom.program import DECLARATION, DEFINITION, Program
from regression_kit.classroom.sheets import unreadable
from regression_kit.language import LANGUAGES, current_language, tr
from regression_kit.paths import LESSONS, bundled, edition

FIRST_RELEASE = frozenset(
    """split fit_line fit_line_moments fit_line_correlation mse read_stations predict_temperature
    gradient log_likelihood split_last design_matrix solve_normal solve_ridge polynomial_features
    fit_polynomial gaussian_features loocv_error best_degree polynomial_kernel gaussian_kernel
    fit_dual predict_dual""".split()  # noqa: SIM905
)
SOLUTION = "# BEGIN SOLUTION"
FURTHER = ("Further", "発展")
PROGRESS = re.compile(r"^progress\(\s*(\d+)", re.M)
LABEL = re.compile(r"(?:\*\*|ANSWER )(Q\d+\.\d+)")
# "**Your answer to Q1.3:**" in any language, or the first release's "**Your answer:**"
LEAD = re.compile(r"\A\s*\*\*([^*\n]{0,30}Q\d+\.\d+[^*\n]{0,12}|Your answer:)\*\*[:：]?")
PLACEHOLDER = "double-click here and write it."


@dataclass(frozen=True)
class Question:
    label: str
    text: str
    model: str
    report: str  # the one in whose section it is asked, if any


@dataclass(frozen=True, eq=False)
class Lesson:
    number: int
    stem: str  # of its file's name
    exercises: tuple[str, ...]
    questions: tuple[Question, ...]
    further: frozenset[str]  # the exercises and questions outside the core path
    cells: list[Cell]
    program: Program
    code: frozenset[str]  # the text of its code cells

    @property
    def core(self) -> list[str]:
        return [name for name in self.exercises if name not in self.further]

    @property
    def reports(self) -> list[str]:
        return list(filter(is_report, self.exercises))


class Course:
    """`folder` holds the worked notebooks. `files` declare more exercises, as those in it may."""

    def __init__(self, folder: Path | None = None, files: Sequence[Path] = ()) -> None:
        kit = bundled("notebooks")
        # A lesson that has not been translated is still marked.
        folders = [folder] if folder else [kit, edition(kit, current_language())]
        paths = {path.name: path for place in folders for path in sorted(place.glob("*.ipynb"))}
        worked = {path: _cells(path) for path in paths.values()}
        folder = folder or kit
        self.lessons: dict[int, Lesson] = {}
        for path, cells in worked.items():
            if lesson := _lesson(path, cells):
                if other := self.lessons.get(lesson.number):
                    message = tr(
                        "{first} and {second} are both lesson {lesson}. Move one of them away.",
                        first=other.stem,
                        second=lesson.stem,
                        lesson=lesson.number,
                    )
                    raise ValueError(message)
                self.lessons[lesson.number] = lesson
        if not self.lessons:
            message = tr(
                "{folder} holds no worked lessons. Give their folder with --lessons.", folder=folder
            )
            raise ValueError(message)
        self.lessons = dict(sorted(self.lessons.items()))
        self.declarations = list(_declarations(worked, files, sorted(folder.glob("*.py"))))
        self.exercises = exercises(self.declarations)
        self.taught = {name for lesson in self.lessons.values() for name in lesson.exercises}
        self._require_agreement()

        # Every edition's words, so that a student's own can be told from them in any language.
        places = {edition(top, language) for top in (kit, folder) for language in LANGUAGES}
        places |= {place / "student" for place in places}
        editions = {path for place in places for path in place.glob(LESSONS)} - set(worked)
        self.prose: set[str] = set()
        self.models: set[str] = set()
        self.placeholders = {PLACEHOLDER}
        for cells in (*worked.values(), *map(_cells, editions)):
            is_worked = any(cell.is_code and SOLUTION in cell.text for cell in cells)
            for text in (cell.text.strip() for cell in cells if not cell.is_code):
                self.prose.add(text)
                if ANSWER.match(text) and is_worked:
                    self.models.add(text)
                elif ANSWER.match(text):
                    self.placeholders.add(LEAD.sub("", ANSWER.sub("", text)).strip("* \n"))
        self.placeholders.discard("")
        self.headings = {found[2] for found in map(HEADING.match, self.prose) if found}

    def _require_agreement(self) -> None:
        for lesson in self.lessons.values():
            for name in lesson.exercises:
                if name not in self.exercises or not lesson.program.definitions(name):
                    message = tr(
                        "{lesson} has the exercise `{name}`, which is not declared or does not "
                        "run. Give the file that declares it with --exercises.",
                        lesson=lesson.stem,
                        name=name,
                    )
                    raise ValueError(message)
        for path, code in self.declarations:
            if self.taught.isdisjoint(DEFINITION.findall(code)):
                message = tr(
                    "No worked lesson has an exercise from {path}. Add it to a lesson, and give "
                    "that lesson's folder with --lessons.",
                    path=path,
                )
                raise ValueError(message)

    def recognise(self, cells: list[Cell]) -> list[Lesson]:
        """Return the lesson that the cells are, then any others that have been copied into it."""
        code = [cell.text for cell in cells if cell.is_code]
        defined = {name for text in code for name in DEFINITION.findall(text)}
        defined |= {name for text in code for name in re.findall(r"^(\w+) = lambda\b", text, re.M)}
        labels = {label for cell in cells for label in LABEL.findall(cell.text)}

        def likeness(lesson: Lesson) -> int:
            others = (other.code for other in self.lessons.values() if other is not lesson)
            return (
                4 * len(defined.intersection(lesson.exercises))
                + 4 * sum(question.label in labels for question in lesson.questions)
                + len(lesson.code.intersection(code).difference(*others))
            )

        best, *rest = sorted(self.lessons.values(), key=likeness, reverse=True)
        if not likeness(best):
            raise UnusableError("no-lesson", tr("This notebook is not one of the lessons."))
        return [best, *(lesson for lesson in rest if defined.issuperset(lesson.core or "?"))]


def is_first_release(cells: list[Cell]) -> bool:
    """Whether this is a lesson as first released, with no report, labels or student number."""
    text = "\n".join(cell.text for cell in cells)
    newer = r'ANSWER Q\d|\*\*Q\d+\.\d|_report\b|^STUDENT_NUMBER = ""|^progress\(\s*\d+,\s*"'
    older = r"^\*\*(Your answer:|Question\.)\*\*|^progress\(\s*\d+,\s*[a-z]|^def find_kit\("
    if re.search(newer, text, re.M) or not re.search(older, text, re.M):
        return False
    # Some classes add the number to an old notebook, so it alone does not make one new.
    return "STUDENT_NUMBER" not in text or bool(re.search(older.rpartition("|")[0], text, re.M))


def _cells(path: Path) -> list[Cell]:
    try:
        return read_cells(path.read_bytes())
    except (OSError, UnusableError) as error:
        message = tr("The lesson {path} cannot be read. Mend it or move it away.", path=path)
        raise ValueError(message) from error


def _lesson(path: Path, cells: list[Cell]) -> Lesson | None:
    asked = {position: (label, text) for label, position, text in questions(cells)}
    models = {
        m[1]: cell.text[m.end() :].strip() for cell in cells if (m := ANSWER.match(cell.text))
    }
    taught: list[str] = []
    written: list[Question] = []
    further: set[str] = set()
    is_further, report = False, ""  # of the present section
    for position, cell in enumerate(cells):
        names = []
        if cell.is_code and SOLUTION in cell.text:
            names = re.findall(r"^def (\w+)", cell.text.rpartition(SOLUTION)[0], re.M)[-1:]
            taught += names
            report = next(filter(is_report, names), report)
        elif not cell.is_code and (heading := HEADING.match(cell.text)) and len(heading[1]) <= 2:
            is_further, report = heading[2].startswith(FURTHER), ""
        if position in asked:
            label, text = asked[position]
            names = [label]
            written.append(Question(label, text, models.get(label, ""), report))
        further.update(names if is_further else ())
    if not taught:
        return None
    code = frozenset(cell.text for cell in cells if cell.is_code)
    number = re.match(r"(\d+)", path.name) or PROGRESS.search("\n".join(code))
    if not number:
        message = tr("Begin the name of {path} with the number of its lesson.", path=path)
        raise ValueError(message)
    return Lesson(
        number=int(number[1]),
        stem=path.stem,
        exercises=tuple(taught),
        questions=tuple(written),
        further=frozenset(further),
        cells=cells,
        program=Program(cells),
        code=code,
    )


def is_report(exercise: str) -> bool:
    return exercise.endswith("_report")


def _declarations(
    worked: dict[Path, list[Cell]], files: Sequence[Path], nearby: Sequence[Path]
) -> Iterator[Declaration]:
    for path in dict.fromkeys(file.resolve() for file in (*nearby, *files)):
        is_named = any(path == file.resolve() for file in files)
        try:
            text = path.read_text(encoding="utf-8-sig", errors="replace")
        except OSError as error:
            raise unreadable(path) from error
        if is_named or DECLARATION.search(text):
            yield str(path), text
    for path, cells in worked.items():
        for cell in cells:
            if cell.is_code and DECLARATION.search(cell.text):
                yield str(path.resolve()), cell.text
