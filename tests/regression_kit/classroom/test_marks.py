"""Marks that people enter, over several runs. No student's code is needed for these."""

import csv

import openpyxl
import pytest

from regression_kit.classroom import marking, tabulating
from regression_kit.classroom.answers import first_release_answers, written_answers
from regression_kit.classroom.course import Course
from regression_kit.classroom.marks import Marks
from regression_kit.classroom.notebook import Cell, read_cells
from regression_kit.classroom.records import Marked, Records, Result, Work
from regression_kit.classroom.results import Results
from regression_kit.classroom.students import Submission
from tests.regression_kit.classroom.submissions import content, filled, rows

CLASS = {"007": "Because.", "008": "Since."}
NONE = {}


@pytest.fixture(scope="module")
def course():
    return Course()


@pytest.fixture
def run(course, tmp_path):
    def run(answers=CLASS, prefix="", files=NONE, lessons=NONE, items=NONE, **options):
        records = Records()
        for number, text in answers.items():
            lesson, item = lessons.get(number, 2), items.get(number, "Q2.1")
            submission = Submission(f"{files.get(number, number)}.ipynb", lesson, prefix + number)
            results = [Result(name, "correct", "") for name in course.lessons[lesson].core]
            records.add(Marked(submission, results, work={item: Work(text, text)}))
        marking._write(Results(tmp_path), Marks(course, records, tmp_path, **options), None, [])
        records.close()
        return {row["student"]: row for row in rows(tmp_path / "marks.csv")}

    return run


def edit(path, changes, to=None, encoding="utf-8-sig", delimiter=","):
    """Edit a sheet as Excel would, which drops leading zeros and may reorder the rows."""
    edited = [row | changes.get(row["student"], {}) for row in rows(path)]
    with (to or path).open("w", encoding=encoding, newline="") as file:
        writer = csv.DictWriter(file, edited[0], delimiter=delimiter)
        writer.writeheader()
        writer.writerows(row | {"student": row["student"].lstrip("0")} for row in edited[::-1])


@pytest.mark.parametrize(
    ("encoding", "delimiter"), [("cp932", ","), ("utf-8", ";"), ("utf-16", "\t")]
)
def test_entered_marks_count_and_stay(run, tmp_path, encoding, delimiter):
    before = float(run()["007"]["total"])
    changes = {"007": {"mark": "３", "comment": "良い"}}
    edit(tmp_path / "reading.csv", changes, None, encoding, delimiter)
    for _ in range(2):
        cards = run()
        assert [float(cards[n]["total"]) - before for n in CLASS] == [3, 0]
    assert "良い" in (tmp_path / "feedback/007.html").read_text(encoding="utf-8")
    assert "良い" not in (tmp_path / "feedback/008.html").read_text(encoding="utf-8")


def test_assistants_sheets_are_merged_and_a_dispute_is_flagged(run, tmp_path):
    run()
    edit(
        tmp_path / "reading.csv",
        {"007": {"mark": "1"}, "008": {"mark": "2"}},
        tmp_path / "reading-a.csv",
    )
    edit(tmp_path / "reading.csv", {"007": {"mark": "4"}})
    assert [(c["written"], c["flags"]) for c in run().values()] == [
        ("4", "Q2.1:two-marks"),
        ("2", ""),
    ]
    (tmp_path / "reading-a.csv").unlink()
    assert [(c["written"], c["flags"]) for c in run().values()] == [("4", ""), ("2", "")]


def test_marks_come_back_in_a_workbook(run, tmp_path):
    run()
    book, sheet = openpyxl.Workbook(), rows(tmp_path / "reading.csv")
    for row in (sheet[0], (sheet[0] | {"mark": 3}).values()):
        book.active.append(list(row))
    book.save(tmp_path / "reading.xlsx")
    assert [card["written"] for card in run().values()] == ["3", "0"]


