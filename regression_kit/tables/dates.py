"""Read dates and times. They are held as seconds from 1970, and given out as decimal years."""

import re
from collections.abc import Callable, Iterable
from datetime import date
from functools import cache

import numpy as np

from regression_kit.language import later
from regression_kit.solvers.inputs import Array

DAY = 86400
MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925, "R": 2018, "H": 1988, "S": 1925}
ZONES = {"JST": 9, "CET": 1, "CEST": 2, "EST": -5, "EDT": -4, "PST": -8, "PDT": -7}
CLOCK = re.compile(
    r"(?:午[前後] ?)?(?P<H>\d+)(?:[:時](?P<M>\d\d?)(?:[:分](?P<S>\d\d?(?:\.\d+)?)秒?|分)?|時"
    rf"|(?= ?[ap]m)) ?(?:[ap]\.?m\.?|午[前後])? ?(?:Z|UTC|GMT|(?P<zone>{'|'.join(ZONES)}))? ?"
    r"(?:(?P<sign>[+-])(?P<zone_H>\d\d?):?(?P<zone_M>\d\d)?)?",
    re.I,
)
_NAME = rf"(?P<name>{'|'.join(MONTHS)})(?:[a-z]*(?:ary|ber)|ch|il|e|y|ust|t)?\.?"
_DAY, _WEEKDAY = r"(?P<d>\d\d?)(?:st|nd|rd|th|\.)?", "(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*"
FORMS = [
    re.compile(rf"(?:{_WEEKDAY},? )?(?:{form})(?: ?\(\D{{1,9}}\)| {_WEEKDAY}| ?.曜日)?", re.I)
    for form in (
        r"(?P<y>\d{4})[-/.年] ?(?P<m>\d\d?)(?:[-/.月] ?(?P<d>\d\d?)日?|月)?",
        rf"(?P<era>{'|'.join(ERAS)})(?P<y>\d\d?|元)"
        r"(?:年度?|[/.年](?P<m>\d\d?)(?:[/.月](?P<d>\d\d?)日?|月))",
        r"\b(?P<a>\d\d?)([-/.])(?P<b>\d\d?)\2(?P<y>\d{4}|\d\d)",
        r"(?P<m>\d\d?)[-/](?P<y>\d{4})",
        rf"(?:{_DAY}[-/ ]?)?{_NAME},?[-/ ]?(?P<y>\d{{4}}|\d\d)",
        rf"{_NAME}[-/ ]{_DAY}(?:,? |[-/,])(?P<y>\d{{4}})",
        rf"(?P<y>\d{{4}})[-/ ]{_NAME}(?:[-/ ]{_DAY})?",
        rf"\d\d?月\d\d?日|\d\d?/\d\d?|\d\d?[- ]{_NAME}",  # this form and the next have no year
        rf"{_NAME}[- ]\d",
    )
]
TIME_STARTS = re.compile(r"(?:,? +|(?<=\d)T|(?<=[日)]))(?=午|\d\d?(?:[:時]| ?[AaPp][Mm]))")
NO_SUCH_DAY = later("{cell!r} is not on the calendar. Correct it.")
AMBIGUOUS = later(
    "{cell!r} is an ambiguous date: nothing shows its order or century. Write it like 2024-02-01."
)


def match_date(cell: str) -> re.Match[str] | None:
    """Match the day in a clean cell, which may go on to give a time."""
    day, *time = TIME_STARTS.split(cell, maxsplit=1)
    if time and not CLOCK.fullmatch(time[0]):
        return None
    return next(filter(None, (form.fullmatch(day) for form in FORMS)), None)


