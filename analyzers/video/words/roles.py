"""Tells what an editor laid over the picture from watermarks, and from writing that was filmed or recorded.

training/words/roles.py fits the model.
"""

from pathlib import Path

import numpy as np

from ....briefs.models.words import ScreenLine, WordRole
from ...numeric.committee import chances
from ...numeric.weights import stored_weights
from .blocks import blocks_of
from .captions import mark_captions
from .context import Context
from .role_features import role_features
from .screen import Screen
from .track import Sighting

WEIGHTS = Path(__file__).with_name("roles.npz")
ROLES: tuple[WordRole, ...] = "scene", "title", "watermark"
TITLE_ODDS_ON_GRAPHICS = 1.6
"""Titles are commoner in promos than in what the model learnt from. Chosen on labelled clips that it has not seen."""


def assign_roles(lines: list[ScreenLine], sightings: list[Sighting], screen: Screen, context: Context) -> None:
    """Sets the role of each line, from the sighting that it was made of. They are in order of appearance."""
    blocks = blocks_of(lines)
    rows = role_features(lines, sightings, blocks, screen, context)
    found = chances(rows, stored_weights(WEIGHTS))
    for line, row, own in zip(lines, rows, found, strict=True):
        if row["on_graphics"]:
            own[ROLES.index("title")] *= TITLE_ODDS_ON_GRAPHICS
            own /= own.sum()
        if row["lasts"] and line.text.startswith("@"):  # a handle that stays up is a mark wherever it sits
            own[1:] = 0, own[1:].sum()
    of_line = {id(line): own for line, own in zip(lines, found, strict=True)}
    for block in blocks:
        # Rows that are read as one have one role.
        widths = [line.box[2] + 1 for line in block.lines]
        shared = np.average([of_line[id(line)] for line in block.lines], axis=0, weights=widths)
        for line in block.lines:
            line.role, line.role_confidence = ROLES[shared.argmax()], round(float(shared.max()), 2)
            line.laid_over = round(1 - float(shared[ROLES.index("scene")]), 2)
    mark_captions(lines, context)
