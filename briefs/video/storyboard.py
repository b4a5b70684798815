"""Tells a clip in order, a few words for each stretch that shows something new."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from ..color_words import Tint
from ..models.base import Span
from ..models.terms import ShotTerm
from ..models.video import Shot, Video
from ..models.words import ScreenLine
from ..phrasing import listed
from .entrances import entrance_name
from .shown import SUBJECTS, TEXTURES, is_overlay, shows, term_words
from .spans import spans_by_shot

_BACKGROUND_SHARE = 0.6
_SAME_GROUND_RGB = 48  # the ends of a gradient lie this close
_SAME_NAME_RGB, _MOST_GROUNDS = 26, 32
_SPOT_SHARE, _USUAL_SHARE = 0.008, 0.75
_CONSTANT_SHARE = 0.6
_SHORTEST_SHOT_S, _SHORTEST_BEAT_S = 0.2, 1.5
_OTHER_SIDE = {"left": "right", "right": "left"}
_STYLE_NOUNS = {"headline": "a headline", "numeral": "a figure", "label": "small type"}
_PRICE = re.compile(r"[$€£¥₹]\s?\d|\d\s?[$€£¥₹]")
_ADDRESS = re.compile(r"(https?://|www\.)?[a-z\d-]{2,}(\.[a-z\d-]+)*\.[a-z]{2,8}(/\S*)?", re.IGNORECASE)
_FILE_NAME = re.compile(r".*\.(md|txt|json|[jt]sx?|py|html|css|pdf|png|jpe?g|mp4|csv|ya?ml)", re.IGNORECASE)


@dataclass(frozen=True)
class Beat:
    text: str
    start_s: float
    duration_s: float
    count: int = 1
    """Of neighbouring shots that are told alike."""


def story_beats(video: Video) -> list[Beat]:
    """Gives the shots in order. Like neighbours are one beat, and a long shot whose picture changes is several."""
    written = spans_by_shot(video.shots, video.words)
    told = [(shot, lines) for shot, lines in zip(video.shots, written, strict=True) if _is_told(shot)]
    shots = [shot for shot, _ in told]
    spots, grounds = _telling(list(map(_spot_name, shots))), background_names(shots)
    grounds = _telling(grounds) if len(set(grounds) - {""}) > 1 else [""] * len(shots)
    beats = []
    for (shot, lines), spot, ground in zip(told, spots, grounds, strict=True):
        for part in _parts(shot.model_copy(update={"shows": own_terms(shot, video)})):
            words = [
                _scene_words(part, lines_of(part, lines), video),
                spot and f"accented in {spot}",
                ground and f"on {ground}",
            ]
            beats.append(Beat(", ".join(filter(None, words)), part.start_s, part.duration_s))
    runs = (list(run) for _, run in groupby(beats, lambda beat: beat.text))
    return [Beat(run[0].text, run[0].start_s, sum(beat.duration_s for beat in run), len(run)) for run in runs]


def own_terms(shot: Shot, video: Video) -> list[ShotTerm]:
    """Gives its terms without the devices that are the whole clip's backdrop, each as sure as its best sighting."""
    constant = {term.term for term in video.shows if term.group == "graphic" and term.share >= _CONSTANT_SHARE}
    best = {(term.group, term.term): term.confidence for term in video.shows}
    return [
        term.model_copy(update={"confidence": best.get((term.group, term.term), term.confidence)})
        for term in shot.shows
        if term.term not in constant
    ]


def _is_told(shot: Shot) -> bool:
    return not shot.is_blank and shot.duration_s >= _SHORTEST_SHOT_S


def lines_of(shot: Span, lines: Sequence[ScreenLine]) -> list[ScreenLine]:
    """Gives the lines that are up in a shot, without those that only linger into it or start as it ends."""
    return [
        line
        for line in lines
        if min(line.end_s, shot.end_s) - max(line.start_s, shot.start_s) > 0.3 * min(line.duration_s, shot.duration_s)
    ]


def _telling(names: list[str]) -> list[str]:
    """Without a name that most of the shots share, which the colours' own takes give."""
    usual = next((name for name in set(names) if names.count(name) > _USUAL_SHARE * len(names)), "")
    return [name * (name != usual) for name in names]


