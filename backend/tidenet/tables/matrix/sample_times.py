"""The samples' times from a column of numbers, times with units, dates or labels."""

import re
from collections.abc import Collection
from dataclasses import replace

import numpy as np

from tidenet.errors import Question, Refusal, examples
from tidenet.tables.grid import Grid
from tidenet.tables.matrix.dates import DateDoubt, elapsed, moment_in
from tidenet.tables.matrix.design import Design
from tidenet.tables.matrix.name_times import surely_stated
from tidenet.tables.matrix.time_labels import HOW_TO_MAP, TimeLabels
from tidenet.tables.numbers import Numbers
from tidenet.tables.time_columns import read_times
from tidenet.tables.times import Time, heading_unit, heads_dates, time_heading, time_in

_MOST_ASKED = 200  # labels


def time_columns(grid: Grid, candidates: list[int]) -> list[int]:
    """One column, or a date and its clock time. 'time' goes before 'day', then 'date'."""
    dates = [at for at in candidates if heads_dates(grid.header[at])]
    others = [at for at in candidates if at not in dates]
    plain = [at for at in others if (match := time_heading(grid.header[at])) and match["word"]]
    best = plain or others or dates
    if len(best) == 1 and _is_clock(grid, best[0]):
        if len(dates) == 1 and dates != best:
            return [*dates, *best]
        best = candidates  # a time of day beside a column of days is not the whole time
    if len(best) > 1:
        raise Refusal(
            grid.place(-1, best[1]),
            f"Each of {examples([grid.header[at] for at in best])} could be the time.",
            "Name one of them 'time', and rename or remove the others.",
        )
    return best


def states_times(grid: Grid, column: int) -> bool:
    """Whether the cells are different times, each with a unit. '5m' alone may be a depth."""
    cells = set(grid.labels(column)) - {""}
    return (
        len(cells) > 1
        and all(cell == "0" or (time_in(cell) and surely_stated(cell)) for cell in cells)
        and not all(re.fullmatch(r"[0-9., ]+m?", cell) for cell in cells)
    )


def read_sample_times(
    grid: Grid,
    numbers: Numbers,
    columns: list[int],
    labels: TimeLabels,
    left_out: Collection[int],
    notes: list[str],
) -> Design:
    """Samples that are left out need no time."""
    column = columns[-1]
    texts = [" ".join(row) for row in zip(*map(grid.labels, columns), strict=True)]
    skipped = {row for row, text in enumerate(texts) if text in labels and labels[text] is None}
    given = {row: labels[text] for row, text in enumerate(texts) if text in labels}
    left_out = skipped.union(left_out)
    rest = [row for row in range(grid.height) if row not in given]
    given |= _dates(grid, column, {row: texts[row] for row in rest}, notes)
    unread = {text for text in set(texts) if time_in(text) is None}
    lacking = [
        row
        for row in rest
        if row not in given
        and (numbers.missing[row, column] or (numbers.text[row, column] and texts[row] in unread))
    ]
    _refuse_lacking(grid, numbers, column, [row for row in lacking if row not in left_out])
    given |= dict.fromkeys(lacking)
    unit = heading_unit(grid.header[column])
    by_cell = {(row, column): time for row, time in given.items()}
    times, unit = read_times(grid, numbers, {column: unit}, notes, by_cell)
    return Design(times[:, 0].tolist(), unit, left_out=frozenset(left_out))


def _is_clock(grid: Grid, column: int) -> bool:
    moments = [moment_in(text) for text in grid.column(column).unique() if text]
    return all(moment and moment["alone"] for moment in moments)


def _dates(grid: Grid, column: int, texts: dict[int, str], notes: list[str]) -> dict[int, Time]:
    """Numbers under 'date' are days, as spreadsheets count them."""
    moments = {row: at for row, text in texts.items() if (at := moment_in(text)) and at[0] == text}
    others = {row: time_in(text) for row, text in texts.items() if row not in moments}
    numbers = {row: time for row, time in others.items() if time}
    if not moments:
        if not numbers or not heads_dates(grid.header[column]):
            return {}
        first = min(time.amount for time in numbers.values())
        if not 20_000 < first <= max(time.amount for time in numbers.values()) < 80_000:
            raise Refusal(
                grid.place(min(numbers), column),
                f"'{texts[min(numbers)][:40]}' is not a date.",
                "Write dates as 2021-03-25, or name the column 'time' if it holds times.",
            )
        notes.append("Dates are counted in d from the earliest.")
        return {row: replace(at, amount=at.amount - first, unit="d") for row, at in numbers.items()}
    if numbers:
        if all(moment["compact"] for moment in moments.values()):
            return {}  # large numbers, a few of which look like 20210325
        raise Refusal(
            grid.place(min(numbers), column),
            f"'{texts[min(numbers)][:40]}' is an elapsed time among dates or clock times.",
            "Write all times in one way.",
        )
    try:
        return dict(zip(moments, elapsed(list(moments.values()), notes), strict=True))
    except DateDoubt as doubt:
        row = next(row for row in moments if texts[row] == doubt.text)
        raise Refusal(grid.place(row, column), f"{doubt.cause}.", doubt.remedy) from None


def _refuse_lacking(grid: Grid, numbers: Numbers, column: int, rows: list[int]) -> None:
    if not rows:
        return
    labelled = np.array(rows)[numbers.text[rows, column]].tolist()
    if not labelled:
        raise Refusal(
            grid.place(rows[0], column),
            "This sample has no time.",
            "Fill in the time, or leave the sample out with 'no' in a column 'include'.",
        )
    unknown = list(dict.fromkeys(grid.column(column).gather(labelled)))
    raise Refusal(
        grid.place(labelled[0], column),
        f"No time can be read from {examples([label[:40] for label in unknown])}.",
        f"Write times as 0, 30min, 1.5 h, day 3 or 2021-03-25. {HOW_TO_MAP}",
        Question("times", unknown[:_MOST_ASKED]),
    )
