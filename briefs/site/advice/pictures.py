"""What the pictures are, how much of the page they cover, and how they are treated and framed."""

from collections import Counter, defaultdict

from ...advice import Advice
from ...color_math import distance
from ...models.site import Site
from ...models.site_effects import SitePicture, Treatment
from ...phrasing import counted, listed, px, sentence
from ..color_names import color_name
from ..terms import SiteWording

_PICTURE_LED_SHARE = 0.25
_MAX_TREATMENTS, _MAX_GROUPS = 2, 3
_LARGE_PX = 560
_ODD_FRAMES: tuple[Treatment, ...] = ("cut_out", "pill", "circle", "shaped", "overlapping", "staggered")
_PLAIN_TREATMENTS: set[Treatment] = {"washed_out", "dark", "greyscale", "circle", "pill", "cut_out"}
_CUT_OUT = "cut out, floating with no frame"
_KINDS = {
    "photograph": "photographs", "render": "3D renders", "illustration": "illustrations",
    "interface": "interface screenshots", "diagram": "diagrams",
}  # fmt: skip
_MEDIA = {
    "picture": "pictures", "video": "video", "canvas": "canvas graphics", "drawing": "flat vector shapes and drawings",
    "mock_up": "interface mock-ups built from elements",
}  # fmt: skip
_TONES: dict[Treatment, str] = {
    "washed_out": "washed-out", "dark": "dark", "greyscale": "black-and-white", "vivid": "vivid", "warm": "warm",
    "cut_out": "cut-out",
}  # fmt: skip
_FRAMES: dict[Treatment, str] = {
    "full_bleed": "edge to edge", "behind_text": "behind the text", "circle": "in circles",
    "pill": "in pill-shaped frames", "shaped": "cut into shapes", "rounded": "with rounded corners",
    "bordered": "with a thin outline", "shadowed": "on a shadow", "blended": "blended into the background",
    "overlapping": "overlapping one another", "staggered": "in a staggered layout",
}  # fmt: skip


def advise(terms: SiteWording, advice: Advice) -> None:
    site = terms.site
    groups, share = _groups(site), site.scheme.picture_share
    for group in groups[:_MAX_GROUPS]:
        width_px, height_px = group[0].box[2:]
        is_opening = any(picture.box[1] < 0.8 * site.window_px[1] for picture in group)
        size = "" if advice.loose else f", up to {width_px}×{px(height_px)}"
        where = ", starting in the hero" if is_opening and len(group) > 1 else ", in the hero" * is_opening
        evidence = f"{counted(len(group), 'picture')}, {group[0].selector}"
        own = (each.hue for each in group if each.hue and distance(each.hue, site.colors["background"]) > 15)
        hues = [*dict.fromkeys(map(color_name, own))]
        is_drawn = all(picture.kind != "photograph" for picture in group)
        theirs = f" The colour in theirs is mostly {listed(hues[:2])}." if is_drawn and 0 < len(hues) <= 2 else ""
        advice.take("pictures", f"Show {_described(group)}{where}{size}.{theirs}", evidence)
    if odd := _odd_frames(site, " ".join(map(_described, groups[:_MAX_GROUPS]))):
        advice.take("pictures", f"Set some pictures {listed([*odd])}.", next(iter(odd.values())).selector)
    if sure := _sure_group(site):
        cover = " take up much of the page" * _is_led(site, sure)
        theirs = _described(sure, is_headline=True) + cover
        is_usual = theirs.removeprefix("large ").removeprefix("dark ") == _KINDS["photograph"]
        advice.trait("pictures", 0.45 if is_usual else min(0.86, 0.7 + share / 2), sentence(theirs))
    elif _is_led(site, site.imagery):
        advice.trait("pictures", min(0.7, 0.3 + share), "Pictures take up much of the page.")
    treated = {
        section.picture_treatment: section
        for section in reversed(terms.sections)
        if section.picture_treatment and section.role != "logos"
    }
    if shown := sorted(treated.values(), key=lambda section: section.desktop.box[1])[:_MAX_TREATMENTS]:
        said = "; ".join(f"{section.role} ({section.picture_treatment})" for section in shown)
        advice.take("pictures", f"Frame your own pictures alike: {said}.", shown[0].selector)
    elif share < 0.01 and not groups:
        advice.take(
            "pictures", "Use no photographs or illustrations: let type and colour carry it.", "under 1% of the area"
        )
        advice.trait("pictures", 0.5, "No large pictures: type and colour carry the page.")


def lead(terms: SiteWording) -> str:
    """Names the page's main pictures for its summary. Empty where that is unsure."""
    return _noun(group, is_headline=True) if (group := _sure_group(terms.site)) else ""


def one_picture(picture: SitePicture) -> str:
    """As in "cut-out 3D render (characters)". Empty where nothing is known of it."""
    if not picture.kind and "cut_out" not in picture.treatments:
        return ""
    tones = [_TONES[name] for name in ("greyscale", "cut_out") if name in picture.treatments]
    noun = _KINDS[picture.kind].removesuffix("s") if picture.kind else "picture"
    return " ".join([*tones, noun]) + f" ({picture.subject})" * bool(picture.subject)


