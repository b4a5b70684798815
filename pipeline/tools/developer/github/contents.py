"""A repository's outline, or one of its files."""

import re
from dataclasses import replace
from typing import Literal, cast

from pydantic import Base64Bytes

from .....briefs.models.base import Model
from .....briefs.quoting import one_line, quoted
from ....core.service_table import SERVICES
from ....core.settings import load_settings
from ....core.threads import started
from ....core.tool import DATA_NOTICE, Result, tool
from ....net.body import decoded
from ....net.fetch import Fetched
from ....services.api import Api, ServiceError
from ...saved import DEFAULT_CHARS, CharLimit, Passage, passage
from ...search.hits import Sent
from .client import GitHub, reset_of
from .names import RepoName, in_path, named_repo
from .repositories import Repository
from .tree import TreeReply, all_files, tree_path

_LFS_POINTER = re.compile(rb"version https://git-lfs\.github\.com/spec/v1\r?\n(?:.*\n){1,10}size (\d{1,18})\s*")
_SNIFFED_CHARS = 8000  # git looks as far for a NUL
_MOST_REF_PARTS = 5
_BASE64 = cast(type[bytes], Base64Bytes)


class RepoOverview(Model):
    repository: Repository
    ref: str
    readme: Passage | None
    file_count: int
    files: Passage
    """A path a line."""

    def described(self) -> str:
        about = self.repository
        extras = {"Ref": self.ref, "Site": about.homepage, "Topics": ", ".join(about.topics)}
        parts = [
            "\n".join([about.described(), *(f"{name}: {quoted(said, 400)}" for name, said in extras.items() if said)]),
            f"## README\n{self.readme.text()}" if self.readme else "There is no README.",
            f"## {self.file_count:,} files\n{self.files.text()}" if self.file_count else "No files are listed.",
        ]
        return "\n\n".join(parts)


class File(Model):
    url: str
    kind: Literal["text", "binary", "lfs"]
    size_bytes: int
    body: Passage | None = None

    def described(self) -> str:
        head = f"{quoted(self.url)}, {self.size_bytes:,} bytes"
        if self.body:
            return f"{head}:\n{self.body.text()}"
        return f"{head}, is {'kept in Git LFS' if self.kind == 'lfs' else 'binary'}. Download it from that page."


class Contents(Result):
    outline: RepoOverview | None = None
    file: File | None = None
    gaps: list[str] = []

    def text(self) -> str:
        return "\n\n".join([DATA_NOTICE, *self.gaps, *(part.described() for part in (self.outline, self.file) if part)])

    def shortfalls(self) -> list[str]:
        return self.gaps


@tool
def github_read(
    repo: str, *, path: Sent | None = None, ref: Sent | None = None, char_limit: CharLimit = DEFAULT_CHARS
) -> Contents:
    """Read a GitHub repository's outline, or one of its files.

    Without a path it gives the metadata, the README and every file's path. A public repository needs no token.

    Args:
        repo: owner/name, or a GitHub address. The address of a file reads that file.
        path: A file's path from the top of the repository.
        ref: A branch, tag or commit, in place of the default branch.
        char_limit: The most characters of the file, or of the README and of the list of files.
    """
    named = named_repo(repo)
    with GitHub(load_settings()) as github:
        if named.page == "blob" and named.place and not path:
            if not ref:
                return Contents(file=_file(github, named, in_path(named.place, "address"), char_limit))
            path = named.place.removeprefix(_pasted_ref(github, named))
        ref = ref or _pasted_ref(github, named)
        if path and path not in (".", "/", "./"):
            place = f"{in_path(ref or 'HEAD', 'ref')}/{in_path(path, 'path')}"
            return Contents(file=_file(github, named, place, char_limit))
        return _outline(github, named, ref, char_limit)


def _pasted_ref(github: GitHub, repo: RepoName) -> str:
    """A branch's name may hold slashes, so GitHub is asked where it ends."""
    parts = repo.place.split("/")
    starts = ("/".join(parts[:count]) for count in range(1, min(len(parts), _MOST_REF_PARTS)))
    return next((start for start in starts if github.optional(tree_path(repo, start), TreeReply)), repo.place)


def _outline(github: GitHub, repo: RepoName, ref: str, char_limit: int) -> Contents:
    about = github.get(repo.path, Repository)
    repo = replace(repo, name=named_repo(about.full_name).name)  # saves a redirect a call after a renaming
    asked = started(lambda: github.optional(f"{repo.path}/readme", _BASE64, at="content", params={"ref": ref or None}))
    try:
        files, gaps = all_files(github, repo, ref or about.default_branch)
    except ServiceError as error:
        if error.trouble == "missing" and ref:
            raise github.error("missing", "has no such branch, tag or commit there. Check the ref.") from None
        files, gaps = [], [] if error.trouble == "missing" else [f"The files could not be listed. {error}"]
    try:
        readme = None if (content := asked.result()) is None else decoded(content)
    except ServiceError as error:
        readme, gaps = "", [*gaps, f"The README could not be read. {error}"]
    paths = "\n".join(file if file.isprintable() else one_line(file) for file in files)
    outline = RepoOverview(
        repository=about,
        ref=ref or about.default_branch,
        readme=None if readme is None else passage(readme, char_limit, github.settings),
        file_count=len(files),
        files=passage(paths, char_limit, github.settings),
    )
    return Contents(outline=outline, gaps=gaps)


def _explain_raw(api: Api, reply: Fetched) -> None:
    if reply.status == 404:
        raise api.error(
            "missing",
            "have no such file (HTTP 404). Leave out the path to list the files; a private one needs a valid token.",
        )
    if reply.status == 429:
        raise api.error("rate", f"are limiting the rate of calls. {reset_of(reply)} A token may not help here.")


def shares_token(api_url: str, raw_url: str) -> bool:
    """Both are GitHub's own or both were moved: a token for one installation never goes to another."""
    return (api_url == SERVICES["github"].url) == (raw_url == SERVICES["github_raw"].url)


def _file(github: GitHub, repo: RepoName, place: str, char_limit: int) -> File:
    with Api("github_raw", github.settings, _explain_raw) as raw:
        headers = github.authorization if shares_token(github.url, raw.url) else {}
        reply = raw.send("GET", f"/{repo.name}/{place}", headers=headers)
        if reply.headers.get("Content-Type", "").startswith("text/html"):  # even HTML files come as plain text
            raise raw.error("reply", "sent a web page in place of the file. Check their address and any proxy.")
    url = f"https://github.com/{repo.name}/blob/{place}"
    if pointer := _LFS_POINTER.fullmatch(reply.body):
        return File(url=url, kind="lfs", size_bytes=int(pointer[1]))
    text = decoded(reply.body)
    if "\0" in text[:_SNIFFED_CHARS]:
        return File(url=url, kind="binary", size_bytes=len(reply.body))
    return File(url=url, kind="text", size_bytes=len(reply.body), body=passage(text, char_limit, github.settings))
