"""A site's entry page as the values of its facets."""

from collections import Counter
from statistics import fmean, median_low

from ..color_math import COLORED_CHROMA, oklch
from ..models.site import Site
from ..site.terms import HEX_COLOR, SiteWording, is_in_columns, kind_of_face, sayable_family
from .facet import Family
from .values import Values, shares_of
from .wording import ROUNDEST_PX

DEVICES = {
    "gradient_text": ("headline effects", "gradient-filled headlines"),
    "outline_text": ("headline effects", "outlined headlines"),
    "inline_emphasis": ("headline effects", "emphasised words within headlines"),
    "headline_shadow": ("headline shadows", "a hard shadow or outline on headlines"),
    "glow": ("light", "glows"),
    "grain": ("light", "grain"),
    "gradient_border": ("surfaces", "gradient borders"),
    "glass": ("surfaces", "frosted glass"),
    "grid_lines": ("grid devices", "visible grid lines"),
    "tilt": ("grid devices", "tilted elements"),
    "bento": ("grid devices", "a bento grid of unequal cards"),
    "carousel": ("scrolling", "a carousel"),
    "marquee": ("scrolling", "a marquee"),
    "smooth_scroll": ("scrolling", "smooth scrolling"),
    "pin": ("scrolling", "a pinned section"),
    "parallax": ("scrolling", "parallax"),
    "scrub": ("scrolling", "animation tied to the scroll"),
    "horizontal_scroll": ("scrolling", "sideways scrolling"),
}
"""The facet that holds each effect, and its name there."""
_ON_HEADLINES = {"tilt": ("headline tilt", "a tilt on headlines"), "glow": ("headline shadows", "a glow on headlines")}
_PICTURE_WORDS = {
    "photograph": "photographs", "render": "3D renders", "illustration": "illustrations",
    "interface": "screenshots of an interface", "diagram": "diagrams",
}  # fmt: skip
_MOTIF_WORDS = {
    "eyebrow": "eyebrow labels above headings", "mono_labels": "small monospace labels",
    "giant_numeral": "giant numerals",
    "giant_wordmark": "a giant wordmark", "ghost_words": "faint giant words", "numbering": "numbered items",
    "big_figures": "big figures", "ruled_rows": "ruled rows", "floating_nav": "a floating navigation bar",
    "rounded_panel": "a large rounded panel", "colour_cards": "cards in several colours", "cards": "cards",
    "icons": "icons", "chips": "chips", "code": "code samples", "avatars": "avatars", "dot_pattern": "a dot pattern",
}  # fmt: skip


def device_of(kind: str, on: str | None) -> tuple[str, str]:
    return _ON_HEADLINES[kind] if on == "headline" and kind in _ON_HEADLINES else DEVICES[kind]


def page_values(site: Site) -> Values:
    terms = SiteWording(site, "close")
    yield from ((role, site.colors.get(role)) for role in ("primary", "background", "text"))
    # The scheme's share leaves out drawings and mock-ups, which a visitor takes for pictures too.
    pictures = (one.box for root in site.pieces for one in root.walk() if one.kind in ("picture", "video", "canvas"))
    shown = (
        sum(width * height for _, _, width, height in pictures) / site.window_px[0] / max(1, site.pages[0].height_px)
    )
    yield from {
        "palette": site.scheme.palette or None,
        "pictured": min(1, max(shown, site.scheme.picture_share)),
    }.items()
    yield (
        "picture kinds",
        shares_of((_PICTURE_WORDS.get(one.kind or ""), one.box[2] * one.box[3]) for one in site.imagery),
    )
    yield from _layout(terms)
    yield from _type(terms)
    if site.tone:  # a brief stored by 0.1.0 has no effects, which is not to have none
        yield from _character(site)
    if button := next((each for each in site.components if each.kind == "button"), None):
        yield from {"radius": min(button.radius_px, ROUNDEST_PX), "button height": button.height_px}.items()
    yield "shadow", max((layer.blur_px for shadow in site.spacing.shadows[:1] for layer in shadow.layers), default=0)
    yield "triggers", sorted({motion.trigger for motion in site.motion})
    for name, triggers in (("hover time", ("hover",)), ("reveal time", ("load", "scroll"))):
        timed = (each for each in site.motion if each.trigger in triggers and not each.loops)
        times_ms = [each.duration_ms for each in timed if each.duration_ms]
        yield name, median_low(times_ms) if times_ms else None
    yield "headline words", next((slot.words for slot in site.slots if slot.slot == "headline"), None)


