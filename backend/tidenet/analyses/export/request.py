"""What can be asked of an export."""

from typing import Literal

from pydantic import BaseModel, Field

NetworkFormat = Literal["graphml", "cyjs", "gexf"]

# The inputs that hold the network on which a result was found.
NETWORK_INPUTS = ("network", "model")


class NetworkChoice(BaseModel):
    confidence: float | None = Field(
        None,
        ge=0,
        le=1,
        description="The least confidence of an edge. By default, the edges that count as found.",
    )
    series: str | None = Field(
        None,
        description="The series whose weights and importances are given. By default the one that "
        "a result was found in, or else that with the most measurements.",
    )
