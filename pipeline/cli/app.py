"""The table of commands. Each is imported only when it is run, which keeps `--help` quick however many there are."""

from collections.abc import Callable, Sequence
from functools import partial

from cyclopts import App, CycloptsError, Parameter, UnusedCliTokensError

from ..core.errors import InputError
from ..core.tool_table import TOOLS, command_name

# Besides the tools. Each is the attribute of its own name in the module of its own name.
COMMANDS = {
    "mcp": "Serve the tools to an agent over MCP, on stdin and stdout.",
    "jobs": "List, open, delete and prune job folders.",
    "keys": "Keep services' keys in the system keyring.",
    "usage": "Show this month's calls and credits by service.",
    "doctor": "Check this installation, and say how to fix what is wrong.",
}


def _version() -> str:
    from importlib.metadata import version

    return f"refstudy {version('refstudy')}"


def parse(arguments: Sequence[str]) -> Callable[[], int | None]:
    """The command that these arguments ask for, ready to run. It returns its exit code, or None for 0."""
    app = App(
        name="refstudy",
        help="Point at a reference, say 'like this', and get a brief of what to take from it.",
        help_format="plaintext",
        version=_version,
        default_parameter=Parameter(negative=(), show_default=False),
    )
    for order, (name, tool) in enumerate(TOOLS.items()):
        app.command(f"{__package__}.command:{name}", name=command_name(name), help=tool.summary, sort_key=order)
    for order, (name, summary) in enumerate(COMMANDS.items(), len(TOOLS)):
        app.command(f"{__package__}.{name}:{name}", help=summary, sort_key=order)
    try:
        command, bound, _ = app.parse_args(arguments, print_error=False, exit_on_error=False)
    except CycloptsError as error:
        help_call = " ".join(["refstudy", *(error.command_chain or ()), "--help"])
        problem = str(error)
        if isinstance(error, UnusedCliTokensError):
            problem = f"Did not expect {' '.join(error.unused_tokens or ())}. A value with spaces needs quotes."
        raise InputError(f"{problem} See `{help_call}`.") from error
    return partial(command, *bound.args, **bound.kwargs)
