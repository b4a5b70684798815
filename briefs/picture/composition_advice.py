"""The advice on how a photograph is composed. What the picture model was not sure of is left unsaid."""

from ..advice import Advice
from ..models.still import Composition, Still
from ..phrasing import listed, percent

_SEEN = "as the picture model sees it"


def advise(still: Still, composition: Composition, advice: Advice) -> None:
    _subject(still, composition, advice)
    if sides := composition.empty_sides:
        where = "around the subject" if composition.empty_side == "around" and composition.subjects == "one" else None
        room = f"empty space {where or f'at the {listed(sides)}'}"
        advice.take("composition", f"Leave {room}.", f"{percent(composition.empty_share)} of the frame has no detail")
        advice.trait("composition", min(0.75, 0.3 + 0.6 * composition.empty_share), f"Room to breathe: {room}.")
    sharp = f"{percent(composition.sharp_share)} of the frame is sharp"
    if composition.depth == "shallow":
        advice.take("composition", "Use a shallow depth of field: a sharp subject before a blur.", sharp)
        advice.trait("composition", 0.7, "Shallow focus: a sharp subject before a blur.")
    elif composition.depth == "deep":
        advice.take("composition", "Keep it in focus from front to back.", sharp)
    if composition.is_symmetric:
        advice.take("composition", "Mirror the left in the right.", f"symmetry {composition.symmetry:.2f} of 1")
        advice.trait("composition", 0.65, "Symmetrical about its middle.")


def _subject(still: Still, composition: Composition, advice: Advice) -> None:
    if composition.subjects == "several":
        advice.take("composition", "Show several subjects of one kind together.", _SEEN)
        advice.trait("composition", 0.5, "Several subjects of one kind share the frame.")
    elif composition.subjects == "none":
        advice.take("composition", "Let the whole scene be the picture, with no single subject.", _SEEN)
    elif composition.subjects == "one":
        words = f" {composition.placement}" if composition.placement else ""
        if box := composition.subject:
            wide, high = percent(box[2] / still.width), percent(box[3] / still.height)
            words += f", over about {wide} of the width and {high} of the height"
        advice.take("composition", f"Frame one subject{words}.", _SEEN)
        advice.trait("composition", 0.55 if words else 0.4, f"One subject{words}.")
