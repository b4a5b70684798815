"""The bitmaps that a document places, and how it treats them."""

from typing import TYPE_CHECKING

import numpy as np

from ...briefs.models.document import PictureTreatment, PlacedPicture
from ..color.palette import to_lab
from ..image.rect import Rect
from .content import Content
from .drawn import Placed, Render, View
from .flattened import spread
from .running import box_of

if TYPE_CHECKING:
    from ..vision.embedder import Embedder

_LEAST_SHARE, _LEAST_NAMED_SHARE = 0.01, 0.04
_MOST_A_PAGE, _MOST_NAMED = 12, 10
_NAMED_PX = 320


def pictures_of(contents: list[Content]) -> list[PlacedPicture]:
    placed = []
    for content in (content for content in contents if content.role != "unread"):
        page = content.page
        for bitmap in sorted(page.bitmaps, key=lambda bitmap: -bitmap.rect.area)[:_MOST_A_PAGE]:
            if (share := page.share_of(bitmap.rect)) >= _LEAST_SHARE:
                treatments = _treatments(bitmap, content)
                placed.append(
                    PlacedPicture(page=page.number, box=box_of(bitmap.rect), share=share, treatments=treatments)
                )
    return placed


def _treatments(bitmap: Placed, content: Content) -> list[PictureTreatment]:
    page, rect = content.page, bitmap.rect
    edges = sum(abs(own - edge) < 0.015 * page.rect.width for own, edge in zip(rect, page.rect, strict=True))
    clear = page.under(rect, ~page.mask_of([line.rect for line in page.lines]))
    pixels = page.under(rect, page.small)
    lab = to_lab(pixels[clear] if clear.any() else pixels).reshape(-1, 3)
    (darkest, lightest), chroma = np.percentile(lab[:, 0], (3, 97)), np.hypot(lab[:, 1], lab[:, 2])
    has_tones = _has_tones(lab[:, 0])
    found: dict[PictureTreatment, object] = {
        "full_bleed": edges == 4,
        "bleeds": 2 <= edges < 4,
        "behind_text": any(block.rect.share_in(rect) > 0.8 for block in content.blocks),
        "rounded": bitmap.outline.radius_pt > 0,
        "circle": bitmap.outline.form == "ellipse",
        "greyscale": has_tones and np.percentile(chroma, 99) < 4,
        "washed_out": has_tones and darkest > 50 and np.median(chroma) < 15,
        "dark": has_tones and lightest < 45,
    }
    return [treatment for treatment, holds in found.items() if holds]


def _has_tones(lightness: np.ndarray) -> bool:
    """A logo, a drawing or a screenshot is mostly one flat colour."""
    return np.unique(np.rint(lightness), return_counts=True)[1].max() < 0.3 * lightness.size


def worth_naming(placed: list[PlacedPicture]) -> list[PlacedPicture]:
    return spread([picture for picture in placed if picture.share >= _LEAST_NAMED_SHARE], _MOST_NAMED)


def add_kinds(sample: list[PlacedPicture], render: Render, embedder: "Embedder") -> None:
    from ..vision.picture_kinds import kind_of

    views = [View(each.page, Rect.of(*each.box), _NAMED_PX / max(each.box[2:]), has_text=False) for each in sample]
    for picture, rgb in zip(sample, render(views), strict=True):
        kind = kind_of(embedder.embed(rgb))[0]
        picture.kind = kind if kind != "photograph" or _has_tones(to_lab(rgb)[..., 0]) else None
