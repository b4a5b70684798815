"""What scrolling drives, and the rows that slide."""

from collections.abc import Callable

from ...advice import Advice
from ...models.site_effects import SiteEffect
from ...models.site_motion import Motion, Movement
from ...phrasing import listed, with_article
from ..terms import SiteWording, changes_in_words

_NOUNS = {"headline": "headline", "text": "block of text", "picture": "picture", "card": "card", "shape": "shape"}
_VERBS = {
    "fade_in": "fades in", "fade_out": "fades out", "rise": "rises", "drop": "sinks", "grow": "grows",
    "shrink": "shrinks", "slide_left": "slides left", "slide_right": "slides right", "turn": "turns", "blur": "blurs",
    "sharpen": "comes into focus", "wipe": "is unmasked", "change_colour": "changes colour",
    "draw": "is drawn", "play": "plays frame by frame",
}  # fmt: skip
_LARGE_SHARE = 0.3  # of the window
_MAX_WAYS = 3
_PINNED_SCENE = "a scene pinned in the window"
_GIANT_PX = 60  # of a marquee's letters


def advise(terms: SiteWording, advice: Advice) -> None:
    found = {effect.kind: (effect, effect.movement) for effect in terms.site.effects if effect.movement}
    for kind, words in _TAKES.items():
        if kind in found:
            effect, movement = found[kind]
            evidence = ", ".join(filter(None, [effect.selector, effect.strip]))
            advice.take("motion", words(effect, movement, terms), evidence)
    entry = {kind: pair for kind, pair in found.items() if pair[0].page == 0}
    if staging := [marked for effect, movement in entry.values() if (marked := _mark(effect, movement, terms))]:
        staging.sort(reverse=True)
        weight = min(0.9, staging[0][0] + 0.05 * (len(staging) - 1))
        if "horizontal_scroll" in entry:  # which is a pin already
            staging = [mark for mark in staging if mark[1] != _PINNED_SCENE]
        ways = listed([words for _, words in staging[:_MAX_WAYS]])
        advice.trait("motion", weight, f"Scrolling is part of the design: {ways}.")
    if "marquee" in entry:
        effect, _ = entry["marquee"]
        weight = 0.45 if effect.on == "picture" else 0.8 if _is_giant(effect) else 0.65
        advice.trait("motion", weight, f"An endless marquee{' of giant type' * _is_giant(effect)} slides by.")


def is_told(motion: Motion, terms: SiteWording) -> bool:
    """Whether an effect's advice covers this motion."""
    kinds = {effect.kind for effect in terms.site.effects}
    if motion.follows_scroll:
        return bool(kinds & {"scrub", "parallax", "horizontal_scroll", "pin"})
    slides = motion.actions in (["slide"], ["float"]) and motion.easing == "linear"
    return motion.loops and slides and "marquee" in kinds


def _mark(effect: SiteEffect, movement: Movement, terms: SiteWording) -> tuple[float, str] | None:
    """How far it sets a site apart, and its name."""
    is_large = _is_large(effect, terms)
    match effect.kind:
        case "smooth_scroll":
            return (
                (0.85, "it moves one full screen at a time") if movement.by_screen else (0.6, "inertial smooth scroll")
            )
        case "horizontal_scroll":
            return 0.85, f"a {'page' if effect.on == 'page' else 'pinned section'} that scrolls sideways"
        case "pin" if movement.stacks:
            return 0.8, "sticky panels that stack up, each sliding over the last"
        case "pin":
            return (0.75, _PINNED_SCENE) if is_large else (0.45, "a sticky part beside what scrolls")
        case "parallax":
            return (0.55 if movement.speed else 0.35), "parallax"
        case "scrub":
            return (0.65 if is_large else 0.45), "scrubbed animation"
    return None


def _is_large(effect: SiteEffect, terms: SiteWording) -> bool:
    width_px, height_px = terms.site.window_px
    return bool(effect.box and effect.box[2] * effect.box[3] >= _LARGE_SHARE * width_px * height_px)


