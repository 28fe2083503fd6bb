"""/examples: simulated data to try."""

from io import BytesIO

from fastapi import APIRouter
from pydantic import BaseModel

from tidenet.analyses.examples import EXAMPLES
from tidenet.api.services import Server
from tidenet.api.uploads import PREVIEWED, with_preview
from tidenet.store.store import NotFound
from tidenet.store.uploads import Incoming
from tidenet.tables.export import write_tsv
from tidenet.tables.reading import Reading

router = APIRouter(prefix="/examples", tags=["examples"])


class Example(BaseModel):
    name: str
    title: str
    summary: str


@router.get("")
def list_examples() -> list[Example]:
    return [Example.model_validate(example, from_attributes=True) for example in EXAMPLES.values()]


@router.post("/{name}", status_code=201, response_model=PREVIEWED["dataset"])
def upload_example(name: str, server: Server) -> BaseModel:
    """Add the example as a dataset."""
    if name not in EXAMPLES:
        raise NotFound("example", name)
    content = BytesIO()
    write_tsv(EXAMPLES[name].table(), content)
    content.seek(0)
    added = server.uploads.add("dataset", Incoming(f"{name}.tsv", content), {}, Reading())
    return with_preview(server, added)
