"""The advice rules for any picture: its format, animation and ownership, and the order of the rest."""

from collections import Counter

from ..advice import Advice
from ..color_words import Tint
from ..models.brief import Boundary
from ..models.still import Still
from ..models.video import Video
from ..phrasing import counted, listed, percent, seconds, shape_words
from . import (
    arrangement_advice,
    color_advice,
    composition_advice,
    content_advice,
    layout_advice,
    light_advice,
    type_advice,
)

_MAX_QUOTES = 4


def advise_on_picture(still: Still, advice: Advice) -> str:
    """Gives a picture's advice its takes, traits and boundaries, and returns the summary."""
    shape = shape_words(still.width / still.height)
    _format(still, shape, advice)
    content_advice.advise(still, advice)
    color_advice.advise(still, advice)
    light_advice.advise(still, advice)
    if still.arrangement:
        arrangement_advice.advise(still, still.arrangement, advice)
    if still.composition and len(still.palette) > 1:
        composition_advice.advise(still, still.composition, advice)
    if still.layout and still.genre == "screenshot":
        layout_advice.advise(still, still.layout, advice)
    type_advice.advise(still, advice)
    if video := advice.findings.video:
        _animation(video, advice)
    _ownership(still, advice)
    return _summary(still, is_animated=bool(video))


def _summary(still: Still, *, is_animated: bool) -> str:
    text, subject = content_advice.kind_words(still), content_advice.subject_words(still, content_advice.SURE)
    if still.genre == "photograph" and subject and subject not in text:
        text += f" showing {subject}"
    parts = text, "animated" * is_animated, f"{still.width}×{still.height}", color_advice.summary_words(still)
    text = ", ".join(filter(None, parts))
    return f"{text[0].upper()}{text[1:]}."


def _format(still: Still, shape: str, advice: Advice) -> None:
    if still.layout and still.genre == "screenshot":
        text = f"Design for a window {round(still.width / still.layout.scale)} px wide"
    else:
        text = f"Compose for a {shape} frame" + f" of {still.width}×{still.height}" * advice.exact
    share = percent(still.transparent_share)
    clear = f", and leave {share} of it transparent" if still.transparent_share >= 0.01 else ""
    advice.take("format", f"{text}{clear}.", f"{still.width}×{still.height} {still.format}")
    advice.trait("format", 0.05, f"A {shape} frame.")
    if still.border:
        text = f"Frame it with an even {Tint.of(still.border).shade} border on all four sides."
        advice.take("format", text, still.preview)
    if clear:
        advice.trait("format", 0.5, f"Cut out: {share} of it is transparent.")


def _animation(video: Video, advice: Advice) -> None:
    length = f"{counted(video.frames, 'frame')} over {seconds(video.duration_s)}"
    step = f", about {1000 * video.duration_s / video.frames:.0f} ms each" if video.frames else ""
    advice.take("motion", f"Animate it in {length}{step}.", "its own frame times")
    advice.trait("motion", 0.8, f"Animated: {length}.")
    if video.pacing and video.transitions:
        joins = [counted(count, name) for name, count in Counter(each.type for each in video.transitions).most_common()]
        text = f"Change the picture about every {seconds(video.pacing.median_s)}, with {listed(joins)}."
        advice.take("motion", text, "the shot list")
    if any(effect.type == "strobe" for effect in video.effects):
        advice.warnings.append("It flashes more than three times a second, which can cause seizures. Do not copy that.")


def _ownership(still: Still, advice: Advice) -> None:
    advice.theirs.append(
        Boundary(text="The picture itself, with the people, products and logos in it. Its copies here are for study.")
    )
    if still.words:
        largest = sorted(still.words, key=lambda word: -word.height_share)[:_MAX_QUOTES]
        text = "Its wording, and its typefaces unless you license them."
        advice.theirs.append(Boundary(text=text, quotes=[word.text for word in largest]))
    advice.yours.append(Boundary(text=f"Your subject{' and wording' * bool(still.words)}: yours to make or license."))
    brand = "Your brand. Where a colour above conflicts with it, yours wins."
    own = (
        "Your own hues and typefaces. The exports hold the picture's: replace their `--color-*` and `--font-*` tokens."
    )
    advice.yours.append(Boundary(text=brand if advice.exact else own))
