"""Finds the reference's sentences in a piece of work, however they were broken into lines, misread or misheard."""

import re
import unicodedata
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.fuzz import partial_ratio

from ...briefs.models.brief import Findings
from ...briefs.models.comparison import CopiedSentences
from .stock_phrases import own_words

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？])")
_MIN_WORDS = 4
_MIN_LETTERS = 18
_PIECE_LETTERS = 90  # a longer sentence is sought in pieces, so that half of one is found too
_SEED_LETTERS = 6
_MAX_SEED_PLACES = 20
_LEAST_LIKENESS = 0.85  # about one wrong letter in a word of seven
_MAX_PAUSE_S = 1.0


class SourceText(NamedTuple):
    text: str
    time_s: float | None = None


def reused_sentences(theirs: Findings, mine: Findings) -> list[CopiedSentences]:
    work = _Text(_passages(mine))
    sentences = {letters_of(one): one for said in _passages(theirs) for one in _SENTENCE_END.split(said.text)}
    found: dict[str, SourceText] = {}
    for letters, sentence in sentences.items():
        own = own_words(sentence)
        is_theirs = len(own) >= _MIN_WORDS and sum(map(len, own)) >= _MIN_LETTERS
        if is_theirs and (place := next(filter(None, map(work.find, _pieces(letters))), None)):
            found[sentence] = place
    times_s = [place.time_s for place in found.values() if place.time_s is not None]
    return [CopiedSentences(list(found), min(times_s, default=None))] if found else []


def letters_of(text: str) -> str:
    """Strips the case, accents, spaces and punctuation that reading and hearing get wrong."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


class _Text:
    """All of a work's letters in one run, indexed so that a search costs only the length of what is sought."""

    def __init__(self, passages: list[SourceText]) -> None:
        runs = [letters_of(passage.text) for passage in passages]
        self._passages, self._letters, self._ends = passages, "".join(runs), list(accumulate(map(len, runs)))
        self._places: dict[str, list[int]] = defaultdict(list)
        for at, seed in _seeds(self._letters):
            self._places[seed].append(at)

    def find(self, letters: str) -> SourceText | None:
        starts = Counter(
            place - at for at, seed in _seeds(letters) for place in self._places.get(seed, [])[:_MAX_SEED_PLACES]
        )
        for start, votes in starts.most_common(2):
            if votes < len(letters) // 10:
                break
            slack = len(letters) // 10
            window = self._letters[max(0, start - slack) : start + len(letters) + slack]
            if len(window) >= len(letters) - slack and partial_ratio(letters, window) >= 100 * _LEAST_LIKENESS:
                return self._passages[min(bisect_right(self._ends, start + slack), len(self._ends) - 1)]
        return None


def _seeds(letters: str) -> Iterator[tuple[int, str]]:
    return ((at, letters[at : at + _SEED_LETTERS]) for at in range(len(letters) - _SEED_LETTERS + 1))


def _pieces(letters: str) -> list[str]:
    count = -(-len(letters) // _PIECE_LETTERS)
    return [letters[at * len(letters) // count : (at + 1) * len(letters) // count] for at in range(count)]


def _passages(findings: Findings) -> list[SourceText]:
    passages: list[SourceText] = []
    if video := findings.video:
        passages += [SourceText(line.text, line.start_s) for line in video.speech]
        for role in ("title", "caption", "scene"):
            lines = sorted((one for one in video.words if one.role == role), key=lambda one: (one.start_s, one.box[1]))
            passages += _joined([(line.text, line.start_s, line.end_s) for line in lines])
    if site := findings.site:
        slots = [said.text for page in site.pages for section in page.sections for said in section.wording]
        passages += map(SourceText, dict.fromkeys([*site.prose, *slots]))
    if findings.picture:
        passages += _joined([(line.text, None, None) for line in findings.picture.words])
    if findings.document:
        passages += map(SourceText, findings.document.prose)
    if findings.repo and findings.repo.description:
        passages.append(SourceText(findings.repo.description))
    return passages


def _joined(lines: Sequence[tuple[str, float | None, float | None]]) -> list[SourceText]:
    """Lines too short to be a sentence run on into the next, as they do in kinetic type and on posters."""
    passages: list[SourceText] = []
    left_s = 0.0
    for text, start_s, end_s in lines:
        if passages and (start_s or 0) - left_s <= _MAX_PAUSE_S and len(passages[-1].text) < 1.5 * _MIN_LETTERS:
            passages[-1] = SourceText(f"{passages[-1].text} {text}", passages[-1].time_s)
        else:
            passages.append(SourceText(text, start_s))
        left_s = end_s or 0
    return passages
