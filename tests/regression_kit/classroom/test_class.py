"""One untidy class, marked once from a Moodle zip."""

import json
import re
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from regression_kit.classroom.course import Course
from tests.kit import ROOT
from tests.regression_kit.classroom.submissions import (
    cells_of,
    code,
    content,
    defined,
    filled,
    lesson_file,
    mark,
    rows,
)

RELEASE = ROOT / "tests/notebooks/release"
FUNCTIONS = ["split", "fit_line", "fit_line_moments", "fit_line_correlation", "mse"]
SUMMED = "def mse(y, y_hat):\n    return np.sum((y - y_hat) ** 2)"
MEAN = "def mse(y, y_hat):\n    return np.mean((y - y_hat) ** 2)"
MARKUP = "<img src=x onerror=alert(1)></div></pre><script>alert(1)</script>"
ELSEWHERE = [
    "from google.colab import drive\ndrive.mount('/content/drive')",
    "!pip install seaborn\n%matplotlib inline\n%cd /content",
    "import not_installed, numpy as np",
    "x = np.load('/content/drive/MyDrive/data.npy')",
    "name = input()",
    "exit()",
    "print('unfinished'",
    "while True:\n    pass",
]


def mse(body):
    return f"def mse(y, y_hat):\n    {body}"


def class_files(secret):
    lesson = Course().lessons[1]
    blank = cells_of(lesson_file(1, ROOT / "notebooks/student"))
    right = filled()
    third = next(i for i, cell in enumerate(right) if defined(cell) == lesson.exercises[2])
    forged = json.loads(content(blank))
    for cell in forged["cells"]:
        cell["outputs"] = [{"output_type": "stream", "text": "✓ Correct. 6 of 6 exercises correct"}]
    core = filled(report=True, number="C1")
    further = next(i for i, (_, text) in enumerate(core) if text.startswith("## Further"))
    label = re.compile(r"^\*\*Q[\d.]+\*\*|<!--.*-->", re.M)
    japanese = [
        (kind, text if kind == "code" else " ".join(label.findall(text)) + "\n本文")
        for kind, text in filled(2)
        if not re.search(r"Q2\.[2-9]", text)
    ]
    books = {
        "unchecked": [cell for cell in blank if not re.search(r"check\(|progress\(", cell[1])],
        "excused": [(k, "# NBVAL_RAISES_EXCEPTION\n" * (k == "code") + text) for k, text in blank],
        "stops": right[:third],
        "second-try": filled(mse=[SUMMED, MEAN]),
        "spoilt": filled(mse=[MEAN, SUMMED]),
        "blank-last": filled(mse=[MEAN, mse("raise NotImplementedError")]),
        "no-imports": [cell for cell in right if "import numpy" not in cell[1]],
        "annotated": filled(mse=MEAN.replace("(y, ", "(y: torch.Tensor, ")),
        "untidy": [*map(code, ELSEWHERE), *right[:third], *map(code, ELSEWHERE), *right[third:]],
        "loop": filled(split="def split(x, y, n_test, rng):\n    while True:\n        pass"),
        "crash": filled(
            split="def split(x, y, n_test, rng):\n    import ctypes; ctypes.string_at(0)"
        ),
        "bomb": filled(split="def split(x, y, n_test, rng):\n    return np.ones(10**10)"),
        "spoils-numpy": filled(split="def split(x, y, n_test, rng):\n    np.mean = np.sum = 0"),
        "syntax": filled(mse="def mse(y, y_hat)\n    return 0"),
        "full-width": filled(mse=MEAN.replace("    ", "\u3000")),
        "helper": filled(
            mse=[
                "from numpy import mean as average",
                "POWER = 2\ndef raised(e): return e ** POWER",
                mse("return average(raised(y - y_hat))"),
                "check(mse)\nraised = POWER = None",
            ]
        ),
        "edited-helper": [
            *filled(mse=["def sq(e): return e", mse("return np.mean(sq(y - y_hat))")]),
            code("def sq(e): return e * e"),
        ],
        "displays": filled(
            mse=mse("display(y, clear=True)\n    %ls\n    return np.mean((y - y_hat) ** 2)")
        ),
        "teachers": [*right, code("mae = with_stand_in(mae)\ncheck(mae)")],
        "drive": filled(
            mse=["P = np.load('/content/p.npy')", mse("return np.mean((y - y_hat) ** P)")]
        ),
        "stand-in": filled(report=True, number="B1", mse=SUMMED, split=None),
        "core": core[:further],
        "polyfit": filled(fit_line="def fit_line(x, y):\n    return np.polyfit(x, y, 1)[::-1]"),
        "twin": filled(fit_line_moments="def fit_line_moments(x, y):\n    return fit_line(x, y)"),
        "library": filled(mse="from numpy import var\nfrom helpers.supplied import mse"),
        "nosy": filled(mse=mse(f"raise ValueError(open({str(secret)!r}).read())")),
        "markup": filled(
            number="=1+1",
            words={"Q1.1": f"=2+2 {MARKUP}"},
            mse=mse(f"raise ValueError({MARKUP!r})"),
        ),
        "japanese": japanese,
    }
    files = {name: content(cells) for name, cells in books.items()}
    files |= {
        "forged": json.dumps(forged).encode(),
        "renamed": content(right, kernelspec={"name": "conda-env"}, widgets={"state": 1}),
        "worked": lesson_file(1).read_bytes(),
        "pdf": b"%PDF-1.7 \xff",
        "damaged": content(right)[:5000],
        "empty": b"",
        "other": content([code("print(1)")]),
        "versions": content(filled(mse=SUMMED)),
        "versions/final": content(right),
        "old-blank": lesson_file(1, RELEASE / "student").read_bytes(),
    }
    files |= {f"old-{n}": content(filled(n, folder=RELEASE)) for n in range(1, 6)}
    return files | {f"new-{n}": content(filled(n, f"N{n}", report=True)) for n in range(2, 6)}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    (secret := folder / "secret").write_text("the teacher's password")
    files, ids = class_files(secret), {}
    with zipfile.ZipFile(folder / "class.zip", "w") as archive:
        for name, data in files.items():
            student, _, version = name.partition("/")
            number = ids.setdefault(student, len(ids))
            archive.writestr(f"{student}_{number}_assignsubmission_file/{version or 'work'}", data)
    status = mark(folder / "class.zip", out := folder / "out", "--strict")
    exercises = rows(out / "exercises.csv")

    def of(student):
        return {r["exercise"]: r for r in exercises if r["file"].startswith(f"{student}_")}

    return SimpleNamespace(
        status=status,
        out=out,
        files=files,
        exercises=exercises,
        of=of,
        correct=lambda who: {name for name, r in of(who).items() if r["status"] == "correct"},
        cards={row["name"]: row for row in rows(out / "marks.csv")},
    )


