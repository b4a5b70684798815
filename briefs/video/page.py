"""Lays a video out for brief.html: everything placed along one timeline, in percent of its width."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import dist, log

from ..color_words import Tint
from ..models.base import Span
from ..models.brief import Picture
from ..models.element_motion import ElementMove
from ..models.video import Keyframe, Shot, Video
from ..phrasing import between
from .shot_list import camera_words, effect_words, entry_words, move_words, shot_rows
from .timecode import start_clock

_MAX_ROWS = 3
_QUIET_LUFS = -50
_SAME_TONE = 0.03  # 3 in CIELAB, about the least difference that is seen
_FASTEST_S, _SLOWEST_S = 0.25, 12
_LEGEND = {
    "filmed": "filmed",
    "animation": "animation",
    "graphics": "motion graphics",
    "screen": "screen recording",
    "cut": "cut",
    "jump": "jump cut",
    "join": "other transition",
    "move": "camera move",
    "still": "camera still or hand-held",
    "effect": "effect",
    "element": "something moves or changes",
    "title": "title",
    "caption": "caption",
    "watermark": "watermark",
    "music": "drop, break or hit",
    "speech": "speech",
}


@dataclass(frozen=True)
class Bar:
    place: str
    label: str
    tip: str
    look: str
    row: int


@dataclass(frozen=True)
class Lane:
    name: str
    rows: int
    bars: list[Bar]


class Ruler:
    def __init__(self, video: Video) -> None:
        self._whole = video.studied

    def at(self, time_s: float) -> float:
        return round(100 * min(1, max(0, (time_s - self._whole.start_s) / self._whole.duration_s)), 4)

    def place(self, span: Span) -> str:
        left = self.at(span.start_s)
        return f"left:{left:g}%;width:{round(self.at(span.end_s) - left, 4):g}%"

    def lane(self, name: str, items: Iterable[tuple[Span, str, str]]) -> Lane:
        """Items are a span, its label and its CSS class. Those that overlap go on rows of their own."""
        free_s: list[float] = []
        bars = []
        for span, label, look in sorted(items, key=lambda item: round(item[0].start_s, 2)):
            row = next((row for row, end_s in enumerate(free_s) if end_s <= span.start_s + 0.05), len(free_s))
            row = row if row < _MAX_ROWS else free_s.index(min(free_s))
            free_s[row : row + 1] = [span.end_s]
            bars.append(Bar(self.place(span), label, f"{between(span.start_s, span.end_s)}  {label}", look, row))
        return Lane(name, len(free_s), bars)


def video_page(video: Video, pictures: Sequence[Picture]) -> dict[str, object]:
    ruler = Ruler(video)
    moves = [move for shot in video.shots for move in shot.camera if move.move != "unknown"]
    rows = shot_rows(video)
    element_moves = [move for shot in video.shots for move in shot.element_moves if not move.is_drift]
    lanes = [
        ruler.lane("Chapters", ((chapter, chapter.title, "chapter") for chapter in video.chapters)),
        ruler.lane("Shows", ((row.shot, row.shows, row.shot.medium or "filmed") for row in rows if row.shows)),
        ruler.lane(
            "Transitions",
            (
                (t, entry_words(t), "join" if t.type != "cut" else "jump" if t.jump else "cut")
                for t in video.transitions
            ),
        ),
        ruler.lane(
            "Camera", ((m, move_words(m, True), "still" if m.move in ("static", "handheld") else "move") for m in moves)
        ),
        ruler.lane("Effects", ((effect, effect_words([effect]), "effect") for effect in video.effects)),
        ruler.lane("Elements", ((move, _element_words(move), "element") for move in element_moves))
        if element_moves
        else ruler.lane("Changes", ((each, "change", "element") for shot in video.shots for each in shot.moments)),
        ruler.lane("Words", ((line, line.text, line.role) for line in video.words if line.role != "scene")),
        ruler.lane("Story", ((part, part.role.replace("_", " "), "chapter") for part in video.story)),
        ruler.lane(
            "Music", ((Span(start_s=e.time_s, end_s=e.time_s + 0.2), e.type, "music") for e in video.music_events)
        ),
        ruler.lane("Speech", ((line, line.text, "speech") for line in video.speech)),
    ]
    looks = {bar.look for lane in lanes for bar in lane.bars}
    return {
        "video": video,
        "rows": rows,
        "ruler": ruler,
        "lanes": [lane for lane in lanes if lane.bars],
        "beats_path": "".join(f"M{ruler.at(time_s):g} 0v100" for time_s in video.beats.times_s),
        "loudness_path": _loudness_path(video, ruler),
        "highlights": _highlights(video),
        "pace_path": _pace_path(video, ruler),
        "legend": {look: words for look, words in _LEGEND.items() if look in looks},
        "close_ups": [each for each in pictures if "/sheet-" not in each.path and each.path != "pictures/palette.png"],
        "start_clock": start_clock,
        "strip": _strip,
        "stack": _stack,
        "tint": Tint.of,
        "camera_words": camera_words,
        "entry_words": entry_words,
        "effect_words": effect_words,
    }


def _element_words(move: ElementMove) -> str:
    return " ".join(filter(None, [move.kind.replace("_", " "), move.direction]))


def _pace_path(video: Video, ruler: Ruler) -> str:
    """A step for each shot. Each halving of its length raises it as much."""
    if len(video.shots) < 2:
        return ""
    steps = []
    for shot in video.shots:
        slowness = log(max(shot.duration_s, _FASTEST_S) / _FASTEST_S) / log(_SLOWEST_S / _FASTEST_S)
        steps.append(f"V{94 * min(1, slowness):.0f}H{ruler.at(shot.end_s):g}")
    return f"M0 100{''.join(steps)}V100Z"


def _loudness_path(video: Video, ruler: Ruler) -> str:
    if not (loudness := video.loudness) or not loudness.curve_lufs:
        return ""
    top = max(max(loudness.curve_lufs), _QUIET_LUFS + 1)
    points = []
    for step, lufs in enumerate(loudness.curve_lufs):
        depth = min(100, 8 + 92 * (top - lufs) / (top - _QUIET_LUFS))
        points.append(f"{ruler.at(loudness.start_s + (step + 0.5) * loudness.step_s):g} {depth:.0f}")
    end = ruler.at(loudness.start_s + len(points) * loudness.step_s)
    return f"M{ruler.at(loudness.start_s):g} 100L{' '.join(points)}H{end:g}V100Z"


def _highlights(video: Video) -> list[Keyframe]:
    """A row of keyframes from all through the clip: from each stretch, that of the shot with most to look at.

    A shot in the tone of one already in the row comes last, as a film often returns to one camera.
    """
    count = 7 if video.height > video.width else 4
    shots = {keyframe.path: shot for shot in video.shots for keyframe in shot.keyframes[len(shot.keyframes) // 2 :][:1]}
    row: list[Keyframe] = []

    def appeal(keyframe: Keyframe) -> tuple[bool, float]:
        if (shot := shots.get(keyframe.path)) is None:
            return False, 0
        is_new = not any(_same_tone(shot, shots[shown.path]) for shown in row if shown.path in shots)
        return is_new, min(shot.duration_s, 2) * (shot.look.contrast + shot.look.saturation if shot.look else 1)

    frames = video.all_keyframes
    for first, after in pairwise(round(at * len(frames) / count) for at in range(count + 1)):
        if after > first:
            row.append(max(frames[first:after], key=appeal))
    return row


def _same_tone(one: Shot, other: Shot) -> bool:
    if not (one.look and other.look):
        return False
    return dist(one.look.model_dump().values(), other.look.model_dump().values()) < _SAME_TONE


def _strip(shot: Shot) -> Sequence[tuple[Keyframe, float]]:
    """Each keyframe with the share of the shot that it stands for."""
    times_s = [shot.start_s, *((a.time_s + b.time_s) / 2 for a, b in pairwise(shot.keyframes)), shot.end_s]
    shares = [round(100 * (end - start) / max(shot.duration_s, 1e-4), 2) for start, end in pairwise(times_s)]
    return list(zip(shot.keyframes, shares, strict=False))


def _stack(shot: Shot) -> str:
    """The shot's palette as the stops of a CSS gradient."""
    ends = accumulate(swatch.share for swatch in shot.palette)
    return ",".join(f"{swatch.hex} 0 {100 * end:.0f}%" for swatch, end in zip(shot.palette, ends, strict=True))
