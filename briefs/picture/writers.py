"""A picture's part in its brief."""

from ..color_words import Tint
from ..font_words import class_words, face_name
from ..models.brief import Brief, Findings
from ..models.still import Still
from ..phrasing import ALIGN_WORDS
from ..quoting import markdown_table, quoted
from ..tokens import token_exports
from ..video.exports import video_exports
from ..video.markdown import sampled_lines, video_sections
from ..writers import Writers
from .advice import advise_on_picture
from .exports import picture_tokens

_MAX_BANDS = 30
_MAX_LINES = 24


def _picture_sections(brief: Brief, still: Still, room: int) -> str:
    """The part of brief.md that lists a picture's bands and words, cut to the room that is left."""
    bands = _bands(brief, still)
    blocks = [bands] if len(bands) < room else []
    if brief.video:
        blocks.append(video_sections(brief.video, brief.closeness, (room - len(bands)) // 2))
    room -= sum(len(block) + 2 for block in blocks)
    largest = sorted(still.words, key=lambda word: -word.height_share)[:_MAX_LINES]
    title = "Their words" if len(largest) == len(still.words) else "Their largest words"
    lines = [
        f"- {word.box[0]},{word.box[1]}: {quoted(word.text, 80)}"
        for word in sorted(largest, key=lambda word: word.box[1])
    ]
    return "\n\n".join(filter(None, [*blocks, sampled_lines(title, lines, "brief.json", room)]))


def _bands(brief: Brief, still: Still) -> str:
    if not still.layout or len(still.layout.bands) < 2 or brief.closeness == "inspired":
        return ""
    scale, is_exact = still.layout.scale, brief.closeness == "faithful"
    rows = [
        {
            "#": str(number),
            "Height": str(round(band.box[3] / scale)),
            "Ground": "picture" if band.pictured else band.color if is_exact else Tint.of(band.color).shade,
            "Columns": str(band.columns),
            "Padding": "/".join(str(round(length / scale)) for length in band.padding_px),
            "Content": ALIGN_WORDS[band.align],
        }
        for number, band in enumerate(still.layout.bands[:_MAX_BANDS], 1)
    ]
    return f"## Bands\n\nTop to bottom, in px. Padding is top/bottom.\n\n{markdown_table(rows)}"


def _still(findings: Findings) -> Still:
    assert findings.picture is not None
    return findings.picture


def _exports(brief: Brief) -> list[tuple[str, str]]:
    tokens = picture_tokens(brief, _still(brief))
    return [
        *(token_exports(tokens) if tokens.colors else ()),
        *(video_exports(brief, brief.video) if brief.video else ()),
    ]


WRITERS = Writers(
    advise=lambda advice: advise_on_picture(_still(advice.findings), advice),
    markdown=lambda brief, room: _picture_sections(brief, _still(brief), room),
    page=lambda brief: {
        "still": _still(brief),
        "shade": lambda color: Tint.of(color).shade,
        "face_name": face_name,
        "class_words": class_words,
    },
    exports=_exports,
)
