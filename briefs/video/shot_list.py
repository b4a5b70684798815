"""The shot list in words, for brief.md, brief.html and the exports."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass

from ..models.camera import CameraMove
from ..models.editing import Effect, Transition
from ..models.sound import SpokenWord
from ..models.video import Shot, Video
from ..models.words import ScreenLine
from ..phrasing import number, percent, seconds
from .shown import shows
from .spans import spans_by_shot

_MOVES = {"static": "locked off", "handheld": "hand-held", "zoom_in": "push in", "zoom_out": "pull out"}
SURELY_STATIC = 0.8  # a doubtful `static` means no clear move, not a tripod
_WHOLE_PICTURE_EFFECTS = ("letterbox",)


@dataclass(frozen=True)
class ShotRow:
    number: int
    shot: Shot
    shows: str
    entry: Transition | None
    effects: list[Effect]
    lines: list[ScreenLine]
    spoken: str
    on_beat: bool
    """It starts on a beat, in a clip that is cut to the beat."""


def shot_rows(video: Video) -> list[ShotRow]:
    shots = video.shots
    effects = spans_by_shot(shots, [effect for effect in video.effects if effect.type not in _WHOLE_PICTURE_EFFECTS])
    lines = spans_by_shot(shots, [line for line in video.words if line.role in ("title", "caption")])
    starts_s = [shot.start_s for shot in shots]
    spoken: list[list[str]] = [[] for _ in shots]
    for line in video.speech if shots else ():
        gap = "" if (line.language or (video.voice and video.voice.language)) in ("zh", "ja", "th", "yue") else " "
        for word in line.words or [SpokenWord(text=line.text, start_s=line.start_s, end_s=line.end_s)]:
            spoken[max(0, bisect_right(starts_s, (word.start_s + word.end_s) / 2) - 1)].append(word.text.strip() + gap)
    said = ["".join(words).strip() for words in spoken]
    sync, beats_s = video.cuts_on_beat, video.beats.times_s
    window_s = sync.window_s if sync and sync.deliberate else -1
    on_beat = [
        bisect_right(beats_s, s - window_s) < bisect_right(beats_s, s + window_s) and s > starts_s[0] for s in starts_s
    ]
    columns = zip(
        shots,
        [shows(shot, video.medium) for shot in shots],
        [None, *video.transitions],
        effects,
        lines,
        said,
        on_beat,
        strict=False,
    )
    return [ShotRow(number, *cells) for number, cells in enumerate(columns, 1)]


def _is_only_unclear(move: CameraMove) -> bool:
    return move.move == "static" and (move.confidence or 1) < SURELY_STATIC


def move_words(move: CameraMove, with_speed: bool = False) -> str:
    if _is_only_unclear(move):
        return "no clear move"
    name = _MOVES.get(move.move, move.move.replace("_", " "))
    if with_speed and move.speed_per_s and move.move not in ("static", "handheld"):
        return f"{name} {f'{number(move.speed_per_s)}°' if move.move == 'roll' else percent(move.speed_per_s)}/s"
    return name


def camera_words(shot: Shot, most: int = 2, with_speed: bool = False) -> str:
    """The moves that fill most of the shot, in the order in which they happen."""
    known = [move for move in shot.camera if move.move != "unknown" and not _is_only_unclear(move)]
    if shot.is_designed:
        known = [move for move in known if move.move != "static"]
    main: dict[str, CameraMove] = {}
    for move in sorted(known, key=lambda move: -round(move.duration_s / shot.duration_s, 1)):
        if len(main) < most and (not main or move.duration_s > 0.2 * shot.duration_s):
            main.setdefault(move.move, move)
    text, before = "", None
    for move in sorted(main.values(), key=lambda move: move.start_s):
        if before:
            text += ", then " if move.start_s > (before.start_s + before.end_s) / 2 else " + "
        text, before = text + move_words(move, with_speed), move
    return text


def entry_words(entry: Transition | None) -> str:
    if entry is None:
        return ""
    if entry.type == "cut":
        return "jump cut" if entry.jump else "cut"
    return " ".join(filter(None, [entry.type, entry.direction, seconds(entry.duration_s)]))


def effect_words(effects: Sequence[Effect]) -> str:
    return ", ".join(dict.fromkeys(effect.type.replace("_", " ") for effect in effects))
