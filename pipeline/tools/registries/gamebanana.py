"""GameBanana, which knows items by number and sends some errors with HTTP 200."""

from datetime import datetime

from pydantic import AliasPath, Field

from ....analyzers.article.nesting import parsed
from ....briefs.models.base import Model
from ...net.fetch import Fetched
from ...services.api import Api, text_at
from .package import NUMBER, Ask, Package, Version, current, day, present, segment

NAME = NUMBER
_MAX_PAGES = 4


class _File(Model):
    version: str | None = Field(default=None, alias="_sVersion")
    added: datetime | None = Field(default=None, alias="_tsDateAdded")


class _Item(_File):
    id: int = Field(alias="_idRow")
    name: str = Field(alias="_sName")
    url: str | None = Field(default=None, alias="_sProfileUrl")
    text: str | None = Field(default=None, alias="_sText")
    licence: str | None = Field(default=None, alias="_sLicense")
    downloads: int | None = Field(default=None, alias="_nDownloadCount")
    files: list[_File] | None = Field(default=None, alias="_aFiles")
    rated: bool = Field(default=False, alias="_bHasContentRatings")
    visibility: str = Field(default="show", alias="_sInitialVisibility")


class _Hits(Model):
    records: list[_Item] = Field(alias="_aRecords")
    complete: bool = Field(True, validation_alias=AliasPath("_aMetadata", "_bIsComplete"))


def explain(api: Api, reply: Fetched) -> None:
    if (code := text_at(reply, "_sErrorCode")) == "NO_SUCH_RECORD":
        raise api.error("missing", "has no such item. Check the number.")
    if code and reply.status == 200:
        raise api.error("input", "refused the request. Check the arguments, and give at least 2 characters.")


def exact(ask: Ask) -> Package:
    with Api("gamebanana", ask.settings, explain) as api:
        item = api.get(f"/apiv11/{segment(_model(ask))}/{ask.text}/ProfilePage", _Item)
    package = _package(item)
    dates = {item.version: None} | {file.version: day(file.added) for file in item.files or []}
    package.versions = [Version(number=number, published=date) for number, date in dates.items() if number]
    package.version = current(ask, package.versions)
    return package


def search(ask: Ask) -> list[Package]:
    items: list[_Item] = []
    with Api("gamebanana", ask.settings, explain) as api:
        params = {"_sSearchString": ask.text, "_sModelName": _model(ask), "_sOrder": "best_match"}
        params |= {"_idGameRow": _game(api, ask.game)} if ask.game else {}
        for page in range(1, _MAX_PAGES + 1):
            hits = api.get("/apiv11/Util/Search/Results", _Hits, params=params | {"_nPage": page})
            items += hits.records
            if hits.complete or len(items) >= ask.count:
                break
    return [_package(item) for item in items]


def _model(ask: Ask) -> str:
    return (ask.kind or "mod").title()


def _game(api: Api, game: str) -> str:
    if NUMBER.fullmatch(game):
        return game
    params = {"_sName": game, "_nPage": 1, "_nPerpage": 10}
    if not (games := api.get("/apiv11/Util/Game/NameMatch", _Hits, params=params).records):
        raise api.error("input", "lists no such game. Check its name, or give its number.")
    return str(max(games, key=lambda it: it.name.casefold() == game.casefold()).id)


def _plain(html: str | None) -> str | None:
    """A licence may be only a badge, and then its link names it."""
    tree = parsed(html or "")
    tree.strip_tags(["script", "style"])
    link = tree.css_first("a[href]")
    return tree.text(separator=" ").strip() or (link.attributes["href"] if link else None)


def _package(item: _Item) -> Package:
    return Package(
        name=str(item.id),
        title=item.name,
        description=_plain(item.text),
        version=item.version or None,
        licence=_plain(item.licence),
        downloads=item.downloads,
        links=present(item.url),
        warnings=["Has a content rating, and may be for adults"] if item.rated or item.visibility != "show" else [],
    )
