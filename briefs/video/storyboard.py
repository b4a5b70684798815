"""Tells a clip in order, a few words for each stretch that shows something new."""

from dataclasses import dataclass
from itertools import groupby, pairwise

from ..color_words import Tint
from ..models.terms import ShotTerm
from ..models.video import Shot, Video
from ..models.words import ScreenLine
from ..phrasing import listed
from .entrances import entrance_name
from .shown import is_overlay, shows, term_words
from .spans import spans_by_shot

_BACKGROUND_SHARE = 0.6
_CONSTANT_SHARE = 0.6
_SHORTEST_SHOT_S, _SHORTEST_BEAT_S = 0.2, 1.5
_STYLE_NOUNS = {"headline": "a headline", "numeral": "a figure", "label": "small type"}


@dataclass(frozen=True)
class Beat:
    text: str
    start_s: float
    duration_s: float
    count: int = 1
    """Of neighbouring shots that are told alike."""


def story_beats(video: Video) -> list[Beat]:
    """Gives the shots in order. Like neighbours are one beat, and a long shot whose picture changes is several."""
    titles = spans_by_shot(video.shots, [line for line in video.words if line.role == "title"])
    told = [(shot, lines) for shot, lines in zip(video.shots, titles, strict=True) if _is_told(shot)]
    changes_background = len({_background_name(shot) for shot, _ in told} - {""}) > 1
    beats = []
    for shot, lines in told:
        on = f", on {name}" if changes_background and (name := _background_name(shot)) else ""
        for part in _parts(shot.model_copy(update={"shows": own_terms(shot, video)})):
            own = [line for line in lines if line.start_s < part.end_s and part.start_s < line.end_s]
            beats.append(Beat(_scene_words(part, own, video, on), part.start_s, part.duration_s))
    runs = (list(run) for _, run in groupby(beats, lambda beat: beat.text))
    return [Beat(run[0].text, run[0].start_s, sum(beat.duration_s for beat in run), len(run)) for run in runs]


def own_terms(shot: Shot, video: Video) -> list[ShotTerm]:
    """Gives its terms without the devices that are the whole clip's backdrop."""
    constant = {term.term for term in video.shows if term.group == "graphic" and term.share >= _CONSTANT_SHARE}
    return [term for term in shot.shows if term.term not in constant]


def _is_told(shot: Shot) -> bool:
    return not shot.is_blank and shot.duration_s >= _SHORTEST_SHOT_S


def _background_name(shot: Shot) -> str:
    """Empty unless it is a graphic that one colour fills."""
    fills = shot.medium == "graphics" and shot.palette and shot.palette[0].share >= _BACKGROUND_SHARE
    return Tint.of(shot.palette[0].hex).shade if fills and not is_overlay(shot) else ""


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


def _scene_words(shot: Shot, lines: list[ScreenLine], video: Video, on: str) -> str:
    main = max(lines, key=lambda line: line.height_share * min(line.duration_s, 2), default=None)
    noun = _STYLE_NOUNS.get(main.style or "", "") if main else ""
    if not (main and noun and shot.medium == "graphics"):
        return shows(shot, video.medium) + on
    if main.start_s >= shot.start_s and main.entrance not in (None, "cut"):
        noun += f" whose words {entrance_name(main)}" if main.style == "headline" else ""
    beside = term_words(shot.shows, "interface", "graphic", "thing")
    if not beside and shot.subject not in ("type", None):
        return shows(shot, video.medium) + (f", with {noun}" if main.style != "label" else "") + on
    return (f"{noun}, with {listed(beside[:3])}" if beside else noun) + on
