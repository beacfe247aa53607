"""Marking a class, against nbgrader's autograde with one process a core."""

import ast
import json
import os
import re
import resource
import sys
import tempfile
import time
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from regression_kit.paths import LESSONS
from tools import ROOT
from tools.bench.timing import heading, row, shown

Book = dict[str, Any]
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak: int  # bytes, of the process that was started


def submission(lesson: Path, student: int, reports: bool, light: bool = False) -> Book:
    """Return a lesson as it is handed in: run, with written answers, one exercise in five wrong.

    A `light` one has no outputs, and is right throughout unless it has the report.
    """
    book = json.loads(lesson.read_bytes())
    cells, exercises = [], 0
    for cell in book["cells"]:
        text = "".join(cell["source"]).replace('NUMBER = ""', f'NUMBER = "S{student:05}"')
        if "WORKED EDITION" in text or (not reports and "_report" in text and "outputs" in cell):
            continue
        if "# BEGIN SOLUTION" in text:
            exercises += 1
            first = ast.parse(text).body[-1].args.args[0].arg  # type: ignore[attr-defined]
            is_wrong = (student + exercises) % 5 == 0 and first != "path" and (reports or not light)
            start = f"{first} = {first} * 1.1" if is_wrong else f"mine = {student}"
            text = re.sub(" *# END SOLUTION\n?", "", text.replace("# BEGIN SOLUTION", start))
        elif marker := re.match("<!-- ANSWER .*? -->", text):
            text = (
                f"{marker[0]}\nStudent {student} gives a reason, at some length. " + "Words. " * 40
            )
        cells.append(cell | {"source": text} | ({"outputs": []} if light else {}))
    return book | {"cells": cells}


def class_zip(path: Path, students: int, lessons: list[Path], every: int, light: bool) -> None:
    """One student in `every` does the reports, or none if it is 0."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for student in range(students):
            for lesson in lessons:
                book = submission(lesson, student, bool(every) and student % every == 0, light)
                folder = f"Student {student}_{1000 + student}_assignsubmission_file"
                archive.writestr(f"{folder}/{lesson.name}", json.dumps(book))


def cost(commands: list[tuple[list[str], Path]], **environment: str) -> Cost:
    """Run the commands, each in its folder, all at once."""
    before, start, peak = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter(), 0
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])  # for alembic
    settings = os.environ | {"OPENBLAS_NUM_THREADS": "1", "PATH": path} | environment
    with tempfile.TemporaryFile("w+") as log:
        running = [
            psutil.Popen(line, cwd=folder, env=settings, stdout=log, stderr=log)
            for line, folder in commands
        ]
        while any(process.poll() is None for process in running):
            with suppress(psutil.Error):
                family = [running[0], *running[0].children()]
                peak = max(peak, sum(process.memory_info().rss for process in family))
            time.sleep(0.1)
        if any(process.returncode for process in running):
            log.seek(0)
            raise RuntimeError(f"{' '.join(commands[0][0])} failed:\n{log.read()[-3000:]}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return Cost(time.perf_counter() - start, cpu, peak)


def ours(students: int, lessons: list[Path], every: int, light: bool = False) -> Cost:
    with tempfile.TemporaryDirectory() as name:
        path, out = Path(name, "class.zip"), Path(name, "out")
        class_zip(path, students, lessons, every, light)
        command = [sys.executable, "-m", "helpers.cli", "mark", str(path), "--out", str(out)]
        spent = cost([(command, ROOT)])
        statuses = (out / "exercises.csv").read_text(encoding="utf-8")
        assert statuses.count(",correct,") > 2 * statuses.count(",wrong,") > 0
        return spent


def for_nbgrader(book: Book) -> Book:
    """Return the notebook with each `check` as a test that is worth a point."""
    for cell in book["cells"]:
        cell["metadata"] = {}
        if cell["cell_type"] == "code" and (
            found := re.search(r"^check\((\w+)\)", cell["source"], re.M)
        ):
            cell["source"] = cell["source"].replace(
                found[0], f'assert {found[0]}.status == "correct"'
            )
            marked = {"grade": True, "solution": False, "locked": True, "points": 1}
            name = f"{found[1]}-{cell['id']}"
            cell["metadata"]["nbgrader"] = marked | {"grade_id": name, "schema_version": 3}
    return book


def nbgrader(lessons: list[Path], reports: bool) -> Cost:
    """Each core marks one student, in a course of its own, with our Python as the kernel."""
    program = [sys.executable, "-m", "nbgrader"]
    with tempfile.TemporaryDirectory() as name:
        kernel = Path(name, "kernels", "python3", "kernel.json")
        kernel.parent.mkdir(parents=True)
        launch = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
        spec = {"argv": launch, "language": "python", "display_name": "Python 3"}
        kernel.write_text(json.dumps(spec | {"env": {"PYTHONPATH": str(ROOT)}}))
        courses = [Path(name, f"course{core}") for core in range(CORES)]
        for student, course in enumerate(courses):
            for folder in (course / "source/lab", course / "submitted/student/lab"):
                folder.mkdir(parents=True)
                for lesson in lessons:
                    book = for_nbgrader(submission(lesson, student, reports))
                    (folder / lesson.name).write_text(json.dumps(book))
        option = "--CourseDirectory.course_id=lab"
        cost([([*program, "generate_assignment", "lab", option], course) for course in courses])
        commands = [([*program, "autograde", "lab", option], course) for course in courses]
        spent = cost(commands, JUPYTER_PATH=name)
        for done in Path(name).glob("*/autograded/student/lab/*.ipynb"):
            assert "regression-kit is ready.\\n" in done.read_text(encoding="utf-8"), done
        return spent


def run() -> None:
    lessons = sorted((ROOT / "notebooks").glob(LESSONS))
    title = f"Marking: time for each notebook, on {CORES} cores"
    heading(title, "Work", "Ours", "nbgrader", "Ratio", "Ratio of processor time", "Target")
    students = 120
    for work, reports, target in (
        ("22 function exercises", False, 50),
        ("With the reports", True, 20),
    ):
        our_count, their_count = students * len(lessons), CORES * len(lessons)
        our, their = ours(students, lessons, int(reports)), nbgrader(lessons, reports)
        ratio, cpu_ratio = (their[i] / their_count / (our[i] / our_count) for i in (0, 1))
        times = shown(our.seconds / our_count), shown(their.seconds / their_count)
        goal = f"{target}×" + " **missed**" * (ratio < target)
        row(f"{work}, {students} students", *times, f"{ratio:.0f}×", f"{cpu_ratio:.0f}×", goal)
    heading(
        "Marking: peak memory, for lesson 2 with a report from one student in 21",
        "Students",
        "Memory",
        "Time",
    )
    for students in (120, 1200):
        spent = ours(students, lessons[1:2], every=21, light=True)
        row(f"{students:,}", f"{spent.peak / 2**20:.0f} MB", shown(spent.seconds))
