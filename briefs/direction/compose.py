"""From briefs and a project's tokens to one direction."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from ..aspects import ASPECTS, aspect_label
from ..models.brief import Boundary, Brief, Picture
from ..models.direction import Conflict, Direction, Lead, Match, Reference
from ..models.repo import ProjectTokens
from ..phrasing import listed
from ..site.advice.color import dark_roles
from ..site.terms import SiteWording
from .colors import color_takes, match_colors
from .leads import choose_leads
from .reconcile import component_takes, picture_takes, roles_named, stays_theirs, warnings
from .scales import match_scales

_PICTURES_EACH = 3
_TOKEN_KINDS = {
    "colors": "colours",
    "fonts": "fonts",
    "font_sizes": "text sizes",
    "spacing": "spacing",
    "radii": "radii",
    "breakpoints": "breakpoints",
}


def compose(
    project: str,
    description: str,
    tokens: ProjectTokens | None,
    briefs: Sequence[Brief],
    whys: Sequence[str],
    focus: Sequence[str],
) -> Direction:
    """Composes one direction from briefs that are all at one closeness, with no focus of their own."""
    own, closeness = tokens or ProjectTokens(files=[]), briefs[0].closeness
    background = next((color.hex for color in own.colors if color.role == "background"), None)
    leads = choose_leads(briefs, focus or ASPECTS["site"], background)
    sources = {lead.aspect: lead.reference for lead in leads}
    cited_roles: set[str] = set()
    for lead in leads:
        brief = briefs[lead.reference - 1]
        cited_roles |= roles_named(brief, lead.aspect)
        if lead.aspect == "components" and brief.site:
            terms = SiteWording(brief.site, closeness, cited_roles)
            keeps_colors = closeness == "faithful" and sources.get("color") == lead.reference
            keeps_type = sources.get("type") == lead.reference
            lead.takes = component_takes(brief, terms, keeps_type=keeps_type, keeps_colors=keeps_colors)
        elif lead.aspect == "pictures" and brief.site and sources.get("shape", lead.reference) != lead.reference:
            lead.takes = picture_takes(brief)
    mapping: list[Match] = []
    conflicts: list[Conflict] = []
    for lead in leads:
        brief = briefs[lead.reference - 1]
        if lead.aspect == "color":
            keeps_components = sources.get("components", lead.reference) == lead.reference
            is_mapped = closeness != "faithful" and any(color.role for color in own.colors)
            if is_mapped and (takes := color_takes(brief, keeps_components=keeps_components)):
                lead.takes = takes
            elif brief.site:  # its own advice stands, whose dark scheme may have roles that the light one lacks
                cited_roles |= set(dark_roles(brief.site))
            colors, conflicts = match_colors(brief, own.colors, cited_roles)
            mapping[:0] = colors
        mapping += match_scales(lead.aspect, brief, own)
    references = [
        _reference(number, brief, why, leads) for number, (brief, why) in enumerate(zip(briefs, whys, strict=True), 1)
    ]
    gifts = [
        f"{listed([aspect_label(aspect).lower() for aspect in each.gives])} from reference {each.number}"
        for each in references
        if each.gives
    ]
    return Direction(
        project=project,
        description=description,
        closeness=closeness,
        focus=list(focus),
        summary=f"Take {'; '.join(gifts)}.",
        tokens=tokens,
        references=references,
        stays_yours=list(_yours(own, is_exact=closeness == "faithful")),
        take=leads,
        mapping=mapping,
        lacks=list(_lacks(own, mapping)),
        conflicts=[*conflicts, *_clashes(own, mapping, is_exact=closeness == "faithful")],
        notes=["The project has more tokens than are read. The likeliest were kept."] * own.is_cut_short,
        gaps=[],
    )


def _reference(number: int, brief: Brief, why: str, leads: Sequence[Lead]) -> Reference:
    gives = [lead.aspect for lead in leads if lead.reference == number]
    return Reference(
        number=number,
        **{name: getattr(brief, name) for name in ("kind", "title", "source", "summary")},
        stays_theirs=list(stays_theirs(brief)),
        why=why,
        gives=gives,
        warnings=warnings(brief) if gives else [],
        pictures=[
            Picture(path=f"pictures/{number}-{at}{PurePosixPath(picture.path).suffix}", caption=picture.caption)
            for at, picture in enumerate(brief.pictures[:_PICTURES_EACH], 1)
        ],
    )


def _yours(own: ProjectTokens, *, is_exact: bool) -> Iterator[Boundary]:
    yield Boundary(text="Your name, logo, wording and pictures.")
    if counts := [f"{label} ({len(found)})" for name, label in _TOKEN_KINDS.items() if (found := getattr(own, name))]:
        rule = (
            "Their names stay, and those marked “change” take the reference's values."
            if is_exact
            else "Where the advice names a shade, a face or a length, use the token that it is mapped to."
        )
        supplied = ", with Tailwind's defaults" * any(each.is_supplied for each in (*own.font_sizes, *own.spacing))
        yield Boundary(text=f"Your tokens{supplied}: {listed(counts)}. {rule} Read from:", quotes=own.files[:4])


def _lacks(own: ProjectTokens, mapping: Sequence[Match]) -> Iterator[str]:
    if not own.files:
        yield "No design tokens were found in the project. The mapping is a set to start from."
        return
    if absent := [label for name, label in _TOKEN_KINDS.items() if name != "breakpoints" and not getattr(own, name)]:
        yield f"The project declares no tokens for {listed(absent)}. If a framework supplies them, use its nearest."
    if own.colors and not any(color.role for color in own.colors):
        yield "No colour's name says what it is for, so give each role one of your colours yourself."
    if roles := [f"`{each.role}`" for each in mapping if each.aspect == "color" and not each.token and own.colors]:
        yield f"It has no colour for {listed(roles)}."


def _clashes(own: ProjectTokens, mapping: Sequence[Match], *, is_exact: bool) -> Iterator[Conflict]:
    by_role = {match.role: match for match in mapping}
    heading, body = by_role.get("heading font"), by_role.get("body font")
    if heading and body and heading.theirs != body.theirs and body.token and heading.value == body.value:
        yield Conflict(
            text=f"They pair two faces ({heading.theirs} over {body.theirs}), and you have one.",
            fix="Keep yours, and set headings apart by their weight and size.",
            tokens=[body.token],
        )
    if own.radii and (corners := by_role.get("button corners")) and not corners.token:
        yield Conflict(
            text=f"Their buttons' corners are {corners.theirs}, which none of your radii is near.",
            fix="Change your radius once, so that the components that you already have follow."
            if is_exact
            else "Keep your own radius beside components that you already have, or change it once for all of them.",
            tokens=[own.radii[0].name],
        )
