"""The things that a visitor sees on a page: a block of text, a button, a picture."""

import re
from dataclasses import dataclass
from functools import reduce
from itertools import islice, pairwise

from ....briefs.models.site_sections import PartKind
from ... import css
from ...image.rect import Rect
from .. import controls
from ..view import Element, TextRun, View
from .screenshot import is_soft

HEADING_TAGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_MEDIA: dict[str, PartKind] = {
    "img": "picture", "svg": "picture", "object": "picture", "embed": "picture", "iframe": "picture",
    "video": "video", "canvas": "canvas",
}  # fmt: skip
_MAX_ICON_PX = 72
_MAX_DRAWN_ICON_PX = 130
_MIN_MARK_PX = 8
_MIN_DISPLAY_PX = 44
_MIN_GLOW_PX, _MIN_GLOW_BLUR_PX = 100, 20
_BLUR = re.compile(r"blur\((\d+(?:\.\d+)?)px")
_ICON_FONT = re.compile(r"icon|awesome|material symbols", re.I)
_PLAYER = re.compile(r"youtube|vimeo|wistia|loom\.com|player")
# Scripts written without spaces. A word there is about two characters.
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")
_LETTER = re.compile(r"[^\W_]")
_PICTOGRAPH = re.compile("[\ue000-\uf8ff\u2600-\u27bf\U0001f300-\U0001faff]")


@dataclass(slots=True, eq=False)
class Mark:
    kind: PartKind
    """All wording is "text" here: which of it is a headline depends on what stands around it."""
    element: Element
    rect: Rect
    """Around its ink."""
    text: str = ""
    words: int = 0
    lettering: Element | None = None
    """The element that sets most of its ink."""
    size_px: float = 0
    is_mock_up: bool = False

    @property
    def linked(self) -> bool:
        element = self.lettering or self.element
        return self.kind == "button" or element.style["cursor"] == "pointer" or element.tag in ("a", "button")

    @property
    def is_media(self) -> bool:
        return self.kind in ("picture", "video", "canvas")

    @property
    def is_pictorial(self) -> bool:
        return self.kind == "icon" or self.is_media

    @property
    def is_bold(self) -> bool:
        return bool(self.lettering and float(self.lettering.style["font-weight"] or 400) >= 500)

    @property
    def is_heading(self) -> bool:
        """By its tag."""
        parent = self.element.parent
        return self.element.tag in HEADING_TAGS or bool(parent and parent.tag in HEADING_TAGS)


def count_words(text: str) -> int:
    spaced, unspaced = (text, 0) if text.isascii() else _UNSPACED.subn(" ", text)
    return sum(word.isalnum() or bool(_LETTER.search(word)) for word in spaced.split()) + (unspaced + 1) // 2


def nearest(element: Element, levels: int = 3) -> list[Element]:
    """Lists itself and its closest ancestors."""
    return [element, *islice(element.ancestors(), levels)]


def around(rects: list[Rect]) -> Rect:
    if len(rects) < 3:
        return reduce(Rect.union, rects)
    lefts, tops, rights, bottoms = zip(*rects, strict=True)
    return Rect(min(lefts), min(tops), max(rights), max(bottoms))


def whole_mark(element: Element) -> Mark | None:
    """Makes one mark of a seen element and all inside it, if it is that kind of thing."""
    tag, seen = element.tag, element.seen or element.rect
    if tag in _MEDIA:
        return picture_mark(element)
    if controls.is_input(element):
        return Mark("input", element, seen) if seen.width >= _MIN_MARK_PX else None
    if tag == "pre" or (tag == "table" and _holds_data(element)):
        return Mark("code" if tag == "pre" else "table", element, seen)
    if (element.style["cursor"] == "pointer" or tag in ("button", "input")) and controls.is_button(element):
        # A tile that is a link holds a title and a line beneath it.
        is_tile = seen.height > 64 and sum(bool(part.runs) for part in islice(element.walk(), 12)) > 1
        return None if is_tile else _button_mark(element)
    return None


def picture_mark(element: Element) -> Mark | None:
    seen = element.seen or element.rect
    if min(seen.width, seen.height) < _MIN_MARK_PX:
        return None
    kind = _MEDIA.get(element.tag, "picture")
    if element.tag == "iframe" and _PLAYER.search(element.attributes.get("src", "")):
        kind = "video"
    drawn = element.tag == "svg" or ".svg" in element.attributes.get("src", "")
    squarish = element.rect.width < 1.6 * element.rect.height
    if squarish and element.rect.height <= (_MAX_DRAWN_ICON_PX if drawn else 32):
        kind = "icon"
    return Mark(kind, element, seen)


