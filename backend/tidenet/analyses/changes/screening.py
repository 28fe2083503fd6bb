"""Setting aside the variables that do not change, so that noise does not become modules."""

import numpy as np

from tidenet.analyses.changes.testing import check_changes, run_tests
from tidenet.analyses.declaration import Result, Summary
from tidenet.analyses.design import batches_removed, design_of
from tidenet.analyses.study import Study
from tidenet.analyses.wording import counted
from tidenet.errors import Refusal
from tidenet.methods.arrays import Bools
from tidenet.methods.changes.company import has_company
from tidenet.methods.changes.f_tests import Outcome
from tidenet.methods.changes.followers import follow_a_shape
from tidenet.methods.parts import Parts

LENIENCE = 4  # times the false discovery rate


def screen(study: Study, fdr: float, parts: Parts) -> tuple[Result, Study]:
    """The tests, and the study of the variables that change."""
    try:
        check_changes(study)
    except Refusal as refusal:
        warning = f"Kept every variable, untested for change. {refusal.cause}"
        return Result(summary=Summary(warnings=[warning])), study
    tested, outcomes = run_tests(study, fdr, parts.during(0, 0.5))
    if fdr == 1:
        return tested, study
    time, design = outcomes["time"], design_of(study)
    if design.is_replicated:
        is_clear = time.q_value <= fdr
        is_flat = ~is_clear & ~follow_a_shape(design, time, fdr)
        faint = counted(int((~is_flat & ~is_clear).sum()), "variable")
        step = f"Also kept {faint} whose faint change has a shape of those that clearly change."
    else:
        is_shared = has_company(batches_removed(study)[0], parts.during(0.5, 1))
        is_flat = ~_is_likely(time, fdr) & ~is_shared
        step = (
            "As there are no replicates, kept every variable that is likely to change or shares "
            "its shape with others."
        )
    tested += Result(summary=Summary(steps=[step]))
    differs = outcomes["condition"].q_value <= fdr if "condition" in outcomes else False
    return tested, study.without(
        {
            "too few values to test for change": is_flat & np.isnan(time.p_value),
            "differs between conditions, but does not change over time": is_flat & differs,
            "does not change over time": is_flat,
        }
    )


def _is_likely(outcome: Outcome, fdr: float) -> Bools:
    """Storey's rate, which keeps everything where few variables are flat."""
    p_values = outcome.p_value[~np.isnan(outcome.p_value)]
    flat_share = min(2 * (np.count_nonzero(p_values > 0.5) + 1) / (len(p_values) + 1), 1)
    return flat_share * outcome.q_value <= LENIENCE * fdr
