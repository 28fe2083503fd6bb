"""Whether several series repeat one trajectory."""

from tidenet.tables.records import Dataset


def looks_like_replicates(dataset: Dataset) -> bool:
    return False