def flows_as_one(element: Element) -> bool:
    """Whether the inline text inside it reads as one piece, unlike a row of links."""
    if element.tag in HEADING_TAGS or element.tag == "p" or (element.runs and not element.tag.startswith("::")):
        return True
    children = element.children
    # A headline cut into words or letters for an animation.
    return (
        len(children) > 1
        and all(child.style["display"].startswith("inline") and child.tag not in ("a", "button") for child in children)
        and all(child.tag != "li" and child.rect.height < 2 * css.px(child.style["font-size"]) for child in children)
        and all(after.rect.left - before.rect.right < 0.4 * after.rect.height for before, after in pairwise(children))
    )


def is_stacked_headline(element: Element) -> bool:
    """Whether it holds only lines of one large size, each in a box of its own and close under the last."""
    lines = element.children
    if not 2 <= len(lines) <= 6 or lines[0].rect.height < _MIN_DISPLAY_PX:
        return False
    parts = list(islice(element.walk(), 120))
    sizes = {part.style["font-size"] for part in parts if part.runs}
    if len(sizes) != 1 or (size_px := css.px(sizes.pop())) < _MIN_DISPLAY_PX:
        return False
    if any(part.tag in ("a", "li", *_MEDIA) for part in parts):
        return False
    return all(abs(after.rect.top - before.rect.bottom) < 0.3 * size_px for before, after in pairwise(lines))


def is_glow(mark: Mark, view: View) -> bool:
    """Whether a picture is only a patch of soft light: a veil, blurred, or lying loose with no edge that shows."""
    if mark.element.veil:
        return True
    if mark.kind != "picture" or mark.is_mock_up or min(mark.rect.width, mark.rect.height) < _MIN_GLOW_PX:
        return False
    near = nearest(mark.element, 2)
    blurs = (_BLUR.search(one.style["filter"]) for one in near)
    if any(blur and float(blur[1]) >= _MIN_GLOW_BLUR_PX for blur in blurs):
        return True
    if mark.linked or not any(one.style["position"] in ("absolute", "fixed") for one in near):
        return False
    return is_soft(mark.rect, view)


def is_glyph(element: Element) -> bool:
    """Whether its text is an icon font's or an emoji."""
    text = element.runs[0].text.strip()
    if (len(text) <= 2 or not text.strip("★☆ ")) and _PICTOGRAPH.match(text):
        return True
    return " " not in text and bool(_ICON_FONT.search(element.style["font-family"].partition(",")[0]))


def glyph_mark(element: Element) -> Mark:
    return Mark("icon", element, element.runs[0].lines[0], lettering=element)


def text_mark(element: Element, runs: list[tuple[Element, TextRun]]) -> Mark | None:
    lettering = max(runs, key=lambda pair: len(pair[1].text.strip()) * css.px(pair[0].style["font-size"]) ** 2)[0]
    ink = around([line for _, run in runs for line in run.lines])
    text = _joined([run for _, run in runs])
    words = count_words(text)
    if not words or min(ink.width, ink.height) < 3:
        return None

    return Mark("text", element, ink, text, words, lettering, css.px(lettering.style["font-size"]))


def _joined(runs: list[TextRun]) -> str:
    """In the order in which they are read, as a view does not say how an element's text and children interleave."""
    if len(runs) == 1:
        return " ".join(runs[0].text.split())
    rows: list[list[TextRun]] = []
    for run in sorted(runs, key=lambda run: run.lines[0].centre[1]):
        if rows and run.lines[0].centre[1] < rows[-1][0].lines[0].bottom:
            rows[-1].append(run)
        else:
            rows.append([run])
    backwards = any("\u0590" <= run.text.strip()[0] <= "\u08ff" for run in runs)  # Hebrew and Arabic
    ordered = [run for row in rows for run in sorted(row, key=lambda run: run.lines[0].left, reverse=backwards)]
    text = [ordered[0].text]
    for before, after in pairwise(ordered):
        end, start = before.lines[-1], after.lines[0]
        touching = abs(end.left - start.right if backwards else start.left - end.right) < 2
        text.append(after.text if touching else " " + after.text)
    return " ".join("".join(text).split())


def _button_mark(element: Element) -> Mark:
    seen = element.seen or element.rect
    worded = [part for part in islice(element.walk(), 24) if part.runs and part.seen and not is_glyph(part)]
    runs = [(part, run) for part in worded if not part.tag.startswith("::") for run in part.runs]
    lettering = max(runs, key=lambda pair: len(pair[1].text.strip()))[0] if runs else element
    label = (
        _joined([run for _, run in runs]) if runs else element.attributes.get("value", "") * (element.tag == "input")
    )
    if not (words := count_words(label)):
        pictured = seen.width > _MAX_ICON_PX and any(part.tag == "img" for part in islice(element.walk(), 4))
        return Mark("picture" if pictured else "icon", element, seen)
    return Mark("button", element, seen, label, words, lettering, css.px(lettering.style["font-size"]))


def _holds_data(table: Element) -> bool:
    """Unlike a table that lays out a page."""
    tags = {part.tag for part in islice(table.walk(), 1, 80)}
    return "th" in tags and not tags & {"table", "h1", "h2"}
