"""Uvicorn, made to announce its link and to stop promptly."""

import secrets
import socket
import webbrowser
from threading import Thread

import uvicorn
from fastapi import FastAPI, Response
from fastapi.responses import RedirectResponse

from tidenet.api.app import create_app
from tidenet.api.services import Services


class WebServer(uvicorn.Server):
    def __init__(self, services: Services, greeting: list[str]) -> None:
        self._app = create_app(services)
        # No access log: the link holds the token.
        config = uvicorn.Config(
            self._app, log_level="warning", access_log=False, timeout_graceful_shutdown=5
        )
        super().__init__(config)
        self._services = services
        self._greeting = greeting
        self._launch: str | None = None

    def open_browser_at(self, address: str, path: str) -> None:
        """As soon as the server answers."""
        self._launch = address + _single_use_path(self._app, path)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        print(*self._greeting, sep="\n")
        print(f"Data is kept in {self._services.store.settings.data_dir}")
        print("Press Ctrl-C to stop.", flush=True)
        if self._launch:
            Thread(target=webbrowser.open, args=(self._launch,), daemon=True).start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._services.closing.set()
        await super().shutdown(sockets)


def _single_use_path(app: FastAPI, target: str) -> str:
    """Other users of a machine can read a browser's command line, so the token stays out of it."""
    path = f"/launch/{secrets.token_urlsafe(32)}"
    unused = [target]

    @app.get(path, include_in_schema=False)
    async def launch() -> Response:
        return RedirectResponse(unused.pop() if unused else "/", status_code=303)

    return path
