"""Finds a page's larger pictures, and measures their treatment in the screenshot and their frames in the styles."""

from collections.abc import Iterator, Sequence
from itertools import islice

import numpy as np

from ....briefs.models.site_effects import PictureMedium, SitePicture, Treatment
from ....briefs.models.site_sections import Section
from ... import css
from ...color.palette import to_hex, to_lab
from ...image.rect import Rect
from ...image.resize import Pixels
from ..controls import has_border, has_shadow
from ..motifs.shapes import cut_corner_count, radius_px
from ..sections.screenshot import drawn_radius_px, is_cut_out
from ..view import Element, View, selector_of

_MEDIA: dict[str, PictureMedium] = {"img": "picture", "video": "video", "canvas": "canvas", "svg": "drawing"}
_MIN_SIDE_PX, _MIN_AREA = 110, 28_000
_MAX_PICTURES = 24
_SAMPLES = 40  # each way
_BUSY_SHARE = 0.12  # of the samples differ from the commonest; fewer, and it is a texture or an ornament
_FIRST_SCREEN_FACTOR = 2.5


def find_pictures(view: View, sections: Sequence[Section]) -> list[SitePicture]:
    """The most prominent first."""
    if view.pixels is None:
        return []
    shown: list[tuple[Element, Rect]] = []
    for element, seen in sorted(_candidates(view), key=lambda each: -prominence(each[1], view.window_px[1])):
        is_new = all(min(seen.share_in(other), other.share_in(seen)) < 0.8 for _, other in shown)
        if len(shown) < _MAX_PICTURES and is_new and _is_busy(_samples(seen, view.pixels)):
            shown.append((element, seen))
    headlines = [Rect.of(*part.box) for section in sections for part in section.parts if part.kind == "headline"]
    pictures = []
    for element, seen in shown:
        medium = _MEDIA.get(element.tag, "picture")
        frames = _frames(element, seen)
        radius = max(map(radius_px, frames)) or drawn_radius_px(seen, view)
        holds = _framing(frames, seen, radius) | _tones(_samples(seen, view.pixels)) | _placing(seen, shown, view)
        holds["behind_text"] = any(headline.share_in(seen) > 0.9 for headline in headlines)
        if medium == "drawing" and holds["behind_text"]:
            continue  # a background's ornament
        holds["blended"] = any(frame.style["mix-blend-mode"] != "normal" for frame in frames)
        treatments: list[Treatment] = [name for name in holds if holds[name]]
        if not {"full_bleed", "bordered", "behind_text"} & {*treatments} and is_cut_out(element, seen, view):
            treatments = ["cut_out", "overlapping"] if holds["overlapping"] else ["cut_out"]
        pictures.append(
            SitePicture(
                selector=selector_of(element),
                box=seen.box,
                medium=medium,
                hue=_leading_hue(_samples(seen, view.pixels)),
                radius_px=radius,
                treatments=treatments,
            )
        )
    pictures += _mock_ups(sections, [seen for _, seen in _candidates(view)])
    return sorted(pictures, key=lambda picture: -prominence(Rect.of(*picture.box), view.window_px[1]))


def prominence(rect: Rect, screen_px: float) -> float:
    return min(rect.area, screen_px**2) * (_FIRST_SCREEN_FACTOR if rect.top < 0.8 * screen_px else 1)


def _candidates(view: View) -> Iterator[tuple[Element, Rect]]:
    for element in view.elements:
        image = element.style["background-image"]
        is_backdrop = "url(" in image and not 0 < css.px(element.style["background-size"]) < _MIN_SIDE_PX
        if (
            element.seen
            and not element.veil
            and (element.tag in _MEDIA or (is_backdrop and "data:image/svg" not in image))
        ):
            seen = element.seen.overlap(view.rect)
            is_large = min(seen.width, seen.height) >= _MIN_SIDE_PX and seen.area >= _MIN_AREA
            # A backdrop of several screens is a texture: what shows on it is the page.
            is_page = element.tag not in ("img", "video") and seen.height > 2.5 * view.window_px[1]
            if is_large and not is_page and float(element.style["opacity"] or 1) >= 0.25:
                yield element, seen


