"""A video's shots and speech in the formats that editing programs and spreadsheets open."""

import csv
import io
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import pairwise
from pathlib import Path, PureWindowsPath
from typing import NamedTuple
from urllib.parse import quote

import srt

from ..models.brief import Brief
from ..models.video import Video
from ..quoting import one_line, spreadsheet_cell, subtitle_text
from .otio import Marker, Otio, node
from .shot_list import ShotRow, camera_words, effect_words, entry_words, shot_rows
from .styles import subtitle_styles
from .template import edit_template
from .timecode import Timecode

_CHAPTER = "GREEN"


class _Event(NamedTuple):
    """A shot, in the timecode's frames."""

    row: ShotRow
    start: int
    end: int
    markers: list[Marker]


def video_exports(brief: Brief, video: Video) -> Iterator[tuple[str, str]]:
    """Each file's name and text."""
    if video.shots:
        timecode = Timecode.of(video)
        events = _events(video, timecode)
        yield "shots.csv", _csv(events, timecode)
        if events := [event for event in events if event.end > event.start]:  # a variable rate can leave one no frame
            yield "shots.edl", _edl(brief, events, timecode)
            yield "shots.otio", _otio(brief, video, events, timecode)
            marks = [mark for event in events for mark in event.markers if mark.color != _CHAPTER]
            yield "template.otio", edit_template(video, [event[:3] for event in events], marks, timecode)
    if video.type_styles:
        yield "styles.ass", subtitle_styles(video)
    if video.beats.times_s:
        beats = "".join(f"{number},{time_s}\r\n" for number, time_s in enumerate(video.beats.times_s, 1))
        yield "beats.csv", f"beat,time_s\r\n{beats}"
    if video.speech:
        lines = [
            srt.Subtitle(
                None, timedelta(seconds=max(0, line.start_s)), timedelta(seconds=line.end_s), subtitle_text(line.text)
            )
            for line in video.speech
        ]
        yield "speech.srt", srt.compose(lines)


def _events(video: Video, timecode: Timecode) -> list[_Event]:
    edges = [timecode.frame(shot.start_s) for shot in video.shots] + [timecode.frame(video.studied.end_s)]
    events = [_Event(row, start, end, []) for row, (start, end) in zip(shot_rows(video), pairwise(edges), strict=True)]
    marks = [Marker(timecode.frame(time_s), "BLUE", f"Beat {n}") for n, time_s in enumerate(video.beats.times_s, 1)]
    marks += [Marker(timecode.frame(each.time_s), "RED", each.type.capitalize()) for each in video.music_events]
    marks += [Marker(timecode.frame(effect.start_s), "YELLOW", effect_words([effect])) for effect in video.effects]
    marks += [
        Marker(timecode.frame(chapter.start_s), _CHAPTER, f"Chapter {n}: {one_line(chapter.title, 100)}".rstrip(": "))
        for n, chapter in enumerate(video.chapters, 1)
    ]
    for mark in sorted(marks, key=lambda mark: mark.frame):
        if edges[0] <= mark.frame < edges[-1]:
            events[bisect_right(edges, mark.frame) - 1].markers.append(mark)
    return events


def _csv(events: Sequence[_Event], timecode: Timecode) -> str:
    records = [
        {
            "shot": row.number,
            "start_s": row.shot.start_s,
            "end_s": row.shot.end_s,
            "duration_s": round(row.shot.duration_s, 4),
            "first_frame": row.shot.first_frame,
            "last_frame": row.shot.last_frame,
            "timecode_in": timecode.label(start),
            "timecode_out": timecode.label(end),
            "transition_in": entry_words(row.entry),
            "camera": camera_words(row.shot, 3, with_speed=True),
            "effects": effect_words(row.effects),
            "palette": " ".join(swatch.hex for swatch in row.shot.palette),
            "words_on_screen": spreadsheet_cell(" / ".join(line.text for line in row.lines)),
            "speech": spreadsheet_cell(row.spoken),
            "keyframe": next((keyframe.path for keyframe in row.shot.keyframes), ""),
            "shows": row.shows,
        }
        for row, start, end, _ in events
    ]
    text = io.StringIO()
    text.write("\ufeff")  # without it Excel reads UTF-8 as its own code page
    table = csv.DictWriter(text, list(records[0]))
    table.writeheader()
    table.writerows(records)
    return text.getvalue()


def _about(row: ShotRow) -> str:
    entry = f"after a {entry_words(row.entry)}" if row.entry else ""
    return "; ".join(filter(None, [f"Shot {row.number}", entry, camera_words(row.shot)]))


def _edl(brief: Brief, events: Sequence[_Event], timecode: Timecode) -> str:
    """CMX 3600. Every event is a cut, as the source already holds its dissolves."""
    lines = [f"TITLE: {one_line(brief.title, 70)}", f"FCM: {'DROP' if timecode.skipped else 'NON-DROP'} FRAME", ""]
    name = one_line(brief.title if "://" in brief.source else PureWindowsPath(brief.source).name)
    for number, (row, start, end, marks) in enumerate(events, 1):
        span = f"{timecode.label(start)} {timecode.label(end)}"
        lines += [f"{number:03d}  AX       V     C        {span} {span}", f"* FROM CLIP NAME: {name}"]
        lines += [f"* COMMENT: {_about(row)}"]
        if number == 1 and "://" in brief.source:
            lines += [f"* COMMENT: No media file. Relink to a copy of {one_line(brief.source)}"]
        lines += [f"* LOC: {timecode.label(mark.frame)} {mark.color:7} {mark.name}" for mark in marks] + [""]
    return "\r\n".join(lines)


def _otio(brief: Brief, video: Video, events: Sequence[_Event], timecode: Timecode) -> str:
    otio = Otio(timecode.fps)
    whole = None if video.ends_inside else otio.span(timecode.first_frame, events[-1].end)
    known = {"name": one_line(brief.title), "available_range": whole}
    if (
        "://" in brief.source
    ):  # a web page is nothing that an editor can open: the clips come in offline, to be relinked
        media = node("MissingReference.1", **known, metadata={"refstudy": {"source": brief.source}})
    else:
        path = Path(brief.source)
        url = path.as_uri() if path.is_absolute() else quote(path.as_posix())
        media = node("ExternalReference.1", **known, target_url=url)
    clips = [
        node(
            "Clip.1",
            name=_about(row),
            source_range=otio.span(start, end),
            media_reference=media,
            markers=otio.markers(marks),
        )
        for row, start, end, marks in events
    ]
    return otio.timeline(one_line(brief.title), events[0].start, {"Shots": clips})
