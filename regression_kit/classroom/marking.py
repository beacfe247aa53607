"""One run of `mark`, from the files that were handed in to the folder of results."""

import argparse
import os
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing

from tqdm.auto import tqdm

from regression_kit.classroom import entered, tabulating
from regression_kit.classroom.course import Course
from regression_kit.classroom.examining import Examiner
from regression_kit.classroom.files import File, Ignored, UnusableError, handed_in, opened
from regression_kit.classroom.marks import Marks
from regression_kit.classroom.overview import Overview
from regression_kit.classroom.pages import write_pages
from regression_kit.classroom.records import Marked, Records
from regression_kit.classroom.results import Results
from regression_kit.classroom.roster import Matching, Roster
from regression_kit.classroom.sandbox import children, proof
from regression_kit.classroom.sandbox.children import Sandbox, SandboxError
from regression_kit.language import current_language, tr, tr_count

BAR = "{l_bar}{bar}| {n_fmt}/{total_fmt} [{elapsed}<{remaining}]"


def mark(options: argparse.Namespace, preload: Sequence[str]) -> bool:
    """Mark, and return whether all the work is finished. All input is checked before any runs."""
    course = Course(options.lessons, options.exercises)
    for number in set(options.lesson) - set(course.lessons):
        raise ValueError(tr("There is no lesson {lesson}.", lesson=number))
    roster = Roster(options.roster, options.column) if options.roster else None
    if options.out.resolve() == options.path.resolve():
        raise ValueError(tr("The results need a folder of their own. Give another with --out."))
    with ExitStack() as stack:
        found = handed_in(options.path, stack, filter(None, [options.out, options.roster]))
        results = Results(options.out)
        entered.readings(options.out), entered.adjustments(options.out)
        results.seed = results.seed if options.seed is None else options.seed
        records = stack.enter_context(closing(Records()))
        with ExitStack() as running:
            sandbox = _sandbox(course, results.seed, preload, options, running)
            examiner = Examiner(course, sandbox, results.seed, options.lesson)
            files = [entry for entry in found if isinstance(entry, File)]
            for marked in _examined(files, examiner, options.jobs or _cores()):
                records.add(marked)
            for lesson in course.lessons.values():
                if records.drawn.intersection(lesson.reports):
                    records.models |= examiner.model_figures(lesson)
        marks = Marks(course, records, options.out, options.lesson, options.points, options.out_of)
        notes = list(_notes(options, results.seed, found))
        _write(results, marks, roster, notes)
    return all(
        all(submission.lesson for submission in card.student.submissions)
        and all(score.is_finished for score in card.scores.values())
        and all(lesson.number in card.scores for lesson in marks.expected)
        for card in marks.cards
    )


def _sandbox(
    course: Course, seed: int, preload: Sequence[str], options: argparse.Namespace, stack: ExitStack
) -> Sandbox:
    """Return a sandbox that has been proved, unless the teacher has said to do without."""
    confined = not options.unconfined
    if confined and not children.CAN_FORK:
        raise _unconfinable([])
    arguments = {"declarations": course.declarations, "seed": seed, "language": current_language()}
    with proof.planted_secret():
        sandbox = Sandbox("regression_kit.classroom.trying", arguments, preload, confined)
        stack.enter_context(sandbox)
    if not confined:
        sandbox.wait()
        print(tr("Students' code runs unconfined: it can do whatever you can."))
        return sandbox
    private = filter(None, [options.path, options.out, options.roster, options.lessons])
    try:
        sandbox.wait()
        problems = [tr(proof.BREACHES[key]) for key in proof.breaches(sandbox, list(private))]
    except SandboxError as error:
        problems = [str(error)]
    if problems:
        raise _unconfinable(problems)
    print(tr("Students' code is confined ({method}), and that was tested.", method=sandbox.method))
    return sandbox


def _unconfinable(problems: list[str]) -> ValueError:
    lines = [
        tr("Students' code cannot be confined here, so none was run."),
        *(f"  {problem}" for problem in problems),
        tr(
            "Mark on Colab with the notebook teacher/mark_a_class.ipynb, or, on a machine that "
            "holds nothing of value, add --unconfined."
        ),
    ]
    return ValueError("\n".join(lines))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _examined(files: list[File], examiner: Examiner, jobs: int) -> Iterator[Marked]:
    """Yield each file's marks. Only a few files are in memory at a time."""
    running: set[Future[Marked]] = set()
    with (
        tqdm(total=len(files), desc=tr("Marking"), bar_format=BAR, file=sys.stdout) as bar,
        ThreadPoolExecutor(jobs) as pool,
    ):

        def finished(leave: int) -> Iterator[Marked]:
            while len(running) > leave:
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    running.remove(future)
                    yield future.result()
                    bar.update()

        try:
            for name, content in _contents(files, bar):
                running.add(pool.submit(examiner.examine, name, content))
                yield from finished(leave=2 * jobs)
            yield from finished(leave=0)
        except BaseException:
            examiner.sandbox.stop()  # or leaving the pool would wait for every child
            raise


def _contents(files: list[File], bar: tqdm) -> Iterator[tuple[str, bytes | UnusableError]]:
    names: set[str] = set()
    for entry in files:
        for count, file in enumerate(opened(entry)):
            bar.total = (bar.total or 0) + (count > 0)
            name = file.name
            while name in names:  # a zip can hold one name twice
                name += "+"
            names.add(name)
            try:
                yield name, file.read()
            except UnusableError as error:
                yield name, error


def _notes(options: argparse.Namespace, seed: int, found: list[File | Ignored]) -> Iterator[str]:
    yield tr("The inputs came from the seed {seed}.", seed=seed)
    if options.unconfined:
        yield tr("Students' code runs unconfined: it can do whatever you can.")
    if ignored := [entry.name for entry in found if isinstance(entry, Ignored)]:
        yield tr_count(
            "{count} file or folder was left out as no submission: {names}",
            "{count} files and folders were left out as no submissions: {names}",
            len(ignored),
            names=", ".join(ignored[:50]) + " …" * (len(ignored) > 50),
        )


def _write(results: Results, marks: Marks, roster: Roster | None, notes: list[str]) -> None:
    overview, matching = Overview(marks), None
    with results.replacing():
        results.write("exercises.csv", tabulating.exercises_sheet(marks))
        results.write("marks.csv", tabulating.marks_sheet(marks))
        results.write("reading.csv", tabulating.reading_sheet(marks))
        if roster:
            cards = [card for card in marks.cards if card.scores or card.adjustment]
            totals = {card.student.key: marks.total(card) for card in cards}
            matching = roster.fill([card.student for card in marks.cards], totals)
            results.write(f"upload/{roster.path.name}", [matching.content])
        write_pages(results, marks, overview, matching, notes)
    print(
        tr(
            "Files: {files}. Students: {students}. Students with a flag: {flagged}. "
            "Answers and figures still to read: {unread}.",
            files=len(marks.records.submissions),
            students=len(marks.cards),
            flagged=overview.students_flagged,
            unread=sum(card.unread for card in marks.cards),
        )
    )
    if roster and matching:
        _say_matching(matching, str(results.folder / "upload" / roster.path.name))
    for path in results.kept:
        print(tr("A file that had been edited is kept as {path}.", path=path))
    print(tr("Open {path}.", path=results.folder / "report.html"))


def _say_matching(matching: Matching, path: str) -> None:
    print(tr("Marks filled in: {count}. Upload {path}.", count=matching.filled, path=path))
    for heading, names in matching.lists():
        print(heading, ", ".join(names[:20]) + " …" * (len(names) > 20))
