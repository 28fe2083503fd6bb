from pathlib import Path

import click

from tidenet.cli.startup import data_dir_option, open_store, read_settings
from tidenet.errors import Refusal, examples
from tidenet.store.models import Role
from tidenet.store.people import password_link, people


@click.command()
@click.argument("name")
@data_dir_option
def password(name: str, data_dir: Path | None) -> None:
    """Print a one-time link at which NAME chooses a new password. The server may be running."""
    settings = read_settings(data_dir)
    store = open_store(settings)
    everyone = {user.name: user for user in people(store)}
    if name.lower() not in everyone:
        admins = [user.name for user in everyone.values() if user.role is Role.admin]
        remedy = f"The admins are {examples(admins)}." if admins else "Check --data-dir."
        raise Refusal(name, "There is no account of this name.", remedy)
    path = password_link(store, everyone[name.lower()])
    if settings.public_url:
        click.echo(str(settings.public_url).rstrip("/") + path)
    else:
        click.echo(f"Open this path at the server's address: {path}")
