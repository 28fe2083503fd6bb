"""What every request must pass before its body is read, and the headers on every answer."""

import re

from fastapi import Request, Response
from sqlalchemy.exc import OperationalError
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware.body_limit import RequestBodyLimitMiddleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tidenet.api.principal import PREFIX, Accounts, SingleToken
from tidenet.api.problems import database_problem, problem
from tidenet.errors import Refusal
from tidenet.settings import LOOPBACK_NAMES, MEGABYTE, Settings

MAX_JSON_MB = 1

# Plotly and Mantine set inline styles.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_DOCS_POLICY = f"{_POLICY}; script-src 'self' 'unsafe-inline'"  # Swagger UI starts inline


class Guard:
    """The page's files and /docs hold no data and need no token; all under the prefix does."""

    def __init__(self, app: ASGIApp, settings: Settings, door: SingleToken | Accounts) -> None:
        self.app = app
        self.compressing = GZipMiddleware(app, compresslevel=1)
        self.settings = settings
        self.door = door

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self.app(scope, receive, send)
            return
        answer = await self._answerer(Request(scope))

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(
                    {
                        "Content-Security-Policy": (
                            _DOCS_POLICY if scope["path"] == "/docs" else _POLICY
                        ),
                        "Cache-Control": _keeping(scope["path"], message),
                        "Referrer-Policy": "no-referrer",
                        "X-Content-Type-Options": "nosniff",
                    }
                )
            await send(message)

        await answer(scope, receive, send_with_headers)

    async def _answerer(self, request: Request) -> ASGIApp:
        headers, limit_mb = request.headers, MAX_JSON_MB
        if refusal := self._foreign(headers):
            return refusal
        is_api = request.scope["path"].startswith(PREFIX)
        try:
            admitted = await self.door.admit(request) if is_api else None
        except OperationalError as error:  # the routes' handlers do not reach this far
            return database_problem(error)
        if isinstance(admitted, Response):
            return admitted
        if admitted:
            request.state.principal = admitted
            if headers.get("content-type", "").lower().startswith("multipart/"):
                limit_mb = self.settings.max_upload_mb
        # Within one machine, compressing takes longer than sending.
        app = self.app if _host_name(headers) in LOOPBACK_NAMES else self.compressing
        return _too_large(headers, limit_mb) or RequestBodyLimitMiddleware(app, limit_mb * MEGABYTE)

    def _foreign(self, headers: Headers) -> Response | None:
        """Turn away other sites, which a browser lets call loopback or rebind their name to it."""
        host = headers.get("host", "").lower()
        if _host_name(headers) not in self.settings.allowed_hosts:
            remedy = "Use the link that it printed, or add the name to TIDENET_ALLOWED_HOSTS."
            return problem(400, Refusal("Host", "The server does not go by this name.", remedy))
        if headers.get("origin") not in (None, f"http://{host}", f"https://{host}"):
            remedy = "Call it from Tidenet's own page, or from a script."
            return problem(403, Refusal("Origin", "The request comes from another site.", remedy))
        return None


def _host_name(headers: Headers) -> str:
    return re.sub(r":\d+$", "", headers.get("host", "").lower())


def _keeping(path: str, start: Message) -> str:
    """The name of a built asset changes with its content, so a browser may keep it for good."""
    if path.startswith(PREFIX):
        return "no-store"
    is_asset = path.startswith("/assets/") and path.endswith((".js", ".css"))
    return "max-age=31536000, immutable" if is_asset and start["status"] == 200 else "no-cache"


def _too_large(headers: Headers, limit_mb: int) -> Response | None:
    if int(headers.get("content-length", 0)) <= limit_mb * MEGABYTE:
        return None
    remedy = "Send less. For files, the limit is set by TIDENET_MAX_UPLOAD_MB."
    return problem(413, Refusal("request", f"It is larger than {limit_mb:,} MB.", remedy))