def clock_seconds(cell: str) -> float:
    """Return the seconds from midnight, in UTC if the cell names a zone."""
    time = CLOCK.fullmatch(cell)
    if not time or max(float(time["M"] or 0), float(time["S"] or 0)) > 60:
        raise ValueError(later("{cell!r} has no valid time. Write the time like 13:30."))
    hours: float = int(time["H"])
    if half := re.search(r"[ap](?=\.?m)|午.", cell.lower()):
        hours = hours % 12 + 12 * (half[0] in ("p", "午後"))
    if time["sign"]:
        hours -= int(time["sign"] + "1") * (int(time["zone_H"]) + int(time["zone_M"] or 0) / 60)
    else:
        hours -= ZONES.get((time["zone"] or "").upper(), 0)
    return 3600 * hours + 60 * int(time["M"] or 0) + float(time["S"] or 0)


def date_reader(cells: Iterable[str]) -> Callable[[str], float]:
    """Return a reader of clean cells as seconds. `cells` show whether day or month is first."""
    days: dict[str, float] = {}
    times: dict[str, float] = {"": 0}

    @cache
    def orders() -> set[str]:
        found = map(FORMS[2].search, {cell[:12] for cell in cells})
        return {order for m in found if m for order in ("ab", "ba") if int(m[order[0]]) > 12}

    def midnight(cell: str) -> float:
        if not (match := match_date(cell)):
            raise ValueError(later("{cell!r} is not a date. Write it like 2024-02-01."))
        part = {name: value for name, value in match.groupdict().items() if value}
        if "era" in part:
            part["y"] = str(ERAS[part["era"].upper()] + int(part["y"].replace("元", "1")))
        if "y" not in part:
            raise ValueError(later("{cell!r} has no year. Write it like 2024-02-01."))
        if len(part["y"]) < 4 or ("a" in part and len(orders()) != 1):
            raise ValueError(AMBIGUOUS)
        if "a" in part:
            part["d"], part["m"] = (part[key] for key in min(orders()))
        month = MONTHS.index(part["name"].lower()) + 1 if "name" in part else int(part.get("m", 1))
        try:
            day = date(int(part["y"]), month, int(part.get("d", 1)))
        except ValueError:
            raise ValueError(NO_SUCH_DAY) from None
        return DAY * (day - date(1970, 1, 1)).days

    def read(cell: str) -> float:
        day, _, time = cell.partition(" ")
        if day not in days or time not in times:
            day, time = [*TIME_STARTS.split(cell, maxsplit=1), ""][:2]
            if day not in days:
                days[day] = midnight(day)
            if time not in times:
                times[time] = clock_seconds(time)
            if times[time] > 2 * DAY:
                raise ValueError(NO_SUCH_DAY)
        return days[day] + times[time]

    return read


def numbered_days(values: Array, name: str) -> Array | None:
    """Return seconds if the numbers are dates: 20240702, or under such a name 202407 or 45475."""
    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    named = re.search(
        r"(?i)(?<![a-z])date|datum|^(month|when|yyyymm|timestamp)$|年月|日付|日時", name
    )
    if named and low >= 20_000 and high < 60_000:
        return (values - 25569) * DAY  # a spreadsheet counts days from the end of 1899
    if named and low >= 1800_01 and high <= 2099_12:
        values = values * 100 + 1
    elif not (low >= 1800_01_01 and high <= 2099_12_31):
        return None
    known = ~np.isnan(values)
    year, month, day = (values[known].astype(int) // [[10_000], [100], [1]]) % [
        [9999],
        [100],
        [100],
    ]
    months = ((year - 1970) * 12 + month - 1).astype("M8[M]")
    days = months.astype("M8[D]") + day - 1
    real = (
        (days.astype("M8[M]") == months) & (month >= 1) & (month <= 12) & (values[known] % 1 == 0)
    )
    if real.mean() < 0.9:
        return None
    seconds = values.copy()
    seconds[known] = np.where(real, days.astype(float) * DAY, np.inf)
    return seconds


def decimal_years(seconds: Array) -> Array:
    """Return 2024.5 for the middle of 2024. Gaps must have been taken out."""
    first, last = np.array([seconds.min(), seconds.max()]).astype("M8[s]").astype("M8[Y]")
    years = np.arange(first - 1, last + 2)
    return np.interp(seconds, years.astype("M8[s]").astype(float), years.astype(float) + 1970)
