"""Our scripts inside a page, in an isolated world that the page's own scripts cannot reach.

It is a named world, unlike that of `Tab.call`, because it has to be there before the page's first script.
"""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from playwright.async_api import Error

from ... import browser
from ...browser.tab import Tab

WORLD_NAME = "refstudy-motion"
_SCRIPTS = ("stage", "stills", "watch", "states", "wheel", "ties", "rows")
_OFFERED = (
    "watch, finishRecording, settle, replay, declaredDurations, setProbes, readProbes, readScriptedHovers, rest, "
    "tryWheel, firstScreen, nextScreen, lastScreen, endTour, revisit, surveyScrolling, findRows"
)


@cache
def source() -> str:
    """Defines `motion` once in a document."""
    scripts = "\n".join(Path(__file__).with_name(f"motion_{name}.js").read_text("utf-8") for name in _SCRIPTS)
    made = f"(() => {{ {_browser_script('helpers.js')}\n {{ {scripts}\n return {{ {_OFFERED} }} }} }})()"
    return f'if (!Object.hasOwn(globalThis, "motion")) globalThis.motion = {made};'


def clock_source() -> str:
    """Gives the clock's script for the page's own world, in which it leaves no name."""
    return f"(() => {{ {_browser_script('helpers.js')}\n {_browser_script('clock.js')} }})();"


def _browser_script(name: str) -> str:
    return files(browser).joinpath(name).read_text("utf-8")


@dataclass
class World:
    tab: Tab
    context_id: int

    @classmethod
    async def enter(cls, tab: Tab) -> "World":
        """Enters the isolated world of the document now in the tab."""
        made = await tab.send("Page.createIsolatedWorld", frameId=tab.gate.main_frame, worldName=WORLD_NAME)
        await tab.send("Runtime.evaluate", expression=source(), contextId=made["executionContextId"])
        return cls(tab, made["executionContextId"])

    async def call(self, function: str, *values: Any, objects: tuple[str, ...] = ()) -> Any:
        # One string crosses Playwright's pipe much faster than a tree of values.
        reply = await self.tab.send(
            "Runtime.callFunctionOn",
            functionDeclaration=f"async (...given) => JSON.stringify((await motion.{function}(...given)) ?? null)",
            executionContextId=self.context_id,
            arguments=[{"value": value} for value in values] + [{"objectId": one} for one in objects],
            awaitPromise=True,
        )
        if "exceptionDetails" in reply:
            raise Error(f"The page's motion could not be read ({function})")
        return json.loads(reply["result"]["value"])
