"""The effects that show in a still page, each put where the reference has it."""

from collections.abc import Callable, Sequence

import tinycss2

from ...css_values import with_alpha
from ...models.site_effects import SiteEffect
from ...models.site_pieces import Piece
from ...models.words import Box
from ...tokens.css import rem
from .draft import Draft, Placed
from .geometry import DOWN, area, end, shared_area
from .markup import Tag
from .sheet import EFFECTS
from .tracks import places_of

_RECIPE_PROPERTIES = {
    *("background", "background-image", "background-size", "background-clip", "backdrop-filter", "border", "padding"),
    *("border-inline", "box-shadow", "text-shadow", "color", "font-style", "font-weight", "text-decoration"),
    *("font-family", "transform", "-webkit-text-stroke"),
}
_LAYER = {"content": '""', "position": "absolute", "z-index": "-1", "pointer-events": "none"}
_NOISE = (
    "url(\"data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='200' height='200'%3E%3Cfilter id='noise'"
    "%3E%3CfeTurbulence type='fractalNoise' baseFrequency='.8' stitchTiles='stitch'/%3E%3C/filter%3E"
    "%3Crect width='200' height='200' filter='url(%23noise)'/%3E%3C/svg%3E\")"
)


def add_effects(draft: Draft, body: Tag) -> None:
    for effect in draft.effects:
        name = effect.kind.replace("_", "-")
        if draft.counts[effect.kind]:
            continue  # the pieces that have it say so
        if effect.kind in ("gradient_text", "outline_text", "inline_emphasis"):
            _on_words(effect, name, draft)
        elif effect.kind == "glow" and effect.form == "blob":
            _glows(effect, draft)
        elif effect.kind in ("glow", "gradient_border", "glass", "tilt"):
            _on_boxes(effect, name, draft)
        elif effect.kind == "grid_lines":
            _grid_lines(effect, draft)
        elif effect.kind == "grain":
            layer = {"position": "fixed", "inset": "0", "z-index": "20", "background-image": _NOISE}
            draft.sheet.add(EFFECTS, ".grain::after", _LAYER | layer | {"opacity": f"{effect.opacity or 0.06:g}"})
            body.wear("grain")


def wearer(
    box: Box, draft: Draft, suits: Callable[[Piece], object], least_share: float = 0.3
) -> tuple[Piece, Tag] | None:
    """Finds the element that best matches a box, by their intersection over their union."""

    def match(drawn: tuple[Piece, Tag]) -> float:
        shared = shared_area(drawn[0].outer, box)
        return shared / (area(drawn[0].outer) + area(box) - shared)

    best = max((drawn for drawn in draft.drawn if suits(drawn[0])), key=match, default=None)
    return best if best and match(best) >= least_share else None


def nearest(box: Box, draft: Draft, suits: Callable[[Piece], object]) -> tuple[Piece, Tag] | None:
    """For an effect on something that the starter does not have, such as an ornament."""
    middle = box[1] + box[3] / 2
    suited = (drawn for drawn in draft.drawn if suits(drawn[0]))
    return min(suited, key=lambda drawn: abs(drawn[0].outer[1] + drawn[0].outer[3] / 2 - middle), default=None)


def section_at(box: Box, draft: Draft) -> Placed | None:
    flowing = (placed for placed in draft.sections if placed.section.role not in ("nav", "sidebar"))
    return max(
        flowing, key=lambda placed: min(placed.bottom_px, end(box, DOWN)) - max(placed.top_px, box[1]), default=None
    )


def _recipe(effect: SiteEffect, draft: Draft) -> dict[str, str | None]:
    return {
        one.lower_name: draft.theme.value(tinycss2.serialize(one.value).strip(), ink=one.lower_name == "color")
        for one in tinycss2.parse_blocks_contents(effect.css or "")
        if one.type == "declaration" and one.lower_name in _RECIPE_PROPERTIES
    }


