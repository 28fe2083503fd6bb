"""Find modules and time-varying networks in time-course data."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["File", "LocalRun", "Refusal", "run"]

if TYPE_CHECKING:
    from tidenet.local import File, LocalRun, Refusal, run
else:

    def __getattr__(name: str) -> object:
        """The numerical libraries take seconds to load, so that waits for the first use."""
        if name not in __all__:
            raise AttributeError(f"module 'tidenet' has no attribute {name!r}")
        return getattr(import_module("tidenet.local"), name)
