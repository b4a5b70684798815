"""Everything on which two references can be compared. Kinds that have the same facet are compared on it."""

from ..color_math import kind_of_color
from ..phrasing import Quantity, in_px, in_seconds, listed
from .facet import EXACT, FROM_CLOSE, LOOSE, Facet
from .likeness import (
    by_color,
    by_difference,
    by_differences,
    by_kind_of_face,
    by_members,
    by_mix,
    by_order,
    by_palette,
    by_ratio,
    by_sameness,
    by_tempo,
)
from .wording import (
    add_and_remove,
    exact_palette,
    frame_shape,
    mix,
    names,
    or_none,
    points,
    rebreak,
    reface,
    reorder,
    reshadow,
    retone,
    rounding,
    share,
    shift,
    shift_tones,
    tones,
    unit,
)

LOOK = "look"
"""The aspect of the pixels themselves. Its value is not one side's: theirs is 1, and yours how alike the two are."""


def _color(role: str, label: str) -> dict[str, Facet]:
    return {
        role: Facet("color", label, by_color(with_hue=True), Quantity, f"Change the {label}", EXACT),
        f"{role} tone": Facet("color", label, by_color(with_hue=False), kind_of_color, retone(label), LOOSE, role),
    }


def _face(role: str, aspect: str = "type") -> dict[str, Facet]:
    label = f"{role} font"
    return {
        label: Facet(aspect, label, by_sameness, lambda family: family.shown, f"Change the {label}", EXACT),
        f"{label} kind": Facet(aspect, label, by_kind_of_face, lambda kind: kind[1], reface(label)),
    }


def _mix(aspect: str, label: str, sentence: str) -> Facet:
    return Facet(aspect, label, by_mix, mix, shift(sentence))


def _devices(aspect: str, label: str) -> Facet:
    """Each of them is plain to see, so one that is added costs as much as one that is left out."""
    return Facet(aspect, label, by_differences, names, add_and_remove())


def _look(label: str) -> Facet:
    return Facet(LOOK, label, lambda theirs, mine: mine / theirs, share("like theirs"), "Look more alike")