def test_an_adjustment_comes_back_in_a_workbook(run, tmp_path):
    card, book = run()["007"], openpyxl.Workbook()
    for row in (card, (card | {"adjustment": -2}).values()):
        book.active.append(list(row))
    book.save(tmp_path / "marks.xlsx")
    assert int(run()["007"]["total"]) == int(card["total"]) - 2
    edit(tmp_path / "marks.csv", {"007": {"adjustment": "1"}})
    assert [run()["007"][column] for column in ("adjustment", "flags")] == ["1", "two-marks"]


def test_a_returned_sheet_outlasts_a_corrected_number(run, tmp_path):
    run()
    edit(tmp_path / "reading.csv", {"007": {"mark": "3"}}, tmp_path / "reading-a.csv")
    for _ in range(2):
        assert run(prefix="A")["A007"]["written"] == "3"
        assert len(rows(tmp_path / "reading.csv")) == 2


def test_the_same_answer_under_a_new_file_name_has_not_changed(run, tmp_path):
    run()
    edit(tmp_path / "reading.csv", {"007": {"mark": "3"}})
    card = run(files={"007": "again"})["007"]
    assert (card["written"], card["flags"]) == ("3", "")


def test_an_adjustment_does_not_pass_with_a_file_name(run, tmp_path):
    run()
    edit(tmp_path / "marks.csv", {"008": {"adjustment": "-2"}})
    cards = run(files={"007": "008", "008": "007"})
    assert [card["adjustment"] for card in cards.values()] == ["", "-2"]


def test_a_missing_lesson_is_flagged_whenever_it_costs_marks(run):
    cards = run(dict.fromkeys("abc", "So."), lessons={"c": 1})
    assert cards["a"]["total"] != cards["a"]["out_of"]
    assert cards["a"]["flags"] == "L1:missing-lesson"


def test_a_lesson_that_was_not_set_earns_nothing_on_a_common_scale(run, course):
    answers = dict.fromkeys("abcdef", "So.")
    cards, core = run(answers, lessons={"f": 1}), str(len(course.lessons[2].core))
    assert (cards["a"]["total"], cards["a"]["out_of"]) == (core, core)
    assert int(cards["f"]["out_of"]) == int(core) + int(cards["f"]["total"])
    cards = run(answers, lessons={"f": 1}, out_of=100)
    assert (cards["a"]["total"], cards["f"]["total"]) == ("100", "0")
    assert cards["f"]["flags"] == "L1:extra-lesson L2:missing-lesson"


@pytest.mark.parametrize("others_are_read", [True, False])
def test_a_first_releases_answers_are_worth_what_the_others_are(run, tmp_path, others_are_read):
    run(items={"007": "L2"})
    most = next(r["out_of"] for r in rows(tmp_path / "reading.csv") if r["question"] == "L2")
    edit(tmp_path / "reading.csv", {"007": {"mark": most}, "008": {"mark": "4" * others_are_read}})
    card = run(items={"007": "L2"})["007"]
    assert (card["written"], card["total"]) == ("4" if others_are_read else most, card["out_of"])


def test_an_answer_in_a_cell_of_comments_is_found(course):
    book = [Cell(kind == "code", text) for kind, text in filled()]
    at = next(i for i, cell in enumerate(book) if cell.text.startswith(MARKER))
    book.insert(at + 1, Cell(True, "# Mine."))
    assert written_answers(book, course) == {"Q1.1": "# Mine."}


def test_a_mark_outlasts_a_changed_answer_an_absence_and_a_corrected_number(run, tmp_path):
    run()
    edit(tmp_path / "reading.csv", {"007": {"mark": "3"}})
    edit(tmp_path / "marks.csv", {"007": {"adjustment": "-1", "note": "late"}})
    run({"008": "Since."})
    assert not (tmp_path / "feedback/007.html").exists()
    card = run(prefix="A")["A007"]
    assert (card["written"], card["adjustment"], card["note"], card["flags"]) == (
        "3",
        "-1",
        "late",
        "",
    )
    assert float(card["total"]) == float(card["core"]) + 2
    card = run(CLASS | {"007": "Rewritten."}, prefix="A")["A007"]
    assert (card["written"], card["flags"]) == ("3", "Q2.1:answer-changed")


