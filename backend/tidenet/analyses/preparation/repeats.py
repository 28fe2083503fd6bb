"""Series that only repeat one experiment are less evidence than they seem."""

from tidenet.analyses.declaration import Summary
from tidenet.tables.records import Dataset
from tidenet.tables.replicates import looks_like_replicates

SHARED_NOISE = "an edge may only be noise that two variables share"


def about_repeats(dataset: Dataset, risk: str = SHARED_NOISE) -> Summary:
    warning = (
        f"The series look like repeats of one experiment. If they are, {risk}: set 'repeats' to "
        "'replicates'."
    )
    return Summary(warnings=[warning] if looks_like_replicates(dataset) else [])
