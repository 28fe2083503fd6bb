"""The `modules` analysis: groups of variables that follow one curve."""

from tidenet.analyses.modules.declaration import MODULES
from tidenet.analyses.modules.fitting import find_modules
from tidenet.analyses.modules.request import ModuleParameters, check_modules

__all__ = ["MODULES", "ModuleParameters", "check_modules", "find_modules"]
