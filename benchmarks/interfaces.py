"""Times every tool through the command line, Python and MCP: python -m benchmarks.interfaces [REFERENCE...]

It makes small references of its own; each REFERENCE, a file, folder or loopback address, is studied besides. Services
are loopback stand-ins that answer at once. A command is a whole process. Python and MCP are timed on their second call.
"""

import asyncio
import os
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from time import perf_counter
from urllib.parse import urlsplit

from mcp import Client, StdioServerParameters
from refstudy import pipeline
from refstudy.pipeline import study_reference, web_extract
from refstudy.pipeline.core.service_table import SERVICES
from refstudy.pipeline.core.settings import load_settings
from refstudy.pipeline.core.tool_table import TOOLS, command_name
from refstudy.pipeline.services.ledger import Ledger

from fixtures.batches import write_clip, write_mixed, write_picture, write_repo, write_site
from fixtures.pdfs import deck, pages_of
from fixtures.servers import Route, page, serve
from fixtures.service_cases import all_cases
from fixtures.services import KEY, json_reply

from .timing import run_timed, script

_SECTION = "<h2>Tides {0}</h2><p>The sea rises and falls twice a day, as the Moon passes over harbour {0}.</p>"


@dataclass(frozen=True)
class Call:
    tool: str
    about: str
    main: Mapping[str, str]
    """The arguments that are positional on the command line."""
    options: Mapping[str, str | int | bool] = field(default_factory=dict)
    routes: Mapping[str, Route] = field(default_factory=dict)
    """What every service answers meanwhile."""

    @property
    def command(self) -> list[str]:
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in self.options.items()]
        return [script("refstudy"), command_name(self.tool), *self.main.values(), *flags]


def study_calls(scratch: Path, references: list[str]) -> list[Call]:
    clip, picture, site, repo = (
        str(write(scratch, 1)) for write in (write_clip, write_picture, write_site, write_repo)
    )
    write_mixed(scratch / "batch", 10)
    (deck_pdf := scratch / "deck.pdf").write_bytes(pages_of(deck()))
    fresh, job = {"fresh": True}, str(study_reference(clip).folder)
    return [
        *(
            Call("study_reference", source if "://" in source else Path(source).name, {"source": source}, fresh)
            for source in (clip, picture, site, repo, str(deck_pdf), *references)
        ),
        Call("study_reference", "a clip, --only cuts", {"source": clip}, fresh | {"only": "cuts"}),
        Call("study_reference", "a clip, --with-footage", {"source": clip}, fresh | {"with_footage": True}),
        Call("study_reference", "a clip, asked again", {"source": clip}, {"closeness": "faithful"}),
        Call("study_batch", "ten small references", {"source": str(scratch / "batch")}, fresh),
        Call("compare_reference", "two clips", {"reference": clip, "mine": str(write_clip(scratch, 2))}, fresh),
        Call("design_references", "one picture", {"project": repo}, {"description": "A shop", "references": picture}),
        Call("look_closer", "a clip", {"job": job}),
    ]


def web_calls(small: str, large: str) -> list[Call]:
    hit, query = {"url": small, "title": "Tides", "content": "The sea", "raw_content": "The sea"}, {"query": "tides"}
    results = {"*": json_reply({"results": [hit], "web": {"results": [hit]}, "AbstractText": "The sea", "Type": "A"})}
    cases = {case.name: case.hit for case in all_cases()}
    rest = web_extract(large).pages[0].rest
    assert rest is not None
    return [
        Call("web_extract", "a 10 kB page", {"urls": small}),
        Call("web_extract", "a 2 MB page", {"urls": large}),
        Call("read_saved", "the rest of it", {"path": rest.path}, {"offset": rest.offset}),
        Call("http_request", "a 10 kB page", {"url": small}),
        *(Call(name, "", query, routes=results) for name in ("web_search", "brave_search", "tavily_search")),
        Call("instant_answer", "", query, routes=results),
        Call("tavily_extract", "", {"urls": "https://example.com/"}, routes=results),
        Call("deep_research", "no model", {"question": "Why does the sea rise?"}, routes=results),
        *(
            Call(name, "", query, routes=cases[name])
            for name in TOOLS
            if name in cases and name.endswith(("_search", "_issues"))
        ),
        *(Call(name, "", {"repo": "o/r"}, routes=cases[name]) for name in ("github_read", "github_releases")),
        Call("package_lookup", "npm", {"query": "lamp"}, {"registry": "npm"}, cases["npm"]),
        Call("free_resources", "icons", {"action": "find"} | query, {"source": "iconify"}, cases["resources-iconify"]),
    ]


@contextmanager
def stood_in(scratch: Path, references: list[str]) -> Iterator[tuple[list[Call], dict[str, Route]]]:
    """The calls, and the routes of the one server that stands in for every service."""
    sizes = {"/small": 100, "/large": 20_000}
    pages = {path: page(f"<main>{''.join(map(_SECTION.format, range(count)))}</main>") for path, count in sizes.items()}
    with ExitStack() as stack:
        site, services = stack.enter_context(serve(pages)), stack.enter_context(serve())
        os.environ.update(
            REFSTUDY_MODELS_DIR=str(load_settings().models_dir),
            REFSTUDY_HOME=str(scratch / "home"),
            REFSTUDY_OFFLINE="1",
            REFSTUDY_MCP_WAIT_S="3600",
            REFSTUDY_ALLOW_HOSTS=",".join(urlsplit(url).netloc for url in [site.url(), *references] if "://" in url),
            REFSTUDY_ALLOW_PATHS=",".join([str(scratch), *(path for path in references if "://" not in path)]),
        )
        for name, service in SERVICES.items():
            if name != "model":
                os.environ[f"REFSTUDY_{name.upper()}_URL"] = services.url("")
            if service.key_variable:
                os.environ[service.key_variable] = KEY
            if service.calls_per_s:
                Ledger(load_settings()).remember(f"{name} pace", 1000)
        yield [*study_calls(scratch, references), *web_calls(*map(site.url, sizes))], services.routes


async def time_each(calls: list[Call], routes: dict[str, Route]) -> None:
    server = StdioServerParameters(command=script("refstudy"), args=["mcp"], env=dict(os.environ))
    started_s = perf_counter()
    async with Client(server) as client:
        await client.list_tools()
        print(f"The MCP server lists its tools after {perf_counter() - started_s:.2f} s.\n")
        print("| Seconds | Command line | Python | MCP |\n|---|---|---|---|")
        for call in calls:
            routes.clear()
            routes.update(call.routes)
            arguments = {**call.main, **call.options}
            for _ in range(2):
                started_s = perf_counter()
                getattr(pipeline, call.tool)(**arguments)
                python_s = perf_counter() - started_s
                reply = await client.call_tool(call.tool, arguments)
                mcp_s = perf_counter() - started_s - python_s
                assert not reply.is_error, reply.content
            name = ", ".join(filter(None, [f"`{call.tool}`", call.about]))
            print(f"| {name} | {run_timed(call.command).wall_s:.2f} | {python_s:.2f} | {mcp_s:.2f} |", flush=True)


def main(references: list[str]) -> None:
    with tempfile.TemporaryDirectory() as name, stood_in(Path(name), references) as (calls, routes):
        assert {call.tool for call in calls} == set(TOOLS), "a tool has no call here"
        asyncio.run(time_each(calls, routes))


if __name__ == "__main__":
    main([each if "://" in each else str(Path(each).resolve()) for each in sys.argv[1:]])
