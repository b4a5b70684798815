"""Pictures and icons as elements, each with the placeholder that is most like what it held."""

from collections.abc import Sequence
from functools import partial

from ...color_math import distance
from ...models.site_effects import SitePicture
from ...models.site_pieces import Piece, Tones
from ...models.site_sections import Section
from ...tokens.css import rem
from .draft import Draft, Scope, paint
from .drawings import Motif, drawing, mixed
from .geometry import area, shared_area
from .markup import Tag
from .sheet import COMPONENTS

PICTURES = ("picture", "video", "canvas")
_BLANK = "data:image/svg+xml,%3Csvg xmlns=%22http://www.w3.org/2000/svg%22/%3E"
_SMALL_PX, _LOGO_PX = 130, 72
_UNDER_WORDS_SHARE = 0.08
_SAME_INK_DISTANCE, _SHOWING_DISTANCE = 8, 25
_NO_TONE = "#888888"
_ICONS = {
    "spark": "M12 3l2.5 6.5 6.5 2.5-6.5 2.5-2.5 6.5-2.5-6.5-6.5-2.5 6.5-2.5z",
    "target": "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 6a3 3 0 1 0 0 6 3 3 0 0 0 0-6z",
    "tiles": "M4 4h6v6H4zm10 0h6v6h-6zM4 14h6v6H4zm10 0h6v6h-6z",
    "peak": "M12 4l9 16H3z",
    "star": "M12 3l2.7 6 6.3.6-4.8 4.3 1.4 6.4-5.6-3.3-5.6 3.3 1.4-6.4L3 9.6l6.3-.6z",
    "check": "M4 13l5 5L20 7",
    "arrow": "M4 12h16m-6-6 6 6-6 6",
}
_IN_TURN = ("spark", "target", "tiles", "peak")


def icon(piece: Piece, scope: Scope, name: str | None = None) -> Tag:
    draft = scope.draft
    name = name or _IN_TURN[draft.counts["icon"] % len(_IN_TURN)]
    draft.counts.update(["icon", f"icon-{name}"])
    tag = Tag("svg", ["icon"], [Tag("use", attributes={"href": f"#icon-{name}"})], {"aria-hidden": "true"})
    tag.wear("solid" * (name == "star"))
    side_px, tone = min(piece.outer[2:]), _inks(piece.tones)[0] if piece.tones else piece.tone
    if tone:  # thin lines blend with their ground, so each icon of a set measures a little differently
        known = (*draft.site.colors.values(), *sorted(draft.icon_tones))
        nearest = min(known, key=partial(distance, tone), default=tone)
        draft.icon_tones.add(tone := nearest if distance(tone, nearest) <= _SAME_INK_DISTANCE else tone)
    look = {"--size": rem(2 * round(side_px / 2)), "color": draft.theme.color(tone, ink=True) if tone else None}
    if piece.frame:
        look |= paint(piece.frame, draft.theme)
        look["padding"] = rem(max(round(side_px / 5), round((side_px - min(piece.box[2:])) / 2)))
    return tag.style("logo" if piece.kind == "logo" else "icon", look)


def icon_name(row: Sequence[Piece], at: int, scope: Scope) -> str | None:
    """What a small icon in a row is likely to be: a rating's star, a tick before words or an arrow after them."""
    small = [piece.kind == "icon" and not piece.frame and piece.box[3] <= 24 for piece in row]
    if small[at] and sum(small) >= 4 and scope.section.role not in ("nav", "footer", "logos"):
        return "star"
    if small[at] and len(row) == 2 and row[1 - at].lettering and row[1 - at].kind != "logo":
        return "arrow" if at else "check"
    return None


def icon_symbols(draft: Draft) -> list[Tag]:
    symbols = [
        Tag("symbol", [], [Tag("path", attributes={"d": path})], {"id": f"icon-{name}", "viewBox": "0 0 24 24"})
        for name, path in _ICONS.items()
        if draft.counts[f"icon-{name}"]
    ]
    return [Tag("svg", [], [*symbols], {"hidden": ""})] * bool(symbols)


