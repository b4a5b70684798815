"""How a text is set, and which stretches of it stand out."""

import re
from collections import Counter
from collections.abc import Mapping
from itertools import groupby, islice, takewhile
from typing import NamedTuple

from ....briefs.css_values import with_alpha
from ....briefs.models.site_pieces import Lettering, Stress, TextForm
from ....briefs.models.site_sections import Align
from ....briefs.models.site_style import Typography
from ... import css
from ..figures import FIGURE
from ..sections.marks import Mark
from ..style.effects import ramp_of, shadow_layers
from ..style.typefaces import stack_of
from ..view import Element
from .upright import upright

_NORMAL_LINE_HEIGHT = 1.2
_MAX_STRESSES = 4  # more are letters caught in an animation, or highlighted code
_MAX_PARTS = 300
_GHOST_PX, _FAINTEST_OPACITY = 60, 0.35
_FORMS: dict[TextForm, re.Pattern[str]] = {
    "price": re.compile(r"^.{0,8}(?:[$€£¥₹]\s?\d|\d\s?[$€£¥₹]).{0,16}$"),
    "ordinal": re.compile(r"^\W?(?:0\d\b(?![.,:]\d)|\d\W?$|\d[.)] )"),
    "number": re.compile(rf"^(?:{FIGURE.pattern})$"),
    "date": re.compile(r"^(?=.{6,24}$).*\b\d{1,2}\b.*\b(?:19|20)\d\d$"),
    "question": re.compile(r"[?？؟]$"),
    "quotation": re.compile(r"^[\"“„«「‘].{20}"),
    "name": re.compile(r"^[A-Z][^\W\dA-Z]+ [A-Z][^\W\dA-Z]*\.?$"),
}


class _Look(NamedTuple):
    color: str | None
    italic: bool
    weight: int
    font: str | None
    underlined: bool
    fill: str | None
    gradient: str | None
    outline_px: float


def font_roles(typography: Typography) -> dict[str, str]:
    """By the first name of a declared stack."""
    roles = {family: role for role, family in reversed(typography.fonts.items())}
    return {
        face.stack[0]: roles.get(face.family, f"other_{face.face_class}") for face in typography.faces if face.stack
    }


def lettering_of(mark: Mark, element: Element, twin: Element | None, fonts: Mapping[str, str]) -> Lettering:
    """`element` sets most of its ink, and `twin` is that on a phone."""
    runs = _runs(mark, fonts) if mark.kind == "text" else []
    letters: Counter[Element] = Counter()
    for part, _, count in runs:  # the text's own words are the plain ones; where all are in spans, those that are most
        letters[part] += count * (99 if part is mark.element else 1)
    looks = {part: look for part, look, _ in runs}
    by_look = {look: sum(count for part, count in letters.items() if looks[part] == look) for look in looks.values()}
    element = max(looks, key=lambda part: by_look[looks[part]], default=element)
    plain = looks.get(element) or _look_of(element, mark, fonts)
    style, size_px = element.style, max(1, mark.size_px)
    line_px = css.px(style["line-height"]) or _NORMAL_LINE_HEIGHT * size_px
    first = element.runs[0].lines[0] if element.runs else mark.rect
    below_px = upright(mark.rect, element).height - upright(first, element).height
    align, phone_align = _align(mark.element), twin and _align(twin)
    return Lettering(
        form=_form_of(mark.text),
        words=mark.words,
        characters=len(mark.text),
        lines=max(1, round(below_px / line_px) + 1) if mark.kind == "text" else 1,
        font=plain.font,
        size_px=round(size_px, 1),
        phone_size_px=twin and round(css.px(twin.style["font-size"]), 1),
        line_height=round(line_px / size_px, 2),
        weight=plain.weight,
        tracking_em=round(css.px(style["letter-spacing"]) / size_px, 3),
        uppercase=style["text-transform"] == "uppercase" or mark.text.isupper(),
        lowercase=style["text-transform"] == "lowercase" or (style["text-transform"] == "none" and mark.text.islower()),
        italic=plain.italic,
        linked=mark.linked,
        align=align,
        phone_align=phone_align if phone_align != align else None,
        color=plain.color,
        shadow=_shadow(style["text-shadow"]),
        stresses=_stresses([(look, count) for _, look, count in runs], plain),
    )


