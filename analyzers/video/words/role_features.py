"""What the model of roles is told of each line: its look, its company, its motion and its shot."""

import math
from statistics import mean

import numpy as np
from numpy.typing import NDArray

from ....briefs.models.words import ScreenLine
from ...image.rect import Rect
from ...ocr.dressing import rgb_of
from .blocks import Block, are_stacked, word_count
from .context import Context
from .screen import NEIGHBOURS, Screen
from .surroundings import Standing
from .track import Sighting

Features = dict[str, float]
BORDER = 0.75
"""A panel that takes more of the picture than this is only a border round it."""
_UNKNOWN_SHIFT = 0.3
_ON_FOOTAGE = "in_panel", "panel_share", "off_centre", "moving_share", "is_tilted", "change_on_coming", "whiteness"
_CODE = frozenset("/\\_$<>=@#{}[]()~|*")


def role_features(
    lines: list[ScreenLine], sightings: list[Sighting], blocks: list[Block], screen: Screen, context: Context
) -> list[Features]:
    """`lines` were made of `sightings`, and both are in order of appearance."""
    spans = np.array([(seen.first, seen.last) for seen in sightings])
    block_of = {id(line): block for block in blocks for line in block.lines}
    rows = [_look(seen, screen) | _motion(seen, screen) for seen in sightings]
    crowds = np.array([row["crowd"] for row in rows])
    sizes = np.array([row["size"] for row in rows])
    for at, (line, seen, row) in enumerate(zip(lines, sightings, rows, strict=True)):
        near = slice(max(0, at - NEIGHBOURS), at + NEIGHBOURS)
        shared = np.minimum(spans[near, 1], seen.last) - np.maximum(spans[near, 0], seen.first)
        shown = [
            other for other in np.flatnonzero(shared >= 0.4 * (seen.last - seen.first)) + near.start if other != at
        ]
        others, block = [sightings[other] for other in shown], block_of[id(line)]
        row |= _company(line, [lines[other] for other in shown], sizes[at] - sizes[shown])
        row |= _panels(seen, others, screen) | _shot(line, context)
        # Networks this small find it hard to learn that a thing means the opposite on footage.
        row |= {f"{name}_on_footage": row[name] * row["on_footage"] for name in _ON_FOOTAGE}
        row |= {"block_rows": len(block.lines), "block_words": block.words}
        row |= {"least_crowd_in_clip": np.quantile(crowds[near], 0.1), "size_in_clip": (sizes[near] < sizes[at]).mean()}
    return rows


def _look(seen: Sighting, screen: Screen) -> Features:
    reading, rect, (across, down) = seen.reading, seen.rect, screen.place(seen)
    text, color, ground = reading.text, rgb_of(reading.ink.color), rgb_of(reading.ink.background)
    return {
        "size": math.log(screen.size(seen)),
        "width": rect.width / screen.width,
        "off_centre": abs(across - 0.5),
        "down": down,
        "side_margin": min(rect.left, screen.width - rect.right) / screen.width,
        "end_margin": min(rect.top, screen.height - rect.bottom) / screen.height,
        "is_tilted": bool(reading.outline.tilt_degrees),
        "letters": min(len(reading.key), 40),
        "words": min(word_count(text), 8),
        "digit_share": mean(map(str.isdigit, reading.key)),
        "code_share": mean(each in _CODE for each in text),
        "is_upper": text.isupper(),
        "ends_sentence": text[-1] in ".!?,。",
        "doubt": math.log(1.001 - reading.confidence),
        "contrast": np.abs(color - ground).max(),
        "whiteness": color.min(),
        "brightness": color.max(),
        "clutter": math.log1p(reading.ink.clutter),
    }


