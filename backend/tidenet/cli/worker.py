import os
import sys
from pathlib import Path

import click

from tidenet.cli.startup import data_dir_option, open_store, read_settings
from tidenet.errors import Refusal
from tidenet.processes import python_command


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
    open_store(settings).engine.dispose()
    os.environ["TIDENET_DATA_DIR"] = str(settings.data_dir)
    os.execv(sys.executable, python_command("tidenet_worker"))
