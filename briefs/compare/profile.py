"""A reference as the values of its facets. What was not measured, or does not apply, is left out."""

from collections import Counter
from collections.abc import Iterable, Iterator
from statistics import median, median_low
from typing import Any

from ..models.brief import Findings
from ..models.color import Look
from ..models.repo import Repo
from ..models.site import Site
from ..models.still import Still
from ..models.still_layout import CSS_WEIGHTS
from ..models.video import Video
from ..site.terms import SiteWording, kind_of_face, sayable_family
from ..video.spans import joined, total_s
from ..writers import writers_of
from .facets import ROUNDEST_PX, Family

Profile = dict[str, Any]
_Values = Iterator[tuple[str, Any]]
_MOVES = {
    "static": "locked off",
    "handheld": "hand-held",
    "zoom_in": "push-ins",
    "zoom_out": "pull-outs",
    "roll": "rolls",
}


def profile_of(findings: Findings) -> Profile:
    values: list[tuple[str, Any]] = []
    if findings.video:
        whole = [stage for stage in findings.stages if all(gap.stage != stage for gap in findings.gaps)]
        values += _video(findings.video, ["shots"] if findings.picture and findings.video.shots else whole)
    values += _site(findings.site) if findings.site else ()
    values += _picture(findings.picture) if findings.picture else ()
    values += _repo(findings.repo) if findings.repo else ()
    values += writers_of(findings.kind).profile(findings)
    return {name: value for name, value in values if value is not None}


def _look(look: Look | None) -> _Values:
    if look:
        yield from {"lightness": look.brightness, "contrast": look.contrast}.items()
        yield from {"chroma": look.saturation, "warmth": look.warmth}.items()


def _shares(amounts: Iterable[tuple[str, float]]) -> dict[str, float] | None:
    totals: Counter[str] = Counter()
    for name, amount in amounts:
        totals.update({name: amount})
    return {name: amount / whole for name, amount in totals.items()} if (whole := sum(totals.values())) else None


def _video(video: Video, stages: list[str]) -> _Values:
    length_s = video.duration_s or 1
    yield from {"length": length_s, "palette": video.palette or None}.items()
    yield from _look(video.look)
    if video.frames:
        yield from {"shape": video.width / video.height, "frame rate": video.timecode_fps}.items()
    if pacing := video.pacing:
        yield from {"shot length": pacing.median_s, "first shot": video.shots[0].duration_s}.items()
        yield "shot spread", pacing.quartiles_s[1] / max(pacing.quartiles_s[0], 0.04) if len(video.shots) >= 6 else None
        yield "joins", _shares(("jump cut" if each.jump else each.type, 1) for each in video.transitions)
        moves = (move for shot in video.shots for move in shot.camera if move.move != "unknown")
        times_s = ((_MOVES.get(move.move) or f"{move.move.split('_')[0]}s", move.duration_s) for move in moves)
        yield "camera", _shares(times_s)
        yield "effects", sorted({effect.type.replace("_", " ") for effect in video.effects})
    yield "on beat", video.cuts_on_beat.share if video.cuts_on_beat and video.cuts_on_beat.cuts >= 5 else None
    if "words" in stages and video.frames:
        written = [line for line in video.words if line.role in ("title", "caption")]
        yield "titled", total_s(joined(sorted((line.start_s, line.end_s) for line in written), 0)) / length_s
        yield "title size", median(line.height_share for line in written) if written else None
    if "speech" in stages:
        yield "spoken", video.voice.share if video.voice else 0
        yield "speech pace", video.voice and video.voice.words_per_minute
    if "beats" in stages:
        yield from {"pulse": total_s(video.beats.pulses) / length_s, "tempo": video.beats.bpm}.items()
        yield "loudness", video.loudness and video.loudness.integrated_lufs


def _site(site: Site) -> _Values:
    terms, (width_px, height_px) = SiteWording(site, "close"), site.window_px
    entry, sections = site.pages[0], terms.sections
    yield from ((role, site.colors.get(role)) for role in ("primary", "background", "text"))
    yield from {"palette": site.scheme.palette or None, "pictured": site.scheme.picture_share}.items()
    roles = [section.role for section in entry.sections]
    yield from {"sections": roles or None, "roles": sorted(set(roles)), "screens": entry.height_px / height_px}.items()
    yield "hero", next((min(1, each.desktop.box[3] / height_px) for each in sections if each.role == "hero"), None)
    yield "breakpoints", site.breakpoints_px
    yield "scale", [round(step) for step in site.spacing.scale_px] or None
    if sections:
        yield "content width", median(section.desktop.container_px for section in sections) / width_px
        yield "centred", sum(section.desktop.align == "center" for section in sections) / len(sections)
        padded = [section for section in sections if section.role != "hero"] or sections
        yield "padding", median_low(section.desktop.padding_top_px for section in padded)
    if grids := [items for section in sections for items in section.items if items.columns > 1]:
        yield "columns", median_low(each.columns for each in grids)
        yield "gaps", median_low(each.gap_px for each in grids)
    yield from _site_type(terms)
    if button := next((each for each in site.components if each.kind == "button"), None):
        yield from {"radius": min(button.radius_px, ROUNDEST_PX), "button height": button.height_px}.items()
    yield "shadow", max((layer.blur_px for shadow in site.spacing.shadows[:1] for layer in shadow.layers), default=0)
    yield "triggers", sorted({motion.trigger for motion in site.motion})
    for name, triggers in (("hover time", ("hover",)), ("reveal time", ("load", "scroll"))):
        times_ms = [
            each.duration_ms for each in site.motion if each.trigger in triggers and each.duration_ms and not each.loops
        ]
        yield name, median_low(times_ms) if times_ms else None
    yield "headline words", next((slot.words for slot in site.slots if slot.slot == "headline"), None)


def _site_type(terms: SiteWording) -> _Values:
    for role in ("heading", "body"):
        if face := terms.face(terms.site.fonts.get(role)):
            shown = sayable_family(face) or f"an unlisted {kind_of_face(face)}"
            yield f"{role} font", Family(face.family.casefold(), shown)
            yield f"{role} font kind", (face.face_class, kind_of_face(face))
    body, largest = terms.style("body"), terms.style("display", "h1", "h2", "h3")
    if body:
        yield from {"body size": body.size_px, "line height": body.line_height_px / body.size_px}.items()
    if body and largest:
        yield from {"type contrast": largest.size_px / body.size_px, "heading weight": largest.weight}.items()
        yield "heading case", "capitals" if largest.uppercase else "mixed case"


def _picture(still: Still) -> _Values:
    yield "palette", still.palette or None
    if still.genre != "screenshot":
        yield "shape", still.width / still.height
        yield from _look(still.look)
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


def _repo(repo: Repo) -> _Values:
    known = [each for each in repo.stack if each.purpose]
    yield "languages", _shares((language.name, language.share) for language in repo.languages)
    yield "technologies", [*dict.fromkeys(each.name for each in known)]
    yield "purposes", [*dict.fromkeys(each.purpose for each in known)]
    yield "folders", [*dict.fromkeys(folder.role for folder in repo.folders if folder.role)]
    yield from {"commands": [purpose for purpose, stated in repo.commands if stated], "tested": repo.test_share}.items()
    colors = reversed(repo.tokens.colors if repo.tokens else [])  # the first of a role wins
    yield from ((color.role, color.hex) for color in colors if color.role in ("primary", "background", "text"))
