"""The part of brief.md that lists a video's shots and words, cut to the room that is left."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import median

from ..models.brief import Closeness
from ..models.video import Video
from ..models.words import ScreenLine
from ..phrasing import between, clock, number
from ..quoting import markdown_table, quoted
from .shot_list import ShotRow, camera_words, effect_words, entry_words, shot_rows
from .storyboard import lines_of
from .timecode import start_clock

_SHOT_LIST_SHARE = 0.75  # of the room, when there are words to quote as well
_CHAPTERS_SHARE = 0.25
_LEGEND = "As measured. Speeds are shares of the frame a second. exports/shots.csv adds each shot's keyframe."


def video_sections(video: Video, closeness: Closeness, room: int) -> str:
    titles = [f"- {between(each.start_s, each.end_s)} {quoted(each.title, 80)}" for each in video.chapters]
    chapters = sampled_lines("Their chapters", titles, "brief.json", round(room * _CHAPTERS_SHARE))
    room -= len(chapters) + 2 * bool(chapters)
    written = [
        f"- {between(line.start_s, line.end_s)} {line.style or line.role}: {quoted(line.text, 80)}"
        for line in video.words
        if line.role != "scene"
    ]
    spoken = [f"- {clock(line.start_s)} {quoted(line.text, 160)}" for line in video.speech]
    quotes_need = sum(len(line) + 1 for line in written + spoken) + 100
    shots = _shot_list(shot_rows(video), closeness, max(room - quotes_need, round(room * _SHOT_LIST_SHARE)))
    room -= len(shots) + 2
    spoken_need = sum(len(line) + 1 for line in spoken) + 50
    on_screen = sampled_lines("Their words on screen", written, "brief.json", max(room - spoken_need, room // 2))
    speech = sampled_lines("Their speech", spoken, "exports/speech.srt", room - len(on_screen) - 2)
    return "\n\n".join(filter(None, [chapters, shots, on_screen, speech]))


def sampled_lines(title: str, lines: Sequence[str], whole_in: str, room: int) -> str:
    """All the lines, or as many as fit from all through the clip."""
    step = 1
    while step <= len(lines):
        shown = lines[::step]
        note = f"{len(shown)} of {len(lines):,} lines; all are in {whole_in}.\n\n" if step > 1 else ""
        if len(text := f"## {title}\n\n{note}" + "\n".join(shown)) <= room:
            return text
        step = max(step + 1, int(step * len(text) / max(room, 1)))
    return ""


def _shot_list(rows: Sequence[ShotRow], closeness: Closeness, room: int) -> str:
    if not rows:
        return ""
    for detailed in (True, False):
        table = markdown_table([_shot(row, closeness, detailed) for row in rows])
        if len(text := f"## Shot list\n\n{_LEGEND}\n\n{table}") <= room:
            return text
    size = max(2, math.ceil(len(rows) * 45 / max(room, 1)))
    while size < 2 * len(rows):
        runs = [_run(rows[at : at + size]) for at in range(0, len(rows), size)]
        text = f"## Shot list\n\nIn runs of {size}; every shot is in exports/shots.csv.\n\n{markdown_table(runs)}"
        if len(text) <= room:
            return text
        size = math.ceil(size * 1.2)
    return ""


def _shot(row: ShotRow, closeness: Closeness, detailed: bool) -> dict[str, str]:
    shot = row.shot
    titles = [line for line in lines_of(shot, row.lines) if line.role == "title"]
    also = ["title" if titles and not detailed and shot.subject != "type" else "", effect_words(row.effects)]
    if shot.moments:
        starts = [clock(moment.start_s) for moment in shot.moments]
        also.append(f"changes at {', '.join(starts)}" if detailed and len(starts) <= 12 else f"{len(starts)} changes")
    return {
        "#": str(row.number),
        "Start": start_clock(shot.start_s),
        "Seconds": f"{shot.duration_s:.2f}",
        "Shows": row.shows if detailed else shot.size or shot.subject or "",
        "Title": _lead_title(titles) if detailed else "",
        "Transition": entry_words(row.entry) + (", on beat" if detailed and row.on_beat else ""),
        "Camera": camera_words(shot, 2 if detailed else 1, with_speed=detailed and closeness != "inspired"),
        "Colours": " ".join(swatch.hex for swatch in shot.palette[:2]) if detailed and closeness == "faithful" else "",
        "Also": ", ".join(filter(None, also)),
    }


def _lead_title(titles: Sequence[ScreenLine]) -> str:
    """The rows of the largest type that is up at one time, so that the list reads as the script."""
    if not (main := max(titles, key=lambda line: line.height_share * min(line.duration_s, 2), default=None)):
        return ""
    rows = [line for line in lines_of(main, titles) if line.height_share > 0.7 * main.height_share]
    return quoted(" ".join(line.text for line in sorted(rows, key=lambda line: line.box[1])), 60)


def _run(rows: Sequence[ShotRow]) -> dict[str, str]:
    cameras = Counter(filter(None, (camera_words(row.shot, 1) for row in rows)))
    entries = Counter(row.entry.type for row in rows if row.entry and row.entry.type != "cut")
    return {
        "#": f"{rows[0].number}–{rows[-1].number}",
        "Start": clock(rows[0].shot.start_s),
        "Median s": number(median(row.shot.duration_s for row in rows)),
        "Usual camera": next((name for name, _ in cameras.most_common(1)), ""),
        "Besides cuts": ", ".join(f"{count} {name}" for name, count in entries.most_common(3)),
    }
