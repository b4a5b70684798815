"""The pictures attached to a document's brief: every page, the recurring layouts, and the palette."""

import math
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw

from ..drawing import GAP_PX, LABEL_PX, RULE, SHEET_SIDE_PX, Tile, labelled_columns, swatch_card
from ..models.brief import Picture
from ..models.document import Document, DocumentPage, RecurringLayout
from .wording import ROLE_WORDS, pages_at

_PAGES_A_SHEET, _MOST_SHEETS = 30, 10
_MOST_LAYOUTS = 12
_TEXT_PEN, _PICTURE_PEN = "#ff2d78", "#00b3ff"


def draw_pictures(document: Document, folder: Path) -> list[Picture]:
    """The first sheet comes first, since boards and comparisons show a job by its first picture."""
    pages, aspect = document.pages, document.width_pt / document.height_pt
    each = math.ceil(len(pages) / min(_MOST_SHEETS, math.ceil(len(pages) / _PAGES_A_SHEET)))
    sheets = []
    for number, start in enumerate(range(0, len(pages), each), 1):
        own = pages[start : start + each]
        columns, size = _grid(len(own), aspect)
        tiles = [
            (f"{page.number}  {ROLE_WORDS[page.role]}"[: size[0] // 7], _shown(page, size, folder)) for page in own
        ]
        _sheet(tiles, columns, size).save(folder / (path := f"pictures/pages-{number}.jpg"), quality=88)
        sheets.append(Picture(path=path, caption=f"Contact sheet of {pages_at([page.number for page in own])}"))
    return [sheets[0], *_layouts(document, folder), *_palette(document, folder), *sheets[1:]]


def _grid(count: int, aspect: float) -> tuple[int, tuple[int, int]]:
    """The columns that give the largest tiles, and their size."""

    def width_px(columns: int) -> float:
        down_px = (SHEET_SIDE_PX - GAP_PX) // math.ceil(count / columns) - LABEL_PX
        return min((SHEET_SIDE_PX - GAP_PX) // columns - GAP_PX, down_px * aspect, 960 * min(1, aspect))

    columns = max(range(1, count + 1), key=width_px)
    return columns, (max(1, int(width_px(columns))), max(1, int(width_px(columns) / aspect)))


def _shown(
    page: DocumentPage, size: tuple[int, int], folder: Path, layout: RecurringLayout | None = None
) -> Image.Image:
    with Image.open(folder / page.picture) as image:
        image.thumbnail(size, Image.Resampling.LANCZOS, reducing_gap=1.5)
        small = image.copy()
    pen, scale = ImageDraw.Draw(small), small.width / page.width_pt
    pen.rectangle((0, 0, small.width - 1, small.height - 1), outline=RULE)
    for box, color in ((layout.picture_box, _PICTURE_PEN), (layout.text_box, _TEXT_PEN)) if layout else ():
        if box:
            left, top, width, height = (length * scale for length in box)
            pen.rectangle((left - 2, top - 2, left + width + 2, top + height + 2), outline=color, width=2)
    tile = Image.new("RGB", size, RULE)
    tile.paste(small)
    return tile


def _sheet(tiles: Sequence[Tile], columns: int, size: tuple[int, int]) -> Image.Image:
    return labelled_columns([tiles[at::columns] for at in range(columns)], size[0] + GAP_PX)


def _layouts(document: Document, folder: Path) -> list[Picture]:
    if not (layouts := document.layouts[:_MOST_LAYOUTS]):
        return []
    pages = {page.number: page for page in document.pages}
    columns, size = _grid(len(layouts), document.width_pt / document.height_pt)
    tiles = [
        (
            f"{ROLE_WORDS[each.role]}: page {each.example}, one of {len(each.pages)}",
            _shown(pages[each.example], size, folder, each),
        )
        for each in layouts
    ]
    _sheet(tiles, columns, size).save(folder / (path := "pictures/layouts.jpg"), quality=88)
    return [Picture(path=path, caption="One page of each layout, with its text boxed in pink and its picture in blue")]


def _palette(document: Document, folder: Path) -> list[Picture]:
    roles = {color: role for role, color in reversed(document.colors.items())}
    colors = [*dict.fromkeys([*document.colors.values(), *document.stated_colors])][:14]
    if not colors:
        return []
    swatch_card([(color, f"{color}\n{roles.get(color, 'stated')}") for color in colors]).save(
        folder / (path := "pictures/palette.png")
    )
    return [Picture(path=path, caption="The colours by role, then any others that it states")]
