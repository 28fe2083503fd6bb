"""Estimated and measured CPU time, on shapes that the estimates were not fitted to.

python -m benchmarks.estimates
"""

import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

import tidenet
from tidenet.analyses.declaration import Size
from tidenet.analyses.registry import ANALYSES

COURSES: list[tuple[str, int, int, dict[str, Any]]] = [
    ("discover", 70, 30, {}),
    ("discover", 9000, 14, {}),
    ("network", 25, 40, {"effort": 3}),
    ("network", 220, 16, {}),
    ("network", 150, 30, {"method": "elastic-net"}),
    ("modules", 12_000, 36, {}),
    ("changes", 30_000, 24, {}),
    ("select", 600, 24, {}),
    ("state-space", 200, 40, {}),
]
NETWORKS: list[tuple[str, int, int, dict[str, Any]]] = [
    ("diffuse", 15_000, 150_000, {"start": "g1,g2"}),
    ("mechanism", 700, 2500, {}),
]


def write_course(path: Path, size: Size) -> None:
    rng, times = np.random.default_rng(1), np.linspace(0, 1, size.samples)
    curves = np.sin(np.outer(rng.uniform(3, 9, 6), times) + rng.uniform(0, 6, (6, 1)))
    values = rng.normal(curves[np.arange(size.variables) % 6], 0.3)
    columns = {f"{at}h": column for at, column in enumerate(values.T.round(3))}
    pl.DataFrame({"gene": [f"g{at}" for at in range(size.variables)], **columns}).write_csv(path)


def write_network(path: Path, size: Size) -> None:
    ends = np.random.default_rng(1).integers(size.variables, size=(size.edges, 2))
    edges = pl.DataFrame(ends, schema=["source", "target"]).unique(maintain_order=True)
    edges.select(pl.format("g{}", end).alias(end) for end in edges.columns).write_csv(path)


def measure(name: str, size: Size, parameters: dict[str, Any], path: Path) -> float:
    (write_network if size.edges else write_course)(path, size)
    started = time.process_time()
    tidenet.run(name, path, **parameters)
    return time.process_time() - started


def main() -> None:
    cases = [(name, Size(n, samples=m), options) for name, n, m, options in COURSES]
    cases += [(name, Size(n, edges=m), options) for name, n, m, options in NETWORKS]
    print("| Run | Estimated | Measured |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "input.csv"
        for name, size, options in cases:
            small = Size(30, edges=90) if size.edges else Size(12, samples=12)
            measure(name, small, options, path)  # loads the compiled code
            analysis = ANALYSES[name]
            sizes = {"network" if size.edges else "data": size}
            estimate = analysis.estimate(sizes, analysis.parameters(**options))
            label = f"`{name}`, {size.variables:,} x {size.edges or size.samples:,} {options or ''}"
            print(f"| {label} | {estimate:.1f} | {measure(name, size, options, path):.1f} |")


if __name__ == "__main__":
    main()
