"""CSS variables, and the same as a Tailwind 4 theme: the names are those of Tailwind's namespaces."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence

from tinycss2.serializer import serialize_string_value

from ..css_values import shadow_css
from ..phrasing import PILL_PX
from .tokens import ColorToken, Tokens

_GENERIC_FAMILIES = {"serif", "sans-serif", "monospace", "cursive", "system-ui", "ui-serif", "ui-monospace"}


def css_variables(tokens: Tokens) -> str:
    return _sheet(tokens, "", ":root", [])


def tailwind_theme(tokens: Tokens) -> str:
    # Tailwind's own breakpoints would otherwise stay, in between ours.
    resets = ["--breakpoint-*: initial;"] if tokens.breakpoints_px else []
    return _sheet(tokens, '@import "tailwindcss";\n\n', "@theme", resets)


def font_stack(families: Sequence[str]) -> str:
    return ", ".join(name if name in _GENERIC_FAMILIES else f'"{serialize_string_value(name)}"' for name in families)


def _sheet(tokens: Tokens, opening: str, selector: str, first: Sequence[str]) -> str:
    comment = "/* " + textwrap.fill(tokens.note, 116, subsequent_indent="   ") + " */\n"
    sheet = comment + opening + _block(selector, [*first, *_declarations(tokens)])
    if tokens.dark_colors:
        dark = _block(":root", list(_colors(tokens.dark_colors)))
        sheet += "\n" + _block("@media (prefers-color-scheme: dark)", dark.splitlines())
    return sheet


def _block(selector: str, lines: Sequence[str]) -> str:
    return selector + " {\n" + "".join(f"  {line}\n" for line in lines) + "}\n"


def _colors(colors: Mapping[str, ColorToken]) -> Iterator[str]:
    return (f"--color-{name}: {token.hex}; /* {token.note} */" for name, token in colors.items())


def _declarations(tokens: Tokens) -> Iterator[str]:
    yield from _colors(tokens.colors)
    yield from (f"--font-{name}: {font_stack(stack)};" for name, stack in tokens.fonts.items())
    for name, text in tokens.text.items():
        yield f"--text-{name}: {rem(text.size_px)};"
        yield f"--text-{name}--line-height: {text.line_height:g};"
        yield f"--text-{name}--font-weight: {text.weight};"
        if text.tracking_em:
            yield f"--text-{name}--letter-spacing: {text.tracking_em:g}em;"
    for namespace, lengths_px in tokens.lengths_px.items():
        yield from (f"--{namespace}-{name}: {rem(length_px)};" for name, length_px in lengths_px.items())
    yield from (f"--shadow-{name}: {shadow_css(layers)};" for name, layers in tokens.shadows.items())
    yield from (f"--transition-duration-{name}: {ms}ms;" for name, ms in tokens.durations_ms.items())
    for name, points in tokens.easings.items():
        yield f"--ease-{name}: cubic-bezier({', '.join(f'{point:g}' for point in points)});"


def rem(length_px: float) -> str:
    return f"{PILL_PX}px" if length_px == PILL_PX else f"{round(length_px / 16, 4):g}rem"
