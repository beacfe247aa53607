"""Fonts for figures, and a user's words as labels."""

from functools import cache
from importlib import invalidate_caches
from importlib.util import find_spec
from pathlib import Path

from matplotlib import font_manager

from regression_kit.display.text import width
from regression_kit.language import current_language, tr

JAPANESE_FONTS = (
    "IPAexGothic",
    "Noto Sans CJK JP",
    "Noto Sans JP",
    "Hiragino Sans",
    "Yu Gothic",
    "Meiryo",
    "MS Gothic",
    "IPAGothic",
)
WIDEST_LABEL = 40


@cache
def families() -> tuple[str, ...]:
    """Return matplotlib's own font, then a Japanese one if this machine has one."""
    # The package is not imported, since that would make its font the only one.
    if (package := find_spec("matplotlib_fontja")) and package.origin:
        for file in Path(package.origin).parent.glob("fonts/*.ttf"):
            font_manager.fontManager.addfont(file)
    # matplotlib warns when the font that it finds has no normal weight.
    present = {font.name for font in font_manager.fontManager.ttflist if font.weight == 400}
    return ("DejaVu Sans", *[name for name in JAPANESE_FONTS if name in present][:1])


def look_again() -> None:
    """Find a font that has been installed since the last look."""
    invalidate_caches()
    families.cache_clear()
    _say_how_to_get_japanese.cache_clear()
    if current_language() == "ja" and len(families()) == 1:
        _say_how_to_get_japanese()


def plain(name: str, otherwise: str) -> str:
    """Return a user's column name as a label: never as mathematics, and never as boxes.

    A name with a character that no font here has gives `otherwise`.
    """
    name = " ".join(name.split())
    faces = [font_manager.get_font(font_manager.findfont(family)) for family in families()]
    missing = [c for c in name if not any(face.get_char_index(ord(c)) for face in faces)]
    if missing:
        if len(faces) == 1 and any("\u3000" <= letter <= "\uffef" for letter in missing):
            _say_how_to_get_japanese()
        return otherwise
    if width(name) > WIDEST_LABEL:
        name = name[:WIDEST_LABEL]
        while width(name) >= WIDEST_LABEL:
            name = name[:-1]
        name += "…"
    return name.replace("$", r"\$")


@cache  # once is enough
def _say_how_to_get_japanese() -> None:
    print(
        tr(
            "Figures need a font to show Japanese. Run `%pip install matplotlib-fontja` in a new "
            "cell, then run the lesson again from the top."
        )
    )
