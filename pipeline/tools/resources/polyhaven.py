"""CC0 models, textures and HDRIs from Poly Haven, which has a list and no search."""

from urllib.parse import quote

from ....briefs.models.base import Model
from ...services.api import Api
from .intent import Intent, stems
from .lists import whole_list
from .resource import Kind, Resource, use_under

TITLE = "Poly Haven"
CREDIT = "Powered by Poly Haven (https://polyhaven.com)."
"""Its terms ask for these words beside whatever its API found."""
_TYPES: dict[int, tuple[Kind, str]] = {0: ("texture", "HDRI"), 1: ("texture", "Texture"), 2: ("model", "Model")}


class _Asset(Model):
    name: str
    type: int
    tags: list[str] = []
    categories: list[str] = []
    authors: dict[str, object] = {}
    download_count: int = 0


def search(api: Api, wish: Intent, count: int) -> list[Resource]:
    assets = whole_list(api, "/assets?type=all", dict[str, _Asset])
    types = {number for number, (kind, _) in _TYPES.items() if kind in wish.kinds}
    if "texture" in wish.kinds and wish.terms & stems("hdri skybox texture"):
        types -= {1} if wish.terms & stems("hdri skybox") else {0}
    described = [
        (slug, " ".join([asset.name, *asset.tags, *asset.categories]))
        for slug, asset in sorted(assets.items(), key=lambda pair: -pair[1].download_count)
        if asset.type in types
    ]
    return [
        Resource(
            name=assets[slug].name,
            kind=_TYPES[assets[slug].type][0],
            url=f"https://polyhaven.com/a/{quote(slug)}",
            about=f"{_TYPES[assets[slug].type][1]}: {', '.join(assets[slug].tags[:8])}",
            author=", ".join(assets[slug].authors) or None,
            license="CC0-1.0",
            use=use_under("CC0-1.0"),
            source=TITLE,
        )
        for slug in wish.best(described, count)
    ]
