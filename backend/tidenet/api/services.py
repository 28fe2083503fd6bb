"""What the routes work with."""

from dataclasses import dataclass, field
from threading import Event
from typing import Annotated

from celery import Celery
from fastapi import Depends, Request

from tidenet.store.exports import Exports
from tidenet.store.store import Store
from tidenet.store.uploads import Uploads


@dataclass(frozen=True)
class Services:
    store: Store
    uploads: Uploads
    exports: Exports
    broker: Celery
    closing: Event = field(default_factory=Event)  # tells event streams to end


async def _services(request: Request) -> Services:
    return request.app.state.services


Server = Annotated[Services, Depends(_services)]
