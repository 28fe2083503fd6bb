"""Every analysis, in the order in which they are offered."""

from typing import Any

from tidenet.analyses.changes.declaration import CHANGES
from tidenet.analyses.declaration import Analysis
from tidenet.analyses.diffusion.declaration import DIFFUSE, NEIGHBORS
from tidenet.analyses.discover import DISCOVER
from tidenet.analyses.enrichment.declaration import ENRICH
from tidenet.analyses.expression.declaration import PREDICT_EXPRESSION
from tidenet.analyses.function.declaration import PREDICT_FUNCTION
from tidenet.analyses.mechanism.declaration import COMPARE, MECHANISM
from tidenet.analyses.modules import MODULES
from tidenet.analyses.network.declaration import NETWORK
from tidenet.analyses.select import SELECT
from tidenet.analyses.simulate.declaration import SIMULATE
from tidenet.analyses.state_space.declaration import STATE_SPACE

_ROWS: tuple[Analysis[Any, Any], ...] = (
    DISCOVER,
    CHANGES,
    MODULES,
    NETWORK,
    SELECT,
    STATE_SPACE,
    SIMULATE,
    PREDICT_EXPRESSION,
    DIFFUSE,
    NEIGHBORS,
    MECHANISM,
    COMPARE,
    PREDICT_FUNCTION,
    ENRICH,
)
ANALYSES = {analysis.name: analysis for analysis in _ROWS}
