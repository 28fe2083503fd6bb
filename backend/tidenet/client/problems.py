"""From an answer that is not a success to a refusal."""

import httpx
from pydantic import BaseModel, ValidationError

from tidenet.errors import Question, Refusal

# Too many requests, or a server or its database that is restarting.
PASSING = (429, 502, 503, 504)


class Problem(BaseModel):
    place: str
    cause: str
    remedy: str
    question: Question | None = None


class Missing(Refusal):
    """The server has no such thing, or not for this user."""


class Unavailable(Refusal):
    """The same request may succeed later."""

    retry_after = 0


class Broken(Refusal):
    """The server failed, for a reason that only its log gives."""


def check(response: httpx.Response, url: str) -> None:
    if response.is_success:
        return
    status = response.status_code
    kinds = {404: Missing, 500: Broken} | dict.fromkeys(PASSING, Unavailable)
    refusal = kinds.get(status, Refusal)(**dict(_problem(response, url)))
    seconds = response.headers.get("retry-after", "")
    if isinstance(refusal, Unavailable) and seconds.isdecimal():
        refusal.retry_after = int(seconds)
    raise refusal


def _problem(response: httpx.Response, url: str) -> Problem:
    if response.has_redirect_location:
        elsewhere = response.headers["location"].partition("?")[0].partition("/api/v1")[0]
        cause = f"It redirects to {elsewhere or '/'!r:.200}."
        return Problem(place=url, cause=cause, remedy="If that is your server, give that address.")
    try:
        return Problem.model_validate_json(response.read())
    except ValidationError:  # a proxy's page, which may quote the request and so is not shown
        status = response.status_code
        cause = f"The answer is {status} {httpx.codes.get_reason_phrase(status)}, not from Tidenet."
        return Problem(place=url, cause=cause, remedy="Check the address, and any proxy before it.")
