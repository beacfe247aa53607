"""The class as a whole: pass rates, the commonest slips, and what needs a person."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from regression_kit.classroom.flags import EXPLANATIONS, Flag
from regression_kit.classroom.marks import Marks
from regression_kit.classroom.records import Result


@dataclass
class Slip:
    lesson: int
    key: str
    example: Result
    students: list[str] = field(default_factory=list)


class Overview:
    """Only the version that counts is counted."""

    def __init__(self, marks: Marks) -> None:
        self.statuses: dict[tuple[int, str], Counter[str]] = defaultdict(Counter)
        slips: dict[tuple[int, str, str], Slip] = {}
        flagged: dict[str, list[tuple[str, Flag]]] = {key: [] for key in EXPLANATIONS}
        for card in marks.cards:
            for flag in card.flags:
                flagged[flag.key].append((card.student.label, flag))
            for lesson, score in card.scores.items():
                for result in marks.records.results(score.files[0]):
                    self.statuses[lesson, result.exercise][result.status] += 1
                    for key in result.slips if result.status == "wrong" else ():
                        slip = slips.setdefault(
                            (lesson, result.exercise, key), Slip(lesson, key, result)
                        )
                        slip.students.append(card.student.label)
                        slip.example = min(slip.example, result, key=_clutter)
        for entry in (*marks.strays[0], *marks.strays[1]):
            flag = Flag("not-in-this-run", entry.question, entry.mark)
            flagged[flag.key].append((entry.student, flag))
        self.slips = sorted(slips.values(), key=lambda slip: (-len(slip.students), slip.lesson))
        self.flagged = {key: cases for key, cases in flagged.items() if cases}
        self.students_flagged = sum(bool(card.flags) for card in marks.cards)


def _clutter(result: Result) -> tuple[int, int]:
    """The best example makes one slip, in few lines."""
    return len(result.slips), len(result.code)
