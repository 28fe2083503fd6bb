"""How the server is set up. Each setting is read from the variable TIDENET_<NAME>."""

import secrets
from pathlib import Path
from typing import Annotated

import psutil
from platformdirs import user_data_path
from pydantic import AfterValidator, Field, HttpUrl, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from tidenet.methods.parts import available_cores

MEGABYTE = 1_000_000
LOOPBACK_NAMES = frozenset({"127.0.0.1", "localhost", "[::1]"})


def _most_of_the_memory() -> int:
    return int(0.8 * psutil.virtual_memory().total / MEGABYTE)


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="TIDENET_", env_ignore_empty=True, frozen=True)

    data_dir: Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())] = (
        user_data_path("tidenet", appauthor=False)
    )
    # Left unset, `tidenet serve` keeps its first one in the data folder.
    token: SecretStr = Field(default_factory=lambda: SecretStr(secrets.token_urlsafe(32)))
    allowed_hosts: frozenset[str] = LOOPBACK_NAMES
    public_url: HttpUrl | None = None  # at which people reach `tidenet host`

    # Left unset, each is a SQLite file in the data folder.
    database_url: str | None = None
    broker_url: str | None = None

    max_upload_mb: int = Field(default=2000, gt=0)
    max_read_seconds: float = Field(default=300, gt=0)
    max_read_memory_mb: int = Field(default=12_000, gt=0)

    threads: int = Field(default_factory=available_cores, ge=1)  # of each worker
    max_queued_runs: int = Field(default=500, ge=1)  # of each person
    max_run_seconds: float = Field(default=24 * 3600, gt=0)
    max_run_memory_mb: int = Field(default_factory=_most_of_the_memory, gt=0)

    lost_after_seconds: float = Field(default=15, ge=1)
    max_attempts: int = Field(default=3, ge=1)
