"""The modules of those variables that change."""

from tidenet.analyses.changes.declaration import ChangeParameters
from tidenet.analyses.changes.screening import screen
from tidenet.analyses.declaration import Result, Summary
from tidenet.analyses.modules.fitting import find_modules
from tidenet.analyses.modules.request import ModuleParameters
from tidenet.analyses.modules.tables import in_no_module
from tidenet.analyses.study import Study
from tidenet.methods.parts import Parts

FEWEST_FOR_MODULES = 20  # variables that change


class ScreenedParameters(ChangeParameters, ModuleParameters):
    pass


def modules_of_changing(
    study: Study, parameters: ScreenedParameters, parts: Parts
) -> tuple[Result, Study, list[int] | None]:
    """As `find_modules`. If few change, the study is of those variables and there are no sizes."""
    tested, study = screen(study, parameters.fdr, parts.during(0, 0.1))
    result = study.record() + tested
    if len(study.variables) < max(FEWEST_FOR_MODULES, parameters.ks[0]):
        reasons = dict.fromkeys(study.variables, "changes, but too few do to form modules")
        finding = (
            "Too few variables change detectably to form modules. More replicates would help. To "
            "keep every variable all the same, set 'fdr' to 1."
        )
        table = in_no_module(reasons | study.set_aside)
        return result + Result({"modules": table}, Summary(findings=[finding])), study, None
    found, modules, sizes = find_modules(study, parameters, parts.during(0.1, 1))
    return result + found, modules, sizes