def _is_led(site: Site, pictures: list[SitePicture]) -> bool:
    area = sum(picture.box[2] * picture.box[3] for picture in pictures)
    return min(site.scheme.picture_share, area / site.window_px[0] / site.pages[0].height_px) >= _PICTURE_LED_SHARE


def _odd_frames(site: Site, said: str) -> dict[str, SitePicture]:
    """Framings that a single picture is enough to be remembered by, and that have not been said."""
    found: dict[str, SitePicture] = {}
    pictures = [picture for picture in site.imagery if picture.kind not in ("diagram", "interface")]
    for name in _ODD_FRAMES:
        picture = next((picture for picture in pictures if name in picture.treatments), None)
        if picture and (_TONES | _FRAMES)[name] not in said:
            is_opening = picture.box[1] < 0.8 * site.window_px[1]
            if name != "cut_out" or picture.kind or is_opening:  # a logo has no edges either
                found[_FRAMES.get(name, _CUT_OUT) + " (as in the hero)" * is_opening] = picture
    return found


def _groups(site: Site) -> list[list[SitePicture]]:
    """By kind, with backdrops apart, the most prominent first. One that was not named goes with one of its size."""
    by_size = {picture.box[2:]: picture.kind for picture in site.imagery if picture.kind}
    groups: dict[object, list[SitePicture]] = defaultdict(list)
    for picture in site.imagery:
        kind = picture.kind or by_size.get(picture.box[2:])
        name = picture.medium if picture.medium in ("video", "mock_up") or not kind else kind
        groups[name, "full_bleed" in picture.treatments].append(picture)
    if len(groups) > 1 and any(picture.kind for picture in site.imagery):
        groups.pop(("picture", False), None)
    return [group for group in groups.values() if group]


def _sure_group(site: Site) -> list[SitePicture]:
    """The first whose kind two pictures agree on, or one whose subject is known too, if it is no minor part."""
    areas = [(group, sum(picture.box[2] * picture.box[3] for picture in group)) for group in _groups(site)]
    for group, area in areas[:2]:
        named = [picture for picture in group if picture.kind]
        alike = sum(picture.kind == named[0].kind for picture in site.imagery) if named else 0
        # Any picture with words in it passes for an interface, so that needs its subject.
        is_known = (alike >= 2 and named[0].kind != "interface") or bool(named and named[0].subject)
        if is_known and group[0].medium != "video" and area >= 0.25 * site.window_px[0] * site.window_px[1]:
            return group
    return []


def _noun(group: list[SitePicture], *, is_headline: bool) -> str:
    """A headline names what is shown only if two pictures agree on it."""
    first = next((picture for picture in group if picture.kind), group[0])
    counts = Counter(picture.subject for picture in group if picture.subject and picture.kind == first.kind)
    is_lone_style = first.kind in ("interface", "illustration") and sum(bool(one.kind) for one in group) == 1
    least = 2 if is_headline and not is_lone_style else 1
    subjects = listed([subject for subject, count in counts.most_common(2) if count >= least])
    if first.medium == "video":
        return "video" + f" of {subjects}" * (first.kind in ("photograph", "render") and bool(subjects))
    if first.medium == "mock_up" or not first.kind:
        return _MEDIA[first.medium]
    if first.kind == "interface" and subjects:
        return f"{subjects} screenshots and mock-ups"
    if first.kind == "illustration" and subjects:
        return f"{subjects} illustrations"
    return _KINDS[first.kind] + f" of {subjects}" * bool(subjects)


def _described(group: list[SitePicture], *, is_headline: bool = False) -> str:
    """With the treatments that most of their area has."""
    areas: Counter[Treatment] = Counter()
    for picture in group:
        areas.update(dict.fromkeys(picture.treatments, picture.box[2] * picture.box[3]))
    whole = sum(picture.box[2] * picture.box[3] for picture in group)
    usual = {treatment for treatment, area in areas.items() if area > 0.5 * whole}
    usual |= {name for name in ("staggered", "overlapping") if areas[name] > 0.3 * whole}
    if group[0].medium in ("mock_up", "drawing") or any(one.kind in ("interface", "diagram") for one in group):
        usual -= {"washed_out", "greyscale", "warm", "vivid", "cut_out"}
    if is_headline:  # only what nearly all of them have, and is plain to see
        usual = {name for name in _PLAIN_TREATMENTS if name in usual and areas[name] > 0.75 * whole}
    is_large = group[0].box[2] >= _LARGE_PX and (is_headline or "full_bleed" not in usual)
    before = ["large"] * is_large + [words for name, words in _TONES.items() if name in usual]
    after = [words for name, words in _FRAMES.items() if name in usual]
    return (" " if is_headline else ", ").join([" ".join([*before, _noun(group, is_headline=is_headline)]), *after])
