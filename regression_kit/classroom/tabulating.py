"""The three sheets: exercises.csv, marks.csv and reading.csv."""

from collections.abc import Iterator

from regression_kit.classroom.marks import Card, Marks
from regression_kit.classroom.sheets import Row, sheet, shown

PARTS = {"core": "", "further": "_further", "written": "_written"}


def exercises_sheet(marks: Marks) -> Iterator[str]:
    header = ["student", "file", "lesson", "exercise", "status", "slip", "message"]
    rows = (row for card in marks.cards for row in _exercise_rows(marks, card))
    return sheet([*header, "part", "counted", "flags"], rows)


def _exercise_rows(marks: Marks, card: Card) -> Iterator[Row]:
    further = {name for lesson in marks.lessons for name in lesson.further}
    counted = {score.files[0] for score in card.scores.values()}
    for submission in card.student.submissions:
        file = submission.file
        flags = marks.records.flags(file)
        for name, status, message, slips, _ in marks.records.results(file):
            own = (flag.key for flag in flags if flag.about in (name, f"L{submission.lesson}"))
            yield (
                *(card.student.label, file, submission.lesson or "", name, status),
                *(slips[0] if slips else "", message),
                name and ("further" if name in further else "core"),
                "yes" if file in counted else "no",
                " ".join(dict.fromkeys(own)),
            )


def marks_sheet(marks: Marks) -> Iterator[str]:
    lessons = [f"lesson_{it.number}{ending}" for ending in PARTS.values() for it in marks.lessons]
    totals = [*PARTS, "unread", "adjustment", "total", "out_of", "flags", "note", "key"]
    header = ["student", "name", *lessons, *totals]

    def rows() -> Iterator[Row]:
        for card in marks.cards:
            scores = [card.scores.get(lesson.number) for lesson in marks.lessons]
            flags = (":".join(filter(None, (flag.about, flag.key))) for flag in card.flags)
            yield (
                *(card.student.label, card.student.name),
                *(shown(getattr(it, part)) if it else "" for part in PARTS for it in scores),
                *(shown(card.sum(part)) for part in PARTS),
                *(card.unread, card.adjustment.mark if card.adjustment else ""),
                *(shown(marks.total(card)), shown(marks.maximum(card))),
                " ".join(dict.fromkeys(flags)),
                *(card.adjustment.comment if card.adjustment else "", card.key),
            )
        for entry in marks.strays[1]:
            kept = {"student": entry.student, "adjustment": entry.mark, "note": entry.comment}
            kept |= {"flags": "not-in-this-run", "key": str(entry.key)}
            yield [kept.get(column, "") for column in header]

    return sheet(header, rows())


def reading_sheet(marks: Marks) -> Iterator[str]:
    def rows() -> Iterator[Row]:
        for name in filter(marks.handed_in.__contains__, marks.items):
            for card in marks.cards:
                for reading in marks.readings(card, marks.items[name].lesson.number, name):
                    entry, text = reading.entry, marks.records.work(reading.file, name).text
                    yield (
                        *(name, card.student.label, entry.mark if entry else ""),
                        *(reading.item.points, entry.comment if entry else "", text),
                        entry.key if entry and entry.mark else reading.key,
                    )
        for entry in marks.strays[0]:
            yield entry.question, entry.student, entry.mark, "", entry.comment, "", entry.key

    return sheet(["question", "student", "mark", "out_of", "comment", "answer", "key"], rows())
