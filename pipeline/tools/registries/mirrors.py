"""Where the user's own set-up keeps npm and Python packages, and the credentials for those places."""

import configparser
import os
import re
import shutil
import subprocess
import sys
from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs

from ...errors import InputError
from ...net.fetch import Fetched
from ...net.guard import Guard
from ...net.urls import basic_authorization, endpoint_of, without_credentials
from ...settings import Settings
from ..api import Api, ServiceError

_NPM_S = 10
_VARIABLE = re.compile(r"\$\{([^${}?]+)\??\}")


@dataclass(frozen=True)
class Mirror:
    service: str
    url: str
    headers: dict[str, str] = field(repr=False)

    def api(self, settings: Settings, url: str | None = None) -> Api:
        """`url` is another path at the same place."""
        return Api(self.service, settings.model_copy(update={"urls": {}}), _explain, url=url or self.url)


def is_own(registry: str, settings: Settings) -> bool:
    """Whether the user chose where it is, so that it may hold names that are not public."""
    if registry == "npm":
        return bool(_chosen_npm(settings, _npm_config(), ""))
    return bool(_chosen_python(settings) if registry == "pypi" else settings.urls.get(registry))


def _chosen_npm(settings: Settings, config: dict[str, str], name: str) -> str | None:
    scoped = config.get(f"{name.partition('/')[0]}:registry") if name.startswith("@") else None
    return scoped or settings.urls.get("npm") or config.get("registry")


def _chosen_python(settings: Settings) -> str | None:
    variables = (os.environ.get(name) for name in ("UV_DEFAULT_INDEX", "UV_INDEX_URL", "PIP_INDEX_URL"))
    return settings.urls.get("pypi") or next(filter(None, variables), None) or _pip_index()


def npm_mirror(settings: Settings, name: str) -> Mirror | None:
    config = _npm_config()
    chosen = _chosen_npm(settings, config, name)
    if not (url := chosen or _ask_npm()):
        return None
    return _mirror("npm", url, settings, bool(chosen), _npm_authorization(config, without_credentials(url)))


def python_mirror(settings: Settings) -> Mirror:
    if chosen := _chosen_python(settings):
        return _mirror("pypi", re.sub(r"^[\w.-]+=", "", chosen.strip()), settings, True)  # uv allows name=address
    from pypi_simple import PYPI_SIMPLE_ENDPOINT

    return _mirror("pypi", PYPI_SIMPLE_ENDPOINT, settings, False)


def _mirror(service: str, url: str, settings: Settings, chosen: bool, authorization: str | None = None) -> Mirror:
    endpoint = endpoint_of(url)
    if settings.offline and not chosen:  # a client's default is not an address that the user opened
        Guard.from_settings(settings).check(endpoint)
    authorization = basic_authorization(url) or authorization
    headers = {"Authorization": authorization} if authorization else {}
    return Mirror(service, without_credentials(url).rstrip("/"), headers)


def _explain(api: Api, reply: Fetched) -> ServiceError | None:
    if reply.status in (401, 403):
        place = "your own .npmrc" if api.name == "npm" else "the index's address"
        return api.error("key", f"denied access (HTTP {reply.status}). Check the credentials in {place}.")
    if reply.status in (405, 501):
        return api.error("missing", "does not serve that route. Check its address.")
    return None


def _npm_config() -> dict[str, str]:
    variables = {
        name[11:] if name[11:].startswith("//") else name[11:].lower(): value
        for name, value in sorted(os.environ.items())
        if name.lower().startswith("npm_config_") and value
    }
    own = _npmrc(Path(variables.get("userconfig") or Path.home() / ".npmrc"))
    own = {name: _VARIABLE.sub(lambda match: os.environ.get(match[1], ""), value) for name, value in own.items()}
    folders = [Path.cwd(), *Path.cwd().parents]
    root = next((folder for folder in folders if (folder / "package.json").is_file()), folders[0])
    # A cloned project's file could otherwise send any variable to a host of its choice.
    project = {name: value for name, value in _npmrc(root / ".npmrc").items() if not _VARIABLE.search(value)}
    return own | project | variables


def _npmrc(path: Path) -> dict[str, str]:
    text = path.read_text(encoding="utf-8-sig", errors="replace") if path.is_file() else ""
    pairs = (re.sub(r"(^|\s)[;#].*", "", line).partition("=") for line in text.splitlines())
    return {name.strip().strip("\"'"): value.strip().strip("\"'") for name, equals, value in pairs if equals}


def _npm_authorization(config: dict[str, str], url: str) -> str | None:
    """As npm does it: from the longest //host/path that the address begins with."""
    place = "//" + url.partition("://")[2].rstrip("/")
    while place.strip("/"):
        for prefix in (f"{place}/:", f"{place}:"):
            if token := config.get(f"{prefix}_authToken"):
                return f"Bearer {token}"
            if pair := config.get(f"{prefix}_auth"):
                return f"Basic {pair}"
            with suppress(KeyError, ValueError):
                user, password = config[f"{prefix}username"], b64decode(config[f"{prefix}_password"])
                return "Basic " + b64encode(f"{user}:".encode() + password).decode()
        place = place.rpartition("/")[0]
    return None


def _ask_npm() -> str | None:
    if program := shutil.which("npm"):
        with suppress(OSError, subprocess.SubprocessError):
            command = [program, "config", "get", "registry", "--global", "--no-update-notifier"]
            done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_NPM_S, check=True)
            return done.stdout.decode(errors="replace").strip() or None
    return None


def _pip_index() -> str | None:
    """From pip's files, in pip's order: later ones win."""
    named = os.environ.get("PIP_CONFIG_FILE")
    if named == os.devnull:
        return None
    folders = [*platformdirs.site_config_dir("pip", False, multipath=True).split(os.pathsep), "/etc"]
    if not (named and Path(named).exists()):
        home = Path.home()
        folders += [home / ".pip", home / "pip", home / ".config" / "pip"]
        folders.append(platformdirs.user_config_dir("pip", False, roaming=True))
    folders.append(os.environ.get("VIRTUAL_ENV") or sys.prefix)
    files = [Path(folder) / ("pip.ini" if os.name == "nt" else "pip.conf") for folder in folders]
    config = configparser.RawConfigParser(strict=False)
    config.optionxform = lambda optionstr: optionstr.lower().replace("_", "-")
    for path in [*files, *([Path(named)] if named else [])]:
        try:
            config.read(path, encoding="utf-8-sig")
        except (configparser.Error, UnicodeError):  # its message would quote the line, password and all
            raise InputError(f"{path} cannot be read as pip's settings. Correct it, or set PIP_INDEX_URL.") from None
    return config.get("install", "index-url", fallback=None) or config.get("global", "index-url", fallback=None)
