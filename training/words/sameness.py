"""Fits analyzers/video/words/sameness.npz: python -m training.words.sameness FONTS PICTURES

The tracker is run on generated clips, and each time that it asks whether a reading is a known line, the truth is noted.
"""

from pathlib import Path
from unittest.mock import patch

import numpy as np
from rapidfuzz import fuzz
from refstudy.analyzers.ocr.recognise import RecognisedLine, text_key
from refstudy.analyzers.video.words.track import SAMENESS, Track
from refstudy.analyzers.video.words.views import SampledFrame

from .fitting import committee
from .footage import Clip, Written
from .material import Material, arguments
from .roles import generated, sightings_in

Pair = tuple[dict[str, float], int]


def drawn_line(key: str, time_s: float, written: list[Written]) -> int | None:
    """Which line a reading is of, where that is plain."""
    keys = {at: text_key(each.text) for at, each in enumerate(written) if each.start_s - 0.01 <= time_s < each.end_s}
    scores = [
        (fuzz.partial_ratio(key, own) + 0.3 * fuzz.ratio(key, own), at)
        for at, own in keys.items()
        if len(own) >= len(key) - 2
    ]
    *_, (second, _), (best, at) = sorted([(0, 0), (0, 0), *scores])
    return at if best > max(85, second + 12) else None


def pairs_in(clip: Clip) -> list[Pair]:
    pairs, describe = [], Track.pair_features

    def noted(track: Track, reading: RecognisedLine, look: SampledFrame) -> dict[str, float]:
        features = describe(track, reading, look)
        old = drawn_line(track.seen.reading.key, track.found_s, clip.written)
        new = drawn_line(reading.key, look.time_s, clip.written)
        if None not in (old, new):
            pairs.append((features, int(old == new)))
        return features

    with patch.object(Track, "pair_features", noted):
        sightings_in(clip.frames(), clip)
    return pairs


def fit(pairs: list[Pair], out: Path) -> None:
    np.savez_compressed(out, **committee(*zip(*pairs, strict=True), np.ones(len(pairs)), members=3, dropped=0.05))


if __name__ == "__main__":
    options = arguments(__doc__, SAMENESS).parse_args()
    fit([pair for clip in generated(Material(options.fonts, options.pictures)) for pair in pairs_in(clip)], options.out)
