"""How long a run would take, from the counts in the database alone."""

from tidenet.analyses.arguments import choose_analysis, parse_parameters
from tidenet.analyses.declaration import Size
from tidenet.analyses.registry import ANALYSES
from tidenet.methods.parts import available_cores
from tidenet.store.inputs import StoredInput, resolve_inputs
from tidenet.store.models import Upload
from tidenet.store.runs import get_run
from tidenet.store.store import Store
from tidenet.store.submission import RunRequest


def estimate_seconds(store: Store, request: RunRequest) -> float:
    """On this machine's cores, without any wait for its turn."""
    analysis = choose_analysis(ANALYSES, request.analysis)
    parameters = parse_parameters(analysis, request.parameters)
    inputs = resolve_inputs(store, analysis, request.inputs)
    sizes = {name: _size(store, stored) for name, stored in inputs.items()}
    return analysis.estimate(sizes, parameters) / available_cores()


def _size(store: Store, stored: StoredInput) -> Size:
    upload = store.find(Upload, stored.subject.id if stored.subject else stored.id)
    size = Size.of_counts(upload.counts if upload else {})
    if not stored.is_run:
        return size
    outcome = get_run(store, stored.id).outcome
    assert outcome
    return size.after_run(outcome["tables"], outcome["summary"]["facts"])
