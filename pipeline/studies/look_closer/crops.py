"""Boxes and frames, and the pictures that show them at a size an agent can see."""

import io
import math
import re
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from ....briefs.drawing import GAP_PX, INK, LABEL_PX, PAPER, SHEET_SIDE_PX
from ...core.errors import InputError
from ...core.settings import Settings
from ...tools.saved import save
from .result import PixelBox, ShownFrame, ShownPicture

MAX_PICTURES = 5  # what an MCP reply attaches
_SMALL_PX = SHEET_SIDE_PX // 2
_MOST_ENLARGED = 32
_LABEL_WIDTH_PX = 250  # of "1:02:03.456  frame 123456"


def read_box(box: str | list[int]) -> PixelBox:
    text = box if isinstance(box, str) else ",".join(map(str, box))
    numbers = re.split(r"[,\s]+", text.strip("[]() "))
    if len(numbers) == 4 and all(re.fullmatch(r"-?\d{1,9}", number) for number in numbers):
        x, y, width, height = map(int, numbers)
        if width > 0 and height > 0:
            return x, y, width, height
    raise InputError("A box is four whole numbers of pixels: x,y,width,height. Write it as 100,40,320,200.")


def clipped(box: PixelBox, size: tuple[int, int], notes: list[str]) -> PixelBox:
    left, top, right, bottom = corners(box)
    left, top, right, bottom = max(0, left), max(0, top), min(size[0], right), min(size[1], bottom)
    if right <= left or bottom <= top:
        raise InputError(f"The box lies outside the {size[0]}×{size[1]} px that there are. Give x,y,width,height.")
    if (inside := (left, top, right - left, bottom - top)) != box:
        notes.append(f"The box was cut to the {size[0]}×{size[1]} px that there are.")
    return inside


def corners(box: PixelBox) -> PixelBox:
    x, y, width, height = box
    return x, y, x + width, y + height


def spelt(box: PixelBox) -> str:
    return ",".join(map(str, box))


def tiles(box: PixelBox) -> list[PixelBox]:
    """Parts that a model takes in without shrinking them."""
    left, top, right, bottom = corners(box)
    return [
        (x, y, min(SHEET_SIDE_PX, right - x), min(SHEET_SIDE_PX, bottom - y))
        for y in range(top, bottom, SHEET_SIDE_PX)
        for x in range(left, right, SHEET_SIDE_PX)
    ]


def cut(image: Image.Image, box: PixelBox, source_size: tuple[int, int]) -> Image.Image:
    """A box of the source, from a copy that may be smaller."""
    left, top, right, bottom = (edge * image.size[at % 2] / source_size[at % 2] for at, edge in enumerate(corners(box)))
    return image.crop((int(left), int(top), math.ceil(right), math.ceil(bottom)))


def enlarged(image: Image.Image) -> Image.Image:
    """By a whole factor and with no smoothing, so that every colour is one that was there."""
    factor = max(1, min(_MOST_ENLARGED, _SMALL_PX // max(image.size)))
    return image.resize((image.width * factor, image.height * factor), Image.Resampling.NEAREST)


def shown(image: Image.Image, box: PixelBox, settings: Settings) -> ShownPicture:
    scale = max(image.size) / max(box[2:])
    size = "full size" if scale == 1 else f"{scale:.3g}× its size{', not smoothed' if scale > 1 else ''}"
    caption = f"Box {spelt(box)} at {size}"
    return ShownPicture(path=save(png(image), ".png", settings), caption=caption, box=box, scale=round(scale, 4))


def png(image: Image.Image) -> bytes:
    image.info = {}
    image.save(content := io.BytesIO(), "PNG", compress_level=1)
    return content.getvalue()


def draw_sheets(frames: Sequence[tuple[ShownFrame, Image.Image]], settings: Settings) -> list[ShownPicture]:
    """Labelled frames, on as many sheets as a reply attaches so that each is as large as it can be."""
    if not frames:
        return []
    width, height = frames[0][1].size
    each = math.ceil(len(frames) / MAX_PICTURES)

    def scale_in(columns: int) -> float:
        rows = math.ceil(each / columns)
        across = (SHEET_SIDE_PX - GAP_PX * (columns - 1)) // columns
        return min(1, across / width, (SHEET_SIDE_PX // rows - LABEL_PX) / height)

    columns = max(range(1, each + 1), key=lambda columns: (scale_in(columns), -abs(columns**2 - each)))
    size = max(1, round(width * scale_in(columns))), max(1, round(height * scale_in(columns)))
    step_x, step_y = max(size[0], _LABEL_WIDTH_PX) + GAP_PX, size[1] + LABEL_PX
    pictures, font = [], ImageFont.load_default(18)
    for start in range(0, len(frames), each):
        group = frames[start : start + each]
        extent = min(columns, len(group)) * step_x - GAP_PX, math.ceil(len(group) / columns) * step_y
        sheet = Image.new("RGB", extent, PAPER)
        for at, (frame, image) in enumerate(group):
            left, top = at % columns * step_x, at // columns * step_y
            ImageDraw.Draw(sheet).text((left + 4, top + 4), frame.label, INK, font)
            sheet.paste(image.resize(size, Image.Resampling.LANCZOS), (left, top + LABEL_PX))
        caption = group[0][0].label + (f" to {group[-1][0].label}" if len(group) > 1 else "")
        pictures.append(ShownPicture(path=save(png(sheet), ".png", settings), caption=caption))
    return pictures
