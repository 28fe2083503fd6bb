from dataclasses import replace
from typing import Literal

import numba
import pytest
from pydantic import Field
from threadpoolctl import threadpool_info, threadpool_limits

from tidenet.analyses.arguments import parse_parameters
from tidenet.analyses.declaration import Inputs, Parameters, Result, Summary
from tidenet.analyses.execute import COMPILING, compute
from tidenet.analyses.select import SELECT
from tidenet.errors import Refusal


class Knobs(Parameters):
    most_edges: int | None = Field(None, ge=1, description="How many edges to keep.")
    share: float = 0.5
    signed: bool = False
    label: str = ""
    mode: Literal["fast", "slow"] = "fast"


def count_threads(inputs, parameters, parts):
    threads = [pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"]
    return Result(summary=Summary(facts={"threads": threads}))


PROBE = replace(SELECT, inputs=Inputs, parameters=Knobs, check=lambda *_: None, run=count_threads)


def test_blas_is_held_to_one_thread():
    with threadpool_limits(limits=2):
        result = compute(PROBE, {}, Knobs(), lambda done, stage: None)
    assert set(result.summary.facts["threads"]) == {1}


def test_a_wait_for_the_compiler_is_explained():
    def run(inputs, parameters, parts):
        parts.map(numba.njit(lambda x: x + 1), [1], "Adding")
        return Result()

    seen = []
    compute(replace(PROBE, run=run), {}, Knobs(), lambda *progress: seen.append(progress))
    assert list(dict.fromkeys(seen)) == [(0, "Adding"), (0, COMPILING), (1, "Adding")]


def test_the_check_comes_before_the_run():
    def refuse(inputs, parameters):
        raise Refusal("data", "Too short.", "Add times.")

    with pytest.raises(Refusal, match="Too short"):
        compute(replace(PROBE, check=refuse), {}, Knobs(), lambda done, stage: None)


def test_json_values_and_option_texts_mean_the_same():
    as_json = {"most_edges": 3, "share": 0.1, "signed": True, "label": 10}
    as_text = {"most-edges": "3", "share": "0.1", "signed": "true", "label": "10"}
    expected = Knobs(most_edges=3, share=0.1, signed=True, label="10")
    assert parse_parameters(PROBE, as_json) == parse_parameters(PROBE, as_text) == expected


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ({"most_edges": 0}, "most_edges: It should be greater .* not '0'.* How many edges to keep"),
        ({"most_edges": True}, "most_edges: It should be a valid integer"),
        ({"share": "nan"}, "share: It should be a finite number"),
        ({"mode": "medium"}, "mode: It should be 'fast' or 'slow', not 'medium'"),
        ({"self": 1}, "self: There is no such parameter.* 'most_edges'"),
    ],
)
def test_a_refusal_names_the_parameter_what_is_allowed_and_what_came(given, said):
    with pytest.raises(Refusal, match=said):
        parse_parameters(PROBE, given)
