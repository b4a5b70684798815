"""A reference as the values of its facets. What was not measured, or does not apply, is left out."""

from statistics import median_low
from typing import Any

from ..models.base import Span
from ..models.brief import Findings
from ..models.repo import Repo
from ..models.still import Still
from ..models.still_layout import CSS_WEIGHTS
from ..writers import writers_of
from .clip_values import clip_values
from .page_values import page_values
from .values import LIGHT_WORDS, MEDIUM_WORDS, SUBJECT_WORDS, Values, look_values, matched_face_values, shares_of
from .wording import ROUNDEST_PX

Profile = dict[str, Any]


def profile_of(findings: Findings, span: Span | None = None) -> Profile:
    """`span` keeps to a stretch of a clip."""
    values: list[tuple[str, Any]] = []
    if video := findings.video:
        whole = [stage for stage in findings.stages if all(gap.stage != stage for gap in findings.gaps)]
        values += clip_values(video, ["shots"] if findings.picture and video.shots else whole, span)
    values += page_values(findings.site) if findings.site else ()
    values += _picture(findings.picture) if findings.picture else ()
    values += _repo(findings.repo) if findings.repo else ()
    values += writers_of(findings.kind).profile(findings)
    return {name: value for name, value in values if value is not None}


def _picture(still: Still) -> Values:
    yield "palette", still.palette or None
    if still.genre != "screenshot":
        yield "shape", still.width / still.height
        yield from look_values(still.look)
        yield "medium", still.medium and {MEDIUM_WORDS[still.medium]: 1}
        yield "subjects", still.subject and {SUBJECT_WORDS[still.subject]: 1}
        yield "light", sorted(LIGHT_WORDS[quality] for quality in still.lighting) if still.strips else None
    if still.genre != "photograph":
        for role, name in (("headline", "heading"), ("text", "body")):
            yield from matched_face_values(
                name, next((one.font for one in still.text_styles if one.role == role), None)
            )
    if seen := still.composition:
        yield from {"empty": seen.empty_share, "depth": seen.depth, "symmetry": seen.symmetry}.items()
        yield "subject across", seen.subject and (seen.subject[0] + seen.subject[2] / 2) / still.width
    if not (layout := still.layout):
        return
    yield from ((role, still.colors.get(role)) for role in ("primary", "background", "text"))
    yield "content width", 1 - sum(layout.margins_px) / still.width
    if bands := [band for band in layout.bands if band.padding_px != (0, 0)]:
        yield "centred", sum(band.align == "center" for band in bands) / len(bands)
        yield "padding", median_low(band.padding_px[0] for band in bands) / layout.scale
    if button := next((each for each in layout.shapes if each.kind == "button"), None):
        yield "radius", min(button.radius_px / layout.scale, ROUNDEST_PX)
    if body := next((level for level in layout.levels if level.role == "body"), None):
        largest = layout.levels[0]
        yield "type contrast", largest.size_px / body.size_px
        yield "heading weight", CSS_WEIGHTS[largest.weight]
        yield "heading case", "capitals" if largest.uppercase else "mixed case"
        yield "body size", body.size_px / layout.scale if still.genre == "screenshot" else None


def _repo(repo: Repo) -> Values:
    known = [each for each in repo.stack if each.purpose]
    yield "languages", shares_of((language.name, language.share) for language in repo.languages)
    yield "technologies", [*dict.fromkeys(each.name for each in known)]
    yield "purposes", [*dict.fromkeys(each.purpose for each in known)]
    yield "folders", [*dict.fromkeys(folder.role for folder in repo.folders if folder.role)]
    yield from {"commands": [purpose for purpose, stated in repo.commands if stated], "tested": repo.test_share}.items()
    colors = reversed(repo.tokens.colors if repo.tokens else [])  # the first of a role wins
    yield from ((color.role, color.hex) for color in colors if color.role in ("primary", "background", "text"))
