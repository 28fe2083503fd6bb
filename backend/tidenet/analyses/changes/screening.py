"""Setting aside the variables that do not change, so that noise does not become modules."""

import numpy as np

from tidenet.analyses.changes.testing import check_changes, run_tests
from tidenet.analyses.declaration import Result, Summary
from tidenet.analyses.design import batches_removed, design_of
from tidenet.analyses.study import Study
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
        is_faint = follow_a_shape(design, time, fdr)
        why = "a faint change in a shape of the clear ones"
    else:
        is_shared = has_company(batches_removed(study)[0], parts.during(0.5, 1))
        is_faint = _is_likely(time, fdr) | is_shared
        why = "a likely change or a shape that others share, as there are no replicates"
    is_clear = time.q_value <= fdr
    is_flat = ~is_clear & ~is_faint
    if more := int((is_faint & ~is_clear).sum()):
        tested += Result(summary=Summary(findings=[f"Kept {more:,} more for {why}."]))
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
