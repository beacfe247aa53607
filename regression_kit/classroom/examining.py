"""Mark one file. A child runs each answer, and the verdict is reached here."""

import base64
import hashlib
import re
import struct
import threading
from collections.abc import Collection, Iterator
from contextlib import ExitStack, suppress
from typing import Any

from regression_kit.checking import Checker, Observation, limits
from regression_kit.checking.syntax import full_width_advice
from regression_kit.classroom import planning
from regression_kit.classroom.answers import first_release_answers, written_answers
from regression_kit.classroom.course import (
    FIRST_RELEASE,
    SOLUTION,
    Course,
    Lesson,
    is_first_release,
)
from regression_kit.classroom.files import UnusableError
from regression_kit.classroom.flags import Flag, code_flags, is_copied
from regression_kit.classroom.notebook import UNPRINTABLE, Cell, identity, read_cells
from regression_kit.classroom.program import Program
from regression_kit.classroom.records import Marked, Result, Work
from regression_kit.classroom.sandbox.children import Child, Sandbox, StoppedError
from regression_kit.classroom.students import Submission
from regression_kit.language import as_prose, later, tr

PNG = b"\x89PNG\r\n\x1a\n"
PICTURE_BYTES, PICTURE_SIDE = 500_000, 2000
MESSAGE_LETTERS = 4000
STAND_IN = re.compile(r"^(\w+) = with_stand_in\(\1\)", re.M)
STOPS = {  # why a child ended: the slip, and its message
    "time": ("slow", later("It ran for too long and was stopped. Does a loop never end?")),
    "memory": ("memory", later("It needed too much memory and was stopped.")),
    "output": ("output", later("It wrote too much and was stopped.")),
    "crash": ("crash", later("It made Python itself stop, so it gave no result.")),
}
ABSENT = {"ImportError", "FileNotFoundError", "PermissionError"}


class Examiner:
    """Several threads may use one. `wanted` are the lessons that count, by default all."""

    def __init__(
        self, course: Course, sandbox: Sandbox, seed: int, wanted: Collection[int] = ()
    ) -> None:
        self.course, self.sandbox, self.wanted = course, sandbox, wanted
        self.checker = Checker(course.exercises, seed)
        self.worked = {n: planning.answers(it.program, it) for n, it in course.lessons.items()}
        self.turn = threading.Lock()  # parsing and judging both change the warnings filter

    def examine(self, file: str, content: bytes | UnusableError) -> Marked:
        cells: list[Cell] = []
        try:
            if isinstance(content, UnusableError):
                raise content
            cells = read_cells(content)
            with self.turn:
                notebook = _Notebook(self, file, cells)
        except UnusableError as error:
            result = Result("", "todo", str(error), (error.key,))
            flag = Flag("unusable", "", f"{file}: {error}")
            return Marked(_submission(file, None, cells), [result], [flag])
        with notebook.children:
            return notebook.marked()

    def model_figures(self, lesson: Lesson) -> dict[str, str]:
        """Return the picture that each of a worked lesson's reports draws."""
        notebook = _Notebook(self, lesson.stem, lesson.cells)
        with notebook.children:
            return {name: notebook.figure(name, (), can_run=True).png for name in lesson.reports}


