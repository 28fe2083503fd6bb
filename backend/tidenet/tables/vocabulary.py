"""The words that people put in headers, whatever their letter case and punctuation."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from tidenet.errors import examples

TOTALS = ("total", "totals", "sum", "grand total")


def key(name: str) -> str:
    """'Gene_ID', 'gene id' and '#GeneID' all give 'geneid'."""
    folded = name.casefold()
    return folded if folded.isalnum() else re.sub(r"[\W_]+", "", folded)


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_VARIABLE = re.compile(
    r"(ensembl|entrez|hgnc|ncbi)?"
    r"(gene|protein|transcript|probe|probeset|feature|variable|node|orf|locus|otu|asv|taxon|taxa"
    r"|clade|species|metabolite|compound|peptide|tracking|target|regulator)?"
    r"(id|idref|identifier|name|symbol|tag|accession)?s?"
)


def heads_variables(name: str) -> bool:
    """Whether this is a usual header for a column of names of variables."""
    word = key(name)
    return len(word) > 1 and _VARIABLE.fullmatch(word) is not None


def is_unnamed(name: str) -> bool:
    """Whether this is no name, or what pandas and R put in the place of none."""
    return re.fullmatch(r"|Unnamed: \d+|\.\.\.\d+", name) is not None


def spelling(name: str) -> str:
    """Equal for names that differ only by letter case, width or a final point."""
    return unicodedata.normalize("NFKC", name).casefold().rstrip(".")


def note_lookalikes(names: Iterable[str], notes: list[str]) -> None:
    """'m1' and 'M1' may be a slip, but 'dl' and 'Dl' are two genes of the fly."""
    spellings: defaultdict[str, list[str]] = defaultdict(list)
    for name in sorted(set(names)):
        spellings[spelling(name)].append(name)
    if alike := [name for group in spellings.values() if len(group) > 1 for name in group]:
        notes.append(f"Spelled almost alike, but kept apart: {examples(alike, 6)}.")
