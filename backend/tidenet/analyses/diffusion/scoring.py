"""Computing the tables of `diffuse`."""

from functools import partial

import numpy as np
import polars as pl

from tidenet.analyses.diffusion.plan import Plan
from tidenet.analyses.diffusion.tables import SCORE_COURSES, SCORES, SEED_SETS
from tidenet.methods.arrays import Floats, Ints
from tidenet.methods.diffusion.null import Null, Significance, significance
from tidenet.methods.diffusion.process import EXACT, WIDTH, Process, Seeds, block_of, scores_of
from tidenet.methods.diffusion.temporal import Temporal
from tidenet.methods.parts import Parts, blocks

FDR = 0.05
_CELLS_AT_ONCE = 2_000_000  # sets times nodes; it bounds the memory, however many cores there are
_DRAWN_SEEDS, _DRAWN_BY_SCORE, _DRAWN_BY_EVIDENCE = 20, 30, 15


def score_tables(plan: Plan, parts: Parts) -> tuple[dict[str, pl.DataFrame], list[Ints]]:
    """With the nodes to draw for each set."""
    process, named = plan.process(), list(plan.sets.items())
    signed = plan.process(signed=True) if plan.has_signs else None
    null = plan.null(process)
    tables: dict[str, list[pl.DataFrame]] = {SCORES.name: [], SEED_SETS.name: []}
    drawn = []
    for batch in blocks(len(named), max(1, _CELLS_AT_ONCE // process.size)):
        stage = parts.during(batch.start / len(named), batch.stop / len(named))
        sets = [seeds for _, seeds in named[batch]]
        scores = _scores(process, sets, stage.during(0, 0.1))
        net = scores
        if signed:
            raised, lowered = np.hsplit(_scores(signed, sets, stage.during(0.1, 0.2)), 2)
            net = raised - lowered
        test = partial(_test, null, plan.parameters.seed)
        tests = stage.during(0.2, 1).map(test, sets, "Comparing with random seeds")
        for at, (name, seeds) in enumerate(named[batch]):
            rows = _rows(seeds, scores[at], net[at], tests[at])
            tables[SEED_SETS.name].append(_counts(name, rows))
            rows = _listed(rows, plan.parameters.top)
            drawn.append(rows.filter("drawn")["at"].to_numpy().astype(np.int64))
            rows = rows.with_columns(set=pl.lit(name), node=plan.graph.nodes.gather(rows["at"]))
            tables[SCORES.name].append(rows.select(*SCORES.columns))
    if isinstance(process, Temporal):
        tables[SCORE_COURSES.name] = _courses(plan, process, drawn)
    return {name: pl.concat(frames) for name, frames in tables.items()}, drawn


def _scores(process: Process, sets: list[Seeds], parts: Parts) -> Floats:
    tasks = [sets[block] for block in blocks(len(sets), WIDTH)]
    return np.concatenate(parts.map(partial(scores_of, process), tasks, "Diffusing"))


def _test(null: Null, seed: int, seeds: Seeds) -> Significance:
    if not null.draws:
        return Significance(*np.full((3, null.process.size), np.nan))
    # Keyed by the set's own nodes, so that its draws do not depend on the other sets.
    return significance(null, seeds, [seed, *seeds.nodes.tolist()])


def _rows(seeds: Seeds, scores: Floats, net: Floats, test: Significance) -> pl.DataFrame:
    frame = pl.DataFrame({"score": scores, "signed_score": net, **vars(test)}, nan_to_null=True)
    marked = frame.with_row_index("at").with_columns(seed=pl.col("at").is_in(seeds.nodes.tolist()))
    return marked[np.argsort(-scores, kind="stable")]


def _counts(name: str, rows: pl.DataFrame) -> pl.DataFrame:
    return rows.select(
        set=pl.lit(name),
        seeds=pl.col("seed").sum(),
        reached=((pl.col("score") > 0) & ~pl.col("seed")).sum(),
        significant=(pl.col("q_value") <= FDR).sum(),
    )


def _listed(rows: pl.DataFrame, top: int | None) -> pl.DataFrame:
    seed, others = pl.col("seed"), (~pl.col("seed")).cum_sum()
    if top is not None:
        rows = rows.filter(seed | (others <= min(top, rows.height)))
    is_best = seed & (seed.cum_sum() <= _DRAWN_SEEDS)
    is_best |= ~seed & (others <= _DRAWN_BY_SCORE) & (pl.col("score") > 0)
    surest = rows.filter(pl.col("q_value") <= FDR).sort("p_value", maintain_order=True)
    is_surest = pl.col("at").is_in(surest["at"].head(_DRAWN_BY_EVIDENCE).implode())
    return rows.with_columns(drawn=is_best | is_surest)


def _courses(plan: Plan, process: Temporal, drawn: list[Ints]) -> list[pl.DataFrame]:
    names, sets, frames = list(plan.sets), list(plan.sets.values()), []
    for block in blocks(len(sets), WIDTH):
        course = np.array([*process.course(block_of(sets[block], process.size), EXACT)])
        for column, (name, nodes) in enumerate(zip(names[block], drawn[block], strict=True)):
            columns = {
                "set": name,
                "node": plan.graph.nodes.gather(np.tile(nodes, len(course))),
                "time": np.repeat([*plan.course], len(nodes)),
                "score": course[:, nodes, column].ravel(),
            }
            frames.append(pl.DataFrame(columns))
    return frames
