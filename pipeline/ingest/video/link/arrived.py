"""What both ways of downloading share: a look at what arrived."""

import re
from dataclasses import dataclass
from pathlib import Path

from ....core.errors import InputError
from ..container import open_media, picture_stream

SOUND_APART = "Sites often serve sound apart from the picture. If this has sound on its page, study the page's link."
_MARKUP = re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype|!--|html|head|body|script|meta|\?xml)", re.I)


@dataclass(frozen=True)
class Tracks:
    picture: bool
    sound: bool
    length_s: float
    """By the header; 0 when it does not tell."""


def tracks_in(path: Path) -> Tracks | None:
    """What a file really holds, or None when it is not media. Sites' own descriptions are often absent or wrong."""
    try:
        with open_media(path) as container:
            # A transport stream may announce a track that it does not carry, which then has no sample rate.
            sound = any(stream.codec_context and stream.codec_context.sample_rate for stream in container.streams.audio)
            tracks = Tracks(picture_stream(container) is not None, sound, (container.duration or 0) / 1e6)
    except InputError:
        return None
    return tracks if tracks.picture or tracks.sound else None


def is_markup(first_bytes: bytes) -> bool:
    """Tell whether bytes start a web page.

    By a page's usual first tags only: among a thousand encrypted fragments, one may well start like some tag.
    """
    return bool(_MARKUP.match(first_bytes))
