"""Papers from Semantic Scholar."""

from pydantic import AliasPath, Field

from ....briefs.models.base import Model
from ...services.api import Api
from .intent import Intent
from .resource import Resource, paper


class _Author(Model):
    name: str | None = None


class _Paper(Model):
    paperId: str
    title: str
    abstract: str | None = None
    year: int | None = None
    authors: list[_Author] | None = None
    pdf: str | None = Field(None, validation_alias=AliasPath("openAccessPdf", "url"))
    license: str | None = Field(None, validation_alias=AliasPath("openAccessPdf", "license"))


class _Found(Model):
    total: int
    data: list[_Paper] | None = None


def search(api: Api, wish: Intent, count: int) -> list[Resource]:
    params = {"query": wish.subject, "limit": count, "fields": "title,abstract,year,authors,openAccessPdf"}
    headers = {"x-api-key": api.key} if api.key else {}
    found = api.get("/graph/v1/paper/search", _Found, params=params, headers=headers)
    if found.total and found.data is None:
        raise api.error("reply", "sent a reply of another shape (at data). Update refstudy.")
    return [
        paper(
            "Semantic Scholar",
            each.title,
            f"https://www.semanticscholar.org/paper/{each.paperId}",
            authors=[author.name for author in each.authors or [] if author.name],
            about=f"{each.year or 'Undated'}. {each.abstract or ''}",
            pdf=each.pdf,
            license=each.license,
        )
        for each in (found.data or [])[:count]
    ]
