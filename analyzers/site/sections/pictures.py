"""How a section uses its pictures."""

from ....briefs.models.site_sections import Background, Finish, PictureFrame, PictureUse, Side
from .. import controls
from ..view import View
from .band import Band
from .marks import Mark, around
from .parts import radius_of
from .screenshot import drawn_radius_px, is_cut_out


def picture_use(band: Band, background: Background, view: View) -> PictureUse | None:
    """Measures the picture behind a section and the largest one within it. None if it has neither."""
    backdrop = background.kind if background.kind in ("picture", "video", "canvas") and band.place != "nav" else None
    pictures = [mark for mark in band.marks if mark.is_media and band.place not in ("nav", "footer", "sidebar")]
    if not (backdrop or pictures):
        return None
    return PictureUse(
        backdrop=backdrop,
        under_text=bool(backdrop) and any(mark.words for mark in band.marks),
        washed=bool(backdrop and background.css),
        frame=_frame(max(pictures, key=lambda mark: mark.rect.area), band, view) if pictures else None,
    )


def _frame(picture: Mark, band: Band, view: View) -> PictureFrame:
    element, rect = picture.element, picture.element.rect
    radius = radius_of(element) or drawn_radius_px(picture.rect, view)
    item = next((block for group in band.repeats for block in group if picture in block.marks), None)
    frames = [element, *([element.parent] if element.parent and element.parent.rect.area < 1.2 * rect.area else [])]
    finishes: dict[Finish, bool] = {
        "shadow": any(map(controls.has_shadow, frames)),
        "border": any(map(controls.has_border, frames)),
        "greyscale": "grayscale(1)" in element.style["filter"],
        "sepia": "sepia(" in element.style["filter"],
        "blurred": "blur(" in element.style["filter"],
        "faded": float(element.style["opacity"] or 1) < 0.8,
    }
    is_framed = radius or finishes["border"] or finishes["shadow"] or picture.rect.width >= 0.97 * band.box.width
    finishes["frameless"] = not is_framed and is_cut_out(element, picture.rect, view)
    is_strip = rect.height <= 130 and rect.width > 1.8 * rect.height
    return PictureFrame(
        kind=picture.kind,
        shape="strip" if is_strip else "circle" if radius >= 0.45 * max(rect.width, rect.height) else "rectangle",
        width_px=rect.width,
        height_px=rect.height,
        radius_px=radius,
        in_item=bool(item),
        full_bleed=picture.rect.width >= 0.97 * band.box.width,
        side=picture_side(item.marks if item else band.marks),
        finishes=[finish for finish, has in finishes.items() if has],
    )


def picture_side(marks: list[Mark]) -> Side | None:
    """Finds where the largest picture stands to the words."""
    pictures = [mark.rect for mark in marks if mark.is_media]
    texts = [mark for mark in marks if mark.kind == "text"]
    if not pictures or not texts:
        return None
    picture = max(pictures, key=lambda rect: rect.area)
    level = [mark.rect for mark in texts if mark.rect.top < picture.bottom and mark.rect.bottom > picture.top]
    if not level:
        return "above" if picture.top < max(texts, key=lambda mark: mark.words).rect.top else "below"
    if around(level).share_in(picture) > 0.7:
        return "behind"
    return "left" if picture.centre[0] < around(level).centre[0] else "right"
