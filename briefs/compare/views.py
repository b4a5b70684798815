"""The frames, screens or pages that a job folder keeps of its reference."""

import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from ..models.brief import Findings
from ..models.site import Site
from ..models.video import Video
from ..phrasing import clock

_SCREEN_SHAPE = 900 / 1440  # height to width
_LEAST_SCREEN = 0.2  # a bar is less


class View(NamedTuple):
    path: str
    label: str
    start: float
    end: float
    """The part that it stands for: seconds of a clip, screens down a page, or pages."""
    rows: tuple[float, float] = (0, math.inf)
    """Of its file, in widths of that."""

    def opened(self, folder: Path, side_px: int) -> Image.Image:
        try:
            with Image.open(folder / self.path, formats=("JPEG", "PNG")) as image:
                image.draft("RGB", (side_px, side_px * image.height // max(image.width, 1) + 1))
                top, bottom = (min(image.height, row * image.width) for row in self.rows)
                top = int(min(top, image.height - 1))
                part = image.crop((0, top, image.width, max(top + 1, int(bottom)))).convert("RGB")
        except Image.DecompressionBombError as error:
            raise OSError(f"{self.path} is too large to be a job's picture.") from error
        part.thumbnail((side_px, side_px))
        return part


def views_of(findings: Findings) -> list[View]:
    """In order. A repository has none."""
    if still := findings.picture:
        if still.genre != "screenshot" or still.height < 1.5 * _SCREEN_SHAPE * still.width or still.width < 800:
            return [View(still.preview, "picture", 0, 1)]
        return list(_screens(still.preview, 0, still.height / still.width / _SCREEN_SHAPE, "screen {}"))
    if document := findings.document:
        return [View(page.picture, f"page {page.number}", page.number - 1, page.number) for page in document.pages]
    return list(_frames(findings.video) if findings.video else _sections(findings.site) if findings.site else ())


def _frames(video: Video) -> Iterator[View]:
    runs = [(shot.keyframes, shot) for shot in video.shots if not shot.is_blank] or [(video.keyframes, video.studied)]
    for keyframes, span in runs:
        for at, keyframe in enumerate(keyframes):
            start_s, end_s = (span.start_s + span.duration_s * step / len(keyframes) for step in (at, at + 1))
            yield View(keyframe.path, f"frame at {clock(keyframe.time_s)}", start_s, end_s)


def _sections(site: Site) -> Iterator[View]:
    page, (width_px, _) = site.pages[0], site.window_px
    if page.desktop_picture:
        yield View(page.desktop_picture, "first screen", 0, 1)
    for number, section in enumerate(page.sections, 1):
        _, top, height = (length / width_px / _SCREEN_SHAPE for length in (0, *section.desktop.box[1::2]))
        if section.desktop.crop and section.role != "sidebar":
            screens = _screens(section.desktop.crop, top, height, f"section {number} ({section.role})")
            yield from (view for view in screens if view.start > 0.5)


def _screens(path: str, top: float, height: float, label: str) -> Iterator[View]:
    count = max(1, round(height))
    for at in range(count * (height >= _LEAST_SCREEN)):
        start, end = height * at / count, height * (at + 1) / count
        yield View(path, label.format(at + 1), top + start, top + end, (start * _SCREEN_SHAPE, end * _SCREEN_SHAPE))
