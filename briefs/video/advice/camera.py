"""What the camera does, by share of the time."""

from collections import defaultdict
from dataclasses import dataclass, field
from statistics import median

from ...advice import Advice
from ...models.camera import CameraMove
from ...models.video import Shot, Video
from ...phrasing import counted, number, percent, seconds
from ..shot_list import SURELY_STATIC
from ..shown import footage, is_designed
from ..spans import total_s
from .terms import commonest, for_share, stretches

_FAMILIES = {"pan_left": "pan", "pan_right": "pan", "tilt_up": "tilt", "tilt_down": "tilt"}
_NOUNS = {"pan": "pans", "tilt": "tilts", "zoom_in": "push-ins", "zoom_out": "pull-outs", "roll": "rolls"}
_VERBS = {"pan": "Pan or track", "tilt": "Tilt", "zoom_in": "Push in", "zoom_out": "Pull out", "roll": "Roll"}
_EASINGS = {
    "linear": "at a constant speed",
    "ease_in": "gathering speed",
    "ease_out": "slowing to a stop",
    "ease_in_out": "easing in and out",
}
_SURE, _SURELY_BY_HAND = 0.6, 0.8
_MOSTLY_SHARE = 0.6
_LEAST_TRAVEL, _DRIFT_PER_S = 0.08, 0.02  # of the frame: less is a drift that nobody sees as a move
_MIN_SHARE = 0.06
_LONE_MOVE_SHARE = 0.25
_MAX_FAMILIES = 3


@dataclass
class _Habit:
    time_s: float = 0
    moves: list[CameraMove] = field(default_factory=list)
    shots: set[int] = field(default_factory=set)


def _is_sure(move: CameraMove) -> bool:
    is_drift = move.move in _FAMILIES and (move.amount or 1) < _LEAST_TRAVEL and (move.speed_per_s or 1) < _DRIFT_PER_S
    least = {"static": SURELY_STATIC, "handheld": 0}.get(move.move, _SURE)  # a hand is named only where a clip has 3 s
    return not is_drift and (move.confidence is None or move.confidence >= least)


def _habits(shots: list[Shot]) -> dict[str, _Habit]:
    """Where moves overlap, the time goes to the strongest."""
    habits: dict[str, _Habit] = defaultdict(_Habit)
    for shot in shots:
        free = [(shot.start_s, shot.end_s)]
        for move in shot.camera:
            led_s = sum(max(0, min(end, move.end_s) - max(start, move.start_s)) for start, end in free)
            parts = [((start, min(end, move.start_s)), (max(start, move.end_s), end)) for start, end in free]
            free = [(start, end) for pair in parts for start, end in pair if start < end]
            if led_s > move.duration_s / 3 and move.move != "unknown" and _is_sure(move):
                habit = habits[_FAMILIES.get(move.move, move.move)]
                habit.time_s += led_s
                habit.moves.append(move)
                habit.shots.add(shot.first_frame)
    return habits


def advise(video: Video, advice: Advice) -> None:
    if not (shots := footage(video)):  # graphics have elements that move, and no camera
        return
    habits = _habits(shots)
    shares = defaultdict(float, {family: habit.time_s / total_s(shots) for family, habit in habits.items()})
    moving = sorted((family for family in habits if family in _NOUNS), key=lambda family: -shares[family])
    least = {family: _MIN_SHARE if len(habits[family].moves) > 1 else _LONE_MOVE_SHARE for family in moving}
    main = [family for family in moving if shares[family] >= least[family]][:_MAX_FAMILIES]
    if main:  # "throughout" would contradict the moves
        shares["static"], shares["handheld"] = min(shares["static"], 0.9), min(shares["handheld"], 0.9)
    whole = (
        "the time"
        if total_s(shots) > 0.9 * video.duration_s
        else "the footage"
        if video.medium
        else "the shots that are not plain"
    )
    if not is_designed(video):  # a passage of footage does not make graphics recognisable by its camera
        _traits(defaultdict(_Habit, habits), total_s(shots), whole, advice)
    for family in sorted(
        (name for name in habits if name in (*main, "static", "handheld")), key=lambda name: -shares[name]
    ):
        habit, when = habits[family], for_share(shares[family], whole)
        if family in _NOUNS:
            advice.take("camera", _move(family, habit, when, len(video.shots), advice), stretches(habit.moves))
        elif shares[family] >= 2 * _MIN_SHARE:
            how = "Lock the camera off" if family == "static" else "Hold the frame by hand, with a slight waver,"
            advice.take("camera", f"{how} {when}.", stretches(habit.moves))


def _traits(habits: dict[str, _Habit], footage_s: float, whole: str, advice: Advice) -> None:
    """A kind of move is named only if it leads, and a hand only where the network is sure of it."""
    moving = {
        family: habit.time_s / footage_s
        for family, habit in habits.items()
        if family in _NOUNS and (len(habit.moves) > 1 or habit.time_s > footage_s / 2)
    }
    if (share := sum(moving.values())) >= _MOSTLY_SHARE:
        lead = max(moving, key=lambda family: moving[family])
        way = f", mostly in {_NOUNS[lead]}" if moving[lead] >= 0.7 * share else ""
        advice.trait("camera", 0.6 * share, f"A camera that moves {for_share(min(share, 0.9), whole)}{way}.")
    most = 0.9 if moving else 1  # "throughout" would contradict the moves
    if (share := min(most, habits["static"].time_s / footage_s)) >= 0.65:
        advice.trait("camera", 0.65 * share, f"A locked-off camera {for_share(share, whole)}.")
    by_hand = [move for move in habits["handheld"].moves if (move.confidence or 1) >= _SURELY_BY_HAND]
    if (share := min(most, total_s(by_hand) / footage_s)) >= 0.4:
        advice.trait("camera", 0.3 + 0.5 * share, f"A hand-held camera {for_share(share, whole)}.")


def _move(family: str, habit: _Habit, when: str, shots: int, advice: Advice) -> str:
    text = _VERBS[family]
    if family in ("pan", "tilt"):
        way = commonest((move.move for move in habit.moves), 0.75)
        text += f" {way.split('_')[1]}" if way else " either way"
    text += f" {when}"
    if shots > 1 and not advice.loose:
        text += f" ({counted(len(habit.shots), 'shot')})"
    if speeds := [move.speed_per_s for move in habit.moves if move.speed_per_s]:
        speed = median(speeds)
        unit = {"pan": " of the frame's width", "tilt": " of the frame's height"}.get(family, " in scale")
        text += f", about {f'{number(speed)}°' if family == 'roll' else percent(speed) + unit} a second"
    if not advice.loose:
        length = seconds(median(move.duration_s for move in habit.moves))
        text += f", in moves of about {length}" if len(habit.moves) > 1 else f", in one move of {length}"
    if easing := commonest(move.easing for move in habit.moves):
        text += f", {_EASINGS[easing]}"
    return text + "."
