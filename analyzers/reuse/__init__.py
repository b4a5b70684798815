"""What a piece of work holds that belongs to its reference."""

from pathlib import Path

from ...briefs.models.brief import Findings
from ...briefs.models.comparison import Copied
from .image_matching import reused_pictures
from .logo import reused_logo
from .sentences import reused_sentences
from .shown import shown_in


def find_copied(theirs: Findings, their_folder: Path, mine: Findings, my_folder: Path) -> list[Copied]:
    """Finds the reference's sentences, logo and pictures in a piece of work.

    Raises OSError for a picture that cannot be read, which is not the same as finding nothing.
    """
    their_pictures, my_pictures = shown_in(theirs, their_folder), shown_in(mine, my_folder)
    return [
        *reused_sentences(theirs, mine),
        *reused_logo(theirs, their_pictures, mine, my_pictures),
        *reused_pictures(theirs, their_pictures, mine, my_pictures),
    ]
