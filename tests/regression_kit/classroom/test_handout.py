import shutil
import zipfile

import nbformat
import pytest

from helpers.cli import main
from regression_kit.authoring import editions
from regression_kit.authoring.editions import read
from regression_kit.classroom.handout import ZIP
from tests.kit import WORKED, run, sources_of, use_a_hand_out
from tools.notebooks import write


@pytest.fixture
def mine(tmp_path, monkeypatch):
    """A teacher's copy of the first two lessons, which is the present folder."""
    (folder := tmp_path / "mine").mkdir()
    for path in WORKED[:2]:
        shutil.copy(path, folder)
    monkeypatch.chdir(folder)
    return folder


def add_cell(path, source):
    book = read(path)
    book.cells.append(nbformat.v4.new_code_cell(source))
    write(book, path)


def refusal(capsys, *arguments):
    with pytest.raises(SystemExit):
        main(["handout", *map(str, arguments)])
    return capsys.readouterr().err


@pytest.fixture(scope="module")
def handed_out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class") / "hand-out"
    assert main(["handout", str(folder), "--from", str(WORKED[0].parent)]) == 0
    return folder


def test_a_lesson_runs_beside_its_zip_with_solution_off(handed_out):
    use_a_hand_out(handed_out)


def test_nothing_holds_an_answer_or_a_test(handed_out):
    assert sorted(path.name for path in handed_out.iterdir()) == [*(p.name for p in WORKED), ZIP]
    assert (handed_out / ZIP).stat().st_size < 1_000_000
    with zipfile.ZipFile(handed_out / ZIP) as archive:
        names = archive.namelist()
        texts = [archive.read(name).decode(errors="ignore") for name in names]
    assert "regression-kit/helpers/exercises/spec.py" in names  # as the first release looks for
    assert "regression-kit/LICENSE" in names
    assert not [n for n in names if n.endswith((".ipynb", ".pyc")) or "/test" in n or "/docs/" in n]
    texts += [cell.source for path in handed_out.glob("*.ipynb") for cell in read(path).cells]
    everything = "\n".join(texts)
    cells = [cell.source for path in WORKED for cell in read(path).cells]
    answers = [source.split("-->")[1].strip() for source in cells if editions.ANSWER.match(source)]
    assert len(answers) >= 10
    assert not [answer for answer in answers if answer[:80] in everything]
    assert editions.WORKED not in everything


def test_the_repositorys_address_is_not_handed_out(mine, tmp_path):
    path = mine / WORKED[0].name
    write(editions.stamped(read(path), "https://github.com/me/answers", "notebooks/01.ipynb"), path)
    main(["handout", str(tmp_path / "out")])
    assert "me/answers" not in (tmp_path / "out" / path.name).read_text("utf-8")


def test_a_teachers_cuts_edits_and_files_are_handed_out(mine, tmp_path):
    out = tmp_path / "out"
    main(["handout", str(out)])
    (mine / WORKED[1].name).unlink()
    for file in "rents.csv", "marks.csv", "../private.csv":
        (mine / file).write_text("x,y\n1,2\n")
    (mine / "ours.py").write_text("RENT = 7")
    add_cell(mine / WORKED[0].name, "import ours\nprint(ours.RENT, open('rents.csv').readline())")
    add_cell(mine / WORKED[0].name, "# '../private.csv'")
    main(["handout", str(out)])
    assert {path.name for path in out.iterdir()} == {WORKED[0].name, ZIP, "ours.py", "rents.csv"}
    assert run([sources_of(out / WORKED[0].name)[-2]], out).text.strip() == "7 x,y"


def test_edits_that_are_left_behind_are_pointed_out(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    main(["start", "--no-open"])
    for edited in "work", "work/student":
        add_cell(tmp_path / edited / WORKED[0].name, f"# edited in {edited}")
    main(["handout", "first"])
    assert "add --from work." in capsys.readouterr().out
    main(["handout", "second", "--from", "work"])
    assert "add --from work/student." in capsys.readouterr().out
    main(["handout", "third", "--from", "work/student"])
    assert sources_of(tmp_path / "third" / WORKED[0].name)[-1] == "# edited in work/student"


def test_an_answer_that_has_lost_its_markers_is_refused(mine, tmp_path, capsys):
    add_cell(mine / WORKED[0].name, "def mae(y, y_hat):\n    return abs(y - y_hat).mean()")
    add_cell(mine / WORKED[0].name, "check(mae)")
    assert "give away the answer to `mae`" in refusal(capsys, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_declaring_cell_is_sent_to_a_file(mine, tmp_path, capsys):
    add_cell(mine / WORKED[0].name, "def mae(y, y_hat):\n    ...\ndeclare(Exercise(mae))")
    assert "import my_exercises" in refusal(capsys, tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_no_lesson_or_work_is_overwritten(mine, tmp_path, capsys):
    assert "nothing was written" in refusal(capsys, mine)
    assert (mine / WORKED[0].name).read_bytes() == WORKED[0].read_bytes()
    main(["handout", str(out := tmp_path / "out")])
    add_cell(out / WORKED[1].name, "# my work")
    assert WORKED[1].name in refusal(capsys, out)
    assert sources_of(out / WORKED[1].name)[-1] == "# my work"
    assert "holds no lessons" in refusal(capsys, tmp_path / "new", "--from", tmp_path / "absent")
