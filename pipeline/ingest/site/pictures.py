"""Writes a page's first screens and its sections' crops."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
from numpy.typing import NDArray

from ....analyzers.image.rect import Rect
from ....analyzers.site.view import View
from ....briefs.models.site import Page
from ....briefs.models.site_sections import Layout
from ....briefs.models.site_style import TypeStyle

_JPEG = (cv2.IMWRITE_JPEG_QUALITY, 88, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444)
_SPECIMEN_MARGIN_PX = 12
_LEAST_SPREAD = 8  # of 255, between the darkest and the lightest pixel of a crop that shows something


@dataclass(frozen=True)
class PageAlbum:
    folder: Path
    number: int

    def write_desktop(self, page: Page, desktop: View, dark: View | None) -> None:
        """Fills in the page's paths, as does `write_phone`."""
        page.desktop_picture = self._write(page, desktop, "desktop")
        page.dark_picture = dark and self._first_screen(dark, "dark")

    def write_phone(self, page: Page, phone: View) -> None:
        page.phone_picture = self._write(page, phone, "phone")

    def write_specimen(self, style: TypeStyle, desktop: View) -> None:
        """Writes a picture of a type style, so that the brief shows their typeface without their font file."""
        if style.box and desktop.pixels is not None:
            rect = Rect.of(*style.box).padded(_SPECIMEN_MARGIN_PX, _SPECIMEN_MARGIN_PX / 2)
            style.specimen = self._saved(rect.cut(desktop.pixels), f"specimen-{style.role}")

    def _write(self, page: Page, view: View, width: Literal["desktop", "phone"]) -> str | None:
        (self.folder / "pictures").mkdir(exist_ok=True)
        for at, section in enumerate(page.sections, start=1):
            if layout := getattr(section, width):
                layout.crop = self._crop(view, layout, f"{at:02}-{section.role}-{width}")
        return self._first_screen(view, width)

    def _first_screen(self, view: View, name: str) -> str | None:
        return None if view.pixels is None else self._saved(view.pixels[: view.window_px[1]], name)

    def _crop(self, view: View, layout: Layout, name: str) -> str | None:
        """A blank section is not shown."""
        rect = Rect.of(*layout.box)
        if view.pixels is None or not rect.overlap(view.rect).area:
            return None
        pixels = rect.cut(view.pixels)
        return self._saved(pixels, name) if np.ptp(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)) >= _LEAST_SPREAD else None

    def _saved(self, pixels: NDArray[np.uint8], name: str) -> str:
        path = f"pictures/page{self.number}-{name}.jpg"
        (self.folder / path).write_bytes(cv2.imencode(".jpg", cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR), _JPEG)[1].data)
        return path
