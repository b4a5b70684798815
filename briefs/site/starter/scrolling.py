"""What the scroll drives: pins, parallax, scrubs, sideways rows and smoothing. All but smoothing is CSS alone."""

from itertools import groupby

from ...models.site_effects import SiteEffect
from ...models.site_motion import Movement
from ...models.site_pieces import Piece
from ...tokens.css import rem
from .draft import Draft
from .effects import nearest, wear_outermost, wearer
from .geometry import area, shared_area
from .markup import Tag
from .motion import keyframes, states
from .pictures import PICTURES
from .sheet import MAY_MOVE, MOTION
from .tracks import places_of

_STICKY = {"position": "sticky", "top": "var(--top, 6rem)"}
_SIDEWAYS = """@supports (animation-timeline: view()) {
  .scene { view-timeline-name: --scene; }
  .scene .sideways {
    width: max-content;
    overflow: visible;
    animation: sideways linear both;
    animation-timeline: --scene;
    animation-range: exit-crossing -6rem exit-crossing calc(var(--hold) - 6rem);
  }
}"""
_LEAST_HOLD_PX, _FULL_HOLD_PX = 400, 740  # a shorter pin is hardly felt, and a few turns of the wheel pass it
_MOST_GROWTH = 0.065  # of the page's height, where there is too little empty length
_KEPT_GAP_PX, _LINE_PX = 64, 160
_MOST_DRIFT_PX = 240
_LEAST_OPACITY = 0.3
_USUAL_SETTLE_MS = 600


def add_scrolling(draft: Draft, body: Tag) -> list[str]:
    """Returns the names of the scripts that it needs."""
    scripts = []
    for effect in sorted(draft.effects, key=lambda effect: effect.kind in ("parallax", "scrub")):
        movement = effect.movement or Movement()
        if effect.kind == "pin":
            if not (movement.stacks and _stack_up(effect, movement, draft, body)):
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
            draft.sheet.add(MOTION, "html", {"scroll-snap-type": "y mandatory", "scroll-behavior": "smooth"}, MAY_MOVE)
            draft.sheet.add(MOTION, "header, section, footer", {"scroll-snap-align": "start"}, MAY_MOVE)
        elif effect.kind == "smooth_scroll":
            draft.sheet.add(MOTION, ":root", {"--scroll-settle-ms": str(movement.settle_ms or _USUAL_SETTLE_MS)})
            scripts.append("smooth_scroll")
    return scripts


def _stack_up(effect: SiteEffect, movement: Movement, draft: Draft, body: Tag) -> bool:
    """Makes neighbours of the pinned panel's size slide over one another. False if there are none."""
    if not (places := places_of(effect)):
        return False
    width_px, height_px = places[0][2:]
    top_px = min(box[1] for box in places) - height_px
    bottom_px = max(box[1] for box in places) + max(2 * height_px, (movement.scroll_px or 0) / 2)
    boxes = {placed.tag: placed.section.desktop.box for placed in draft.sections}
    boxes |= {tag: piece.outer for piece, tag in draft.drawn if piece.children}

    def is_panel(tag: Tag | str) -> bool:
        box = boxes.get(tag) if isinstance(tag, Tag) else None
        is_alike = box and 0.65 < box[3] / max(1, height_px) < 1.3 and box[2] > 0.7 * width_px
        return bool(box and is_alike and top_px <= box[1] <= bottom_px)

    runs = [
        (parent, list(run)) for parent in body.walk() for is_run, run in groupby(parent.children, is_panel) if is_run
    ]
    parent, panels = max(runs, key=lambda run: len(run[1]), default=(body, []))
    if len(panels) < 2:
        return False
    for panel in panels:
        assert isinstance(panel, Tag)
        panel.wear("stacking")
    if parent.name == "main":  # or they would stay to the end of the page
        at = parent.children.index(panels[0])
        parent.children[at : at + len(panels)] = [Tag("div", [], panels)]
    draft.sheet.add(MOTION, ":where(.stacking)", {"background-color": "var(--color-background)"})
    draft.sheet.add(MOTION, ".stacking", _STICKY, draft.sheet.wide)
    return True


