"""What is known of the clip round its lines."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz import fuzz

from ....briefs.models.sound import SpeechLine
from ....briefs.models.video import Shot
from ....briefs.models.words import ScreenLine
from ...ocr.recognise import text_key
from .blocks import Block, word_count

_SLACK_S = 1.0


@dataclass(frozen=True)
class Context:
    width: int
    height: int
    shots: Sequence[Shot] = ()
    speech: Sequence[SpeechLine] = ()

    @cached_property
    def screen_share(self) -> float:
        """Of the time, that which is a recorded screen."""
        whole_s = sum(shot.duration_s for shot in self.shots)
        return sum(shot.duration_s for shot in self.shots if shot.medium == "screen") / whole_s if whole_s else 0.0

    def shot_of(self, line: ScreenLine | Block) -> Shot | None:
        at = bisect_left(self.shots, (line.start_s + line.end_s) / 2, key=lambda shot: shot.end_s)
        return self.shots[at] if at < len(self.shots) else None

    def _said(self, start_s: float, end_s: float) -> Sequence[SpeechLine]:
        first = bisect_left(self.speech, start_s, key=lambda line: line.end_s)
        return self.speech[first : bisect_left(self.speech, end_s, key=lambda line: line.start_s)]

    def spoken_words(self, start_s: float, end_s: float) -> float:
        return sum(word_count(line.text) for line in self._said(start_s, end_s))

    def is_spoken(self, block: Block) -> bool:
        heard = text_key("".join(line.text for line in self._said(block.start_s - _SLACK_S, block.end_s + _SLACK_S)))
        keys = [key for line in block.lines if len(key := text_key(line.text)) >= 3]
        return any(len(heard) > len(key) / 2 and fuzz.partial_ratio(key, heard) >= 78 for key in keys)