class _Notebook:
    def __init__(self, examiner: Examiner, file: str, cells: list[Cell]) -> None:
        self.examiner, self.cells = examiner, cells
        self.lesson, *others = examiner.course.recognise(cells)
        number = self.lesson.number
        if examiner.wanted and number not in examiner.wanted:
            message = tr("This is lesson {lesson}, which was not the one asked for.", lesson=number)
            raise UnusableError("other-lesson", message)
        self.submission = _submission(file, number, cells)
        self.program = Program(cells, self.lesson.program.opening_imports(self.lesson.exercises))
        self.answers = planning.answers(self.program, self.lesson)
        self.is_old = is_first_release(cells)
        self.names = [
            name
            for name in self.lesson.exercises
            if name in FIRST_RELEASE or name in self.answers or not self.is_old
        ]
        self.flags = [Flag("several-lessons", f"L{number}", other.stem) for other in others]
        self.flags += self._flags()
        self.children = ExitStack()
        self._child: Child | None = None

    def marked(self) -> Marked:
        results, work = [], self._words()
        stand_ins = set(self.lesson.exercises) - set(self.names)
        for name in self.names:
            result = self._result(name, stand_ins)
            while name in self.answers and result.status == "wrong":
                result = result._replace(code=self.answers[name].code)
                self._end_child()  # whatever went wrong must not reach the next try
                if not (edited := self.answers[name].edited):
                    break
                self.answers[name] = edited
                result = self._result(name, stand_ins)
            was_stopped = not {"slow", "memory", "crash", "syntax"}.isdisjoint(result.slips)
            self.flags += [Flag("stopped", name, result.slips[0])] if was_stopped else []
            if name in self.lesson.reports and result.status != "todo" and name in self.answers:
                work[name] = self.figure(name, stand_ins, can_run=not was_stopped)
                if result.status == "correct" and not work[name].png:
                    self.flags.append(Flag("no-figure", name))
            if result.status != "correct":
                stand_ins.add(name)
            results.append(result)
        return Marked(self.submission, results, self.flags, work)

    def _flags(self) -> Iterator[Flag]:
        course, about = self.examiner.course, f"L{self.lesson.number}"
        worked = self.examiner.worked[self.lesson.number]
        texts = [cell.text.strip() for cell in self.cells]
        is_worked = any(SOLUTION in text or text in course.models for text in texts)
        if is_worked or is_copied(self.answers, worked):
            yield Flag("worked-edition", about)
        if self.is_old:
            yield Flag("first-release", about)
        if unknown := set(STAND_IN.findall("\n".join(texts))).difference(course.taught):
            yield Flag("unknown-exercise", about, ", ".join(sorted(unknown))[:200])
        for name, answer in self.answers.items():
            yield from code_flags(answer, worked[name], course.exercises[name].twins)

    def _words(self) -> dict[str, Work]:
        course = self.examiner.course
        if self.is_old:
            texts = {f"L{self.lesson.number}": first_release_answers(self.cells, course)}
        else:
            found = written_answers(self.cells, course)
            texts = {q.label: found.get(q.label, "") for q in self.lesson.questions}
        return {item: Work(text, _digest(text)) for item, text in texts.items() if text}

    def _result(self, name: str, stand_ins: Collection[str]) -> Result:
        if name not in self.answers or self.answers[name].definition.is_blank:
            if name in self.program.unparsable:
                position, error = self.program.unparsable[name]
                message = tr("The cell that defines this function is not valid Python.")
                message = as_prose([message, full_width_advice(error)])
                code = self.cells[position].text[:6000]
                return Result(name, "wrong", f"{message}\n{error}", ("syntax",), code)
            return _not_attempted(name)
        try:
            result = self._try(name, stand_ins)
            if "slow" in result.slips and self._ready().cpu_seconds() < limits.SECONDS / 2:
                self._end_child()  # it may only have been waiting for a busy machine
                result = self._try(name, stand_ins)
        except StoppedError as error:
            slip, message = STOPS[error.reason]
            return Result(name, "wrong", tr(message), (slip,))
        return result

    def _try(self, name: str, stand_ins: Collection[str]) -> Result:
        plans = planning.plans(name, self.answers, stand_ins)
        reply = self._ready().ask("observe", name=name, plans=plans)
        errors = _text(reply.get("errors"), 500)
        if reply.get("seen") is None:
            self.flags.append(Flag("not-available", name, errors))
            message = tr("The code that defines this function stops with an error.")
            return Result(name, "wrong", f"{message}\n{errors}", ("not-defined",))
        with self.examiner.turn:
            self.examiner.checker.prepare(name)
            try:
                seen = Observation.from_json(reply["seen"])
                if seen.name != name:
                    raise ValueError(name)
                verdict = self.examiner.checker.judge(seen)
                failures = [call.failure for call in seen.calls if call.failure]
                errors += "".join(_text(f.text, 200) for f in failures[:1] if ABSENT & {*f.classes})
            except Exception as error:  # no honest run gives such an observation
                raise StoppedError("crash") from error
        if verdict.status == "todo":
            return _not_attempted(name)
        if verdict.status == "wrong" and errors:
            self.flags.append(Flag("not-available", name, errors))
        return Result(name, verdict.status, _text(verdict.message, MESSAGE_LETTERS), verdict.slips)

    def figure(self, name: str, stand_ins: Collection[str], can_run: bool) -> Work:
        """Draw the report as the student called it or, failing that, as the lesson does."""
        answer, number = self.answers[name], self.submission.number
        version = _digest(answer.code + number)
        for program in (self.program, self.lesson.program) if can_run else ():
            if not (call := planning.own_data_call(program, self.lesson, name)):
                continue
            plans: dict[str, planning.Plan] = {}
            for used in {name, *call["uses"]}.intersection(self.answers).difference(stand_ins):
                plans |= planning.plans(used, self.answers, stand_ins)
            try:
                reply = self._ready().ask("draw", name=name, plans=plans, call=call, number=number)
            except StoppedError:
                self._end_child()
                continue
            if png := _picture(reply.get("png")):
                return Work(_text(reply.get("numbers"), 1000), version, png)
        return Work("", version)

    def _ready(self) -> Child:
        if not self._child:
            written = {n: a for n, a in self.answers.items() if not a.definition.is_blank}
            warm = {*written, *(name for a in written.values() for name in a.slow_imports)}
            self._child = self.children.enter_context(self.examiner.sandbox.child(sorted(warm)))
        return self._child

    def _end_child(self) -> None:
        self.children.close()
        self._child = None


def _submission(file: str, lesson: int | None, cells: list[Cell]) -> Submission:
    return Submission(
        file, lesson, identity(cells, "STUDENT_NUMBER"), identity(cells, "STUDENT_NAME")
    )


def _not_attempted(name: str) -> Result:
    return Result(name, "todo", tr("The notebook has no finished answer to this exercise."))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _text(value: Any, letters: int) -> str:
    """Return what a child sent as text of a safe length, whatever it is."""
    parts = value if isinstance(value, list) else [value]
    text = "\n".join(part for part in parts if isinstance(part, str))
    return UNPRINTABLE.sub("\ufffd", text[:letters])


def _picture(value: Any) -> str:
    """Return a PNG of a sensible size in base 64, or nothing. It is not decoded here."""
    with suppress(TypeError, ValueError, struct.error):
        png = base64.b64decode(value, validate=True)
        is_small = (
            len(png) <= PICTURE_BYTES and max(struct.unpack(">II", png[16:24])) <= PICTURE_SIDE
        )
        if png.startswith(PNG) and is_small:
            return base64.b64encode(png).decode()
    return ""
