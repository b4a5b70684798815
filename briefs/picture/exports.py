"""A picture's design tokens: the measured values, at every closeness."""

from ..models.brief import Brief
from ..models.still import Still
from ..models.still_layout import CSS_WEIGHTS, PageLayout
from ..phrasing import PILL_PX, percent
from ..tokens.tokens import ColorToken, TextToken, Tokens, by_size, steps

_FACES = {"serif": ["ui-serif", "serif"], "slab": ["ui-serif", "serif"], "mono": ["ui-monospace", "monospace"]}
_USUAL_LINE_HEIGHT = 1.2  # CSS's `normal`, for a level that never wraps


def picture_tokens(brief: Brief, still: Still) -> Tokens:
    note = (
        "The colours are the picture's. Lengths are estimated from pixels, and the typefaces are the closest open ones."
    )
    tokens = Tokens(note, [brief.summary, *brief.traits], brief.take)
    tokens.colors = _colors(still)
    if still.layout:
        _add_layout(tokens, still.layout)
    return tokens


def _colors(still: Still) -> dict[str, ColorToken]:
    """DESIGN.md needs a primary: a picture with no accent gives its largest colour."""
    shares = {swatch.hex: f"{percent(swatch.share)} of the area" for swatch in still.palette}
    named = {role.replace("_", "-"): hex_color for role, hex_color in still.colors.items()}
    if shares:
        named = {"primary": named.get("accent", still.palette[0].hex)} | named
    unnamed = [hex_color for hex_color in shares if hex_color not in named.values()]
    named |= {f"tone-{number}": hex_color for number, hex_color in enumerate(unnamed, 1)}
    return {name: ColorToken(hex_color, shares.get(hex_color, "lettering")) for name, hex_color in named.items()}


def _add_layout(tokens: Tokens, layout: PageLayout) -> None:
    zoom = 1 / layout.scale
    for level in layout.levels:
        font = "body" if level.role in ("body", "caption") else "heading"
        named = [level.font.family] if level.font and level.font.family else []
        tokens.fonts.setdefault(font, [*named, *_FACES.get(level.face_guess or "", ["system-ui", "sans-serif"])])
        line_height = round(level.line_height_px / level.size_px, 2) if level.line_height_px else _USUAL_LINE_HEIGHT
        name = level.role if level.role not in tokens.text else f"{level.role}-{len(tokens.text)}"
        tokens.text[name] = TextToken(font, round(level.size_px * zoom), CSS_WEIGHTS[level.weight], line_height)
    tokens.spacing_px = steps([round(gap_px * zoom) for gap_px in layout.gaps_px])
    radii_px = [shape.radius_px for shape in layout.shapes]
    tokens.radii_px = by_size([round(radius_px * zoom) for radius_px in radii_px if 0 < radius_px < PILL_PX][:4])
    tokens.radii_px |= {"full": PILL_PX} if PILL_PX in radii_px else {}
