"""What the commands that open a data folder begin with."""

from pathlib import Path

import click
from pydantic import ValidationError
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from tidenet.analyses.arguments import cause_of
from tidenet.errors import Refusal
from tidenet.settings import Settings
from tidenet.store.database import migrate
from tidenet.store.store import Store

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="Where uploads and results are kept.  "
    f"[default: {Settings.model_fields['data_dir'].default}]",
)


def read_settings(data_dir: Path | None) -> Settings:
    try:
        return Settings(data_dir=data_dir) if data_dir else Settings()
    except ValidationError as invalid:
        error = invalid.errors()[0]
        variable = f"TIDENET_{error['loc'][0]}".upper()
        raise Refusal(variable, cause_of(error), "Change it or unset it.") from None


def open_store(settings: Settings) -> Store:
    try:
        store = Store(settings)
        migrate(store.engine)
    except SQLAlchemyError as error:
        reason = str(error.orig if isinstance(error, DBAPIError) else error).splitlines()[0]
        raise Refusal(
            "database",
            f"It cannot be opened: {reason}.",
            "Check the data folder, or TIDENET_DATABASE_URL and that its server is running.",
        ) from None
    return store
