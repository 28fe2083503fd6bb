"""A file to be read."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Source:
    path: Path
    name: str  # what the user calls the file, for messages
