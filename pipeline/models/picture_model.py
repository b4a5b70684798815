"""The picture model, which sees medium, people and layout."""

from typing import TYPE_CHECKING

from ..core.progress import Progress
from ..core.settings import Settings
from .built_model import BuiltModel

if TYPE_CHECKING:
    from ...analyzers.vision.encoder import Encoder

PICTURE_MODEL = BuiltModel("picture", "DINOv2-small", "facebook/dinov2-small", "dinov2_conversion:convert_dinov2")


def picture_encoder(settings: Settings, progress: Progress) -> "Encoder":
    from ...analyzers.vision.encoder import load_encoder

    return PICTURE_MODEL.loaded(load_encoder, settings, progress)
