"""The stage that loads the picture model for a clip."""

from ....analyzers.vision.encoder import Encoder
from ....briefs.models.brief import Gap
from ...core.progress import Progress
from ...core.settings import Settings
from ..picture_models import load_picture_model
from .clip import Clip


def load_for_clip(clip: Clip, settings: Settings, progress: Progress) -> tuple[Encoder | None, list[Gap]]:
    """Sound alone needs none."""
    return load_picture_model(settings, progress) if clip.header.picture is not None else (None, [])
