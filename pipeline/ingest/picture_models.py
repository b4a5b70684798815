"""The stages that load the picture model and the naming model."""

from collections.abc import Callable
from typing import TypeVar

from ...analyzers.vision.embedder import Embedder
from ...analyzers.vision.encoder import Encoder
from ...briefs.models.brief import Gap
from ..core.progress import Progress
from ..core.settings import Settings
from ..models.errors import ModelError
from ..models.naming_model import picture_embedder
from ..models.picture_model import picture_encoder

Loaded = TypeVar("Loaded")


def load_picture_model(settings: Settings, progress: Progress) -> tuple[Encoder | None, list[Gap]]:
    return model_or_gap(picture_encoder, settings, progress)


def load_naming_model(
    encoder: Encoder | None, settings: Settings, progress: Progress
) -> tuple[Embedder | None, list[Gap]]:
    """It is of no use without the picture model, which says what to ask of each still."""
    return model_or_gap(picture_embedder, settings, progress) if encoder else (None, [])


def model_or_gap(
    load: Callable[[Settings, Progress], Loaded], settings: Settings, progress: Progress
) -> tuple[Loaded | None, list[Gap]]:
    try:
        return load(settings, progress), []
    except ModelError as error:
        return None, [Gap(stage="content", reason=str(error))]
