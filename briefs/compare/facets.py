"""Everything on which two references can be compared. Kinds that have the same facet are compared on it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from ..color_math import kind_of_color
from ..models.brief import Closeness
from ..models.color import Swatch
from ..phrasing import PILL_PX, Quantity, corners, in_px, in_seconds, listed, number, percent, ratio_name, shape_words
from .likeness import (
    Likeness,
    by_color,
    by_difference,
    by_kind_of_face,
    by_members,
    by_mix,
    by_order,
    by_palette,
    by_ratio,
    by_sameness,
    by_tempo,
)

ROUNDEST_PX = 40  # a button with such corners is a pill
_ALWAYS: tuple[Closeness, ...] = ("inspired", "close", "faithful")
_FROM_CLOSE: tuple[Closeness, ...] = ("close", "faithful")
_EXACT: tuple[Closeness, ...] = ("faithful",)
_LOOSE: tuple[Closeness, ...] = ("inspired", "close")


@dataclass(frozen=True)
class Family:
    name: str
    shown: str = field(compare=False)


@dataclass(frozen=True)
class Facet:
    aspect: str
    label: str
    """It follows "your"."""
    likeness: Likeness
    worded: Callable[[Any], str | Quantity]
    """In our words alone. A measurement is a `Quantity`."""
    advice: str | tuple[str, str]
    """Or a pair: for when yours is less, and for when it is more."""
    weight: float = 1
    judged_at: tuple[Closeness, ...] = _ALWAYS
    reads: str | None = None
    """The value that it judges, where that is another facet's."""

    def shown(self, value: Any) -> str:
        return str(self.worded(value))


def _mix(shares: Mapping[str, float]) -> str:
    largest = sorted(shares, key=lambda name: -shares[name])[:3]
    return listed([f"{percent(shares[name])} {name}" for name in largest if shares[name] >= 0.01])


def _names(names: Sequence[object]) -> str:
    return listed(list(map(str, names)), 10) or "none"


def _palette(name: Callable[[str], str]) -> Callable[[Sequence[Swatch]], str]:
    return lambda palette: listed([f"{percent(swatch.share)} {name(swatch.hex)}" for swatch in palette[:3]])


def _points(value: float) -> Quantity:
    return Quantity(f"{100 * value:.0f}")


def _unit(name: str = "") -> Callable[[float], Quantity]:
    return lambda value: Quantity(number(value), name)


def _share(of: str = "") -> Callable[[float], Quantity]:
    return lambda share: Quantity(percent(share), of)


def _corners(radius_px: float) -> str | Quantity:
    if 0 < radius_px < ROUNDEST_PX:
        return Quantity(in_px(radius_px).figure, "px corners")
    return corners(PILL_PX if radius_px else 0)


def _shape(aspect: float) -> str | Quantity:
    return shape_words(aspect) if ratio_name(aspect) == "1:1" else Quantity(shape_words(aspect))


def _tone(hex_color: str) -> str | Quantity:
    return kind_of_color(hex_color) if hex_color in ("#ffffff", "#000000") else Quantity(kind_of_color(hex_color))


def _color(role: str, label: str, weight: float) -> dict[str, Facet]:
    exact = Facet("color", label, by_color(with_hue=True), Quantity, f"Change the {label}", weight, _EXACT)
    advice = f"Match the tone of the {label}"
    tone = Facet("color", label, by_color(with_hue=False), _tone, advice, weight, _LOOSE, role)
    return {role: exact, f"{role} tone": tone}


def _face(role: str) -> dict[str, Facet]:
    label = f"{role} font"
    return {
        label: Facet("type", label, by_sameness, lambda family: family.shown, f"Change the {label}", 3, _EXACT),
        f"{label} kind": Facet(
            "type", label, by_kind_of_face, lambda kind: kind[1], f"Choose another kind of {label}", 3, _LOOSE
        ),
    }


