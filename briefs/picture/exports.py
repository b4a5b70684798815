"""A picture's design tokens, at the closeness that was asked for."""

from ..models.brief import Brief
from ..models.still import Still
from ..models.still_layout import CSS_WEIGHTS, PageLayout
from ..phrasing import PILL_PX, percent
from ..tokens.tokens import STAND_IN_NOTE, ColorToken, TextToken, Tokens, by_size, stand_ins, steps, turn_for

_FACES = {"serif": ["ui-serif", "serif"], "slab": ["ui-serif", "serif"], "mono": ["ui-monospace", "monospace"]}
_USUAL_LINE_HEIGHT = 1.2  # CSS's `normal`, for a level that never wraps


def picture_tokens(brief: Brief, still: Still) -> Tokens:
    exact = brief.closeness == "faithful"
    faces = "the closest open ones" if exact else "the system's"
    note = f"Lengths are estimated from pixels, and the typefaces are {faces}. "
    tokens = Tokens(
        note + ("The colours are the picture's." if exact else STAND_IN_NOTE),
        [brief.summary, *brief.traits],
        brief.take,
    )
    tokens.colors = _colors(still)
    if tokens.colors and not exact:
        tokens.colors = stand_ins(tokens.colors, turn_for(tokens.colors["primary"].hex))
    if still.layout:
        _add_layout(tokens, still.layout, loose=brief.closeness == "inspired", exact=exact)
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


def _add_layout(tokens: Tokens, layout: PageLayout, *, loose: bool, exact: bool) -> None:
    body = next((level for level in layout.levels if level.role == "body"), None)
    zoom = 16 / body.size_px if loose and body else 1 / layout.scale
    for level in layout.levels:
        font = "body" if level.role in ("body", "caption") else "heading"
        named = [level.font.family] if exact and level.font and level.font.family else []
        tokens.fonts.setdefault(font, [*named, *_FACES.get(level.face_guess or "", ["system-ui", "sans-serif"])])
        line_height = round(level.line_height_px / level.size_px, 2) if level.line_height_px else _USUAL_LINE_HEIGHT
        name = level.role if level.role not in tokens.text else f"{level.role}-{len(tokens.text)}"
        tokens.text[name] = TextToken(font, round(level.size_px * zoom), CSS_WEIGHTS[level.weight], line_height)
    tokens.spacing_px = steps([round(gap_px * zoom) for gap_px in layout.gaps_px])
    radii_px = [shape.radius_px for shape in layout.shapes]
    tokens.radii_px = by_size([round(radius_px * zoom) for radius_px in radii_px if 0 < radius_px < PILL_PX][:4])
    tokens.radii_px |= {"full": PILL_PX} if PILL_PX in radii_px else {}
