"""Public benchmarks, from a data folder laid out as docs/benchmarks.md describes."""

from pathlib import Path

from benchmarks.simulations import Case, Pair
from tidenet.tables.matrix import read_dataset
from tidenet.tables.name_sets import read_sets
from tidenet.tables.networks import read_network
from tidenet.tables.source import Source

# name: the data, the reference and the regulators of each network in the set
SETS: dict[str, list[tuple[str, str, str | None]]] = {
    **{
        f"DREAM4-{size}": [
            (f"{stem}_timeseries.tsv", f"{stem}_goldstandard.tsv", None)
            for stem in (f"dream4/insilico_size{size}_{number}" for number in (1, 2, 3))
        ]
        for size in (100, 10)
    },
    "DREAM3-50": [
        (f"{stem}-trajectories.tsv", f"{stem}-signs.tsv", None)
        for stem in (f"dream3/InSilicoSize50-{net}" for net in ("Ecoli1", "Ecoli2", "Yeast1"))
    ],
    "IRMA switch-on": [("irma/switch_on.csv", "irma/gold_6edges.csv", None)],
    "IRMA switch-off": [("irma/switch_off.csv", "irma/gold_6edges.csv", None)],
    "SOS": [("sos/sos.csv", "sos/gold_nair_7edges.csv", None)],
    **{
        title: [(f"genome/{stem}.csv", f"genome/{stem}_{gold}", f"genome/{stem}_regulators.txt")]
        for title, stem, gold in (
            ("Fly", "drosophila", "gold_standard.txt"),
            ("Yeast", "cerevisiae", "gold_probesets.csv"),
            ("E. coli", "ecoli", "gold_standard.txt"),
        )
    },
}


def source(path: Path) -> Source:
    return Source(path, path.name)


def load(folder: Path, name: str) -> list[Case]:
    return [
        Case(
            read_dataset(source(folder / data)),
            _reference(folder / reference),
            tuple(read_sets(source(folder / regulators)).names) if regulators else None,
        )
        for data, reference, regulators in SETS[name]
    ]


def _reference(path: Path) -> dict[Pair, int]:
    edges = read_network(source(path)).edges.to_dicts()
    return {(edge["source"], edge["target"]): edge.get("sign") or 0 for edge in edges}
