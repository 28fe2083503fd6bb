"""The declaration of `modules`."""

from tidenet.analyses import estimates
from tidenet.analyses.changes.declaration import CHANGES
from tidenet.analyses.declaration import Analysis, Result, Summary, Table
from tidenet.analyses.modules.fitting import find_modules
from tidenet.analyses.modules.request import check_modules
from tidenet.analyses.modules.screened import ScreenedParameters, modules_of_changing
from tidenet.analyses.modules.tables import LEAST_MEMBERSHIP
from tidenet.analyses.preparation.recognition import SMALL_PANEL
from tidenet.analyses.prose import values as prose
from tidenet.analyses.study import MatrixInputs, prepare, require_times
from tidenet.methods.parts import Parts

FEWEST_TIMES = 3


def _check(inputs: MatrixInputs, parameters: ScreenedParameters) -> None:
    require_times(inputs.data, FEWEST_TIMES)
    check_modules(prepare(inputs.data, inputs.totals), parameters)


def _run(inputs: MatrixInputs, parameters: ScreenedParameters, parts: Parts) -> Result:
    study = prepare(inputs.data, inputs.totals)
    # What is left of the depth after correcting for it is slight, but is all that flat genes share.
    if study.references is not None and study.size > SMALL_PANEL:
        return modules_of_changing(study, parameters, parts)[0]
    result = study.record() + find_modules(study, parameters, parts)[0]
    if parameters.fdr != ScreenedParameters().fdr:
        warning = "Did not use 'fdr': here only large tables of counts or amounts are screened."
        result += Result(summary=Summary(warnings=[warning]))
    return result


_MODULE = {"module": "The module's number; 1 is the largest."}
_WHEN = {"series": "The series' name.", "time": "A time at which the series was sampled."}

MODULES = Analysis(
    name="modules",
    title="Find modules",
    summary="Group variables that rise and fall together.",
    citation="Functional clustering as in DynamicNet 0.1.0 (Zhenyu Yang, 2022).",
    methods=prose.modules,
    inputs=MatrixInputs,
    parameters=ScreenedParameters,
    tables=(
        Table(
            "modules",
            "Every variable and its module.",
            {
                "variable": "The variable's name.",
                "module": "Its most probable module; 1 is the largest, and 0 means set aside.",
                "probability": "The probability that it belongs to this module.",
                "reason": "Why it was set aside.",
            },
        ),
        Table(
            "memberships",
            f"Every membership with a probability of {LEAST_MEMBERSHIP} or more.",
            {
                "variable": "The variable's name.",
                **_MODULE,
                "probability": "The probability that the variable belongs to the module.",
            },
        ),
        Table(
            "module_curves",
            "Each module's curve, and the spread of its members.",
            {
                **_MODULE,
                "size": "How many members it has.",
                **_WHEN,
                "mean": "The fitted curve; empty where no member has a value.",
                "low": "The 10th percentile of the members.",
                "high": "The 90th percentile of the members.",
            },
        ),
        Table(
            "profiles",
            "The time course of every member, the most probable of each module first.",
            {
                **_MODULE,
                "member_rank": "1 for the module's most probable member.",
                "variable": "The member's name.",
                **_WHEN,
                "value": "Its value as scaled, with replicates averaged.",
            },
        ),
        Table(
            "bic",
            "The best fit for each number of modules.",
            {
                "k": "The number of modules.",
                "order": "The highest degree among the curves.",
                "covariance": "'ar1' or 'full'.",
                "log_likelihood": "Of the data under the mixture.",
                "parameters": "How many were fitted.",
                "bic": "The Bayesian information criterion; lower is better.",
                "chosen": "Whether this number of modules was chosen.",
            },
        ),
        *CHANGES.tables,
    ),
    main=("k", "scale", "fdr"),
    estimate=estimates.modules,
    check=_check,
    run=_run,
)
