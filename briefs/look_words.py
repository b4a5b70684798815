"""How a brief speaks of light, tone, grounds and cards, in a video or a picture."""

from collections.abc import Collection, Sequence

from .color_words import Tint
from .models.color import Finish, LightQuality, Look
from .models.styling import CardFeature
from .phrasing import listed

_NAMED_GLOW_CHROMA = 0.06
LIGHT: dict[LightQuality, tuple[str, str]] = {
    "silhouette": ("figures in silhouette", "Light from behind, so that figures stand in silhouette,"),
    "crushed_blacks": ("crushed blacks", "Crush the blacks, so that much of the frame is pure black,"),
    "lifted_blacks": ("lifted, milky blacks", "Lift the blacks, so that nothing is fully dark,"),
    "shallow_focus": ("shallow focus", "Keep the focus shallow, with the subject sharp and the rest soft,"),
    "vignette": ("a vignette", "Darken the corners with a vignette"),
    "grain": ("visible grain", "Lay visible grain over the picture"),
}
"""Each quality's name, and how to get it."""
GLOW = "Let soft light glow out of the dark, round or behind the elements"
CARD_EDGES: dict[CardFeature, str] = {
    "outline": "thin outlines",
    "soft_shadow": "soft drop shadows",
    "hard_shadow": "hard offset shadows",
    "glow": "a soft glow round their edges",
}
CARD_DEVICES: dict[CardFeature, str] = {
    "tilted": "Tilt cards and mock-ups at an angle or in 3D perspective, rather than square to the frame.",
    "pills": "Put short labels in pills with round ends.",
    "bubbles": "Act out an exchange in chat bubbles, staggered left and right.",
}


def tone_words(look: Look) -> list[str]:
    """Only what departs from ordinary daylight: brightness near 0.45, contrast 0.6, saturation 0.14."""
    scales = (
        (look.brightness, 0.28, "dark", 0.65, "bright"),
        (look.contrast, 0.3, "", 0.75, "high in contrast"),
        (look.saturation, 0.07, "low in colour", 0.24, "saturated"),
        (look.warmth, -0.04, "cool", 0.09, "warm"),
    )
    words = (below if value < low else above if value > high else "" for value, low, below, high, above in scales)
    return [word for word in words if word]


def lean_of(color: str) -> str:
    return "warm" if (tint := Tint.of(color)).degrees_from(30) < 30 else tint.hue_name


def finish_words(finish: Finish, glows: Sequence[str]) -> str:
    """As in "with soft blue glows"."""
    tints = [Tint.of(color) for color in glows]
    hues = [*dict.fromkeys(_glow_name(tint) for tint in tints if tint.chroma > _NAMED_GLOW_CHROMA)]
    ends = [*dict.fromkeys(tint.shade for tint in tints if not tint.neutral)]
    return {
        "flat": "flat",
        "gradient": f"as a gradient{f' from {ends[0]} to {ends[1]}' if len(ends) > 1 else ''}",
        "pattern": "with a fine pattern",
        "vignette": "with a vignette",
        "glow": f"with soft {listed(hues[:2]) + ' ' if hues else ''}glows",
    }[finish]


def _glow_name(tint: Tint) -> str:
    return "amber" if 25 < tint.hue_degrees < 50 else tint.hue_name


def card_words(features: Collection[CardFeature], color: str | None) -> str | None:
    """As in "Set content on rounded white cards with thin outlines." None where their edges are plain."""
    edges = listed([text for feature, text in CARD_EDGES.items() if feature in features])
    if not edges and "rounded" not in features:
        return None
    cards = " ".join(filter(None, ("rounded" * ("rounded" in features), color, "cards")))
    return f"Set content on {cards}{f' with {edges}' if edges else ''}."
