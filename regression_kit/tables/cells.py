"""What one cell of a table says: a number, a date, a time, a gap or text."""

import math
import re
import unicodedata
from functools import lru_cache
from typing import Literal

from regression_kit.tables.dates import CLOCK, match_date

Kind = Literal["number", "date", "time", "gap", "almost", "text"]
"""A number may have a usual unit. An "almost" has something else stuck to it: <0.5, 12.3x, 1LDK."""
VALUES = ("number", "date", "time")

GAPS = {"", "na", "n/a", "n.a.", "nan", "null", "none", "nil", "missing", "<na>", "nat", "n.d."}
GAPS |= {"#n/a", "#nv", "\\n", "×", "欠測", "欠損", "不明", "不詳", "未測定", "欠席"}
GAPS |= {mark * times for mark in "-*./?_—―ー・" for times in range(1, 8)} | {":"}
EXCEL_ERROR = r"#[A-Z/0]+[!?]"
CURRENCY = r"[$€£¥\\₩₹]|[千万億]?円|USD|EUR|JPY"
UNIT = re.compile(
    rf"{CURRENCY}|[%‰°]|°[CF]|[kcmμn]?m[23]?|[kmμ]?g|m?[lL]|k?m/[sh]|[hkM]?Pa|k?Wh?|[mk]?V|mA"
    r"|[kM]?Hz|m?s|sec|min|h|ppm|kcal|lbs?|mph|ft|[千万]?人|[個件回点歳才年月日時分秒度台本]|時間|年度"
)
AFFIXED = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<before>{CURRENCY})? ?"
    r"(?P<digits>[-+]?[.,]?\d(?:[\d.,'’]| (?=\d{3}))*(?:[eEdD][-+]?\d+)?) ?"
    r"(?P<after>[^\d\s.,;|]{1,6}|[kcm]?m[23])?"
)
DAMAGED = re.compile(r"[-+(<>≤≥~≈'△$¥ ]*[.,]?\d[\d.,]*[- *)\]^]*|[-+]?inf(inity)?|=.+", re.I)


def _number_pattern(point: str, group: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+"
    return re.compile(rf"[+-]?(?:(?:{whole})(?:[{point}]\d*)?|[{point}]\d+)(?:[eEdD][+-]?\d+)?")


NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}


def clean(cell: str) -> str:
    """Return the cell without padding or a trailing comment, in ASCII digits and signs."""
    if not cell.isascii():
        # Raised and circled digits would normalise to plain ones, and 10² to 102.
        cell = unicodedata.normalize("NFKC", re.sub(r"(?<![a-z])[²³¹⁰-⁹①-⑳]", "^", cell))
        cell = re.sub(r"[−–‐]|▲ ?(?=\d)", "-", cell.replace("\u200b", "").replace("\ufeff", ""))
    return cell.partition(" #")[0].strip() or cell.strip()


def unquoted(name: str) -> str:
    return re.sub(r"^'(.*)'$", r"\1", name)


def is_gap(cell: str) -> bool:
    return cell.lower() in GAPS or (cell[0] == "#" and bool(re.fullmatch(EXCEL_ERROR, cell)))


@lru_cache(4096)
def split_unit(cell: str) -> tuple[str, str]:
    """Return the number in a cell and what is written beside it, or two empty strings."""
    match = AFFIXED.fullmatch(re.sub(r"^([$€£¥\\]) *-$", r"\g<1>0", clean(cell)))  # accounts' zero
    digits = match["sign"] + match["digits"] if match else ""
    if not match or not (NUMBER["."].fullmatch(digits) or NUMBER[","].fullmatch(digits)):
        return "", ""
    return digits, (match["before"] or "").replace("\\", "¥") + (match["after"] or "")


@lru_cache(4096)
def kind_of(cell: str) -> Kind:
    """Return what the cell holds, under either decimal mark."""
    digits, unit = split_unit(cell)
    if digits and (not unit or UNIT.fullmatch(unit)):
        return "number"
    cell = clean(cell)
    if is_gap(cell):
        return "gap"
    if match_date(cell):
        return "date"
    if CLOCK.fullmatch(cell):
        return "time"
    return "almost" if digits or DAMAGED.fullmatch(cell) else "text"


def rough_value(cell: str) -> float:
    """Return a cell's number, or NaN, while the file's decimal mark is still unknown."""
    digits = split_unit(cell)[0]
    other = "," if NUMBER["."].fullmatch(digits) else "."
    plain = re.sub(f"[{other} '’]", "", digits).replace(",", ".")
    value = float(plain.lower().replace("d", "e") or "nan")
    return value if math.isfinite(value) else math.nan
