"""Marks the pictures of a page that are only light or haze."""

from pathlib import Path

from ....analyzers.css import Color
from ....analyzers.site.view import View
from ...browser.tab import Tab

_SCRIPT = Path(__file__).with_suffix(".js")


async def read_veils(tab: Tab) -> dict[str, Color]:
    """By `src` attribute."""
    return {address: Color(*light) for address, light in await tab.call(_SCRIPT, "findVeils")}


def mark_veils(view: View, lights: dict[str, Color]) -> None:
    for element in (element for element in view.elements if element.tag == "img"):
        element.veil = lights.get(element.attributes.get("src", ""))
