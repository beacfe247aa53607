"""Take the chosen columns' values, naming the line and column of anything wrong."""

from collections import Counter

import numpy as np

from regression_kit.language import tr, tr_count
from regression_kit.solvers.inputs import Array
from regression_kit.tables.columns import Column, Table
from regression_kit.tables.dates import DAY, decimal_years


def clock_of(day: Column, table: Table, wanted: list[Column]) -> Column | None:
    """Return the column of times that stands beside a column of dates and completes it."""
    beside = table.columns[max(day.position - 1, 0) : day.position + 2][::-1]
    clocks = [c for c in beside if c.written_as == "times" and c not in wanted]
    if day.holds != "dates" or not clocks or np.any(day.reading.values % DAY > 0):
        return None
    return None if np.any(clocks[0].reading.values > 2 * DAY) else clocks[0]


def take(
    table: Table, wanted: list[Column], clocks: dict[Column, Column], drop_missing: bool
) -> list[Array]:
    """Return each wanted column's values, and add to the table's notes."""
    needed = [*wanted, *clocks.values()]

    def refusal(row: int, column: Column, problem: str) -> ValueError:
        return ValueError(tr(table.place, line=table.lines[row], column=column, problem=problem))

    if faults := [(fault[0], c, fault[1]) for c in needed if (fault := c.reading.fault)]:
        raise refusal(*min(faults, key=lambda fault: fault[0]))
    gaps = {column: np.isnan(column.reading.values) for column in needed}
    short = _slid_rows(table, needed)
    lost = np.logical_or.reduce(list(gaps.values()))
    lost[list(short)] = True
    if lost.any() and not drop_missing:
        row = int(lost.argmax())
        if row in short:
            raise ValueError(
                tr(
                    "line {line} is short: the value for {column} is missing. "
                    "Fill it in, or pass drop_missing=True to leave out such rows.",
                    line=table.lines[row],
                    column=short[row],
                )
            )
        column = next(column for column in needed if gaps[column][row])
        problem = tr(
            "the value is missing. Fill it in, or pass drop_missing=True to leave out such rows."
        )
        if code := column.reading.codes.get(row):
            problem = tr(
                "{code:.10g} is far from the rest, and a usual code for a missing value "
                "(if it is real, pass keep_codes=True). "
                "Fill it in, or pass drop_missing=True to leave out such rows.",
                code=code,
            )
        raise refusal(row, column, problem)

    table.notes += [note for column in wanted for note in column.reading.notes]
    kept: slice | np.ndarray = slice(None)
    if dropped := int(np.count_nonzero(lost)):
        counts = Counter({str(column): int(np.count_nonzero(gap)) for column, gap in gaps.items()})
        counts = +counts + Counter({tr("short rows"): len(short)})
        causes = ", ".join(
            tr("{cause}: {count:,}", cause=cause, count=count)
            for cause, count in counts.most_common(6)
        )
        causes += ", …" * (len(counts) > 6)
        if dropped == len(lost):
            raise ValueError(
                tr("Every row has a gap ({causes}). Choose columns with x= and y=.", causes=causes)
            )
        table.notes.append(
            tr_count(
                "Dropped {count:,} row with a gap ({causes}).",
                "Dropped {count:,} rows with a gap ({causes}).",
                dropped,
                causes=causes,
            )
        )
        kept = ~lost
    taken = []
    for column in wanted:
        values = column.reading.values[kept]
        if clock := clocks.get(column):
            values = values + clock.reading.values[kept]
            table.notes.append(tr("The time in {column} is added to the date.", column=clock))
        if column.holds == "dates":
            values = decimal_years(values)
            table.notes.append(
                tr("The dates in {column} are read as decimal years.", column=column)
            )
        elif column.holds == "times":
            values = values / 3600
            table.notes.append(
                tr("The times in {column} are read as hours: 1:30 is 1.5.", column=column)
            )
        taken.append(values)
    return taken


def _slid_rows(table: Table, needed: list[Column]) -> dict[int, Column]:
    """Return the short rows whose values may have slid left, each with a column that it lacks.

    It does no harm to leave off remarks, or a column that most rows leave off.
    """
    lengths = np.array(list(table.short.values()))
    vital = [
        column
        for column in table.columns
        if column in needed
        or (
            column.written_as not in ("text", "nothing")
            and 3 * np.count_nonzero(lengths <= column.position) < 2 * len(table.lines)
        )
    ]
    return {
        row: next(column for column in vital if column.position >= length)
        for row, length in table.short.items()
        if vital[-1].position >= length
    }