def _mock_ups(sections: Sequence[Section], media: list[Rect]) -> Iterator[SitePicture]:
    """What a section takes for a picture, and is none of the page's media."""
    for section in sections:
        for part in section.parts:
            rect = Rect.of(*part.box)
            is_large = part.kind == "picture" and rect.area >= 3 * _MIN_AREA
            if is_large and all(rect.share_in(each) < 0.5 for each in media):
                yield SitePicture(
                    selector=section.selector, box=part.box, medium="mock_up", radius_px=part.radius_px or 0
                )


def _samples(rect: Rect, pixels: Pixels) -> Pixels:
    part = rect.cut(pixels)
    return part[:: max(1, part.shape[0] // _SAMPLES), :: max(1, part.shape[1] // _SAMPLES)]


def _is_busy(samples: Pixels) -> bool:
    """A flat colour or a soft gradient hardly changes from one sample to the next."""
    steps = np.abs(np.diff(samples.astype(np.int16), axis=1)).max(axis=2)
    return bool(steps.size and (steps > 3).mean() >= _BUSY_SHARE)


def _frames(element: Element, seen: Rect) -> list[Element]:
    """Itself, and the boxes round it that are hardly larger."""
    return [element, *(each for each in islice(element.ancestors(), 3) if each.rect.area <= 1.15 * seen.area)]


def _framing(frames: list[Element], seen: Rect, radius: float) -> dict[Treatment, object]:
    is_square = abs(seen.width / seen.height - 1) < 0.1
    is_round = radius >= 0.42 * min(seen.width, seen.height)
    is_shaped = any(
        cut_corner_count(frame)
        or frame.style["clip-path"].startswith(("url", "path"))
        or frame.style["mask-image"].startswith("url")
        for frame in frames
    )
    return {
        "circle": is_round and is_square,
        "pill": is_round and not is_square,
        "shaped": is_shaped,
        "rounded": radius >= 6 and not is_round,
        "square": radius < 6 and not is_shaped,
        "bordered": any(map(has_border, frames)),
        "shadowed": any(map(has_shadow, frames)),
    }


def _tones(samples: Pixels) -> dict[Treatment, object]:
    lightness, red, yellow = to_lab(samples).reshape(-1, 3).T
    chroma, (darkest, middle, lightest) = np.hypot(red, yellow), np.percentile(lightness, (3, 50, 97))
    return {
        "greyscale": np.percentile(np.hypot(red - red.mean(), yellow - yellow.mean()), 97) < 4 and chroma.mean() < 8,
        "dark": middle < 24 and np.percentile(lightness, 80) < 45,
        "washed_out": darkest > 32 and lightest - darkest < 45 and chroma.mean() < 14,
        "vivid": np.percentile(chroma, 70) > 38,
        "warm": np.median(yellow) > 7 and np.median(red) > 1.5,
    }


def _leading_hue(samples: Pixels) -> str | None:
    """Leaves out the colour of its corner, which may be the page's."""
    rgb = samples.reshape(-1, 3)
    lab = to_lab(rgb)
    is_strong = (np.hypot(lab[:, 1], lab[:, 2]) >= 35) & (np.linalg.norm(lab - lab[0], axis=1) >= 15)
    if is_strong.mean() < 0.02:
        return None
    hues = np.arctan2(lab[is_strong, 2], lab[is_strong, 1])
    sectors = np.cos(hues - np.linspace(0, 2 * np.pi, 24, endpoint=False)[:, None]) > np.cos(np.radians(30))
    leading = sectors[sectors.sum(axis=1).argmax()]
    return to_hex(np.median(rgb[is_strong][leading], axis=0)) if leading.mean() >= 0.7 else None


def _placing(seen: Rect, shown: list[tuple[Element, Rect]], view: View) -> dict[Treatment, object]:
    peers = [other for _, other in shown if other is not seen and 0.4 < other.area / seen.area < 2.5]
    is_wide = seen.width >= 0.97 * view.window_px[0]
    return {
        "full_bleed": is_wide,
        "overlapping": not is_wide and any(0.04 < seen.share_in(other) < 0.7 for other in peers),
        "staggered": any(
            (other.left >= seen.right or other.right <= seen.left)
            and min(abs(other.top - seen.top), abs(other.bottom - seen.bottom), abs(other.centre[1] - seen.centre[1]))
            > 40
            and abs(other.top - seen.top) < 0.7 * seen.height
            for other in peers
        ),
    }
