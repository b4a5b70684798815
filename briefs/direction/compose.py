"""From briefs and a project's tokens to one direction."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from ..aspects import ASPECTS, aspect_label
from ..models.brief import Boundary, Brief, Picture
from ..models.direction import Conflict, Direction, Lead, Match, Reference
from ..models.repo import ProjectTokens
from ..phrasing import listed, with_article
from ..site.advice.color import dark_roles
from ..site.markdown import section_lines
from ..site.terms import SiteWording
from .colors import by_role, color_takes, match_colors
from .leads import choose_leads
from .naming import name_additions
from .reconcile import (
    component_takes,
    device_takes,
    in_your_colors,
    picture_takes,
    roles_named,
    stays_theirs,
    type_takes,
    warnings,
)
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
    jobs: Sequence[str],
    whys: Sequence[str],
    focus: Sequence[str],
) -> Direction:
    """Composes one direction from briefs that are all at one closeness, with no focus of their own."""
    own, closeness = tokens or ProjectTokens(files=[]), briefs[0].closeness
    background = next((color.hex for color in own.colors if color.role == "background"), None)
    leads = choose_leads(briefs, focus or ASPECTS["site"], background)
    mapping, conflicts = _reconciled(leads, briefs, own)
    lacks = list(_lacks(own, mapping))
    conflicts += _clashes(own, mapping, briefs, leads)
    name_additions(mapping, own)
    described = enumerate(zip(briefs, jobs, whys, strict=True), 1)
    references = [_reference(number, *each, leads) for number, each in described]
    page = page_giver(leads, briefs)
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
        sections=section_lines(SiteWording(page.site, closeness)) if page and page.site else [],
        starter=page and "starter/index.html",
        mapping=mapping,
        lacks=lacks,
        conflicts=conflicts,
        notes=["The project has more tokens than are read. The likeliest were kept."] * own.is_cut_short,
        gaps=[],
    )


def page_giver(leads: Sequence[Lead], briefs: Sequence[Brief]) -> Brief | None:
    """The site that gives the structure."""
    givers = (briefs[lead.reference - 1] for lead in leads if lead.aspect == "structure")
    return next((brief for brief in givers if brief.site), None)


def _reconciled(
    leads: Sequence[Lead], briefs: Sequence[Brief], own: ProjectTokens
) -> tuple[list[Match], list[Conflict]]:
    """Maps their roles to the project's tokens, and rewrites the leads' advice to agree with that and each other."""
    givers = {lead.aspect: briefs[lead.reference - 1] for lead in leads}
    closeness = briefs[0].closeness
    cited = {role for aspect, brief in givers.items() for role in roles_named(brief, aspect)}
    mapping = [match for aspect, brief in givers.items() for match in match_scales(aspect, brief, own)]
    is_mapped = closeness != "faithful" and any(color.role for color in own.colors)
    colored = givers.get("color")
    if colored and colored.site and not is_mapped:  # its own advice stands, whose dark scheme may have further roles
        cited |= set(dark_roles(colored.site))
    yours = by_role(match_colors(colored, own.colors, cited)[0]) if colored else {}
    sites = {number: brief for number, brief in enumerate(briefs, 1) if brief.site}
    painted = {number: in_your_colors(brief, yours) if is_mapped else brief for number, brief in sites.items()}
    for lead in (lead for lead in leads if lead.reference in sites):
        brief, in_yours = sites[lead.reference], painted[lead.reference]
        assert in_yours.site
        if lead.aspect == "components":
            keeps = {
                "keeps_type": givers.get("type") is brief,
                "keeps_colors": closeness == "faithful" and colored is brief,
            }
            lead.takes = component_takes(in_yours, SiteWording(in_yours.site, closeness, cited), **keeps)
        elif lead.aspect == "pictures" and givers.get("shape", brief) is not brief:
            lead.takes = picture_takes(brief)
        elif lead.aspect == "type":
            lead.takes = type_takes(in_yours, mapping)
        elif lead.aspect in ("shape", "motion"):
            lead.takes = [take.text for take in in_yours.take if take.aspect == lead.aspect]
        elif lead.aspect == "color" and is_mapped:
            placed = color_takes(brief, keeps_components=givers.get("components", brief) is brief)
            lead.takes = device_takes(in_yours, "color") + placed or lead.takes
    # Matched again, because wording the components may have cited more roles.
    colors, conflicts = match_colors(colored, own.colors, cited) if colored else ([], [])
    return colors + mapping, conflicts


def _reference(number: int, brief: Brief, job: str, why: str, leads: Sequence[Lead]) -> Reference:
    gives = [lead.aspect for lead in leads if lead.reference == number]
    return Reference(
        number=number,
        **{name: getattr(brief, name) for name in ("kind", "title", "source", "summary", "traits")},
        job=job,
        effects=brief.site.effects if brief.site else [],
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


def _clashes(
    own: ProjectTokens, mapping: Sequence[Match], briefs: Sequence[Brief], leads: Sequence[Lead]
) -> Iterator[Conflict]:
    matches, is_exact = {match.role: match for match in mapping}, briefs[0].closeness == "faithful"
    heading, body = matches.get("heading font"), matches.get("body font")
    site = next((briefs[lead.reference - 1].site for lead in leads if lead.aspect == "type"), None)
    face = site and SiteWording(site, "close").face(site.fonts.get("heading"))
    if heading and heading.token and face and heading.face_class not in (None, face.face_class):
        yield Conflict(
            text=f"Their headings are in {with_article(heading.theirs)}, and you have no face of that class.",
            fix="Keep yours, as the advice does, and take their sizes, weights and tracking.",
            tokens=[heading.token],
        )
    elif heading and body and heading.theirs != body.theirs and body.token and heading.value == body.value:
        yield Conflict(
            text=f"They pair two faces ({heading.theirs} over {body.theirs}), and you have one.",
            fix="Keep yours, and set headings apart by their weight and size.",
            tokens=[body.token],
        )
    if own.radii and (corners := matches.get("button corners")) and not corners.token:
        yield Conflict(
            text=f"Their buttons' corners are {corners.theirs}, which none of your radii is near.",
            fix="Change your radius once, so that the components that you already have follow."
            if is_exact
            else "Keep your own radius beside components that you already have, or change it once for all of them.",
            tokens=[own.radii[0].name],
        )
