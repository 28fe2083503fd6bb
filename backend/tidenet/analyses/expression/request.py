"""What can be asked of `predict-expression`."""

from typing import Annotated, Literal

from pydantic import Field, InstanceOf

from tidenet.analyses.declaration import Inputs, Parameters
from tidenet.analyses.direction import DirectionParameters
from tidenet.analyses.network.request import THRESHOLD
from tidenet.analyses.study import MatrixInputs
from tidenet.tables.records import Dataset, Network

MANY_EDGES = 1000
RANDOM_FOR_FEW, RANDOM_FOR_MANY = 99, 20


class _Required(Inputs):
    data: Annotated[InstanceOf[Dataset], MatrixInputs.model_fields["data"]]
    network: Annotated[
        InstanceOf[Network], Field(description="The network to test: who regulates whom.")
    ]


class ExpressionInputs(MatrixInputs, _Required):
    new_samples: Annotated[
        InstanceOf[Dataset] | None,
        Field(
            description="Further samples to predict, in the units of the data. They need the "
            "regulators, but no targets and no times."
        ),
    ] = None


class _Question(Parameters):
    timing: Literal["auto", "next", "same"] = Field(
        "auto",
        description="Predict each target at the 'next' sampling time after its regulators, or at "
        "the 'same' time. 'auto' takes the next, unless the data or the new samples have no times.",
    )
    inferred_from: Literal["auto", "these-data", "other-data"] = Field(
        "auto",
        description="A network from 'these-data' is inferred again without the samples that score "
        "it. One from 'other-data' or the literature is scored as given. 'auto' knows a run by its "
        "data, and takes a file with confidences to come from these data.",
    )


class ExpressionParameters(DirectionParameters, _Question):
    confidence: float = Field(
        THRESHOLD, gt=0, le=1, description="Where edges have a confidence, the least that counts."
    )
    own_past: bool = Field(
        False,
        description="Give every model the target's previous value too. This asks whether the "
        "regulators add anything to it, and is often the more sensitive test.",
    )
    hold_out: Literal["auto", "series", "time"] = Field(
        "auto",
        description="Score on whole series or on blocks of time. 'auto' takes series if there are "
        "three or more, and none has over half of the time points.",
    )
    folds: int = Field(5, ge=2, le=20, description="How many parts are held out in turn, at most.")
    random_networks: int | None = Field(
        None,
        ge=1,
        le=999,
        description=f"How many to compare with. By default {RANDOM_FOR_FEW}, or {RANDOM_FOR_MANY} "
        f"beyond {MANY_EDGES:,} edges. A p-value of 0.05 needs 19, and one of 0.01 needs 99.",
    )
    depth: int = Field(3, ge=1, le=6, description="The most questions that a tree asks in a row.")
