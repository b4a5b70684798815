"""What shots show, in words, and which of them a camera's vocabulary suits."""

import math
from collections.abc import Sequence

from ..models.content import FrameLayout, Medium, ShotSize, Subject
from ..models.terms import Term, TermGroup
from ..models.video import Shot, Video
from ..phrasing import listed
from ..terms import worded
from .spans import total_s

MEDIA: dict[Medium, str] = {
    "filmed": "filmed footage",
    "animation": "animation",
    "graphics": "motion graphics",
    "screen": "screen recording",
}
SIZES: dict[ShotSize, str] = {"close": "close-up", "medium": "medium shot", "wide": "wide shot"}
SUBJECTS: dict[Subject, tuple[str, str]] = {
    "person": ("a person", "people"),
    "crowd": ("a crowd", "crowds"),
    "animal": ("an animal", "animals"),
    "object": ("an object", "objects"),
    "place": ("a place", "places"),
    "interface": ("an interface", "interface mock-ups"),
    "type": ("type", "type"),
    "graphic": ("a graphic", "simple graphics"),
}
"""One, and several."""
TEXTURES = ("grid_lines", "dot_pattern", "particles", "paper", "contour_lines")
"""The terms for what is drawn behind a graphic."""

_COPY_PLACES = {"top": "below", "bottom": "above"}
_SAME_BACKGROUND_RGB = 48  # a vignette or a soft gradient stays this close to its main colour
_PLAIN_SHARE = 0.72
_MIN_FOOTAGE_SHARE = 0.25
_OVERLAY_SHARE = 0.25
_SURE_TERM = 0.95  # by eye, about half of the things, settings and actions under it were misread


def footage(video: Video) -> list[Shot]:
    """Gives the shots that have a camera and a grade; none when they are only a small part of the clip."""
    shots = [
        shot for shot in video.shots if _has_a_camera(shot) and (shot.medium == "filmed" or not is_designed(video))
    ]
    return shots if total_s(shots) >= _MIN_FOOTAGE_SHARE * video.duration_s else []


def is_overlay(clip: Shot | Video) -> bool:
    """Tells whether it is made to be laid over something else."""
    return clip.transparent_share >= _OVERLAY_SHARE


def is_designed(video: Video) -> bool:
    """Tells whether the clip is known to be graphics or a screen for most of its time."""
    return video.medium in ("graphics", "screen")


def shot_noun(video: Video) -> str:
    return "scene" if is_designed(video) else "shot"


def _has_a_camera(shot: Shot) -> bool:
    if is_overlay(shot) or shot.is_blank:
        return False
    if shot.medium or not shot.palette:
        return not shot.is_designed
    colors = [tuple(bytes.fromhex(swatch.hex[1:])) for swatch in shot.palette]
    near = (math.dist(color, colors[0]) < _SAME_BACKGROUND_RGB for color in colors)
    is_plain = sum(swatch.share for swatch, same in zip(shot.palette, near, strict=True) if same) >= _PLAIN_SHARE
    return not (is_plain and shot.rest_share > 0.1)


def people_words(count: int | None, medium: Medium | None) -> str:
    one, several = ("character", "characters") if medium == "animation" else ("person", "people")
    return {None: f"a {one}", 0: f"a {one}", 1: f"one {one}", 2: f"two {several}"}.get(count, f"several {several}")


def layout_words(layout: FrameLayout | None) -> str:
    if layout is None:
        return ""
    side = (layout.side or "").replace("_", " ")
    return {
        "full": "filling the frame",
        "centred": "centred",
        "off_centre": f"set to the {side}" if side else "set to one side",
        "side_by_side": f"at the {side}, with copy beside" if side else "with copy beside",
        "stacked": f"with copy {_COPY_PLACES.get(side, 'above or below')}",
        "window": "in a device or window frame",
        "split": "in a split frame",
        "inset": f"with an inset{f' at the {side}' if side else ''}",
        "blurred_fill": "over a blurred copy of itself",
        "grid": "in a grid of cards",
    }[layout.kind]


def shows(shot: Shot, clip_medium: Medium | None = None) -> str:
    """Says what a shot shows, as in "close-up of one person, centred", and a medium unlike the clip's."""
    if is_overlay(shot):
        return "graphics on transparency" if shot.transparent_share < 0.9995 else "an empty, transparent frame"
    if shot.is_blank:
        return "a blank frame"
    subject = _subject_words(shot)
    layout = layout_words(shot.layout) if shot.layout and (shot.layout.kind != "full" or shot.is_designed) else ""
    text = ", ".join(filter(None, [subject or (layout and "one element or picture"), layout]))
    manner = term_words(shot.shows, "view")[:1]
    if shot.medium and shot.medium != clip_medium:
        manner += term_words(shot.shows, "style")[:1] or [MEDIA[shot.medium]]
    return f"{text} ({', '.join(manner)})" if text and manner else text or ", ".join(manner)


def is_sure(term: Term) -> bool:
    """Light and style are read from the whole picture, and hold at any confidence that is given."""
    return term.confidence >= _SURE_TERM or term.group in ("light", "style")


def term_words(terms: Sequence[Term], *groups: TermGroup) -> list[str]:
    """Words the sure terms of these groups, in the groups' order."""
    return [*dict.fromkeys(worded(term) for group in groups for term in terms if term.group == group and is_sure(term))]


def _subject_words(shot: Shot) -> str:
    things = term_words(shot.shows, "interface", "thing", "graphic")[:3]
    where = term_words(shot.shows, "setting")[:1]
    if shot.subject in ("person", "crowd"):
        who = "a crowd" if shot.subject == "crowd" else people_words(shot.people, shot.medium)
        words = [f"a {SIZES[shot.size]} of"] if shot.size else []
        text = " ".join([*words, who, *term_words(shot.shows, "action")[:1], *where])
        return f"{text}, with {listed(others)}" if (others := [each for each in things if each != who]) else text
    if shot.subject == "type":
        name = "type over footage" if shot.medium == "filmed" else "type"
        return f"{name}, with {listed(things)}" if things else name
    subject = listed(things) or (SUBJECTS[shot.subject][0] if shot.subject else "")
    if where and shot.subject in ("place", None) and not things:
        subject = "a scene"
    return " ".join([subject, *where])
