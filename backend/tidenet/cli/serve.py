from pathlib import Path
from urllib.parse import urlencode

import click
from pydantic import SecretStr

from tidenet.cli.serving import LOOPBACK, port_option, running_services, sole_server
from tidenet.cli.startup import data_dir_option, open_store, read_settings
from tidenet.errors import Refusal
from tidenet.settings import Settings
from tidenet.store.people import people

TOKEN_FILE = "token"


@click.command()
@port_option
@data_dir_option
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
def serve(port: int, data_dir: Path | None, no_browser: bool) -> None:
    settings = read_settings(data_dir)
    with sole_server(settings, LOOPBACK, port) as listener:
        settings = _with_kept_token(settings)
        store = open_store(settings)
        if people(store):
            raise Refusal(
                str(settings.data_dir),
                "It has accounts, and each person's data is private.",
                "Start it with `tidenet host`, or choose another --data-dir.",
            )
        with running_services(store, has_accounts=False, has_worker=True) as services:
            from tidenet.api.server import WebServer

            address = f"http://{LOOPBACK}:{listener.getsockname()[1]}"
            entrance = f"/?{urlencode({'token': settings.token.get_secret_value()})}"
            server = WebServer(services, [f"Tidenet is running at {address}{entrance}"])
            if not no_browser:
                server.open_browser_at(address, entrance)
            server.run([listener])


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
