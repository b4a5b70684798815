"""Filmstrips. A recorded motion is played again, paused at each moment, so none is waited for."""

import asyncio
import base64
import io
import time
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageChops

from ....analyzers.image.rect import Rect
from ....analyzers.site.motion.grouping import MotionGroup
from ....analyzers.site.motion.scenes import Scene, scenes_of
from ....briefs.drawing import GAP_PX, SHEET_SIDE_PX, labelled_columns
from ...browser.tab import Tab
from .motion_world import World

_MAX_FRAME_HEIGHT_PX = 420
_WIDE_RATIO = 3.5  # frames wider than this are stacked, as side by side they would be slivers
_SAME_LEVELS = 6  # JPEG noise


async def film(world: World, groups: Sequence[MotionGroup], folder: Path, most: int) -> None:
    """Sets `filmstrip` on the first few motions that can be seen.

    Try reduced motion first: tried just after this, it can leave what was filmed out of the next screenshot.
    """

    def save(group: MotionGroup, frames: Sequence[tuple[str, bytes]], path: str) -> None:
        if save_strip(frames, folder / path):
            group.motion.filmstrip = path

    saving = []
    for number, (group, scene) in enumerate(scenes_of(groups, world.tab.window_px)[:most], 1):
        frames = await (_replayed(world, scene) if scene.cues else _live(world.tab, scene))
        path = f"pictures/motion-{number}-{group.motion.trigger}.jpg"
        saving.append(asyncio.get_running_loop().run_in_executor(None, save, group, frames, path))
    await asyncio.gather(*saving)


async def _replayed(world: World, scene: Scene) -> list[tuple[str, bytes]]:
    frames = []
    try:
        for label, time_ms in scene.moments:
            await world.call("replay", scene.cues, time_ms)
            frames.append((label, await _shot(world.tab, scene.rect)))
    finally:
        await world.call("replay", [], 0)
    return frames


async def _live(tab: Tab, scene: Scene) -> list[tuple[str, bytes]]:
    frames, start_s = [], time.monotonic()
    for _, time_ms in scene.moments:
        await asyncio.sleep(start_s + time_ms / 1000 - time.monotonic())
        frames.append((f"{round((time.monotonic() - start_s) * 100) * 10} ms", await _shot(tab, scene.rect)))
    return frames


async def _shot(tab: Tab, rect: Rect) -> bytes:
    clip = {"x": rect.left, "y": rect.top, "width": rect.width, "height": rect.height, "scale": 1}
    reply = await tab.send("Page.captureScreenshot", clip=clip, format="jpeg", quality=90)
    return base64.b64decode(reply["data"])


def save_strip(frames: Sequence[tuple[str, bytes]], path: Path) -> bool:
    """Unless nothing is seen to change."""
    pictures = [Image.open(io.BytesIO(jpeg)) for _, jpeg in frames]
    width, height = pictures[0].size
    columns = 1 if width > _WIDE_RATIO * height and width > SHEET_SIDE_PX / 2 else len(frames)
    scale = min(1, ((SHEET_SIDE_PX - GAP_PX) // columns - GAP_PX) / width, _MAX_FRAME_HEIGHT_PX / height)
    size = (max(1, int(width * scale)), max(1, int(height * scale)))
    for picture in pictures:
        picture.draft("RGB", size)
    pictures = [picture.resize(size) for picture in pictures]
    changed = (ImageChops.difference(pictures[0], other).convert("L").histogram()[_SAME_LEVELS:] for other in pictures)
    if not any(map(any, changed)):
        return False
    tiles = [(label, picture) for (label, _), picture in zip(frames, pictures, strict=True)]
    strip = labelled_columns([tiles[at::columns] for at in range(columns)], size[0] + GAP_PX)
    path.parent.mkdir(parents=True, exist_ok=True)
    strip.save(path, quality=88)
    return True
