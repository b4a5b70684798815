"""However large a result is, the reply fits and says how to get the rest."""

import asyncio
import json
import re
from dataclasses import replace

import pytest
from mcp import Client
from refstudy.pipeline.caller import Caller, calling_as
from refstudy.pipeline.ledger import Ledger
from refstudy.pipeline.mcp.replies import MAX_TEXT_BYTES, reply_of
from refstudy.pipeline.mcp.runs import Runs
from refstudy.pipeline.mcp.server import build_server
from refstudy.pipeline.settings import load_settings
from refstudy.pipeline.tools.request import HttpReply
from refstudy.pipeline.tools.saved import read_saved, reply_bytes

from fixtures.servers import Reply
from fixtures.service_cases import all_cases
from fixtures.services import KEY, json_reply

AGENT = Caller(is_agent=True)
CALL = re.compile(r'read_saved\(path=(".*"), offset=(\d+)\)$')
HUGE = "漢字😀 " * 5000
ITEM = {"title": HUGE, "url": HUGE, "content": HUGE, "description": HUGE, "raw_content": HUGE}


def converse(conversation):
    async def run():
        async with Client(build_server(AGENT, Runs())) as client:
            return await conversation(client)

    return asyncio.run(run())


def assert_fits(reply):
    assert reply_bytes(reply.content[0].text) <= MAX_TEXT_BYTES
    assert reply_bytes(reply.structured_content) <= MAX_TEXT_BYTES


@pytest.mark.parametrize("case", all_cases(), ids=lambda case: case.name)
def test_a_huge_hit_of_any_service_fits(case, stand_in):
    def swollen(route):
        return replace(route, body=route.body.replace(b"obey", HUGE.encode())) if isinstance(route, Reply) else route

    stand_in(case.service, {path: swollen(route) for path, route in case.hit.items()})
    Ledger(load_settings()).remember(f"{case.service} pace", 1000)
    with calling_as(AGENT):
        assert_fits(reply_of(case.call(), load_settings()))


def test_huge_searches_and_errors_fit(stand_in):
    for name in ("tavily", "brave"):
        stand_in(name, {"*": json_reply({"answer": HUGE, "results": [ITEM] * 3})})
    stand_in("duckduckgo", {"*": json_reply({"AbstractText": HUGE, "RelatedTopics": [{"Text": "a"}] * 5000})})
    calls = [(name, {"query": "x"}) for name in ("web_search", "brave_search", "tavily_search", "instant_answer")]
    calls += [("tavily_extract", {"urls": "https://93.184.215.14/"}), ("web_extract", {"urls": f"/{HUGE}"})]

    async def conversation(client):
        return [await client.call_tool(*call) for call in calls]

    replies = converse(conversation)
    assert [reply.is_error for reply in replies] == [False] * 5 + [True]
    for reply in replies:
        assert_fits(reply)


def test_an_argument_that_is_refused_is_not_repeated():
    async def conversation(client):
        calls = [("web_extract", {"urls": [f"http://a:{KEY}@b"] * 6}), ("web_search", {"query": f"http://a:{KEY}@b"})]
        return [await client.call_tool(*call) for call in calls]

    for reply, cause in zip(converse(conversation), ["at most 5", "password"], strict=True):
        assert reply.is_error
        assert cause in reply.content[0].text
        assert KEY[:8] not in reply.content[0].text


def test_shortened_structured_content_leads_to_the_whole():
    result = HttpReply(
        url="u", status=200, headers={f"x-{n}": "v" for n in range(9000)}, body="", size_bytes=0, cut=False
    )
    with calling_as(AGENT):
        reply = reply_of(result, load_settings())
    assert_fits(reply)
    path = json.loads(CALL.search(reply.structured_content["shortened"])[1])
    assert json.loads(read_saved(path, char_limit=10**6).content) == result.model_dump()


@pytest.mark.parametrize("unit", ["漢字。", '"\\\n', "`"], ids=["chinese", "escapes", "fence"])
def test_a_page_that_is_dear_to_send_comes_back_whole_in_structured_content(unit, site, monkeypatch):
    monkeypatch.setenv("REFSTUDY_ALLOW_HOSTS", site.url())
    site.routes["/"] = Reply((whole := unit * 25_000).encode(), headers={"Content-Type": "text/plain"})

    async def conversation(client):
        replies = [await client.call_tool("web_extract", {"urls": site.url(), "char_limit": 10**6})]
        while call := CALL.search(replies[-1].content[0].text):
            arguments = {"path": json.loads(call[1]), "offset": int(call[2]), "char_limit": 10**6}
            replies.append(await client.call_tool("read_saved", arguments))
        return replies

    first, *others = replies = converse(conversation)
    parts = [first.structured_content["pages"][0], *(reply.structured_content for reply in others)]
    assert "".join(part["content"] for part in parts) == whole
    for reply in replies:
        assert_fits(reply)
