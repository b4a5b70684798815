"""Stops a download once it holds all that is to be studied. Frames are counted from the first, so the start is kept."""

import re
from contextlib import suppress
from itertools import accumulate
from pathlib import Path
from typing import Any

from av.error import FFmpegError

from ....core.errors import InputError
from ....net.transfer import Transfer
from ..container import open_media, picture_stream
from ..discontinuities import rejoined
from ..probe import probe
from . import hls

_MARGIN_S = 2.0  # frames are stored out of order, and sound may start before the picture
_FIRST_LOOK_BYTES = 32_000_000  # past the index of a six-hour MP4; a smaller file is as well fetched whole
_LOOK_GROWTH = 1.25  # each look reads the file from its start


class EnoughError(Exception):
    """The file that is arriving already holds the part."""


def first_fragments(info_dict: dict[str, Any], to_s: float) -> dict[str, Any] | None:
    """The changes that end a stream's download soon after `to_s`. None for no stream, or for no saving."""
    wanted_s = to_s + 2 * _MARGIN_S
    if playlist := info_dict.get("hls_media_playlist_data"):
        lengths_s = hls.fragment_lengths_s(playlist)
        ends = [line.end() for line in re.finditer(r"(?m)^[^#\s].*", playlist)]
        count = _needed(lengths_s, wanted_s)
        return {"hls_media_playlist_data": playlist[: ends[count - 1]]} if count < len(ends) == len(lengths_s) else None
    if isinstance(fragments := info_dict.get("fragments"), list):
        count = _needed([fragment.get("duration") or 0 for fragment in fragments], wanted_s)
        return {"fragments": fragments[:count]} if count < len(fragments) else None
    return None


def holds_part(path: Path, to_s: float) -> bool:
    return _held_s(path, to_s + _MARGIN_S) >= to_s + _MARGIN_S


def lasts_to(path: Path, time_s: float) -> bool:
    """Tell whether a file lasts to a time.

    By the header or else by the packets, since a transport stream's clock may start afresh.
    """
    return time_s < (probe(path).length_s or 0) or time_s < _held_s(path, time_s + _MARGIN_S)


class GrowingFile:
    """Looks now and then at a plain file as it arrives."""

    def __init__(self, transfer: Transfer, path: Path) -> None:
        self._transfer, self._path = transfer, path
        self._look_bytes = min(_FIRST_LOOK_BYTES, transfer.max_bytes / 8)
        self._needed_bytes = 0

    def needed_bytes(self, done_bytes: int, total_bytes: int | None) -> int | None:
        """How much is known to be needed, to hold against the size cap. Raises EnoughError."""
        if self._transfer.to_s is None or done_bytes == total_bytes:
            return total_bytes
        if done_bytes >= self._look_bytes:
            self._look_bytes = min(done_bytes * _LOOK_GROWTH, (done_bytes + self._transfer.max_bytes) / 2)
            wanted_s = self._transfer.to_s + _MARGIN_S
            held_s = _held_s(self._path, wanted_s)
            if held_s >= wanted_s:
                raise EnoughError
            self._needed_bytes = 0 if held_s else total_bytes or 0  # an MP4 whose index comes last is needed whole
        return self._needed_bytes or None


def _needed(lengths_s: list[float], wanted_s: float) -> int:
    return 1 + sum(end_s < wanted_s for end_s in accumulate(lengths_s))


def _held_s(path: Path, enough_s: float) -> float:
    """How far the picture and every sound track can be read, counted from the latest of their starts."""
    starts_s: dict[int, float] = {}
    ends_s: dict[int, float] = {}

    def held_s() -> float:
        return min(ends_s.values()) - max(starts_s.values()) if starts_s and len(starts_s) == len(tracks) else 0

    tracks: set[int] = set()
    with suppress(InputError, FFmpegError, OSError), open_media(path) as container:
        sounds = [each for each in container.streams.audio if each.codec_context and each.codec_context.sample_rate]
        tracks = {stream.index for stream in (picture_stream(container), *sounds) if stream}
        for packet in rejoined(container):
            if packet.stream_index in tracks and packet.pts is not None and not packet.is_corrupt:
                ends_s[packet.stream_index] = time_s = float(packet.pts * packet.time_base)
                starts_s.setdefault(packet.stream_index, max(0, time_s))  # an edit list hides what lies before 0
                if held_s() >= enough_s:
                    break
    return held_s()
