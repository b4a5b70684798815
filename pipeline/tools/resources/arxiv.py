"""Preprints from arXiv, which answers in Atom."""

from xml.etree import ElementTree

from ...services.api import Api
from .intent import Intent
from .resource import Resource, paper

_ATOM = {"": "http://www.w3.org/2005/Atom", "opensearch": "http://a9.com/-/spec/opensearch/1.1/"}


def search(api: Api, wish: Intent, count: int) -> list[Resource]:
    query = " AND ".join(f"all:{word}" for word in wish.subject.split())
    reply = api.send("GET", "/api/query", params={"search_query": query, "max_results": count})
    try:
        feed = ElementTree.fromstring(reply.body)
    except ElementTree.ParseError:
        feed = None
    if feed is None or feed.tag != f"{{{_ATOM['']}}}feed":
        raise api.error("reply", "sent something else in place of a feed. Check its address and any proxy.")
    papers = [_paper(entry) for entry in feed.findall("entry", _ATOM)]
    if any("/api/errors" in each.url for each in papers):
        raise api.error("input", "refused the query. Use plainer words.")
    if not papers and feed.findtext("opensearch:totalResults", "0", _ATOM).strip() != "0":
        raise api.error("reply", "counted papers but sent none, as it does at times. Try again.")
    if not all(each.name and each.url for each in papers):
        raise api.error("reply", "sent a reply of another shape. Update refstudy.")
    return papers[:count]


def _paper(entry: ElementTree.Element) -> Resource:
    title, url, published, summary = (entry.findtext(tag, "", _ATOM) for tag in ("title", "id", "published", "summary"))
    return paper(
        "arXiv",
        title,
        url.replace("http://", "https://", 1),
        authors=[name.text for name in entry.findall("author/name", _ATOM) if name.text],
        about=f"Preprint, {published[:4]}. {summary}",
        pdf=next((link.get("href") for link in entry.findall("link", _ATOM) if link.get("title") == "pdf"), None),
    )
