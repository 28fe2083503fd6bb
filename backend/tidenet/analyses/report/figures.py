"""Which of the page's figures a report has."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from tidenet.analyses.report import further_figures as further
from tidenet.analyses.report import main_figures as main
from tidenet.analyses.report.excerpts import Excerpt, Figures
from tidenet.analyses.run_folder import EarlierRun

_ALIASES = Excerpt("variables", (("alias", "contains", ""),), ("variable", "alias"))

# In the report's order. A run gets a group if that table has rows.
_GROUPS: list[tuple[str, Callable[[EarlierRun], Figures | None]]] = [
    ("edges", main.network),
    ("effects", main.effects),
    ("module_curves", main.modules),
    ("change_profiles", further.changes),
    ("states", further.states),
    ("responses", further.responses),
    ("projections", further.forecasts),
    ("accuracy", further.predictions),
    ("scores", further.diffusion),
    ("origins", further.neighbors),
    ("mechanisms", further.mechanism),
    ("alignment", further.comparison),
    ("calls", further.function),
    ("enrichment", further.enrichment),
]


def figures_of(run: EarlierRun) -> Iterator[Figures]:
    for table, describe in _GROUPS:
        if run.record.tables.get(table) and (group := describe(run)):
            yield replace(group, excerpts=[_ALIASES, *group.excerpts])
