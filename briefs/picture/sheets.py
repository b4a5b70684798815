"""The pictures attached to a picture's brief: itself with what was measured drawn over it, and its palette."""

from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from ..drawing import GAP_PX, INK, PAPER, SHEET_SIDE_PX, swatch_card
from ..models.brief import Picture
from ..models.still import Still
from ..models.words import Box
from ..phrasing import PILL_PX, percent

_GUIDE, _WORDS, _SHAPES = "#ff2e93", "#00b3ff", "#ffb300"
_LEAST_SIDE_PX = 640
_MAX_COLUMNS = 6

_Mark = tuple[Box, str, str]


def draw_pictures(still: Still, folder: Path) -> list[Picture]:
    pictures = [Picture(path=still.preview, caption="The picture, upright and in sRGB")]
    if marks := list(_marks(still)):
        of_layout = "bands and margins in pink, words in blue, shapes in amber"
        legend = of_layout if still.layout else "the thirds and the subject"
        pictures.append(Picture(path="pictures/measured.jpg", caption=f"What was measured: {legend}"))
        _annotated(still, folder / still.preview, marks).save(folder / pictures[-1].path, quality=88, subsampling=0)
    if still.palette:
        pictures.append(Picture(path="pictures/palette.png", caption="The palette, largest first"))
        swatches = [(each.hex, f"{each.hex}  {percent(each.share)}\n{each.role or ''}") for each in still.palette]
        swatch_card(swatches).save(folder / pictures[-1].path, compress_level=1)
    return pictures


def _marks(still: Still) -> Iterator[_Mark]:
    width, height = still.width, still.height
    if composition := still.composition:
        yield (width // 3, 0, width // 3, height), "#ffffff90", ""
        yield (0, height // 3, width, height // 3), "#ffffff90", ""
        if composition.subject:
            yield composition.subject, _GUIDE, ", ".join(filter(None, ("subject", composition.placement)))
    yield from ((word.box, _WORDS + "90", "") for word in still.words)
    if not (layout := still.layout):
        return
    left, right = layout.margins_px
    yield (left, 0, max(1, width - left - right), height), _GUIDE + "90", ""
    for number, band in enumerate(layout.bands, 1):
        yield band.box, _GUIDE, f"band {number}" + f", {band.columns} columns" * (band.columns > 1)
    for shape in layout.shapes:
        radius = "pill" if shape.radius_px >= PILL_PX else f"radius {shape.radius_px / layout.scale:.0f}"
        yield shape.box, _SHAPES, f"{shape.kind}, {radius}"
    yield from (
        (level.example, _WORDS, f"{level.role} {level.size_px / layout.scale:.0f} px") for level in layout.levels
    )


def _annotated(still: Still, preview: Path, marks: list[_Mark]) -> Image.Image:
    """A tall page is folded into columns, so that it stays legible."""
    tallness = still.height / still.width
    columns = min(_MAX_COLUMNS, max(1, round(tallness**0.5))) if tallness > 2.5 else 1
    fitting = min(
        (SHEET_SIDE_PX / columns - GAP_PX * (columns > 1)) / still.width, SHEET_SIDE_PX * columns / still.height
    )
    zoom = min(fitting, max(1, _LEAST_SIDE_PX / max(still.width, still.height)))
    size = (max(1, int(still.width * zoom)), max(1, int(still.height * zoom)))
    page = Image.new("RGB", size, "#808080")
    with Image.open(preview) as picture:
        shown = picture.convert("RGBA").resize(size, Image.Resampling.BILINEAR)
    page.paste(shown, mask=shown)
    pen, font = ImageDraw.Draw(page, "RGBA"), ImageFont.load_default(14 if columns == 1 else 11)
    for box, color, label in marks:
        left, top, width, height = (length * zoom for length in box)
        pen.rectangle((left, top, left + width, top + height), outline=color, width=2 if label and columns == 1 else 1)
        if label:
            corner = (left + 3, top - 18 if top > 20 and color != _GUIDE else top + 3)
            pen.rectangle(pen.textbbox(corner, f" {label} ", font), PAPER + "d0")
            pen.text(corner, f" {label} ", INK, font)
    if columns == 1:
        return page
    column_px = -(-page.height // columns)
    sheet = Image.new("RGB", (columns * (page.width + GAP_PX) - GAP_PX, column_px), PAPER)
    for at in range(columns):
        sheet.paste(page, (at * (page.width + GAP_PX), -at * column_px))
    return sheet
