"""The two pictures that show a difference, side by side."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from ..drawing import GAP_PX, SHEET_SIDE_PX, labelled_columns
from ..models.brief import Findings
from ..models.site import Site
from ..models.video import Video
from .page_values import device_of
from .scoring import Judged
from .views import View, views_of

_HALF_PX = (SHEET_SIDE_PX - GAP_PX) // 2
_OVER_TIME = ("pacing", "transitions", "camera", "animation", "effects", "structure")
_UNSEEN = ("speech", "music", "motion")
_BETWEEN_SECTIONS = ("padding", "scale", "gaps", "columns", "cell spans", "centred", "content width")


def views_showing(each: Judged, theirs: Findings, mine: Findings) -> tuple[View, View] | None:
    """Where a facet shows on one side alone, the other is shown at the same share of its length."""
    sides = theirs, mine
    if each.facet.aspect in _UNSEEN or not all(views := [views_of(side) for side in sides]):
        return None
    if each.facet.aspect in _OVER_TIME:
        overviews = [_overview(side) for side in sides]
        return (overviews[0], overviews[1]) if overviews[0] and overviews[1] else None
    places = [_place(each, side, other) for side, other in ((theirs, each.mine), (mine, each.theirs))]
    share = next((place / own[-1].end for place, own in zip(places, views, strict=True) if place is not None), None)
    one, other = (
        _at(own, place if place is not None else (share or 0) * own[-1].end) if share is not None else _usual(own)
        for place, own in zip(places, views, strict=True)
    )
    return one, other


def _overview(side: Findings) -> View | None:
    sheets = [picture for picture in side.pictures if "sections-desktop" in picture.path] or side.pictures
    return View(sheets[0].path, "overview", 0, 1) if sheets else None


def _usual(views: Sequence[View]) -> View:
    """A page's first screen, or a clip's longest-held frame."""
    return views[0] if views[0].end == 1 else max(views, key=lambda view: view.end - view.start)


def _at(views: Sequence[View], place: float) -> View:
    return min(views, key=lambda view: max(view.start - place, place - view.end, 0))


def _place(each: Judged, side: Findings, other_value: object) -> float | None:
    if side.site:
        return _place_on_page(each, side.site, other_value)
    return _place_in_clip(side.video) if side.video and each.facet.aspect == "words" else None


def _place_in_clip(video: Video) -> float | None:
    """The keyframe that shows most of its words."""
    lines = [line for line in video.words if line.role in ("title", "caption")]
    areas = {
        frame.time_s: sum(line.box[2] * line.box[3] for line in lines if line.start_s <= frame.time_s < line.end_s)
        for frame in video.all_keyframes
    }
    return max(areas, key=areas.__getitem__) if any(areas.values()) else None


def _place_on_page(each: Judged, site: Site, other_value: object) -> float | None:
    screen_px = site.window_px[1]
    held = other_value if isinstance(other_value, list) else None
    for effect in site.effects:
        facet, name = device_of(effect.kind, effect.on)
        if facet == each.name and held is not None and name not in held and effect.box and not effect.page:
            return (effect.box[1] + min(effect.box[3], screen_px) / 2) / screen_px
    groups = [items for section in site.pages[0].sections for items in section.items if items.columns > 1]
    if each.name in _BETWEEN_SECTIONS and groups:
        items = max(groups, key=lambda items: (bool(items.cells), items.box[2] * items.box[3]))
        return (items.box[1] + min(items.box[3], screen_px) / 2) / screen_px
    return None


def side_by_side(views: tuple[View, View], folders: tuple[Path, Path]) -> Image.Image:
    columns = [
        [(f"{whose}: {view.label}", view.opened(folder, _HALF_PX - GAP_PX))]
        for whose, view, folder in zip(("Theirs", "Yours"), views, folders, strict=True)
    ]
    return labelled_columns(columns, max(230, *(column[0][1].width for column in columns)) + GAP_PX)
