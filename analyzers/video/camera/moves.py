"""Names the camera's moves within one shot."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ....briefs.models.camera import CameraMove, Easing
from ...numeric.runs import runs
from ..frame import Timeline
from .network import HANDHELD, STATES, STATIC, classified
from .path import BY_CELLS, BY_CORNERS, DOWN, EDGE_TRAVEL, RIGHT, ROLL, ZOOM, CameraPath
from .segmentation import REST, Stretch, likeliest_states, stretches_of
from .sway import shares_jitter, sways, wanders

Floats = NDArray[np.float64]

_MIN_KNOWN_SHARE = 0.25
_MAX_BRIDGE_S = 1.5
_MIN_TRAVEL = 0.03  # of the frame's width or height, or of its scale; viewers call less static
_CREEP_SHARE, _MIN_REST_S = 0.06, 0.9  # of the move's mean speed
_CREEP_PER_S = 0.002  # the slower a shift, the further it must go to be seen; slow zooms are meant
_PREFERENCE = np.array([3, 1, 1, 1, 1])  # where the background's fit is believed at all, it is the most exact
_SURE, _STEADY_SHARE, _HIDDEN_SHARE = 0.8, 0.85, 0.1
_SUBJECT_REACH = 0.75  # a push on a subject at the side shifts the middle by up to this much of its log scale
_HALT_SHARE, _MIN_HALTS, _HALTED_SHARE = 0.1, 4, 0.25  # of the mean speed; times; of the steps
_COMPANION_SHARE = 0.5  # of the main move's travel
_MIN_HANDHELD_CHANCE = 0.25
_MAX_DRIFT_STATIC_CHANCE = 0.15  # where only a subject wanders, the network leaves more for a tripod
_DRIFT_CHANCE = 0.5  # a camera that follows play wanders too, so a drift alone proves no hand
_UNSEEN_TRAVEL = 0.002  # long sides; a codec makes a slow, even drift stutter by about this much
_MIN_STEPS_FOR_EASING = 4
_EVEN_SPEED_SHARE = 0.1
_EASING_MISFIT = 0.08  # root mean square, as a share of the whole move


@dataclass(frozen=True)
class _Course:
    """A shot's movement: the speed holds from each edge to the next."""

    size: tuple[float, float]
    edges_s: Floats
    velocities: Floats
    """Shape (steps, estimates, 4), each second."""
    weights: NDArray[np.floating]
    """Shape (steps, estimates): how far the network believes each."""
    chances: NDArray[np.floating]
    """Shape (steps, STATES)."""

    def moved(self, stretch: Stretch) -> Floats:
        """Gives the weighted median of the estimates, which one wild estimate cannot pull. Shape (steps, 4)."""
        velocities, weights = self.velocities[stretch.steps], self.weights[stretch.steps] * _PREFERENCE
        if stretch.state != REST and self.chance(stretch, stretch.state) > _SURE:
            # A far backdrop or a title hides a sure move from most estimates: the steady ones that show it count.
            along = np.concatenate([velocities, -velocities], axis=2)[..., stretch.state]
            steady = along.sum(axis=0) * (along.sum(axis=0) > _STEADY_SHARE * np.abs(along).sum(axis=0))
            weights = weights * (steady >= _HIDDEN_SHARE * steady.max()) + 1e-9
        weights = weights / weights.sum(axis=1, keepdims=True)
        order = velocities.argsort(axis=1)
        middle = (np.take_along_axis(weights[..., None], order, 1).cumsum(axis=1) >= 0.5).argmax(axis=1, keepdims=True)
        velocity = np.take_along_axis(velocities, np.take_along_axis(order, middle, 1), 1)[:, 0]
        return velocity * self.durations_s(stretch)[:, None]

    def speeds(self, state: int) -> Floats:
        """Gives the speed along that move's axis at every step of the shot."""
        return self.moved(Stretch(0, len(self.chances) - 1, state))[:, state % 4] / np.diff(self.edges_s)

    def durations_s(self, stretch: Stretch) -> Floats:
        return np.diff(self.edges_s[stretch.first : stretch.last + 2])

    def chance(self, stretch: Stretch, state: int) -> float:
        return float(self.chances[stretch.steps, state].mean())


def camera_moves(
    path: CameraPath, timeline: Timeline, first: int, last: int, usable: NDArray[np.bool_]
) -> list[CameraMove]:
    """Gives the moves of the shot over these positions, strongest first. They cover all of it.

    `usable` says for each frame of the clip whether the movement into it is the camera's.
    """
    ranked: list[tuple[float, CameraMove]] = []
    for start, end, is_blind in _parts(path, timeline, first, last, usable):
        course = None if is_blind else _course(path, timeline, start, end, usable)
        if course is None:
            unknown = CameraMove(move="unknown", start_s=timeline.edges_s[start], end_s=timeline.edges_s[end + 1])
            ranked.append((-1.0, unknown))
        else:
            ranked += _with_strengths(course)
    return [move for _, move in sorted(ranked, key=lambda entry: (-entry[0], -entry[1].duration_s))]


