"""Both editions in one class. The Japanese one is made here, so no translation is relied on."""

import re

import pytest

from regression_kit import language
from regression_kit.classroom import course, pages
from regression_kit.classroom.answers import written_answers
from regression_kit.classroom.notebook import Cell
from tests.kit import ROOT
from tests.regression_kit.classroom.submissions import cells_of, content, lesson_file, mark, rows

BLANK = "**{} の解答：** *ここをダブルクリックして書きます。*"


def japanese(cells):
    for position, (kind, text) in enumerate(cells):
        if kind == "code":
            yield kind, text.replace("# BEGIN SOLUTION", "# BEGIN SOLUTION\n    mine = 1")
        elif found := re.match(r"<!-- ANSWER (\S+) -->", text):
            words = BLANK.format(found[1]) if "double-click" in text else f"模範解答 {position}"
            yield kind, f"{found[0]}\n{words}"
        elif text.startswith("## "):
            yield kind, f"## {'発展' if text.startswith('## Further') else '節'} {position}"
        else:
            yield kind, " ".join([*re.findall(r"^\*\*Q[\d.]+\*\*", text, re.M), f"本文 {position}"])


@pytest.fixture
def editions(tmp_path, monkeypatch):
    books = {}
    for place in ("", "student"):
        source = lesson_file(3, ROOT / "notebooks" / place)
        for top, cells in (("", cells_of(source)), ("ja", list(japanese(cells_of(source))))):
            (folder := tmp_path / "kit" / top / place).mkdir(parents=True, exist_ok=True)
            (folder / source.name).write_bytes(content(cells))
            books[top, place] = cells
    monkeypatch.setattr(course, "bundled", lambda _: tmp_path / "kit")
    return books


@pytest.mark.parametrize("lang", language.LANGUAGES)
def test_only_a_students_own_words_are_an_answer(editions, lang, tmp_path):
    (tmp_path / "kit/02_untranslated.ipynb").write_bytes(lesson_file(2).read_bytes())
    with language.speaking(lang):
        taught = course.Course()
    assert list(taught.lessons) == [2, 3]
    assert taught.lessons[3].further >= {"solve_ridge"}
    assert ("模範解答" in taught.lessons[3].questions[0].model) == (lang == "ja")
    for top in ("", "ja"):
        book = [Cell(kind == "code", text) for kind, text in editions[top, "student"]]
        assert written_answers(book, taught) == {}
        at = next(i for i, cell in enumerate(book) if "ANSWER Q3.1" in cell.text)
        book[at] = Cell(False, book[at].text + "私の答え")
        assert written_answers(book, taught) == {"Q3.1": "私の答え"}


def test_a_japanese_models_words_are_flagged_in_an_english_run(editions, tmp_path):
    copied = [(kind, text) for kind, text in editions["ja", ""] if kind != "code"]
    (path := tmp_path / "copied.ipynb").write_bytes(content(copied))
    assert mark(path, tmp_path / "out") == 0
    assert "L3:worked-edition" in rows(tmp_path / "out/marks.csv")[0]["flags"]


@pytest.mark.parametrize("path", sorted(pages.TEMPLATES.glob("*.html")), ids=lambda path: path.name)
def test_no_word_of_a_page_is_outside_tr(path):
    text = re.sub(r"{{.*?}}|{%.*?%}", "", path.read_text(encoding="utf-8"), flags=re.S)
    assert not re.search(r'(alt|placeholder|label|title)="[^"]', text)
    assert not re.search("[a-z]", re.sub("<[^>]*>", "", text), re.I)
