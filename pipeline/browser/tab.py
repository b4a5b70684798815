"""One page in the browser, and the few ways in which it is read."""

import asyncio
import json
from base64 import b64decode
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from playwright.async_api import CDPSession, Error, Page

from ...analyzers.image.rect import Rect
from ...analyzers.image.resize import Pixels, decoded_rgb
from ...analyzers.site import snapshot
from ...analyzers.site.view import View
from .navigation_policy import NavigationPolicy

DESKTOP_PX = (1440, 900)
PHONE_PX = (390, 844)
_HELPERS = Path(__file__).with_name("helpers.js")
_BAND_PIXELS = 12_000_000  # of one capture, which the browser holds several times over


@dataclass
class Tab:
    page: Page
    session: CDPSession
    window_px: tuple[int, int] = DESKTOP_PX
    gate: NavigationPolicy = field(default=None, repr=False)  # type: ignore[assignment]
    _world: int | None = None
    _scripts: set[Path] = field(default_factory=set)

    async def send(self, method: str, **parameters: Any) -> dict[str, Any]:
        """Sends a DevTools command."""
        return await self.session.send(method, parameters)

    async def resize(self, window_px: tuple[int, int]) -> None:
        # Through this session, not Playwright's: a capture puts back the size that its own session set.
        width, height = self.window_px = window_px
        size = {"width": width, "height": height, "screenWidth": width, "screenHeight": height}
        await self.send("Emulation.setDeviceMetricsOverride", **size, deviceScaleFactor=1, mobile=False)

    async def call(self, script: Path, function: str, *arguments: object) -> Any:
        """Calls a function of a script, in a world that shares the page's document but none of its variables."""
        if self._world is None:
            world = await self.send("Page.createIsolatedWorld", frameId=self.gate.main_frame)
            self._world, self._scripts = world["executionContextId"], set()
        source = "".join(_source(path) for path in dict.fromkeys((_HELPERS, script)) if path not in self._scripts)
        self._scripts |= {_HELPERS, script}
        reply = await self.send(
            "Runtime.evaluate",
            expression=f"{source};{function}(...{json.dumps(arguments)})",
            contextId=self._world,
            awaitPromise=True,
            returnByValue=True,
        )
        if trouble := reply.get("exceptionDetails"):
            raise Error(f"{function} failed: {trouble.get('exception', {}).get('className', 'stopped')}")
        return reply["result"].get("value")

    async def call_at_start(self, script: Path, function: str, *arguments: object) -> None:
        """Calls a function of a script at the start of each page that the tab goes to."""
        source = f"if (window === top) {{{_source(script)};{function}(...{json.dumps(arguments)})}}"
        await self.send("Page.addScriptToEvaluateOnNewDocument", source=source, worldName=function)

    def forget_document(self) -> None:
        """Has the scripts loaded again, as they must be after a navigation."""
        self._world = None

    async def view(self) -> View:
        return (await self.scrolled_view())[0]

    async def scrolled_view(self) -> tuple[View, float]:
        """With the place of the window's top in it."""
        reply = await self.send("DOMSnapshot.captureSnapshot", **snapshot.REQUEST)
        view = await asyncio.to_thread(snapshot.view_of, reply, self.window_px)
        return view, reply["documents"][0].get("scrollOffsetY", 0)

    async def window_pixels(self) -> Pixels:
        """Takes an RGB screenshot of the window, wherever the page is scrolled."""
        reply = await self.send("Page.captureScreenshot", optimizeForSpeed=True)
        return await asyncio.to_thread(decoded_rgb, b64decode(reply["data"]))

    async def next_frame(self) -> None:
        await self.call(_HELPERS, "nextFrame")

    async def pixels(self, rect: Rect) -> Pixels:
        """Takes an RGB screenshot of a part of the page, which must be scrolled to its top."""
        return await (await self.capture(rect))

    async def capture(self, rect: Rect) -> asyncio.Future[Pixels]:
        """Takes a screenshot as `pixels` does, but frees the page while it is decoded."""
        left, top, width, height = rect.box
        band_px = _BAND_PIXELS // width
        bands = []
        for band_top in range(top, top + height, band_px):
            clip = {"x": left, "y": band_top, "width": width, "height": min(band_px, top + height - band_top)}
            reply = await self.send("Page.captureScreenshot", clip=clip | {"scale": 1}, optimizeForSpeed=True)
            bands.append(asyncio.get_running_loop().run_in_executor(None, decoded_rgb, b64decode(reply["data"])))
        return _joined(bands)


def _joined(bands: list[asyncio.Future[Pixels]]) -> asyncio.Future[Pixels]:
    async def join() -> Pixels:
        return await asyncio.to_thread(np.concatenate, await asyncio.gather(*bands))

    return bands[0] if len(bands) == 1 else asyncio.ensure_future(join())


@cache
def _source(script: Path) -> str:
    return script.read_text(encoding="utf-8")
