"""Derives a command from a tool: one typed function with a docstring and a pydantic result."""

import functools
import inspect
import operator
from collections.abc import Callable
from contextlib import closing
from types import UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

from cyclopts import Parameter

from ..core.caller import Caller, calling_as
from ..core.errors import InputError
from ..core.tool_table import TOOLS, function_of
from .bars import ProgressBars
from .console import report, warn

Returned = TypeVar("Returned")
JsonFlag = Annotated[bool, Parameter(help="Print the result as JSON.")]
AllowHostFlag = Annotated[list[str] | None, Parameter(help="A local HOST or HOST:PORT to open.", metavar="HOST[:PORT]")]
OfflineFlag = Annotated[bool | None, Parameter(help="Close every host that is not allowed or configured.")]
_DONE_IN_PART = 3
# What the help of a command that writes a page calls an option's value, where its type says too little.
_PLACEHOLDERS = {
    "out": "DIR",
    "ask": "TEXT",
    "focus": "ASPECT,...",
    "only": "STAGE,...",
    "pages": "N",
    "from_": "TIME",
    "to": "TIME",
    "cookies": "FILE",
    "allow_host": "HOST[:PORT]",
    "workers": "N",
    "scheduler": "ADDRESS",
    "stall_s": "SECONDS",
}
_OpenFlag = Annotated[bool, Parameter(help="Open the page in the browser.")]
_HeaderFlags = Annotated[
    list[str] | None,
    Parameter(name=("--header", "--headers", "-H"), help="A header. Repeat it for more.", metavar="'NAME: VALUE'"),
]


def _headers(lines: list[str]) -> dict[str, str]:
    """Written as for curl. The values of a repeated name are joined, as HTTP allows."""
    headers: dict[str, str] = {}
    for name, colon, value in (line.partition(":") for line in lines):
        if not colon:
            raise InputError("A header has no colon. Write it like -H 'Accept: application/json'.")
        joint = "; " if name.lower() == "cookie" else ", "
        headers[name] = headers[name] + joint + value.strip() if name in headers else value.strip()
    return headers


def _unbounded(annotation: Any) -> Any:
    """The tool checks its own bounds. The parser would too, and print the value that it refused."""
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _unbounded(arguments[0])
    if origin in (Union, UnionType):
        return functools.reduce(operator.or_, map(_unbounded, arguments))
    return list[_unbounded(arguments[0])] if origin is list else annotation


def _report_shortfalls(result: Any) -> int:
    for line in (lines := result.shortfalls()):
        warn(line)
    return _DONE_IN_PART if lines else 0


def as_command(
    tool: Callable[..., Returned],
    show: Callable[[Returned], list[str]] = operator.methodcaller("printed"),
    *,
    exit_code: Callable[[Returned], int] = _report_shortfalls,
    page: str | None = None,
    connects: bool = True,
) -> Callable[..., int]:
    """The tool's first parameter is positional, its others are options, and its docstring is the help.

    Args:
        tool: The function. If it takes `progress`, it is given progress bars.
        show: Gives the lines that people see; `--json` replaces them.
        exit_code: Judges a result, and may warn about it on stderr.
        page: For a tool that writes a page, its name in the result's `folder`. Adds `--open`.
        connects: Adds `--allow-host` and `--offline`, unless the tool has such parameters of its own.
    """
    signature = inspect.signature(tool)
    connects = connects and "offline" not in signature.parameters

    @functools.wraps(tool)
    def command(*arguments: Any, json: bool = False, open: bool = False, **options: Any) -> int:
        guard_flags = {name: options.pop(name, None) for name in ("allow_host", "offline") if connects}
        if options.get("headers"):
            options["headers"] = _headers(options["headers"])
        with closing(ProgressBars()) as bars, calling_as(Caller(flags=guard_flags, agrees=bars.agrees)):
            result: Any = tool(
                *arguments, **options, **({"progress": bars.report} if "progress" in signature.parameters else {})
            )
        report(result, [] if json else show(result), json)
        if open and page:
            from .opening import open_page

            open_page(result.folder / page)
        return exit_code(result)

    parameters = [parameter for name, parameter in signature.parameters.items() if name != "progress"]
    for index, parameter in enumerate(parameters):
        parameter = parameter.replace(annotation=_unbounded(parameter.annotation))
        if placeholder := page and _PLACEHOLDERS.get(parameter.name):
            parameter = parameter.replace(annotation=Annotated[parameter.annotation, Parameter(metavar=placeholder)])
        if parameter.name == "headers":
            parameter = parameter.replace(annotation=_HeaderFlags)
        if parameter.kind is parameter.POSITIONAL_OR_KEYWORD and (index == 0 or parameter.default is parameter.empty):
            parameter = parameter.replace(kind=parameter.POSITIONAL_ONLY)
        parameters[index] = parameter
    flags: dict[str, tuple[Any, Any]] = (
        {"allow_host": (AllowHostFlag, None), "offline": (OfflineFlag, None)} if connects else {}
    )
    flags |= ({"open": (_OpenFlag, False)} if page else {}) | {"json": (JsonFlag, False)}
    parameters += [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)
        for name, (annotation, default) in flags.items()
    ]
    vars(command)["__signature__"] = signature.replace(parameters=parameters, return_annotation=int)
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command


def __getattr__(name: str) -> Callable[..., int]:
    """A tool's command, made when it is asked for."""
    if name not in TOOLS:
        raise AttributeError(name)
    return as_command(function_of(name), page=TOOLS[name].page, connects=not TOOLS[name].local)
