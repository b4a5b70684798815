"""A reference's colour roles in the project's own colours, and where that goes wrong."""

from collections.abc import Iterator, Sequence

from ..color_math import (
    AA_CONTRAST,
    COLORED_CHROMA,
    contrast,
    distance,
    kind_of_color,
    luminance,
    oklch,
    readable_on,
    with_luminance,
)
from ..models.brief import Brief
from ..models.direction import Conflict, FailingPair, Match
from ..models.repo import ProjectColor
from ..phrasing import listed
from ..site.terms import BACKGROUND_ROLES, SiteWording, area_of, token_name
from .leads import colors_of, is_dark

_ROLES = (
    "background", "surface", "text", "heading", "muted", "border",
    "primary", "on_primary", "secondary", "link", "inverse", "on_inverse",
)  # fmt: skip
_STANDS_IN = {"heading": "text", "link": "primary", "inverse": "text", "on_inverse": "background"}
_TONES = ("surface", "border", "muted", "text")
_USUAL_PAIRS = (
    *((ink, behind) for ink in ("text", "heading", "muted", "link") for behind in ("background", "surface")),
    ("on_primary", "primary"),
    ("on_inverse", "inverse"),
)
_COMPONENTS = ("buttons", "cards", "inputs")
_SAME_DISTANCE = 1.0
_QUIET_DISTANCE = 8  # a second background, and not yet a band of colour


def match_colors(brief: Brief, own: Sequence[ProjectColor], cited: set[str]) -> tuple[list[Match], list[Conflict]]:
    """Maps their colour roles to the project's. `cited` are the roles in the advice, some of which they may lack."""
    theirs = {role: value for role, value in colors_of(brief).items() if role in _ROLES}
    named = {color.role: color for color in reversed(own) if color.role}
    wanted = {*theirs, *cited, "background", "text", "primary", "on_primary"} | ({"muted"} & named.keys())
    has_dark, is_exact = any(color.dark_hex for color in own), brief.closeness == "faithful"
    their_dark = brief.site.dark_scheme.by_role if brief.site and brief.site.dark_scheme else {}
    if brief.repo and brief.repo.tokens:
        their_dark = {each.role: each.dark_hex for each in brief.repo.tokens.colors if each.role and each.dark_hex}
    matches: dict[str, Match] = {}
    conflicts: list[Conflict] = []
    for role in filter(wanted.__contains__, _ROLES):
        shade = theirs.get(role)
        shown = (shade if is_exact else kind_of_color(shade)) if shade else ""
        match = matches[role] = Match(aspect="color", role=token_name(role), theirs=shown, action="choose")
        token = named.get(role)
        if is_exact and shade:
            match.token, match.action = (token.name, "change") if token else (None, "add")
            match.value, match.dark_value = shade, their_dark.get(role) or (token and token.dark_hex)
            continue
        if role == "surface" and token and (behind := named.get("background")) and _is_alike(token, behind):
            quiet = _second_background(own, behind)
            conflicts.append(
                Conflict(
                    text="The direction needs a second background, but your `surface` and `background` are the same.",
                    fix=f"Use {quiet.hex}, which you already have." if quiet else "Add the `surface` that is mapped.",
                    tokens=[each.name for each in (token, behind, quiet) if each],
                )
            )
            token = quiet
        elif not token:
            twins = [ink for ink in ("text", "muted") if role == "link" and shade and theirs.get(ink) == shade]
            token = named.get(twins[0] if twins else _STANDS_IN.get(role, ""))
        if token:
            match.token, match.action = token.name, "keep" if token.role == role else "reuse"
            match.value, match.dark_value = token.hex, (token.dark_hex or token.hex) if has_dark else None
        else:
            match.value, match.dark_value = (_derived(role, theirs, _scheme(matches, dark)) for dark in (False, True))
            match.action = "add" if match.value else "choose"
    if not is_exact:
        conflicts += _differences(theirs, named)
    return list(matches.values()), [*_failing_pairs(brief, matches), *conflicts]


def by_role(mapping: Sequence[Match]) -> dict[str, str]:
    """The colours that the work will have."""
    return {match.role.replace("-", "_"): match.value for match in mapping if match.aspect == "color" and match.value}


def color_takes(brief: Brief, *, keeps_components: bool) -> list[str]:
    """Says where each role goes, without the shades that the project's own colours replace."""
    takes: list[str] = []
    for use in brief.site.scheme.uses if brief.site else ():
        places = [each for each in use.used_for if keeps_components or use.role == "primary" or each not in _COMPONENTS]
        if places and use.role in BACKGROUND_ROLES:
            verb = "Draw lines in `border` on" if use.role == "border" else f"Use `{use.role}` for"
            area = f": {area_of(use)} of the area" if use.share >= 0.001 and use.role != "border" else ""
            takes.append(f"{verb} {listed(places[:3])}{area}.")
    return takes


