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
        InstanceOf[Network],
        Field(title="Network", description="The network to test: who regulates whom."),
    ]


class ExpressionInputs(MatrixInputs, _Required):
    new_samples: Annotated[
        InstanceOf[Dataset] | None,
        Field(
            title="New samples to predict",
            description="Further samples to predict, in the units of the data. They need the "
            "regulators, but no targets and no times.",
        ),
    ] = None


class _Question(Parameters):
    timing: Literal["auto", "next", "same"] = Field(
        "auto",
        title="Predict the target at",
        description="Predict each target at the 'next' sampling time after its regulators, or at "
        "the 'same' time. 'auto' takes the next, unless the data or the new samples have no times.",
        json_schema_extra={"words": {"next": "Next time", "same": "Same time"}},
    )
    inferred_from: Literal["auto", "these-data", "other-data"] = Field(
        "auto",
        title="Inferred from",
        description="A network from 'these-data' is inferred again without the samples that score "
        "it. One from 'other-data' or the literature is scored as given. 'auto' knows a run by its "
        "data, and takes a file with confidences to come from these data.",
    )


class ExpressionParameters(DirectionParameters, _Question):
    confidence: float = Field(
        THRESHOLD,
        gt=0,
        le=1,
        title="Least confidence",
        description="Where edges have a confidence, the least that counts.",
    )
    own_past: bool = Field(
        False,
        title="Use each target's own past",
        description="Give every model the target's previous value too. This asks whether the "
        "regulators add anything to it, and is often the more sensitive test.",
    )
    hold_out: Literal["auto", "series", "time"] = Field(
        "auto",
        title="Hold out",
        description="Score on whole series or on blocks of time. 'auto' takes series if there are "
        "three or more, and none has over half of the time points.",
        json_schema_extra={"words": {"series": "Whole series", "time": "Blocks of time"}},
    )
    folds: int = Field(
        5,
        ge=2,
        le=20,
        title="Parts held out in turn",
        description="How many parts are held out in turn, at most.",
    )
    random_networks: int | None = Field(
        None,
        ge=1,
        le=999,
        title="Random networks",
        description=f"How many to compare with. By default {RANDOM_FOR_FEW}, or {RANDOM_FOR_MANY} "
        f"beyond {MANY_EDGES:,} edges. A p-value of 0.05 needs 19, and one of 0.01 needs 99.",
    )
    depth: int = Field(
        3,
        ge=1,
        le=6,
        title="Depth of the trees",
        description="The most questions that a tree asks in a row.",
    )
