"""Papers from OpenAlex."""

from pydantic import AliasPath, Field

from ....briefs.models.base import Model
from ...net.fetch import Fetched
from ...services.api import Api
from .intent import Intent
from .resource import Resource, paper


class _Authorship(Model):
    name: str | None = Field(None, validation_alias=AliasPath("author", "display_name"))


class _Location(Model):
    pdf_url: str | None = None
    license: str | None = None


class _Work(Model):
    id: str
    doi: str | None = None
    title: str | None
    publication_year: int | None = None
    is_retracted: bool | None = None
    authorships: list[_Authorship] = []
    primary_location: _Location | None = None
    best_oa_location: _Location | None = None
    abstract_inverted_index: dict[str, list[int]] | None = None


def explain(api: Api, reply: Fetched) -> None:
    if reply.status == 429 and reply.headers.get("X-RateLimit-Remaining") == "0":
        step = "" if api.key else f" A free key gives ten times as much. {api.key_step}"
        raise api.error("quota", f"says that today's budget is spent. It resets at midnight UTC.{step}")


def search(api: Api, wish: Intent, count: int) -> list[Resource]:
    params = {"search": wish.subject, "per_page": count, "select": ",".join(_Work.model_fields)}
    works = api.get("/works", list[_Work], at="results", params=params, headers=api.authorization)
    return [_paper(work, work.title) for work in works if work.title and not work.is_retracted][:count]


def _paper(work: _Work, title: str) -> Resource:
    placed = sorted((place, word) for word, places in (work.abstract_inverted_index or {}).items() for place in places)
    # The publisher's copy is often closed where another is open. Each has a licence of its own.
    location = work.best_oa_location or work.primary_location or _Location()
    return paper(
        "OpenAlex",
        title,
        work.doi or work.id,
        authors=[each.name for each in work.authorships if each.name],
        about=f"{work.publication_year or 'Undated'}. {' '.join(word for _, word in placed)}",
        pdf=location.pdf_url,
        license=location.license,
    )
