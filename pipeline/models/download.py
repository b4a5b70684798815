"""Fetches a model from Hugging Face through the address guard."""

import hashlib
import os
import shutil
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO

import httpx
from pydantic import BaseModel, Field, ValidationError
from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_exponential

from ..core.errors import InputError
from ..core.progress import Progress, no_progress
from ..core.settings import Settings
from ..net.client import guarded_client
from ..net.guard import Guard
from ..net.urls import public_text
from .errors import ModelError
from .unused import Unused

_HUB = "https://huggingface.co"
PINNED_COMMITS = {
    "openai/whisper-base": "e37978b90ca9030d5170a5c07aadb050351a65bb",
    "facebook/dinov2-small": "ed25f3a31f01632728cabb09d1542f84ab7b0056",
    "google/siglip-base-patch16-224": "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed",
}
_LISTING_TIMEOUT = httpx.Timeout(15, connect=5)
_FILE_TRIES = 10
_PAUSE = wait_exponential(0.5, max=8)


class _LargeFile(BaseModel):
    sha256: str


class _File(BaseModel):
    rfilename: str
    lfs: _LargeFile | None = None


class _Repository(BaseModel):
    sha: str = Field(pattern="^[0-9a-f]{40}$")
    siblings: list[_File]


@dataclass(frozen=True)
class HubModel:
    name: str
    """Its repository."""
    use: str
    """As in "the speech model" and REFSTUDY_SPEECH_MODEL."""
    own_folder: str
    """What a folder of the user's must hold to stand in for it."""
    files: Callable[[Collection[str]], Sequence[str]]
    """Those to fetch, of the files that the repository lists."""
    prepare: Callable[[Path], Path]
    """From the folder of fetched files, the folder to keep: that one, or one made inside it."""
    listing_tries: int
    """Few, so that a study with no network is not held up."""
    unused: Unused | None = None

    @property
    def variable(self) -> str:
        return f"REFSTUDY_{self.use.upper()}_MODEL"

    def error(self, what: str, remedy: str) -> ModelError:
        return ModelError(
            f"The {self.use} model {self.name} {what}. {remedy}, "
            f"or set {self.variable} to a folder that holds {self.own_folder}."
        )


def download(model: HubModel, folder: Path, settings: Settings, progress: Progress) -> None:
    """Makes `folder`, whole or not at all. What an interrupted download fetched waits beside it for the next."""
    if settings.offline:
        raise model.error("has not been downloaded, and --offline is on", "Run once without it")
    scratch = folder.with_name(f"{folder.name}.partial")
    try:
        fetched = _fetch(model, settings, scratch, progress)
        progress(f"Preparing the {model.use} model", 0, None)
        model.prepare(fetched).rename(folder)
    except (ModelError, OSError):
        shutil.rmtree(scratch, ignore_errors=True)
        raise
    except (httpx.HTTPError, InputError, ValidationError) as error:
        if isinstance(error, httpx.HTTPStatusError):
            cause = f"the hub answered {error.response.status_code}"
        else:
            cause = "the hub's reply was not understood" if isinstance(error, ValidationError) else str(error)
        raise model.error(
            f"could not be downloaded ({public_text(cause) or 'no answer'})",
            "Check its name and the connection and try again",
        ) from error
    shutil.rmtree(scratch, ignore_errors=True)


