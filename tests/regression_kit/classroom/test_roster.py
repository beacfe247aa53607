import csv
import io

import openpyxl
import pytest

from regression_kit.classroom.roster import Roster
from regression_kit.classroom.sheets import sheet
from regression_kit.classroom.students import Submission as S
from regression_kit.classroom.students import gather

MOODLE = """\ufeff{}\r
{who}11,Ann Lee,a1@example.org,Submitted,,"100{point}00",Yes,-\r
{who}12,Bo Ito,b2@example.org,Submitted,3,"100{point}00",Yes,-\r
{who}13,Bo Ito,c3@example.org,No submission,7,"100{point}00",Yes,-\r
"""
ENGLISH = "Identifier,Full name,Email address,Status,Grade,Maximum Grade,Grade can be changed,Last"
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,One (501),Two (502),Current Score
    Points Possible,,,,,10.00,5.00,(read only)
"Lee, Ann",7,A1,ann,X,,,
"Ito, Bo",8,B2,bo,X,4,,
"""


def filled(path, submissions, column=None):
    """Each student's mark is 10.5 more than the position of their first file."""
    students = gather(submissions, [])
    marks = {it.key: 10.5 + submissions.index(it.submissions[0]) for it in students}
    return Roster(path, column).fill(students, marks)


def rows(matching):
    return list(csv.reader(io.StringIO(matching.content.decode("utf-8-sig"))))


@pytest.fixture
def moodle(tmp_path):
    (path := tmp_path / "m.csv").write_bytes(
        MOODLE.format(ENGLISH, who="Participant ", point=".").encode()
    )
    return path


@pytest.mark.parametrize(
    ("header", "who", "point"),
    [
        (ENGLISH, "Participant ", "."),
        (
            "ID,フルネーム,メールアドレス,ステータス,評点,最大評点,評点は変更可能です。,最終更新日時",
            "参加者",
            ".",
        ),
        ("ID,Name,E-Mail,Status,Bewertung,Bestwertung,Änderbar,Zuletzt", "Teilnehmer/in", ","),
    ],
)
def test_moodle_in_any_language(tmp_path, header, who, point):
    original = MOODLE.format(header, who=who, point=point).encode()
    (path := tmp_path / "m.csv").write_bytes(original)
    names = ["Ann Lee_11", "Bo Ito_12", "Bo Ito_99"]
    result = filled(path, [S(f"{name}_assignsubmission_file_/a", 1) for name in names])
    assert [row[4] for row in rows(result)[1:]] == [f"10{point}5", f"11{point}5", "7"]
    before = list(csv.reader(io.StringIO(original.decode("utf-8-sig"))))
    assert [row[:4] + row[5:] for row in rows(result)] == [row[:4] + row[5:] for row in before]
    assert (result.missing, result.unmatched) == (["Bo Ito"], ["Bo Ito (moodle:99)"])
    assert result.replaced == ["Bo Ito: 3 → 11.5"] and path.read_bytes() == original


@pytest.mark.parametrize(
    ("submissions", "marks"),
    [
        ([S("a", 1, "Ａ1"), S("b", 1, "c3", "Bo Ito")], ["10.5", "3", "11.5"]),
        ([S("a", 1, "", "ann lee")], ["10.5", "3", "7"]),
        ([S("a", 1, "", "Bo Ito")], ["", "3", "7"]),
        ([S("a", 1, "B2", "Ann Lee")], ["", "3", "7"]),
        ([S("a", 1, "A1", "X"), S("b", 1, "A1", "Y")], ["", "3", "7"]),
        ([S("Ann Lee_11_assignsubmission_file_/a", 1, "B2"), S("b", 1, "A1")], ["10.5", "3", "7"]),
    ],
)
def test_it_never_guesses_between_two_students(moodle, submissions, marks):
    assert [row[4] for row in rows(filled(moodle, submissions))[1:]] == marks


def test_canvas(tmp_path):
    (path := tmp_path / "c.csv").write_text(CANVAS)
    submissions = [S("leeann_LATE_7_9001_a.ipynb", 1)]
    with pytest.raises(ValueError, match=r"--column.*One \(501\).*Two"):
        Roster(path)
    result = filled(path, submissions, "Two")
    assert [row[5:7] for row in rows(result)[1:]] == [["10.00", "5.00"], ["", "10.5"], ["4", ""]]
    assert result.missing == ["Ito, Bo"] and result.too_high == ["Lee, Ann"]


def test_manaba(tmp_path):
    book = openpyxl.Workbook()
    for row in [["#course"]] * 6 + [
        ["# ユーザID", "# 学籍番号", "# 氏名", "# 合計点", "# フォルダ"]
    ]:
        book.active.append(row)
    book.active.append(["u7", "A1", "山田 太郎", None, "yamada"])
    book.active.append(["u8", 202, "伊藤 花", None, '=HYPERLINK("ito\\","開く")'])
    book.active.append(["u9", "C3", "佐藤 翼", None, None])
    book.active.append(["u0", "D4", "林 一", None, None])
    book.active.append(["#end"])
    book.active.append(["u1", "E5", "after the end"])
    book.save(path := tmp_path / "reportlist.xlsx")
    result = filled(path, [S("yamada/a", 1), S("ito/a", 1, "A1"), S("u9@C3@a", 1), S("e", 1, "E5")])
    copy = openpyxl.load_workbook(io.BytesIO(result.content)).active
    assert [copy.cell(row, 4).value for row in range(8, 14)] == [10.5, 11.5, 12.5, None, None, None]
    assert (result.missing, result.unmatched) == (["林 一"], ["E5"])


@pytest.mark.parametrize(("name", "text"), [("a.csv", ""), ("a.csv", "x,y\nA,B"), ("a.xlsx", "x")])
def test_another_kind_of_sheet_is_refused(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    with pytest.raises(ValueError, match="not a Moodle|not an Excel"):
        Roster(tmp_path / name)


@pytest.mark.parametrize("text", ["=1+1", "+a", "-a", "@a", " =a", "\t=a", "＝a", "a;=1"])
def test_no_text_becomes_a_formula(text):
    cell = list(csv.reader(sheet(["h"], [[text]])))[1][0]
    assert cell.replace("'", "") == text
    assert all(part.strip()[:1] not in tuple("=+-@＝") for part in cell.split(";"))
