"""The stage that loads the naming model, for a document that has pictures to name."""

from ....analyzers.document.drawn import Render
from ....analyzers.document.pictures import add_kinds, worth_naming
from ....briefs.models.brief import Gap
from ....briefs.models.document import PlacedPicture
from ...core.progress import Progress
from ...core.settings import Settings
from ...models.naming_model import picture_embedder
from ..picture_models import model_or_gap


def name_pictures(placed: list[PlacedPicture], render: Render, settings: Settings, progress: Progress) -> list[Gap]:
    if not (sample := worth_naming(placed)):
        return []
    embedder, gaps = model_or_gap(picture_embedder, settings, progress)
    if embedder:
        add_kinds(sample, render, embedder)
    return gaps
