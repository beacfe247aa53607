"""Add up each student's marks, from the verdicts and from what people have entered."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from regression_kit.classroom import entered
from regression_kit.classroom.course import Course, Lesson
from regression_kit.classroom.entered import Entry, Key
from regression_kit.classroom.flags import Flag
from regression_kit.classroom.records import Records, Result
from regression_kit.classroom.students import Student, gather

RUBRIC_POINTS = 4


@dataclass(frozen=True)
class Item:
    """A question, a report's figure, or all the answers in a notebook of the first release."""

    name: str
    lesson: Lesson
    points: int = RUBRIC_POINTS

    @property
    def is_whole(self) -> bool:
        return self.name == f"L{self.lesson.number}"


@dataclass(frozen=True, slots=True)
class Reading:
    """A student's work on an item, and what was entered for it."""

    item: Item
    student: Student
    file: str
    key: Key
    entry: Entry | None

    @property
    def mark(self) -> float | None:
        value = self.entry.value if self.entry else None
        return value if value is not None and 0 <= value <= self.item.points else None


@dataclass(slots=True)
class Score:
    """One student's marks in one lesson. `files` has the version that counts first."""

    files: list[str]
    core: float
    further: float
    written: float = 0
    is_finished: bool = False


@dataclass(slots=True)
class Card:
    """One student's marks."""

    student: Student
    key: Key
    scores: dict[int, Score] = field(default_factory=dict)
    flags: list[Flag] = field(default_factory=list)
    adjustment: Entry | None = None
    unread: int = 0

    def sum(self, part: str) -> float:
        return sum(getattr(score, part) for score in self.scores.values())


