"""What moves, when, how far and how fast."""

from ...advice import Advice
from ...models.site_motion import Motion
from ..terms import SiteWording, changes_in_words
from . import scrolling

_WHEN = {"load": "On load", "scroll": "On scroll", "hover": "On hover", "focus": "On focus"}
_ARRIVALS = {"fade_in", "rise", "slide", "slide_left", "slide_right", "grow", "drop"}
_MOST = {"load": 2, "scroll": 2, "hover": 2, "focus": 1}


def advise(terms: SiteWording, advice: Advice) -> None:
    scrolling.advise(terms, advice)
    site, moves_otherwise = terms.site, any(effect.movement for effect in terms.site.effects)
    was_scrolled = site.pages[0].was_scrolled
    motions = [
        motion
        for motion in site.motion
        if not scrolling.is_told(motion, terms) and (was_scrolled or motion.trigger != "scroll")
    ]
    for trigger, most in _MOST.items():
        own = sorted((each for each in motions if each.trigger == trigger), key=lambda each: "type" not in each.actions)
        for motion in own[: 1 if advice.loose else most]:
            evidence = ", ".join(filter(None, [motion.selector, motion.filmstrip]))
            advice.take("motion", f"{_WHEN[trigger]}, {motion_in_words(motion, terms)}.", evidence)
    unasked = [motion for motion in motions if not motion.is_asked_for]
    if not unasked and was_scrolled and not moves_otherwise:
        hovers = any(motion.trigger == "hover" for motion in motions)
        text = "Move nothing on load or scroll" + ("." if hovers else ", and animate no hover.")
        advice.take("motion", text, "watched while loading and scrolling")
    ignored = any(motion.stops_for_reduced_motion is False for motion in unasked)
    if ignored and not terms.site.honors_reduced_motion and advice.wants("motion"):
        advice.warnings.append("Their motion ignores prefers-reduced-motion. Turn yours off under it.")
    reveals = [motion for motion in unasked if motion.trigger == "scroll" and _ARRIVALS & {*motion.actions[:1]}]
    if (count := sum(motion.count for motion in reveals)) >= 4:
        advice.trait("motion", min(0.5, 0.4 + count / 160), f"Things {reveals[0].effect} as they are scrolled to.")
    if playing := next((one for one in unasked if one.loops and one.driver in ("canvas", "video")), None):
        advice.trait("motion", 0.5, f"Never still: a {playing.driver} plays by itself.")


def motion_in_words(motion: Motion, terms: SiteWording) -> str:
    what = f"{'the' if motion.count == 1 else 'each'} {motion.element}" + (f"'s {motion.part}" if motion.part else "")
    if motion.actions == ["play"]:
        medium = motion.driver if motion.driver in ("canvas", "video") else "vector"
        return f"play a {medium} animation of your own{', looping' * motion.loops}"
    timing = []
    if motion.follows_scroll:
        timing.append("in step with the scroll position")
    elif motion.speed_px_per_s:
        timing.append(f"at {motion.speed_px_per_s} px a second")
    elif motion.duration_ms:
        timing.append(
            f"over {'about ' * (motion.driver == 'script')}{motion.duration_ms} ms {motion.easing or ''}".strip()
        )
    timing += [f"after {motion.delay_ms} ms"] if motion.delay_ms > 0 and terms.closeness != "inspired" else []
    timing += [f"staggered by {motion.stagger_ms} ms"] if motion.stagger_ms else []
    timing += ["looping"] if motion.loops else []
    changes = changes_in_words(motion.changes, terms, entering=not motion.is_asked_for)
    return f"let {what} {motion.effect}{f' ({changes})' if changes else ''} {', '.join(timing)}".strip()
