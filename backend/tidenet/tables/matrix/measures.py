"""Wide tables with several columns for each sample, such as '6h_count', '6h_tpm' and '6h_padj'."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tidenet.errors import Question, Refusal, examples
from tidenet.tables.grid import Grid
from tidenet.tables.vocabulary import key

_ALL, _PLAIN = "all", "unmarked"  # choices beside the measures that the header names
# A space stands for any punctuation, or none.
_KINDS = {
    "statistic": "(adj |adjusted |detection )?[pq] val(ue)?|p adj(ust(ed)?)?|adj p|fdr|lfc se"
    "|conf (lo|hi)|ci (lower|upper|low|high)|st(an)?d(ard)? (d?ev(iation)?|err(or)?)|variance"
    r"|(razor \+? )?unique peptides|ms/? ms count|(unique |total )?spectral count"
    "|sequence coverage|identification type|eff(ective)? length|(abs|detection) call",
    "change": "log(2|10)? (fc|fold change)|fold change|lfc",
    "average": "mean|avg|average|median",
    "value": "((est|expected|raw|read|num|norm|normali[sz]ed|scaled|log(2|10)?|pg|peak|avg|max|lfq)"
    " )*(counts?|reads|tpm|[fr]pkm|cpm|vst|rlog|intensity|ibaq|lfq|signal|abundances?|quantity"
    "|area|height|expression|ratio)",
    # Also short day, sleep deprivation, a cell line, nitrogen, phosphate and a treatment.
    "doubtful": "sd|se|sem|std|cv|var|ci|n|p|q|call|detection|status|flag|length|peptides",
}
_BETWEEN = r"[\s_.:|,(\[-]"
_AT_AN_END = (
    r"(?P<before>.+?){1}+(?P<measure>{0})[)\]]?(?P<after>)",
    r"(?P<before>)(?P<measure>{0}){1}+(?P<after>.+)",
)
_WITHIN = (r"(?P<before>.+?){1}+(?P<measure>{0})(?P<after>{1}.+)",)
_PATTERNS = [
    (kind, re.compile(form.format(spelling.replace(" ", r"[\s_.-]*"), _BETWEEN), re.I))
    for forms in (_AT_AN_END, _WITHIN)
    for kind, spelling in _KINDS.items()
    for form in forms
]
_PATTERNS.sort(key=lambda one: one[0] == "doubtful")  # 'SD_mean_6h' is a mean under short days
_BEST = re.compile(r"(est|expected|raw|read|num)?(counts?|reads)|(max)?lfq(intensity)?")


@dataclass
class _Measure:
    title: str
    kind: str
    samples: dict[int, str] = field(default_factory=dict)  # by column

    def shares_samples(self, other: "_Measure") -> bool:
        return len(set(self.samples.values()) & set(other.samples.values())) > 1


def names_measures(header: Sequence[str], measure: str) -> bool:
    """Whether the option 'measure' is about parts of these names, and not about a long table."""
    return measure not in header or any(
        found.title == measure and len(found.samples) > 1
        for found in _measures(dict(enumerate(header)))
    )


def one_measure(
    grid: Grid, columns: list[int], asked: str | None, notes: list[str]
) -> tuple[dict[int, str], list[str]]:
    """The columns to use, each with its sample's name; and what else could be asked for."""
    names = {column: grid.header[column] for column in columns}
    found = _measures(names)
    derived = [one for one in found if _is_derived(one, found)]
    rest = [one for one in found if one not in derived]
    rivals = _rivals(rest, found)
    doubtful = [one for one in rest if _may_be_spread(one, names)]
    unasked = {at: names[at] for at in columns if not any(at in one.samples for one in derived)}
    choices = {one.title: one.samples for one in rivals} or {_PLAIN: unasked or names}
    if doubtful and not rivals:
        choices[_PLAIN] = {
            at: name for at, name in unasked.items() if all(at not in d.samples for d in doubtful)
        }
    best = _best(list(choices)) if rivals or not doubtful else None
    choices |= {one.title: one.samples for one in derived if one.kind in ("average", "change")}
    if list(choices.values()) != [names]:
        choices[_ALL] = names
    chosen = asked or best
    if chosen is None or chosen not in choices:
        raise _question(grid, columns[0], asked, list(choices), doubtful)
    if left_out := [names[at] for at in columns if at not in choices[chosen]]:
        used = "Statistics" if chosen == _PLAIN else f"The values are '{chosen}'. Other measures"
        notes.append(f"{used} of the samples are left out: {examples(sorted(left_out))}.")
    return choices[chosen], list(choices)


