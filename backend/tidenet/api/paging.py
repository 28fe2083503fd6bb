"""Lists, newest first."""

from dataclasses import dataclass
from typing import Annotated, Generic, TypeVar

from fastapi import Depends, Query
from pydantic import BaseModel, Field

Item = TypeVar("Item")


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    next: int | None = Field(description="Pass it as `before` for the next page; null on the last.")


@dataclass(frozen=True)
class _Window:
    limit: Annotated[int, Query(ge=1, le=500)] = 100
    before: Annotated[int | None, Query(ge=1, lt=2**31)] = None


Window = Annotated[_Window, Depends()]