# The halves are where two values stop passing for one style. Weights are within an aspect.
FACETS: dict[str, Facet] = {
    "shape": Facet("format", "frame", by_ratio(1.25), _shape, "Change the frame's shape", 2),
    "length": Facet("format", "length", by_ratio(2), in_seconds,
        ("Make it longer", "Make it shorter"), 1, _FROM_CLOSE),
    "frame rate": Facet("format", "frame rate", by_ratio(1.2), _unit("fps"), "Change the frame rate", 0.5, _EXACT),

    "shot length": Facet("pacing", "typical shot", by_ratio(1.45), in_seconds, ("Hold shots longer", "Cut faster"), 3),
    "shot spread": Facet("pacing", "longer quarter of shots", by_ratio(1.5), _unit("times the shorter"),
        ("Vary the shots' lengths more", "Even out the shots' lengths")),
    "first shot": Facet("pacing", "first shot", by_ratio(2), in_seconds,
        ("Hold the opening longer", "Cut sooner"), 0.5, _FROM_CLOSE),
    "on beat": Facet("pacing", "share of cuts on the beat", by_difference(0.3), _share(),
        ("Cut on the beat", "Cut off the beat")),
    "joins": Facet("transitions", "mix of joins", by_mix, _mix, "Change how shots are joined"),
    "camera": Facet("camera", "camera", by_mix, _mix, "Change how the camera moves"),
    "effects": Facet("effects", "set of effects", by_members, _names, "Change the effects"),

    "palette": Facet("color", "palette", by_palette(with_hue=True), _palette(str), "Shift the colours", 2, _EXACT),
    "palette tones": Facet("color", "palette", by_palette(with_hue=False), _palette(kind_of_color),
        "Rebalance the tones", 2, _LOOSE, "palette"),
    "lightness": Facet("color", "mean lightness", by_difference(0.1), _points, ("Brighten it", "Darken it")),
    "contrast": Facet("color", "contrast", by_difference(0.13), _points, ("Add contrast", "Soften the contrast")),
    "chroma": Facet("color", "chroma", by_difference(0.07), _points, ("Enrich the colour", "Mute the colour")),
    "warmth": Facet("color", "warmth", by_difference(0.08), _points, ("Warm it", "Cool it")),
    **_color("primary", "primary colour", 4),
    **_color("background", "background colour", 2),
    **_color("text", "text colour", 0.7),

    "titled": Facet("words", "time with words on screen", by_difference(0.2), _share(),
        ("Show more words", "Show fewer words"), 2),
    "title size": Facet("words", "lettering", by_ratio(1.5), _share("of the height"),
        ("Enlarge the words", "Make the words smaller")),
    "spoken": Facet("speech", "time with speech", by_difference(0.2), _share(), ("Add speech", "Cut speech"), 2),
    "speech pace": Facet("speech", "pace", by_ratio(1.3), _unit("words a minute"), ("Speak faster", "Speak slower")),
    "pulse": Facet("music", "time with a steady beat", by_difference(0.35), _share(),
        ("Drive more of it with a beat", "Use less of a beat")),
    "tempo": Facet("music", "tempo", by_tempo, _unit("BPM"), ("Use faster music", "Use slower music"), 2),
    "loudness": Facet("music", "loudness", by_difference(6), _unit("LUFS"),
        ("Mix louder", "Mix quieter"), 0.7, _FROM_CLOSE),

    "sections": Facet("structure", "order of sections", by_order, " → ".join, "Reorder the sections", 3, _FROM_CLOSE),
    "roles": Facet("structure", "set of sections", by_members, _names, "Add or drop sections", 2, ("inspired",)),
    "screens": Facet("structure", "page", by_ratio(2.2), _unit("screens"),
        ("Lengthen the page", "Shorten the page"), 0.5),
    "hero": Facet("structure", "hero", by_difference(0.4), _share("of the first screen"),
        ("Enlarge the hero", "Shrink the hero"), 0.5),
    "content width": Facet("layout", "content", by_difference(0.12), _share("of the width"),
        ("Widen the content", "Narrow the content"), 2),
    "centred": Facet("layout", "share of centred sections", by_difference(0.35), _share(),
        ("Centre more", "Set more flush left")),
    "columns": Facet("layout", "usual grid", by_ratio(1.5), _unit("columns"),
        ("Use more columns", "Use fewer columns")),
    "breakpoints": Facet("layout", "set of breakpoints", by_members, _names, "Move the breakpoints", 0.7, _FROM_CLOSE),
    "padding": Facet("spacing", "section padding", by_ratio(1.3, 12), in_px,
        ("Add spacing", "Tighten the spacing"), 3),
    "gaps": Facet("spacing", "gap between items", by_ratio(1.4, 6), in_px,
        ("Widen the spacing", "Tighten the spacing"), 1, _FROM_CLOSE),
    "scale": Facet("spacing", "spacing scale", by_members, _names, "Change the steps", 1, _FROM_CLOSE),
    **_face("heading"),
    **_face("body"),
    "type contrast": Facet("type", "largest heading", by_ratio(1.3), _unit("times the body size"),
        ("Enlarge the headlines", "Make the headlines smaller"), 2),
    "body size": Facet("type", "body text", by_ratio(1.13), in_px,
        ("Enlarge the text", "Make the text smaller"), 1, _FROM_CLOSE),
    "line height": Facet("type", "line height", by_difference(0.22), _unit(),
        ("Open the lines", "Tighten the lines"), 0.7),
    "heading weight": Facet("type", "heading weight", by_difference(220), _unit(),
        ("Make headings bolder", "Make headings lighter")),
    "heading case": Facet("type", "heading case", by_sameness, str, "Change the headings' case", 0.7),
    "radius": Facet("shape", "button", by_ratio(2.2, 2), _corners,
        ("Round the corners", "Square the corners"), 2),
    "shadow": Facet("shape", "shadow blur", by_ratio(3.5, 2), in_px, ("Soften the shadows", "Flatten the shadows")),
    "button height": Facet("components", "button height", by_ratio(1.3), in_px,
        ("Enlarge the buttons", "Make the buttons smaller"), 1, _FROM_CLOSE),
    "pictured": Facet("pictures", "area of pictures", by_difference(0.14), _share(),
        ("Use more pictures", "Use fewer pictures")),
    "triggers": Facet("motion", "motion", by_members, lambda triggers: f"on {listed(triggers)}" if triggers else "none",
        "Change what moves"),
    "hover time": Facet("motion", "hover", by_ratio(1.7), _unit("ms"),
        ("Slow the hovers", "Quicken the hovers"), 1, _FROM_CLOSE),
    "reveal time": Facet("motion", "reveal", by_ratio(1.7), _unit("ms"),
        ("Slow the reveals", "Quicken the reveals"), 1, _FROM_CLOSE),
    "headline words": Facet("copy", "typical headline", by_ratio(2),
        lambda count: Quantity(f"{count:,}", "word" if count == 1 else "words"),
        ("Write longer headlines", "Write shorter headlines")),

    "page kinds": Facet("structure", "mix of pages", by_mix, _mix, "Change the mix of pages", 2),
    "page margin": Facet("layout", "left margin", by_difference(0.04), _share("of the width"),
        ("Widen the margin", "Narrow the margin")),
    "page words": Facet("copy", "typical page", by_ratio(2, 5), _unit("words"),
        ("Put more words on a page", "Put fewer words on a page")),

    "empty": Facet("composition", "empty space", by_difference(0.22), _share(),
        ("Leave more space", "Fill more of the frame")),
    "subject across": Facet("composition", "subject", by_difference(0.15), _share("across"),
        ("Move the subject right", "Move the subject left")),
    "depth": Facet("composition", "focus", by_sameness, str, "Change the depth of field"),
    "symmetry": Facet("composition", "symmetry", by_difference(0.35), _share(),
        ("Mirror it more", "Break the symmetry"), 0.5),

    "languages": Facet("stack", "source", by_mix, _mix, "Shift the languages", 2, _FROM_CLOSE),
    "technologies": Facet("stack", "stack", by_members, _names, "Change the stack", 2, _FROM_CLOSE),
    "purposes": Facet("stack", "stack", by_members, _names, "Fill the same roles", 2, ("inspired",)),
    "folders": Facet("layout", "set of folders", by_members, _names, "Lay the folders out alike"),
    "commands": Facet("running", "set of stated commands", by_members, _names, "State the same commands"),
    "tested": Facet("testing", "share of tests", by_difference(0.15), _share(),
        ("Write more tests", "Keep fewer tests")),
}  # fmt: skip

# What people notice first counts most. An aspect that is not here has the weight 1.
ASPECT_WEIGHTS = {
    "pacing": 3,
    "color": 3,
    "type": 2.5,
    "structure": 2,
    "spacing": 2,
    "stack": 3,
    "camera": 1.5,
    "composition": 2,
}
ASPECT_WEIGHTS |= dict.fromkeys(("effects", "components", "copy"), 0.5)
