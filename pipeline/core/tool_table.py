"""Every tool, by name. The command line, the MCP server and the reference page are made from this table.

It imports none of them, which keeps `--help` quick however many there are.
"""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any


@dataclass(frozen=True)
class Tool:
    name: str
    module: str
    """Within `refstudy.pipeline`."""
    web: bool = False
    """The web switch turns it off."""
    local: bool = False
    """It opens no connection."""
    writes: bool = False
    """It writes a job folder, or into the user's project."""
    command: str | None = None
    """Where that is not its name with hyphens."""
    page: str | None = None
    """What its command's `--open` shows, within the result's folder."""

    @property
    def summary(self) -> str:
        """The first line of its docstring, read without importing it."""
        place = Path(__file__).parents[1].joinpath(*self.module.split("."))
        source = (place / "__init__.py" if place.is_dir() else place.with_suffix(".py")).read_text("utf-8")
        return source.partition(f"def {self.name}(")[2].split('"""')[1].partition("\n")[0]


_TOOLS = (
    Tool("study_reference", "studies.study", writes=True, command="study", page="brief.html"),
    Tool("study_batch", "studies.batch.run", writes=True, command="batch", page="index.html"),
    Tool("compare_reference", "studies.compare", writes=True, command="compare", page="comparison.html"),
    Tool("design_references", "studies.design.references", writes=True),
    Tool("look_closer", "studies.look_closer"),
    Tool("web_search", "tools.search.web", web=True),
    Tool("brave_search", "tools.search.brave", web=True),
    Tool("tavily_search", "tools.search.tavily", web=True),
    Tool("tavily_extract", "tools.search.tavily", web=True),
    Tool("instant_answer", "tools.search.duckduckgo", web=True),
    Tool("web_extract", "tools.extract.web", web=True),
    Tool("http_request", "tools.request", web=True),
    Tool("github_search", "tools.developer.github.repositories"),
    Tool("github_read", "tools.developer.github.contents"),
    Tool("github_code_search", "tools.developer.github.code"),
    Tool("github_issues", "tools.developer.github.issues"),
    Tool("github_releases", "tools.developer.github.releases"),
    Tool("stackoverflow_search", "tools.developer.stackoverflow"),
    Tool("hackernews_search", "tools.developer.hackernews"),
    Tool("package_lookup", "tools.registries.lookup"),
    Tool("free_resources", "tools.resources.free", writes=True),
    Tool("deep_research", "studies.research.deep", web=True, writes=True),
    Tool("read_saved", "tools.saved", local=True),
)
TOOLS = {tool.name: tool for tool in _TOOLS}


def command_name(name: str) -> str:
    return TOOLS[name].command or name.replace("_", "-")


def function_of(name: str) -> Callable[..., Any]:
    return getattr(import_module(f"..{TOOLS[name].module}", __package__), name)