def _form_of(text: str) -> TextForm:
    for form, pattern in _FORMS.items():
        if pattern.search(text[:400]):
            return form
    return "words"


def _align(element: Element) -> Align:
    said = element.style["text-align"]
    return "center" if "center" in said else "right" if said in ("right", "end") else "left"


def _runs(mark: Mark, fonts: Mapping[str, str]) -> list[tuple[Element, _Look, int]]:
    """Its text nodes of about its size, in reading order, each with its length."""
    line_px = max(1, mark.size_px / 2)
    found = [
        (run.lines[0], part, len(run.text.strip()))
        for part in islice(mark.element.walk(), _MAX_PARTS)
        if part.seen and css.px(part.style["font-size"]) >= 0.7 * mark.size_px
        for run in part.runs
        if run.lines[0].share_in(mark.rect) > 0.9 and any(map(str.isalnum, run.text))
    ]
    tops = sorted(line.centre[1] for line, _, _ in found)
    found.sort(key=lambda run: (next(top for top in tops if top > run[0].centre[1] - line_px), run[0].left))
    return [(part, _look_of(part, mark, fonts), count) for _, part, count in found]


def _look_of(element: Element, mark: Mark, fonts: Mapping[str, str]) -> _Look:
    style, near = element.style, [element, *islice(element.ancestors(), 4)]
    ink, stroke_px = css.color(style["-webkit-text-fill-color"]), css.px(style["-webkit-text-stroke-width"])
    clipped = (ramp_of(one.style["background-image"]) for one in near if "text" in one.style["background-clip"])
    ramp = next(filter(None, clipped), None) if ink.alpha <= 0.5 else None
    is_hollow = bool(stroke_px) and ink.alpha < 0.2 and not ramp
    if ramp:
        ink = max(ramp.stops, key=lambda stop: stop.alpha)
    elif is_hollow:
        ink = css.color(style["-webkit-text-stroke-color"])
    opacity = min(float(one.style["opacity"] or 1) for one in near[:2])
    is_meant = opacity >= _FAINTEST_OPACITY or mark.size_px >= _GHOST_PX  # or else it was caught arriving
    alpha = ink.alpha * (opacity if is_meant else 1)
    spans = takewhile(lambda one: one is not mark.element, near)
    fills = (css.color(one.style["background-color"]) for one in spans if "text" not in one.style["background-clip"])
    return _Look(
        with_alpha(ink.hex, alpha) if alpha else None,
        style["font-style"] != "normal",
        round(float(style["font-weight"] or 400)),
        fonts.get(next(iter(stack_of(style["font-family"])), "")),
        "underline" in style["text-decoration-line"],
        next((with_alpha(fill.hex, fill.alpha) for fill in fills if fill.alpha), None),
        ramp.written if ramp else None,
        round(stroke_px, 1) * is_hollow,
    )


def _stresses(runs: list[tuple[_Look, int]], plain: _Look) -> list[Stress]:
    """A gradient or an outline is a stress even where the whole text has it."""
    stresses, start, total = [], 0, sum(count for _, count in runs)
    plain = plain._replace(gradient=None, outline_px=0, underlined=False)
    for look, alike in groupby(runs, key=lambda run: run[0]):
        end = start + sum(count for _, count in alike)
        own = {name: value for name, value in look._asdict().items() if value and value != getattr(plain, name)}
        if own:
            own |= {"color": look.color} if look.outline_px or look.fill else {}
            stresses.append(Stress(start=round(start / total, 2), end=round(end / total, 2), **own))
        start = end
    return stresses if len(stresses) <= _MAX_STRESSES else []


def _shadow(text_shadow: str) -> str | None:
    if text_shadow == "none":
        return None
    layers = shadow_layers(", ".join(f"{shadow} 0px" for shadow in css.split(text_shadow)[:4]))
    written = (f"{one.x_px:g}px {one.y_px:g}px {one.blur_px:g}px {with_alpha(one.color, one.alpha)}" for one in layers)
    return ", ".join(written) or None