def _motion(seen: Sighting, screen: Screen) -> Features:
    clip_s, shown_s = float(np.ptp(screen.timeline.edges_s[[0, -1]])), screen.duration_s(seen)
    standings = np.array(seen.standings or [np.zeros(len(Standing._fields))])
    # The first look has none before it to tell movement by.
    usual = Standing(*np.median(standings[min(1, len(standings) - 1) :], axis=0))
    if len(standings) < 2:
        usual = usual._replace(own_shift=_UNKNOWN_SHIFT, near_shift=_UNKNOWN_SHIFT)
    return usual._asdict() | {
        "is_glimpsed": len(standings) < 2,
        "crowd": math.log1p(min(usual.crowd, 30)),
        "own_shift": math.log(usual.own_shift + 0.005),
        "near_shift": math.log(usual.near_shift + 0.005),
        "shift_ratio": math.log((usual.own_shift + 0.01) / (usual.near_shift + 0.01)),
        "moves_on_texture": (seen.looks_moving / seen.looks) * (1 - usual.flat_share),
        "carried": standings[:, Standing._fields.index("carried")].mean(),
        "shown": math.log(min(shown_s, 2)),
        "lasts": shown_s >= min(45.0, max(3.0, 0.7 * clip_s)),
        "moving_share": seen.looks_moving / seen.looks,
        "resting_share": seen.rest_looks / seen.looks,
        "over_change_share": seen.looks_over_change / seen.looks,
        "came_alone": seen.came_alone,
        "change_on_coming": seen.change_on_coming,
        "change_on_going": seen.change_on_going,
        "fades_in": seen.arrival.entrance == "fade",
    }


def _company(line: ScreenLine, others: list[ScreenLine], larger_by: NDArray) -> Features:
    rect = Rect.of(*line.box)
    stacked = [by for other, by in zip(others, larger_by, strict=True) if are_stacked(line, other, 1.5 * other.box[3])]
    return {
        "others": math.log1p(len(others)),
        "over_largest": min(larger_by, default=1.0),
        "over_usual": np.median(larger_by) if others else 1.0,
        "over_stacked": min(stacked, default=0.5),
        "in_row": sum(abs(Rect.of(*other.box).centre[1] - rect.centre[1]) < rect.height for other in others),
        "alike": (np.abs(larger_by) < 0.2).sum(),
        "share_above": sum(other.box[1] < rect.top for other in others) / (len(others) + 1),
    }


def is_box(panel: Rect, seen: Sighting) -> bool:
    """Whether a panel is no more than a box round one or two rows."""
    spare_px = panel.width - seen.rect.width
    return panel.height < 3.2 * seen.rect.height and spare_px < 4 * seen.rect.height


def _panels(seen: Sighting, others: list[Sighting], screen: Screen) -> Features:
    # A panel is found round some of its lines only, where something else crosses its edge.
    found = (panel for each in (seen, *others) if each.setting.panels_at <= seen.last for panel in each.setting.panels)
    whole = Rect(0, 0, screen.width, screen.height)
    round_it = (panel for panel in found if seen.rect.share_in(panel) > 0.9 and panel.area < BORDER * whole.area)
    panels = sorted(round_it, key=lambda panel: panel.area)
    inner, outer = (panels[0], panels[-1]) if panels else (whole, whole)
    return {
        "in_panel": bool(panels),
        "own_panels": min(len(panels), len(seen.setting.panels)),
        "in_box": bool(panels) and is_box(inner, seen),
        "panel_rows": math.log(inner.height / seen.rect.height) if panels else 4,
        "panel_aspect": math.log(inner.width / inner.height) if panels else 0,
        "panel_share": outer.area / whole.area if panels else 0,
        "off_panel_centre": abs(seen.rect.centre[0] - inner.centre[0]) / inner.width if panels else 0,
        "panel_lines": math.log1p(sum(other.rect.share_in(outer) > 0.7 for other in others)) if panels else 0,
    }


def _shot(line: ScreenLine, context: Context) -> Features:
    shot = context.shot_of(line)
    medium, subject = (shot.medium, shot.subject) if shot else (None, None)
    return {
        "on_footage": medium in ("filmed", "animation"),
        "comes_with_shot": bool(shot and abs(line.start_s - shot.start_s) < 0.2),
        "goes_with_shot": bool(shot and abs(line.end_s - shot.end_s) < 0.2),
        "on_graphics": medium == "graphics",
        "on_screen": medium == "screen",
        "shows_interface": subject == "interface",
        "shows_type": subject == "type",
        "screen_share": context.screen_share,
    }
