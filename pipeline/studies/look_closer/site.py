"""A part of a page, pieced together from the job's first screens and section crops."""

import numpy as np
from PIL import Image

from ....briefs.drawing import SHEET_SIDE_PX
from ....briefs.models.site import Page, Site
from ....briefs.models.site_sections import Layout
from ...core.errors import InputError
from .crops import MAX_PICTURES, clipped, corners, enlarged, shown, spelt, tiles
from .part import Part
from .result import CloserLook, PixelBox
from .studied import StudiedJob

_CHECK_PX, _CHECK_GREYS = 12, (150, 190)
_LISTED_GAPS = 6


def look_at(studied: StudiedJob, site: Site, asked: Part) -> CloserLook:
    """Shows a page, or a section or a box of it."""
    number, section, box, phone = asked.page, asked.section, asked.box, asked.phone
    if number > len(site.pages):
        raise InputError(f"The job has no page {number}. Give a page from 1 to {len(site.pages)}.")
    if section is not None and box:
        raise InputError("A section and a box each choose a part of the page. Give only one of them.")
    page, notes = site.pages[number - 1], []
    window = site.phone_px if phone else site.window_px
    layouts = [each.phone if phone else each.desktop for each in page.sections]
    height_px = max([window[1], 0 if phone else page.height_px, *(corners(it.box)[3] for it in layouts if it)])
    size, subject = (min(window[0], SHEET_SIDE_PX), height_px), f"Page {number}"
    pieces = [(layout.crop, layout.box) for layout in layouts if layout and layout.crop and _is_placed(layout)]
    if first_screen := page.phone_picture if phone else page.desktop_picture:
        pieces.append((first_screen, (0, 0, *window)))
    if section is not None:
        at = _section_at(page, section, notes)
        subject += f", section {at + 1} ({page.sections[at].role})"
        if (layout := layouts[at]) is None:
            raise InputError(f"{subject} is not shown on a phone. Leave out phone.")
        box = clipped(layout.box, size, [])
    box = clipped(box or (0, 0, *size), size, notes)
    x, y, width, height = box
    if height > (most_px := MAX_PICTURES * SHEET_SIDE_PX):
        notes.append(f"Cut short. For the rest, give the box {spelt((x, y + most_px, width, height - most_px))}.")
        box = x, y, width, most_px
    image, covered = _pieced(studied, pieces, box)
    look = CloserLook(summary=f"{subject} in a window {window[0]} px wide, from the job's pictures.", read_from="job")
    parts = tiles(box)
    for part in parts:
        top = part[1] - y
        if covered[top : top + part[3]].any():
            crop = image.crop(corners((0, top, *part[2:])))
            look.pictures.append(shown(enlarged(crop) if len(parts) == 1 else crop, part, studied.settings))
    if not covered.all():
        notes.append(
            f"The job's pictures do not cover {_gaps(covered, box)}{', chequered here' if look.pictures else ''}. "
            "They hold the first screen, and each section that is not blank."
        )
    look.notes = notes
    return look


def _is_placed(layout: Layout) -> bool:
    """A tall section's crop passes over a blank start, and the brief does not say how far."""
    return layout.padding_top_px < SHEET_SIDE_PX


def _section_at(page: Page, section: str | int, notes: list[str]) -> int:
    wanted = str(section).strip().lower()
    found = [at for at, each in enumerate(page.sections) if wanted in (str(at + 1), each.role)]
    if not found:
        choices = ", ".join(f"{at} {each.role}" for at, each in enumerate(page.sections, start=1))
        raise InputError(f"The page has no such section. Give {f'one of: {choices}' if choices else 'a box'}.")
    if len(found) > 1:
        notes.append(f"Other sections with this role: {', '.join(str(at + 1) for at in found[1:])}.")
    return found[0]


def _pieced(studied: StudiedJob, pieces: list[tuple[str, PixelBox]], box: PixelBox) -> tuple[Image.Image, np.ndarray]:
    """The picture, and which of its pixels are the page's."""
    x, y, width, height = box
    checks = (np.arange(height) // _CHECK_PX % 2 == 0)[:, None] ^ (np.arange(width) // _CHECK_PX % 2 == 0)
    image = Image.fromarray(np.where(checks, *np.array(_CHECK_GREYS, np.uint8))).convert("RGB")
    covered = Image.new("1", image.size)
    for name, place in pieces:
        left, top, right, bottom = corners(place)
        if top < y + height and bottom > y and left < x + width and right > x:
            piece, at = studied.picture(name), (max(0, left) - x, max(0, top) - y)
            image.paste(piece, at)
            covered.paste(1, corners((*at, *piece.size)))
    pixels, known = np.array(image), np.array(covered)
    # Boxes are rounded, which can leave one row between two sections. Chequered, it would pass for a border.
    seams = known[:-2] & ~known[1:-1] & known[2:]
    pixels[1:-1][seams], known[1:-1][seams] = pixels[:-2][seams], True
    return Image.fromarray(pixels), known


def _gaps(covered: np.ndarray, box: PixelBox) -> str:
    runs = np.flatnonzero(np.diff(~covered.all(axis=1), prepend=False, append=False)).reshape(-1, 2)
    boxes = []
    for top, bottom in runs[:_LISTED_GAPS].tolist():
        columns = np.flatnonzero(~covered[top:bottom].all(axis=0)).tolist()
        boxes.append(spelt((box[0] + columns[0], box[1] + top, columns[-1] + 1 - columns[0], bottom - top)))
    more = f" and {len(runs) - _LISTED_GAPS} more" if len(runs) > _LISTED_GAPS else ""
    return f"all of the box{'es' if len(boxes) > 1 else ''} {' and '.join(boxes)}{more}"
