"""A brief's advice, without what holds only beside the rest of that brief.

Its sentences are never edited. The findings are, and the rules advise on them again.
"""

from collections.abc import Iterator, Mapping, Sequence

from ..advice import Advice
from ..advise import advise
from ..color_math import contrast
from ..models.brief import Boundary, Brief, Wish
from ..models.direction import Match
from ..models.site_motion import Component
from ..phrasing import corners, listed, px
from ..site.advice import effects, motifs, motion, shape, structure
from ..site.advice.components import component_advice, main_components
from ..site.blueprint import picture_treatment
from ..site.terms import HEX_COLOR, SiteWording
from .leads import is_dark
from .recolor import recolored

_FILLED_ROLES = ("primary", "inverse")
_FONT_JOBS = {"heading font": "headings", "body font": "body text", "code font": "code"}
_LEAST_CONTRAST, _OPAQUE = 3, len("#rrggbb")
_RULES_THAT_NAME_COLORS = {"structure": structure, "shape": shape, "motion": motion}


def in_your_colors(brief: Brief, yours: Mapping[str, str]) -> Brief:
    """Its advice given again for the project's colours. An effect is still described in theirs."""
    assert brief.site
    site = recolored(brief.site, yours)
    for effect, original in zip(site.effects, brief.site.effects, strict=True):
        effect.colors = original.colors
    return _advised(brief, site=site)


def component_takes(brief: Brief, terms: SiteWording, *, keeps_type: bool, keeps_colors: bool) -> list[str]:
    """Advises on components, with lettering that follows the sources of the type and the colours."""
    advice = Advice(brief, Wish(closeness=brief.closeness))
    return [
        component_advice(component.model_copy(update={"color": None}), terms, advice, with_theirs=keeps_colors)
        + _lettering(component, terms, keeps_type, keeps_colors)
        for component in main_components(terms, advice)
    ] + device_takes(brief, "components")


def _lettering(component: Component, terms: SiteWording, keeps_type: bool, keeps_colors: bool) -> str:
    if not component.color or component.kind == "card" or component.variant == "bar":
        return ""
    words = [f"in {terms.color(component.color, ink=True) if keeps_colors else _ink_role(component, terms)}"]
    if keeps_type and component.size_px and terms.closeness != "inspired":
        words.append(f"{px(component.size_px)} at weight {component.weight}")
    return f" Letter them {', '.join(words + ['in capitals'] * (keeps_type and component.uppercase))}."


def _ink_role(component: Component, terms: SiteWording) -> str:
    """The role that they letter it in, unless that is lost on what is behind it."""
    stops = [stop for stop in HEX_COLOR.findall(component.gradient or component.fill or "") if len(stop) == _OPAQUE]
    bars = (each.ground.color for each in terms.site.pages[0].sections if each.role == component.kind == "nav")
    # A clear bar's links lie on the hero, which their own styles do not tell.
    colors, behind = terms.site.colors, stops[len(stops) // 2] if stops else next(bars, component.behind)
    if stops and (ground := terms.role_of(behind, ink=False)) in _FILLED_ROLES:
        return terms.token(f"on_{ground}")
    role = component.color and terms.role_of(component.color[:7], ink=True)
    role = role if role and not role.startswith("on_") else "text"
    if role in colors and contrast(colors[role], behind) < _LEAST_CONTRAST:
        role = max(sorted(colors.keys() & {role, "text", "background"}), key=lambda ink: contrast(colors[ink], behind))
        return f"{terms.token(role)} (what is behind them is {'dark' if is_dark(behind) else 'light'})"
    return terms.token(role)


def device_takes(brief: Brief, aspect: str) -> list[str]:
    """The advice on a site's effects and motifs alone."""
    advice = Advice(brief, Wish(closeness=brief.closeness))
    assert brief.site
    for rules in (effects, motifs):
        rules.advise(SiteWording(brief.site, brief.closeness), advice)
    return [take.text for take in advice.takes if take.aspect == aspect]


def type_takes(brief: Brief, mapping: Sequence[Match]) -> list[str]:
    """Advises on type as if the site were set in the faces that the project keeps."""
    assert brief.site
    site = brief.site.model_copy(deep=True)
    kept = [match for match in mapping if match.role.endswith(" font") and match.action in ("keep", "reuse")]
    if kept:
        site.typography.faces, opening = [], site.typography.opening
        for style in [*site.typography.styles, *([opening.style] if opening else [])]:
            style.width = None
    jobs = listed([f"{_FONT_JOBS[match.role]} in the face that is mapped to `{match.role}`" for match in kept])
    return [f"Set {jobs}."] * bool(kept) + [
        take.text for take in _advised(brief, site=site).take if take.aspect == "type"
    ]


def roles_named(brief: Brief, aspect: str) -> set[str]:
    """Lists the colour roles that a site's advice on its structure, shape or motion names."""
    if not (brief.site and aspect in _RULES_THAT_NAME_COLORS):
        return set()
    terms = SiteWording(brief.site, brief.closeness)
    _RULES_THAT_NAME_COLORS[aspect].advise(terms, Advice(brief, Wish(closeness=brief.closeness)))
    return terms.named_roles


def picture_takes(brief: Brief) -> list[str]:
    """Advises on pictures, without the corners, which the source of the shapes decides."""
    assert brief.site
    bare = brief.site.model_copy(deep=True)
    for picture in bare.imagery:
        picture.treatments = [name for name in picture.treatments if name != "rounded"]
    for section in bare.pages[0].sections:
        if section.pictures:
            section.picture_treatment = picture_treatment(section.pictures, with_corners=False)
        elif section.picture_treatment:  # a brief stored by 0.1.0 has only the wording
            for radius_px in (0, *(part.radius_px or 0 for part in section.parts)):
                section.picture_treatment = section.picture_treatment.replace(f", {corners(radius_px)}", "")
    return [take.text for take in _advised(brief, site=bare).take if take.aspect == "pictures"]


def stays_theirs(brief: Brief) -> Iterator[Boundary]:
    """Lists what stays theirs. A site's own list points into its brief, which the direction does not hold."""
    if not (site := brief.site):
        yield from brief.stays_theirs
        return
    kinds = {asset.kind for asset in site.assets}
    owned = ["name", "logo", "wording", *(f"{kind}s" for kind in ("picture", "video") if kind in kinds)]
    yield Boundary(text=f"Their {listed(owned)}, and their code unless its licence lets you use it.")
    if closed := [face.family for face in site.typography.faces if face.licence in ("commercial", "unknown")]:
        yield Boundary(text="Their typefaces that are not known to be free.", quotes=closed[:3])


def warnings(brief: Brief) -> list[str]:
    """Gives a brief's warnings but those on contrast, which is checked afresh in the colours that will be used."""
    if site := brief.site:
        scheme = site.scheme.model_copy(update={"pairs": []})
        return _advised(brief, site=site.model_copy(update={"scheme": scheme})).warnings
    if brief.picture:
        return _advised(brief, picture=brief.picture.model_copy(update={"pairs": []})).warnings
    return brief.warnings


def _advised(brief: Brief, **findings: object) -> Brief:
    return advise(brief.model_copy(update=findings), Wish(closeness=brief.closeness))
