"""Simulated data to try, with a known answer."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import polars as pl

from tidenet.methods.planted import System, integrate


@dataclass(frozen=True)
class Example:
    name: str
    title: str
    summary: str
    table: Callable[[], pl.DataFrame]


# (source, target): weight
CIRCUIT = {
    ("clockA", "clockB"): -2.6,
    ("clockB", "clockC"): -2.6,
    ("clockC", "clockA"): -2.6,
    ("clockA", "relay"): 1.8,
    ("sensor", "relay"): 1.2,
    ("sensor", "brake"): 1.6,
    ("relay", "enzyme1"): 1.8,
    ("relay", "enzyme2"): 1.6,
    ("brake", "enzyme2"): -1.6,
    ("clockC", "transporter"): 1.6,
    ("enzyme1", "sensor"): -1.2,
    ("brake", "reporter"): -1.8,
}


def _system(edges: dict[tuple[str, str], float]) -> tuple[list[str], System]:
    names = sorted({name for edge in edges for name in edge})
    weights = np.zeros((len(names), len(names)))
    for (source, target), weight in edges.items():
        weights[names.index(target), names.index(source)] = weight
    return names, System(weights, np.full(len(names), 0.8), np.zeros(len(names)))


def _circuit() -> pl.DataFrame:
    rng, times, series = np.random.default_rng(1), np.arange(0, 8.1, 0.5), 6
    names, system = _system(CIRCUIT)
    states = integrate(system.rate, rng.normal(0, 1.5, (series, len(names))), times)
    values = states.transpose(1, 0, 2).reshape(-1, len(names))
    values = (values + rng.normal(0, 0.12, values.shape)).round(3)
    design = {
        "series": np.repeat([f"culture {number + 1}" for number in range(series)], len(times)),
        "time (h)": np.tile(times, series),
    }
    return pl.DataFrame(design | dict(zip(names, values.T, strict=True)))


def _genome() -> pl.DataFrame:
    rng, times = np.random.default_rng(2), np.arange(0, 6.1, 0.5)
    names, system = _system(CIRCUIT)
    conditions = ("control", "heat", "cold", "salt")
    states = integrate(system.rate, rng.normal(0, 1.5, (len(conditions), len(names))), times)
    programmes = states.transpose(2, 1, 0).reshape(len(names), -1)
    members = rng.choice(len(names), 1200)
    values = rng.normal(8, 1.5, (1200, 1)) + rng.uniform(0.6, 1.4, (1200, 1)) * programmes[members]
    values = (values + rng.normal(0, 0.3, values.shape)).round(3)
    samples = [f"{condition}_{time:g}h" for condition in conditions for time in times]
    genes = {"gene": [f"gene{number + 1:04}" for number in range(len(values))]}
    return pl.DataFrame(genes | dict(zip(samples, values.T, strict=True)))


def _counts() -> pl.DataFrame:
    rng, times, genes = np.random.default_rng(3), np.array([0, 0.5, 1, 2, 3, 4, 6]), 4000
    names, system = _system(CIRCUIT)
    states = integrate(system.rate, rng.normal(0, 1.5, (2, len(names))), times)
    programmes = states.transpose(2, 1, 0).reshape(len(names), -1).repeat(3, axis=1)
    strength = rng.uniform(0.5, 1.2, (genes, 1)) * (rng.random((genes, 1)) < 0.2)
    logs = rng.normal(6, 3, (genes, 1)) + strength * programmes[rng.choice(len(names), genes)]
    counts = rng.negative_binomial(25, 25 / (25 + 2**logs * rng.lognormal(0, 0.4, logs.shape[1])))
    samples = [
        f"{kind}_{time:g}h_{rep}" for kind in ("WT", "KO") for time in times for rep in "ABC"
    ]
    ids = {
        "gene_id": [f"SIM{number + 1:07}" for number in range(genes)],
        "symbol": [f"gene{number + 1}" for number in range(genes)],
    }
    return pl.DataFrame(ids | dict(zip(samples, counts.T, strict=True)))


_ROWS = (
    Example(
        "circuit",
        "A small gene circuit",
        "10 genes with a clock and a feed-forward loop, in 6 cultures over 8 hours.",
        _circuit,
    ),
    Example(
        "genome",
        "A genome under stress",
        "1,200 genes in 10 programmes that drive each other, under 4 conditions over 6 hours.",
        _genome,
    ),
    Example(
        "counts",
        "Raw RNA-seq counts",
        "4,000 genes, most of them flat, in 2 genotypes at 7 times with 3 replicates.",
        _counts,
    ),
)
EXAMPLES = {example.name: example for example in _ROWS}
