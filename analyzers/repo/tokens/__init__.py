"""A project's own design tokens: chooses the files that hold its theme, and sorts what they declare."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from ....briefs.models.repo import ProjectColor, ProjectFont, ProjectLength, ProjectTokens
from ...css import WHITE, Color
from ..documents import pass_over
from ..tree import Tree, is_docs, is_example, is_generated, is_test, is_vendored
from . import names
from .declaration import ROOT_SIZE, Declaration
from .documents import in_design_md, in_json
from .next_fonts import in_next_module
from .sheets import in_embedded_sheets, in_sheet
from .tailwind import in_tailwind_config
from .values import as_color, as_family, as_px, resolve

MAX_FILES = 60
MAX_BYTES = 1_000_000  # in all
MAX_DECLARATIONS = 4000
MAX_OF_A_KIND = 200
_THEME_NAME = r"token|theme|variable|vars|colou?r|palette|global"
_READERS: dict[str, Callable[[str, str], Iterator[Declaration]]] = {
    r"(?:^|/)design\.md$": in_design_md,
    r"(?:tokens?|themes?)(?:/.*|[^/]*)\.jsonc?$|\.tokens$": in_json,
    r"(?:^(?:src/)?|(?:styles?|design)/)(?:colou?rs|palette)\.json$": in_json,
    r"\.(?:css|scss|sass|less|pcss|postcss)$": in_sheet,
    r"(?:^|/)tailwind\.(?:config|preset)\.[cm]?[jt]s$": in_tailwind_config,
    r"(?:^|/)(?:app/(?:[^/]+/)?layout|_app|_document|fonts?(?:/index)?)\.[jt]sx?$": in_next_module,
    rf"(?:(?:{_THEME_NAME})[^/]*\.[jt]sx?|(?:^|/)(?:index|app|\+?layout|base\w*)\.(?:html|vue|svelte|astro))$": (
        in_embedded_sheets
    ),
}
_SUFFIXES = ("css", "sass", "less",
             "json", "jsonc", "tokens", "md", "js", "ts", "sx", "html", "vue", "svelte", "astro")  # fmt: skip
_FRAMEWORKS = r"bootstrap|bulma|foundation|font-?awesome|materialize|uikit|semantic-ui|open-props|pico|swiper|katex"
_FRAMEWORK_PATH = re.compile(rf"(?:^|/)(?:{_FRAMEWORKS})(?:[-.][\d.]+)?(?:/|\.css)", re.I)
_FRAMEWORK_BANNER = re.compile(
    rf"/\*[!*\s]+(?:start )?(?:{_FRAMEWORKS}|tailwindcss|font awesome)\b[^/]{{0,60}}v?\d+\.\d", re.I
)
_DARK_FILE = re.compile(r"(?:^|[/._-])dark(?:[/._-])", re.I)
_MAIN_NAME = re.compile(r"(?:^|/)_?(?:design\.md|(?:globals?|index|app|main|styles?|tailwind|base|root)\.[^/]+)$", re.I)


def _candidates(tree: Tree) -> list[tuple[str, Callable[[str, str], Iterator[Declaration]]]]:
    """The likeliest first: the product before its docs, a theme's name before any other, then the shallowest."""
    found = []
    readers = [(re.compile(pattern), read) for pattern, read in _READERS.items()]
    for path in tree.sizes:
        lower = path.lower()
        if not lower.endswith(_SUFFIXES) or not (read := next((r for fits, r in readers if fits.search(lower)), None)):
            continue
        if not (is_vendored(path) or is_generated(path) or is_test(path) or is_example(path)):
            is_named = _MAIN_NAME.search(path) or re.search(_THEME_NAME, lower.rpartition("/")[2])
            rank = _is_aside(path), not is_named, read is in_next_module, read is in_tailwind_config, path.count("/")
            found.append((rank, path, read))
    return [(path, read) for _, path, read in sorted(found)]


def _is_aside(path: str) -> bool:
    return bool(_FRAMEWORK_PATH.search(path)) or is_docs(path.rpartition("/")[0] + "/")


