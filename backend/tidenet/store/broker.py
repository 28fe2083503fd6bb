"""Celery's part. The database holds the queue; a message only wakes a worker."""

import logging

from celery import Celery
from kombu.exceptions import OperationalError
from kombu.transport import sqlalchemy
from sqlalchemy import URL

from tidenet.settings import Settings

WAKE = "tidenet.wake"
LOCAL_FILE = "broker.sqlite"


class QuickTransport(sqlalchemy.Transport):
    # Kombu's is 1 s, and as a transport option it would be passed on to `create_engine`.
    polling_interval = 0.05


def celery_app(settings: Settings) -> Celery:
    app = Celery("tidenet", set_as_current=False)
    app.conf.update(
        task_default_queue="tidenet",
        task_ignore_result=True,
        task_publish_retry=False,
        worker_enable_remote_control=False,
        broker_connection_max_retries=None,
    )
    if settings.broker_url:
        app.conf.update(broker_url=settings.broker_url)
    else:
        url = URL.create("sqlite", database=str(settings.data_dir / LOCAL_FILE))
        app.conf.update(
            broker_url=url.render_as_string(), broker_transport=f"{__name__}:QuickTransport"
        )
    return app


def reset_local_broker(settings: Settings) -> None:
    """Start the SQLite broker afresh, since it never deletes a delivered message."""
    if settings.broker_url:
        return
    (settings.data_dir / LOCAL_FILE).unlink(missing_ok=True)
    # A first message makes its tables, which the API and the worker would otherwise race to do.
    wake_worker(celery_app(settings))


def wake_worker(app: Celery) -> None:
    """A message that cannot be sent loses nothing: idle workers look at the queue by themselves."""
    try:
        app.send_task(WAKE)
    except OperationalError as error:
        logging.getLogger(__name__).warning("The broker cannot be reached: %s", error)
