"""The pictures attached to a site's brief: its first screen, its sections in order, and its colours."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from PIL import Image

from ..drawing import GAP_PX, LABEL_PX, SHEET_SIDE_PX, Tile, column_height_px, labelled_columns, swatch_card
from ..models.brief import Picture
from ..models.site import Site
from .terms import area_of

_MAX_SHEETS = 6  # enough for the tallest page
_MAX_FILMSTRIPS = 3
_COLUMN_PX = SHEET_SIDE_PX - 2 * GAP_PX


def draw_pictures(site: Site, folder: Path) -> list[Picture]:
    entry = site.pages[0]
    screens = (
        (entry.desktop_picture, "The first screen"),
        (entry.dark_picture, "The first screen, in the dark scheme"),
    )
    pictures = [Picture(path=path, caption=caption) for path, caption in screens if path]
    (folder / "pictures").mkdir(exist_ok=True)
    for name, window_px, most in (("desktop", site.window_px, _MAX_SHEETS), ("phone", site.phone_px, 1)):
        crops = [
            (f"{number}  {section.role}", folder / layout.crop)
            for number, section in enumerate(entry.sections, 1)
            if (layout := getattr(section, name)) and layout.crop
        ]
        for number, (sheet, first, last) in zip(range(1, most + 1), _sheets(crops, window_px[0]), strict=False):
            shown = f"Section {first}" if first == last else f"Sections {first} to {last}"
            caption = f"{shown} at {name} width, half size"
            pictures.append(Picture(path=f"pictures/sections-{name}-{number}.jpg", caption=caption))
            sheet.save(folder / pictures[-1].path, quality=85)
    pictures.append(Picture(path="pictures/palette.png", caption="Colours by role, with their share of the area"))
    swatches = [(use.hex, f"{use.role}\n{use.hex}  {area_of(use)}") for use in site.scheme.uses]
    swatch_card(swatches).save(folder / pictures[-1].path, compress_level=1)
    filmed = [(motion.filmstrip, motion) for motion in site.motion if motion.filmstrip][:_MAX_FILMSTRIPS]
    stories = {effect.strip: effect.kind.replace("_", " ") for effect in reversed(site.effects) if effect.strip}
    pictures += [Picture(path=path, caption=f"As the page scrolls: {kind}") for path, kind in stories.items()]
    return pictures + [
        Picture(path=path, caption=f"Motion: {motion.element} on {motion.trigger}") for path, motion in filmed
    ]


def _sheets(crops: Sequence[tuple[str, Path]], window_px: int) -> Iterator[tuple[Image.Image, str, str]]:
    """Each with the numbers of its first and last section."""
    step_px = window_px // 2 + GAP_PX
    columns: list[list[Tile]] = []
    for label, path in crops:
        rest = _halved(path)
        while rest.height:
            room_px = _COLUMN_PX - column_height_px(columns[-1]) - LABEL_PX if columns else 0
            # Only a tall section is divided, to go on in the next column.
            if room_px < min(rest.height, _COLUMN_PX // 4):
                if len(columns) == _COLUMN_PX // step_px:
                    yield _sheet(columns, step_px)
                    columns = []
                columns.append([])
                continue
            cut_px = min(room_px, rest.height)
            columns[-1].append((label, rest.crop((0, 0, rest.width, cut_px))))
            rest = rest.crop((0, cut_px, rest.width, rest.height))
    if columns:
        yield _sheet(columns, step_px)


def _halved(path: Path) -> Image.Image:
    with Image.open(path) as crop:
        size = (max(1, crop.width // 2), max(1, crop.height // 2))
        crop.draft("RGB", size)  # a JPEG decodes straight to half size
        half = crop if crop.width - size[0] <= 1 else crop.resize(size)
        return half.crop((0, 0, *size))


def _sheet(columns: Sequence[Sequence[Tile]], step_px: int) -> tuple[Image.Image, str, str]:
    return labelled_columns(columns, step_px), columns[0][0][0].split()[0], columns[-1][-1][0].split()[0]