def _fetch(model: HubModel, settings: Settings, scratch: Path, progress: Progress) -> Path:
    """Returns the folder in `scratch` that holds the files. It is named after their commit, so that none is mixed."""
    mirror = os.environ.get("HF_ENDPOINT")
    hub = (mirror or _HUB).rstrip("/")
    pinned = PINNED_COMMITS.get(model.name)
    listing = f"{hub}/api/models/{model.name}" + (f"/revision/{pinned}" if pinned else "")

    def retrying(tries: int) -> Retrying:
        return Retrying(
            stop=stop_after_attempt(tries),
            wait=_PAUSE,
            retry=retry_if_exception(_may_pass),
            before_sleep=lambda _: progress(f"Trying the {model.use} model's download again", 0, None),
            reraise=True,
        )

    with guarded_client(Guard.from_settings(settings).opened_for_service(hub, configured=bool(mirror))) as client:
        reply = retrying(model.listing_tries)(
            lambda: client.get(listing, params={"blobs": "true"}, timeout=_LISTING_TIMEOUT).raise_for_status()
        )
        repository = _Repository.model_validate_json(reply.content)
        files = {file.rfilename: file.lfs for file in repository.siblings}
        wanted = model.files(files)
        if pinned and model.unused:  # a mirror may list no digests
            files[model.unused.file] = _LargeFile(sha256=model.unused.file_sha256)
        folder = scratch / (pinned or repository.sha)
        folder.mkdir(parents=True, exist_ok=True)
        for file in wanted:
            url = f"{hub}/{model.name}/resolve/{folder.name}/{file}"
            retrying(_FILE_TRIES)(_save, client, url, folder / file, files[file], model, settings, progress)
    return folder


def _may_pass(error: BaseException) -> bool:
    if isinstance(error, httpx.HTTPStatusError):
        return error.response.status_code in (408, 429) or error.response.is_server_error
    return isinstance(error, httpx.TransportError)


def _save(
    client: httpx.Client,
    url: str,
    path: Path,
    listed: _LargeFile | None,
    model: HubModel,
    settings: Settings,
    progress: Progress,
) -> None:
    """Resumes only a file whose SHA-256 is listed, since nothing else shows that the pieces fit."""
    unused = model.unused if model.unused and listed and listed.sha256 == model.unused.file_sha256 else None
    if unused and not (path.exists() and path.stat().st_size >= unused.end):
        _pass_over(client, url, path, unused)
    kept = path.stat().st_size if listed and path.exists() else 0
    headers = {"Range": f"bytes={kept}-", "Accept-Encoding": "identity"} if kept else {}
    with client.stream("GET", url, headers=headers) as reply:
        if not (kept and reply.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE):  # else all is there
            is_rest = reply.raise_for_status().status_code == httpx.codes.PARTIAL_CONTENT
            with path.open("ab" if kept and is_rest else "wb") as file:
                skipped = unused.end - unused.start if unused and is_rest else 0
                _write(reply, file, skipped, model, settings, progress if path.stem == "model" else no_progress)
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
        if not listed or digest in (listed.sha256, unused and unused.zeroed_sha256):
            return
    path.unlink()
    if not kept:
        raise httpx.DecodingError(f"{path.name} arrived damaged")
    # The fault may lie in the piece that was kept.
    _save(client, url, path, listed, replace(model, unused=None), settings, progress)


def _pass_over(client: httpx.Client, url: str, path: Path, unused: Unused) -> None:
    """Writes the file as far as the end of the unused bytes, so that the rest is fetched as if it were resumed."""
    headers = {"Range": f"bytes=0-{unused.start - 1}", "Accept-Encoding": "identity"}
    with client.stream("GET", url, headers=headers) as reply, path.open("wb") as file:
        file.write(next(reply.raise_for_status().iter_bytes(unused.start), b""))
        file.truncate(unused.end)


def _write(
    reply: httpx.Response, file: IO[bytes], skipped: int, model: HubModel, settings: Settings, progress: Progress
) -> None:
    done = file.tell() - skipped
    total = done + int(reply.headers["content-length"]) if "content-length" in reply.headers else None
    for chunk in reply.iter_bytes(1 << 18):
        if max(total or 0, done) > settings.max_download_mb * 1_000_000:
            raise ModelError(
                f"The {model.use} model {model.name} is larger than {settings.max_download_mb} MB. "
                "Raise REFSTUDY_MAX_DOWNLOAD_MB, or choose a smaller model."
            )
        done += file.write(chunk)
        progress(f"Downloading the {model.use} model (once)", done, total)
