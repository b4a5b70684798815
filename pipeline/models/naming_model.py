"""The naming model, which says what a picture shows in the terms of our vocabulary."""

from typing import TYPE_CHECKING

from ..core.progress import Progress
from ..core.settings import Settings
from .built_model import BuiltModel
from .unused import Unused

if TYPE_CHECKING:
    from ...analyzers.vision.embedder import Embedder

# At the pinned commit the text tower lies between the header and the vision tower. The terms ship embedded.
_TEXT_TOWER = Unused(
    file="model.safetensors",
    file_sha256="2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8",
    start=48_440,
    end=441_135_424,
    zeroed_sha256="7020eaf3a848e4501bd3fda2b1e3c4f1973cdeccd64b09187eb70a1a1bf5ffe2",
)
NAMING_MODEL = BuiltModel(
    "naming", "SigLIP-base", "google/siglip-base-patch16-224", "siglip_conversion:convert_siglip", _TEXT_TOWER
)


def picture_embedder(settings: Settings, progress: Progress) -> "Embedder":
    from ...analyzers.vision.embedder import load_embedder

    return NAMING_MODEL.loaded(load_embedder, settings, progress)
