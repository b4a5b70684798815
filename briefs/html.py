"""brief.html: one page that opens from disk and asks nothing of the network."""

import base64
import hashlib
import re
from collections.abc import Sequence
from functools import cache
from itertools import groupby
from pathlib import Path, PureWindowsPath

import jinja2
from markupsafe import Markup

from . import phrasing
from .advise import advise
from .aspects import CLOSENESS_MEANINGS, aspect_label
from .models.brief import Brief, Closeness, Wish
from .quoting import one_line
from .writers import writers_of

_TEMPLATES = Path(__file__).parent / "templates"
_HEX = re.compile(r"(?<![\w&])(#[0-9a-f]{6}(?:[0-9a-f]{2})?)\b")
_JOB_FILE = re.compile(r"(?<![\w/.-])((?:pictures|exports)(?:/[\w-]+)+(?:\.[a-z0-9]+)+)", re.ASCII)


def _marked(pattern: re.Pattern[str], markup: str, text: str) -> Markup:
    """Escapes the text, and sets what the pattern's one group finds in the markup."""
    return Markup("").join(
        Markup(markup).format(part) if at % 2 else part for at, part in enumerate(pattern.split(text))
    )


def swatched(text: str) -> Markup:
    """Puts a swatch before each colour."""
    return _marked(_HEX, '<span class="hex"><i style="background:{0}"></i>{0}</span>', text)


def coded(text: str) -> Markup:
    """Renders as code what our sentences put in backticks, as Markdown does, and escapes the rest."""
    return Markup("").join(
        Markup("<code>%s</code>") % swatched(part) if at % 2 else swatched(part)
        for at, part in enumerate(text.split("`"))
    )


def linked(evidence: str) -> Markup:
    """Links the job's own files."""
    return _marked(_JOB_FILE, '<a href="{0}">{0}</a>', evidence)


def without_folder(source: str) -> str:
    """Pages are handed on, so they name a local source by its last part alone."""
    return source if "://" in source and not source.startswith("file:") else PureWindowsPath(source).name or source


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    numbers = (phrasing.clock, phrasing.seconds, phrasing.percent, phrasing.number, phrasing.px)
    for phrase in (*numbers, aspect_label, one_line, coded, swatched, linked, without_folder):
        environment.filters[phrase.__name__] = phrase
    environment.tests["hex"] = re.compile("#[0-9a-f]{6}").fullmatch
    return environment


def keep_compiled_pages(folder: Path) -> None:
    """Keeps the templates' bytecode there for later processes, which spares each 30 ms."""
    folder.mkdir(parents=True, exist_ok=True)
    _environment().bytecode_cache = jinja2.FileSystemBytecodeCache(str(folder))


def prepare_page(name: str) -> None:
    """Compiles its template and those that it extends, for a caller that has time to spare before it is needed."""
    for template in (name, "page", "shell"):
        _environment().get_template(f"{template}.html.j2")


def _assets(*names: str) -> str:
    """Not every kind's page has a script."""
    return "\n".join(path.read_text(encoding="utf-8") for name in names if (path := _TEMPLATES / name).exists())


def render_page(name: str, closeness: Closeness, **variables: object) -> str:
    """Renders the template of that name, with its own stylesheet and script inside it."""
    script = _assets("page.js", f"{name}.js")
    return (
        _environment()
        .get_template(f"{name}.html.j2")
        .render(
            style=Markup(_assets("page.css", f"{name}.css")),
            script=Markup(script),
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
            meaning=CLOSENESS_MEANINGS[closeness],
            **variables,
        )
    )


def brief_html(brief: Brief, exports: Sequence[str], on_board: bool = False) -> str:
    wish = Wish(**{name: getattr(brief, name) for name in Wish.model_fields})
    levels = [
        brief if level == brief.closeness else advise(brief, wish.model_copy(update={"closeness": level}))
        for level in CLOSENESS_MEANINGS
    ]
    return render_page(
        brief.kind,
        brief.closeness,
        brief=brief,
        levels=levels,
        meanings=CLOSENESS_MEANINGS,
        by_aspect=lambda takes: [(aspect, list(same)) for aspect, same in groupby(takes, lambda take: take.aspect)],
        exports=exports,
        on_board=on_board,
        **writers_of(brief.kind).page(brief),
    )
