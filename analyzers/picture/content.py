"""What a picture is and what it shows, as the picture model and the naming model see it."""

from typing import NamedTuple

from ...briefs.models.content import Medium, ShotSize, Subject
from ...briefs.models.terms import Term
from ..vision.embedder import Embedder
from ..vision.encoder import Encoder, Floats
from ..vision.naming import name_picture
from ..vision.scene import MEDIA, Scene, read_scene, with_embedding
from ..vision.verdicts import shot_verdict
from .canvas import Canvas


class Content(NamedTuple):
    medium: Medium | None = None
    subject: Subject | None = None
    people: int | None = None
    size: ShotSize | None = None
    shows: list[Term] = []


def see(canvas: Canvas, encoder: Encoder, embedder: Embedder | None) -> tuple[Scene, Floats | None]:
    """Of the first screen of a long page, and else of the whole picture."""
    rgb = canvas.opening
    scene = read_scene(encoder, rgb)
    if embedder is None:
        return scene, None
    embedding = embedder.embed(rgb)
    return with_embedding(scene, embedding), embedding


def content_of(scene: Scene, embedding: Floats | None) -> Content:
    if scene.is_blank:
        return Content()
    verdict = shot_verdict([scene])
    shows = [] if embedding is None else name_picture(embedding, scene)
    return Content(MEDIA[scene.medium.argmax()], verdict.subject, verdict.people, verdict.size, shows)