def _pin(effect: SiteEffect, movement: Movement, draft: Draft) -> None:
    """A column sticks beside a taller one. Anything else is held in a scene of its own."""
    places = places_of(effect)
    on_tracks = {inner for _, tag in draft.drawn if "track" in tag.classes for inner in tag.walk()}
    columns = [
        tag
        for box in places
        for own, tag in draft.short_columns
        if shared_area(own, box) > 0.5 * max(area(own), area(box) / 4) and tag not in on_tracks
    ]
    for tag in columns:
        tag.wear("sticky")
    if columns:
        draft.sheet.add(MOTION, ".sticky", _STICKY | {"align-self": "start"}, draft.sheet.wide)
    elif places and not any(effect.kind == "horizontal_scroll" for effect in draft.effects):
        stacked = {id(piece) for piece, tag in draft.drawn if tag in draft.gaps_px}

        def fits(piece: Piece) -> bool:
            return id(piece) in stacked and piece.outer[2] > 200 and 60 < piece.outer[3] <= draft.site.window_px[1]

        if drawn := wearer(places[0], draft, fits) or nearest(places[0], draft, fits):
            is_line = drawn[0].outer[3] < _LINE_PX  # at the top of the window it would pass for a bar
            _hold(drawn[1].style("block", {"--top": "35vh" * is_line}), movement, draft)


def _hold(tag: Tag, movement: Movement, draft: Draft) -> None:
    """Wraps an element in a scene that is as much longer as it is held for. The empty length round it pays for that."""
    placed, parent = next((one, up) for one in draft.sections for up in one.tag.walk() if tag in up.children)
    at, wanted_px = parent.children.index(tag), movement.scroll_px or draft.site.window_px[1]
    after = next((one for one in parent.children[at + 1 :] if isinstance(one, Tag)), None)
    scene = Tag("div", ["scene"], [tag]).style("scene", {"margin-top": tag.always.pop("margin-top", None)})
    parent.children[at] = scene
    spaces = [(scene, "margin-top", draft.gaps_px.get(tag, 0))]
    if after:
        spaces.insert(0, (after, "margin-top", draft.gaps_px.get(after, 0)))
    if "padding-bottom" not in placed.tag.wide:
        spaces.append((placed.tag, "padding-bottom", placed.below_px))
    hold_px = 0.0
    for holder, name, space_px in spaces:
        if (taken_px := min(space_px - _KEPT_GAP_PX, wanted_px - hold_px)) > 0:
            holder.style("block", {}, {name: draft.theme.space(space_px - taken_px)})
            hold_px += taken_px
    hold_px = max(_LEAST_HOLD_PX, hold_px, min(_FULL_HOLD_PX, hold_px + _MOST_GROWTH * draft.site.pages[0].height_px))
    scene.style("scene", {"--hold": rem(round(hold_px))})
    draft.sheet.add(MOTION, ".scene > *", _STICKY, draft.sheet.wide)
    draft.sheet.add(
        MOTION, ".scene::after", {"content": '""', "display": "block", "height": "var(--hold)"}, draft.sheet.wide
    )


def _sideways(movement: Movement, draft: Draft) -> None:
    """Where scroll timelines are lacking, or on a phone, the row stays a carousel."""
    within = f"{draft.sheet.wide} and (prefers-reduced-motion: no-preference)"
    for placed in draft.sections:
        for parent, row in [(up, one) for up in placed.tag.walk() for one in up.children if isinstance(one, Tag)]:
            if "sideways" in row.classes:
                stage = Tag("div", [], [row]).style("stage", {"margin-top": row.always.pop("margin-top", None)})
                parent.children[parent.children.index(row)] = stage
                draft.gaps_px[stage] = draft.gaps_px.get(row, 0)
                _hold(stage, movement, draft)
                draft.sheet.add_text(MOTION, _SIDEWAYS, within)
                draft.sheet.add_text(MOTION, keyframes("sideways", {}, {"transform": "translateX(calc(90vw - 100%))"}))
                return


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
    held = {
        child
        for placed in draft.sections
        for tag in placed.tag.walk()
        if "scene" in tag.classes
        for child in tag.children
    }
    taken = {
        id(piece)
        for piece, tag in draft.drawn
        if {"parallax", "scrub", "marquee", "carousel"} & {*tag.classes}
        or any(inner in held or "sticky" in inner.classes for inner in tag.walk())  # or it would not stand still
    }

    def is_free(piece: Piece) -> bool:
        return id(piece) not in taken and piece.outer[3] < 1.5 * draft.site.window_px[1]

    def is_large(piece: Piece) -> bool:
        return is_free(piece) and piece.kind in (*PICTURES, "headline") and piece.outer[2] > 200

    places = places_of(effect)
    found = [drawn for box in places if (drawn := wearer(box, draft, is_free))]
    found = found or [drawn for box in places[:1] if (drawn := nearest(box, draft, is_large))]
    wear_outermost([tag for _, tag in found], effect.kind)
    if found:
        rules = f".{effect.kind} {{ animation: {effect.kind} linear both; animation-timeline: view(); }}"
        draft.sheet.add_text(MOTION, f"@supports (animation-timeline: view()) {{\n  {rules}\n}}", MAY_MOVE)
        draft.sheet.add_text(MOTION, keyframes(effect.kind, start, finish))
