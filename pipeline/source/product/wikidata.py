"""A product's official website (property P856), as Wikidata has it."""

import logging
import re
import time
from typing import Any

from pydantic import AliasPath, BaseModel, Field

from ....briefs.models.product import Candidate
from ...core.settings import Settings
from ...net.client import USER_AGENT
from ...net.fetch import Fetched
from ...services.api import Api, ServiceError, Shape
from .names import squashed, words_of
from .sites import FILLER_WORDS, Verdict, candidate_at, describes_a_product, host_of, mentions

_PATH = "/w/api.php"
_LONGEST_WAIT_S = 60  # its limit is counted by the minute
_TRIES = 3
_MOST_HITS = 20
_MOST_NAMESAKES = 8
_MOST_EXTRA_WORDS = 3
_END_TIME, _LANGUAGE, _ENGLISH = "P582", "P407", "Q1860"


class _PausedError(ServiceError):
    """The call may be made again once the pause is over."""


class _Item(BaseModel):
    id: str
    label: str = ""
    description: str = ""
    matched: str = Field("", validation_alias=AliasPath("match", "text"))


class _Snak(BaseModel):
    value: Any = Field(None, validation_alias=AliasPath("datavalue", "value"))


class _Claim(BaseModel):
    rank: str
    mainsnak: _Snak
    qualifiers: dict[str, list[_Snak]] = {}

    @property
    def is_english(self) -> bool:
        languages = [snak.value for snak in self.qualifiers.get(_LANGUAGE, [])]
        return any(isinstance(language, dict) and language.get("id") == _ENGLISH for language in languages)


class _Entity(BaseModel):
    sites: list[_Claim] = Field([], validation_alias=AliasPath("claims", "P856"))


def ask_wikidata(name: str, settings: Settings) -> Verdict:
    with Api("wikidata", settings, _explain) as api:
        items, narrowed = _namesakes(api, name)
        query = {"action": "wbgetentities", "ids": "|".join(item.id for item in items), "props": "claims"}
        # By the id that was asked for, even where that item was merged into another or deleted.
        entities = _ask(api, dict[str, _Entity], "entities", **query) if items else {}
    sites = [_site_of(item, entities[item.id], name) if item.id in entities else None for item in items]
    likely = [
        site for item, site in zip(items, sites, strict=True) if narrowed or describes_a_product(item.description)
    ]
    with_sites = [site for site in likely if site]
    candidates = with_sites + [site for site in sites if site and site not in with_sites]
    # A better known product that has no site here may be the one that was meant.
    if not likely or likely[0] is None or len({host_of(site.url) for site in with_sites}) > 1:
        return Verdict(candidates)
    which = "whose description fits the other words" if narrowed else "that it describes as a product or its maker"
    return Verdict(candidates, f"Wikidata gives no other official website for anything of that name {which}.")


def _namesakes(api: Api, name: str) -> tuple[list[_Item], bool]:
    """Items of just that name. Failing that, the last words are taken to describe it, which the flag then says."""
    typed = name.split()
    for length in range(len(typed), max(0, len(typed) - _MOST_EXTRA_WORDS - 1), -1):
        label = " ".join(typed[:length])
        extra = [word for word in words_of(" ".join(typed[length:])) if word not in FILLER_WORDS]
        query = {"action": "wbsearchentities", "search": label, "language": "en", "type": "item", "limit": _MOST_HITS}
        items = [
            item
            for item in _ask(api, list[_Item], "search", **query)
            if squashed(label) in (squashed(item.label), squashed(item.matched)) and mentions(item.description, extra)
        ]
        if items:
            likeliest = sorted(items, key=lambda item: not describes_a_product(item.description))[:_MOST_NAMESAKES]
            return likeliest, bool(extra)
    return [], False


def _site_of(item: _Item, entity: _Entity, name: str) -> Candidate | None:
    current = [
        claim
        for claim in entity.sites
        if claim.rank != "deprecated" and _END_TIME not in claim.qualifiers and isinstance(claim.mainsnak.value, str)
    ]
    current.sort(key=lambda claim: (claim.rank != "preferred", not claim.is_english))
    sites = (candidate_at(claim.mainsnak.value, item.label, item.description, name) for claim in current)
    return next(filter(None, sites), None)


def _ask(api: Api, shape: type[Shape], at: str, **query: Any) -> Shape:
    """Wikimedia allows 10 calls a minute, or 200 to a User-Agent with its operator's contact in the brackets."""
    contact = api.settings.contact
    headers = {"User-Agent": f"{USER_AGENT.partition(' ')[0]} ({contact})"} if contact else {}
    for _ in range(_TRIES):
        if (wait_s := api.pause_left_s(_PATH)) > _LONGEST_WAIT_S:
            break
        if wait_s:
            logging.getLogger("refstudy").warning("refstudy: Waiting %.0f s, as Wikidata asks.%s", wait_s, _advice(api))
            time.sleep(wait_s)
        try:
            return api.get(_PATH, shape, at=at, params=query | {"format": "json"}, headers=headers)
        except _PausedError:
            continue
    raise _limited(api)


def _advice(api: Api) -> str:
    return "" if api.settings.contact else " It allows more calls once REFSTUDY_CONTACT holds your email address."


def _limited(api: Api) -> ServiceError:
    return api.error("rate", f"is limiting the rate of calls. Try again later.{_advice(api)}")


def _explain(api: Api, reply: Fetched) -> None:
    if reply.status in (429, 503) and (wait_s := reply.headers.get("Retry-After", "")).isdecimal():
        api.pause(_PATH, float(wait_s))
        raise _PausedError("rate", "")
    if reply.status == 429:
        raise _limited(api)
    if reply.status == 200 and re.match(rb'\s*{\s*"error"', reply.body):
        raise api.error("reply", "answered with an error of its own. Try again later.")
