"""The Japanese edition beside the English one."""

import ast
import random
import re
import shutil
from importlib.util import find_spec
from pathlib import Path

import pytest
from matplotlib import font_manager

from helpers import load_xy, set_language
from helpers.cli import main
from regression_kit.authoring import editions
from regression_kit.authoring.editions import read
from regression_kit.checking import Checker
from regression_kit.display.fonts import families
from regression_kit.exercises import catalogue
from tests import answers
from tests.kit import ROOT, WORKED, code_cells, exercises_in, run, sources_of, student, text_of
from tools.notebooks import repository, sources, translated, translated_path
from tools.translation import catalogues
from tools.translation.proofs import NUMBER, english_in

each_lesson = pytest.mark.parametrize("path", WORKED, ids=lambda path: path.name[:2])
each_notebook = pytest.mark.parametrize("path", sources(ROOT), ids=lambda path: path.name[:2])
KANA = re.compile("[ぁ-ヶ]")


def japanese(path):
    return translated_path(ROOT, path)


@each_notebook
def test_it_is_what_the_english_and_the_catalogues_give(path):
    book, place = read(japanese(path)), japanese(path).relative_to(ROOT).as_posix()
    fresh = translated(ROOT, read(path), place, set())
    assert editions.fingerprint(book) == editions.fingerprint(fresh), "Run make notebooks"
    if path in WORKED:
        blank = editions.student_edition(book, repository(ROOT), place)
        assert blank == read(student(japanese(path))), "Run make notebooks"


class WithoutWords(ast.NodeTransformer):
    def visit_Constant(self, node):
        return ast.Constant("") if isinstance(node.value, str) else node

    def visit_JoinedStr(self, node):
        fields = (part for part in node.values if isinstance(part, ast.FormattedValue))
        return ast.Constant(repr(sorted(map(ast.dump, fields))))


@each_notebook
def test_the_code_is_the_same_apart_from_strings_and_comments(path):
    english, ours = (
        [ast.dump(WithoutWords().visit(ast.parse(re.sub("(?m)^%", "#", s)))) for s in sources_of(p)]
        for p in (path, japanese(path))
    )
    assert ours == english


@each_lesson
def test_it_prints_the_same_numbers_and_no_english(path):
    pairs = zip(code_cells(read(path)), code_cells(read(japanese(path))), strict=True)
    for english, ours in pairs:
        text = re.sub("<Figure size.*", "", text_of(ours))
        assert not english_in(text), text
        if "NBVAL_IGNORE_OUTPUT" not in ours.source:
            theirs, mine = (set(NUMBER.findall(text_of(cell))) for cell in (english, ours))
            assert theirs <= mine, text
            assert all(int(number) <= 12 for number in mine - theirs), text  # 2 点 for "two points"


def test_a_handed_out_lesson_speaks_japanese_to_a_student(tmp_path):
    path = WORKED[1]
    assert main(["handout", str(tmp_path / "out"), "--lang", "ja"]) == 0
    name = exercises_in(path)[0]
    cells = [*sources_of(tmp_path / "out" / path.name), f"hint({name!r})", f"solution({name!r})"]
    done = run(cells, tmp_path / "out", draw=True, TMPDIR=str(tmp_path))
    assert not done.errors, done.errors[0]
    assert "自分のコードの結果ではありません" in done.text
    assert not english_in(re.sub("<Figure size.*", "", done.text))


def test_the_fonts_hold_every_letter():
    faces = [font_manager.get_font(font_manager.findfont(family)) for family in families()]
    folder = catalogues.folder_of(ROOT, catalogues.KIT)
    texts = [catalogues.translation(entry) for entry in catalogues.load(folder) if entry.id]
    texts += [source for path in WORKED for source in sources_of(japanese(path))]
    letters = {letter for text in texts for letter in text if letter > "\u2fff"}
    assert len(letters) > 500
    assert not [c for c in letters if not any(face.get_char_index(ord(c)) for face in faces)]


