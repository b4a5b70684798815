"""A project's releases, or its changelog where it has none."""

import re
from itertools import islice

from .....briefs.models.base import Model
from .....briefs.quoting import quoted
from ....core.settings import load_settings
from ....core.tool import DATA_NOTICE, Result, tool
from ...saved import DEFAULT_CHARS, CharLimit, Passage, passage
from ...search.hits import URL_CHARS, Count, Sent
from .client import GitHub
from .names import RepoName, in_path, named_repo
from .tree import TreeReply, tree_path

_CHANGELOG = re.compile(r"(change[-_]?log|changes|history|news|release[-_]?notes|releases)(\.\w+)?", re.IGNORECASE)
_DOCS = ("docs", "doc")


class _About(Model):
    tag_name: str
    name: str | None = None
    html_url: str
    published_at: str | None = None
    prerelease: bool = False


class _Item(_About):
    body: str | None = None
    draft: bool = False


class Release(_About):
    notes: Passage

    def described(self) -> str:
        facts = [
            quoted(self.tag_name, 200),
            self.name != self.tag_name and self.name and quoted(self.name, 200),
            self.published_at and quoted(self.published_at[:10]),
            self.prerelease and "(pre-release)",
            quoted(self.html_url, URL_CHARS),
        ]
        return f"{' '.join(filter(None, facts))}\n{self.notes.text() if self.notes.content else 'It has no notes.'}"


class Releases(Result):
    repo: str
    releases: list[Release]
    changelog: str | None = None
    """Its path, looked for only where there are no releases."""

    def text(self) -> str:
        if self.releases:
            head = f"Releases of {quoted(self.repo)}. {DATA_NOTICE}"
            return "\n\n".join([head, *(release.described() for release in self.releases)])
        step = (
            f"Read its changelog with github_read, at the path {quoted(self.changelog)}."
            if self.changelog
            else "No changelog is at its top or in its docs folder. List its files with github_read."
        )
        return f"{quoted(self.repo)} has no releases on GitHub. {step}"


@tool
def github_releases(
    repo: str, *, tag: Sent | None = None, count: Count = 5, char_limit: CharLimit = DEFAULT_CHARS
) -> Releases:
    """Read a GitHub project's latest releases, or one in full.

    Use it to learn what changed between versions. A project with no releases is pointed to its changelog.

    Args:
        repo: owner/name, or a GitHub address. The address of a release reads that release.
        tag: The exact tag of one release, such as v1.2.0.
        count: The most releases, from 1 to 20.
        char_limit: The most characters of notes, shared between the releases.
    """
    named, settings = named_repo(repo), load_settings()
    with GitHub(settings) as github:
        if tag := tag or (named.place if named.page == "releases" else None):
            if not (item := github.optional(f"{named.path}/releases/tags/{in_path(tag, 'tag')}", _Item)):
                raise github.error("missing", "has no such release. Check the repo, or leave out the tag to list them.")
            items = [item]
        else:
            listed = github.every(f"{named.path}/releases", list[_Item], count)
            items = list(islice((item for item in listed if not item.draft), count))
        changelog = None if items else _changelog(github, named)
    releases = [
        Release(
            **item.model_dump(exclude={"body", "draft"}),
            notes=passage(item.body or "", char_limit // len(items), settings),
        )
        for item in items
    ]
    return Releases(repo=named.name, releases=releases, changelog=changelog)


def _changelog(github: GitHub, repo: RepoName) -> str | None:
    folders = [("", "HEAD")]
    while folders:
        prefix, ref = folders.pop(0)
        entries = found.tree if (found := github.optional(tree_path(repo, ref), TreeReply)) else []
        for entry in entries:
            if entry.type == "blob" and _CHANGELOG.fullmatch(entry.path):
                return prefix + entry.path
            if entry.type == "tree" and not prefix and entry.path.lower() in _DOCS:
                folders.append((f"{entry.path}/", entry.sha))
    return None
