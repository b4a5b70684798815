"""A Steam Workshop item by number. Steam states neither versions nor licences."""

from pydantic import conlist

from ....briefs.models.base import Model
from ...services.api import Api, ServiceError
from .package import NUMBER, Ask, Package

NAME = NUMBER
_FOUND, _MISSING = 1, 9


class _Item(Model):
    result: int
    title: str | None = None
    description: str | None = None
    banned: bool = False


def exact(ask: Ask) -> Package | None:
    with Api("steam", ask.settings) as api:
        form = {"itemcount": "1", "publishedfileids[0]": ask.text}
        path = "/ISteamRemoteStorage/GetPublishedFileDetails/v1/"
        item = api.post(path, conlist(_Item, min_length=1), at="response.publishedfiledetails", data=form)[0]
        if item.result == _MISSING:
            ask.notes.append("Steam answers alike for an item that is missing and one that is hidden.")
            return None
        if item.result != _FOUND:
            raise api.error("reply", f"could not give the item (result {item.result}). Try again later.")
    return Package(
        name=ask.text,
        title=item.title,
        description=item.description,
        links=[f"https://steamcommunity.com/sharedfiles/filedetails/?id={ask.text}"],
        warnings=["Banned"] if item.banned else [],
    )


def search(ask: Ask) -> list[Package]:
    raise ServiceError("input", "The Steam Workshop is read by number only. Give an item's number or its address.")
