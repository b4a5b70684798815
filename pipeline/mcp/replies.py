"""A tool's result as a reply that fits a client's context."""

import io
import json
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from mcp.server.mcpserver import Image
from mcp.types import CallToolResult, ContentBlock, TextContent

from ...briefs.drawing import SHEET_SIDE_PX
from ..settings import Settings
from ..tools.result import Result
from ..tools.saved import passage, reading_call, reply_bytes, save

# Clients refuse a reply past about 25,000 tokens, and some count the text and the structured content together.
MAX_TEXT_BYTES = 32_000
MAX_CHAR_LIMIT = 28_000
_MAX_PICTURES = 5
_PICTURES_BYTES = 700_000  # in base64 this stays under the 1 MB that some clients take
_CUT_MARK = "… [cut: see `shortened`]"
_LEAST_CHARS = 300  # room for an address or a read_saved call
_LEAST_FIELDS = 50  # more than any result has, so only a table of outside names loses entries


def reply_of(result: Result, settings: Settings, **extra: object) -> CallToolResult:
    text = result.text()
    if reply_bytes(text) > MAX_TEXT_BYTES:
        text = passage(text, MAX_CHAR_LIMIT, settings).text()
    content: list[ContentBlock] = [
        TextContent(type="text", text=text),
        *_pictures(result.attachments()[:_MAX_PICTURES]),
    ]
    structured = result.for_agent().model_dump(mode="json") | extra
    return CallToolResult(content=content, structured_content=_fitted(structured, settings))


def _fitted(whole: dict[str, Any], settings: Settings) -> dict[str, Any]:
    """Some clients show only this, so it says for itself where the whole is."""
    if reply_bytes(whole) <= MAX_TEXT_BYTES:
        return whole
    path = save(json.dumps(whole, ensure_ascii=False, indent=1).encode(errors="replace"), ".json", settings)
    note = {"shortened": f"Long texts and lists are cut here. For the whole: {reading_call(path)}"}
    short, most = whole, MAX_CHAR_LIMIT
    while most > 1 and reply_bytes(short | note) > MAX_TEXT_BYTES:
        short = _shortened(short, most := most // 2)
    return short | note


def _shortened(value: Any, most: int) -> Any:
    """No text longer than `most`, and no list of more entries."""
    if isinstance(value, dict):
        fields = islice(value.items(), max(most, _LEAST_FIELDS))
        return {name[:_LEAST_CHARS]: _shortened(each, most) for name, each in fields}
    if isinstance(value, list):
        return [_shortened(each, most) for each in value[:most]]
    most = max(most, _LEAST_CHARS)
    return value[:most] + _CUT_MARK if isinstance(value, str) and len(value) > most + len(_CUT_MARK) else value


def _pictures(paths: Sequence[Path]) -> Iterator[ContentBlock]:
    """What a small one leaves of its share goes to those after it."""
    room_bytes = _PICTURES_BYTES
    for at, path in enumerate(paths):
        data = _as_jpeg(path, room_bytes // (len(paths) - at))
        room_bytes -= len(data)
        yield Image(data=data, format="jpeg").to_image_content()


def _as_jpeg(path: Path, most_bytes: int) -> bytes:
    from PIL import Image as Pillow

    with Pillow.open(path) as picture:
        picture.thumbnail((SHEET_SIDE_PX, SHEET_SIDE_PX))
        shown = picture.convert("RGBA")
    flat = Pillow.new("RGB", shown.size, "white")
    flat.paste(shown, mask=shown)
    while True:
        for quality in (85, 65, 45):
            flat.save(encoded := io.BytesIO(), "JPEG", quality=quality)
            if encoded.tell() <= most_bytes:
                return encoded.getvalue()
        flat.thumbnail((flat.width * 0.8, flat.height * 0.8))
