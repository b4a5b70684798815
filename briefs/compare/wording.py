"""How a facet's values, and the step from yours to theirs, are put into words."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence

from ..color_math import kind_of_color, oklch
from ..models.color import Swatch
from ..phrasing import (
    PILL_PX,
    Quantity,
    corners,
    in_px,
    listed,
    number,
    percent,
    px,
    ratio_name,
    sentence,
    shape_words,
    with_article,
)

ROUNDEST_PX = 40  # a button with such corners is a pill
_SEEN_LIGHTNESS, _SEEN_CHROMA = 0.04, 0.025


def mix(shares: Mapping[str, float]) -> str:
    largest = sorted(shares, key=lambda name: -shares[name])[:3]
    return listed([f"{percent(shares[name])} {name}" for name in largest if shares[name] >= 0.01])


def names(members: Sequence[object]) -> str:
    return listed(list(map(str, members)), 10) or "none"


def exact_palette(palette: Sequence[Swatch]) -> str:
    return listed([f"{percent(swatch.share)} {swatch.hex}" for swatch in palette[:3]])


def _tones(palette: Sequence[Swatch]) -> dict[str, float]:
    shares: dict[str, float] = defaultdict(float)
    for swatch in palette:
        shares[kind_of_color(swatch.hex)] += swatch.share / sum(each.share for each in palette)
    return shares


def tones(palette: Sequence[Swatch]) -> str:
    return mix(_tones(palette))


def points(value: float) -> Quantity:
    return Quantity(f"{100 * value:.0f}", "out of 100")


def unit(name: str = "") -> Callable[[float], Quantity]:
    return lambda value: Quantity(number(value), name)


def share(of: str = "") -> Callable[[float], Quantity]:
    return lambda value: Quantity(percent(value), of)


def rounding(radius_px: float) -> str | Quantity:
    if 0 < radius_px < ROUNDEST_PX:
        return Quantity(in_px(radius_px).figure, "px corners")
    return corners(PILL_PX if radius_px else 0)


def frame_shape(aspect: float) -> str | Quantity:
    return shape_words(aspect) if ratio_name(aspect) == "1:1" else Quantity(shape_words(aspect))


def add_and_remove(add: str = "add", remove: str = "remove") -> Callable[[Sequence[object], Sequence[object]], str]:
    def step(theirs: Sequence[object], mine: Sequence[object]) -> str:
        lacking, extra = (
            [each for each in one if each not in other] for one, other in ((theirs, mine), (mine, theirs))
        )
        parts = [f"{remove} {names(extra)}, which theirs does not have"] * bool(extra)
        return sentence("; ".join(parts + [f"{add} {names(lacking)}, as theirs has"] * bool(lacking)))

    return step


def shift(form: str) -> Callable[[Mapping[str, float], Mapping[str, float]], str]:
    """Names the one part of a mix that is most lacking, and the one most in excess."""

    def step(theirs: Mapping[str, float], mine: Mapping[str, float]) -> str:
        by_lack = sorted({*theirs, *mine}, key=lambda name: (mine.get(name, 0) - theirs.get(name, 0), name))
        more, less = (
            f"{name} (yours {percent(mine.get(name, 0))}, theirs {percent(theirs.get(name, 0))})"
            for name in (by_lack[0], by_lack[-1])
        )
        return form.format(more, less) + "."

    return step


def shift_tones(theirs: Sequence[Swatch], mine: Sequence[Swatch]) -> str:
    """Empty where they differ only within the kinds that have names."""
    one, other = _tones(theirs), _tones(mine)
    return (
        shift("Give more of the area to {} and less to {}")(one, other)
        if any(one[kind] - other.get(kind, 0) >= 0.1 for kind in one)
        else ""
    )


def retone(label: str) -> Callable[[str, str], str]:
    def step(theirs: str, mine: str) -> str:
        lighter, stronger, _ = (one - other for one, other in zip(oklch(theirs), oklch(mine), strict=True))
        ways = [("darker", "lighter")[lighter > 0]] * (abs(lighter) >= _SEEN_LIGHTNESS or abs(stronger) < _SEEN_CHROMA)
        ways += [("less saturated", "more saturated")[stronger > 0]] * (abs(stronger) >= _SEEN_CHROMA)
        kinds = kind_of_color(mine), kind_of_color(theirs)
        degree, sides = ("a little ", "") if kinds[0] == kinds[1] else ("", ": yours is {}, theirs {}".format(*kinds))
        return f"Make the {label} {degree}{listed(ways)}{sides}."

    return step


def reface(label: str) -> Callable[[tuple[str, str], tuple[str, str]], str]:
    return lambda theirs, mine: f"Use {with_article(theirs[1])} as the {label}: yours is {with_article(mine[1])}."


def reshadow(theirs_px: float, mine_px: float) -> str:
    if not theirs_px:
        return "Remove the soft shadows: theirs has none."
    if not mine_px:
        return f"Add a soft shadow under raised things, with about {px(theirs_px)} of blur."
    return f"Blur the shadows by {px(theirs_px)}, where yours have {px(mine_px)}."


def rebreak(theirs_px: Sequence[float], mine_px: Sequence[float]) -> str:
    one, other = (
        f"at {listed([f'{each:g}' for each in side])} px" if side else "at no width" for side in (theirs_px, mine_px)
    )
    return f"Change the layout {one}, as theirs does; yours changes {other}." if theirs_px else ""


def reorder(theirs: Sequence[str], mine: Sequence[str]) -> str:
    return f"Order the sections as theirs are: {' → '.join(theirs)}. Yours are {' → '.join(mine)}."


def or_none(lacking: str, unwanted: str, less: str, more: str, what: str) -> Callable[[float, float], str]:
    """For a share of the time, which one side may not have at all."""

    def step(theirs: float, mine: float) -> str:
        opening = lacking if not mine else unwanted if not theirs else (less, more)[mine > theirs]
        return f"{opening}: yours has {what} for {percent(mine)} of the time, theirs for {percent(theirs)}."

    return step
