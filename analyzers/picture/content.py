"""What a picture is and what it shows, as the picture model and the naming model see it."""

from typing import NamedTuple

from ...briefs.models.content import Medium, ShotSize, Subject
from ..color.palette import to_hex
from ..vision.embedder import Embedder
from ..vision.encoder import Encoder, Floats
from ..vision.portrait import read_portrait
from ..vision.scene import MEDIA, Scene, read_scene, with_embedding
from ..vision.verdicts import shot_verdict
from .canvas import Canvas

_SURE_MEDIUM, _SURE_FACE = 0.7, 0.9


class Content(NamedTuple):
    medium: Medium | None = None
    subject: Subject | None = None
    people: int | None = None
    size: ShotSize | None = None
    wears: str | None = None
    backdrop: str | None = None
    faces: list[tuple[float, float]] = []


def see(canvas: Canvas, encoder: Encoder | None, embedder: Embedder | None) -> tuple[Scene, Floats | None] | None:
    """Of the first screen of a long page, and else of the whole picture. None without the picture model."""
    if encoder is None:
        return None
    scene = read_scene(encoder, canvas.opening)
    if embedder is None:
        return scene, None
    embedding = embedder.embed(canvas.opening)
    return with_embedding(scene, embedding), embedding


def content_of(canvas: Canvas, scene: Scene) -> Content:
    if scene.is_blank:
        return Content()
    verdict = shot_verdict([scene])
    medium = MEDIA[scene.medium.argmax()] if scene.medium.max() >= _SURE_MEDIUM else None
    colors = [None, None]
    if medium == "filmed" and verdict.people == len(scene.faces) == 1:
        portrait = read_portrait(canvas.opening, scene.faces[0])
        colors = [None if color is None else to_hex(color) for color in (portrait.wears, portrait.backdrop)]
    faces = [(round(face.x, 3), round(face.y, 3)) for face in scene.faces if face.chance >= _SURE_FACE]
    return Content(medium, verdict.subject, verdict.people, verdict.size, colors[0], colors[1], faces)
