"""A tool's result as a reply that fits a client's context."""

import io
from collections.abc import Iterator, Sequence
from pathlib import Path

from mcp.server.mcpserver import Image
from mcp.types import CallToolResult, ContentBlock, TextContent

from ...briefs.drawing import SHEET_SIDE_PX
from ..core.settings import Settings
from ..core.tool import Result
from ..tools.saved import passage, reply_bytes

# Clients refuse a reply past about 25,000 tokens.
MAX_TEXT_BYTES = 32_000
MAX_CHAR_LIMIT = 28_000
_MAX_PICTURES = 5
_PICTURES_BYTES = 700_000  # in base64 this stays under the 1 MB that some clients take
_SHORTFALL_CHARS = 3000


def reply_of(result: Result, settings: Settings) -> CallToolResult:
    """Text and pictures alone: given structured content too, Claude Code and Codex show the model nothing else."""
    text = result.text()
    if reply_bytes(text) > MAX_TEXT_BYTES:
        text = passage(text, MAX_CHAR_LIMIT, settings).text()
    content: list[ContentBlock] = [
        TextContent(type="text", text=text),
        *_pictures(result.attachments()[:_MAX_PICTURES]),
    ]
    if shortfalls := result.shortfalls():  # what exit code 3 tells a script
        failed = passage("\n".join(shortfalls), _SHORTFALL_CHARS, settings).text()
        content.append(TextContent(type="text", text=f"Done in part. What failed:\n{failed}"))
    return CallToolResult(content=content)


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
