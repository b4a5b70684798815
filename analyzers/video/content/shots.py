"""Reads what each shot shows from a few of its settled stills."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ....briefs.models.content import FrameLayout, Medium, Place, ShotSize, Subject
from ....briefs.models.screen import Pointer
from ....briefs.models.styling import Styling
from ....briefs.models.terms import ClipTerm, ShotTerm
from ....briefs.models.video import Shot
from ...numeric.cores import on_all_cores
from ...vision.embedder import Embedder
from ...vision.scene import Scene, with_embedding
from ...vision.verdicts import Verdict, shot_verdict
from ..frame import Timeline
from ..stills import CandidateFrame
from .media import settled_media
from .samples import Sample, stand_ins, telling_stills
from .seen import Seen
from .setups import SetupFinder
from .styling import StylingReader
from .terms import clip_terms, shot_terms

_SAMPLES_A_RUN = 128  # over a minute of quick cutting. Their scenes are held together, at 0.4 MB each
_CLOSING_SHARE = 0.2


class Content(NamedTuple):
    """Four values for the clip, then a value for each shot."""

    medium: Medium | None
    medium_confidence: float | None
    clip_terms: list[ClipTerm]
    styling: Styling | None
    media: list[Medium | None]
    subjects: list[Subject | None]
    people: list[int | None]
    sizes: list[ShotSize | None]
    places: list[Place | None]
    layouts: list[FrameLayout | None]
    setups: list[int | None]
    terms: list[list[ShotTerm]]


def read_content(
    seen: Seen,
    embedder: Embedder | None,
    pointer: Pointer | None,
    timeline: Timeline,
    clear: NDArray[np.bool_],
    shots: Sequence[Shot],
    progress: Callable[[str, float, float | None], None],
) -> Content:
    verdicts: list[Verdict] = []
    terms: list[list[ShotTerm]] = []
    setups, styling, named_s = SetupFinder(), StylingReader(seen.keeper, timeline), 0.0
    durations_s, has_pointer = [shot.duration_s for shot in shots], pointer is not None
    closing_s = shots[-1].end_s - _CLOSING_SHARE * sum(durations_s)

    def report(shot: int) -> None:
        progress("Looking at each shot", len(verdicts) + shot, len(shots))

    for chosen in _runs(_chosen(seen, timeline, clear, shots)):
        run = _sampled(seen, chosen, shots[len(verdicts) :], report)
        if embedder:
            _embed(seen, embedder, [sample for shot in run for sample in shot])
        for samples in run:
            scenes = [sample.scene for sample in samples for _ in range(sample.weight)]
            verdicts.append(shot_verdict(scenes))
            setups.add(scenes, verdicts[-1])
        own = slice(len(terms), len(verdicts))
        media = settled_media(verdicts[own], durations_s[own], has_pointer).shots
        terms += shot_terms(run, media, closing_s)
        styling.add(run, verdicts[own], media)
        named_s += sum(one.end_s - one.start_s for shot in run for one in shot if one.embedding is not None)
    medium, confidence, media = settled_media(verdicts, durations_s, has_pointer)
    return Content(
        medium,
        confidence,
        clip_terms(terms, named_s),
        styling.styling(),
        media,
        [verdict.subject for verdict in verdicts],
        [verdict.people for verdict in verdicts],
        [verdict.size for verdict in verdicts],
        [verdict.place for verdict in verdicts],
        [verdict.layout for verdict in verdicts],
        setups.numbers(),
        terms,
    )


def _chosen(
    seen: Seen, timeline: Timeline, clear: NDArray[np.bool_], shots: Sequence[Shot]
) -> Iterator[list[CandidateFrame]]:
    """For each shot, the stills of its equal stretches."""
    stills = [still for still in seen.keeper.stills if clear[still.position]]
    positions = [still.position for still in stills]
    rest_firsts = {rest.still.position: rest.first for rest in seen.keeper.rests if rest.still}
    for shot in shots:
        first, last = shot.first_frame - timeline.first_frame, shot.last_frame - timeline.first_frame
        own = stills[bisect_left(positions, first) : bisect_right(positions, last)]
        yield telling_stills(own, rest_firsts, timeline.edges_s[first : last + 2], first)


def _runs(shots: Iterator[list[CandidateFrame]]) -> Iterator[list[list[CandidateFrame]]]:
    run: list[list[CandidateFrame]] = []
    for stills in shots:
        run.append(stills)
        if sum(len(set(own)) for own in run) >= _SAMPLES_A_RUN:
            yield run
            run = []
    yield run


def _sampled(
    seen: Seen, chosen: list[list[CandidateFrame]], shots: Sequence[Shot], report: Callable[[int], None]
) -> list[list[Sample]]:
    """The samples of the first shots, less the blank."""
    shot_of = {still: number for number, own in enumerate(chosen) for still in own}
    scenes: dict[CandidateFrame, Scene] = {}
    for still, scene in zip(shot_of, on_all_cores(seen.scene, shot_of), strict=True):
        scenes[still] = scene
        report(shot_of[still])
    run = []
    for own, shot in zip(chosen, shots, strict=False):
        edges_s, samples = np.linspace(shot.start_s, shot.end_s, len(own) + 1).tolist(), []
        for still, same in groupby(range(len(own)), own.__getitem__):
            places = list(same)
            samples.append(Sample(still, scenes[still], edges_s[places[0]], edges_s[places[-1] + 1], len(places)))
        run.append([sample for sample in samples if not sample.scene.is_blank])
    return run


def _embed(seen: Seen, embedder: Embedder, samples: Sequence[Sample]) -> None:
    speakers = stand_ins(samples)
    named = set(speakers.values())
    embeddings = dict(on_all_cores(lambda own: (own, embedder.embed(seen.keeper.picture(own.still))), named))
    for sample, speaker in speakers.items():
        sample.embedding = embeddings[speaker]
        sample.scene = with_embedding(sample.scene, embeddings[speaker])
