"""What an address says about whose it is, and what a description says about a namesake."""

import re
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from ....briefs.models.product import Candidate
from ....briefs.quoting import one_line
from ...core.errors import InputError
from ...net.addresses import registrable_domain
from ...net.urls import endpoint_of, without_credentials
from .names import squashed, words_of

_HOSTS_OF_OTHERS = re.compile(
    r"amazon|ebay|etsy|walmart|bestbuy|target|aliexpress|alibaba|argos|newegg|"
    r"g2|capterra|getapp|trustpilot|trustradius|producthunt|alternativeto|crunchbase|yelp|cnet|pcmag|techradar|theverge|"
    r"softonic|uptodown|apkpure|steampowered|sourceforge|github|gitlab|npmjs|pypi|"
    r"facebook|instagram|x|twitter|linkedin|tiktok|youtube|reddit|pinterest|threads|bsky|medium|quora|discord|"
    r"wikipedia|wikidata|wiktionary|wikimedia|fandom|britannica|imdb|archive"
)
_APP_STORES = {
    "apps.apple.com": "appstore",
    "itunes.apple.com": "appstore",
    "play.google.com": "googleplay",
    "chromewebstore.google.com": "chromewebstore",
    "apps.microsoft.com": "microsoftstore",
}
_ALIKE = [
    {"app", "application", "software", "tool", "platform", "service", "saas", "program", "editor", "browser"},
    {"company", "inc", "business", "brand", "manufacturer", "corporation", "firm", "startup", "maker", "retailer"},
    {"library", "framework", "package", "toolkit", "runtime"},
    {"car", "automobile", "automotive", "vehicle"},
    {"bank", "banking", "fintech", "financial"},
    {"language", "lang"},
]
_PRODUCT_WORDS = set[str]().union(*_ALIKE) | set(
    words_of(
        "product website web online system engine database game console device computer laptop smartphone phone tablet "
        "headset headphone camera smartwatch watch chair shoe drink toy chatbot network encyclopedia marketplace client"
    )
)
FILLER_WORDS = {"the", "by", "from", "for", "official", "site", "website", "homepage"}


@dataclass(frozen=True)
class Verdict:
    """What one service made of a name. With a `why`, the first candidate is its choice."""

    candidates: list[Candidate] = field(default_factory=list[Candidate])
    why: str | None = None


def candidate_at(url: str, title: str, description: str, name: str) -> Candidate | None:
    """Make a candidate for a product's own site.

    None for what is no web address, or is a page on a shop, review site, store, network or encyclopedia.
    """
    url = without_credentials(url.strip())
    try:
        endpoint_of(url)
    except InputError:
        return None
    if not url.isprintable() or _is_someone_elses(url, name):
        return None
    return Candidate(url=url, title=one_line(title, 120), description=one_line(description, 240))


def host_of(url: str) -> str:
    return endpoint_of(url).host.removeprefix("www.")


def owner_of(url: str) -> str:
    """The "example" of shop.example.co.uk."""
    return registrable_domain(host_of(url), only_icann=True).partition(".")[0]


def _is_someone_elses(url: str, name: str) -> bool:
    if store := _APP_STORES.get(host_of(url)):
        return store not in squashed(name)
    owner = owner_of(url)
    if not _HOSTS_OF_OTHERS.fullmatch(owner):
        return False
    is_its_front_page = urlsplit(url).path in ("", "/") and host_of(url).startswith(f"{owner}.")
    return not is_its_front_page and owner != words_of(name)[0]


def mentions(text: str, words: list[str]) -> bool:
    """Whether the text has each word, or one like it."""
    found = _singulars(text)
    return all(
        not found.isdisjoint({word.removesuffix("s")}.union(*(group for group in _ALIKE if word in group)))
        for word in words
    )


def describes_a_product(description: str) -> bool:
    return not _singulars(description).isdisjoint(_PRODUCT_WORDS)


def _singulars(text: str) -> set[str]:
    return {form for word in words_of(text) for form in (word, word.removesuffix("s"))}
