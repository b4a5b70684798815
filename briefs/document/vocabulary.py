"""What a document and its aspects are called."""

from ..vocabulary import Vocabulary

VOCABULARY = Vocabulary(
    nouns=("document", "documents"),
    aspect_words={
        "format": ("size", "page size", "aspect ratio", "paper"),
        "structure": ("order", "sequence", "flow", "pages", "slides", "cover", "dividers"),
        "layout": ("grid", "columns", "margins", "layouts", "spacing", "whitespace", "white space", "header", "footer"),
        "color": ("colour", "colors", "colours", "palette", "background"),
        "type": ("typography", "font", "fonts", "typeface", "typefaces", "text", "headings", "titles"),
        "shape": ("radii", "radius", "corners", "cards"),
        "pictures": ("images", "imagery", "photos", "photographs", "illustrations", "charts"),
        "copy": ("words", "wording", "density"),
    },
    # Its margins and order of pages are not a web page's.
    as_site_aspect={aspect: aspect for aspect in ("color", "type", "shape", "pictures")},
)
