"""More views of each labelled photograph: stock pictures centre their subject, and few repeat a thing."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from PIL import Image, ImageFilter, ImageOps
from refstudy.analyzers.image.resize import Pixels
from refstudy.analyzers.vision.regions import Block

from benchmarks.photographs import Photograph

View = tuple[Pixels, Photograph]
_WHOLE = Block(0.15, 0.15, 0.85, 0.85)
_GREY_SHARE = 0.25


def further_views(rgb: Pixels, labels: Photograph, dice: np.random.Generator) -> Iterator[View]:
    """Their `empty` and `is_symmetric` no longer hold."""
    picture = Image.fromarray(rgb)
    picture.thumbnail((512, 512))
    yield _cropped(picture, labels, dice)
    if labels.shows == "one" and (box := labels.box) and min(box) > 0.03 and max(box) < 0.97 and box.share > 0.04:
        # A lone copy too, or the pasting itself would come to mean "several".
        for copies in (1, int(dice.integers(2, 5)), int(dice.integers(4, 9))):
            yield _repeated(picture, labels, box, copies, dice)


def _cropped(picture: Image.Image, labels: Photograph, dice: np.random.Generator) -> View:
    """Mirrored, and cut anywhere outside the subject."""
    kept, cuts = labels.box or _WHOLE, dice.choice([0, 0.5, 0.9], 4)
    left, top = cuts[0] * min(kept.left, 0.35), cuts[1] * min(kept.top, 0.2)
    width, height = 1 - cuts[2] * min(1 - kept.right, 0.35) - left, 1 - cuts[3] * min(1 - kept.bottom, 0.2) - top
    edges = np.array([left, top, left + width, top + height]) * (picture.size * 2)
    picture = ImageOps.mirror(picture.crop(tuple(edges)))
    if dice.random() < _GREY_SHARE:
        picture = picture.convert("L").convert("RGB")
    if box := labels.box:
        x0, y0, x1, y1 = (np.array(box) - (left, top) * 2) / ((width, height) * 2)
        box = Block(1 - x1, y0, 1 - x0, y1)
    horizon = labels.horizon and (labels.horizon - top) / height
    return np.asarray(picture), replace(labels, box=box, horizon=horizon)


def _repeated(picture: Image.Image, labels: Photograph, box: Block, copies: int, dice: np.random.Generator) -> View:
    """Copies of the subject, unevenly sized and placed, on the colours of the photograph's own sides."""
    size = np.array([(540, 360), (440, 440), (360, 500)][dice.choice(3, p=[0.6, 0.2, 0.2])])
    sides = np.asarray(picture.resize((24, 3), Image.Resampling.BOX))[:, [0, -1]]
    frame = Image.fromarray(sides).resize(tuple(size), Image.Resampling.BICUBIC)
    thing = picture.crop(tuple(np.clip(np.add(box, (-0.04, -0.04, 0.04, 0.04)), 0, 1) * (picture.size * 2)))
    rows = 1 + (copies > 4)
    cell, corners = size / (-(-copies // rows), rows), []
    for at in range(copies):
        room = cell * (dice.uniform(0.35, 0.75) if copies == 1 else dice.uniform(0.7, 1))
        copy = ImageOps.contain(ImageOps.mirror(thing) if dice.random() < 0.5 else thing, tuple(room.astype(int)))
        corner = (cell * divmod(at, rows) + (cell - copy.size) * dice.random(2)).astype(int)
        mask = ImageOps.expand(Image.new("L", (copy.width - 10, copy.height - 10), 255), 5)
        frame.paste(copy, tuple(corner), mask.filter(ImageFilter.GaussianBlur(3)))
        corners += [corner + 0.06 * np.array(copy.size), corner + 0.94 * np.array(copy.size)]
    whole = Block(*np.min(corners, axis=0) / size, *np.max(corners, axis=0) / size)
    labels = replace(labels, horizon=None)
    return np.asarray(frame), replace(labels, shows="several" if copies > 1 else "one", box=whole)
