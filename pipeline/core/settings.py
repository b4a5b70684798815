"""Settings: flags first, then REFSTUDY_* variables, then a TOML file."""

import difflib
import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import platformdirs
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PositiveFloat,
    PositiveInt,
    StringConstraints,
    ValidationError,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from .caller import current_caller
from .errors import InputError
from .service_table import SERVICES
from .typed_paths import typed_path, unquoted


def comma_separated(value: Any) -> Any:
    """Read "a,b", ["a", "b"] and ["a,b"] alike. Anything else is left for validation to refuse."""
    parts = [value] if isinstance(value, str) else value
    if not isinstance(parts, list | tuple) or not all(isinstance(part, str) for part in parts):
        return value
    return [name.strip() for part in parts for name in part.split(",") if name.strip()]


Location = Annotated[
    Path,
    BeforeValidator(lambda path: typed_path(path) if isinstance(path, str | Path) else path),
    AfterValidator(Path.absolute),
]
Names = Annotated[list[str], NoDecode, BeforeValidator(comma_separated)]


def _caps(value: Any) -> Any:
    """A table, or "tavily=1000,brave=2000"."""
    pairs = dict(entry.partition("=")[::2] for entry in comma_separated(value)) if isinstance(value, str) else value
    if not isinstance(pairs, dict):
        return value
    if unknown := [name for name in pairs if name.strip().lower() not in SERVICES]:
        raise ValueError(f"{unknown[0]} is none of {', '.join(SERVICES)}")
    return {name.strip().lower(): cap for name, cap in pairs.items()}


def _tool_names(names: list[str]) -> list[str]:
    """By its own name or its command's. A typing mistake must not leave a tool on."""
    from .tool_table import TOOLS, command_name

    known = {spelling: name for name in TOOLS for spelling in (name, command_name(name), name.replace("_", "-"))}
    if unknown := [name for name in names if name.lower() not in known]:
        raise ValueError(f"there is no tool {unknown[0]}")
    return [known[name.lower()] for name in names]


class Settings(BaseSettings):
    """Made directly, it reads its arguments and the variables; `load_settings` adds the file."""

    model_config = SettingsConfigDict(env_prefix="REFSTUDY_", env_ignore_empty=True)

    home: Location = Field(default_factory=lambda: platformdirs.user_data_path("refstudy", appauthor=False))
    """The product's own folder: settings, jobs, measurements, downloads and models."""
    models_dir: Location = Field(default_factory=lambda settings: settings["home"] / "models")
    """Where downloaded models are kept."""
    allow_hosts: Names = []
    """HOST or HOST:PORT entries that are open although they are local, or although `offline` is on."""
    offline: bool = False
    """Close every host that is not allowed, typed or configured."""
    fake_ip_vpn: bool = False
    """Trust names that resolve into 198.18.0.0/15, as every name does behind Clash, Surge or sing-box."""
    cookies: Location | None = None
    """A Netscape cookies file for sites that need a login."""
    browser: str | None = None
    """The command or path of the Chrome, Chromium or Edge to use, in place of the first that is found."""
    speech_model: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)] = "openai/whisper-base"
    """A Whisper model on Hugging Face, or a folder or repository that holds a CTranslate2 one."""
    picture_model: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)] = "facebook/dinov2-small"
    """DINOv2-small on Hugging Face, or a folder that holds its model.safetensors."""
    naming_model: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)] = (
        "google/siglip-base-patch16-224"
    )
    """SigLIP-base on Hugging Face, or a folder that holds its model.safetensors."""
    sequence_fps: float = Field(default=24, ge=0.1, le=1000)
    """The frame rate of a video that is given as numbered pictures."""
    max_download_mb: PositiveInt = 4096
    """A larger download is refused."""
    max_stream_s: PositiveFloat = 90
    """A download that states no end is taken for a live stream after this long."""
    max_clone_mb: PositiveInt = 2048
    """A repository that takes more to fetch is refused."""
    max_clone_s: PositiveInt = 600
    """So is one that takes longer."""
    cache_mb: int = Field(default=8192, ge=0)
    """Past this, the downloads used longest ago are dropped."""
    measurements_mb: int = Field(default=2048, ge=0)
    """Past this, the measurements used longest ago are dropped."""

    allow_paths: Annotated[list[Location], NoDecode, BeforeValidator(comma_separated)] = []
    """Folders that an agent may name over MCP."""
    disabled_tools: Annotated[Names, AfterValidator(_tool_names)] = []
    web: bool = True
    """Off, it turns off searching, reading pages and HTTP requests."""
    level: Annotated[Literal["standard", "safe"], BeforeValidator(lambda level: str(level).lower())] = "standard"
    """Safe leaves on only what reads."""
    after_call: Annotated[Annotated[str, StringConstraints(strip_whitespace=True)] | list[str], NoDecode] = ""
    """A command that is given each tool's name and result."""
    mcp_any_method: bool = False
    """Let `http_request` use more than GET and HEAD over MCP."""
    mcp_wait_s: PositiveFloat = 45
    """After this, a slow call over MCP answers that it is still running."""
    service_timeout_s: PositiveFloat = 15
    monthly_caps: Annotated[dict[str, Annotated[int, Field(ge=0)]], NoDecode, BeforeValidator(_caps)] = {}
    """Credits by service."""
    contact: Annotated[str, StringConstraints(strip_whitespace=True, max_length=200, pattern=r"^[!-'*-~]*$")] = ""
    """Your email or web address, told to Wikidata alone, which then allows 200 calls a minute in place of 10."""
    outside_resources: bool = True
    """Off, `free_resources` finds nothing from outside, for projects that may use only their own."""
    model: Annotated[str, StringConstraints(strip_whitespace=True)] = ""
    """The language model that plans and writes research, at REFSTUDY_MODEL_URL."""
    research_max_pages: int = Field(default=12, ge=1, le=100)
    research_max_s: PositiveFloat = 180
    research_runs_a_day: int = Field(default=50, ge=0)
    urls: Annotated[dict[str, str], NoDecode] = Field(default={}, repr=False)
    """Where services were moved to, from REFSTUDY_<SERVICE>_URL and <service>_url in the file."""

    @field_validator(
        "offline", "fake_ip_vpn", "web", "level", "mcp_any_method", "outside_resources", "browser", mode="before"
    )
    @classmethod
    def _as_meant(cls, value: Any) -> Any:
        """Windows' `set NAME="value" && command` keeps the quotes, and the space after them."""
        return unquoted(value) if isinstance(value, str) else value

    @property
    def saved_dir(self) -> Path:
        return self.home / "saved"

    @property
    def file(self) -> Path:
        return self.home / "settings.toml"

    @property
    def templates_dir(self) -> Path:
        return self.cache_dir / "templates"

    @property
    def cache_dir(self) -> Path:
        return self.home / "cache"

    @property
    def jobs_dir(self) -> Path:
        return self.home / "jobs"

    @property
    def measurements_dir(self) -> Path:
        return self.home / "measurements"

    @property
    def locks_dir(self) -> Path:
        return self.home / "locks"


