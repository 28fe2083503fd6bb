"""/keys: what a program sends to act as its owner."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from tidenet.api.services import Hosted, SignedInUser
from tidenet.store import credentials
from tidenet.store.models import Credential, Purpose
from tidenet.store.store import NotFound

router = APIRouter(prefix="/keys", tags=["account"])


class KeyRequest(BaseModel):
    name: Annotated[
        str, StringConstraints(strip_whitespace=True, max_length=80, pattern=r"^[^\x00-\x1f]+$")
    ]


class Key(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: str
    name: str
    created_at: datetime


class NewKey(Key):
    secret: str = Field(description="Send it as 'Bearer KEY'. It is not shown again.")


@router.get("")
def list_keys(user: SignedInUser, server: Hosted) -> list[Key]:
    mine = (Credential.user_id == user.id, Credential.purpose == Purpose.key)
    return [Key.model_validate(key) for key in credentials.listed(server.store, *mine)]


@router.post("", status_code=201)
def create_key(request: KeyRequest, user: SignedInUser, server: Hosted) -> NewKey:
    with server.store.transaction() as session:
        key, secret = credentials.issue(session, Purpose.key, user.id, request.name)
    return NewKey(**dict(Key.model_validate(key)), secret=secret)


@router.delete("/{id}", status_code=204)
def revoke_key(id: str, user: SignedInUser, server: Hosted) -> None:
    mine = (Credential.user_id == user.id, Credential.purpose == Purpose.key)
    if not (id.isalnum() and credentials.revoke(server.store, Credential.id == id, *mine)):
        raise NotFound("key", id)