def test_the_set_up_cell_gets_the_font_where_there_is_none(tmp_path):
    """A stand-in for pip puts the package where a real one would."""
    package = Path(find_spec("matplotlib_fontja").origin).parent
    (site := tmp_path / "site").mkdir()
    (tmp_path / "pip.py").write_text(
        "import shutil, sys\nassert {'install', '--no-deps', 'matplotlib_fontja'} <= {*sys.argv}\n"
        f"shutil.copytree({str(package)!r}, {str(site / package.name)!r})"
    )
    as_on_colab = f"""
import importlib.machinery, importlib.util, sys
from matplotlib import font_manager
fonts = font_manager.fontManager.ttflist
fonts[:] = [font for font in fonts if font.name.startswith(("DejaVu", "STIX", "cm"))]
find = importlib.util.find_spec
elsewhere = lambda name: importlib.machinery.PathFinder.find_spec(name, [{str(site)!r}])
importlib.util.find_spec = lambda name, *more: (
    elsewhere(name) if name == "matplotlib_fontja" else find(name, *more)
)
sys.path.append({str(ROOT)!r})
"""
    draw = "import matplotlib.pyplot as plt\nplt.title('最小二乗法')\nplt.rcParams['font.family']"
    cells = [as_on_colab, sources_of(japanese(WORKED[0]))[0], draw]
    done = run(cells, tmp_path, draw=True)
    assert not done.errors, done.errors[0]
    assert "IPAexGothic" in done.cells[-1].text


def test_verdicts_do_not_depend_on_the_language():
    checker = Checker(catalogue())
    set_language("ja")
    for name, slips, function in random.Random(0).sample(answers.WRONG, 80):
        verdict = checker.check(function, name)
        assert (verdict.status, "+".join(verdict.slips)) == ("wrong", slips)
        assert KANA.search(verdict.message)


def test_the_language_changes_at_once_and_changes_back(tmp_path):
    (path := tmp_path / "t.csv").write_text("id,a,b\n1,2,3\n2,3,5\n3,5,4\n")
    for language in "en", "ja", "en":
        set_language(language)
        with pytest.raises(ValueError) as refusal:
            load_xy(path, y="c")
        assert bool(KANA.search(str(refusal.value))) == (language == "ja")
    with pytest.raises(ValueError, match='"en" or "ja"'):
        set_language("jp")


def test_start_copies_the_japanese_lessons(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    assert main(["start", "--lang", "ja", "--no-open"]) == 0
    assert not english_in(capsys.readouterr().out)
    for path in map(japanese, WORKED):
        assert (tmp_path / "work/ja" / path.name).read_bytes() == path.read_bytes()
        assert student(tmp_path / "work/ja" / path.name).read_bytes() == student(path).read_bytes()
    main(["start", "work/ja", "--lang", "en", "--no-open"])
    assert "in another language" in capsys.readouterr().out


def test_a_hand_out_follows_the_lessons_that_it_is_given(tmp_path, capsys):
    for folder, path in ("en", WORKED[0]), ("jp", japanese(WORKED[0])):
        (tmp_path / folder).mkdir()
        shutil.copy(path, tmp_path / folder)
    main(["handout", str(tmp_path / "a"), "--from", str(tmp_path / "jp")])
    expected = read(student(japanese(WORKED[0])))
    assert editions.fingerprint(read(tmp_path / "a" / WORKED[0].name)) == (
        editions.fingerprint(editions.student_edition(expected, "", WORKED[0].name))
    )
    with pytest.raises(SystemExit):
        main(["handout", str(tmp_path / "b"), "--from", str(tmp_path / "en"), "--lang", "ja"])
    assert "--lang" in capsys.readouterr().err
    assert not (tmp_path / "b").exists()


@pytest.mark.parametrize(
    "words", ["start -h", "handout -h", "mark -h", "mark", "mark a --out", "start --fast"]
)
def test_the_commands_help_and_errors(words, capsys):
    with pytest.raises(SystemExit):
        main([*words.split(), "--lang", "ja"])
    said = "".join(capsys.readouterr())
    assert said.startswith("使い方")
    assert not re.search("error|argument|options|help message", said)