def load_settings(**flags: Any) -> Settings:
    """The settings in force. A flag that is None was not given; `allow_host` and `allow_path` add to their lists."""
    given = {name: value for name, value in (*current_caller().flags.items(), *flags.items()) if value is not None}
    hosts, paths = given.pop("allow_host", []), given.pop("allow_path", [])
    origins = {name: f"--{name.removeprefix('sequence_').replace('_', '-')}" for name in given}
    settings = _validated(given, origins)
    in_file = _read_file(settings.file)
    urls = {name: os.environ.get(f"REFSTUDY_{name.upper()}_URL") or in_file.get(f"{name}_url") for name in SERVICES}
    unset = Settings.model_fields.keys() - settings.model_fields_set
    if in_file := {name: value for name, value in in_file.items() if name in unset}:
        settings = _validated(in_file | given, {name: f"{name} in {settings.file}" for name in in_file} | origins)
    if hosts:
        settings.allow_hosts += comma_separated(hosts)
    if paths:
        settings.allow_paths += [typed_path(path).absolute() for path in paths]
    vars(settings)["urls"] = {name: str(url).strip() for name, url in urls.items() if url}  # may hold a password
    return settings


def _validated(values: Mapping[str, Any], origins: Mapping[str, str]) -> Settings:
    try:
        return Settings(**values)
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        origin = origins.get(name, f"REFSTUDY_{name.upper()}")
        reason = problem["msg"].replace("Input", "it", 1).removeprefix("Value error, ")
        raise InputError(f"{origin} cannot be {problem['input']!r}: {reason}. Correct or remove it.") from error


def _read_file(path: Path) -> dict[str, Any]:
    if not path.is_file():
        return {}
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        raise InputError(f"{path} is not UTF-8 text. Save it again as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise InputError(
            f"{path} is not valid TOML: {error}. Write name = value, with text and paths in 'single quotes'."
        ) from error
    except RecursionError:
        raise InputError(f"{path} nests too deeply to be settings. Write name = value on each line.") from None
    values = {key.lower().replace("-", "_"): value for key, value in table.items() if value != ""}
    known = [name for name in Settings.model_fields if name not in ("home", "urls")]
    for name, value in values.items():
        if name == "home":
            raise InputError(f"{path} cannot move the folder that holds it. Remove home and set REFSTUDY_HOME.")
        if name not in known and name not in (urls := [f"{service}_url" for service in SERVICES]):
            meant = difflib.get_close_matches(name, known + urls, n=1)
            advice = f"Did you mean {meant[0]}?" if meant else f"The settings are: {', '.join(known)}."
            raise InputError(f"{path} has an unknown setting, {name!r}. {advice}")
        if name in ("cookies", "models_dir") and isinstance(value, str):
            values[name] = path.parent / typed_path(value)
        if name == "allow_paths" and isinstance(folders := comma_separated(value), list):
            values[name] = [path.parent / typed_path(str(folder)) for folder in folders]
    return values