# The halves are where two values stop passing for one style.
FACETS: dict[str, Facet] = {
    "frames": _look("frames"),
    "screens seen": _look("screens"),

    "shape": Facet("format", "frame", by_ratio(1.25), frame_shape, "Change the frame's shape"),
    "length": Facet("format", "length", by_ratio(2), in_seconds, ("Make it longer", "Make it shorter"), FROM_CLOSE),
    "frame rate": Facet("format", "frame rate", by_ratio(1.2), unit("fps"), "Change the frame rate", EXACT),

    "medium": _mix("content", "medium", "Use more {} and less {}"),
    "subjects": _mix("content", "mix of subjects", "Show more {} and less of {}"),
    "shot sizes": _mix("content", "mix of shot sizes", "Use more {} and fewer {}"),
    "frame layouts": _mix("content", "mix of layouts", "Give more time to {} and less to {}"),

    "shot length": Facet("pacing", "typical shot", by_ratio(1.45), in_seconds, ("Hold shots longer", "Cut faster"),
        steadier="mean shot"),
    "shot spread": Facet("pacing", "longer quarter of shots", by_ratio(1.9), unit("times the shorter"),
        ("Vary the shots' lengths more", "Even out the shots' lengths")),
    "first shot": Facet("pacing", "first shot", by_ratio(2), in_seconds,
        ("Hold the opening longer", "Cut sooner"), FROM_CLOSE),
    "on beat": Facet("pacing", "share of cuts on the beat", by_difference(0.45), share(),
        ("Cut on the beat", "Cut off the beat")),
    "joins": _mix("transitions", "kinds of transition", "Change shots more often with a {} and less often with a {}"),
    "camera": _mix("camera", "camera", "Give more time to {} and less to {}"),
    "effects": _devices("effects", "set of effects"),
    "moving": Facet("animation", "time in motion", by_difference(0.25), share(),
        or_none("Animate it", "Keep it still", "Keep more in motion", "Let it rest more", "something moving")),
    "step": Facet("animation", "time from one step to the next", by_ratio(1.4), in_seconds,
        ("Step more slowly", "Step faster"), FROM_CLOSE),
    "moves": _mix("animation", "mix of moves", "Animate with more {} and fewer {}"),
    "move length": Facet("animation", "typical move", by_ratio(2), in_seconds,
        ("Slow the moves", "Quicken the moves"), FROM_CLOSE),

    "palette": Facet("color", "palette", by_palette(with_hue=True), exact_palette, "Shift the colours", EXACT),
    "palette tones": Facet("color", "palette", by_palette(with_hue=False), tones, shift_tones, LOOSE, "palette"),
    "lightness": Facet("color", "mean lightness", by_difference(0.14), points, ("Brighten it", "Darken it")),
    "contrast": Facet("color", "contrast", by_difference(0.13), points, ("Add contrast", "Soften the contrast")),
    "chroma": Facet("color", "saturation", by_ratio(1.7, 0.06), points, ("Enrich the colour", "Mute the colour")),
    "warmth": Facet("color", "warmth", by_difference(0.08), points, ("Warm it", "Cool it"), EXACT),
    "light": _devices("color", "set of lights and textures"),
    **_color("primary", "primary colour"),
    **_color("background", "background colour"),
    **_color("text", "text colour"),
    **_color("heading", "headline colour"),

    "titled": Facet("words", "time with words on screen", by_difference(0.2), share(),
        or_none("Put words on screen", "Take the words off", "Show more words", "Show fewer words", "words on screen")),
    "captioned": Facet("words", "time with captions", by_difference(0.3), share(),
        or_none("Add captions", "Remove the captions", "Caption more of it", "Caption less of it", "captions")),
    "title size": Facet("words", "main lettering", by_ratio(1.4), share("of the height"),
        ("Enlarge the words", "Make the words smaller")),
    "title place": _mix("words", "place of the words", "Put more of the words in {} and fewer in {}"),
    **_face("title", "words"),
    "title weight": Facet("words", "lettering's weight", by_difference(250), unit(),
        ("Make the words bolder", "Make the words lighter")),
    "entrances": _mix("words", "mix of entrances", "Bring more words on with {} and fewer with {}"),
    "units": _mix("words", "way that words arrive", "Have more words {} and fewer {}"),
    "spoken": Facet("speech", "time with speech", by_difference(0.2), share(),
        or_none("Add speech", "Remove the speech", "Add more speech", "Cut some speech", "speech")),
    "speech pace": Facet("speech", "pace", by_ratio(1.3), unit("words a minute"), ("Speak faster", "Speak slower")),
    "pulse": Facet("music", "time with a steady beat", by_difference(0.35), share(),
        or_none("Add music with a beat", "Drop the beat", "Drive more of it with a beat", "Use less of a beat", "one")),
    "tempo": Facet("music", "tempo", by_tempo, unit("BPM"), ("Use faster music", "Use slower music")),
    "loudness": Facet("music", "loudness", by_difference(6), unit("LUFS"), ("Mix louder", "Mix quieter"), FROM_CLOSE),

    "sections": Facet("structure", "order of sections", by_order, " → ".join, reorder, FROM_CLOSE),
    "roles": Facet("structure", "set of sections", by_members, names,
        add_and_remove("add sections for", "drop those for"), ("inspired",)),
    "screens": Facet("structure", "page", by_ratio(2.2), unit("screens"), ("Lengthen the page", "Shorten the page")),
    "hero": Facet("structure", "hero", by_difference(0.4), share("of the first screen"),
        ("Enlarge the hero", "Shrink the hero")),
    "content width": Facet("layout", "content", by_difference(0.12), share("of the width"),
        ("Widen the content", "Narrow the content")),
    "centred": Facet("layout", "share of centred sections", by_difference(0.35), share(),
        ("Centre more", "Set more flush left")),
    "columns": Facet("layout", "usual grid", by_ratio(1.5), unit("columns"), ("Use more columns", "Use fewer columns")),
    "grid devices": _devices("layout", "set of grid devices"),
    "cell spans": Facet("layout", "bento grid", by_order, names,
        "Span the bento grid's cells, in columns×rows, as theirs are", FROM_CLOSE),
    "breakpoints": Facet("layout", "set of breakpoints", by_members, names,
        rebreak, FROM_CLOSE),
    "padding": Facet("spacing", "section padding", by_ratio(1.3, 12), in_px, ("Add spacing", "Tighten the spacing"),
        steadier="mean padding"),
    "gaps": Facet("layout", "gap between cards", by_ratio(1.4, 6), in_px,
        ("Widen the gaps", "Narrow the gaps"), FROM_CLOSE),
    "scale": Facet("spacing", "spacing scale", by_members, names, "Change the steps", FROM_CLOSE),
    **_face("heading"),
    **_face("body"),
    "headline effects": _devices("type", "set of effects on headlines"),
    "headline tilt": Facet("type", "tilt of headlines", by_sameness, names, add_and_remove()),
    "headline shadows": Facet("type", "shadow on headlines", by_sameness, names, add_and_remove()),
    "type contrast": Facet("type", "largest heading", by_ratio(1.3), unit("times the body size"),
        ("Enlarge the headlines", "Make the headlines smaller")),
    "body size": Facet("type", "body text", by_ratio(1.13), in_px,
        ("Enlarge the text", "Make the text smaller"), FROM_CLOSE),
    "line height": Facet("type", "line height", by_difference(0.22), unit(), ("Open the lines", "Tighten the lines")),
    "heading weight": Facet("type", "heading weight", by_difference(220), unit(),
        ("Make headings bolder", "Make headings lighter")),
    "heading case": Facet("type", "heading case", by_sameness, str, "Change the headings' case"),
    "radius": Facet("shape", "button", by_ratio(2.2, 2), rounding, ("Round the corners", "Square the corners")),
    "shadow": Facet("shape", "shadow blur", by_ratio(3.5, 2), in_px, reshadow),
    "surfaces": _devices("shape", "set of surface effects"),
    "motifs": Facet("components", "set of motifs", by_members, names, add_and_remove()),
    "button height": Facet("components", "button height", by_ratio(1.3), in_px,
        ("Enlarge the buttons", "Make the buttons smaller"), FROM_CLOSE),
    "pictured": Facet("pictures", "area of pictures", by_difference(0.14), share(),
        ("Use more pictures", "Use fewer pictures")),
    "picture kinds": _mix("pictures", "mix of pictures", "Use more {} and fewer {}"),
    "triggers": Facet("motion", "motion", by_members, lambda triggers: f"on {listed(triggers)}" if triggers else "none",
        add_and_remove("add motion on", "remove the motion on")),
    "scrolling": _devices("motion", "set of scroll effects"),
    "hover time": Facet("motion", "hover", by_ratio(1.7), unit("ms"),
        ("Slow the hovers", "Quicken the hovers"), FROM_CLOSE),
    "reveal time": Facet("motion", "reveal", by_ratio(1.7), unit("ms"),
        ("Slow the reveals", "Quicken the reveals"), FROM_CLOSE),
    "headline words": Facet("copy", "typical headline", by_ratio(2),
        lambda count: Quantity(f"{count:,}", "word" if count == 1 else "words"),
        ("Write longer headlines", "Write shorter headlines")),

    "page kinds": _mix("structure", "mix of pages", "Give more pages to {} and fewer to {}"),
    "page margin": Facet("layout", "left margin", by_difference(0.04), share("of the width"),
        ("Widen the margin", "Narrow the margin")),
    "page words": Facet("copy", "typical page", by_ratio(2, 5), unit("words"),
        ("Put more words on a page", "Put fewer words on a page")),

    "empty": Facet("composition", "empty space", by_difference(0.22), share(),
        ("Leave more space", "Fill more of the frame")),
    "subject across": Facet("composition", "subject", by_difference(0.15), share("across"),
        ("Move the subject right", "Move the subject left")),
    "depth": Facet("composition", "focus", by_sameness, str, "Change the depth of field"),
    "symmetry": Facet("composition", "symmetry", by_difference(0.35), share(),
        ("Mirror it more", "Break the symmetry")),

    "languages": Facet("stack", "source", by_mix, mix, shift("Write more {} and less {}"), FROM_CLOSE),
    "technologies": Facet("stack", "stack", by_members, names, "Change the stack", FROM_CLOSE),
    "purposes": Facet("stack", "stack", by_members, names, "Fill the same roles", ("inspired",)),
    "folders": Facet("layout", "set of folders", by_members, names, "Lay the folders out alike"),
    "commands": Facet("running", "set of stated commands", by_members, names, "State the same commands"),
    "tested": Facet("testing", "share of tests", by_difference(0.15), share(),
        ("Write more tests", "Keep fewer tests")),
}  # fmt: skip
