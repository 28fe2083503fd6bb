"""What `serve` and `host` share: one web server on a data folder."""

import signal
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from typing import TYPE_CHECKING

import click
from filelock import FileLock, Timeout

from tidenet.cli.attached_worker import attached_worker
from tidenet.errors import Refusal
from tidenet.settings import Settings
from tidenet.store.broker import celery_app, reset_local_broker
from tidenet.store.exports import Exports
from tidenet.store.store import Store
from tidenet.store.uploads import Uploads
from tidenet.store.workers import announce_release

if TYPE_CHECKING:
    from tidenet.api.services import Services

LOOPBACK = "127.0.0.1"

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0 picks a free one.",
)


@contextmanager
def sole_server(settings: Settings, address: str, port: int) -> Iterator[socket.socket]:
    """Holds the data folder and the port, and ends quietly on Ctrl-C or SIGTERM."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        held = FileLock(settings.data_dir / "serve.lock").acquire(blocking=False)
    except Timeout:
        raise Refusal(
            str(settings.data_dir),
            "Another `tidenet serve` or `tidenet host` is using this data folder.",
            "Use that one, stop it, or choose another --data-dir.",
        ) from None
    with suppress(KeyboardInterrupt), held, _listen(address, port) as listener:
        yield listener


@contextmanager
def running_services(store: Store, has_accounts: bool, has_worker: bool) -> Iterator["Services"]:
    settings = store.settings
    announce_release(store)
    reset_local_broker(settings)
    with (
        attached_worker(settings) if has_worker else nullcontext(),
        closing(Uploads(store)) as uploads,
        closing(Exports(settings)) as exports,
    ):
        # Imported only now, so that the child processes start up in the meantime.
        from tidenet.api.services import Services

        yield Services(store, uploads, exports, celery_app(settings), has_accounts)


def _listen(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port))
    except OSError:
        raise Refusal(
            "--port",
            f"Port {port} is in use or not allowed on {address}.",
            "Choose another, or 0 for any.",
        ) from None
    # asyncio leaves this unset on such a socket, and each answer would then wait 40 ms for an ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener
