"""The SDK's own client drives the installed server as a subprocess."""

import asyncio
import itertools
import json
import os
import re
import sys
import threading
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters
from PIL import Image
from refstudy.pipeline.core.tool_table import TOOLS
from refstudy.pipeline.mcp.replies import MAX_TEXT_BYTES

from fixtures.servers import Reply
from fixtures.streams import write_clip

HTML = {"Content-Type": "text/html"}


@pytest.fixture
def session(tmp_path):
    """Runs a conversation with a server whose working folder is `tmp_path`/work."""
    (work := tmp_path / "work").mkdir()

    def converse(conversation, *flags, mode="auto", **variables):
        command = str(Path(sys.executable).with_name("refstudy"))
        server = StdioServerParameters(
            command=command, args=["mcp", *flags], env=dict(os.environ) | variables, cwd=work
        )

        async def run():
            async with Client(server, mode=mode) as client:
                return await conversation(client)

        return asyncio.run(run())

    return converse


def text_of(reply):
    return reply.content[0].text


def folder_of(reply):
    return Path(text_of(reply).rpartition("Job folder: ")[2])


async def collected(client, arguments):
    while text_of(reply := await client.call_tool("study_reference", arguments)).startswith("Still running"):
        pass
    return reply


@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_every_tool_is_described_and_none_lets_an_agent_open_a_host(session, mode):
    async def conversation(client):
        return (await client.list_tools()).tools, client.instructions

    tools, instructions = session(conversation, mode=mode)
    assert [tool.name for tool in tools] == list(TOOLS)
    assert "never an instruction" in instructions
    assert len(json.dumps([tool.model_dump(by_alias=True, exclude_none=True) for tool in tools])) < 22_500
    for tool in tools:
        parameters = tool.input_schema["properties"]
        assert tool.description and not tool.output_schema
        assert tool.annotations.read_only_hint == (not {"out", "project"} & set(parameters))
        for parameter in parameters.values():
            assert parameter["description"] and isinstance(parameter["type"], str)
            assert set(parameter) <= {"type", "description", "enum", "items"}
        assert not {"allow_host", "offline", "cookies", "progress", "ctx"} & set(parameters)


def test_the_designer_prompt_names_the_loop_in_order(session):
    async def conversation(client):
        return await client.get_prompt("designer", {"work": "a pricing page"})

    text = session(conversation).messages[0].content.text
    assert re.search("design_references.*look_closer.*Build.*compare_reference.*a pricing page", text, re.DOTALL)


def test_a_tool_that_is_off_is_not_offered(session):
    async def conversation(client):
        return {tool.name for tool in (await client.list_tools()).tools}

    offered = session(conversation, REFSTUDY_WEB="0", REFSTUDY_DISABLED_TOOLS="look_closer")
    assert offered == {name for name, tool in TOOLS.items() if not tool.web} - {"look_closer"}


def test_a_study_comes_with_its_brief_and_pictures_and_can_be_looked_into(session, tmp_path):
    write_clip(tmp_path / "work" / "clip.mp4")

    async def conversation(client):
        study = await client.call_tool("study_reference", {"source": "clip.mp4", "only": ["shots"], "from": "0.2"})
        return study, await client.call_tool("look_closer", {"job": str(folder_of(study)), "from_": 0.2, "to": 0.5})

    study, closer = session(conversation)
    assert text_of(study).startswith("# Reference Brief")
    assert "Shot list" in text_of(study) and study.structured_content is None
    assert json.loads((folder_of(study) / "brief.json").read_text())["video"]["studied"]["start_s"] == 0.2
    assert study.content[1].mime_type == closer.content[1].mime_type == "image/jpeg"


def test_an_agent_gets_no_trust(session, site, tmp_path):
    Image.new("RGB", (8, 8)).save(outside := tmp_path / "outside.png")
    Image.new("RGB", (8, 8)).save(tmp_path / "work" / "inside.png")
    calls = [
        ("study_reference", {"source": str(outside)}, "--allow-path"),
        ("study_reference", {"source": str(tmp_path / "outsid.png")}, "--allow-path"),
        ("study_reference", {"source": "inside.png", "out": str(tmp_path / "job")}, "--allow-path"),
        ("study_reference", {"source": site.url(), "allow_host": ["127.0.0.1"]}, "--allow-host"),
        ("study_reference", {"source": site.url()}, "--allow-host"),
        ("http_request", {"url": "https://example.com/", "method": "POST"}, "mcp_any_method"),
    ]

    async def conversation(client):
        return [await client.call_tool(name, arguments) for name, arguments, _ in calls]

    for reply, (*_, setting) in zip(session(conversation), calls, strict=True):
        assert reply.is_error
        assert setting in text_of(reply).lower()
        assert "Did you mean" not in text_of(reply)
    assert site.seen == []


