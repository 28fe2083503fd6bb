import os
import sys
from pathlib import Path

import click
from sqlalchemy.exc import SQLAlchemyError

from tidenet.cli.startup import data_dir_option, read_settings
from tidenet.errors import Refusal
from tidenet.processes import python_command
from tidenet.settings import Settings
from tidenet.store.store import Store
from tidenet.store.workers import VERSION, current_release


@click.command()
@data_dir_option
def worker(data_dir: Path | None) -> None:
    """Start one more worker for a server that runs on Redis and PostgreSQL."""
    settings = read_settings(data_dir)
    if not (settings.broker_url and settings.database_url):
        raise Refusal(
            "settings",
            "A separate worker needs the server's broker and database.",
            "Set TIDENET_BROKER_URL and TIDENET_DATABASE_URL as they are set for the server.",
        )
    _require_same_version(settings)
    os.environ["TIDENET_DATA_DIR"] = str(settings.data_dir)
    os.execv(sys.executable, python_command("tidenet_worker"))


def _require_same_version(settings: Settings) -> None:
    """A worker never migrates, as that would change the tables under a running server."""
    try:
        release = current_release(Store(settings))
    except SQLAlchemyError as error:
        raise Refusal(
            "database",
            f"It cannot be read: {str(error).splitlines()[0]}.",
            "Check TIDENET_DATABASE_URL, and start the server before its workers.",
        ) from None
    if release != VERSION:
        raise Refusal(
            "worker",
            f"This is Tidenet {VERSION}, and the server is {release}.",
            "Install the same version for both, and start the server first.",
        )
