"""A process of a `tidenet.processes.Pool`: `python -m tidenet.child MODULE`.

The module defines `work(job: str, progress)`, and may define `warm_up(progress)`. Jobs come in and
messages go out as lines of JSON. The process ends as soon as its standard input closes, so it
cannot outlive its parent.
"""

import json
import os
import sys
import traceback
from importlib import import_module
from queue import SimpleQueue
from threading import Thread

from tidenet.errors import Refusal


class _JobWaiting(Exception):
    pass


def main(module: str) -> None:
    messages = os.dup(1)
    os.dup2(2, 1)  # what a library prints must not pass for a message

    def send(*message: object) -> None:
        try:
            os.write(messages, json.dumps(message).encode() + b"\n")
        except BrokenPipeError:
            os._exit(0)

    jobs: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(jobs,), daemon=True).start()
    warm = False
    while True:
        warm = warm or _warm_up(module, jobs)
        job = jobs.get().decode()
        try:
            import_module(module).work(job, lambda done, stage: send("progress", done, stage))
        except Refusal as refusal:
            send("refused", refusal.place, refusal.cause, refusal.remedy)
        except Exception as error:
            traceback.print_exc()
            send("crashed", f"It stopped on {type(error).__name__}: {str(error)[:500]}")
        else:
            send("done")


def _listen(jobs: SimpleQueue[bytes]) -> None:
    for line in sys.stdin.buffer:
        jobs.put(line)
    os._exit(0)


def _warm_up(module: str, jobs: SimpleQueue[bytes]) -> bool:
    """Whether the warm-up is over. It gives way to a job, which gains from what is compiled."""

    def give_way(done: float, stage: str) -> None:
        if not jobs.empty():
            raise _JobWaiting

    try:
        if warm_up := getattr(import_module(module), "warm_up", None):
            warm_up(give_way)
    except _JobWaiting:
        return False
    except Exception:
        traceback.print_exc()
    return True


if __name__ == "__main__":
    main(sys.argv[1])
