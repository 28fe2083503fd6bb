"""The `tidenet` command, in this process."""

from click.testing import CliRunner

from tidenet.cli import main


def tidenet(*arguments, code=0):
    result = CliRunner().invoke(main, [str(one) for one in arguments], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result
