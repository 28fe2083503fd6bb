"""A process of a `tidenet.processes.Pool`: `python -m tidenet.child MODULE`.

The module defines `work(job: str, progress)`. It may define the generator `warm_up(progress)`,
which is advanced while no job waits. Jobs come in and messages go out as lines of JSON. The process
ends as soon as its standard input closes, so it cannot outlive its parent.
"""

import json
import os
import sys
import traceback
from collections.abc import Iterator
from dataclasses import asdict
from importlib import import_module
from queue import SimpleQueue
from threading import Thread

from tidenet.errors import Refusal, of_full_disk


def main(name: str) -> None:
    messages = os.dup(1)
    os.dup2(2, 1)  # what a library prints must not pass for a message

    def send(*message: object) -> None:
        try:
            os.write(messages, json.dumps(message).encode() + b"\n")
        except BrokenPipeError:
            os._exit(0)

    def progress(done: float, stage: str) -> None:
        send("progress", done, stage)

    jobs: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(jobs,), daemon=True).start()
    module = import_module(name)
    warm_up = module.warm_up(progress) if hasattr(module, "warm_up") else iter(())
    while True:
        _advance(warm_up, jobs)
        try:
            module.work(jobs.get().decode(), progress)
        except Exception as error:
            if refusal := error if isinstance(error, Refusal) else of_full_disk(error):
                question = refusal.question and asdict(refusal.question)
                send("refused", refusal.place, refusal.cause, refusal.remedy, question)
            else:
                traceback.print_exc()
                send("crashed", f"It stopped on {type(error).__name__}: {str(error)[:500]}")
        else:
            send("done")


def _listen(jobs: SimpleQueue[bytes]) -> None:
    for line in sys.stdin.buffer:
        jobs.put(line)
    os._exit(0)


def _advance(warm_up: Iterator[object], jobs: SimpleQueue[bytes]) -> None:
    """A job waits for the step in hand, so that no work is lost. The rest follows the job."""
    try:
        while jobs.empty():
            next(warm_up)
    except StopIteration:
        pass
    except Exception:
        traceback.print_exc()


if __name__ == "__main__":
    main(sys.argv[1])