def _on_words(effect: SiteEffect, name: str, draft: Draft) -> None:
    """It takes as large a part of the placeholder, at its start or its end, as it took of their words."""
    is_emphasis, recipe = effect.kind == "inline_emphasis", _recipe(effect, draft)
    draft.sheet.add(EFFECTS, f".{name}", recipe)
    places = places_of(effect)
    found = [(box, drawn) for box in places if (drawn := wearer(box, draft, lambda one: one.lettering, 0.02))]
    found = found or [
        (box, drawn) for box in places[:1] if (drawn := nearest(box, draft, lambda one: one.kind == "headline"))
    ]
    for box, (piece, outer) in found:
        tag = next((one for one in outer.walk() if one.children and isinstance(one.children[0], str)), None)
        if not tag or any(name in one.classes for one in outer.walk()):
            continue
        words = str(tag.children[0]).split()
        if is_emphasis and len(words) == 1 and len(words[0]) > 4:
            words = [words[0][: len(words[0]) // 2], words[0][len(words[0]) // 2 + 1 :]]
        count = round(len(words) * min(1, box[2] / piece.box[2]) * min(1, box[3] / piece.box[3]))
        count = max(1, min(count, len(words) - is_emphasis))
        leads = box[0] - piece.box[0] < 8 and box[1] - piece.box[1] < 8
        marked, plain = (words[:count], words[count:]) if leads else (words[-count:], words[:-count])
        inner, rest = Tag("em" if is_emphasis else "span", [name], [" ".join(marked)]), " ".join(plain)
        tag.children[:1] = [inner] if not rest else [inner, f" {rest}"] if leads else [f"{rest} ", inner]


def _on_boxes(effect: SiteEffect, name: str, draft: Draft) -> None:
    def suits(piece: Piece) -> object:
        if effect.on in ("headline", "text"):
            return piece.lettering or piece.children
        return piece.frame or (effect.kind == "tilt" and piece.kind != "icon")

    def stands_in(piece: Piece) -> object:
        return piece.kind == "button" if effect.on == "button" else piece.frame and min(piece.outer[2:]) > 120

    recipe = _recipe(effect, draft)
    bars = [placed for placed in draft.sections if placed.section.role == "nav"]
    tags = []
    for box in places_of(effect):
        if drawn := wearer(box, draft, suits, 0.4):
            tags.append(drawn[1])
        elif effect.kind == "glass":
            tags += [
                bar.tag
                for bar in bars
                if effect.on == "nav" or shared_area(box, bar.section.desktop.box) > area(box) / 2
            ]
    if effect.kind == "glass" and tags and effect.on != "nav":
        recipe.pop("background", None)  # each keeps its own tint
    draft.sheet.add(EFFECTS, f".{name}", recipe)
    tags = tags or [drawn[1] for box in places_of(effect)[:1] if (drawn := nearest(box, draft, stands_in))]
    wear_outermost(tags, name)


def wear_outermost(tags: Sequence[Tag], name: str) -> None:
    """One inside another would have the effect twice."""
    inner = {one for tag in tags for one in tag.walk()[1:]}
    for tag in tags:
        tag.wear(name * (tag not in inner))


def _glows(effect: SiteEffect, draft: Draft) -> None:
    if not effect.colors:
        return
    look = {"position": "absolute", "z-index": "-1", "pointer-events": "none"}
    draft.sheet.add(
        EFFECTS,
        ".glow",
        look | {"background": "radial-gradient(closest-side, var(--light) var(--core, 0%), transparent)"},
    )
    window_px, page_px = draft.site.window_px[0], draft.site.pages[0].height_px
    for box in places_of(effect):
        placed, is_measured = section_at(box, draft), box == effect.box
        # A section's own radial gradient is drawn as its background.
        if not placed or (box == placed.section.desktop.box and "radial" in (placed.section.ground.css or "")):
            continue
        # Only the most prominent was measured, so the rest are fainter.
        blur_px, opacity = (effect.size_px or 0) * is_measured, min(effect.opacity or 0.3, 1 if is_measured else 0.2)
        top = box[1] - blur_px
        height_px = min(
            box[3] + 2 * blur_px, page_px - top, placed.bottom_px - top + 200, 1.5 * draft.site.window_px[1]
        )
        light = with_alpha(effect.colors[0], opacity)
        core = 1 - 6 * blur_px / max(1, min(box[2:]))  # what the blur leaves solid
        place = {
            "--light": draft.theme.color(light),
            "--core": f"{core:.0%}" * bool(blur_px and core > 0.1),
            "top": rem(round(top - placed.top_px)),
            "left": f"{100 * (box[0] - blur_px) / window_px:.0f}%",
            "width": f"{100 * (box[2] + 2 * blur_px) / window_px:.0f}%",
            "height": f"min({rem(round(height_px))}, {100 * height_px / window_px:.0f}vw)",
        }
        placed.tag.children.insert(0, Tag("div", ["glow"]).style("glow", place))


def _grid_lines(effect: SiteEffect, draft: Draft) -> None:
    places, recipe = places_of(effect), _recipe(effect, draft)
    inset = "0"
    if effect.form == "rules":
        inset = "0 max(0.5rem, (100% - var(--width)) / 2 - 1.25rem)"
    draft.sheet.add(EFFECTS, ".grid-lines::before", _LAYER | {"inset": inset} | recipe)
    for placed in draft.sections:
        is_everywhere = effect.on == "page" or effect.count > len(places)
        if placed.section.role not in ("nav", "sidebar") and (is_everywhere or _crosses(placed, places)):
            placed.tag.wear("grid-lines")


def _crosses(placed: Placed, boxes: Sequence[Box]) -> bool:
    own = placed.section.desktop.box
    return any(shared_area(box, own) > 0.3 * min(area(box), area(own)) for box in boxes)
