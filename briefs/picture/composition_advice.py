"""The advice on how a photograph is composed."""

from ..advice import Advice
from ..models.still import Composition, Still
from ..phrasing import percent
from .layout_advice import MEASURED

_MIRRORED = 0.6


def advise(still: Still, composition: Composition, advice: Advice) -> None:
    if box := composition.subject:
        across, down = (box[0] + box[2] / 2) / still.width, (box[1] + box[3] / 2) / still.height
        size = f"{percent(box[2] / still.width)} of the width and {percent(box[3] / still.height)} of the height"
        place = "" if advice.loose else f" ({percent(across)} across, {percent(down)} down)"
        advice.take("composition", f"Place the subject {composition.placement}{place}, over {size}.", MEASURED)
        advice.trait("composition", 0.55, f"One subject {composition.placement}, over {size}.")
    if composition.empty_share >= 0.15:
        side = {None: "", "around": " around the subject"}.get(
            composition.empty_side, f" at the {composition.empty_side}"
        )
        empty = f"{percent(composition.empty_share)} of the frame empty{side}"
        advice.take("composition", f"Leave {empty}.", "area with no detail")
        advice.trait("composition", min(0.75, 0.2 + 0.7 * composition.empty_share), f"Room to breathe: {empty}.")
    else:
        evidence = f"{percent(composition.empty_share)} is empty"
        advice.take("composition", "Fill the frame with detail, from edge to edge.", evidence)
    sharp = f"{percent(composition.sharp_share)} of the frame is sharp"
    if composition.depth == "shallow":
        advice.take("composition", "Use a shallow depth of field: a sharp subject before a blur.", sharp)
        advice.trait("composition", 0.7, f"Shallow focus: {sharp}.")
    elif composition.depth and still.genre == "photograph":
        text = "Keep it in focus from front to back." if composition.depth == "deep" else "Keep all of it soft."
        advice.take("composition", text, sharp)
    if composition.symmetry >= _MIRRORED:
        advice.take("composition", "Mirror the left in the right.", f"symmetry {composition.symmetry:.2f} of 1")
        advice.trait("composition", 0.65, "Symmetrical about its middle.")