class Marks:
    """`points` is what one exercise is worth. With `out_of`, totals are scaled to that maximum."""

    def __init__(
        self,
        course: Course,
        records: Records,
        folder: Path,
        wanted: Collection[int] = (),
        points: float = 1,
        out_of: float | None = None,
    ) -> None:
        self.records, self.points, self.out_of = records, points, out_of
        self._readings, self._adjustments = entered.readings(folder), entered.adjustments(folder)
        stems = [lesson.stem for lesson in course.lessons.values()]
        students = gather(sorted(records.submissions, key=lambda s: s.file), stems)
        counts = Counter(n for student in students for n in {s.lesson for s in student.submissions})
        self.lessons = [it for n, it in course.lessons.items() if n in (wanted or counts)]
        # One student's stray notebook must not raise what the whole class could have scored.
        many = [it for it in self.lessons if wanted or 5 * counts[it.number] > len(students)]
        self.expected = many or self.lessons
        self.items = {item.name: item for lesson in self.lessons for item in _items(lesson)}
        self.handed_in: Counter[str] = Counter()  # by item
        self.read: Counter[str] = Counter()
        for student in students:  # so that nobody inherits one with another's file name
            self._adjustments.find(Key.of(student.key))
        self.cards = [self._card(student) for student in students]
        for card in self.cards:
            self._add_up_written(card)
        self.strays = self._readings.unclaimed(), self._adjustments.unclaimed()

    def maximum(self, card: Card) -> float:
        return self.out_of or self._possible(self._counted(card))

    def total(self, card: Card) -> float:
        lessons = self._counted(card)
        scores = [card.scores[it.number] for it in lessons if it.number in card.scores]
        earned = sum(score.core + score.written for score in scores)
        if self.out_of and earned:
            earned *= self.out_of / self._possible(lessons)
        return earned + ((card.adjustment and card.adjustment.value) or 0)

    def _counted(self, card: Card) -> list[Lesson]:
        """On a scale that is the same for all, a lesson that was not set has no place."""
        own = () if self.out_of else card.scores
        return [it for it in self.lessons if it in self.expected or it.number in own]

    def _possible(self, lessons: list[Lesson]) -> float:
        """Return the points of the core exercises, and of each item that is being read."""
        return sum(self.points * len(it.core) + self._written_points(it) for it in lessons)

    def readings(self, card: Card, lesson: int, only: str | None = None) -> Iterator[Reading]:
        """Yield a student's work. What the best version lacks is taken from another."""
        found: dict[str, tuple[str, str]] = {}
        for file in reversed(card.scores[lesson].files if lesson in card.scores else []):
            found |= {
                name: (file, version) for name, version in self.records.versions(file).items()
            }
        for name in filter(found.__contains__, [only] if only else self.items):
            file, version = found[name]
            key = Key.of(f"{card.student.key} {name}", f"{file} {name}", version)
            yield Reading(self.items[name], card.student, file, key, self._readings.find(key))

    def _card(self, student: Student) -> Card:
        files = [submission.file for submission in student.submissions]
        card = Card(student, Key.of(student.key, " ".join(files), student.name))
        card.flags = [Flag(key) for key in student.flags]
        card.flags += [flag for file in files for flag in self.records.flags(file)]
        card.adjustment = self._adjustments.find(card.key)
        if card.adjustment and card.adjustment.mark and card.adjustment.value is None:
            card.flags.append(Flag("bad-mark", "", card.adjustment.mark))
        if card.adjustment and card.adjustment.dispute:
            card.flags.append(Flag("two-marks", "", card.adjustment.dispute))
        for lesson in self.lessons:
            own = [s.file for s in student.submissions if s.lesson == lesson.number]
            if not own:
                if lesson in self.expected:
                    card.flags.append(Flag("missing-lesson", f"L{lesson.number}"))
                continue
            scores = [self._score(file, lesson, self.records.results(file)) for file in own]
            scores.sort(key=lambda score: (score.core, score.further, score.files), reverse=True)
            best = card.scores[lesson.number] = scores[0]
            best.files = [score.files[0] for score in scores]
            if lesson not in self.expected:
                card.flags.append(Flag("extra-lesson", f"L{lesson.number}"))
            if len(own) > 1:
                card.flags.append(Flag("two-versions", f"L{lesson.number}", "\n".join(best.files)))
            for reading in self.readings(card, lesson.number):
                self._add(reading, card, best)
        return card

    def _score(self, file: str, lesson: Lesson, results: list[Result]) -> Score:
        core = [r.status == "correct" for r in results if r.exercise not in lesson.further]
        further = sum(r.status == "correct" for r in results if r.exercise in lesson.further)
        # A notebook of the first release has fewer exercises, and each counts for more.
        share = sum(core) * len(lesson.core) / len(core) if core else 0
        return Score([file], self.points * share, self.points * further, is_finished=all(core))

    def _add(self, reading: Reading, card: Card, score: Score) -> None:
        name, entry = reading.item.name, reading.entry
        self.handed_in[name] += 1
        if reading.mark is None:
            card.unread += 1
        else:
            self.read[name] += 1
            score.further += reading.mark * (name in reading.item.lesson.further)
        if entry and entry.mark:
            if reading.mark is None:
                card.flags.append(Flag("bad-mark", name, entry.mark))
            if entry.dispute:
                card.flags.append(Flag("two-marks", name, entry.dispute))
            if entry.key.version != reading.key.version:
                card.flags.append(Flag("answer-changed", name))

    def _add_up_written(self, card: Card) -> None:
        """The one mark for a first release's answers is scaled to what the others can earn."""
        for number, score in card.scores.items():
            marks = [
                (reading.item, reading.mark)
                for reading in self.readings(card, number)
                if reading.mark and reading.item.name not in reading.item.lesson.further
            ]
            score.written = max(
                sum(mark for item, mark in marks if not item.is_whole),
                sum(
                    m / it.points * self._written_points(it.lesson)
                    for it, m in marks
                    if it.is_whole
                ),
            )

    def _written_points(self, lesson: Lesson) -> int:
        read = (self.items[name] for name in self.read if name not in lesson.further)
        own = [item for item in read if item.lesson is lesson]
        return sum(item.points for item in [it for it in own if not it.is_whole] or own)


def _items(lesson: Lesson) -> list[Item]:
    names = [*lesson.reports, *(question.label for question in lesson.questions)]
    core = sum(name not in lesson.further for name in names)
    everything = Item(f"L{lesson.number}", lesson, RUBRIC_POINTS * max(core, 1))
    return [*(Item(name, lesson) for name in names), everything]
