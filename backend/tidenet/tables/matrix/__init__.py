"""A matrix of variables over time, with the design of its samples."""

from tidenet.tables.matrix.reader import read_dataset
from tidenet.tables.reading import Reading

__all__ = ["Reading", "read_dataset"]
