"""A clip, or a stretch of one, as the values of its facets. Shares are of the time."""

from collections.abc import Collection, Iterable, Sequence
from statistics import fmean, median, quantiles

from ..models.base import Span
from ..models.color import Look, Swatch
from ..models.video import Shot, Video
from ..models.words import ScreenLine
from ..video.spans import joined, total_s
from .values import LIGHT_WORDS, MEDIUM_WORDS, SUBJECT_WORDS, Values, look_values, matched_face_values, shares_of

_SURE, _WORDED_SHARE, _KNOWN_SHARE, _USUAL_SHARE = 0.6, 0.2, 0.3, 0.4
_MOST_SWATCHES, _POOL_LEVELS = 32, 20
_CAMERA_WORDS = {
    "static": "a locked-off camera", "handheld": "a hand-held camera", "zoom_in": "push-ins", "zoom_out": "pull-outs",
    "roll": "rolls", "pan_left": "pans", "pan_right": "pans", "tilt_up": "tilts", "tilt_down": "tilts",
}  # fmt: skip
_MOVE_WORDS = {
    "slide": "slides", "scale_up": "scaling", "scale_down": "scaling", "rotate": "turns", "wipe": "wipes",
    "appear": "fades in place", "disappear": "fades in place",
}  # fmt: skip
_LAYOUT_WORDS = {
    "full": "full frames", "centred": "a centred subject", "off_centre": "an off-centre subject",
    "side_by_side": "copy beside a picture", "stacked": "copy above or below a picture", "window": "a framed window",
    "split": "a split screen", "inset": "an inset", "blurred_fill": "a blurred fill", "grid": "a grid of cards",
}  # fmt: skip
_SIZE_WORDS = {"close": "close-ups", "medium": "medium shots", "wide": "wide shots"}
_ENTRANCE_WORDS = {
    "cut": "cuts", "fade": "fades", "slide": "slides", "scale": "scaling", "type_on": "typing on", "wipe": "wipes",
}  # fmt: skip
_THIRDS = ("the top third", "the middle", "the bottom third")
_STYLE_EFFECTS = ("letterbox", "strobe")  # once is enough
_NO_DEVICES = ("fade_in", "fade_out", "black_and_white")  # the ends of a clip, and its saturation


def shown_span(video: Video) -> Span:
    """Without the blank shots at its ends, which say nothing of its style."""
    shots = [shot for shot in video.shots if not shot.is_blank]
    return Span(start_s=shots[0].start_s, end_s=shots[-1].end_s) if shots else video.studied


def _shared_s(one: Span, other: Span) -> float:
    return max(0, min(one.end_s, other.end_s) - max(one.start_s, other.start_s))


def clip_values(video: Video, stages: Collection[str], stretch: Span | None) -> Values:
    """The whole clip's colours are its brief's. A stretch's are put together from its shots."""
    span = stretch or shown_span(video)
    length_s = span.duration_s or 1
    timed = [(shot, time_s) for shot in video.shots if (time_s := _shared_s(shot, span))]
    is_whole = not (stretch and timed)
    yield from {"length": length_s, "palette": (video.palette if is_whole else _palette(timed)) or None}.items()
    yield from look_values(video.look if is_whole else _look(timed))
    if video.frames:
        yield from {"shape": video.width / video.height, "frame rate": video.timecode_fps}.items()
    if video.pacing and timed:
        yield from _editing(video, [shot for shot, _ in timed], span)
        yield from _movement(video, timed, span)
        yield from _content(timed, length_s)
    if "palette" in stages and "content" in stages:
        yield "light", sorted(LIGHT_WORDS[each.quality] for each in video.lighting if each.share >= _USUAL_SHARE)
    if "words" in stages and video.frames:
        yield from _words(video, span)
    if "speech" in stages:
        yield "spoken", sum(_shared_s(line, span) for line in video.speech) / length_s
        yield "speech pace", video.voice and video.voice.words_per_minute
    if "beats" in stages:
        yield "pulse", sum(_shared_s(pulse, span) for pulse in video.beats.pulses) / length_s
        yield from {"tempo": video.beats.bpm, "loudness": video.loudness and video.loudness.integrated_lufs}.items()


