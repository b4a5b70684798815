"""The outside services: where each is, its key, how often it may be called, and how it is checked."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Probe:
    """A cheap GET that shows whether a service answers."""

    path: str
    field: str | None = None
    """One that a good JSON reply has, since some services send their errors with HTTP 200."""


@dataclass(frozen=True)
class Service:
    title: str
    url: str | None = None
    """None for one whose address is the user's own. REFSTUDY_<NAME>_URL moves any of them."""
    key_variable: str | None = None
    calls_per_s: float | None = None
    """Where the service asks for a pace; it is kept across processes."""
    client: str | None = None
    """Its module within `pipeline.tools`. One in `registries` is a registry of `package_lookup`, by that name."""
    probe: Probe | None = None
    """For `refstudy doctor --live`. Without it, the client's `search` is called."""
    example: str | None = None
    """For that check, of a registry that has no plain search: a package to look up instead."""


SERVICES = {
    "tavily": Service("Tavily", "https://api.tavily.com", "TAVILY_API_KEY", client="search.tavily"),
    "exa": Service("Exa", "https://api.exa.ai", "EXA_API_KEY", client="search.exa"),
    "brave": Service(
        "Brave Search", "https://api.search.brave.com", "BRAVE_API_KEY", calls_per_s=1, client="search.brave"
    ),
    "searxng": Service("SearXNG", client="search.searxng"),
    "duckduckgo": Service(
        "DuckDuckGo", "https://api.duckduckgo.com", probe=Probe("/?q=typography&format=json&t=refstudy", "AbstractText")
    ),
    "wikidata": Service(
        "Wikidata",
        "https://www.wikidata.org",
        probe=Probe("/w/api.php?action=wbsearchentities&search=typography&language=en&format=json", "search"),
    ),
    "github": Service("GitHub", "https://api.github.com", "GITHUB_TOKEN", probe=Probe("/rate_limit", "resources")),
    "github_raw": Service(
        "GitHub's raw files", "https://raw.githubusercontent.com", probe=Probe("/github/gitignore/HEAD/LICENSE")
    ),
    "stackexchange": Service(
        "Stack Exchange",
        "https://api.stackexchange.com",
        "STACKEXCHANGE_KEY",
        probe=Probe("/2.3/info?site=stackoverflow", "items"),
    ),
    "hackernews": Service(
        "Hacker News search",
        "https://hn.algolia.com",
        probe=Probe("/api/v1/search?query=typography&hitsPerPage=1", "hits"),
    ),
    "npm": Service("The npm registry", client="registries.npm", example="is-number"),
    "pypi": Service("The Python package index", client="registries.pypi", example="six"),
    "depsdev": Service("deps.dev", "https://api.deps.dev", probe=Probe("/v3/systems/pypi/packages/six", "versions")),
    "crates": Service("crates.io", "https://crates.io", calls_per_s=1, client="registries.crates"),
    "modrinth": Service("Modrinth", "https://api.modrinth.com", client="registries.modrinth"),
    "curseforge": Service(
        "CurseForge", "https://api.curseforge.com", "CURSEFORGE_API_KEY", client="registries.curseforge"
    ),
    "hangar": Service("Hangar", "https://hangar.papermc.io", client="registries.hangar"),
    "spiget": Service("Spiget", "https://api.spiget.org", client="registries.spigot"),
    "thunderstore": Service("Thunderstore", "https://thunderstore.io", client="registries.thunderstore"),
    "gamebanana": Service("GameBanana", "https://gamebanana.com", client="registries.gamebanana"),
    "wally": Service("Wally", "https://api.wally.run", client="registries.wally"),
    "roblox": Service(
        "The Roblox Creator Store", "https://apis.roblox.com", "ROBLOX_API_KEY", client="registries.roblox"
    ),
    "steam": Service("Steam", "https://api.steampowered.com", client="registries.steam", example="1"),
    "arxiv": Service("arXiv", "https://export.arxiv.org", calls_per_s=1 / 3, client="resources.arxiv"),
    "semanticscholar": Service(
        "Semantic Scholar",
        "https://api.semanticscholar.org",
        "SEMANTIC_SCHOLAR_API_KEY",
        1,
        client="resources.semanticscholar",
    ),
    "openalex": Service("OpenAlex", "https://api.openalex.org", "OPENALEX_API_KEY", client="resources.openalex"),
    "openverse": Service("Openverse", "https://api.openverse.org", client="resources.openverse"),
    "iconify": Service("Iconify", "https://api.iconify.design", client="resources.iconify"),
    "fontsource": Service("Fontsource", "https://api.fontsource.org", probe=Probe("/v1/fonts/inter", "family")),
    "polyhaven": Service("Poly Haven", "https://api.polyhaven.com", probe=Probe("/categories/hdris", "all")),
    "model": Service("The language model", key_variable="REFSTUDY_MODEL_KEY"),
}


def clients_in(package: str) -> dict[str, str]:
    """Map each service whose client is in this package of `pipeline.tools` to its module's name."""
    clients = {name: (service.client or "").partition(".") for name, service in SERVICES.items()}
    return {name: module for name, (parent, _, module) in clients.items() if parent == package}