def picture(piece: Piece, scope: Scope) -> Tag:
    draft, (left, top, width_px, height_px) = scope.draft, piece.box
    is_logo = piece.kind == "logo" or scope.section.role == "logos"
    tones = piece.tones if piece.tones and piece.tones.colors else _tones_round(piece.tone or _NO_TONE)
    attributes = {"src": _BLANK, "alt": "Logo" * is_logo, "width": str(width_px), "height": str(height_px)}
    under_px = sum(shared_area(box, piece.box) for box in scope.worded)
    motif = _motif(piece, tones, draft, is_logo=is_logo)
    if under_px > _UNDER_WORDS_SHARE * area(piece.box) and motif:
        tones = _calmed(_tones_round(tones.ground) if tones.ground else tones, piece.tone or _NO_TONE)
        motif = "figure" if motif == "figure" else "scene"
    if motif == "scene" and tones.ground:
        tones = Tones(
            colors=[tones.ground, mixed(tones.ground, tones.colors[0], 0.4), tones.colors[0]], accent=tones.accent
        )
    elif tones.ground:
        tones = tones.model_copy(update={"colors": _inks(tones)})
    if motif:
        within = tones.drawn if tones.drawn and motif not in ("scene", "interface") else piece.box
        ground = None if tones.is_clear and motif != "interface" else tones.ground
        ground = ground or (
            piece.tone or _NO_TONE if motif in ("interface", "diagram") and not tones.is_clear else None
        )
        art = drawing(motif, (width_px, height_px), (within[0] - left, within[1] - top, *within[2:]), tones, ground)
        attributes["src"] = _saved(motif, art, draft)
    else:
        attributes["style"] = f"background: {piece.tone or _NO_TONE}"
    tag = Tag("img", ["picture"], [], attributes)
    if piece.frame:
        look = paint(piece.frame, draft.theme) | {"background-image": None}
        tag.wear(draft.sheet.class_for(COMPONENTS, "frame", look))
    phone_px = piece.phone_box[2] if piece.phone_box and scope.on_phone else width_px
    is_smaller = phone_px < 0.8 * min(width_px, draft.site.phone_px[0] - 40) and not scope.ordinal
    return tag.style("logo" if is_logo else "picture", {}, narrow={"max-width": rem(phone_px) * is_smaller})


def backdrop(section: Section, tones: Tones | None, draft: Draft) -> str:
    """Gives the address of a scene to lie behind a section."""
    mean, size = section.ground.color, section.desktop.box[2:]
    art = drawing("scene", size, (0, 0, *size), _calmed(tones or _tones_round(mean), mean), None)
    return _saved("backdrop", art, draft)


def _inks(tones: Tones) -> list[str]:
    """Those of its colours that show on its ground."""
    showing = [
        color for color in tones.colors if not tones.ground or distance(color, tones.ground) >= _SHOWING_DISTANCE
    ]
    return showing or [tones.accent]


def _calmed(tones: Tones, mean: str) -> Tones:
    """Nearer to the mean colour, so that words stay legible on it."""
    return Tones(colors=[mixed(color, mean, 0.3) for color in tones.colors], accent=mixed(tones.accent, mean, 0.6))


def _tones_round(tone: str) -> Tones:
    return Tones(
        colors=[tone, mixed(tone, "#000000", 0.08), mixed(tone, "#000000", 0.16)], accent=mixed(tone, "#fff", 0.2)
    )


def _named(piece: Piece, draft: Draft) -> SitePicture | None:
    alike = (
        one for one in draft.site.imagery if shared_area(one.box, piece.box) > 0.6 * max(area(one.box), area(piece.box))
    )
    return next(alike, None)


def _motif(piece: Piece, tones: Tones, draft: Draft, *, is_logo: bool) -> Motif | None:
    """None for a thumbnail or an avatar, which is a patch of its colour."""
    width_px, height_px = (tones.drawn or piece.box)[2:]
    named, frame = _named(piece, draft), piece.frame
    kind, is_framed = named and named.kind, frame and (frame.shadow or frame.border_px or frame.radius_px)
    is_lettering = width_px > (3 if height_px <= _LOGO_PX else 4) * height_px
    if piece.mock_up or kind == "interface":
        return "interface"
    if is_logo or (tones.is_clear and is_lettering and not is_framed and kind != "diagram"):
        return "wordmark" if width_px > 1.6 * height_px else "emblem"
    if min(piece.box[2:]) <= _SMALL_PX:
        return "emblem" if tones.ground and not (frame and frame.radius_px) else None
    if kind == "diagram":
        return "diagram"
    is_cut_out = named and "cut_out" in named.treatments
    if is_cut_out or (tones.is_clear and not is_framed):
        return "figure"
    if not tones.ground or (kind == "photograph" and is_framed):
        return "scene"
    # Only the most prominent were named, and the flat ones beside an interface are usually more of it.
    kinds = [one.kind for one in draft.site.imagery if one.kind]
    return "interface" if not kind and 2 * kinds.count("interface") > len(kinds) else "figure"


def _saved(name: str, art: str, draft: Draft) -> str:
    if art not in draft.pictures:
        draft.counts[f"picture-{name}"] += 1
        draft.pictures[art] = f"pictures/{name}-{draft.counts[f'picture-{name}']}.svg"
    return draft.pictures[art]