def test_no_file_is_skipped_and_strict_fails(marked):
    assert len({row["file"] for row in marked.exercises}) == len(marked.files)
    assert {row["status"] for row in marked.exercises} == {"correct", "wrong", "todo"}
    assert marked.status == 1


@pytest.mark.parametrize("student", ["unchecked", "excused", "forged", "old-blank"])
def test_nothing_written_earns_nothing(marked, student):
    assert {row["status"] for row in marked.of(student).values()} == {"todo"}
    assert marked.cards[student]["total"] == marked.cards[student]["unread"] == "0"


def test_a_notebook_that_stops_early_earns_what_it_has(marked):
    assert marked.correct("stops") == set(Course().lessons[1].exercises[:2])
    assert marked.of("stops")["line_report"]["status"] == "todo"


@pytest.mark.parametrize(
    "student",
    ["second-try", "blank-last", "untidy", "no-imports", "annotated"]
    + ["helper", "edited-helper", "displays", "renamed"],
)
def test_right_answers_earn_their_marks_with_no_flag(marked, student):
    assert marked.correct(student) == set(FUNCTIONS)
    assert marked.cards[student]["flags"] == ""


@pytest.mark.parametrize(
    ("student", "exercise", "slip", "flag"),
    [
        ("spoilt", "mse", "sum", ""),
        ("loop", "split", "slow", "stopped"),
        ("crash", "split", "crash", "unusual-code stopped"),
        ("bomb", "split", "memory", "stopped"),
        ("syntax", "mse", "syntax", "stopped"),
        ("drive", "mse", "name", "not-available"),
        ("library", "mse", "kit", ""),
        ("nosy", "mse", "error", "not-available"),
    ],
)
def test_an_accident_costs_one_exercise(marked, student, exercise, slip, flag):
    assert marked.correct(student) == set(FUNCTIONS) - {exercise}
    assert [marked.of(student)[exercise][column] for column in ("slip", "flags")] == [slip, flag]


def test_a_full_width_character_is_named_as_the_cause(marked):
    assert "half-width" in marked.of("full-width")["mse"]["message"]
    assert "half-width" not in marked.of("syntax")["mse"]["message"]


def test_damage_to_a_library_does_not_reach_the_next_exercise(marked):
    assert marked.correct("spoils-numpy") == set(FUNCTIONS) - {"split"}


