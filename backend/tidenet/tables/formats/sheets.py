"""The choice of one table from a file that holds several."""

from collections.abc import Sequence

from tidenet.errors import Question, Refusal, examples


def chosen_sheet(file_name: str, names: Sequence[str], wanted: str | None, noun: str) -> str:
    if wanted is None:
        if len(names) == 1:
            return names[0]
        cause = f"The file has {len(names):,} {noun}s: {examples(names, 20)}."
    else:
        alike = [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
        if alike:
            return wanted if wanted in alike else alike[0]
        cause = f"There is no {noun} called '{wanted}', only {examples(names, 20)}."
    remedy = "Choose one with the option 'sheet'."
    raise Refusal(file_name, cause, remedy, Question("sheet", list(names)))
