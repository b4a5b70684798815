"""Finds the shape of a piece: its hook, a cycle that repeats, a reveal and an end card."""

from itertools import groupby
from statistics import median

from ...briefs.models.story import StoryPart
from ...briefs.models.video import Shot, Video

_LONGEST_HOOK_S = 6.0
_LEAST_ROUNDS = 3
_SAME_LENGTH = 1.25
_SURE_CYCLE = 0.6
_SURE_DROP = 0.75
_ON_THE_DROP_S = 0.25
_LEAST_END_CARD_S, _LONGEST_CARD_S = 1.0, 8.0
_EARLY_S = 0.3  # type may start to come on during the transition


def find_story(video: Video) -> list[StoryPart]:
    """Gives the parts that the findings show, in order of time. A part of a clip has no hook or end card of its own."""
    shots = [shot for shot in video.shots if not shot.is_blank]
    parts = [_cycle(video, shots)]
    if len(shots) >= 3:
        parts += [None if video.starts_inside else _hook(video, shots), _reveal(video, shots)]
    if len(shots) >= 2 and not video.ends_inside:
        is_a_tail = shots[-1].duration_s < _LEAST_END_CARD_S and shots[-1].subject is None  # the card, faded out
        parts.append(_end_card(video, shots[-1 - is_a_tail]))
    return sorted(filter(None, parts), key=lambda part: part.start_s)


def _hook(video: Video, shots: list[Shot]) -> StoryPart | None:
    first, second = shots[:2]
    opening = video.pacing.opening if video.pacing else None
    if (
        opening
        and video.pacing
        and opening.shots >= 3
        and video.duration_s > 3 * opening.duration_s
        and video.pacing.median_s > 1.5 * opening.duration_s / opening.shots
    ):
        return StoryPart(role="hook", start_s=opening.start_s, end_s=opening.end_s, count=opening.shots)
    is_a_claim = first.subject == "type" and second.subject is not None
    if is_a_claim and first.duration_s <= min(_LONGEST_HOOK_S, video.duration_s / 3):
        return StoryPart(role="hook", start_s=first.start_s, end_s=first.end_s)
    return None


def _cycle(video: Video, shots: list[Shot]) -> StoryPart | None:
    if (cycle := video.element_motion and video.element_motion.cycle) and cycle.confidence >= _SURE_CYCLE:
        return StoryPart(role="cycle", start_s=cycle.start_s, end_s=cycle.end_s, count=cycle.count)
    designed = (
        list(run)
        for key, run in groupby(shots, lambda shot: shot.setup if shot.is_designed else None)
        if key is not None
    )
    for run in sorted(designed, key=len, reverse=True):
        usual_s = median(shot.duration_s for shot in run)
        if len(run) >= _LEAST_ROUNDS and all(
            1 / _SAME_LENGTH < shot.duration_s / usual_s < _SAME_LENGTH for shot in run
        ):
            return StoryPart(role="cycle", start_s=run[0].start_s, end_s=run[-1].end_s, count=len(run))
    return None


def _reveal(video: Video, shots: list[Shot]) -> StoryPart | None:
    drops_s = [event.time_s for event in video.music_events if event.type == "drop" and event.confidence >= _SURE_DROP]
    shown = next(
        (shot for shot in shots[1:] if any(abs(shot.start_s - s) <= _ON_THE_DROP_S for s in drops_s[:1])), None
    )
    after_type = next((shot for shot in shots if shot.subject != "type"), None)
    if not shown and after_type and after_type is not shots[0] and after_type.subject in ("interface", "object"):
        shown = after_type if after_type.medium != "filmed" else None
    return shown and StoryPart(role="reveal", start_s=shown.start_s, end_s=shown.end_s)


def _end_card(video: Video, last: Shot) -> StoryPart | None:
    """Type of its own, whatever is behind it, or a graphic that has a logo or a button."""
    has_title = any(line.role == "title" and line.start_s >= last.start_s - _EARLY_S for line in video.words)
    is_signed = any(term.term in ("logo", "button", "app_badges") for term in last.shows)
    is_signed = is_signed or bool(video.styling and video.styling.end_button)
    if last.medium == "graphics":
        is_centred = last.layout is not None and last.layout.kind == "centred"
        is_card = last.subject == "type" or (
            last.duration_s <= _LONGEST_CARD_S and (is_signed or (is_centred and has_title))
        )
    else:
        is_card = last.medium != "screen" and last.subject == "type" and has_title
    if is_card and last.duration_s >= _LEAST_END_CARD_S:
        return StoryPart(role="end_card", start_s=last.start_s, end_s=last.end_s)
    return None