def _is_giant(effect: SiteEffect) -> bool:
    return (effect.size_px or 0) >= _GIANT_PX


def _cargo(effect: SiteEffect) -> str:
    if effect.on == "picture":
        return "logos or pictures"
    return "cards" if effect.on == "card" else "giant type" if _is_giant(effect) else "words"


def _noun(effect: SiteEffect) -> str:
    return _NOUNS.get(effect.on or "", "block")


def _does(movement: Movement) -> str:
    return " and ".join(_VERBS[action] for action in movement.actions if action in _VERBS) or "changes"


def _over(movement: Movement, terms: SiteWording) -> str:
    return f"about {(movement.scroll_px or 0) / terms.site.window_px[1]:.1f} screens of scrolling"


def _others(effect: SiteEffect) -> str:
    return f" They do this with {effect.count} elements." if effect.count > 2 else ""


def _smooth(effect: SiteEffect, movement: Movement, terms: SiteWording) -> str:
    if movement.by_screen:
        timed = f", in {movement.settle_ms} ms" if movement.settle_ms else ""
        return f"Make each section a full-screen slide, and snap to the next on each turn of the wheel{timed}."
    return f"Use smooth, inertial scrolling: the page glides on for about {movement.settle_ms} ms after the wheel."


def _pin(effect: SiteEffect, movement: Movement, terms: SiteWording) -> str:
    if movement.stacks:
        return "Stack sticky panels: pin each as it reaches the top, and let the next slide over it."
    if _is_large(effect, terms):
        return f"Pin a section in the window (sticky) for {_over(movement, terms)}, while the page moves on."
    return f"Keep {with_article(_noun(effect))} sticky for {_over(movement, terms)}, while the rest scrolls past it."


def _sideways(effect: SiteEffect, movement: Movement, terms: SiteWording) -> str:
    if effect.on == "page":
        return "Lay the whole page out in one row, and let the wheel scroll it sideways (horizontal scrolling)."
    return (
        f"Turn scrolling horizontal in one pinned section: its row travels {movement.distance_px:,} px "
        f"{movement.direction} over {_over(movement, terms)}."
    )


def _parallax(effect: SiteEffect, movement: Movement, terms: SiteWording) -> str:
    if not movement.distance_px:
        return "Fix a band's background picture to the window, so that the page slides over it (parallax)."
    return (
        f"Add parallax: let {with_article(_noun(effect))} move at {movement.speed:g} times the page's speed, "
        f"drifting {movement.distance_px} px {movement.direction}.{_others(effect)}"
    )


def _scrub(effect: SiteEffect, movement: Movement, terms: SiteWording) -> str:
    changes = changes_in_words(movement.changes, terms, entering=True)
    return (
        f"Scrub motion with the scroll position, not with time: {with_article(_noun(effect))} {_does(movement)}"
        f"{f' ({changes})' if changes else ''} over {_over(movement, terms)}, and goes back when scrolled back."
    )


def _marquee(effect: SiteEffect, movement: Movement, terms: SiteWording) -> str:
    size = f", {effect.box[3]} px high," if effect.box else ""
    return (
        f"Run a marquee (ticker) of {_cargo(effect)}{size} {movement.direction} without end, "
        f"at {movement.speed_px_per_s} px a second."
    )


def _carousel(effect: SiteEffect, movement: Movement, terms: SiteWording) -> str:
    is_hero = bool(effect.box and effect.box[1] < terms.site.window_px[1] / 2 and _is_large(effect, terms))
    start = "Make the hero a carousel (slider)" if is_hero else "Use a carousel (slider)"
    return f"{start} of {movement.slides} slides, showing {movement.slides_shown} at a time."


_TAKES: dict[str, Callable[[SiteEffect, Movement, SiteWording], str]] = {
    "horizontal_scroll": _sideways,
    "smooth_scroll": _smooth,
    "pin": _pin,
    "marquee": _marquee,
    "scrub": _scrub,
    "parallax": _parallax,
    "carousel": _carousel,
}
