"""Who a request comes from, and which calls are open to them."""

import re
import secrets
from dataclasses import dataclass

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.security.utils import get_authorization_scheme_param

from tidenet.api.problems import problem
from tidenet.errors import Refusal
from tidenet.store.credentials import holder
from tidenet.store.models import Credential, Purpose, User
from tidenet.store.store import NotFound, Store

PREFIX = "/api/v1"
SESSION_COOKIE = "tidenet_session"

_OPEN_TO_ALL = {f"POST {PREFIX}/{path}" for path in ("session", "welcome", "welcome/check")}
_OF_A_SHARED_RUN = r"/tables/[^/]+|/tables\.xlsx|/network\.\w+|/run\.json|/report\.html"


@dataclass(frozen=True)
class Principal:
    """Under `tidenet serve` it has neither field. A guest acts for the owner of the shared run."""

    user: User | None = None
    credential: Credential | None = None

    def came_by(self, purpose: Purpose) -> bool:
        return self.credential is not None and self.credential.purpose is purpose


@dataclass(frozen=True)
class SingleToken:
    token: str

    async def admit(self, request: Request) -> Principal | Response | None:
        if secrets.compare_digest(_bearer(request).encode(), self.token.encode()):
            return Principal()
        refusal = Refusal(
            "Authorization",
            "The token is missing or wrong.",
            "Open the link that `tidenet serve` printed, or send its token as 'Bearer TOKEN'.",
        )
        return problem(401, refusal, {"WWW-Authenticate": "Bearer"})


@dataclass(frozen=True)
class Accounts:
    store: Store

    async def admit(self, request: Request) -> Principal | Response | None:
        """Who it is, or the answer that turns them away, or None where nobody need be known."""
        call = f"{request.method} {request.scope['path']}"
        if call in _OPEN_TO_ALL:
            return None
        found = None
        if bearer := _bearer(request):
            found = await run_in_threadpool(holder, self.store, bearer, Purpose.key, Purpose.share)
        elif cookie := request.cookies.get(SESSION_COOKIE):
            # A browser names the origin of every change, and the guard has refused foreign ones.
            if request.method not in ("GET", "HEAD") and "origin" not in request.headers:
                remedy = "Call it from Tidenet's own page, or with an API key."
                return problem(403, Refusal("Origin", "The request names no origin.", remedy))
            found = await run_in_threadpool(holder, self.store, cookie, Purpose.session)
        if not found:
            cause = "You are not signed in, or the key or link is wrong or has been revoked."
            refusal = Refusal("Authorization", cause, "Sign in, or send a key as 'Bearer KEY'.")
            return problem(401, refusal, {"WWW-Authenticate": 'Bearer realm="accounts"'})
        credential, user = found
        if credential.purpose is Purpose.share and not _is_shared(call, credential):
            return problem(404, NotFound("shared result", request.scope["path"]))
        return Principal(user, credential)


def _is_shared(call: str, link: Credential) -> bool:
    """Guests get what is listed here, so a new route is closed to them."""
    paths = f"me|analyses|runs/{link.run_id}({_OF_A_SHARED_RUN})?"
    return bool(re.fullmatch(f"GET {PREFIX}/({paths})", call))


def _bearer(request: Request) -> str:
    scheme, given = get_authorization_scheme_param(request.headers.get("authorization"))
    return given if scheme.lower() == "bearer" else ""
