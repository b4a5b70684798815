"""The advice rules for a video: one module an aspect, each saying what sets the clip apart and what to take.

One wrong clause spoils a summary or a trait. So those say only the kind of thing, in words that stay true when a
measurement is a little off; counts, absolutes and fine distinctions go in the takes, beside their evidence.
"""

import pkgutil
from importlib import import_module

from ...advice import Advice
from ...models.video import Video
from ...phrasing import listed, number, seconds
from ..shown import MEDIA, is_designed
from ..spans import total_s
from . import format, pacing, sound, words

_SURE_MEDIUM = 0.83  # five of the six wrong media among 98 labelled clips were under it
_SECOND_MEDIUM_SHARE = 0.35
# The doubt is between the two media that look alike.
_DOUBTFUL_MEDIA = {
    "filmed": "filmed or rendered footage",
    "animation": "rendered or filmed footage",
    "graphics": "on-screen graphics",
    "screen": "on-screen graphics",
}


def advise_on_video(video: Video, advice: Advice) -> str:
    """Runs `advise` of each module here that has one, and returns the summary."""
    for found in pkgutil.iter_modules(__path__):
        if advise := getattr(import_module(f".{found.name}", __name__), "advise", None):
            advise(video, advice)
    return _summary(video, advice)


def _medium_words(video: Video) -> str:
    if not video.medium:
        return "video"
    name = (MEDIA if (video.medium_confidence or 1) >= _SURE_MEDIUM else _DOUBTFUL_MEDIA)[video.medium]
    others = [shot for shot in video.shots if shot.medium and shot.is_designed != is_designed(video)]
    if total_s(others) < _SECOND_MEDIUM_SHARE * video.duration_s:
        return name
    return f"{name} and {'footage' if is_designed(video) else 'graphics'}"


def _summary(video: Video, advice: Advice) -> str:
    if not video.frames:
        opening = f"{seconds(video.duration_s)} of sound"
    else:
        opening = f"{seconds(video.duration_s)} of {format.shape(video)} {_medium_words(video)}"
    if video.pacing and pacing.is_fast(video, video.pacing):
        opening += ", cut fast"
    roles = words.telling_roles(video)
    parts = (
        ["captions"]
        if "caption" in roles and video.captions and video.captions.follows_speech
        else ["text on screen"] * bool(roles)
    )
    parts += ["speech"] if video.voice else []
    parts += [f"music at {number(video.beats.bpm or 0)} BPM"] if sound.has_music(video) else []
    parts += ["no sound"] if not video.has_sound else []
    return opening + (f", with {listed(parts)}." if parts else ".")
