"""What every lesson's text must have, read without running it."""

import base64
import io
import re

import nbformat
import pytest
from PIL import Image

from regression_kit.authoring import editions
from regression_kit.exercises import catalogue, lesson_of
from tests.kit import EDITIONS, ROOT, WORKED, code_cells, exercises_in, student
from tools.notebooks import read, repository

each_lesson = pytest.mark.parametrize("path", WORKED, ids=lambda path: path.name[:2])
each_edition = pytest.mark.parametrize(
    "path", EDITIONS, ids=lambda path: f"{path.parent.name}/{path.name[:2]}"
)
QUESTION = re.compile(r"^\*\*(Q\d+\.\d+)\*\* ", re.M)
OPTION = re.compile(r"<details>\s*<summary>(.*?)</summary>(.*?)</details>", re.S)


def prose(path):
    """Return the Markdown cells' text, without their blocks of code."""
    cells = (cell for cell in read(path).cells if cell.cell_type == "markdown")
    return [re.sub(r"(?s)```.*?```", "code", cell.source) for cell in cells]


def test_there_are_five_lessons_in_each_edition():
    assert len(WORKED) == len(list((ROOT / "notebooks" / "student").glob("*.ipynb"))) == 5


@each_lesson
def test_generated_parts_are_not_stale(path):
    book, address, place = read(path), repository(ROOT), f"notebooks/{path.name}"
    nbformat.validate(book)
    assert editions.stamped(book, address, place) == book, "Run make notebooks"
    fresh = editions.student_edition(book, address, place)
    assert fresh == read(student(path)), "Run make notebooks"


def test_the_teachers_notebooks_have_the_set_up_cell():
    for path in ROOT.glob("notebooks/teacher/*.ipynb"):
        stamped = editions.stamped(read(path), repository(ROOT), f"notebooks/teacher/{path.name}")
        assert stamped == read(path), "Run make notebooks"


@each_edition
def test_a_worked_lesson_says_what_it_is_and_is_not_ready_before_it_runs(path):
    assert any(text.startswith(editions.WORKED) for text in prose(path)[:2])
    assert not any(editions.WORKED in text for text in prose(student(path)))
    assert not code_cells(read(path))[0].outputs


@each_edition
def test_nbval_compares_everything_but_timings(path):
    for cell in code_cells(read(path))[1:]:
        assert cell.execution_count is not None
        for output in cell.outputs:
            assert output.output_type != "error"
            assert output.get("name") != "stderr"
            assert not any("widget" in kind for kind in output.get("data", {}))
        if "NBVAL" in cell.source:
            assert re.findall(r"NBVAL\w+", cell.source) == ["NBVAL_IGNORE_OUTPUT"]
            assert re.search(r"timeit|seconds|perf_counter", cell.source)


@each_edition
def test_pictures_are_sharp_and_the_file_is_small(path):
    assert path.stat().st_size < 2_000_000
    outputs = [output for cell in code_cells(read(path)) for output in cell.outputs]
    pictures = [output for output in outputs if "image/png" in output.get("data", {})]
    assert pictures
    for output in pictures:
        picture = Image.open(io.BytesIO(base64.b64decode(output.data["image/png"])))
        assert picture.width >= 2 * output.metadata["image/png"]["width"]


@each_edition
def test_mathematics_keeps_to_what_every_viewer_renders(path):
    text = "\n".join(prose(path))
    assert not re.search(
        r"\\(operatorname|newcommand|def\b|bm\b|begin\{(?!aligned|[bp]matrix))", text
    )
    assert text.count("$") % 2 == 0
    glued = [m[0] for m in re.finditer(r"(?s)(\$\$?).+?\1([A-Za-z0-9]?)", text) if m[2]]
    assert not glued, "VS Code needs a space or a mark after a closing $"


@each_lesson
def test_each_exercise_is_a_blank_in_a_cell_of_its_own(path):
    cells = code_cells(read(student(path)))
    blanks = [cell.source for cell in cells if editions.BLANK in cell.source]
    names = [re.match(r"def (\w+)", source)[1] for source in blanks]
    assert names == exercises_in(path)
    assert {lesson_of(name) for name in names if name in catalogue()} == {int(path.name[:2])}
    assert all(f'"{name}"' in cells[-1].source for name in names), "progress() leaves one out"
    assert all('"""' in source for source in blanks)
    assert not any(cell.outputs for cell in cells)
    text = "\n".join(cell.source for cell in read(student(path)).cells)
    for cell in code_cells(read(path)):
        for solution in editions.SOLUTION.finditer(cell.source):
            assert "\n".join(solution[0].splitlines()[1:-1]).strip() not in text


@each_edition
def test_a_student_can_say_who_they_are(path):
    source = code_cells(read(student(path)))[1].source
    assert editions.IDENTITY.findall(source) == [("STUDENT_NUMBER", '""'), ("STUDENT_NAME", '""')]


@each_edition
def test_each_heading_starts_its_cell(path):
    assert not [found for text in prose(path) for found in re.findall(r"\n#+ .*", text)]


@each_edition
def test_each_question_has_its_label_and_its_answer(path):
    for book in read(path), read(student(path)):
        texts = [cell.source for cell in book.cells]
        asked = {place: QUESTION.findall(text) for place, text in enumerate(texts)}
        asked = {place: labels for place, labels in asked.items() if labels}
        answers = {
            i - 1: [m[1]] for i, text in enumerate(texts) if (m := editions.ANSWER.match(text))
        }
        assert asked == answers
        assert len(asked) >= 2
        in_order = [[f"Q{int(path.name[:2])}.{n}"] for n in range(1, len(asked) + 1)]
        assert list(asked.values()) == in_order


@each_edition
def test_there_are_five_quiz_questions_and_every_option_is_explained(path):
    quiz = [text for text in prose(path) if len(OPTION.findall(text)) > 1]
    assert len(quiz) == 5
    assert all(text in prose(student(path)) for text in quiz)
    for text in quiz:
        options = OPTION.findall(text)
        assert len(options) == text.count("<details") >= 3
        assert all(option.strip() and len(why.strip()) > 15 for option, why in options)
        assert len({why for _, why in options}) == len(options)
