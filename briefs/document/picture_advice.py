"""Advice on a document's pictures."""

from collections import Counter

from ..advice import Advice
from ..models.document import PictureTreatment, PlacedPicture
from ..phrasing import listed, sentence
from .wording import Wording, pages_at

_KINDS = {
    "photograph": "photographs", "render": "3D renders", "illustration": "illustrations",
    "interface": "screenshots of an interface", "diagram": "diagrams",
}  # fmt: skip
_TONES: dict[PictureTreatment, str] = {"washed_out": "washed-out", "dark": "dark", "greyscale": "black-and-white"}
_FRAMES: dict[PictureTreatment, tuple[str, str]] = {  # how they are, and what to do
    "full_bleed": ("fill the whole {}", "Let pictures fill the whole {}"),
    "bleeds": ("run off the {}'s edges", "Run pictures off two or three edges of the {}"),
    "circle": ("are cut to circles", "Cut pictures to circles"),
    "rounded": ("have rounded corners", "Round the pictures' corners"),
}


def advise_on_pictures(terms: Wording, advice: Advice) -> None:
    placed = terms.document.placed
    for kind, noun in _KINDS.items():
        if len(pages := _pages([picture for picture in placed if picture.kind == kind])) >= 2:
            advice.take("pictures", f"Use {noun} of your own where they have theirs.", pages_at(pages))
    for treatment, (how, action) in _FRAMES.items():
        own = [picture for picture in placed if treatment in picture.treatments]
        if len(pages := _pages(own)) < 2:
            continue
        tone = next((word for tone, word in _TONES.items() if _mostly(own, tone)), "")
        is_behind = _mostly(own, "behind_text")
        extra = listed([*[f"keep them {tone}"] * bool(tone), *["set the text over them"] * is_behind])
        advice.take("pictures", action.format(terms.noun) + f"; {extra}" * bool(extra) + ".", pages_at(pages))
        if len(pages) < 3 and terms.share_of(pages) < 0.3:
            continue
        kind, count = Counter(picture.kind for picture in own).most_common(1)[0]
        noun = _KINDS[kind] if kind and count > len(own) / 2 else "pictures"
        text = f"{tone} {noun} {how.format(terms.noun)}{' behind the text' * is_behind} on {terms.how_many(pages)}"
        advice.trait(
            "pictures",
            0.36 + 0.15 * bool(tone) + 0.1 * is_behind + 0.6 * terms.share_of(pages),
            sentence(text.strip())[:-1],
        )
    drawn = [page.number for page in terms.read if page.role in ("picture", "text_and_picture")]
    is_bare = sum(picture.share for picture in placed) < 0.02 * len(terms.read)
    if (
        len(drawn) >= 3
        and is_bare
        and terms.is_all_read
        and not any(style.is_estimated for style in terms.document.styles)
    ):
        advice.take("pictures", "Draw the artwork as vector shapes, and use no large photographs.", pages_at(drawn))
        advice.trait(
            "pictures",
            0.35 + 0.4 * terms.share_of(drawn),
            f"Vector artwork in place of photographs, on {terms.how_many(drawn)}",
        )


def _pages(pictures: list[PlacedPicture]) -> list[int]:
    return sorted({picture.page for picture in pictures})


def _mostly(pictures: list[PlacedPicture], treatment: PictureTreatment) -> bool:
    return sum(treatment in picture.treatments for picture in pictures) > 0.6 * len(pictures)
