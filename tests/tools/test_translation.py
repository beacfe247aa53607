"""The catalogues, and the tools that keep them."""

import ast
import io
import re

import nbformat
import pytest
from babel.messages import Message
from babel.messages.mofile import read_mo

from regression_kit.authoring.editions import read
from tests.kit import ROOT, WORKED, student
from tools import notebooks
from tools.notebooks import build, write
from tools.translation import catalogues, cells, proofs, texts
from tools.translation.__main__ import FINDERS, current, to_do, update


@pytest.mark.parametrize("kind", FINDERS)
def test_every_text_has_a_sound_translation(kind):
    catalogue = current(ROOT, kind)
    assert len(catalogue) > 500
    lines = list(to_do(kind, catalogue))
    assert not lines, "Run make translations, and mend:\n" + "\n".join(lines)


def test_the_kit_loads_what_the_catalogues_hold():
    folder = catalogues.folder_of(ROOT, catalogues.KIT)
    fresh = catalogues.compiled(current(ROOT, catalogues.KIT))
    stored, wanted = (  # without the header, which names Babel's version
        [(entry.id, entry.string) for entry in read_mo(io.BytesIO(content)) if entry.id]
        for content in ((folder / "kit.mo").read_bytes(), fresh)
    )
    assert stored == wanted, "Run make translations"


def test_no_sentence_in_the_source_escapes_the_catalogue():
    found = [text for text, _ in texts.in_the_kit(ROOT)]
    known = {*found, *(form for pair in found if isinstance(pair, tuple) for form in pair)}
    sentence, loose = re.compile(r"\b[A-Z][a-z]*( [a-z]+){3}"), []
    for path in [*ROOT.glob("helpers/**/*.py"), *ROOT.glob("regression_kit/**/*.py")]:
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        strings = (n.value for n in nodes if isinstance(n, ast.Constant) and n not in docstrings)
        for text in strings if path.name != "setup_cell.py" else ():
            if isinstance(text, str) and sentence.search(text) and text not in known:
                loose.append((path.name, text))
    assert not loose


def test_a_cell_with_no_translation_is_unchanged():
    for path in notebooks.sources(ROOT):
        for cell in read(path).cells:
            assert cells.reworded(cell, str) == cell.source


def test_only_the_words_of_code_are_replaced():
    source = '''def f(x):  # the rule
    """Add one.

    x: a number.
    """
    # BEGIN SOLUTION
    # first line
    # second line
    print(f"{x:.2f}", f"It is {x}. # Yes", "data.csv", b"raw bytes", "x")
    raise ValueError(
        "One part. "
        "Another."
    )'''
    seen = []
    done = cells.code(source, lambda text: seen.append(text) or text.upper().replace(". ", "。"))
    assert seen == [
        "the rule",
        "Add one.\n\nx: a number.",
        "first line\nsecond line",
        "It is {x}. # Yes",
        "One part. Another.",
    ]
    assert '"""ADD ONE.\n\n    X: A NUMBER.\n    """' in done
    assert "# BEGIN SOLUTION\n    # FIRST LINE\n    # SECOND LINE\n" in done
    assert '"ONE PART。"\n        "ANOTHER."' in done
    longer = cells.code('def f():\n    """Add."""', lambda _: "一\n二")
    assert longer == 'def f():\n    """一\n    二\n    """'


def test_only_the_words_of_markdown_are_replaced():
    source = (
        "<!-- ANSWER Q1.1 -->\n<details><summary>Answer</summary>\n\nIt is so.\n\n$$ab = c$$\n\n"
        "```python\nsum(xs)  # add\n\nlen(xs)\n```\n\n</details>"
    )
    expected = source.replace("Answer", "ANSWER").replace("It is so", "IT IS SO")
    assert cells.markdown(source, str.upper) == expected.replace("# add", "# ADD")


@pytest.mark.parametrize(
    ("english", "japanese", "fault"),
    [
        ("It has {count} rows.", "{rows} 行あります。", "lost: {count}"),
        ("So $a = b$.", "したがって $a = c$ です。", "added: $a=c$"),
        ("Call `fit`.", "fit を呼びます。", "lost: `fit`"),
        ("It is 0.25.", "0.52 です。", "lost: 0.25"),
        ("## Further: ridge", "## おまけ：リッジ", "Further heading"),
        ("**Q1.2** Why?", "Q1.2 なぜですか。", "label"),
        ("Run it. Then look at it.", "実行します。Then look at it.", "English is left"),
        ("**Right.** Yes.", "**正解。**はい。", "will not be bold"),
        ("Run it.", "", "missing"),
    ],
)
def test_a_faulty_translation_is_named(english, japanese, fault):
    assert fault in "; ".join(proofs.faults(Message(english, japanese)))


def change_a_paragraph(path):
    book = read(path)
    cell = next(cell for cell in book.cells if "You will learn to:" in cell.source)
    cell.source = cell.source.replace(
        "You will learn to:", "You will now learn to:\n\nBring a pen."
    )
    write(book, path)


@pytest.mark.local
def test_changed_english_still_builds_and_is_listed(checkout, capsys):
    change_a_paragraph(checkout / "notebooks" / WORKED[0].name)
    build(checkout, ("01",), run=False)
    assert "shows 2 of its texts in English" in capsys.readouterr().out
    japanese = checkout / "notebooks" / "ja" / WORKED[0].name
    for path in japanese, student(japanese):
        assert "Bring a pen." in path.read_text("utf-8")
        assert "## まとめ" in path.read_text("utf-8")
    stale, missing = update(checkout)
    assert re.search(r"01_.*\.po: 'You will now learn to:': stale", stale)
    assert missing.endswith("'Bring a pen.': missing")
    build(checkout, ("01",), run=False)
    assert "You will now learn to:" in japanese.read_text("utf-8")


def test_edits_to_a_japanese_lesson_are_not_overwritten(checkout):
    book = read(path := checkout / "notebooks" / "ja" / WORKED[0].name)
    book.cells.append(nbformat.v4.new_markdown_cell("筆記用具を持参してください。"))
    write(book, path)
    with pytest.raises(SystemExit, match="uncommitted edits: notebooks/ja/01"):
        build(checkout, ("01",), run=False)
    assert read(path) == book


def test_a_japanese_lesson_that_fails_does_not_hold_up_the_english(checkout, monkeypatch):
    def execute(book, folder):
        if any('LANGUAGE = "ja"' in cell.source.splitlines() for cell in book.cells):
            raise RuntimeError("This cell gave a warning")

    monkeypatch.setattr(notebooks, "execute", execute)
    change_a_paragraph(path := checkout / "notebooks" / WORKED[0].name)
    with pytest.raises(SystemExit, match="The English lesson is built"):
        build(checkout, ("01",))
    assert "Bring a pen." in student(path).read_text("utf-8")
