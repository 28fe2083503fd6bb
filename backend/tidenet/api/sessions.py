"""/me, /session, /welcome and /password: signing in and out."""

from typing import Annotated, Literal

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field, StringConstraints

from tidenet.api.principal import SESSION_COOKIE
from tidenet.api.services import Caller, Hosted, Services, SignedInUser
from tidenet.api.throttle import PER_ACCOUNT, PER_ADDRESS
from tidenet.errors import Refusal
from tidenet.store import credentials, passwords
from tidenet.store.models import Credential, Purpose, Role

BROWSER_COOKIE = "tidenet_browser"

UserName = Annotated[
    str,
    StringConstraints(strip_whitespace=True, to_lower=True, max_length=80, pattern=r"^[\w.@+-]+$"),
]
Password = Annotated[str, StringConstraints(max_length=256)]
NewPassword = Annotated[str, StringConstraints(min_length=12, max_length=256)]

router = APIRouter(tags=["account"])


class Me(BaseModel):
    name: str | None
    role: Role | Literal["guest"] | None = Field(description="Null under `tidenet serve`.")


class SignIn(BaseModel):
    name: UserName
    password: Password


class PasswordChange(BaseModel):
    current: Password
    password: NewPassword


class Welcome(BaseModel):
    secret: str = Field(description="What follows '#' in the link.")


class Welcomed(BaseModel):
    name: str | None = Field(description="Null for the first admin, who chooses one.")


class Acceptance(Welcome):
    name: UserName = Field(description="It counts only for the first admin.")
    password: NewPassword


@router.get("/me")
async def get_me(caller: Caller) -> Me:
    if caller.came_by(Purpose.share):
        return Me(name=None, role="guest")
    user = caller.user
    return Me(name=user.name, role=user.role) if user else Me(name=None, role=None)


@router.post("/session", status_code=204)
async def sign_in(given: SignIn, request: Request, response: Response, server: Hosted) -> None:
    """Set the session's cookie. Programs use an API key instead."""
    # A browser that has signed in before is counted apart, so strangers cannot lock it out.
    cookie = request.cookies.get(BROWSER_COOKIE, "")
    known = await run_in_threadpool(credentials.holder, server.store, cookie, Purpose.browser)
    if known and known[1] and known[1].name == given.name:
        counted_as = f"browser {known[0].id}"
    else:
        counted_as = f"name {given.name}"
        server.throttle.count(PER_ADDRESS, request.client.host if request.client else "")
    _set_cookies(request, response, await _check(server, counted_as, given.name, given.password))


@router.delete("/session", status_code=204)
def sign_out(_: SignedInUser, caller: Caller, response: Response, server: Hosted) -> None:
    assert caller.credential
    credentials.revoke(server.store, Credential.id == caller.credential.id)
    response.delete_cookie(SESSION_COOKIE)


@router.put("/password", status_code=204)
async def change_password(
    change: PasswordChange, user: SignedInUser, request: Request, response: Response, server: Hosted
) -> None:
    """Every other session of the account ends. Its API keys stay."""
    signed_in = await _check(server, f"user {user.id}", user.name, change.current, change.password)
    _set_cookies(request, response, signed_in)


@router.post("/welcome/check")
def check_welcome(given: Welcome, server: Hosted) -> Welcomed:
    """Whose one-time link this is. It is not used up."""
    user = passwords.invited_by(server.store, given.secret)
    return Welcomed(name=user.name if user else None)


@router.post("/welcome", status_code=204)
async def accept_welcome(
    given: Acceptance, request: Request, response: Response, server: Hosted
) -> None:
    """Choose a password with a one-time link, and sign in."""
    signed_in = await server.throttle.hashing(
        lambda: passwords.follow_link(server.store, given.secret, given.name, given.password)
    )
    _set_cookies(request, response, signed_in)


async def _check(
    server: Services, counted_as: str, name: str, password: str, new: str | None = None
) -> passwords.SignedIn:
    throttle = server.throttle
    throttle.count(PER_ACCOUNT, counted_as)
    signed_in = await throttle.hashing(lambda: passwords.sign_in(server.store, name, password, new))
    if not signed_in:
        cause = "The current password is wrong." if new else "The name or the password is wrong."
        raise Refusal("password", cause, "Try again, or ask an admin for a password link.")
    throttle.forgive(counted_as)
    return signed_in


def _set_cookies(request: Request, response: Response, signed_in: passwords.SignedIn) -> None:
    # Behind a proxy, it is the browser that knows whether it came over https.
    is_https = request.headers.get("origin", request.url.scheme).startswith("https")
    for name, secret, purpose in (
        (SESSION_COOKIE, signed_in.session, Purpose.session),
        (BROWSER_COOKIE, signed_in.browser, Purpose.browser),
    ):
        seconds = int(credentials.LIFETIMES[purpose].total_seconds())
        response.set_cookie(
            name, secret, max_age=seconds, secure=is_https, httponly=True, samesite="strict"
        )
