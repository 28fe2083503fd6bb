"""What a worker tells its run process to do."""

from pydantic import BaseModel, JsonValue, TypeAdapter

from tidenet.store.inputs import StoredInput
from tidenet.store.rounds import Round


class RunJob(BaseModel):
    worker_id: str
    run_id: str
    attempt: int
    analysis: str
    parameters: dict[str, JsonValue]
    inputs: dict[str, StoredInput]


class HelpJob(BaseModel):
    worker_id: str
    round: Round


JOB: TypeAdapter[RunJob | HelpJob] = TypeAdapter(RunJob | HelpJob)
