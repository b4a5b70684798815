"""`refstudy keys`. No command here prints a key, or takes one as an argument that others could see."""

import getpass
import sys

from cyclopts import App

from ..core.errors import InputError
from ..services.keys import KEYED, keyed_service, remove_key, store_key, where_key_is
from .app import COMMANDS
from .command import JsonFlag
from .console import report, say

keys = App(name="keys", help=COMMANDS["keys"])


@keys.default
@keys.command(name="list")
def list_all(*, json: JsonFlag = False) -> None:
    """Say which services have a key, and where it is kept."""
    found = [{"service": name, "variable": variable, "source": where_key_is(name)} for name, variable in KEYED.items()]
    lines = [f"{row['service']:16} {row['variable']:26} {row['source'] or 'not set'}" for row in found]
    report(found, lines, json)


@keys.command(name="set")
def set_one(service: str, /, *never_a_key: str) -> None:
    """Keep a key in the system keyring. It is asked for, or read from stdin.

    Args:
        service: Such as tavily or github.
        never_a_key: Refused, since a command line is kept in history and shown to other users.
    """
    name = keyed_service(service)
    if never_a_key:
        raise InputError(
            f"A key on the command line stays in your history. Run `refstudy keys set {name}` and paste it."
        )
    store_key(name, getpass.getpass(f"Key for {name}: ") if sys.stdin.isatty() else sys.stdin.readline())
    shadowed = f" {KEYED[name]} is set too, and wins." if where_key_is(name) == "variable" else ""
    say(f"The key for {name} is in the keyring.{shadowed}")


@keys.command
def remove(service: str, /) -> None:
    """Take a key out of the system keyring.

    Args:
        service: Such as tavily or github.
    """
    name = keyed_service(service)
    done = f"Removed the key for {name}." if remove_key(name) else f"The keyring had no key for {name}."
    say(done + (f" {KEYED[name]} is still set." if where_key_is(name) else ""))