def _measures(names: Mapping[int, str]) -> list[_Measure]:
    found: dict[str, _Measure] = {}
    for column, name in names.items():
        kind, title, sample = "plain", _PLAIN, name
        for its_kind, pattern in _PATTERNS:
            if match := pattern.fullmatch(name[:300]):
                kind, title, sample = its_kind, match["measure"], match["before"] + match["after"]
                break
        found.setdefault(key(title), _Measure(title, kind)).samples[column] = sample
    return list(found.values())


def _is_derived(one: _Measure, found: list[_Measure]) -> bool:
    """Whether these columns were computed from others in the table, or only qualify them."""
    measured = [
        name for at in found if at.kind in ("plain", "value") for name in at.samples.values()
    ]
    if one.kind == "statistic":
        return any(other.kind != "statistic" for other in found)
    if one.kind == "change":
        return len(measured) > len(one.samples)
    if one.kind == "average":
        parts = [_parts(name) for name in measured]
        return all(
            sum(_parts(name) <= whole for whole in parts) > 1 for name in one.samples.values()
        )
    return one.kind == "doubtful" and any(
        one.shares_samples(other) for other in found if other.kind in ("value", "average", "change")
    )


def _parts(name: str) -> set[str]:
    return set(re.split(r"[\s_:-]+|(?<!\d)\.", name.casefold()))


def _may_be_spread(one: _Measure, names: Mapping[int, str]) -> bool:
    """'6h_SD' may be a spread beside '6h' or '6h_1', but is a condition beside '6h_LD'."""
    if one.kind != "doubtful":
        return False
    others = {name for column, name in names.items() if column not in one.samples}
    others |= {re.sub(r"(?i)[\s_.-]+(rep|r)?\d$", "", name) for name in others}
    return set(one.samples.values()) <= others


def _rivals(rest: list[_Measure], found: list[_Measure]) -> list[_Measure]:
    """Those that could be the values, if the header names several measures of the same samples."""
    rivals = [
        one
        for one in rest
        if one.kind not in ("plain", "doubtful")
        and any(one.shares_samples(other) for other in found if other is not one)
    ]
    samples = {name for one in rivals for name in one.samples.values()}
    # Further measures and annotations are no samples, but numbered names may be.
    plain = {
        column: name
        for one in rest
        for column, name in one.samples.items()
        if one.kind == "plain"
        and rivals
        and (name in samples or (re.search(r"\d", name) and not any(at in name for at in samples)))
    }
    return [*rivals, _Measure(_PLAIN, "plain", plain)] if len(plain) > 1 else rivals


def _best(titles: list[str]) -> str | None:
    if len(titles) == 1:
        return titles[0]
    best = [title for title in titles if _BEST.fullmatch(key(title))]
    return best[0] if len(best) == 1 and _PLAIN not in titles else None


def _question(
    grid: Grid, column: int, asked: str | None, choices: list[str], doubtful: list[_Measure]
) -> Refusal:
    if asked and len(choices) == 1:
        cause = f"The table has one column for each sample, and no measure '{asked[:40]}'."
        return Refusal(grid.place(-1, column), cause, "Leave out the option 'measure'.")
    cause = "Each sample has several columns, any of which could hold its values."
    remedy = f"Set the option 'measure' to one of {examples(choices, 10)}."
    if asked:
        cause = f"The samples have no measure '{asked[:40]}'."
    elif doubtful:
        column = min(doubtful[0].samples)
        cause = f"'{doubtful[0].title}' may mark a statistic of other columns, or a condition."
        remedy = f"Set the option 'measure' to '{_PLAIN}' to leave it out, or '{_ALL}' to keep it."
    return Refusal(grid.place(-1, column), cause, remedy, Question("measure", choices))
