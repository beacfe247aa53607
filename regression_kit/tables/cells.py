"""What one cell of a text table says: a number, a date, a gap or text."""

import calendar
import math
import re
import unicodedata
from collections.abc import Callable, Iterable
from datetime import datetime, timedelta
from typing import Literal

Kind = Literal["number", "date", "gap", "almost", "text"]
"""An "almost" is a number with something stuck to it, such as 12.3x, $5 or 40%."""

GAPS = {"", "na", "n/a", "n.a.", "nan", "null", "none", "missing", "-", "--", "---", "—", "?", "."}
GAPS |= {"///", "×", "<na>", "nat", "n.d.", "#n/a", "#nv"}
EXCEL_ERROR = r"#[A-Z/0]+[!?]"


def _number_pattern(point: str, group: str) -> re.Pattern[str]:
    whole = rf"\d+|[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+"
    return re.compile(rf"[+-]?(?:(?:{whole})(?:[{point}]\d*)?|[{point}]\d+)(?:[eEdD][+-]?\d+)?")


NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
ALMOST = re.compile(r"[-+(<>~≈$€£¥\\'▲△ ]*[.,]?\d[\d.,' ]*(?:[^\d]{1,6}|[a-zA-Z.][\d.,]*)?")
TIME = (
    r"(?:[ T]*(?P<H>\d\d?)[:時](?:(?P<M>\d\d)分?(?::(?P<S>\d\d(?:\.\d+)?))?)? ?(?P<half>[AP]M)?"
    r" ?(?:Z|(?P<zone>[+-]\d\d):?(?P<zone_minutes>\d\d))?)?"
)
YEAR_FIRST = re.compile(r"(?P<y>\d{4})[-/.年](?P<m>\d\d?)(?:[-/.月](?P<d>\d\d?)日?|月)?" + TIME)
COMPACT = re.compile(r"(?P<y>1[89]\d\d|20\d\d)(?P<m>0[1-9]|1[0-2])(?P<d>0[1-9]|[12]\d|3[01])")
YEAR_LAST = re.compile(r"(?P<a>\d\d?)[-/.](?P<b>\d\d?)[-/.](?P<y>\d{4}|\d\d)" + TIME)


def clean(cell: str) -> str:
    """Return the cell without padding or a trailing comment, in ASCII digits and signs."""
    if not cell.isascii():
        # Raised and circled digits would normalise to plain ones, and 10² to 102.
        cell = unicodedata.normalize("NFKC", re.sub("[²³¹⁰-⁹①-⑳]", "^", cell))
        cell = re.sub(r"^\s*(\d{4})年\s*$", r"\1", cell)
        cell = re.sub("[−–‐]", "-", cell.replace("\u200b", "").replace("\ufeff", ""))
    return cell.partition(" #")[0].strip() or cell.strip()


def is_gap(cell: str) -> bool:
    return cell.lower() in GAPS or (cell[0] == "#" and bool(re.fullmatch(EXCEL_ERROR, cell)))


def kind_of(cell: str) -> Kind:
    """Return what the cell holds, under either decimal mark."""
    cell = clean(cell)
    if is_gap(cell):
        return "gap"
    if NUMBER["."].fullmatch(cell) or NUMBER[","].fullmatch(cell):
        return "number"
    if YEAR_FIRST.fullmatch(cell) or YEAR_LAST.fullmatch(cell):
        return "date"
    return "almost" if ALMOST.fullmatch(cell) or cell.lower().lstrip("+-") == "inf" else "text"


def mark_shown(cell: str) -> str:
    """Return the decimal mark that a clean cell proves: "." for 1.5, but "" for 1.500 or 15."""
    marks = [mark for mark, pattern in NUMBER.items() if pattern.fullmatch(cell)]
    return marks[0] if len(marks) == 1 else ""


def number_reader(mark: str, thousands_up_to: float) -> Callable[[str], float]:
    """Return a reader of numbers with this decimal mark. It gives NaN for a gap.

    `mark` is "" if the file does not show it. Where the mark is the point, 1,234 is trusted to
    be over a thousand only up to `thousands_up_to`; and likewise 1.234 where it is the comma.
    """
    other = "." if mark == "," else ","

    def read(cell: str) -> float:
        if mark and other not in cell and "_" not in cell:
            try:
                if math.isfinite(value := float(cell.replace(",", "."))):
                    return value
            except ValueError:
                pass
        cell = clean(cell)
        if is_gap(cell):
            return math.nan
        if not NUMBER[mark or "."].fullmatch(cell):
            if kind_of(cell) == "number":
                raise ValueError("has another decimal mark than the rest. Write them all alike.")
            if re.search(r"(?i)\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec).*\d", cell):
                raise ValueError("is not a number. Write a date year first, like 2024-02-01.")
            raise ValueError("is not a number. Correct it, or choose columns with x= and y=.")
        plain = re.sub(f"[{other} '’]", "", cell).replace(",", ".").lower().replace("d", "e")
        too_high = other in cell and abs(float(plain)) > thousands_up_to
        doubtful = too_high if mark else "," in cell or "." in cell
        if doubtful and not mark_shown(cell):
            raise ValueError(
                "is ambiguous: its mark may be a decimal or a thousands separator. Save the file "
                "with commas between columns, decimal points and no thousands separators."
            )
        if not math.isfinite(float(plain)):
            raise ValueError("is too large for a float. Change its unit.")
        return float(plain)

    return read


def date_reader(cells: Iterable[str]) -> Callable[[str], float]:
    """Return a reader of dates as decimal years. `cells` show whether day or month is first."""
    pairs = [(int(m["a"]), int(m["b"])) for cell in cells if (m := YEAR_LAST.fullmatch(cell))]
    day_first, month_first = (any(pair[i] > 12 for pair in pairs) for i in (0, 1))

    def read(cell: str) -> float:
        cell = clean(cell)
        if is_gap(cell):
            return math.nan
        match = YEAR_FIRST.fullmatch(cell) or COMPACT.fullmatch(cell) or YEAR_LAST.fullmatch(cell)
        if not match:
            raise ValueError("is not a date. Write it year first, like 2024-02-01.")
        part = {name: value for name, value in match.groupdict().items() if value}
        if "a" in part:
            if day_first == month_first or len(part["y"]) < 4:
                raise ValueError("is an ambiguous date. Write it year first, like 2024-02-01.")
            part["d"], part["m"] = (part["a"], part["b"]) if day_first else (part["b"], part["a"])
        return _decimal_year(part)

    return read


def _decimal_year(part: dict[str, str]) -> float:
    year, hours, minutes = int(part["y"]), int(part.get("H", 0)), int(part.get("M", 0))
    try:
        elapsed = datetime(year, int(part["m"]), int(part.get("d", 1))) - datetime(year, 1, 1)
        if hours > 24 or minutes > 59:
            raise ValueError("time out of range")
    except ValueError:
        raise ValueError("is not a day or time on the calendar. Correct it.") from None
    if "half" in part:
        hours = hours % 12 + 12 * (part["half"] == "PM")
    if "zone" in part:
        hours -= int(part["zone"])
        minutes -= int(part["zone"][0] + part["zone_minutes"])
    elapsed += timedelta(hours=hours, minutes=minutes, seconds=float(part.get("S", 0)))
    return year + elapsed / timedelta(days=365 + calendar.isleap(year))
