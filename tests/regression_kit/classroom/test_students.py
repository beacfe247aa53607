import pytest

from regression_kit.classroom.students import Submission as S
from regression_kit.classroom.students import gather

MOODLE = "{}_assignsubmission_file{}".format


def groups(*submissions):
    students = gather(submissions, ["01_line", "02_fuji"])
    return {it.label: [submissions.index(own) for own in it.submissions] for it in students}


@pytest.mark.parametrize(
    ("submissions", "expected"),
    [
        (
            [S(MOODLE("山田 太郎_11", "_/a.ipynb"), 1), S(MOODLE("山田 太郎_11", "/b"), 2)],
            {"山田 太郎": [0, 1]},
        ),
        (
            [S(MOODLE("u_7_Ann Lee_11", "_x_12_assignsubmission_file_a"), 1, "A1")],
            {"A1": [0]},
        ),
        (
            [S(MOODLE("Ann_11", "_/a"), 1, "A1"), S(MOODLE("Ann_12", "_/a"), 1, "A1")],
            {"Ann (moodle:11)": [0], "Ann (moodle:12)": [1]},
        ),
        (
            [S(MOODLE("1.zip/Ann_11", "_/a"), 1, "A1"), S(MOODLE("2.zip/Ann_52", "_/a"), 2, "a1")],
            {"a1": [0, 1]},
        ),
        (
            [S("leeann_LATE_7_9001_01_line.ipynb", 1), S("leeann_7_9002_02_fuji-1.ipynb", 2)]
            + [S("_8_9003_a.ipynb", 1, "B2")],
            {"leeann": [0, 1], "B2": [2]},
        ),
        ([S("A1@u7@a.ipynb", 1, "A1"), S("u7@A1@b.ipynb", 2)], {"A1": [0, 1]}),
        ([S("x/A1@u7/a", 1), S("x/B2@u8/a", 1, "A1")], {"A1@u7": [0], "B2@u8": [1]}),
        ([S("a", 1, "A-1"), S("b", 2, "ａ1"), S("c", 1, "B2")], {"ａ1": [0, 1], "B2": [2]}),
        ([S("a", 1, "A1", "Ann"), S("b", 1, "A1", "Bo")], {"A1 Ann": [0], "A1 Bo": [1]}),
        ([S("all/ann/a", 1), S("all/ann/b", 1), S("all/bo/a", 1)], {"ann": [0, 1], "bo": [2]}),
        (
            [S("lesson1/a", 1, "A1"), S("lesson1/b", 1, "B2"), S("lesson2/a", 2, "A1")],
            {"A1": [0, 2], "B2": [1]},
        ),
        ([S("x/a", 1), S("x/b", 1)], {"x/a": [0], "x/b": [1]}),
        (
            [S("ann_01_line.ipynb", 1), S("02_fuji ann (1).ipynb", 2), S("01_line (1).ipynb", 1)],
            {"ann": [0, 1], "01_line (1).ipynb": [2]},
        ),
        (
            [S("report_2026_0401_a.ipynb", 1, "A1"), S("report_2026_0401_b.ipynb", 1, "B2")],
            {"A1": [0], "B2": [1]},
        ),
        (
            [S("student01/a", 1), S("student01/b", 2), S("student02/a", 1)],
            {"student01": [0, 1], "student02": [2]},
        ),
        ([S("01/a", 1), S("01/b", 2), S("02/a", 1)], {"01": [0, 1], "02": [2]}),
        (
            [S("a", 1, "A1"), S("b", 1, "B2"), S("late.zip/c", 2, "A1"), S("late.zip/d", 3, "B2")],
            {"A1": [0, 2], "B2": [1, 3]},
        ),
        (
            [S("ml.zip/ann/a", 1, "A1"), S("ml.zip/bo/a", 1, "B2"), S("ml (1).zip/ann/b", 2)],
            {"A1": [0, 2], "B2": [1]},
        ),
        (
            [S(f"ml-20260401T090000Z-001.zip/ml/{n}", 1, n) for n in ("A1", "B2")]
            + [S("ml-20260408T090000Z-1-001.zip/ml/c", 2, "A1")],
            {"A1": [0, 2], "B2": [1]},
        ),
    ],
)
def test_files_are_grouped_by_student(submissions, expected):
    assert groups(*submissions) == expected


def test_a_copied_number_is_flagged_for_both():
    students = gather([S(MOODLE(f"{name}_{n}", "_/a"), 1, "A1") for n, name in enumerate("AB")], [])
    assert [(it.label, it.flags) for it in students] == [(n, ["shared-number"]) for n in "AB"]