@pytest.mark.parametrize("entered", ["good", "5", "-1", "nan"])
def test_a_mark_that_makes_no_sense_is_kept_and_not_counted(run, tmp_path, entered):
    run()
    edit(tmp_path / "reading.csv", {"007": {"mark": entered}})
    assert [run()["007"][name] for name in ("written", "flags")] == ["0", "Q2.1:bad-mark"]
    assert rows(tmp_path / "reading.csv")[0]["mark"] == entered


def test_any_other_edit_is_kept_in_a_copy(run, tmp_path):
    run(), run()
    assert not (tmp_path / "kept").exists()
    edit(tmp_path / "marks.csv", {"007": {"total": "99"}})
    run()
    assert [rows(path)[1]["total"] for path in (tmp_path / "kept").iterdir()] == ["99"]


def test_a_sheet_that_cannot_be_read_stops_the_run(run, tmp_path):
    (tmp_path / "reading.csv").write_text("student,mark\n007,3\n")
    with pytest.raises(ValueError, match="lacks the column"):
        run()
    assert (tmp_path / "reading.csv").read_text() == "student,mark\n007,3\n"


def test_an_interrupted_run_changes_nothing(run, tmp_path, monkeypatch):
    def interrupted(marks):
        yield "question"
        raise KeyboardInterrupt

    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()}

    run()
    before = files()
    monkeypatch.setattr(tabulating, "reading_sheet", interrupted)
    with pytest.raises(KeyboardInterrupt):
        run({"009": "New."})
    assert files() == before


def test_totals_are_weighted_and_scaled(run, tmp_path, course):
    assert run(out_of=100)["007"]["total"] == "100"
    edit(tmp_path / "reading.csv", {"007": {"mark": "2"}})
    core = 4 * len(course.lessons[2].core)
    total = run(points=4, out_of=100)["007"]["total"]
    assert float(total) == pytest.approx(100 * (core + 2) / (core + 4), abs=0.005)


MARKER = "<!-- ANSWER Q1.1 -->\n**Your answer to Q1.1:** "


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([MARKER + "*double-click here and write it.*"], None),
        ([MARKER], None),
        ([MARKER + "*double-click here and write it*"], None),
        ([MARKER + "*double-click here and write it."], None),
        ([MARKER + "*Mine.*"], "*Mine.*"),
        ([MARKER + "*double-click here and write it.*\n\nMine."], "Mine."),
        ([MARKER + "*double-click here and write it.*", "Mine.", "More."], "Mine.\n\nMore."),
        (["**Reason:** mine."], "**Reason:** mine."),
        (["**Your answer to Q1.1:** Mine."], "Mine."),
        ([MARKER, "### Why\nMine."], "### Why\nMine."),
        ([MARKER + "![a](data:image/png;base64,AAAA) So."], "![a](attachment:) So."),
        (["<!-- ANSWER Q1.1 -->\n**Q1.1 の解答：** 私の答え"], "私の答え"),
    ],
)
def test_an_answer_is_found_wherever_it_was_typed(course, cells, expected):
    book = [Cell(kind == "code", text) for kind, text in filled()]
    at = next(i for i, cell in enumerate(book) if cell.text.startswith(MARKER))
    book[at : at + 1] = read_cells(content(("markdown", text) for text in cells))
    assert written_answers(book, course) == ({"Q1.1": expected} if expected else {})


def test_the_first_releases_answers_come_with_their_questions(course):
    texts = ["Prose.\n\n**Question.** Why?", "**Your answer:** So.", "**2.** How?"]
    cells = [
        Cell(False, text) for text in (*texts, "**Your answer:** *double-click here and write it.*")
    ]
    assert first_release_answers(cells, course) == "[Question. Why?]\nSo."
