"""The progress bar of a run."""

from rich import progress
from rich.console import Console


class Bar(progress.Progress):
    """Shown on a terminal or in a notebook, and gone when the run ends."""

    def __init__(self, stage: str) -> None:
        console = Console(stderr=True)
        super().__init__(
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TimeElapsedColumn(),
            progress.TextColumn("{task.description}", markup=False),
            console=console,
            transient=True,
            disable=not (console.is_terminal or console.is_jupyter),
        )
        self._task = self.add_task(stage, total=1)

    def report(self, done: float, stage: str) -> None:
        self.update(self._task, completed=done, description=stage)
