"""OpenTimelineIO, written as plain JSON: its own package has no build for the newest Python."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

Node = dict[str, object]


class Marker(NamedTuple):
    frame: int
    color: str
    name: str


def node(schema: str, **fields: object) -> Node:
    return {"OTIO_SCHEMA": schema, **fields}


@dataclass(frozen=True)
class Otio:
    """Makes the nodes that hold times, from frames at one rate."""

    fps: float

    def time(self, frames: int) -> Node:
        return node("RationalTime.1", rate=self.fps, value=float(frames))

    def span(self, start: int, end: int) -> Node:
        return node("TimeRange.1", start_time=self.time(start), duration=self.time(end - start))

    def markers(self, marks: Sequence[Marker]) -> list[Node]:
        return [node("Marker.2", name=m.name, color=m.color, marked_range=self.span(m.frame, m.frame)) for m in marks]

    def timeline(self, name: str, start: int, tracks: dict[str, list[Node]], marks: Sequence[Marker] = ()) -> str:
        """The file's text. The tracks are of video, the lowest first."""
        children = [node("Track.1", name=title, kind="Video", children=items) for title, items in tracks.items()]
        stack = node("Stack.1", name="tracks", children=children, markers=self.markers(marks))
        timeline = node("Timeline.1", name=name, global_start_time=self.time(start), tracks=stack)
        return json.dumps(timeline, ensure_ascii=False) + "\n"
