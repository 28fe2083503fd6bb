import signal
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import click
from filelock import FileLock, Timeout
from pydantic import SecretStr

from tidenet.cli.attached_worker import attached_worker
from tidenet.cli.startup import data_dir_option, open_store, read_settings
from tidenet.errors import Refusal
from tidenet.settings import Settings
from tidenet.store.broker import celery_app, reset_local_broker
from tidenet.store.exports import Exports
from tidenet.store.uploads import Uploads

LOOPBACK = "127.0.0.1"
TOKEN_FILE = "token"


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 picks a free one.",
)
@data_dir_option
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def serve(port: int, data_dir: Path | None, no_browser: bool) -> None:
    settings = read_settings(data_dir)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), _sole_server(settings), _listen(port) as listener:
        settings = _with_kept_token(settings)
        store = open_store(settings)
        reset_local_broker(settings)
        with (
            attached_worker(settings),
            closing(Uploads(store)) as uploads,
            closing(Exports(settings)) as exports,
        ):
            # Imported only now, so that the child processes start up in the meantime.
            from tidenet.api.server import WebServer
            from tidenet.api.services import Services

            services = Services(store, uploads, exports, celery_app(settings))
            WebServer(services, listener, open_browser=not no_browser).run([listener])


@contextmanager
def _sole_server(settings: Settings) -> Iterator[None]:
    settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        held = FileLock(settings.data_dir / "serve.lock").acquire(blocking=False)
    except Timeout:
        raise Refusal(
            str(settings.data_dir),
            "Another `tidenet serve` is using this data folder.",
            "Use that one, stop it, or choose another --data-dir.",
        ) from None
    with held:
        yield


def _with_kept_token(settings: Settings) -> Settings:
    """The token outlasts the server, so that a restart does not lock an open page out."""
    if "token" in settings.model_fields_set:
        return settings
    path = settings.data_dir / TOKEN_FILE
    path.touch(mode=0o600)
    path.chmod(0o600)  # a copy of the folder may have lost that
    if kept := path.read_text(encoding="ascii", errors="ignore").strip():
        return settings.model_copy(update={"token": SecretStr(kept)})
    path.write_text(settings.token.get_secret_value(), encoding="ascii")
    return settings


def _listen(port: int) -> socket.socket:
    try:
        listener = socket.create_server((LOOPBACK, port))
    except OSError:
        raise Refusal(
            "--port", f"Port {port} is in use or not allowed.", "Choose another, or 0 for any."
        ) from None
    # asyncio leaves this unset on such a socket, and each answer would then wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener
