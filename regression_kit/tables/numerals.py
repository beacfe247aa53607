"""Read a column's numbers: its decimal mark, its unit, and the codes that stand for gaps."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable

import numpy as np

from regression_kit.language import later
from regression_kit.solvers.inputs import Array
from regression_kit.tables.cells import CURRENCY, NUMBER, rough_value, split_unit

NINES = [float("9" * whole + "." + "9" * part) for whole in range(2, 10) for part in range(4)][1:]
CODES = np.r_[-9.99, -99, -888, -8888, -32768, np.outer([1, -1], [*NINES, 32767, 1e20, 1e30]).flat]
NOT_A_NUMBER = later("{cell!r} is not a number. Correct it, or choose columns with x= and y=.")
FORMULA = later("{cell!r} is a formula with no saved result. Open the file and save it again.")
AMBIGUOUS = later(
    "{cell!r} is ambiguous: its mark may be a decimal or a thousands separator. Save the file with "
    "commas between columns, decimal points and no thousands separators."
)


def mark_shown(digits: str) -> str:
    """Return the decimal mark that a number proves: "." for 1.5, but "" for 1.500 or 15."""
    marks = [mark for mark, pattern in NUMBER.items() if pattern.fullmatch(digits)]
    return marks[0] if len(marks) == 1 else ""


class Style:
    """How the numbers in one column are written."""

    def __init__(self, cells: Iterable[str]) -> None:
        numbers = [pair for pair in map(split_unit, cells) if pair[0]]
        units = Counter(unit for digits, unit in numbers if unit or digits.strip("0.,"))
        self.unit = max(units, key=lambda unit: (units[unit], not unit), default="")
        self.marks = Counter[str]()  # the decimal marks that cells prove
        self.doubtful: list[str] = []  # such as 1,234
        self.largest, self.grouped = 0.0, False
        for digits, unit in numbers:
            if mark := mark_shown(digits) or "." * bool(re.search("[¥円$£]", unit)):
                self.marks[mark] += 1
                self.grouped |= bool(re.match(r"[+-]?\d+[.,]\d{3}[.,]", digits))
            elif "," in digits or "." in digits:
                self.doubtful.append(digits)
                continue
            self.largest = max(self.largest, abs(rough_value(digits)))
        # The highest that 1,234 may be, to pass as continuing numbers like 987.
        self.reach = 10 * self.largest if self.largest >= 100 else 0.0

    def mark(self, file_mark: str, delimiter: str) -> str:
        """Return the decimal mark by the column, else the file, else the delimiter; or ""."""
        if self.marks or file_mark:
            return self.marks.most_common(1)[0][0] if self.marks else file_mark
        usual, other = ",." if delimiter == ";" else ".,"
        like_thousands = any(float(re.sub(r"\D", "", cell)) <= self.reach for cell in self.doubtful)
        if any(other in cell for cell in self.doubtful):
            return usual if like_thousands and delimiter != ";" else ""
        return "" if like_thousands and delimiter != "," else usual

    def reader(self, file_mark: str, delimiter: str) -> Callable[[str], float]:
        """Return a reader of clean cells."""
        mark = self.mark(file_mark, delimiter)
        other = "." if mark == "," else ","
        # Among decimals, or between semicolons, the other mark may be a slip and not a grouping.
        trusted = self.grouped or other == delimiter or not (self.marks or delimiter == ";")
        trusted |= bool(re.fullmatch(CURRENCY, self.unit))

        def read(cell: str) -> float:
            if mark and not self.unit and other not in cell and "_" not in cell:
                try:
                    if not math.isnan(value := float(cell.replace(",", "."))):
                        return value
                except ValueError:
                    pass
            if cell in ("X", "x"):  # official statistics conceal a value so
                return math.nan
            digits, unit = split_unit(cell)
            # Accounts put the currency on some rows only, and zero is zero in any unit.
            alike = unit == self.unit or re.fullmatch(CURRENCY, unit + self.unit)
            if re.fullmatch(r"\(.?[\d.,]+\)|[\d.,]+-|△.+", cell):
                raise ValueError(later("{cell!r} may be negative. If so, put a minus sign first."))
            if not digits or not (alike or self.unit):
                raise ValueError(FORMULA if cell.startswith("=") else NOT_A_NUMBER)
            if not alike and digits.strip("0.,"):
                raise ValueError(later("{cell!r} is not in {unit}, as the rest are. Correct it."))
            if not NUMBER[mark or "."].fullmatch(digits):
                raise ValueError(
                    later("{cell!r} has another decimal mark than the rest. Correct it.")
                )
            plain = re.sub(f"[{other} '’]", "", digits).replace(",", ".")
            value = float(plain.lower().replace("d", "e"))
            too_high = other in digits and not trusted and abs(value) > self.reach
            if (too_high if mark else re.search("[.,]", digits)) and not mark_shown(digits):
                raise ValueError(AMBIGUOUS)
            return value

        return read


def find_codes(values: Array, is_money: bool) -> tuple[list[float], list[float]]:
    """Return the usual codes, such as -999, that lie far from the other values, and those that
    stand apart but may be real."""
    least, most = np.fmin.reduce(values), np.fmax.reduce(values)
    if least not in CODES and most not in CODES:
        return [], []
    coded = np.isin(values, [code for code in CODES if least <= code <= most])
    rest = values[~coded & ~np.isnan(values)]
    if len(rest) < 2:
        return [], []
    low, high, far, apart = rest.min(), rest.max(), [], []
    for code in sorted(np.unique(values[coded]).tolist(), key=abs):
        distance, span = max(low - code, code - high), high - low
        if code < 0:
            is_far = distance > span or (low >= 0 and code < -99)
        else:  # a true value is more often 999 than -999, above all a price
            spans = 5 if len(rest) >= 10 else 10
            is_far = distance > spans * span and code > 3 * high and not (is_money and code < 9999)
        if is_far:
            far.append(code)
        else:
            apart += [code] * bool(distance > span)
            low, high = min(low, code), max(high, code)
    return far, apart