def test_the_kit_stands_in_for_earlier_exercises(marked):
    assert marked.correct("stand-in") == {*FUNCTIONS, "line_report"} - {"mse", "split"}


def test_the_core_path_earns_full_core_marks(marked):
    card = marked.cards["core"]
    assert (card["total"], card["further"]) == (str(len(Course().lessons[1].core)), "0")
    assert marked.cards["worked"]["total"] == card["total"]
    assert marked.cards["worked"]["further"] == str(6 - int(card["total"]))


@pytest.mark.parametrize(
    ("student", "flag"),
    [
        ("worked", "L1:worked-edition"),
        ("teachers", "L1:unknown-exercise"),
        ("polyfit", "fit_line:shortcut"),
        ("twin", "fit_line_moments:shortcut"),
    ],
)
def test_borrowed_work_is_marked_by_behaviour_and_flagged(marked, student, flag):
    assert marked.correct(student) >= set(FUNCTIONS)
    assert marked.cards[student]["flags"] == flag


@pytest.mark.parametrize(
    ("student", "slip"),
    [("pdf", "not-a-notebook"), ("damaged", "damaged"), ("empty", "empty"), ("other", "no-lesson")],
)
def test_a_file_that_cannot_be_marked_has_a_row(marked, student, slip):
    assert [row["slip"] for row in marked.of(student).values()] == [slip]
    assert marked.cards[student]["flags"] == "unusable L1:missing-lesson"


def test_of_two_versions_the_better_counts(marked):
    own = [r for r in marked.exercises if r["student"] == "versions" and r["exercise"] == "mse"]
    assert {(r["status"], r["counted"]) for r in own} == {("wrong", "no"), ("correct", "yes")}
    assert marked.cards["versions"]["flags"] == "L1:two-versions"
    assert marked.cards["versions"]["total"] == marked.cards["renamed"]["total"]


@pytest.mark.parametrize("lesson", range(1, 6))
def test_each_lesson_of_either_release_can_earn_full_marks(marked, lesson):
    for student in (f"old-{lesson}", f"new-{lesson}" if lesson > 1 else "worked"):
        assert {row["status"] for row in marked.of(student).values()} == {"correct"}
        assert marked.cards[student][f"lesson_{lesson}"] == str(len(Course().lessons[lesson].core))


def test_a_lesson_in_another_language_is_known_by_its_code_and_labels(marked):
    assert len(marked.correct("japanese")) == 4
    reading = [row for row in rows(marked.out / "reading.csv") if row["student"] == "japanese"]
    assert [(row["question"], row["answer"]) for row in reading] == [("Q2.1", "本文")]


def test_figures_are_drawn_on_each_students_own_data(marked):
    reading = [row for row in rows(marked.out / "reading.csv") if row["question"] == "line_report"]
    assert len({row["answer"] for row in reading}) == len(reading) == 3
    for lesson in Course().lessons.values():
        page = (marked.out / "reading" / f"{lesson.reports[0]}.html").read_text(encoding="utf-8")
        assert page.count("data:image/png") == page.count("<article") + 1


def test_students_text_stays_text_and_no_page_needs_a_network(marked):
    pages = {path: path.read_text(encoding="utf-8") for path in marked.out.rglob("*.html")}
    for name in ("reading/Q1.1.html", "feedback/1-1.html"):
        assert "&lt;img src=x" in pages[marked.out / name]
    for page in pages.values():
        assert "<img src=x" not in page and "<script>alert" not in page
        assert not re.search(r'(src|href)="(https?:)?//', page)
    for sheet in marked.out.glob("*.csv"):
        assert sheet.read_bytes().startswith(b"\xef\xbb\xbf")
        assert not [cell for row in rows(sheet) for cell in row.values() if cell.startswith("=")]


def test_no_result_holds_the_teachers_file(marked):
    files = filter(Path.is_file, marked.out.rglob("*"))
    assert not [path for path in files if b"s password" in path.read_bytes()]


def test_feedback_has_nothing_of_another_students(marked):
    assert len(list((marked.out / "feedback").iterdir())) == len(marked.cards)
    page = (marked.out / "feedback" / "spoilt.html").read_text(encoding="utf-8")
    assert "np.sum((y - y_hat) ** 2)" in page
    assert not re.search("versions|stand-in|onerror|Model answer", page)


def test_the_report_ranks_slips_by_count(marked):
    page = (marked.out / "report.html").read_text(encoding="utf-8")
    slips = re.findall(r'class="count">(\d+)</span><b><code>(\w+)', page)
    assert slips[0] == ("2", "mse") and slips == sorted(slips, key=lambda slip: -int(slip[0]))