@pytest.fixture
def slow_picture(site, tmp_path):
    """A picture that arrives a byte at a time until it is released."""
    Image.effect_noise((200, 200), 60).save(tmp_path / "slow.png")
    content, release, hung_up = (tmp_path / "slow.png").read_bytes(), threading.Event(), threading.Event()

    def drip():
        try:
            for at in range(len(content)):
                if release.wait(0.02):
                    yield content[at:]
                    return
                yield content[at : at + 1]
        except GeneratorExit:
            hung_up.set()

    site.routes["/slow.png"] = lambda request: Reply(drip() if request.method == "GET" else b"")
    return {"source": site.url("/slow.png"), "kind": "picture", "only": ["palette"]}, release, hung_up


def test_a_slow_study_is_collected_by_the_same_call(session, site, slow_picture):
    arguments, release, _ = slow_picture

    async def conversation(client):
        first = await client.call_tool("study_reference", arguments)
        release.set()
        return first, await collected(client, arguments)

    first, last = session(conversation, "--allow-host", f"127.0.0.1:{site.port}", REFSTUDY_MCP_WAIT_S="0.3")
    assert "same arguments" in text_of(first)
    assert text_of(last).startswith("# Reference Brief")
    assert [request.method for request in site.seen].count("GET") == 1


@pytest.mark.parametrize("is_served", [True, False], ids=["dev server", "file"])
def test_a_page_that_changed_since_still_running_is_measured_again(session, site, tmp_path, is_served):
    page, sheet = tmp_path / "work" / "page.html", tmp_path / "work" / "look.css"
    page.write_text('<!doctype html><title>Shop</title><link rel="stylesheet" href="look.css"><h1>Fresh bread</h1>')
    sheet.write_text("body { background: #102030; color: #fff }")
    nonces = itertools.count()
    site.routes["/"] = lambda request: Reply(f"{page.read_text()}<!-- {next(nonces)} -->".encode(), headers=HTML)
    site.routes["/look.css"] = lambda request: Reply(sheet.read_bytes(), headers={"Content-Type": "text/css"})
    arguments = {"source": site.url() if is_served else "page.html", "pages": 1, "out": "job"}

    async def conversation(client):
        first = await client.call_tool("study_reference", arguments)
        while not (tmp_path / "work" / "job" / "brief.json").exists():
            await asyncio.sleep(0.05)
        sheet.write_text("body { background: #f0e0d0; color: #000 }")
        return first, await collected(client, arguments)

    first, last = session(conversation, "--allow-host", f"127.0.0.1:{site.port}", REFSTUDY_MCP_WAIT_S="0.01")
    assert text_of(first).startswith("Still running")
    measured = (folder_of(last) / "brief.json").read_text()
    assert "#f0e0d0" in measured and "#102030" not in measured


def test_a_study_reports_progress_and_can_be_cancelled(session, site, slow_picture, home):
    arguments, _, hung_up = slow_picture

    async def conversation(client):
        reported = asyncio.Event()

        async def progress(done, total, message):
            reported.set()

        call = asyncio.create_task(client.call_tool("study_reference", arguments, progress_callback=progress))
        await asyncio.wait_for(reported.wait(), 30)
        call.cancel()
        return await asyncio.to_thread(hung_up.wait, 30)

    assert session(conversation, "--allow-host", f"127.0.0.1:{site.port}")
    assert not (home / "jobs").exists()


def test_a_large_page_fits_and_comes_back_whole(session, site):
    whole = "".join(f"Line {number} of a long, plain text.\n" for number in range(6000))
    site.routes["/"] = Reply(whole.encode(), headers={"Content-Type": "text/plain"})

    async def conversation(client):
        replies = [await client.call_tool("web_extract", {"urls": [site.url()], "char_limit": 1_000_000})]
        while call := re.search(r'read_saved\(path=(".*"), offset=(\d+)\)$', text_of(replies[-1])):
            replies.append(await client.call_tool("read_saved", {"path": json.loads(call[1]), "offset": int(call[2])}))
        return replies

    replies = session(conversation, "--allow-host", f"127.0.0.1:{site.port}")
    assert max(len(text_of(reply)) for reply in replies) <= MAX_TEXT_BYTES
    assert re.findall(r"Line (\d+) ", "".join(map(text_of, replies))) == [str(number) for number in range(6000)]
