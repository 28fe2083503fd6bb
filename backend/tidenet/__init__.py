"""Find modules and time-varying networks in time-course data."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Client", "File", "LocalRun", "Refusal", "run"]

if TYPE_CHECKING:
    from tidenet.client import Client
    from tidenet.errors import Refusal
    from tidenet.local.options import File
    from tidenet.local.running import LocalRun, run
else:
    _HOMES = {
        "Client": "client",
        "File": "local.options",
        "LocalRun": "local.running",
        "Refusal": "errors",
        "run": "local.running",
    }

    def __getattr__(name: str) -> object:
        """The numerical libraries take seconds to load, so that waits for the first use."""
        if name not in _HOMES:
            raise AttributeError(f"module 'tidenet' has no attribute {name!r}")
        return getattr(import_module(f"tidenet.{_HOMES[name]}"), name)
