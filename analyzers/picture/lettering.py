"""A picture's lines of writing, and their fonts."""

from ...briefs.models.still_layout import Word
from ..fonts import Lettering, cut_lettering, set_fonts
from ..image.rect import Rect
from ..ocr.page import PictureWords, read_words
from .canvas import Canvas

MOST_MATCHED = 200


def words_on(canvas: Canvas) -> PictureWords:
    """The lines that were read, each marked if it lies on transparency, and the boxes of those that were not."""
    read = read_words(canvas.rgb)
    for word in read.lines:
        word.on_transparency = canvas.is_clear_in(word.box)
    return read


def fonts_on(canvas: Canvas, words: list[Word]) -> list[Lettering | None]:
    """Sets the font of each line, and gives its crop. On a long page, the largest lines speak for the rest."""
    largest = set(sorted(range(len(words)), key=lambda at: -words[at].box[3])[:MOST_MATCHED])
    crops = [cut_lettering(canvas.rgb, Rect.of(*word.box)) if at in largest else None for at, word in enumerate(words)]
    set_fonts(words, crops)
    return crops
