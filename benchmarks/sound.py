"""Scores speech and beats beside faster-whisper and librosa: python -m benchmarks.sound CORPUS_FOLDER"""

import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from time import process_time
from typing import TypeVar

import librosa
import numpy as np
from faster_whisper import WhisperModel
from rapidfuzz.distance import Levenshtein
from refstudy.pipeline.ingest.video.sound import SoundFindings, measure_sound
from refstudy.pipeline.progress import no_progress
from refstudy.pipeline.settings import load_settings
from refstudy.pipeline.speech_model import speech_model_folder

_BEAT_WINDOW_S = 0.07
_BEATS_FROM_S = 5.0
_Result = TypeVar("_Result")


@dataclass(frozen=True)
class Score:
    clip: str
    ours: float
    peer: float
    our_cpu_s: float
    peer_cpu_s: float


@dataclass(frozen=True)
class SoundScores:
    word_errors: list[Score]
    """The peer is faster-whisper with the same model, set as in the plain script."""
    beat_f: list[Score]
    """The peer is librosa."""
    words_over_music: dict[str, int]
    tempo_without_music: dict[str, float | None]


def mean_beat_f(scores: list[Score]) -> tuple[float, float]:
    """Ours and librosa's."""
    return fmean(score.ours for score in scores), fmean(score.peer for score in scores)


def word_error_rate(truth: str, heard: str) -> float:
    """After lower-casing and dropping punctuation; a hyphen parts words."""
    true_words, heard_words = (
        re.sub(r"[^\w\s]", "", text.lower().replace("-", " ")).split() for text in (truth, heard)
    )
    return Levenshtein.distance(true_words, heard_words) / len(true_words)


def beat_f(truth_s: Sequence[float], found_s: Sequence[float]) -> float:
    """Matched one to one within 70 ms, after the first five seconds."""
    truth, found = (sorted(time_s for time_s in times if time_s >= _BEATS_FROM_S) for times in (truth_s, found_s))
    matches = true_at = found_at = 0
    while true_at < len(truth) and found_at < len(found):
        late_s = found[found_at] - truth[true_at]
        matches += abs(late_s) <= _BEAT_WINDOW_S
        true_at += late_s >= -_BEAT_WINDOW_S
        found_at += late_s <= _BEAT_WINDOW_S
    return 2 * matches / (len(truth) + len(found))


def _music(corpus: Path) -> list[Path]:
    return [path for path in sorted(corpus.glob("music/*")) if path.suffix not in (".beats", ".tsv")]


def score_beats(corpus: Path) -> list[Score]:
    annotated = [(clip, clip.with_suffix(".beats")) for clip in _music(corpus)]
    return [_score_beats(clip, np.loadtxt(path, usecols=0).tolist()) for clip, path in annotated if path.exists()]


def score_sound(corpus: Path) -> SoundScores:
    transcripts, music = sorted(corpus.glob("speech/*.txt")), _music(corpus)
    speech = [path for path in sorted(corpus.glob("speech/*")) if path.suffix not in (".txt", ".tsv")]
    clips = {path.stem: path for path in music + speech}
    peer = WhisperModel(str(speech_model_folder(load_settings(), no_progress)), compute_type="int8")
    # Loading and compiling are left out of the times, for both sides.
    _ours(speech[0], "speech", "beats", to_s=5)
    _librosa_beats(music[0])
    return SoundScores(
        [_score_speech(clips[path.stem], path.read_text(encoding="utf-8"), peer) for path in transcripts],
        score_beats(corpus),
        {clip.stem: sum(len(line.words) for line in _ours(clip, "speech").speech) for clip in music},
        {
            name: _ours(clip, "beats").beats.bpm
            for name, clip in clips.items()
            if name.startswith(("nonmusic", "clean"))
        },
    )


def _score_speech(clip: Path, truth: str, peer: WhisperModel) -> Score:
    def peer_text() -> str:
        samples, _ = librosa.load(clip, sr=16_000)
        lines, _ = peer.transcribe(samples, beam_size=1, vad_filter=True, condition_on_previous_text=False)
        return " ".join(line.text for line in lines)

    ours, our_cpu_s = _timed(lambda: " ".join(line.text for line in _ours(clip, "speech").speech))
    theirs, peer_cpu_s = _timed(peer_text)
    return Score(clip.stem, word_error_rate(truth, ours), word_error_rate(truth, theirs), our_cpu_s, peer_cpu_s)


def _score_beats(clip: Path, truth_s: list[float]) -> Score:
    ours, our_cpu_s = _timed(lambda: _ours(clip, "beats").beats.times_s)
    theirs, peer_cpu_s = _timed(lambda: _librosa_beats(clip))
    return Score(clip.stem, beat_f(truth_s, ours), beat_f(truth_s, theirs), our_cpu_s, peer_cpu_s)


def _ours(clip: Path, *stages: str, to_s: float | None = None) -> SoundFindings:
    return measure_sound(
        clip, zero_s=None, from_s=None, to_s=to_s, stages=stages, settings=load_settings(), progress=no_progress
    )


def _librosa_beats(clip: Path) -> list[float]:
    samples, rate_hz = librosa.load(clip)
    return librosa.beat.beat_track(y=samples, sr=rate_hz, units="time")[1].tolist()


def _timed(work: Callable[[], _Result]) -> tuple[_Result, float]:
    started_s = process_time()
    return work(), process_time() - started_s


def main(corpus: Path) -> None:
    scores = score_sound(corpus)
    tables = (("Word errors", "faster-whisper", scores.word_errors), ("Beat F", "librosa", scores.beat_f))
    for title, peer, rows in tables:
        print(f"{title:<20}{'refstudy':>10}{'CPU s':>7}{peer:>16}{'CPU s':>7}")
        for row in rows:
            print(f"  {row.clip:<18}{row.ours:>10.3f}{row.our_cpu_s:>7.2f}{row.peer:>16.3f}{row.peer_cpu_s:>7.2f}")
    print("  {:<18}{:>10.3f}{:>23.3f}".format("mean", *mean_beat_f(scores.beat_f)))
    print("Words over music:", scores.words_over_music)
    print("Tempo without music:", scores.tempo_without_music)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
