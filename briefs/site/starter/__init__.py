"""The starter: a site's brief as a working page, written from the findings alone."""

from pathlib import Path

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
# Nearly clear, so that it shows on any tone and keeps it. The outer element has no shape of its own to impose.
_PLACEHOLDER = """<svg xmlns="http://www.w3.org/2000/svg">
  <svg viewBox="0 0 160 100" preserveAspectRatio="xMidYMid slice">
    <circle cx="100" cy="32" r="9" fill="#fff" opacity=".12"/>
    <path d="M40 100 104 56l56 34v10z" fill="#fff" opacity=".07"/>
    <path d="M0 82 58 46l76 54H0z" fill="#000" opacity=".08"/>
  </svg>
</svg>
"""


def starter_files(terms: SiteWording, tokens: Tokens) -> list[tuple[str, str]]:
    site, sections = terms.site, terms.site.pages[0].sections
    names = section_names(sections)
    anchors = [name for name, section in zip(names, sections, strict=True) if section.role not in (*FURNITURE, "hero")]
    draft = Draft(site, Theme(terms, tokens), Sheet(_breakpoint_px(terms)), PEN, anchors or ["top"])
    measured = site.pieces if len(site.pieces) == len(sections) else [None] * len(sections)
    roots = [
        root.model_copy(deep=True) if root and root.children else pieces_from_parts(section, terms)
        for root, section in zip(measured, sections, strict=True)
    ]
    lay_tracks([root for root, one in zip(roots, sections, strict=True) if one.role != "nav"], draft.effects)
    tags = section_tags(draft, roots)
    body = Tag("body", [], [*body_tags(draft, tags), _icon()], {"id": "top"})
    add_effects(draft, body)
    scripts = [*add_scrolling(draft), *add_motion(draft)]
    name_classes(draft, tags)
    script = "\n".join((_HERE / f"{name}.js").read_text(encoding="utf-8") for name in scripts)
    files = {
        "index.html": _PAGE.format(
            script='\n  <script src="script.js" defer></script>' * bool(script), body=body.html()
        ),
        "tokens.css": css_variables(tokens),
        "styles.css": _styles(draft),
        "script.js": script,
        "placeholder.svg": _PLACEHOLDER,
    }
    return [(f"starter/{name}", text) for name, text in files.items() if text]


def _breakpoint_px(terms: SiteWording) -> float:
    """Only two widths were seen, so one of their breakpoints divides them."""
    between = [width_px for width_px in terms.site.breakpoints_px if 760 <= width_px <= 1100]
    return min(between, key=lambda width_px: abs(width_px - _USUAL_BREAKPOINT_PX), default=_USUAL_BREAKPOINT_PX)


def _icon() -> Tag:
    shape = Tag("path", attributes={"d": "M12 2l3 7 7 3-7 3-3 7-3-7-7-3 7-3z"})
    return Tag("svg", [], [Tag("symbol", [], [shape], {"id": "icon", "viewBox": "0 0 24 24"})], {"hidden": ""})


def _styles(draft: Draft) -> str:
    base = (_HERE / "base.css").read_text(encoding="utf-8")
    base = base.replace("@media (--wide)", draft.sheet.wide).replace("@media (--narrow)", draft.sheet.narrow)
    variables = rule(":root", draft.theme.variables)
    derived = f"/* Colours with no token. Mixes and shades follow tokens.css; extras are fixed. */\n{variables}\n"
    return "\n".join(filter(None, [variables and derived, base, draft.sheet.css()]))
