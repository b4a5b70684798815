"""A site's part in its brief."""

from functools import partial

from ..advice import Advice
from ..color_math import contrast
from ..color_words import Tint
from ..models.brief import Brief
from ..models.site import Site
from ..models.site_motion import Component
from ..models.site_style import Face
from ..tokens import token_exports
from ..writers import Writers
from .advice import advise_on_site
from .advice.components import component_name
from .advice.motion import motion_in_words
from .blueprint import blueprint
from .exports import site_tokens
from .markdown import site_sections, type_row
from .starter import starter_files
from .terms import SiteWording, area_of, changes_in_words, kind_of_face

_LICENCE_WORDS = {
    "open": "open licence",
    "system": "a system face",
    "commercial": "commercial",
    "unknown": "licence unknown",
}
_LEAST_CONTRAST = 2
_NOT_MEASURED = "The page did not arrive whole, so nothing was measured and there is nothing to take from it."


def _site_page(terms: SiteWording) -> dict[str, object]:
    """Lays a site out for brief.html: a sheet a section, and specimens built from what was measured."""
    measured = SiteWording(terms.site, "faithful")  # the specimens show the reference, whatever is to be taken from it
    return {
        "site": terms.site,
        "area_of": area_of,
        "blueprint": partial(blueprint, terms=measured),
        "type_row": partial(type_row, terms=measured),
        "changes": partial(changes_in_words, terms=measured, most=4),
        "motion_words": partial(motion_in_words, terms=measured),
        "component_name": component_name,
        "component_css": _component_css,
        "behind": partial(_behind, site=terms.site),
        "face_words": _face_words,
        "color_name": lambda hex_color: Tint.of(hex_color).name,
    }


def _face_words(face: Face) -> str:
    words = [kind_of_face(face), "/".join(map(str, face.weights)), _LICENCE_WORDS[face.licence]]
    words += [f"open substitute: {face.substitute}"] if face.substitute else []
    words += [f"rendered here as {face.rendered}"] if face.rendered not in (None, face.family) else []
    return " · ".join(words)


def _behind(component: Component, site: Site) -> str:
    """Words that lie on a picture do not tell its colour. They get the page's colour that they read best on."""
    ink = component.color and component.color[:7]
    if not ink or component.fill or component.gradient or contrast(ink, component.behind) >= _LEAST_CONTRAST:
        return component.behind
    return max([swatch.hex for swatch in site.scheme.palette] + ["#222222"], key=partial(contrast, ink))


def _component_css(component: Component) -> str:
    declarations = {
        "background": component.gradient or component.fill,
        "color": component.color,
        "font-size": component.size_px and f"{component.size_px:g}px",
        "font-weight": component.weight,
        "text-transform": "uppercase" * component.uppercase,
        "text-decoration": "underline" * component.underlined,
        "padding": "{:g}px {:g}px".format(*component.padding_px),
        "border-radius": f"{component.radius_px:g}px",
        "border": component.border_px and f"{component.border_px:g}px solid {component.border_color}",
        "box-shadow": component.shadow,
    }
    return ";".join(f"{name}:{value}" for name, value in declarations.items() if value)


def _advise(advice: Advice) -> str:
    site = advice.findings.site
    return advise_on_site(SiteWording(site, advice.wish.closeness), advice) if site else _NOT_MEASURED


def _exports(brief: Brief) -> list[tuple[str, str]]:
    if not brief.site:
        return []
    terms = SiteWording(brief.site, brief.closeness)
    tokens = site_tokens(brief, terms)
    return [*token_exports(tokens), *starter_files(terms, tokens)]


WRITERS = Writers(
    advise=_advise,
    markdown=lambda brief, room: site_sections(SiteWording(brief.site, brief.closeness), room) if brief.site else "",
    page=lambda brief: _site_page(SiteWording(brief.site, brief.closeness)) if brief.site else {"site": None},
    exports=_exports,
    reserved_characters=2600,
)