def _layout(terms: SiteWording) -> Values:
    site, sections = terms.site, terms.sections
    entry, (width_px, height_px) = site.pages[0], site.window_px
    roles = [section.role for section in entry.sections]
    yield from {"sections": roles or None, "roles": sorted(set(roles))}.items()
    yield "screens", entry.height_px / height_px if entry.is_whole else None
    yield "hero", next((min(1, each.desktop.box[3] / height_px) for each in sections if each.role == "hero"), None)
    yield "breakpoints", site.breakpoints_px
    yield "scale", [round(step) for step in site.spacing.scale_px] or None
    if sections:
        yield from {"content width": terms.container_px / width_px, "padding": terms.padding_px}.items()
        layouts = [section.desktop for section in sections if section.role != "hero"] or [sections[0].desktop]
        yield (
            "mean padding",
            fmean(min(height_px / 3, (each.padding_top_px + each.padding_bottom_px) / 2) for each in layouts),
        )
        yield "centred", sum(section.desktop.align == "center" for section in sections) / len(sections)
    if grids := [items for _, items in terms.grids]:
        yield "columns", Counter(items.columns for items in grids).most_common(1)[0][0]
    groups = [items for section in sections for items in section.items if items.cells or is_in_columns(items)]
    # Between bare blocks of text, a gap is only where their lines happen to end.
    gaps_px = [items.gap_px for items in groups if items.fill or items.bordered or items.shadowed]
    yield "gaps", median_low(gaps_px) if gaps_px else None
    cells = next((items.cells for items in groups if items.cells), [])
    yield "cell spans", [f"{cell.column_span}×{cell.row_span}" for cell in cells] or None


def _type(terms: SiteWording) -> Values:
    for role in ("heading", "body"):
        if face := terms.face(terms.site.fonts.get(role)):
            shown = sayable_family(face) or f"an unlisted {kind_of_face(face)}"
            yield f"{role} font", Family(face.family.casefold(), shown)
            yield f"{role} font kind", (face.face_class, kind_of_face(face))
    body, largest = terms.style("body"), terms.style("display", "h1", "h2", "h3")
    yield "heading", terms.site.colors.get("heading") or (largest and largest.color[:7])
    if body:
        yield from {"body size": body.size_px, "line height": body.line_height_px / body.size_px}.items()
    if body and largest:
        yield from {"type contrast": largest.size_px / body.size_px, "heading weight": largest.weight}.items()
        yield "heading case", "capitals" if largest.uppercase else "mixed case"


def _character(site: Site) -> Values:
    devices = [device_of(effect.kind, effect.on) for effect in site.effects if effect.page == 0]
    devices += [DEVICES[motif.kind] for motif in site.motifs if motif.kind in DEVICES]
    if _has_lit_headlines(site):  # only the page's most prominent glow is among its effects
        devices.append(_ON_HEADLINES["glow"])
    for facet in dict.fromkeys(facet for facet, _ in (*DEVICES.values(), *_ON_HEADLINES.values())):
        if facet != "scrolling" or site.pages[0].was_scrolled:
            yield facet, sorted({name for own, name in devices if own == facet})
    yield "motifs", sorted(_MOTIF_WORDS[motif.kind] for motif in site.motifs if motif.kind in _MOTIF_WORDS)


def _has_lit_headlines(site: Site) -> bool:
    """Many have a shadow with a hue. A grey one only lifts them off a picture."""
    headlines = [
        one.lettering for root in site.pieces for one in root.walk() if one.kind == "headline" and one.lettering
    ]
    shadows = (HEX_COLOR.findall(one.shadow or "") for one in headlines)
    lit = sum(any(oklch(color[:7]).chroma >= COLORED_CHROMA for color in colors) for colors in shadows)
    return 3 * lit > len(headlines) and not any(motif.kind == "headline_shadow" for motif in site.motifs)
