"""Holds hand-held stretches against the rest of their clip: a false one spoils a brief, and a missed one does not."""

from collections.abc import Sequence

from ....briefs.models.camera import CameraMove
from ....briefs.models.video import Shot

# In labelled clips with no hand-held camera, the stretches that look like one add up to under 2 s.
_LEAST_S, _LEAST_SHARE = 3.0, 0.5
_FIRM = 0.6  # a near subject that sways can reach even odds


def without_stray_handheld(moves: list[list[CameraMove]], shots: Sequence[Shot]) -> list[list[CameraMove]]:
    """Gives each shot's moves, with a doubtful `static` for `handheld` in animation or where the clip has little."""
    filmed = (own for own, shot in zip(moves, shots, strict=True) if shot.medium != "animation")
    held = [move for own in filmed for move in own if move.move == "handheld"]
    least_s = min(_LEAST_S, _LEAST_SHARE * sum(shot.duration_s for shot in shots))
    is_borne_out = sum(move.duration_s for move in held) >= least_s and any(
        (move.confidence or 0) > _FIRM for move in held
    )
    return [
        own if is_borne_out and shot.medium != "animation" else [_steadied(move) for move in own]
        for own, shot in zip(moves, shots, strict=True)
    ]


def _steadied(move: CameraMove) -> CameraMove:
    if move.move != "handheld":
        return move
    return move.model_copy(update={"move": "static", "confidence": round(1 - (move.confidence or 1), 4)})