def _is_alike(one: ProjectColor, other: ProjectColor) -> bool:
    return distance(one.hex, other.hex) < _SAME_DISTANCE


def _second_background(own: Sequence[ProjectColor], behind: ProjectColor) -> ProjectColor | None:
    def apart(color: ProjectColor) -> tuple[float, float]:
        return distance(color.hex, behind.hex), distance(color.dark_hex or color.hex, behind.dark_hex or behind.hex)

    quiet = [each for each in own if not each.role and all(_SAME_DISTANCE <= d < _QUIET_DISTANCE for d in apart(each))]
    return min(quiet, key=apart, default=None)


def _scheme(matches: dict[str, Match], dark: bool) -> dict[str, str]:
    return {role: value for role, match in matches.items() if (value := match.dark_value if dark else match.value)}


def _derived(role: str, theirs: dict[str, str], yours: dict[str, str]) -> str | None:
    """A tone of the project's own hue that stands out from its background as theirs does from theirs."""
    if role == "on_primary" and "primary" in yours:
        return max("#ffffff", "#000000", key=lambda ink: contrast(ink, yours["primary"]))
    if role not in _TONES or not (behind := yours.get("background")):
        return None
    ratio = contrast(theirs[role], theirs["background"]) if {role, "background"} <= theirs.keys() else 1
    ratio, base = max(ratio, 1.06), luminance(behind) + 0.05  # any less cannot be seen
    wanted = (base * ratio if is_dark(behind) else base / ratio) - 0.05
    is_ink = role in ("muted", "text")
    tone = with_luminance(yours.get("text", behind) if is_ink else behind, min(max(wanted, 0.001), 1))
    return readable_on(yours.get("surface", behind), readable_on(behind, tone)) if is_ink else tone


def _differences(theirs: dict[str, str], own: dict[str, ProjectColor]) -> Iterator[Conflict]:
    for role in ("primary", "secondary"):
        if (
            role in theirs.keys() & own.keys()
            and oklch(own[role].hex).chroma < COLORED_CHROMA <= oklch(theirs[role]).chroma
        ):
            yield Conflict(
                text=f"Their `{role}` draws the eye by its hue, and yours is {kind_of_color(own[role].hex)}.",
                fix="Keep yours, and let a solid fill, size and underlines do that work. "
                f"Or add one accent of your own, near OKLCH lightness {oklch(theirs[role]).lightness:.2f}.",
                tokens=[own[role].name],
            )
            break
    if (behind := own.get("background")) and is_dark(behind.hex) != is_dark(theirs.get("background", behind.hex)):
        yield Conflict(
            text="One of the two pages is dark and the other light.",
            fix="Keep your background. Take their proportions and contrasts, but not how light or dark they are.",
            tokens=[behind.name],
        )


def _pairs(brief: Brief) -> list[tuple[str, str]]:
    """The usual ones, and those that the reference really paints."""
    pairs = list(_USUAL_PAIRS)
    if brief.site:
        terms = SiteWording(brief.site, brief.closeness)
        for pair in brief.site.scheme.pairs:
            ink, behind = terms.role_of(pair.text, ink=True), terms.role_of(pair.background, ink=False)
            if ink in ("primary", "secondary") and behind in ("background", "surface"):
                pairs.append((ink, behind))
    return list(dict.fromkeys(pairs))


def _failing_pairs(brief: Brief, matches: dict[str, Match]) -> Iterator[Conflict]:
    """One conflict for each ink in each scheme, on the worst of its backgrounds, so that one fix serves them all."""
    pairs = _pairs(brief)
    for dark in (False, True):
        colors, said = _scheme(matches, dark), set[tuple[str, str]]()
        for ink in dict.fromkeys(ink for ink, _ in pairs if ink in colors):
            ratios = {on: contrast(colors[ink], colors[on]) for each, on in pairs if each == ink and on in colors}
            behind = min(ratios, key=ratios.__getitem__, default=None)
            if behind is None or ratios[behind] >= AA_CONTRAST or (colors[ink], colors[behind]) in said:
                continue
            text, background = colors[ink], colors[behind]
            said.add((text, background))
            fixed = readable_on(background, text)
            yield Conflict(
                text=f"{'In the dark scheme, ' * dark}`{token_name(ink)}` ({text}) on `{token_name(behind)}` "
                f"({background}) is {int(100 * ratios[behind]) / 100:g}:1, under the {AA_CONTRAST}:1 of WCAG AA.",
                fix=f"Set that text in {fixed}, which gives {contrast(fixed, background):.1f}:1.",
                tokens=[name for role in (ink, behind) if (name := matches[role].token)],
                pair=FailingPair(
                    text=text, background=background, contrast=ratios[behind], fixed_text=fixed, dark=dark
                ),
            )
