"""Sums up the words once the speech is known: the captions, and the type styles."""

from ....briefs.models.video import Video
from ....briefs.models.words import Captions, TypeStyle
from .captions import describe_captions, mark_captions
from .context import Context
from .presets import share_preset
from .styles import caption_sets, group_styles


def describe_words(video: Video) -> tuple[Captions | None, list[TypeStyle]]:
    """Also decides afresh which lines are captions and how they come on, and gives each line its style."""
    context = Context(video.width, video.height, video.shots, video.speech)
    if video.speech:
        mark_captions(video.words, context)
    for captions in caption_sets(video.words):
        share_preset(captions)
    return describe_captions(video.words, context), group_styles(video.words, video.width, video.height)
