"""What can be asked of `simulate`."""

from typing import Annotated

from pydantic import Field, InstanceOf

from tidenet.analyses.declaration import Inputs, Parameters
from tidenet.analyses.network.model import Model
from tidenet.tables.records import Dataset

_NAMES = "Names separated by commas, or 'all' for each variable in turn."


class SimulateInputs(Inputs):
    model: Annotated[
        InstanceOf[Model],
        Field(title="Fitted network", description="A run of 'network' or 'discover'."),
    ]
    start: Annotated[
        InstanceOf[Dataset] | None,
        Field(
            title="New series to start from",
            description="New series to start from, in the units of the fitted data. Their later "
            "samples, if any, are used to check the forecast.",
        ),
    ] = None


class SimulateParameters(Parameters):
    knockout: str | None = Field(
        None, title="Knock out", description=f"Variables to hold at zero. {_NAMES}"
    )
    knockdown: str | None = Field(
        None, title="Knock down", description=f"Variables to lower by 'fold'. {_NAMES}"
    )
    overexpress: str | None = Field(
        None, title="Over-express", description=f"Variables to raise by 'fold'. {_NAMES}"
    )
    add_input: str | None = Field(
        None, title="Treatments to add", description="Declared inputs to keep on."
    )
    remove_input: str | None = Field(
        None, title="Treatments to remove", description="Declared inputs to keep off."
    )
    fold: float = Field(
        4,
        gt=1,
        le=1000,
        title="Fold change",
        description="The size of a knock-down or an over-expression.",
    )
    at: float | None = Field(
        None,
        title="Time of the intervention",
        description="When the intervention begins. By default, at the start of each series.",
    )
    horizon: float | None = Field(
        None,
        gt=0,
        title="Time to follow",
        description="For how long to solve. By default, the length of the experiment.",
    )
    series: str | None = Field(
        None,
        title="Series",
        description="The one series to use. By default, responses are averaged over all.",
    )
