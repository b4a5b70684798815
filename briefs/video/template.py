"""template.otio: the edit as empty slots, for one's own footage and words. It holds none of theirs."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..models.editing import Transition
from ..models.video import Video
from ..phrasing import counted, seconds
from .entrances import entrance_name, lines_in
from .otio import Marker, Node, Otio, node
from .shot_list import ShotRow, camera_words, effect_words, entry_words
from .styles import style_names
from .timecode import Timecode


def edit_template(
    video: Video, slots: Sequence[tuple[ShotRow, int, int]], marks: Sequence[Marker], timecode: Timecode
) -> str:
    """Slots and marks are in the timecode's frames. The template starts at 0."""
    otio, first, last = Otio(timecode.fps), slots[0][1], slots[-1][2]
    footage = [_slot(otio, _wanted(slots[0][0]), slots[0][2] - first)]
    for (_, start, edge), (row, _, end) in pairwise(slots):
        if row.entry and row.entry.type != "cut":
            footage.append(_transition(otio, row.entry, edge - start, end - edge))
        footage.append(_slot(otio, _wanted(row), end - edge))
    tracks = {"Footage": footage}
    for number, name in enumerate(style_names(video), 1):
        if titles := list(_title_slots(otio, video, number, name, timecode, first, last)):
            tracks[name] = titles
    return otio.timeline("Template", 0, tracks, [mark._replace(frame=mark.frame - first) for mark in marks])


def _slot(otio: Otio, name: str, frames: int) -> Node:
    return node(
        "Clip.1", name=name, source_range=otio.span(0, frames), media_reference=node("MissingReference.1", name=name)
    )


def _wanted(row: ShotRow) -> str:
    parts = [row.shows.removeprefix("a ").removeprefix("an ") or "any shot", camera_words(row.shot)]
    return ", ".join(filter(None, [*parts, effect_words(row.effects), seconds(row.shot.duration_s)]))


def _transition(otio: Otio, entry: Transition, frames_before: int, frames_after: int) -> Node:
    """It takes at most half of each neighbour, which may have one at its other end."""
    frames = max(2, round(entry.duration_s * otio.fps))
    return node(
        "Transition.1",
        name=entry_words(entry),
        transition_type="SMPTE_Dissolve" if entry.type == "dissolve" else "Custom_Transition",
        in_offset=otio.time(min(frames // 2, frames_before // 2)),
        out_offset=otio.time(min(frames - frames // 2, frames_after // 2)),
    )


def _title_slots(
    otio: Otio, video: Video, number: int, name: str, timecode: Timecode, first: int, last: int
) -> Iterator[Node]:
    """Lines of one style that are up together share a slot."""
    lines = sorted(lines_in(video, number), key=lambda line: line.start_s)
    free = first
    while lines:
        opener = lines[0]
        block = [line for line in lines if line is opener or line.start_s < opener.end_s - 0.2 * opener.duration_s]
        lines = lines[len(block) :]
        end_s = min([max(line.end_s for line in block), *(line.start_s for line in lines[:1])])
        start, end = max(free, timecode.frame(opener.start_s)), min(last, timecode.frame(end_s))
        if end <= start:
            continue
        if start > free:
            yield node("Gap.1", source_range=otio.span(0, start - free))
        words = counted(sum(len(line.text.split()) for line in block), "word")
        parts = [name.lower(), words, opener.entrance and entrance_name(opener), seconds((end - start) / otio.fps)]
        yield _slot(otio, ", ".join(filter(None, parts)), end - start)
        free = end
