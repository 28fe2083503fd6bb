"""Every error as an RFC 9457 problem document."""

import logging
from collections.abc import Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException

from tidenet.analyses.arguments import cause_of
from tidenet.errors import Question, Refusal, Throttled, of_full_disk
from tidenet.store.store import NotFound

SEE_DOCS = "The calls and their fields are described at /docs."


class Fault(BaseModel):
    place: str
    cause: str
    remedy: str


class Problem(Fault):
    type: str
    title: str
    status: int
    detail: str
    question: Question | None = Field(
        description="Send the request again with this reading option set. For `times`, the "
        "choices are the labels that need a time."
    )


def problem(status: int, refusal: Refusal, headers: Mapping[str, str] | None = None) -> Response:
    # A message may quote a request, and JSON can carry half of a surrogate pair.
    place, cause, remedy, detail = (
        text.encode(errors="replace").decode()
        for text in (refusal.place, refusal.cause, refusal.remedy, str(refusal))
    )
    document = Problem(
        type="about:blank",
        title=HTTPStatus(status).phrase,
        status=status,
        detail=detail,
        place=place,
        cause=cause,
        remedy=remedy,
        question=refusal.question,
    )
    return Response(document.model_dump_json(), status, headers, "application/problem+json")


def database_problem(error: OperationalError) -> Response:
    logging.getLogger(__name__).warning("The database failed: %s", error.orig)
    refusal = Refusal("database", "It cannot be used just now.", "Try again in a moment.")
    return problem(503, refusal, {"Retry-After": "2"})


def answer_errors_with_problems(app: FastAPI) -> None:
    @app.exception_handler(Refusal)
    async def refused(request: Request, refusal: Refusal) -> Response:
        return problem(404 if isinstance(refusal, NotFound) else 422, refusal)

    @app.exception_handler(Throttled)
    async def throttled(request: Request, refusal: Throttled) -> Response:
        return problem(429, refusal, {"Retry-After": str(refusal.seconds)})

    @app.exception_handler(RequestValidationError)
    async def malformed(request: Request, invalid: RequestValidationError) -> Response:
        error = invalid.errors()[0]
        if error["loc"][-1] in ("password", "current"):
            error["input"] = None  # so that it is not quoted
        place = ".".join(str(part) for part in error["loc"])
        refusal = Refusal(place, cause_of(error), SEE_DOCS)
        if isinstance(error["input"], bytes):  # FastAPI parses only a body that is declared JSON
            remedy = "Send it with the header 'Content-Type: application/json'."
            refusal = Refusal(place, "It was not sent as JSON.", remedy)
        return problem(422, refusal)

    @app.exception_handler(HTTPException)
    async def unanswerable(request: Request, error: HTTPException) -> Response:
        refusal = Refusal(request.url.path, f"{error.detail.rstrip('.')}.", SEE_DOCS)
        return problem(error.status_code, refusal, error.headers)

    @app.exception_handler(OperationalError)
    async def without_database(request: Request, error: OperationalError) -> Response:
        return database_problem(error)

    @app.exception_handler(OSError)
    async def without_space(request: Request, error: OSError) -> Response:
        if refusal := of_full_disk(error):
            return problem(507, refusal)
        raise error

    @app.exception_handler(Exception)
    async def broken(request: Request, error: Exception) -> Response:
        remedy = "Try again; the server's log says what went wrong."
        return problem(500, Refusal(request.url.path, "The server failed to answer.", remedy))
