"""Columns of numbers that describe the variables, or only number the rows."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tidenet.tables.grid import Grid
from tidenet.tables.numbers import Numbers
from tidenet.tables.vocabulary import is_unnamed, key, words

_ANNOTATIONS = words(
    """chr chrom chromosome start end stop strand length genelength width gc gccontent taxid
    ncbitaxid taxonomy description annotation gweight gorder mean avg average median stdev variance
    sum min max total basemean aveexpr logcpm logfc log2fc log2foldchange foldchange lfcse
    stat pvalue pval padj adjpval qvalue qval fdr cluster module index coverage score"""
)
_OF_SPECTRA = re.compile(
    r"(row|average|avg|calc|precursor)?(mz(med|min|max)?|mass|mw|charge|retentionindex"
    r"|retentiontime(min|s|sec)?|rt(med|min|max|s|sec))|mol(ecular)?weight(k?da)?"
    r"|(n|numberof)(proteotypic|unique)?(sequences|peptides|proteins|peaks|psms)"
    r"|(razor)?(unique)?(peptides|sequencecoverage)|sequencelength|msmscount"
)
_SPREADS = words("sd se sem std cv")
_TESTS = words("adjpval pvalue fdr")
_TEST_STATISTICS = words("t b f lr")


def annotation_columns(header: Sequence[str]) -> set[int]:
    """Short headers such as 'SD' and 'RT' name samples too, so they count only in company."""
    keys = [key(re.sub(r"(?<=[A-Za-z])\.+\d+$", "", name)) for name in header]
    known = {word for word in keys if word in _ANNOTATIONS or _OF_SPECTRA.fullmatch(word)}
    if known & _TESTS:
        known |= _TEST_STATISTICS
    if any(map(_OF_SPECTRA.fullmatch, known)):
        known |= {"rt", "intensity", "ibaq"}
    is_numbered = 3 * sum(bool(re.search(r"\d", word)) for word in keys) >= len(keys)
    if is_numbered or known & {"mean", "avg", "average"}:
        known |= _SPREADS - {one for one, next_ in pairwise(keys) if one == next_}
    # R and pandas number a repeated 'SEM', but 'B.1' and 'F.2' are samples.
    known &= set(map(key, header))
    return {column for column, word in enumerate(keys) if word in known}


def numbers_rows(grid: Grid, numbers: Numbers, column: int) -> bool:
    """Whether this is what R and pandas add each time that a table is saved and read again."""
    name = grid.header[column]
    if not name or not (is_unnamed(name) or re.fullmatch(r"X(\.\d)?|Unnamed: 0\.\d|index", name)):
        return False
    return numbers.counts_up(column, by_one=not is_unnamed(name))
