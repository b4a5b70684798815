"""Asks the live page what a snapshot does not hold: its media queries, its web fonts and the faces that it drew."""

import asyncio
import base64
import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import numpy as np
from playwright.async_api import Error

from ....analyzers.fonts import font_of_specimen
from ....analyzers.site.style.facts import MediaQuery, ScrolledGlass, StyleFacts
from ....analyzers.site.style.typefaces import is_unknown_web_font
from ....analyzers.site.view import Element, View
from ....briefs.models.font import Font
from ...browser.tab import Tab
from ...net.folder import FILES_ENDPOINT

_SCRIPT = Path(__file__).with_suffix(".js")
_MAX_STACKS = 24
_IMPORT_DEPTH = 4
_IMPORT = re.compile(r"""@import\s*(?:url\(\s*)?["']?([^"')\s]+)""")
_SPECIMENS = Path(__file__).with_name("specimens.js")
_MAX_SPECIMENS, _MAX_LETTERS = 8, 26


async def probe_style(tab: Tab, view: View) -> StyleFacts:
    found, rendered = await asyncio.gather(_read_sheets(tab), _rendered_faces(tab, view))
    queries = [MediaQuery(**query) for query in found["queries"]]
    hosts = {family: "" if host == FILES_ENDPOINT.host else host for family, host in found["hosts"].items()}
    facts = StyleFacts(rendered, found["webFonts"], hosts, queries=queries, properties=found["properties"])
    facts.scrolled_glass = found["scrolledGlass"] and ScrolledGlass(**found["scrolledGlass"])
    facts.drawn = await _draw_unknown_faces(tab, view, facts)
    return facts


async def _read_sheets(tab: Tab) -> dict[str, Any]:
    fetched: dict[str, str] = {}
    found = await tab.call(_SCRIPT, "readStyles", fetched)
    for _ in range(_IMPORT_DEPTH):
        texts = await asyncio.gather(*(_sheet_text(tab, url) for url in found["closed"]))
        if not any(texts):
            break
        fetched.update(zip(found["closed"], texts, strict=True))
        found = await tab.call(_SCRIPT, "readStyles", fetched)
    return found


async def sheet_texts(tab: Tab, urls: list[str]) -> list[str]:
    """Reads the sheets from other origins, and those that they import."""
    texts: dict[str, str] = {}
    for _ in range(_IMPORT_DEPTH):
        texts.update(zip(urls, await asyncio.gather(*(_sheet_text(tab, url) for url in urls)), strict=True))
        imports = [(url, name) for url in urls for name in _IMPORT.findall(texts[url])]
        urls = []
        for url, name in imports:
            with suppress(ValueError):
                urls += {urljoin(url, name)} - texts.keys()
    return [*texts.values()]


async def _sheet_text(tab: Tab, url: str) -> str:
    """Of a sheet from another origin, out of the browser's memory. One that never loaded is empty."""
    with suppress(Error):
        await tab.send("Page.enable")
        reply = await tab.send("Page.getResourceContent", frameId=tab.gate.main_frame, url=url)
        content = reply["content"]
        return base64.b64decode(content).decode(errors="replace") if reply["base64Encoded"] else content
    return ""


async def _rendered_faces(tab: Tab, view: View) -> dict[str, str]:
    """One sample a stack: its longest text, from an element with no children if there is one."""
    samples: dict[str, Element] = {}
    texts = (element for element in view.elements if element.runs and element.seen and element.tag[0] != ":")
    for element in sorted(texts, key=lambda element: (bool(element.children), -len(element.runs[0].text))):
        if len(samples) < _MAX_STACKS:
            samples.setdefault(element.style["font-family"], element)
    await tab.send("DOM.enable")
    await tab.send("CSS.enable")
    await tab.send("DOM.getDocument", depth=0)
    backend_ids = [element.node_id for element in samples.values()]
    nodes = (await tab.send("DOM.pushNodesByBackendIdsToFrontend", backendNodeIds=backend_ids))["nodeIds"]
    faces = await asyncio.gather(*(_face(tab, node) for node in nodes))
    return {stack: face for stack, face in zip(samples, faces, strict=True) if face}


async def _face(tab: Tab, node: int) -> str | None:
    with suppress(Error):  # a script may have removed the element since the snapshot
        if fonts := (await tab.send("CSS.getPlatformFontsForNode", nodeId=node))["fonts"]:
            return max(fonts, key=lambda font: font["glyphCount"])["familyName"]
    return None


async def _draw_unknown_faces(tab: Tab, view: View, facts: StyleFacts) -> dict[str, Font]:
    """By computed `font-family`.

    The page draws the web fonts that no list knows, so that their glyphs can say what they are like.
    """
    fonts = {}
    for stack, (letters, weight, style) in [*_samples(view, facts).items()][:_MAX_SPECIMENS]:
        drawn = await tab.call(_SPECIMENS, "drawSpecimen", letters, stack, weight, style)
        gray = np.frombuffer(base64.b64decode(drawn["coverage"]), np.uint8).reshape(drawn["height"], -1)
        if font := await asyncio.to_thread(font_of_specimen, gray, letters):
            fonts[stack] = font
    return fonts


def _samples(view: View, facts: StyleFacts) -> dict[str, tuple[str, str, str]]:
    """Only letters and cuts that the page shows are sure to have been sent."""
    texts: dict[tuple[str, str, str], str] = defaultdict(str)
    for element in view.elements:
        if element.runs and element.seen:
            style, text = element.style, "".join(run.text for run in element.runs)[:200]
            cut = style["font-family"], style["font-weight"], style["font-style"]
            texts[cut] += text.upper() if style["text-transform"] == "uppercase" else text
    samples = {}
    for (stack, weight, style), text in sorted(texts.items(), key=lambda cut: -len(cut[1])):
        letters = "".join(char for char in dict.fromkeys(text) if char.isascii() and char.isalnum())[:_MAX_LETTERS]
        if stack not in samples and letters and is_unknown_web_font(stack, facts):
            samples[stack] = letters, weight, style
    return samples
