"""The declaration of `changes`."""

from pydantic import Field

from tidenet.analyses import estimates
from tidenet.analyses.changes.testing import PROFILES_PER_TEST, check_changes, run_tests
from tidenet.analyses.declaration import Analysis, Parameters, Result, Table
from tidenet.analyses.prose import values as prose
from tidenet.analyses.study import VARIABLES, MatrixInputs, prepare, require_times
from tidenet.methods.parts import Parts

FEWEST_TIMES = 2


class ChangeParameters(Parameters):
    fdr: float = Field(
        0.05,
        gt=0,
        le=1,
        title="False discovery rate",
        description="The false discovery rate up to which a variable counts as changing. "
        "At 1, none is set aside for being flat.",
    )


def _check(inputs: MatrixInputs, parameters: ChangeParameters) -> None:
    require_times(inputs.data, FEWEST_TIMES)
    check_changes(prepare(inputs.data, inputs.totals))


def _run(inputs: MatrixInputs, parameters: ChangeParameters, parts: Parts) -> Result:
    study = prepare(inputs.data, inputs.totals)
    return study.record() + run_tests(study, parameters.fdr, parts)[0]


CHANGES = Analysis(
    name="changes",
    title="Test for change",
    summary="Find the variables that change over time, or differ between conditions.",
    citation="Moderated F-tests (Smyth, 2004) on natural splines, with the false discovery rate "
    "of Benjamini and Hochberg (1995).",
    methods=prose.changes,
    inputs=MatrixInputs,
    parameters=ChangeParameters,
    tables=(
        Table(
            "changes",
            "Each variable's tests, best first within each test.",
            {
                "variable": "The variable's name.",
                "test": "'time': it changes in some condition. 'time_by_condition': its curves "
                "differ in shape. 'condition': the conditions differ, if only in level.",
                "p_value": "Empty where the variable has too few values for the test.",
                "q_value": "The false discovery rate among this test's variables down to this one.",
                "statistic": "The moderated F.",
                "size": "The root mean square of the change, on the prepared scale.",
            },
        ),
        Table(
            "change_profiles",
            f"The samples of each test's first {PROFILES_PER_TEST} variables.",
            {
                "variable": "The variable's name.",
                "series": "The series' name.",
                "time": "When the sample was taken.",
                "value": "Its value on the prepared scale.",
            },
        ),
        VARIABLES,
    ),
    main=("fdr",),
    estimate=estimates.changes,
    check=_check,
    run=_run,
)
