"""Judges at which slices of a page a section begins, by the model that training/sections fits."""

from functools import cache
from itertools import pairwise
from pathlib import Path

from ...numeric.committee import chances
from ...numeric.weights import stored_weights
from .band import Band
from .blocks import FULL_WIDTH, Block, BlockTree
from .joint_features import joint_features, joint_of

WEIGHTS = Path(__file__).with_name("joints.npz")
_MAX_JUDGED = 600  # slices; a long landing page has 80


def section_starts(slices: list[Band], outline: BlockTree) -> set[Band]:
    """An article, and whatever stands beside a sidebar, is not cut."""
    page = outline.view.rect

    @cache
    def is_prose(block: Block | None) -> bool:
        if not block:
            return False
        stripes = sum(child.rect.width >= FULL_WIDTH * page.width and bool(child.children) for child in block.children)
        return is_prose(block.parent) or (stripes < 2 and Band([block], page).is_prose)

    slices = slices[:_MAX_JUDGED]
    odds = chances(joint_features(slices, outline), stored_weights(WEIGHTS))[:, 1]
    starts = set()
    for (before, after), chance in zip(pairwise(slices), odds, strict=True):
        is_cut = chance > 0.5 and after.column.width >= FULL_WIDTH * page.width
        if before.column != after.column or (is_cut and not is_prose(joint_of(before, after).holder)):
            starts.add(after)
    return starts
