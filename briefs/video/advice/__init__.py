"""The advice rules for a video: one module an aspect, each saying what sets the clip apart and what to take."""

import pkgutil
from importlib import import_module

from ...advice import Advice
from ...models.video import Video
from ...phrasing import counted, listed, number, seconds
from ..shown import MEDIA, shot_noun
from . import color, format, pacing, sound, words

_SURE_MEDIUM = 0.83  # five of the six wrong media among 98 labelled clips were under it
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
    return (MEDIA if (video.medium_confidence or 1) >= _SURE_MEDIUM else _DOUBTFUL_MEDIA)[video.medium]


def _summary(video: Video, advice: Advice) -> str:
    if not video.frames:
        opening = f"{seconds(video.duration_s)} of sound"
    else:
        opening = f"{seconds(video.duration_s)} of {format.shape(video)} {_medium_words(video)}"
    if video.medium == "screen":
        pass  # where one page ends and the next starts is a matter of taste
    elif video.pacing and len(video.shots) > 1:
        opening += f" in {counted(len(video.shots), shot_noun(video))} {pacing.usual_length(video, video.pacing)}"
    elif video.pacing:
        opening += f" in one unbroken {shot_noun(video)}"
    if tone := color.tone_words(video):
        opening += f", {listed(tone)}"
    parts = [f"{role}s" for role in words.telling_roles(video)]
    parts += ["speech"] if video.voice else []
    parts += [f"music at {number(video.beats.bpm or 0)} BPM"] if sound.has_music(video) else []
    parts += ["no sound"] if not video.has_sound else []
    return opening + (f", with {listed(parts)}." if parts else ".")
