"""Checks this installation by using its parts, and says how to fix what is wrong. Only `live` opens a connection."""

import platform
import shutil
import tempfile
from collections.abc import Callable
from datetime import date
from functools import partial
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from typing import Literal

from ...briefs.aspects import VOCABULARIES
from ...briefs.models.base import Model
from ...briefs.models.brief import Kind
from ..core.errors import InputError, RefstudyError
from ..core.installer import install_command, update_ytdlp_command
from ..core.progress import Progress, no_progress
from ..core.settings import Settings, load_settings
from ..models.built_model import BuiltModel
from ..models.naming_model import NAMING_MODEL, picture_embedder
from ..models.picture_model import PICTURE_MODEL, picture_encoder
from ..source.kinds import KINDS

Status = Literal["ok", "skipped", "warning", "failed"]
Verdict = tuple[Status, str]

_DECODERS = {"H.264": "h264", "HEVC": "hevc", "VP9": "vp9", "AV1": "libdav1d", "AAC": "aac", "Opus": "opus"}
_YT_DLP_STALE_DAYS = 30  # YouTube has turned away a release that was 45 days old
_REINSTALL = " Install refstudy again in a new environment, and report this if it stays."
_LOW_DISK_BYTES = 1e9  # a download and the speech model may not both fit


class Check(Model):
    name: str
    status: Status
    detail: str
    """What was found and, unless it is ok, the fix."""


class Checkup(Model):
    checks: list[Check]


def check_installation(*, live: bool = False) -> Checkup:
    """Check this installation, and say how to fix what is wrong.

    Args:
        live: Also call each service that is set up, once. A paid one counts that as a search.
    """
    checks = [
        _run("Python", _python),
        _run("Decoders", _decoders, "av"),
        _run("yt-dlp", _yt_dlp, "yt-dlp"),
        _run("JS runtime", _js_runtime, "deno yt-dlp-ejs"),
        _run("git", _git),
        _run("Keyring", _keyring, "keyring"),
        _run("MCP server", _mcp_server, "mcp"),
        _run("Settings", lambda: _settings(load_settings())),
    ]
    if checks[-1].status != "failed":
        settings = load_settings()
        checks += [
            _run("Home folder", lambda: _home(settings.home)),
            _run("Browser", lambda: _browser(settings), "playwright"),
            _run("Speech model", lambda: _speech_model(settings), "faster-whisper ctranslate2"),
            _run("Picture model", lambda: _built_model(PICTURE_MODEL, picture_encoder, settings), "onnx onnxruntime"),
            _run("Naming model", lambda: _built_model(NAMING_MODEL, picture_embedder, settings), "onnx onnxruntime"),
        ]
        by_name = {check.name: check for check in checks}
        for kind, record in KINDS.items():
            needed = by_name[record.needs_check] if record.needs_check else None
            checks.append(_run(VOCABULARIES[kind].nouns[0].capitalize(), partial(_self_test, kind, settings, needed)))
        if live:
            checks += check_services(settings)
    return Checkup(checks=checks)


def check_services(settings: Settings) -> list[Check]:
    from ..core.threads import in_parallel
    from ..net.guard import RefusedAddressError
    from ..services.api import ServiceError
    from .live_checks import LIVE_CHECKS

    def verdict(name: str) -> Verdict:
        try:
            LIVE_CHECKS[name](settings)
        except ServiceError as error:
            return "skipped" if error.trouble == "setup" else "failed", str(error)
        except RefusedAddressError as error:
            return "skipped" if settings.offline else "failed", str(error)
        return "ok", "answers"

    return in_parallel(lambda name: _run(name, lambda: verdict(name)), LIVE_CHECKS)


def _run(name: str, check: Callable[[], Verdict], packages: str = "") -> Check:
    try:
        status, detail = check()
    except RefstudyError as error:
        status, detail = "failed", str(error)
    except Exception as error:  # a broken native library can raise anything
        fix = f" Run: {install_command(f'--force-reinstall {packages}')}" if packages else _REINSTALL
        status, detail = "failed", f"{str(error).rstrip('.')}.{fix}"
    return Check(name=name, status=status, detail=detail)


def _python() -> Verdict:
    return (
        "ok",
        f"{platform.python_version()} on {platform.system()} {platform.machine()}, refstudy {version('refstudy')}",
    )


def _decoders() -> Verdict:
    import av

    if missing := [name for name, codec in _DECODERS.items() if codec not in av.codecs_available]:
        return (
            "failed",
            f"PyAV lacks {', '.join(missing)}. Run: {install_command('--force-reinstall --only-binary av av')}",
        )
    return "ok", f"{', '.join(_DECODERS)} (PyAV {av.__version__})"


