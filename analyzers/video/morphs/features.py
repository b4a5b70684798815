"""How much of a layout survives from one moment to the next. Changing any feature means training the network again."""

from collections.abc import Iterator, Sequence

import numpy as np

from ..transitions.pictures import Floats, earlier
from .meter import FOLLOWED_LAGS, LAGS, FrameChange, Step

REACH_STEPS = LAGS[-1]
_LEAST_DETAIL = 0.003
_CHANGED_LEVELS = 5
_MIDDLE_SPREAD = 0.45  # of the way to the edge; toolbars and logos lie further out


def _log(values: Floats, floor: float) -> Floats:
    return np.log(np.maximum(values, 0) + floor)


def _occupied(energies: Floats) -> Floats:
    return energies / (energies + 0.15)


def detail_of(features: Floats) -> Floats:
    """Reads from rows of features how much type and other fine detail each step shows."""
    return np.exp(features[:, 0]) - _LEAST_DETAIL


def features(steps: Sequence[Step]) -> Floats:
    """Gives a row for each step. Those that compare two pictures are moved to the step half-way between them."""
    *maps, background, contrast, frames = zip(*steps, strict=True)
    energies, products, distances, followed, flow = (
        stack.reshape(*stack.shape[:-2], -1) for stack in (np.array(each, np.float32) for each in maps)
    )
    rows, columns = ((np.arange(cells) + 0.5) * 2 / cells - 1 for cells in steps[0].energies.shape[1:])
    places = (columns + 1j * rows[:, None]).astype(np.complex64).ravel()
    middle = np.exp(-0.5 * np.abs(places / _MIDDLE_SPREAD) ** 2)
    pools = np.column_stack([np.full(len(places), 1 / len(places), np.float32), middle / middle.sum()])
    found = [
        _log(energies.mean(axis=2), _LEAST_DETAIL),
        _log(_occupied(energies) @ pools, 0.005),
        _log(np.array(contrast), 1),
        np.array([[*_abruptness(own)] if own else _AT_REST for own in frames]),
        *_movement(flow[:, 0] + 1j * flow[:, 1], (columns.size * columns + 1j * rows.size * rows[:, None]), energies),
    ]
    for number, lag in enumerate(LAGS):
        compared = [
            *_survival(earlier(energies, lag), energies, products[:, number], pools),
            *_difference(distances[:, number], places),
            _log(np.abs(background - earlier(np.array(background), lag)), 2),
        ]
        if lag in FOLLOWED_LAGS:
            compared += _survival(followed[:, number, 0], energies[:, 1], followed[:, number, 1], pools[:, :1])
        if number:
            halves = distances[:, number - 1]
            compared += _blend(earlier(halves, lag // 2), halves, distances[:, number])
        found += [earlier(column, -(lag // 2)) for column in compared]
    return np.hstack([column.reshape(len(steps), -1) for column in found], dtype=np.float32)


def _survival(old: Floats, new: Floats, products: Floats, pools: Floats) -> Iterator[Floats]:
    """The shares of the old edges that survive and of the new that were there, by strength and then by area."""
    shared = np.clip(products, 0, np.minimum(old, new)).mean(axis=-1)
    unlike = 1 - np.maximum(products + 1e-3, 0) ** 2 / ((old + 1e-3) * (new + 1e-3))
    for energies in (old, new):
        occupied = _occupied(energies)
        changed = (occupied * unlike) @ pools
        yield from ((shared + 0.002) / (energies.mean(axis=-1) + 0.002), changed / (occupied @ pools + 0.004))
        yield _log(changed[..., 0], 0.01)


def _difference(distances: Floats, places: np.ndarray) -> Iterator[Floats]:
    """How much changed, and how far that lies from the middle and is spread."""
    changed = distances / (distances + _CHANGED_LEVELS**2)
    yield from (_log(np.sqrt(distances).mean(axis=1), 0.1), _log(changed.mean(axis=1), 0.005))
    weights = (changed + 1e-3) / (changed + 1e-3).sum(axis=1, keepdims=True)
    for along in (np.real(places), np.imag(places)):
        centre = weights @ along
        yield from (np.abs(centre), np.sqrt(np.maximum(weights @ along**2 - centre**2, 0)))


def _blend(first: Floats, second: Floats, whole: Floats) -> Iterator[Floats]:
    """In a dissolve the middle picture lies on the line between the others; in a wipe each cell equals one of them."""
    gone, left, apart = first.mean(axis=1), second.mean(axis=1), whole.mean(axis=1) + 0.05
    yield _log((gone - ((apart + gone - left) / 2) ** 2 / apart) / apart, 0.01)
    to_old, to_new = np.sqrt(first), np.sqrt(second)
    yield np.minimum(to_old, to_new).mean(axis=1) / ((to_old + to_new).mean(axis=1) + 0.05)


def _abruptness(frames: list[FrameChange]) -> Iterator[float]:
    """A cut does in one frame what a quick dissolve spreads over several, and no shift explains it."""
    frames = [*frames, FrameChange(), FrameChange()]
    levels, detail, gains, repeats = (sorted(column) for column in [*zip(*frames, strict=True)][:4])
    for *_, second, most in (levels, detail):
        yield from ((most - second) / (most + 0.03), np.log(most + 0.1), np.log(second + 0.1))
    yield from (gains[0], gains[0] - gains[1], gains[-1], gains[-1] - gains[-2], repeats[-1])
    boldest = max(frames, key=lambda frame: frame.detail_share)
    yield from (boldest.match_down, boldest.match_across)
    yield max(frame.detail_share * (1 - max(frame.match_down, frame.match_across)) for frame in frames)
    yield np.arcsinh(10 * abs(sum(frame.shift_down * frame.match_down**2 for frame in frames)))
    yield np.arcsinh(10 * abs(sum(frame.shift_across * frame.match_across**2 for frame in frames)))


_AT_REST = [*_abruptness([])]


def _movement(shifts: np.ndarray, places: np.ndarray, energies: Floats) -> Iterator[Floats]:
    """How fast the lines move, how much of that is one shift or one zoom, and what is left."""
    weights = energies[:, 1] + 1e-4
    weights /= weights.sum(axis=1, keepdims=True)
    shift, arms = np.vecdot(weights, shifts), 4 * (places.ravel() - (weights @ places.ravel())[:, None])
    bend = np.vecdot(weights * arms, shifts) / (np.vecdot(weights, np.abs(arms) ** 2) + 1)
    speeds = np.abs(shifts)
    yield from (_log(speed, 0.1) for speed in (np.vecdot(weights, speeds), np.abs(shift.real), np.abs(shift.imag)))
    yield np.arcsinh(100 * bend.real)
    yield _log(np.vecdot(weights, np.abs(shifts - shift[:, None] - bend[:, None] * arms)), 0.1)
    yield (weights * (speeds > 0.5)).sum(axis=1)
