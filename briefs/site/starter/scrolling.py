"""What the scroll drives: pins, parallax, scrubs, sideways rows and smoothing. All but smoothing is CSS alone."""

from ...models.site_effects import SiteEffect
from ...models.site_motion import Movement
from ...models.site_pieces import Piece
from ...tokens.css import rem
from .draft import Draft, Placed
from .effects import nearest, section_at, wearer
from .geometry import area, shared_area
from .leaves import PICTURES
from .motion import keyframes, states
from .sheet import MAY_MOVE, MOTION
from .tracks import places_of

_LEAST_HOLD_PX = 480  # a shorter pin is hardly felt
_MOST_DRIFT_PX = 240
_LEAST_OPACITY = 0.3
_USUAL_SETTLE_MS = 600


def add_scrolling(draft: Draft) -> list[str]:
    """Returns the names of the scripts that it needs."""
    scripts = []
    for effect in draft.effects:
        movement = effect.movement or Movement()
        if effect.kind == "pin":
            _pin(effect, movement, draft)
        elif effect.kind == "horizontal_scroll":
            _sideways(movement, draft)
        elif effect.kind == "parallax":
            drift_px = min(_MOST_DRIFT_PX, max(80, abs(movement.distance_px or 0))) // 2
            drift_px *= -1 if (movement.speed or 0) > 1 else 1
            _follow(effect, {"translate": f"0 {rem(-drift_px)}"}, {"translate": f"0 {rem(drift_px)}"}, draft)
        elif effect.kind == "scrub":
            _scrub(effect, movement, draft)
        elif effect.kind == "smooth_scroll" and movement.by_screen:
            draft.sheet.add(MOTION, "html", {"scroll-snap-type": "y proximity", "scroll-behavior": "smooth"}, MAY_MOVE)
            draft.sheet.add(MOTION, "section", {"scroll-snap-align": "start"}, MAY_MOVE)
        elif effect.kind == "smooth_scroll":
            draft.sheet.add(MOTION, ":root", {"--scroll-settle-ms": str(movement.settle_ms or _USUAL_SETTLE_MS)})
            scripts.append("smooth_scroll")
    return scripts


def _pin(effect: SiteEffect, movement: Movement, draft: Draft) -> None:
    """A column sticks beside a taller one. Anything else holds its whole section."""
    places = places_of(effect)
    stuck = False
    for box in places:
        beside = (
            pair for pair in draft.short_columns if shared_area(pair[0], box) > 0.5 * min(area(pair[0]), area(box))
        )
        for _, tag in beside:
            draft.sheet.add(
                MOTION, ".sticky", {"position": "sticky", "top": "6rem", "align-self": "start"}, draft.sheet.wide
            )
            stuck = bool(tag.wear("sticky"))
    for at, box in enumerate(places if not stuck else ()):
        if (placed := section_at(box, draft)) and (not at or placed.below_px > _LEAST_HOLD_PX):
            _hold(placed, movement, draft)


def _hold(placed: Placed, movement: Movement, draft: Draft) -> None:
    """The empty length under their pinned scene becomes the distance for which it holds."""
    hold_px = max(_LEAST_HOLD_PX, min(movement.scroll_px or placed.below_px, placed.below_px))
    rest = draft.theme.space(max(0, placed.below_px - hold_px))
    placed.tag.wear("pinned").style("", {}, {"--hold": rem(round(hold_px)), "padding-bottom": rest})
    draft.sheet.add(MOTION, ".pinned > .container", {"position": "sticky", "top": "4rem"}, draft.sheet.wide)
    draft.sheet.add(
        MOTION, ".pinned::after", {"content": '""', "display": "block", "height": "var(--hold)"}, draft.sheet.wide
    )


def _sideways(movement: Movement, draft: Draft) -> None:
    """Where scroll timelines are lacking, or on a phone, the row stays a carousel."""
    within = f"{draft.sheet.wide} and (prefers-reduced-motion: no-preference)"
    for placed in draft.sections:
        if any("sideways" in tag.classes for tag in placed.tag.walk()):
            _hold(placed, movement, draft)
            draft.sheet.add_text(MOTION, _SIDEWAYS, within)
            draft.sheet.add_text(MOTION, keyframes("sideways", {}, {"transform": "translateX(min(0px, 90vw - 100%))"}))


_SIDEWAYS = """@supports (animation-timeline: view()) {
  .pinned { view-timeline-name: --scene; }
  .sideways { width: max-content; overflow: visible; animation: sideways linear both; }
  .sideways { animation-timeline: --scene; animation-range: contain; }
}"""


def _scrub(effect: SiteEffect, movement: Movement, draft: Draft) -> None:
    start, finish = states(movement.changes, draft)
    for state in (start, finish):
        if "opacity" in state and float(state["opacity"]) < _LEAST_OPACITY:  # a placeholder must stay in sight
            state["opacity"] = f"{_LEAST_OPACITY:g}"
    if start == finish:
        start, finish = {"transform": "scale(0.8)"}, {"transform": "none"}
    _follow(effect, start, finish, draft)


def _follow(effect: SiteEffect, start: dict[str, str], finish: dict[str, str], draft: Draft) -> None:
    """Plays from start to finish as the element crosses the window."""
    taken = {id(piece) for piece, tag in draft.drawn if {"parallax", "scrub", "marquee", "carousel"} & {*tag.classes}}

    def is_free(piece: Piece) -> bool:
        return id(piece) not in taken and piece.outer[3] < 1.5 * draft.site.window_px[1]

    def is_large(piece: Piece) -> bool:
        return is_free(piece) and piece.kind in (*PICTURES, "headline") and piece.outer[2] > 200

    places = places_of(effect)
    found = [drawn for box in places if (drawn := wearer(box, draft, is_free))]
    found = found or [drawn for box in places[:1] if (drawn := nearest(box, draft, is_large))]
    for _, tag in found:
        tag.wear(effect.kind)
    if found:
        rules = f".{effect.kind} {{ animation: {effect.kind} linear both; animation-timeline: view(); }}"
        draft.sheet.add_text(MOTION, f"@supports (animation-timeline: view()) {{\n  {rules}\n}}", MAY_MOVE)
        draft.sheet.add_text(MOTION, keyframes(effect.kind, start, finish))