def _self_test(kind: Kind, settings: Settings, needed: Check | None = None) -> Verdict:
    from .self_test import self_test

    if needed and needed.status != "ok":
        return "skipped", f"See the line for {needed.name}."
    return "ok", self_test(kind, settings)


def _mcp_server() -> Verdict:
    import_module("..mcp.server", __package__)
    return "ok", f"loads (mcp {version('mcp')})"


def _yt_dlp() -> Verdict:
    from yt_dlp.version import __version__ as released

    import_module("..ingest.video.link.extracted", __package__)  # it builds on parts that yt-dlp's releases move

    age_days = (date.today() - date(*map(int, released.split(".")[:3]))).days
    if age_days > _YT_DLP_STALE_DAYS:
        step = f"If a link fails, run: {update_ytdlp_command()}"
        return "warning", f"{released} is {age_days} days old, and video sites change often. {step}"
    return "ok", released


def _js_runtime() -> Verdict:
    import subprocess

    from deno import find_deno_bin

    answer = subprocess.run([find_deno_bin(), "--version"], capture_output=True, text=True, check=True, timeout=30)
    return "ok", f"Deno {answer.stdout.split()[1]} with yt-dlp-ejs {version('yt-dlp-ejs')}, for YouTube"


def _git() -> Verdict:
    from ..ingest.repo.git_command import git_version

    try:
        return "ok", git_version()
    except RefstudyError as error:  # only repositories need it
        return "warning", str(error)


def _keyring() -> Verdict:
    from keyring.errors import KeyringError

    from ..services import keys

    try:
        places = [f"{name} ({place})" for name in keys.KEYED if (place := keys.where_key_is(name))]
        found = f"Keys: {', '.join(places) or 'none'}"
        if not (backend := keys.system_keyring()):
            return "warning", f"There is no system keyring, so set keys as variables such as TAVILY_API_KEY. {found}."
        backend.get_password("refstudy", "doctor")  # elsewhere a locked keyring passes for an empty one
    except KeyringError as error:
        return "warning", f"The keyring cannot be read ({type(error).__name__}). Unlock it, or set keys as variables."
    return "ok", f"{backend.name}. {found}"


def _settings(settings: Settings) -> Verdict:
    from ..net.guard import Guard
    from ..net.urls import HIDDEN

    Guard.from_settings(settings)  # refuses a malformed allowed host
    if settings.cookies and not settings.cookies.is_file():
        return "failed", f"There is no cookies file {settings.cookies}. Correct or remove the cookies setting."
    shown = settings.model_copy(update={"after_call": HIDDEN})  # a command may hold a password
    values = ", ".join(f"{name}={value}" for name, value in shown if name in settings.model_fields_set)
    return "ok", f"{settings.file}{'' if settings.file.exists() else ' (not made)'}; {values or 'all defaults'}"


def _home(home: Path) -> Verdict:
    try:
        home.mkdir(parents=True, exist_ok=True)
        tempfile.NamedTemporaryFile(dir=home).close()
    except OSError as error:
        return "failed", f"{home} cannot be written to: {error.strerror}. Set REFSTUDY_HOME to another folder."
    free_bytes = shutil.disk_usage(home).free
    detail = f"{home}, with {free_bytes / 1e9:.1f} GB free"
    return ("warning", f"{detail}. Run: refstudy jobs prune") if free_bytes < _LOW_DISK_BYTES else ("ok", detail)


def _browser(settings: Settings) -> Verdict:
    from ..browser.launch import browser_version

    try:
        return "ok", browser_version(settings.model_copy(update={"offline": True}))
    except InputError:
        raise
    except RefstudyError as error:  # only sites need one, and the first may still download it
        return "warning", str(error)


def _speech_model(settings: Settings) -> Verdict:
    import numpy as np

    from ...analyzers.sound.whisper import UnusableModelError, load_whisper
    from ..models.whisper import installed_speech_model

    folder = installed_speech_model(settings)
    if folder is None:
        when = (
            "Study a clip with speech once without --offline"
            if settings.offline
            else "The first clip with speech will fetch it"
        )
        return "warning", f"{settings.speech_model} is not downloaded yet. {when}."
    try:
        whisper = load_whisper(folder)
    except UnusableModelError as error:
        return "failed", str(error)
    whisper.read([whisper.encode(np.zeros(1, np.float32), 2)], ["en"], [1])  # silence, to make it run
    return "ok", f"{settings.speech_model}, in {folder}"


def _built_model(model: BuiltModel, load: Callable[[Settings, Progress], object], settings: Settings) -> Verdict:
    folder = model.installed_folder(settings)
    if folder is None:
        when = "Study a video once without --offline" if settings.offline else "The first video will fetch it"
        return "warning", f"{model.name(settings)} is not ready yet. {when}."
    load(settings, no_progress)
    return "ok", f"{model.name(settings)}, in {folder}"