def background_names(shots: Sequence[Shot]) -> list[str]:
    """Names each shot's background, like ones alike. Empty unless one colour or gradient fills a graphic or screen."""
    colors = [_background(shot) for shot in shots]
    known = [*dict.fromkeys(filter(None, colors))][:_MOST_GROUNDS]
    firsts = (color and next((one for one in known if _apart(one, color) < _SAME_NAME_RGB), color) for color in colors)
    return [color and Tint.of(color).shade for color in firsts]


def _apart(one: str, other: str) -> float:
    return math.dist(bytes.fromhex(one[1:]), bytes.fromhex(other[1:]))


def _background(shot: Shot) -> str:
    if not (shot.is_designed and shot.palette) or is_overlay(shot):
        return ""
    main = shot.palette[0].hex
    share = sum(each.share for each in shot.palette if _apart(each.hex, main) < _SAME_GROUND_RGB)
    return main if share >= _BACKGROUND_SHARE else ""


def _spot_name(shot: Shot) -> str:
    """The strong colour that stands out from a graphic's background."""
    if shot.medium != "graphics" or not _background(shot):
        return ""
    ground, *others = (Tint.of(each.hex) for each in shot.palette if each.share >= _SPOT_SHARE)
    spots = (
        tint for tint in others if tint.vivid and (ground.chroma < 0.2 or tint.degrees_from(ground.hue_degrees) > 45)
    )
    return next((tint.shade for tint in spots), "")


def notable_words(lines: list[ScreenLine]) -> list[str]:
    """Names the kinds of wording that give a scene its job in the story."""
    texts = (line.text.strip() for line in lines)
    has_address = any(_ADDRESS.fullmatch(text) and not _FILE_NAME.fullmatch(text) for text in texts)
    return ["prices"] * _has_prices(lines) + ["a web address"] * has_address


def _has_prices(lines: list[ScreenLine]) -> bool:
    return sum(bool(_PRICE.search(line.text)) for line in lines) > 1


def _parts(shot: Shot) -> list[Shot]:
    """A designed shot is split where its terms change."""
    edges_s = [shot.start_s]
    for time_s in sorted({term.start_s for term in shot.shows}) if shot.is_designed else ():
        if min(time_s - edges_s[-1], shot.end_s - time_s) >= _SHORTEST_BEAT_S:
            edges_s.append(time_s)
    parts = []
    for start_s, end_s in pairwise([*edges_s, shot.end_s]):
        own = [term for term in shot.shows if term.start_s < end_s - 0.01 and start_s + 0.01 < term.end_s]
        parts.append(shot.model_copy(update={"start_s": start_s, "end_s": end_s, "shows": own}))
    return parts


def _scene_words(shot: Shot, lines: list[ScreenLine], video: Video) -> str:
    titles = [line for line in lines if line.role == "title"]
    main = max(titles, key=lambda line: line.height_share * min(line.duration_s, 2), default=None)
    if not main or shot.medium == "screen":
        return shows(shot, video.medium)
    if shot.medium != "graphics":
        is_new = main.start_s >= shot.start_s and main.has_sure_role and shot.subject != "type"
        text = shows(shot, video.medium)
        return (f"{text}, under a title" if text else "a title over footage") if is_new else text
    noun = _STYLE_NOUNS.get(main.style or "", "type")
    if any(line.text.rstrip("\"'”» ").endswith(("?", "？")) and line.style == main.style for line in titles):
        noun = "a question"
    before = [term for term in shot.shows if term.term not in (*TEXTURES, "glow", "gradient")]
    beside = term_words(before, "interface", "graphic", "thing")[:3]
    if not beside and shot.subject not in ("type", None):
        beside = [SUBJECTS[shot.subject][0]]
    kind, side = (shot.layout.kind, shot.layout.side) if shot.layout else (None, None)
    joint = {"bottom": " above", "top": " below"}.get(side or "", ", with") if kind == "stacked" else ", with"
    if kind == "side_by_side":
        joint = f" on the {_OTHER_SIDE[side]}, beside" if side in _OTHER_SIDE else " beside"
    text = f"{noun}{joint} {listed(beside)}" if beside else noun + ", centred" * (kind == "centred")
    notable = notable_words(titles if shot.subject == "interface" and not _has_prices(lines) else lines)
    text += f", with {listed(notable)}" if notable else ""
    is_animated = main.start_s >= shot.start_s and main.entrance not in (None, "cut") and main.style == "headline"
    return f"{text}, as its words {entrance_name(main)}" if is_animated else text
