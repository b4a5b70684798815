"""What a closer look returns."""

from pathlib import Path
from typing import Literal

from ....briefs.models.base import Instant, Model
from ....briefs.phrasing import clock
from ....briefs.quoting import markdown_text, quoted
from ...core.tool import Result

PixelBox = tuple[int, int, int, int]


class ShownPicture(Model):
    path: Path
    caption: str
    box: PixelBox | None = None
    """What it shows of the page or picture: x, y, width, height."""
    scale: float | None = None
    """Its pixels for each of the source's. Null for frames."""


class ShownFrame(Model):
    frame: int
    time_s: Instant
    """When it comes on screen."""
    path: Path
    """The frame alone, with no label."""

    @property
    def label(self) -> str:
        return f"{clock(self.time_s, 3)}  frame {self.frame}"


class CloserLook(Result):
    summary: str
    read_from: Literal["source", "job"]
    pictures: list[ShownPicture] = []
    frames: list[ShownFrame] = []
    notes: list[str] = []

    def text(self) -> str:
        lines = [self.summary, *map(markdown_text, self.notes), ""]
        lines += [f"- {picture.caption}: {quoted(picture.path.as_posix())}" for picture in self.pictures]
        if len(self.frames) > len(self.pictures):
            lines += ["", "Each frame alone, not shrunk for a sheet:"]
            lines += [f"- {frame.label}: {quoted(frame.path.as_posix())}" for frame in self.frames]
        return "\n".join(lines).rstrip()

    def attachments(self) -> list[Path]:
        return [picture.path for picture in self.pictures]
