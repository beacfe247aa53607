import io

import pytest
from matplotlib.figure import Figure

from helpers import plots
from regression_kit.display import fonts
from regression_kit.display.text import width


@pytest.fixture
def no_japanese_font(monkeypatch):
    monkeypatch.setattr(fonts, "JAPANESE_FONTS", ())
    fonts.look_again()
    yield
    fonts.families.cache_clear()


def draw(label):
    plots.use_style()
    figure = Figure()
    figure.text(0, 0, label)
    figure.savefig(io.BytesIO())


@pytest.mark.filterwarnings("error:Glyph")
@pytest.mark.parametrize(
    "name", ["$x^2$", r"$\nonsense$ per $", "cost_$", "気温(℃)", "売上$_1$", "😀\0", "a\nb"]
)
def test_any_column_name_can_be_drawn(name):
    draw(plots.plain(name, "x"))


@pytest.mark.local
def test_japanese_names_are_kept_and_cut_by_their_width(capsys):
    assert plots.plain("平均気温(℃) λ", "y") == "平均気温(℃) λ"
    assert width(plots.plain("気温" * 15, "y")) in (39, 40)
    assert plots.plain("🦆", "y") == "y"
    assert not capsys.readouterr().out


def test_without_the_font_one_line_says_how_to_get_it(no_japanese_font, capsys):
    assert plots.plain("Höhe in $", "y") == r"Höhe in \$"
    assert (plots.plain("標高", "x"), plots.plain("気温", "y")) == ("x", "y")
    (line,) = capsys.readouterr().out.splitlines()
    assert "pip install matplotlib-fontja" in line


@pytest.mark.local
def test_set_up_finds_a_font_that_has_just_been_installed(no_japanese_font, monkeypatch):
    assert plots.plain("気温", "y") == "y"
    monkeypatch.undo()
    plots.use_style()
    assert plots.plain("気温", "y") == "気温"