def _declarations(tree: Tree) -> tuple[list[Declaration], bool]:
    """The project's own, or else its framework's or its docs'; and whether a limit cut them short."""
    own: list[Declaration] = []
    aside: list[Declaration] = []
    budget, is_cut = MAX_BYTES, False
    for count, (path, read) in enumerate(_candidates(tree)):
        if _is_aside(path) and any(not one.is_supplied for one in own):
            break
        if count >= MAX_FILES or tree.sizes[path] > budget:
            is_cut = True
            if tree.sizes[path] > MAX_BYTES and re.search(_THEME_NAME, path.lower()):
                tree.unread[path] = "past a limit"
            continue
        budget -= tree.sizes[path]
        text = tree.text(path)
        try:
            is_plain = read in (in_sheet, in_embedded_sheets) and not re.search(r"(?i)--|[$@]|font-size", text)
            found = [] if is_plain else list(islice(read(path, text), MAX_DECLARATIONS + 1))
        except (ValueError, RecursionError):
            pass_over(tree, path)
            continue
        if _DARK_FILE.search(path):
            found = [one._replace(is_dark=not one.is_supplied) for one in found]
        # Within a file the last word holds; between files, the likelier file's.
        last = {(one.name, one.is_dark): one for one in found if not one.is_default}
        (aside if _is_aside(path) or _FRAMEWORK_BANNER.search(text[:2000]) else own).extend(
            last.get((one.name, one.is_dark), one) for one in found
        )
    chosen = own if sum(not one.is_supplied for one in own) > 2 or not aside else own + aside
    return chosen[:MAX_DECLARATIONS], is_cut or len(chosen) > MAX_DECLARATIONS


def _scheme(declarations: list[Declaration], *, is_dark: bool) -> dict[str, Declaration]:
    found: dict[str, Declaration] = {}
    for one in sorted(declarations, key=lambda one: (one.is_supplied, one.is_default)):
        if one.is_dark == is_dark and one.value != f"var({one.name})":
            found.setdefault(one.name, one)
    return found


def _colors(found: dict[str, tuple[Declaration, Color, Color | None]]) -> list[ProjectColor]:
    """A translucent colour is given as it looks on the project's background."""
    roles = names.color_roles(list(found))
    _, background, dark_background = next(
        (found[name] for name in roles if roles[name] == "background"), (None, WHITE, None)
    )
    background = background.over(WHITE)
    colors = [
        ProjectColor(
            name=one.name,
            evidence=str(one.place),
            hex=light.over(background).hex,
            dark_hex=dark.over(dark_background or background).hex if dark and dark != light else None,
            role=roles.get(name),
        )
        for name, (one, light, dark) in found.items()
    ]
    return sorted(colors, key=lambda color: not color.role)


def _px(declaration: Declaration, value: str, rem_px: float) -> float | None:
    """In a data file a bare number is pixels."""
    return as_px(
        f"{value}px" if declaration.name[0].isalpha() and value.replace(".", "", 1).isdecimal() else value, rem_px
    )


def read_tokens(tree: Tree) -> ProjectTokens | None:
    """Reads a project's colours, fonts and lengths, without running anything. None if it declares none."""
    declarations, is_cut = _declarations(tree)
    dark = _scheme(declarations, is_dark=True)
    light = _scheme(declarations, is_dark=False)
    light |= {name: one for name, one in dark.items() if name not in light}
    values = {name: one.value for name, one in light.items()}
    dark_values = values | {name: one.value for name, one in dark.items()}
    colors: dict[str, tuple[Declaration, Color, Color | None]] = {}
    fonts: dict[str, ProjectFont] = {}
    lengths: dict[str, dict[tuple[str, float], ProjectLength]] = {
        kind: {} for kind in ("font_size", "spacing", "radius", "breakpoint")
    }
    root_size = resolve(light.pop(ROOT_SIZE).value, values, is_dark=False) if ROOT_SIZE in light else ""
    rem_px = as_px(root_size.replace("%", " * 0.16px")) or 16
    for one in light.values():
        key, value = one.key, resolve(one.value, values, is_dark=False)
        kind = one.kind or ("font" if names.is_font(key) and as_family(value) else names.length_kind(key))
        if kind == "font":
            if family := as_family(value):
                fonts.setdefault(key, ProjectFont(name=one.name, evidence=str(one.place), family=family))
        elif kind in lengths and (px := _px(one, value, 16 if kind == "breakpoint" else rem_px)) is not None:
            length = ProjectLength(name=one.name, evidence=str(one.place), px=px, is_supplied=one.is_supplied)
            lengths[kind].setdefault((key.rpartition("-")[2], px), length)
        elif (kind in ("", "color") or not value[:1].isdigit() or "%" in value) and (shown := as_color(value)):
            at_night = as_color(resolve(dark_values[one.name], dark_values, is_dark=True))
            colors.setdefault(names.color_name(key), (one, shown, at_night))
    for key, role in names.roles(list(fonts), names.FONT_ROLES).items():
        fonts[key].role = role
    groups = [_colors(colors), list(fonts.values()), *(list(group.values()) for group in lengths.values())]
    if not any(groups):
        return None
    fields = ("colors", "fonts", "font_sizes", "spacing", "radii", "breakpoints")
    capped = {field: group[:MAX_OF_A_KIND] for field, group in zip(fields, groups, strict=True)}
    files = dict.fromkeys(light[token.name].place.path for group in capped.values() for token in group)
    is_cut = is_cut or any(len(group) > MAX_OF_A_KIND for group in groups)
    return ProjectTokens.model_validate({"files": list(files), "is_cut_short": is_cut, **capped})
