"""Scrolls a page as a visitor does, finds what that drives, and takes screen by screen what has no one state."""

import asyncio
import base64
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from pathlib import Path

from ....analyzers.site.motion.reports import Rows, Stop, Survey, Wheel
from ....analyzers.site.motion.scroll_effects import Story, is_staged, scroll_stories
from ....analyzers.site.stitching import Screen
from ....briefs.models.site_effects import SiteEffect
from ...browser.tab import Tab
from .motion_filmstrip import save_strip
from .motion_world import World

# From the first turn of the wheel. The longest page takes half of each on an idle machine.
_TOURED_BY_S, _SURVEYED_BY_S, _FILMED_BY_S = 55, 70, 80
_SURVEY_S = 20
_LATE_S = 2
_RESIZE_MS = 500
_STRIP_FRAMES = 3


@dataclass
class Scroller:
    world: World
    wheel: Wheel
    most_px: int
    hide_overlays: Callable[[], Awaitable[None]]
    slowdown: float
    started_s: float
    is_whole: bool = True
    screens: list[Screen] = field(default_factory=list)
    """Empty for a page that one picture shows as it is."""
    remarks: list[str] = field(default_factory=list)

    @classmethod
    async def start(
        cls, tab: Tab, most_px: int, hide_overlays: Callable[[], Awaitable[None]], slowdown: float
    ) -> "Scroller":
        """Tries the wheel on a page that has loaded, and whose motion is being recorded."""
        started_s, world = time.perf_counter(), await World.enter(tab)
        return cls(
            world, Wheel.model_validate(await world.call("tryWheel")), most_px, hide_overlays, slowdown, started_s
        )

    @property
    def is_driven(self) -> bool:
        """Whether the page's own scripts scroll it."""
        return self.wheel.moves in ("smoothly", "by_screen")

    @property
    def _spent_s(self) -> float:
        """As on an idle machine."""
        return (time.perf_counter() - self.started_s) / self.slowdown

    async def tour(self) -> None:
        """Goes down the page with the wheel, and keeps each screen once it has come to rest."""
        last_px = self.most_px - 2 * self.world.tab.window_px[1]
        await self._keep(await self.world.call("firstScreen"))
        while reply := await self.world.call("nextScreen"):
            if (top_px := Stop.model_validate(reply).top_px) > last_px or self._spent_s > _TOURED_BY_S:
                self.is_whole = False
                self.remarks.append(f"is long or slow to scroll, and was followed for {round(top_px):,} px")
                await self._keep(await self.world.call("lastScreen") or reply)
                break
            await self._keep(reply)
        await self.world.call("endTour")

    async def _keep(self, reply: object) -> None:
        tab, stop = self.world.tab, Stop.model_validate(reply)
        if not await tab.gate.idle(_LATE_S):
            tab.gate.stop_waiting()
        if stop.has_new_layer:
            await self.hide_overlays()
        (view, scrolled_px), pixels = await asyncio.gather(tab.scrolled_view(), tab.window_pixels())
        self.screens.append(Screen(round(stop.top_px), scrolled_px, view, pixels))

    async def go_back(self, films: Path | None) -> list[SiteEffect] | None:
        """From the page's foot to its top. Gives the effects that move, or None for a page that would not."""
        if self.wheel.moves == "nothing":
            self.is_whole = False
            self.remarks.append("holds more than the wheel would show, so how it scrolls is not known")
            return None
        left_s = min(_SURVEY_S, _SURVEYED_BY_S - self._spent_s) * self.slowdown
        survey = Survey.model_validate(await self.world.call("surveyScrolling", self.most_px, left_s * 1000))
        rows = Rows.model_validate(await self.world.call("findRows")).rows
        stories = scroll_stories(self.wheel, survey, rows, self.world.tab.window_px)
        told = [story for story in stories if films and story.to_px > story.from_px]
        if toured_late := not self.screens and (survey.has_live_ground or is_staged(stories)):
            await self.tour()
        for story in told:
            if films and self._spent_s < _FILMED_BY_S:
                await self._film(story, told, films)
        if told or toured_late:
            await self.world.call("revisit", 0)
        return [story.effect for story in stories]

    async def rest(self) -> None:
        """Lets the page come to rest at its top."""
        await self.world.call("revisit", 0, _RESIZE_MS)

    async def _film(self, story: Story, others: list[Story], folder: Path) -> None:
        """Stories that play over the same stretch share a strip."""
        length_px = story.to_px - story.from_px
        for other in others:
            shared_px = min(story.to_px, other.to_px) - max(story.from_px, other.from_px)
            if other.effect.strip and shared_px > 0.6 * max(length_px, other.to_px - other.from_px):
                story.effect.strip = other.effect.strip
                return
        frames = []
        for at in range(_STRIP_FRAMES):
            at_px = await self.world.call("revisit", story.from_px + length_px * at / (_STRIP_FRAMES - 1))
            reply = await self.world.tab.send("Page.captureScreenshot", format="jpeg", quality=85)
            frames.append((f"Scrolled {round(at_px):,} px", base64.b64decode(reply["data"])))
        path = f"pictures/scroll-{story.effect.kind}.jpg"
        if await asyncio.to_thread(save_strip, frames, folder / path):
            story.effect.strip = path