def _palette(timed: Sequence[tuple[Shot, float]]) -> list[Swatch]:
    """Near colours are pooled under the first of them."""
    firsts: dict[bytes, str] = {}
    pooled = (
        (
            firsts.setdefault(bytes(level // _POOL_LEVELS for level in bytes.fromhex(swatch.hex[1:])), swatch.hex),
            swatch.share * time_s,
        )
        for shot, time_s in timed
        for swatch in shot.palette
    )
    shares = sorted((shares_of(pooled) or {}).items(), key=lambda each: -each[1])
    return [Swatch(hex=color, share=share) for color, share in shares[:_MOST_SWATCHES]]


def _look(timed: Sequence[tuple[Shot, float]]) -> Look | None:
    looks = [(dict(shot.look), time_s) for shot, time_s in timed if shot.look]
    times_s = [time_s for _, time_s in looks]
    means = {name: fmean([look[name] for look, _ in looks], times_s) for name in Look.model_fields} if looks else None
    return Look.model_validate(means) if means else None


def _editing(video: Video, shots: Sequence[Shot], span: Span) -> Values:
    whole = {id(shot) for shot in video.whole_shots}
    lengths_s = [_shared_s(shot, span) for shot in [shot for shot in shots if id(shot) in whole] or shots]
    inside = [each for each in video.transitions if span.start_s < each.start_s and each.end_s < span.end_s]
    # A boundary counts by how sure it is, so that one at the edge of being found moves the mean little.
    sure_shots = len(shots) - sum(min(1, 2 * (1 - each.confidence)) for each in inside)
    yield from {"shot length": median(lengths_s), "mean shot": span.duration_s / max(1, sure_shots)}.items()
    yield "first shot", _shared_s(shots[0], span)
    if len(lengths_s) >= 6:
        short_s, _, long_s = quantiles(lengths_s, method="inclusive")
        yield "shot spread", long_s / max(short_s, 0.04)
    yield "on beat", video.cuts_on_beat.share if video.cuts_on_beat and video.cuts_on_beat.cuts >= 5 else None
    sure = (each for each in inside if each.confidence >= _SURE)
    yield "joins", shares_of(((f"{'jump cut' if each.jump else each.type}", 1) for each in sure), 2)
    kinds = [each.type for each in video.effects if _shared_s(each, span) and each.type not in _NO_DEVICES]
    recurring = {kind for kind in kinds if kind in _STYLE_EFFECTS or kinds.count(kind) > 1}
    yield "effects", sorted(kind.replace("_", " ") for kind in recurring)


def _movement(video: Video, timed: Sequence[tuple[Shot, float]], span: Span) -> Values:
    least_s = _KNOWN_SHARE * span.duration_s
    camera = (move for shot, _ in timed if not shot.is_designed for move in shot.camera)
    sure = (move for move in camera if move.confidence is None or move.confidence >= _SURE)
    yield "camera", shares_of(((_CAMERA_WORDS.get(move.move), _shared_s(move, span)) for move in sure), least_s)
    elements = video.element_motion  # it counts a slow drift as rest, as the eye does
    rests = [elements.rest_share if elements and shot.is_designed else shot.rest_share for shot, _ in timed]
    yield "moving", 1 - fmean(rests, [time_s for _, time_s in timed])
    yield "step", elements and elements.rhythm and elements.rhythm.period_s
    moves = [move for shot, _ in timed for move in shot.element_moves if _shared_s(move, span) and not move.is_drift]
    if len(moves := [move for move in moves if move.kind in _MOVE_WORDS]) >= 3:
        yield "moves", shares_of((_MOVE_WORDS[move.kind], move.duration_s * move.share**0.5) for move in moves)
        yield "move length", median(move.duration_s for move in moves)


def _content(timed: Sequence[tuple[Shot, float]], length_s: float) -> Values:
    least_s = _KNOWN_SHARE * length_s
    yield "medium", shares_of(((MEDIUM_WORDS.get(shot.medium or ""), time_s) for shot, time_s in timed), least_s)
    yield "subjects", shares_of(((SUBJECT_WORDS.get(shot.subject or ""), time_s) for shot, time_s in timed), least_s)
    yield "shot sizes", shares_of(((_SIZE_WORDS.get(shot.size or ""), time_s) for shot, time_s in timed), least_s)
    laid = ((shot.layout, time_s) for shot, time_s in timed if shot.layout and shot.layout.confidence >= _SURE)
    yield "frame layouts", shares_of(((_LAYOUT_WORDS[layout.kind], time_s) for layout, time_s in laid), least_s)


def _covered(lines: Iterable[ScreenLine], span: Span) -> float:
    times_s = sorted((max(line.start_s, span.start_s), min(line.end_s, span.end_s)) for line in lines)
    return total_s(joined(times_s, 0)) / (span.duration_s or 1)


def _words(video: Video, span: Span) -> Values:
    lines = [line for line in video.words if line.role in ("title", "caption") and _shared_s(line, span)]
    yield "titled", (titled := _covered(lines, span))
    yield "captioned", _covered((line for line in lines if line.role == "caption" and line.has_sure_role), span)
    if len(lines) < 2 or titled < _WORDED_SHARE:  # a lone or passing line shows no habit
        return
    # By its length and its time. Its area would let a few slanted or misread boxes outweigh the rest.
    weighed = [(line, line.box[2] * _shared_s(line, span)) for line in lines]
    thirds = (
        (min(2, max(0, 3 * (line.box[1] + line.box[3] // 2) // video.height)), weight) for line, weight in weighed
    )
    yield "title place", shares_of((_THIRDS[third], weight) for third, weight in thirds)
    yield "entrances", shares_of((_ENTRANCE_WORDS.get(line.entrance or ""), weight) for line, weight in weighed)
    yield "units", shares_of((line.unit and f"arriving a {line.unit} at a time", weight) for line, weight in weighed)
    if styles := shares_of((str(line.style_number or ""), weight) for line, weight in weighed):
        main = video.type_styles[int(max(styles, key=styles.__getitem__)) - 1]
        yield from {"title size": main.height_share, "title weight": main.font and main.font.weight}.items()
        yield from matched_face_values(
            "title", main.font if main.lines > 2 or (main.font and main.font.family) else None
        )


def stretches(video: Video, length_s: float) -> list[Span]:
    """Its start, middle and end at that length, or the whole of it where that is no longer."""
    span = shown_span(video)
    if not 0 < length_s < span.duration_s:
        return [span]
    starts_s = (span.start_s + share * (span.duration_s - length_s) for share in (0, 0.5, 1))
    return [Span(start_s=start_s, end_s=start_s + length_s) for start_s in starts_s]
