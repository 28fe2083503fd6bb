"""Running an analysis in this process, for `tidenet.run` and the `tidenet run` command."""

from tidenet.errors import Refusal
from tidenet.local.files import File
from tidenet.local.running import LocalRun, run

__all__ = ["File", "LocalRun", "Refusal", "run"]
