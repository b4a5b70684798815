"""Measurement: data in, typed findings out. No network, no job folder, no printing."""

from typing import TYPE_CHECKING

import lazy_loader

if TYPE_CHECKING:
    from .article import main_text as main_text
    from .article import read_article as read_article
    from .video.shot_detector import ShotDetector as ShotDetector

__getattr__, __dir__, _ = lazy_loader.attach(
    __name__, submod_attrs={"article": ["main_text", "read_article"], "video.shot_detector": ["ShotDetector"]}
)

# Raise this whenever an analyser's findings change: stored measurements of another version are not reused.
VERSION = 16