def _parts(
    path: CameraPath, timeline: Timeline, first: int, last: int, usable: NDArray[np.bool_]
) -> list[tuple[int, int, bool]]:
    """Divides the shot where there is nothing to follow for too long to bridge: first, last and whether blind."""
    steps, times_s = path.steps, timeline.edges_s
    clean = _clean_steps(path, first, last, usable)
    blind = np.zeros(last - first + 1, bool)
    for one, other in runs(~steps.known[clean]):
        start = steps.first[clean[one]] + 1 if one else first
        end = steps.last[clean[other]] - 1 if other < len(clean) - 1 else last
        blind[start - first : end - first + 1] = times_s[end + 1] - times_s[start] > _MAX_BRIDGE_S
    parts = sorted([*runs(blind), *runs(~blind)])
    return [(first + start, first + end, bool(blind[start])) for start, end in parts]


def _clean_steps(path: CameraPath, first: int, last: int, usable: NDArray[np.bool_]) -> NDArray[np.intp]:
    steps = path.steps
    inside = range(np.searchsorted(steps.first, first), np.searchsorted(steps.last, last, "right"))
    return np.array([step for step in inside if usable[steps.first[step] + 1 : steps.last[step] + 1].all()], np.intp)


def _course(path: CameraPath, timeline: Timeline, first: int, last: int, usable: NDArray[np.bool_]) -> _Course | None:
    steps, times_s = path.steps, timeline.edges_s
    clean = _clean_steps(path, first, last, usable)
    known = clean[steps.known[clean]]
    if len(known) <= _MIN_KNOWN_SHARE * len(clean):
        return None
    starts_s, ends_s = times_s[steps.first[known]], times_s[steps.last[known]]
    durations_s = np.maximum(ends_s - starts_s, 1e-3)
    chances, weights = classified(steps, known, durations_s)
    # Each step also speaks for the half of any gap next to it, and the outer ones for the shot's ends.
    edges_s = np.concatenate([[times_s[first]], (ends_s[:-1] + starts_s[1:]) / 2, [times_s[last + 1]]])
    return _Course(path.size, edges_s, steps.estimates[known] / durations_s[:, None, None], weights, chances)


def _with_strengths(course: _Course) -> list[tuple[float, CameraMove]]:
    states = likeliest_states(course.chances, np.diff(course.edges_s))
    speeds = {state: course.speeds(state) for state in set(states.tolist()) - {REST}}
    drifts = np.zeros(len(states), bool)
    for stretch in stretches_of(states):
        if stretch.state == REST:
            continue
        is_wander = wanders(course.moved(stretch), course.durations_s(stretch))
        is_drift = is_wander and _is_of_camera(course, stretch)
        # Estimates part where the hand circles a near subject: that is no pan, but proves no hand either.
        if is_drift or (is_wander and stretch.state % 4 in (RIGHT, DOWN)):
            states[stretch.steps], drifts[stretch.steps] = REST, is_drift
        elif not _is_seen_as_move(course, stretch, speeds[stretch.state]):
            states[stretch.steps] = REST
    _fit_ends(states, course)
    ranked: list[tuple[float, CameraMove]] = []
    for stretch in stretches_of(states):
        if stretch.state == REST:
            ranked.append((0.0, _rest(course, stretch, drifts[stretch.steps].mean() > 0.5)))
            continue
        travel, main = np.abs(course.moved(stretch).sum(axis=0)) * EDGE_TRAVEL, stretch.state % 4
        is_push = travel[main] < _SUBJECT_REACH * travel[ZOOM] / EDGE_TRAVEL[ZOOM]
        if main in (RIGHT, DOWN) and is_push and ZOOM in _companions(course, stretch, main):
            main = ZOOM
        for axis in (main, *_companions(course, stretch, main)):
            ranked.append((min(travel[axis], travel[main]), _move(course, stretch, axis)))
    return ranked


def _is_of_camera(course: _Course, stretch: Stretch) -> bool:
    """Whether a wander is surely the camera's, and not a near subject's."""
    velocities = course.velocities[stretch.steps]
    is_shared = shares_jitter(velocities[:, BY_CELLS], velocities[:, BY_CORNERS])
    return is_shared and course.chance(stretch, STATIC) < _MAX_DRIFT_STATIC_CHANCE


def _is_seen_as_move(course: _Course, stretch: Stretch, speeds: Floats) -> bool:
    """Whether it goes far enough to be noticed, and without stopping again and again as a stepped animation does."""
    axis, durations_s = stretch.state % 4, course.durations_s(stretch)
    moved = course.moved(stretch)[:, axis] / (*course.size, 1, 1)[axis] * (1 if stretch.state < 4 else -1)
    halted = np.abs(speeds) < _HALT_SHARE * abs(np.average(speeds[stretch.steps], weights=durations_s))
    # An editor zooms in and out of one take again and again.
    if axis != ZOOM and len(runs(halted)) >= _MIN_HALTS and halted[stretch.steps].mean() > _HALTED_SHARE:
        return False
    # The less sure a move is, the further it has to go: all the more where it is only a part of its shot.
    trust = course.chance(stretch, stretch.state) ** (1 if len(moved) == len(course.chances) else 2)
    crept = _CREEP_PER_S * durations_s.sum() * (axis != ZOOM)
    return bool(moved.sum() * trust >= _MIN_TRAVEL + crept)


