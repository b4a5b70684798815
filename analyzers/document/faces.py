"""A document's typefaces: by their names, and by their letters' shapes where the names say too little."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ...briefs.font_words import class_words
from ...briefs.models.document import DocumentFace
from ...briefs.models.font import Font
from ...briefs.models.words import TextLine
from ..color.palette import from_hex, to_hex
from ..fonts import cut_lettering, set_fonts
from ..fonts.catalogue import class_in_name, is_icons, known_typeface, substitute_for
from ..image.rect import Rect
from ..image.resize import Pixels
from .drawn import Render, View
from .font_names import NamedCut, named_cut
from .text import Block, Line

_MATCHED_PX = 56
_LINES_A_STYLE = 4
_LEAST_SHARE = 0.02


def match_letters(styles: Sequence[Sequence[Block]], render: Render) -> None:
    """Gives a `font` to a few lines of each style whose typeface is not in the catalogue."""
    lines: dict[Line, int] = {}
    for blocks in styles:
        unknown = [
            (line, block.page)
            for block in blocks
            for line in block.lines
            if not line.is_estimated and not ((cut := named_cut(line.cut)) and known_typeface(cut.family))
        ]
        lines |= sorted(unknown, key=lambda each: abs(len(each[0].text) - 25) + 20 * len(each[0].colors))[
            :_LINES_A_STYLE
        ]
    lines = {line: page for line, page in lines.items() if line.rect.width < 70 * line.size_pt}
    views = [
        View(page, line.rect.padded(0.3 * line.size_pt, 0.15 * line.size_pt), _MATCHED_PX / line.size_pt)
        for line, page in lines.items()
    ]
    crops, read = [], []
    for line, rgb in zip(lines, render(views), strict=True):
        rect, behind = _letters_in(rgb, line.color)
        crops.append(cut_lettering(rgb, rect))
        read.append(
            TextLine(text=line.text, box=rect.box, height_share=0, color=line.color, background=behind, confidence=1)
        )
    if read:
        set_fonts(read, crops)
    for line, matched in zip(lines, read, strict=True):
        line.font = matched.font


def cut_of(lines: Sequence[Line]) -> NamedCut | None:
    """Of lines of one style. A font with no name is called after its kind."""
    if named := named_cut(lines[0].cut):
        return named
    font = _commonest(lines)
    return font and NamedCut(f"Unnamed {class_words(font)}", font.weight or 400, font.italic)


def faces_of(styled: Sequence[Sequence[Line]], lines: Sequence[Line]) -> list[DocumentFace]:
    """Those of the styles, and any other that sets much of the text. Commonest first."""
    families: dict[str, dict[Line, int]] = {}
    for group in [*styled, *([line] for line in lines if named_cut(line.cut))]:
        if (cut := cut_of(group)) and not is_icons(cut.family):
            families.setdefault(cut.family, {}).update(dict.fromkeys(group, cut.weight))
    needed, letters = {cut.family for cut in map(cut_of, styled) if cut}, sum(len(line.text) for line in lines)
    faces = [_face(family, weights, letters) for family, weights in families.items()]
    kept = [face for face in faces if face.family in needed or face.share >= _LEAST_SHARE]
    return sorted(kept, key=lambda face: -face.share)


def _face(family: str, weights: dict[Line, int], letters: int) -> DocumentFace:
    known, font, first = known_typeface(family), _commonest(list(weights)), next(iter(weights))
    face_class = known.face_class if known else (font and font.face_class) or class_in_name(family) or "sans"
    closest = font and (font.family or next(iter(font.runners_up), None))
    return DocumentFace(
        family=family,
        stack=sorted({line.cut.name for line in weights} - {""})[:12],
        shipped=first.cut.is_embedded,
        face_class=face_class,
        style_words=known.style_words if known else font and class_words(font),
        licence=known.licence if known else "unknown",
        substitute=known.substitute if known else closest or substitute_for(face_class),
        weights=sorted(set(weights.values())),
        share=min(1, sum(len(line.text) for line in weights) / max(1, letters)),
        is_named=named_cut(first.cut) is not None,
    )


def _commonest(lines: Sequence[Line]) -> Font | None:
    fonts = [line.font for line in lines if line.font and line.font.face_class]
    kinds = Counter((font.face_class, font.weight) for font in fonts)
    return max(fonts, key=lambda font: (kinds[font.face_class, font.weight], bool(font.family)), default=None)


def _letters_in(rgb: Pixels, color: str) -> tuple[Rect, str]:
    """The box that is tight round a line's letters, and the colour behind them."""
    behind = np.median(rgb.reshape(-1, 3), axis=0)
    rows, columns = np.nonzero(np.abs(rgb - behind).max(axis=2) > np.abs(from_hex(color) - behind).max() / 2)
    rect = Rect(columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) if len(rows) else Rect(0, 0, 0, 0)
    return rect, to_hex(behind)
