"""What a picture and its aspects are called."""

from ..vocabulary import Vocabulary

VOCABULARY = Vocabulary(
    nouns=("picture", "pictures"),
    aspect_words={
        "format": ("size", "aspect ratio", "crop", "transparency"),
        "content": ("subjects", "people", "style", "imagery", "illustration", "ornament"),
        "color": ("colour", "colors", "colours", "palette", "harmony"),
        "tone": ("light", "lighting", "contrast", "exposure", "grade", "warmth"),
        "composition": ("framing", "subject", "focus", "depth of field", "symmetry"),
        "layout": ("grid", "columns", "margins", "bands", "structure"),
        "spacing": ("space", "whitespace", "white space", "padding", "rhythm"),
        "shape": ("radii", "radius", "corners", "buttons", "cards"),
        "type": ("typography", "font", "fonts", "text", "words", "lettering", "headings"),
        "motion": ("animation", "timing", "loop", "movement"),
    },
    as_site_aspect={aspect: aspect for aspect in ("color", "layout", "spacing", "shape", "type", "motion")}
    | {"content": "pictures", "composition": "pictures", "tone": "pictures"},
)
