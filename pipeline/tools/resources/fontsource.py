"""Open fonts from Fontsource, which has a list and no search."""

from urllib.parse import quote

from ....briefs.models.base import Model
from ...core.errors import RefstudyError
from ...core.threads import in_parallel
from ...services.api import Api
from .intent import Intent
from .lists import whole_list
from .resource import NOT_STATED, Resource, use_under

_CATEGORY_WORDS = {
    "monospace": "monospace mono code",
    "handwriting": "handwriting handwritten script",
    "display": "display headline poster",
}


class _Font(Model):
    id: str
    family: str
    category: str
    subsets: list[str] = []
    weights: list[int] = []
    variable: bool = False
    license: str | None = None


def search(api: Api, wish: Intent, count: int) -> list[Resource]:
    fonts = whole_list(api, "/v1/fonts", list[_Font])
    # Among equals, the family that was named and then the fuller one.
    fonts.sort(key=lambda font: (font.family.casefold() != wish.subject, not font.variable, -len(font.weights)))
    fonts = in_parallel(lambda font: _licensed(api, font), wish.best(((it, _described(it)) for it in fonts), count))
    return [
        Resource(
            name=font.family,
            kind="font",
            url=f"https://fontsource.org/fonts/{quote(font.id)}",
            about=f"{font.category}{', variable' * font.variable}; weights {' '.join(map(str, font.weights))}; "
            f"package @fontsource/{font.id}",
            license=font.license or NOT_STATED,
            use=use_under(font.license),
            source="Fontsource",
        )
        for font in fonts
    ]


def _licensed(api: Api, font: _Font) -> _Font:
    """The list is not documented to give licences; a font's own record gives it."""
    try:
        return font if font.license else api.get(f"/v1/fonts/{quote(font.id, safe='')}", _Font)
    except RefstudyError:
        return font.model_copy(update={"license": "could not be read"})


def _described(font: _Font) -> str:
    category = _CATEGORY_WORDS.get(font.category, font.category)
    return " ".join([font.family, category, *font.subsets, "variable" * font.variable])
