"""The starter: a site's brief as a working page, written from the findings alone."""

from collections.abc import Sequence
from pathlib import Path

from ...models.site_pieces import Lettering, Piece
from ...models.site_sections import Section
from ...tokens.css import css_variables
from ...tokens.tokens import Tokens
from ..terms import FURNITURE, SiteWording
from .draft import Draft
from .effects import add_effects
from .layout import PEN
from .markup import Tag
from .motion import add_motion
from .page import body_tags, name_classes, section_names, section_tags
from .parts import pieces_from_parts
from .pictures import icon_symbols
from .scrolling import add_scrolling
from .sheet import Sheet, rule
from .theme import Theme
from .tracks import lay_tracks

_HERE = Path(__file__).parent
_USUAL_BREAKPOINT_PX = 900
_PAGE = """<!doctype html>
<html lang="en">
<head>
  <meta charset="utf-8">
  <meta name="viewport" content="width=device-width, initial-scale=1">
  <title>Starter</title>
  <!-- To rebrand, change the colours and fonts in tokens.css. Every word and picture here is a placeholder. -->
  <link rel="stylesheet" href="tokens.css">
  <link rel="stylesheet" href="styles.css">{script}
</head>
{body}
</html>
"""


def starter_files(terms: SiteWording, tokens: Tokens) -> list[tuple[str, str]]:
    site, sections = terms.site, terms.site.pages[0].sections
    names = section_names(sections)
    anchors = [name for name, section in zip(names, sections, strict=True) if section.role not in (*FURNITURE, "hero")]
    draft = Draft(site, Theme(terms, tokens), Sheet(_breakpoint_px(terms)), PEN, anchors or ["top"])
    measured = site.pieces if len(site.pieces) == len(sections) else [None] * len(sections)
    roots = [
        root.model_copy(deep=True)
        if root and root.children
        else pieces_from_parts(section, terms).model_copy(update={"backdrop": root and root.backdrop})
        for root, section in zip(measured, sections, strict=True)
    ]
    draft.title = _title(roots, sections)
    lay_tracks([root for root, one in zip(roots, sections, strict=True) if one.role != "nav"], draft.effects)
    tags = section_tags(draft, roots)
    body = Tag("body", [], [*body_tags(draft, tags), *icon_symbols(draft)], {"id": "top"})
    add_effects(draft, body)
    scripts = [*add_scrolling(draft, body), *add_motion(draft)]
    name_classes(draft, tags)
    script = "\n".join((_HERE / f"{name}.js").read_text(encoding="utf-8") for name in scripts)
    files = {
        "index.html": _PAGE.format(
            script='\n  <script src="script.js" defer></script>' * bool(script), body=body.html()
        ),
        "tokens.css": css_variables(tokens),
        "styles.css": _styles(draft),
        "script.js": script,
        **{path: art for art, path in draft.pictures.items()},
    }
    return [(f"starter/{name}", text) for name, text in files.items() if text]


def _title(roots: Sequence[Piece], sections: Sequence[Section]) -> Lettering | None:
    """The headline of the first section that has words, or else its largest text."""
    for root, section in zip(roots, sections, strict=True):
        texts = [one for one in root.walk() if one.lettering and one.kind not in ("button", "link", "logo")]
        if texts and section.role not in FURNITURE:
            return max(
                texts, key=lambda one: (one.kind == "headline", one.lettering and one.lettering.size_px)
            ).lettering
    return None


def _breakpoint_px(terms: SiteWording) -> float:
    """Only two widths were seen, so one of their breakpoints divides them."""
    between = [width_px for width_px in terms.site.breakpoints_px if 760 <= width_px <= 1100]
    return min(between, key=lambda width_px: abs(width_px - _USUAL_BREAKPOINT_PX), default=_USUAL_BREAKPOINT_PX)


def _styles(draft: Draft) -> str:
    base = (_HERE / "base.css").read_text(encoding="utf-8")
    base = base.replace("@media (--wide)", draft.sheet.wide).replace("@media (--narrow)", draft.sheet.narrow)
    variables = rule(":root", draft.theme.variables)
    derived = f"/* Colours with no token. Mixes and shades follow tokens.css; extras are fixed. */\n{variables}\n"
    return "\n".join(filter(None, [variables and derived, base, draft.sheet.css()]))
