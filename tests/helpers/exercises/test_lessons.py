"""Students' ways through the first release's notebooks, whose cells count from 0 here."""

import re

import pytest

from regression_kit.authoring.editions import read
from tests.kit import ROOT, run

RELEASE = ROOT / "tests" / "notebooks" / "release"


class Lesson:
    def __init__(self, number):
        (path,) = RELEASE.glob(f"0{number}_*.ipynb")
        self.worked, self.blank = (
            {n: cell.source for n, cell in enumerate(read(p).cells) if cell.cell_type == "code"}
            for p in (path, RELEASE / "student" / path.name)
        )
        self.last = self.worked[max(self.worked)]

    def through(self, last, changes=()):
        return [source for n, source in (self.worked | dict(changes)).items() if n <= last]


def blamed(cell):
    return re.findall(r"`(\w+)`", cell.text.partition("⚠")[2])


def test_a_notice_stays_after_a_failure():
    lesson = Lesson(3)
    typo = lesson.worked[21].replace("linalg.solve", "linalg.slove")
    again = [lesson.worked[n] for n in (26, 28, 30)]
    failed, *later = run([*lesson.through(30, {21: lesson.blank[21]}), typo, *again]).cells[-3:]
    assert "slove" in failed.error
    assert all("stand-in for `solve_normal`" in cell.text for cell in later)


def test_a_try_out_line_leaves_no_notice():
    lesson = Lesson(4)
    tried = lesson.worked[19] + "\nprint(gaussian_features(x, centers, widths).shape)"
    blank, solved = lesson.through(42, lesson.blank), lesson.through(42, {19: tried})
    result = run([*blank, *solved, lesson.last])
    assert not result.errors and "5 of 5" in result.cells[-1].text
    assert not any(map(blamed, result.cells[len(blank) :]))


def test_only_what_rests_on_the_gradient_blames_it():
    lesson = Lesson(2)
    cells = run(lesson.through(50, {26: lesson.blank[26]})).cells
    noticed = {
        n: blamed(cell) for n, cell in zip(lesson.worked, cells, strict=False) if blamed(cell)
    }
    assert noticed == {n: ["gradient"] for n in (30, 31, 32, 50)}


@pytest.mark.parametrize(
    ("number", "cell", "helper", "last"),
    [(1, 23, "intercept", 32), (2, 14, "slope", 37), (4, 11, "error", 27), (5, 16, "gaussian", 39)],
)
def test_a_helper_may_have_a_name_that_the_lesson_uses(number, cell, helper, last):
    lesson = Lesson(number)
    answer = re.sub(r"\n    return (.*)", rf"\n    return {helper}((\1), 0)", lesson.worked[cell])
    answer = f"def {helper}(value, unused):\n    return value\n\n{answer}"
    again = [lesson.worked[cell + 1], answer, lesson.worked[cell + 1], lesson.worked[last]]
    result = run([*lesson.through(last, {cell: answer}), *again])
    assert not result.errors and "⚠" not in result.text and "Wrong" not in result.text
    assert "Correct" in result.cells[-4].text and "Correct" in result.cells[-2].text


def test_no_wrong_answer_stops_a_lesson():
    lesson = Lesson(4)
    wrong = {
        11: lesson.worked[11].replace("def polynomial", "def polynomail"),
        14: lesson.worked[14].replace("degree):", "degree)"),
        19: lesson.worked[19].replace("centers) ** 2)", "centers))"),
        38: lesson.worked[38].replace("degrees[np.argmin(errors)]", "np.argmax(errors) + 1"),
    }
    result = run([*lesson.through(45, wrong), lesson.last])
    assert not result.errors and "1 of 5" in result.cells[-1].text
