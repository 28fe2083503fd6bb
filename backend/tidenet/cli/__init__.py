"""The `tidenet` command."""

from importlib import import_module
from typing import Any

import click

from tidenet.cli.questions import with_answer
from tidenet.errors import Refusal

# Each is the function of that name in the module of that name, imported only when it is called.
COMMANDS = {
    "serve": "Start the web app and its worker.",
    "host": "Start a server with accounts, for a lab.",
    "password": "Print a link at which somebody chooses a new password.",
    "inspect": "Show how a file is read.",
    "run": "Run one analysis into a folder, here or on a server.",
    "export": "Write a run's tables for Excel, or its network for Cytoscape or Gephi.",
    "worker": "Start one more worker for a server.",
}


class _Tidenet(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        command.help = command.help or COMMANDS[cmd_name]
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:  # noqa: ANN401
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            raise click.ClickException(with_answer(refusal)) from None
        except OSError as error:
            if isinstance(error, BrokenPipeError):
                raise  # Click ends quietly on it
            remedy = "Check the path, its permissions and the free space on its disk."
            fault = Refusal(error.filename or "disk", f"{error.strerror or error}.", remedy)
            raise click.ClickException(str(fault)) from None


@click.group(cls=_Tidenet, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tidenet")
def main() -> None:
    """Find modules and time-varying networks in time-course data."""
