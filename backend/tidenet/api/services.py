"""What the routes work with."""

from dataclasses import dataclass, field, replace
from threading import Event
from typing import Annotated

from celery import Celery
from fastapi import Depends, HTTPException, Request

from tidenet.api.principal import Principal
from tidenet.api.throttle import Throttle
from tidenet.store.exports import Exports
from tidenet.store.models import Purpose, User
from tidenet.store.store import Store
from tidenet.store.uploads import Uploads

_NO_ACCOUNTS = "This server has no accounts: `tidenet host` starts one that has"


@dataclass(frozen=True)
class Services:
    store: Store
    uploads: Uploads
    exports: Exports
    broker: Celery
    has_accounts: bool
    throttle: Throttle = field(default_factory=Throttle)
    closing: Event = field(default_factory=Event)  # tells event streams to end


async def _caller(request: Request) -> Principal:
    return request.state.principal


Caller = Annotated[Principal, Depends(_caller)]


async def _callers_services(request: Request, caller: Caller) -> Services:
    services: Services = request.app.state.services
    store = services.store.of(caller.user.id if caller.user else None)
    return replace(services, store=store, uploads=services.uploads.within(store))


async def _hosted_services(request: Request) -> Services:
    if not request.app.state.services.has_accounts:
        raise HTTPException(404, _NO_ACCOUNTS)
    return request.app.state.services


# Its store finds the caller's uploads and runs, and no others.
Server = Annotated[Services, Depends(_callers_services)]
# For the routes of accounts. Its store finds nobody's uploads or runs.
Hosted = Annotated[Services, Depends(_hosted_services)]


async def _signed_in(caller: Caller, _: Hosted) -> User:
    """A key that leaks must not be enough to make more keys, or to take over an account."""
    if not (caller.user and caller.came_by(Purpose.session)):
        raise HTTPException(403, "An API key cannot manage accounts: sign in on the page")
    return caller.user


SignedInUser = Annotated[User, Depends(_signed_in)]
