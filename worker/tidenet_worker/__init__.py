"""The Celery worker: claims a run, supervises its process, and sweeps up what was lost."""