def _fit_ends(states: NDArray[np.intp], course: _Course) -> None:
    """Ends each move where its speed dies away. The network places the slow ends of an easing only roughly."""
    moved = np.vstack([course.moved(stretch) for stretch in stretches_of(states)])
    velocity = moved / np.diff(course.edges_s)[:, None]
    along = np.hstack([velocity, -velocity])
    for stretch in stretches_of(states):
        if stretch.state == REST:
            continue
        speeds = along[:, stretch.state]
        creep = _CREEP_SHARE * speeds[stretch.steps].mean()
        moving = stretch.first + np.flatnonzero(speeds[stretch.steps] > creep)
        if not len(moving):
            continue
        for end, edge, way in ((moving[0], stretch.first, -1), (moving[-1], stretch.last, 1)):
            if abs(course.edges_s[edge] - course.edges_s[end]) > _MIN_REST_S or _is_rest(states, edge + way):
                states[np.arange(edge, end, -way)] = REST
            while _is_rest(states, end + way) and creep < speeds[end + way] < 1.2 * speeds[end]:
                end += way
                states[end] = stretch.state


def _is_rest(states: NDArray[np.intp], step: int) -> bool:
    return 0 <= step < len(states) and states[step] == REST


def _rest(course: _Course, stretch: Stretch, is_drift: bool) -> CameraMove:
    static, handheld = course.chance(stretch, STATIC), course.chance(stretch, HANDHELD)
    is_handheld = handheld > max(static, _MIN_HANDHELD_CHANCE)
    is_handheld = is_handheld and sways(course.moved(stretch), course.durations_s(stretch))
    return CameraMove(
        move="handheld" if is_handheld or is_drift else "static",
        start_s=course.edges_s[stretch.first],
        end_s=course.edges_s[stretch.last + 1],
        confidence=handheld / (handheld + static) if is_handheld else _DRIFT_CHANCE if is_drift else static,
    )


def _companions(course: _Course, stretch: Stretch, main: int) -> list[int]:
    """Gives the other axes that move steadily, and far enough to be seen beside the main one."""
    moved = course.moved(stretch)
    net = np.abs(moved.sum(axis=0))
    is_seen = net * EDGE_TRAVEL >= _COMPANION_SHARE * net[main] * EDGE_TRAVEL[main]
    is_seen &= net >= _STEADY_SHARE * np.abs(moved).sum(axis=0)
    if main == ZOOM:
        # A zoom towards a point off the middle also shifts the middle.
        is_seen[[RIGHT, DOWN]] &= net[[RIGHT, DOWN]] > net[ZOOM] * np.array(course.size) / 2
    return [int(axis) for axis in np.flatnonzero(is_seen) if axis != main]


def _move(course: _Course, stretch: Stretch, axis: int) -> CameraMove:
    edges_s, moved = course.edges_s[stretch.first : stretch.last + 2], course.moved(stretch)[:, axis]
    net = float(moved.sum()) * (1 / course.size[0], 1 / course.size[1], 1, 180 / np.pi)[axis]
    return CameraMove(
        move=STATES[axis + 4 * (net < 0)],
        start_s=edges_s[0],
        end_s=edges_s[-1],
        amount=np.exp(min(net, 20)) if axis == ZOOM else net if axis == ROLL else abs(net),
        speed_per_s=abs(net) / (edges_s[-1] - edges_s[0]),
        easing=_easing(edges_s, moved * EDGE_TRAVEL[axis]),
        confidence=course.chance(stretch, stretch.state),
    )


def _easing(edges_s: Floats, moved: Floats) -> Easing | None:
    """The curve nearest to the move's progress; None when it is too short or too uneven to tell."""
    if len(moved) < _MIN_STEPS_FOR_EASING:
        speeds = moved / np.diff(edges_s)
        return "linear" if len(speeds) > 1 and np.ptp(speeds) < _EVEN_SPEED_SHARE * abs(speeds.mean()) else None
    t = (edges_s[1:-1] - edges_s[0]) / (edges_s[-1] - edges_s[0])
    progress = np.cumsum(moved)[:-1] / moved.sum()
    curves: dict[Easing, Floats] = {
        "linear": t,
        "ease_in": t * t,
        "ease_out": t * (2 - t),
        "ease_in_out": t * t * (3 - 2 * t),
    }
    misfits: dict[Easing, float] = {name: np.sqrt(np.mean((progress - curve) ** 2)) for name, curve in curves.items()}
    if misfits["linear"] * abs(moved.sum()) < _UNSEEN_TRAVEL:
        return "linear"
    nearest = min(misfits, key=misfits.__getitem__)
    # Steeper curves of the same family (cubic, exponential) lie beyond these, not between them.
    is_clear = misfits[nearest] < max(_EASING_MISFIT, 0.6 * misfits["linear"])
    return nearest if is_clear else None
