"""What a lone person wears and stands before, and how cards, buttons and a progress bar are drawn."""

from ...advice import Advice
from ...color_words import Tint
from ...look_words import CARD_DEVICES, CARD_EDGES, card_words
from ...models.styling import CardFeature, LonePerson, Styling
from ...models.video import Video
from ...phrasing import listed, percent, with_article
from .imagery import named_shares
from .terms import shown_at

_WORN_SHARE = 0.6  # of the person's time
_STAYS_SHARE = 0.75  # below it, with no one colour, they may be passers-by in a montage
_MUCH_HEADROOM, _LITTLE_HEADROOM = 0.33, 0.04
_PLAIN_IN_ONE_STILL: set[CardFeature] = {"rounded", "hard_shadow"}
_RECORDED_DEVICES: dict[CardFeature, str] = {
    "tilted": "Tilt the recorded window in 3D perspective, rather than square to the frame."
}


def advise(video: Video, advice: Advice) -> None:
    if not (styling := video.styling):
        return
    if styling.person:
        _person(video, styling.person, advice)
    _cards(video, styling, advice)
    if wallpaper := styling.wallpaper:
        colors = listed([*dict.fromkeys(Tint.of(color).shade for color in wallpaper.colors)])
        text = f"Their window floats on a colourful wallpaper or gradient of {colors}. Leave one showing round yours."
        advice.take("content", text, shown_at(video, [wallpaper.time_s]))
    if bar := styling.progress_bar:
        text = f"Run a thin {_color(bar.color)} progress bar along the {bar.edge} edge, filling as the clip plays."
        advice.take("content", text, shown_at(video, [(video.studied.start_s + video.studied.end_s) / 2]))
    if styling.end_button:
        text = f"End on one {_color(styling.end_button)} call-to-action button, under the closing copy."
        advice.take("content", text, shown_at(video, [video.shots[-1].start_s]))


def _color(hex_color: str) -> str:
    """Cloth and walls are called by plainer names than a palette's."""
    tint = Tint.of(hex_color)
    if tint.lightness < 0.14 and tint.chroma < 0.05:
        return "black"
    if tint.name == "coral" or (tint.chroma > 0.44 and tint.hue_name in ("orange", "yellow")):
        return "coral" if tint.name == "coral" else tint.hue_name
    return "beige" if tint.shade == "tan" and tint.lightness > 0.58 else tint.shade


def _person(video: Video, person: LonePerson, advice: Advice) -> None:
    evidence = shown_at(video, person.times_s[:: 1 + len(person.times_s) // 3])
    worn = [name for name, share in named_shares(video, "wardrobe").items() if share >= _WORN_SHARE * person.share]
    extras = [name for name in worn if name in ("glasses", "a cap or hat")]
    garment = next((name.removeprefix("a ") for name in worn if name not in extras), "")
    if person.wears or garment:
        color = _color(person.wears) if person.wears else ""
        extras.insert(0, with_article(f"{color} {garment or 'top'}".strip()))
    if extras and (person.wears or person.share >= _STAYS_SHARE):
        advice.take("content", f"Plan the wardrobe: their person on screen wears {listed(extras)}.", evidence)
    lightness = 0.5 if person.backdrop_lightness is None else person.backdrop_lightness
    if person.backdrop:
        behind = f"{'plain' if person.is_backdrop_plain else 'mostly'} {_color(person.backdrop)}"
    else:
        behind = "dark" if lightness < 0.2 else "bright" if lightness > 0.7 else ""
    if behind:
        advice.take("content", f"Place the person against a {behind} background.", evidence)
    if person.headroom is not None and not _LITTLE_HEADROOM < person.headroom < _MUCH_HEADROOM:
        text = f"Leave much headroom: about {percent(round(person.headroom, 1))} of the frame's height."
        is_tight = person.headroom <= _LITTLE_HEADROOM
        advice.take("content", "Frame the person tightly, with almost no headroom." if is_tight else text, evidence)


def _cards(video: Video, styling: Styling, advice: Advice) -> None:
    seen: dict[CardFeature, list[float]] = {
        each.feature: each.times_s
        for each in styling.cards
        if len(each.times_s) > 1 or each.feature in _PLAIN_IN_ONE_STILL
    }
    if text := card_words(seen, styling.card_color and _color(styling.card_color)):
        looks = [times_s for feature, times_s in seen.items() if feature in CARD_EDGES or feature == "rounded"]
        advice.take("content", text, shown_at(video, max(looks, key=len)))
    for feature, text in (CARD_DEVICES | (_RECORDED_DEVICES if video.medium == "screen" else {})).items():
        if feature in seen:
            advice.take("content", text, shown_at(video, seen[feature]))
