"""What the user is shown of a file before anything is run on it."""

from tidenet.analyses.preview.dataset import DatasetPreview, preview_dataset
from tidenet.analyses.preview.others import (
    NetworkPreview,
    SchedulePreview,
    SetsPreview,
    TotalsPreview,
    preview_network,
    preview_schedule,
    preview_sets,
    preview_totals,
)

__all__ = [
    "DatasetPreview",
    "NetworkPreview",
    "SchedulePreview",
    "SetsPreview",
    "TotalsPreview",
    "preview_dataset",
    "preview_network",
    "preview_schedule",
    "preview_sets",
    "preview_totals",
]
