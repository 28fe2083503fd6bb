"""/people: what admins do. It gives them no view of anybody's data."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException
from pydantic import BaseModel, Field

from tidenet.api.services import Hosted, SignedInUser
from tidenet.api.sessions import UserName
from tidenet.errors import Refusal
from tidenet.store import people
from tidenet.store.models import Role, User
from tidenet.store.store import NotFound


async def _require_admin(user: SignedInUser) -> None:
    if user.role is not Role.admin:
        raise HTTPException(403, "Only an admin manages people")


router = APIRouter(prefix="/people", tags=["people"], dependencies=[Depends(_require_admin)])


class RoleChange(BaseModel):
    role: Role


class Invitation(BaseModel):
    name: UserName
    role: Role = Role.member


class Person(BaseModel):
    id: str
    name: str
    role: Role
    has_joined: bool = Field(description="Whether they have chosen a password.")


class PasswordLink(BaseModel):
    person: Person
    path: str = Field(description="On this server. It works once, within three days.")


def _other(id: str, admin: SignedInUser, server: Hosted) -> User:
    """Admins cannot remove or demote themselves, so one always remains."""
    if id == admin.id:
        raise Refusal("person", "This is your own account.", "Ask another admin to do it.")
    if found := id.isalnum() and people.people(server.store, User.id == id):
        return found[0]
    raise NotFound("person", id)


Other = Annotated[User, Depends(_other)]


@router.get("")
def list_people(server: Hosted) -> list[Person]:
    return [_describe(user) for user in people.people(server.store)]


@router.post("", status_code=201)
def invite_person(invitation: Invitation, server: Hosted) -> PasswordLink:
    with server.store.transaction() as session:
        user = people.add_person(session, invitation.name, invitation.role)
    return create_password_link(user, server)


@router.post("/{id}/link", status_code=201)
def create_password_link(user: Other, server: Hosted) -> PasswordLink:
    """For a forgotten password or a lapsed invitation. It replaces any earlier link."""
    return PasswordLink(person=_describe(user), path=people.password_link(server.store, user))


@router.patch("/{id}", status_code=204)
def change_role(change: RoleChange, user: Other, server: Hosted) -> None:
    people.set_role(server.store, user, change.role)


@router.delete("/{id}", status_code=204)
def delete_person(user: Other, server: Hosted) -> None:
    """Their uploads and runs are deleted with them."""
    people.remove_person(server.store, user)


def _describe(user: User) -> Person:
    return Person(id=user.id, name=user.name, role=user.role, has_joined=bool(user.password_hash))
