"""Records what moves while a page loads and is scrolled, then brings it to rest for the screenshots."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ....analyzers.site.motion.grouping import MotionGroup, group_moves
from ....analyzers.site.motion.moves import moves_of
from ....analyzers.site.motion.reports import Recording
from ....briefs.models.site_motion import Motion
from ...browser.tab import Tab
from .motion_filmstrip import film
from .motion_world import WORLD_NAME, World, clock_source, source

_MAX_FILMSTRIPS = 2
_INSTANT_S = 0.02  # the usual reset is 0.01 ms, so that end events still fire


@dataclass
class MotionRecorder:
    tab: Tab
    folder: Path | None
    cut_short: bool = False
    """Whether the page had more moving elements than are recorded. Known after `finish`."""

    @classmethod
    async def start(cls, tab: Tab, folder: Path | None) -> "MotionRecorder":
        """Starts recording, before the navigation. Without a folder, it neither films nor tries reduced motion."""
        add = partial(tab.send, "Page.addScriptToEvaluateOnNewDocument")
        await asyncio.gather(
            tab.send("Page.enable"),
            add(source=f"if (window === top) {{{source()} motion.watch()}}", worldName=WORLD_NAME),
            add(source=f"if (window === top) {clock_source()}"),
        )
        return cls(tab, folder)

    async def finish(self) -> list[Motion]:
        """Ends the recording and settles the page, which must have been scrolled through and back to its top."""
        world = await World.enter(self.tab)
        recording = Recording.model_validate(await world.call("finishRecording"))
        self.cut_short = recording.cut_short
        groups = group_moves(moves_of(recording, self.tab.window_px))
        if self.folder:
            await try_reduced_motion(world, groups)
            await film(world, groups, self.folder, _MAX_FILMSTRIPS)
        return [group.motion for group in groups]

    async def settle(self) -> None:
        """Ends every animation, stops each loop at a visible moment, and keeps what scrolling revealed in sight."""
        await (await World.enter(self.tab)).call("settle")


async def try_reduced_motion(world: World, groups: Sequence[MotionGroup]) -> None:
    """Sets `stops_for_reduced_motion` on each motion whose rule still applies to its element.

    That is whether a page's CSS motion stops for a visitor who asks for less of it.
    """
    tried = [group for group in groups if group.moves[0].from_css]
    if not tried:
        return
    clips = [group.moves[0].clips[0] for group in tried]
    usual = await world.call("declaredDurations", clips)
    await world.tab.page.emulate_media(reduced_motion="reduce")
    try:
        reduced = await world.call("declaredDurations", clips)
    finally:
        await world.tab.page.emulate_media(reduced_motion="no-preference")
    await world.call("rest")  # animations that were taken away have started again
    for group, before_s, after_s in zip(tried, usual, reduced, strict=True):
        if before_s[group.motion.driver] > _INSTANT_S:
            group.motion.stops_for_reduced_motion = after_s[group.motion.driver] <= _INSTANT_S
