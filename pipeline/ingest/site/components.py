"""Reads a page's main controls hovered and focused. The states are forced from DevTools: nothing is clicked."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from playwright.async_api import Error

from ....analyzers.site.components import ControlSample, probes_of, with_states
from ....analyzers.site.motion.grouping import group_moves
from ....analyzers.site.motion.moves import hover_moves
from ....analyzers.site.motion.reports import StateReport
from ....analyzers.site.view import Element, View
from ....briefs.models.site_motion import Component, Motion
from ...browser.tab import Tab
from .motion import try_reduced_motion
from .motion_filmstrip import film
from .motion_world import World

_MAX_FILMSTRIPS = 1
_LIVELY = ("button", "card", "picture")  # a script may answer the pointer on the navigation by opening a menu
_FOCUS = ["focus", "focus-visible", "focus-within"]


class Controls(NamedTuple):
    components: list[Component]
    motion: list[Motion]
    """On hover or, where nothing answers that, on focus."""


async def probe_components(tab: Tab, view: View, folder: Path | None) -> Controls:
    """Reads the controls of a settled page, and leaves it so. Without a folder, only CSS is read and none filmed."""
    if not (probes := probes_of(view)):
        return Controls([], [])
    world, *_ = await asyncio.gather(World.enter(tab), tab.send("DOM.enable"), tab.send("CSS.enable"))
    objects = await _objects(world, {part for probe in probes for part in probe.parts})
    probes = [probe for probe in probes if all(part in objects for part in probe.parts)]
    nodes = await _nodes(tab, {part for probe in probes for part in probe.hovered})
    at_rest = await world.call("setProbes", objects=tuple(objects[part] for probe in probes for part in probe.parts))

    # Hovering a card must not be mistaken for hovering the button inside it.
    inner = [probe for probe in probes if not probe.holds_controls]
    outer = [probe for probe in probes if probe.holds_controls]
    hovered: dict[ControlSample, StateReport] = {}
    async with _time_stopped(world):
        for batch in (outer, inner):
            forced = [nodes[part] for probe in batch for part in probe.hovered]
            hovered |= await _read(world, probes, batch, forced, ["hover"])
        focused = await _read(world, probes, inner, [nodes[probe.element] for probe in inner], _FOCUS)

    reports = list(hovered.items())
    if folder and (lively := [probe for probe in probes if probe.name in _LIVELY]):
        replies = await world.call("readScriptedHovers", [probes.index(probe) for probe in lively])
        reports += zip(lively, map(StateReport.model_validate, replies), strict=True)
    moves = [move for probe, report in reports for move in hover_moves(report, probe.element, probe.name, probe.count)]
    if not moves:  # their controls' pace then shows only on focus
        for probe, report in focused.items():
            moves += hover_moves(report, probe.element, probe.name, probe.count, "focus")
    groups = group_moves(moves)
    if folder:
        await try_reduced_motion(world, groups)
        await film(world, groups, folder, _MAX_FILMSTRIPS)
    components = [
        with_states(probe.component, state, hovered[probe].state, focused[probe].state if probe in focused else state)
        for probe, state in zip(probes, at_rest, strict=True)
        if probe.component
    ]
    return Controls(components, [group.motion for group in groups])


@asynccontextmanager
async def _time_stopped(world: World) -> AsyncIterator[None]:
    """So that a short transition cannot end before it is read."""
    await world.tab.send("Animation.setPlaybackRate", playbackRate=0)
    try:
        yield
    finally:
        await world.tab.send("Animation.setPlaybackRate", playbackRate=1)


async def _read(
    world: World, probes: list[ControlSample], batch: Sequence[ControlSample], nodes: Iterable[int], states: list[str]
) -> dict[ControlSample, StateReport]:
    if not batch:
        return {}

    async def force(node: int, forced: list[str]) -> None:
        with suppress(Error):  # the page has removed it
            await world.tab.send("CSS.forcePseudoState", nodeId=node, forcedPseudoClasses=forced)

    nodes = set(nodes)
    try:
        await asyncio.gather(*(force(node, states) for node in nodes))
        reports = await world.call("readProbes", [probes.index(probe) for probe in batch])
    finally:
        await asyncio.gather(*(force(node, []) for node in nodes))
        await world.call("rest")
    return dict(zip(batch, map(StateReport.model_validate, reports), strict=True))


async def _objects(world: World, elements: set[Element]) -> dict[Element, str]:
    """Less those that the page has removed since the view was taken."""
    found: dict[Element, str] = {}

    async def resolve(element: Element) -> None:
        with suppress(Error):
            asked = {"backendNodeId": element.node_id, "executionContextId": world.context_id}
            found[element] = (await world.tab.send("DOM.resolveNode", **asked))["object"]["objectId"]

    await asyncio.gather(*map(resolve, elements))
    return found


async def _nodes(tab: Tab, elements: set[Element]) -> dict[Element, int]:
    await tab.send("DOM.getDocument", depth=0)
    reply = await tab.send("DOM.pushNodesByBackendIdsToFrontend", backendNodeIds=[one.node_id for one in elements])
    return dict(zip(elements, reply["nodeIds"], strict=True))
