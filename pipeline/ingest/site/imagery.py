"""The stage that finds and names the entry page's pictures. It downloads the naming model only if there are any."""

from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import suppress

from ....analyzers.site.imagery.kinds import Embeddings, embed_pictures, name_pictures
from ....analyzers.site.imagery.pictures import find_pictures
from ....analyzers.site.view import View
from ....briefs.models.brief import Gap
from ....briefs.models.site_effects import SitePicture
from ....briefs.models.site_sections import Section
from ...core.progress import Progress, no_progress
from ...core.settings import Settings
from ...models.errors import ModelError
from ...models.naming_model import NAMING_MODEL, picture_embedder


def preload_model(settings: Settings) -> None:
    """Loads it beside the browser, if it is installed. Any trouble with it is for the stage to report."""
    with suppress(ModelError):
        if NAMING_MODEL.installed_folder(settings):
            picture_embedder(settings, no_progress)


def embed_early(view: View, settings: Settings) -> Embeddings:
    """Runs the model beside the rest of the visit, if it is installed: that is a sixth of a page's time."""
    with suppress(ModelError):
        if NAMING_MODEL.installed_folder(settings) and (pictures := find_pictures(view, [])):
            return embed_pictures(pictures, view, picture_embedder(settings, no_progress), {})
    return {}


def read_imagery(
    views: Sequence[View],
    page_sections: Sequence[list[Section]],
    early: Future[Embeddings],
    settings: Settings,
    progress: Progress,
) -> tuple[list[SitePicture], list[Gap]]:
    pictures = find_pictures(views[0], page_sections[0])
    if pictures:
        try:
            known = early.result()
            name_pictures(pictures, embed_pictures(pictures, views[0], picture_embedder(settings, progress), known))
        except ModelError as error:
            return pictures, [Gap(stage="imagery", reason=str(error))]
    return pictures, []
