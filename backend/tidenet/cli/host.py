from ipaddress import IPv4Address
from pathlib import Path

import click

from tidenet.cli.serving import LOOPBACK, port_option, running_services, sole_server
from tidenet.cli.startup import data_dir_option, open_store, read_settings
from tidenet.store.models import Role, User
from tidenet.store.people import password_link, people


@click.command()
@click.option(
    "--address",
    type=IPv4Address,
    default=LOOPBACK,
    show_default=True,
    help="Where to listen. 0.0.0.0 is every network.",
)
@port_option
@data_dir_option
def host(address: IPv4Address, port: int, data_dir: Path | None) -> None:
    """Start a server with accounts. On Redis and PostgreSQL, start `tidenet worker` beside it."""
    settings = read_settings(data_dir)
    reached_at = LOOPBACK if address.is_unspecified else str(address)
    names = {reached_at, settings.public_url and settings.public_url.host} - {None}
    settings = settings.model_copy(update={"allowed_hosts": settings.allowed_hosts | names})
    with sole_server(settings, str(address), port) as listener:
        store = open_store(settings)
        url = str(settings.public_url or f"http://{reached_at}:{listener.getsockname()[1]}")
        url = url.rstrip("/")
        greeting = [f"Tidenet is running at {url}"]
        if not people(store, User.role == Role.admin):
            greeting += [f"Create the first admin at {url}{password_link(store, None)}"]
        is_alone = not (settings.broker_url and settings.database_url)
        with running_services(store, has_accounts=True, has_worker=is_alone) as services:
            from tidenet.api.server import WebServer

            WebServer(services, greeting).run([listener])
