"""Tells scrolls, zooms and pans of a recorded screen apart, from the steps of its widest changing region."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ....briefs.models.screen import Scroll, ViewMove
from ..corners import motion_columns
from ..easing import easing_of
from ..elements.moves import Canvas, region_of
from ..elements.regions import Steps, cell_counts, swept_cells

Floats = NDArray[np.float64]

# Pixels are those of `Frame.luma`, and shares are of its cells.
_MIN_INLIER_SHARE, _MIN_RADIUS_PX, _MIN_SHARE = 0.4, 14, 0.04
_LOST_S, _LONGEST_STEP_S, _MIN_STEPS = 0.25, 0.1, 3
_SLOWEST_ZOOM_PER_S, _SLOWEST_PX_PER_S = 0.03, 4
_MIN_ZOOM, _SLIGHT_ZOOM = np.log(1.2), np.log(1.07)  # a dialog that opens grows by less than the first
_MIN_VIEW_SHARE, _WIDE_SHARE = 0.15, 0.3
_UPRIGHT = 0.1
_OFF_CENTRE, _FEW_CELLS = 0.1, 30
_MIN_SCROLL, _MIN_SCROLLED_HEIGHT, _MIN_PAN = 0.12, 0.4, 0.06
_MOST_UNFOLLOWED_SHARE = 0.08  # of the time


@dataclass(frozen=True)
class _Run:
    steps: Steps
    edges_s: Floats
    moved: NDArray[np.complexfloating]
    """In each step. Where the corners were lost, the steps beside stand in."""
    share: float

    @property
    def span(self) -> dict[str, float]:
        return {"start_s": self.edges_s[0], "end_s": self.edges_s[-1]}


def view_motion(steps: Steps, canvas: Canvas, duration_s: float) -> tuple[list[Scroll], list[ViewMove], bool]:
    """Gives the scrolls, the moves of the view, and whether that is plainly fixed."""
    counts = cell_counts(steps)
    order = np.lexsort((-counts, steps["now"]))
    widest = order[np.unique(steps["now"][order], return_index=True)[1]]
    steps, shares = steps[widest], counts[widest] / np.prod(canvas.cells)
    motion = motion_columns(steps["motion"])
    lengths_s = canvas.edges_s[steps["now"]] - canvas.edges_s[steps["before"]]
    followed = (motion["inlier_share"] >= _MIN_INLIER_SHARE) & (motion["radius_px"] >= _MIN_RADIUS_PX)
    unexplained = ~followed & (shares >= _WIDE_SHARE)
    followed &= shares >= _MIN_SHARE
    # Steps that are far apart make no run, but a zoom among them still tells against a fixed view.
    sparse = followed & (lengths_s > _LOST_S) & (shares >= _WIDE_SHARE)
    is_fixed = bool((np.abs(motion["log_scale"][sparse]) < _SLIGHT_ZOOM / 2).all())

    changing = steps["now"][shares >= _MIN_SHARE]
    moves: list[ViewMove] = []
    zooming = followed & (np.abs(motion["log_scale"]) > _SLOWEST_ZOOM_PER_S * lengths_s)
    # A zoom is about a point in or near the frame. Fast scrolling shows a little false scale beside a long shift.
    shifts_px = motion["right_px"] + 1j * motion["down_px"]
    zooming &= np.abs(shifts_px) < 2 * max(canvas.size_px) * np.abs(motion["log_scale"])
    for run in _runs(steps[zooming], motion["log_scale"][zooming] + 0j, shares[zooming], canvas, changing):
        net = run.moved.real.sum()
        is_fixed &= abs(net) < _SLIGHT_ZOOM or run.share < _MIN_VIEW_SHARE
        left, _, right, _ = region_of(swept_cells(run.steps, canvas.cells))
        # What zooms to one side of things that stay is a map or a video on the screen, not the view of it.
        is_view = abs(left + right - 1) / 2 < _OFF_CENTRE or run.steps["still_cells"].min() < _FEW_CELLS
        if abs(net) >= _MIN_ZOOM and run.share >= _MIN_VIEW_SHARE and is_view:
            kind, easing = "zoom_in" if net > 0 else "zoom_out", easing_of(run.edges_s, run.moved.real.astype(float))
            moves.append(ViewMove(kind=kind, amount=np.exp(abs(net)), easing=easing, **run.span))
            followed &= (steps["now"] < run.steps["now"][0]) | (steps["now"] > run.steps["now"][-1])

    scrolls, zooms = [], list(moves)
    shifting = followed & (np.abs(shifts_px) > _SLOWEST_PX_PER_S * lengths_s)
    for run in _runs(steps[shifting], shifts_px[shifting], shares[shifting], canvas, changing):
        net_px = run.moved.sum()
        _, top, _, bottom = region_of(swept_cells(run.steps, canvas.cells))
        is_upright, is_zoomed = abs(net_px.real) < _UPRIGHT * abs(net_px.imag), _is_zoomed(zooms, run.edges_s[0])
        # In a view that is zoomed in, a move straight up or down may be either.
        if is_upright and not is_zoomed:
            if (distance := abs(net_px) / canvas.size_px[1]) >= _MIN_SCROLL and bottom - top >= _MIN_SCROLLED_HEIGHT:
                scrolls.append(Scroll(direction="down" if net_px.imag < 0 else "up", distance=distance, **run.span))
        elif not is_upright and (amount := abs(net_px) / max(canvas.size_px)) >= _MIN_PAN:
            is_fixed &= run.share < _WIDE_SHARE
            if is_zoomed and run.share >= _MIN_VIEW_SHARE:
                easing = easing_of(run.edges_s, np.abs(run.moved))
                moves.append(ViewMove(kind="pan", amount=amount, easing=easing, **run.span))
    times_s = canvas.edges_s[steps["now"]]
    for scroll in scrolls:  # the corners are lost where it is fastest
        unexplained[slice(*np.searchsorted(times_s, (scroll.start_s - _LOST_S, scroll.end_s + _LOST_S)))] = False
    # A recorder holds one frame for as long as nothing changes, so the step after that is no long move.
    is_fixed &= np.minimum(lengths_s[unexplained], _LONGEST_STEP_S).sum() <= _MOST_UNFOLLOWED_SHARE * duration_s
    return scrolls, sorted(moves, key=lambda move: move.start_s), bool(is_fixed)


def _runs(
    steps: Steps, moved: NDArray[np.complexfloating], shares: Floats, canvas: Canvas, changing: NDArray[np.int32]
) -> Iterator[_Run]:
    """Groups the steps that follow one another and go one way. `changing` lists every frame that changed widely."""
    starts_s, ends_s = canvas.edges_s[steps["before"]], canvas.edges_s[steps["now"]]
    turns = (moved[1:] * moved[:-1].conj()).real <= 0
    for own in np.split(np.arange(len(steps)), np.flatnonzero(turns | (starts_s[1:] - ends_s[:-1] > _LOST_S)) + 1):
        if len(own) >= _MIN_STEPS:
            edges_s = np.append(starts_s[own[0]], ends_s[own])
            speeds = moved[own] / (ends_s[own] - starts_s[own])
            lost = (speeds[1:] + speeds[:-1]) / 2 * np.minimum(starts_s[own[1:]] - ends_s[own[:-1]], _LOST_S)
            is_gap = np.diff(np.searchsorted(changing, steps["now"][own])) > 1
            yield _Run(steps[own], edges_s, moved[own] + np.append(0, lost * is_gap), float(shares[own].max()))


def _is_zoomed(zooms: Sequence[ViewMove], time_s: float) -> bool:
    before = [zoom for zoom in zooms if zoom.start_s <= time_s]
    return before[-1].kind == "zoom_in" if before else bool(zooms) and zooms[0].kind == "zoom_out"
