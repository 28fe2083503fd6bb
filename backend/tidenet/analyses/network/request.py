"""What can be asked of the analyses that choose regulators."""

from typing import Annotated, Literal

from pydantic import Field, InstanceOf

from tidenet.analyses.declaration import Parameters
from tidenet.analyses.study import MatrixInputs
from tidenet.tables.records import NameSets, Network, Schedule

FEWEST_TIMES = 4
THRESHOLD = 0.5  # the confidence from which an edge counts as found


class RegulatorInputs(MatrixInputs):
    regulators: Annotated[
        InstanceOf[NameSets] | None,
        Field(
            title="Regulator list",
            description="The variables that may act on others, such as transcription factors.",
        ),
    ] = None


class ExperimentInputs(MatrixInputs):
    inputs: Annotated[
        InstanceOf[Schedule] | None,
        Field(
            title="Treatments (inputs)",
            description="Drugs, diets or other treatments, each with its start and end.",
        ),
    ] = None


class NetworkInputs(ExperimentInputs, RegulatorInputs):
    prior: Annotated[
        InstanceOf[Network] | None,
        Field(
            title="Prior network",
            description="Edges that are known or suspected. The data decide how far to trust them.",
        ),
    ] = None
    structure: Annotated[
        InstanceOf[Network] | None,
        Field(
            title="Fixed structure",
            description="Edges to take as given: only their effects are fitted.",
        ),
    ] = None
    within: Annotated[
        InstanceOf[NameSets] | None,
        Field(
            title="Within these variables",
            description="Use these variables only. With 'module', the modules of an earlier run.",
        ),
    ] = None


class ElasticNetParameters(Parameters):
    response: Literal["rate", "level"] = Field(
        "rate",
        title="What regulators explain",
        description="What the elastic net explains. 'rate' is the target's rate of change. "
        "'level' is its value, which finds look-alike curves and says nothing of direction.",
        json_schema_extra={"words": {"rate": "Rate of change"}},
    )
    l1_ratio: float = Field(
        0.7,
        ge=0.05,
        le=1,
        title="Share of lasso",
        description="The elastic net's mix. At 1, the lasso, it picks one of several look-alike "
        "regulators; lower values keep them together.",
    )


class ModelParameters(Parameters):
    method: Literal["bayes", "elastic-net"] = Field(
        "bayes",
        title="Method",
        description="How edges are chosen. 'bayes' is the more accurate, and gives each edge a "
        "probability. 'elastic-net' gives how often it is selected.",
        json_schema_extra={"words": {"bayes": "Bayesian", "elastic-net": "Elastic net"}},
    )
    dynamics: Literal["auto", "additive", "lotka-volterra"] = Field(
        "auto",
        title="Kind of system",
        description="'additive' suits genes and proteins. 'lotka-volterra' suits microbial "
        "abundances: taxa act on each other's growth rate. 'auto' takes it if totals are given.",
        json_schema_extra={"words": {"additive": "Additive", "lotka-volterra": "Lotka-Volterra"}},
    )
    transform: Literal["auto", "none", "sqrt", "log"] = Field(
        "auto",
        title="Scale of the model",
        description="The scale of additive dynamics, for values that need no preparation. With "
        "'auto', the bayes method takes the one on which noise is most even; otherwise values "
        "stay as they are.",
        json_schema_extra={
            "words": {"none": "As they are", "sqrt": "Square root", "log": "Logarithm"}
        },
    )
    effort: int = Field(
        1,
        ge=1,
        le=20,
        title="Effort",
        description="How long to sample. Four times the effort halves the probabilities' "
        "sampling error.",
    )


class NetworkParameters(ElasticNetParameters, ModelParameters):
    module: str | None = Field(
        None,
        title="Module to look inside",
        description="The one module or set of 'within' to look inside, such as M3.",
    )
    around: str | None = Field(
        None,
        title="Only around these variables",
        description="Variables, separated by commas. Finds their regulators and their likeliest "
        "targets, without fitting the whole network.",
    )
