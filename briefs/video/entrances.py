"""The ways in which a clip's lines habitually come on and leave, and the words for them."""

from collections import defaultdict
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from ..models.video import Video
from ..models.words import ScreenLine
from ..phrasing import percent, seconds

ENTRANCE_STRIP = "pictures/entrance.jpg"
_COMING = {"cut": "cut on", "fade": "fade in", "slide": "slide in", "scale": "scale in", "wipe": "wipe on"}
_LEAVING = {"cut": "cut off", "fade": "fade out", "slide": "slide away", "scale": "scale away", "wipe": "wipe off"}
_EASINGS = {"ease_out": "easing out", "ease_in": "easing in", "ease_in_out": "easing in and out", "linear": "linear"}


class Habit(NamedTuple):
    name: str
    """As in "rise and fade in word by word"."""
    lines: list[ScreenLine]


def lines_in(video: Video, number: int) -> list[ScreenLine]:
    """The lines of one of the video's type styles."""
    return [line for line in video.words if line.style_number == number]


def habits(lines: Sequence[ScreenLine]) -> list[Habit]:
    """The one or two ways that a fair share of the lines come on in, each on more than one occasion."""
    ways: defaultdict[str, list[ScreenLine]] = defaultdict(list)
    for line in (line for line in lines if line.entrance):
        ways[entrance_name(line)].append(line)
    # A lone word cannot come word by word, so it counts with the longer lines that do.
    for name in [name for name in ways if f"{name} word by word" in ways]:
        ways[f"{name} word by word"] += [line for line in ways[name] if " " not in line.text]
        ways[name] = [line for line in ways[name] if " " in line.text]
    told = sum(map(len, ways.values()))
    common = sorted(ways.items(), key=lambda way: -len(way[1]))[:2]
    usual = [Habit(name, own) for name, own in common if len(own) >= 0.28 * told and _occasions(own) > 1]
    return usual if sum(len(habit.lines) for habit in usual) >= max(0.5 * told, min(3, len(lines))) else []


def _occasions(lines: list[ScreenLine]) -> int:
    return len({round(2 * line.start_s) for line in lines})


def entrance_name(line: ScreenLine) -> str:
    if line.entrance == "type_on":
        return "type on letter by letter"
    verb = _COMING[line.entrance or "cut"]
    if line.entrance in ("fade", "slide") and line.comes_from:
        side = line.comes_from
        move = {"below": "rise", "above": "drop"}.get(side)
        verb = f"{move} {'and fade in' if line.fades_in else 'into place'}" if move else f"slide in from the {side}"
        verb = f"{move or 'slide'} out of a mask" if line.masked else verb
    if line.blurs_in:
        verb = verb.replace("fade", "blur") if "fade" in verb else f"{verb} out of a blur"
    return verb + ("" if line.unit in ("line", None) else f" {line.unit} by {line.unit}")


def habit_numbers(habit: Habit) -> str:
    """As in "over 0.4 s, by about 0.5 of the letters' height, easing out"; empty for a plain cut."""

    def usual(field: str) -> float | None:
        values = [value for line in habit.lines if (value := getattr(line, field))]
        return median(values) if len(values) >= len(habit.lines) / 2 else None

    parts = [f"over {seconds(length_s)}"] if (length_s := usual("entrance_s")) else []
    parts += [f"{round(1000 * gap_s, -1):.0f} ms a {habit.lines[0].unit}"] if (gap_s := usual("stagger_s")) else []
    parts += [f"by about {travel:.1f} of the letters' height"] if (travel := usual("travel")) and travel < 3 else []
    parts += [f"from {percent(scale)} of full size"] if (scale := usual("start_scale")) else []
    easings = [line.easing for line in habit.lines]
    parts += [words for name, words in _EASINGS.items() if easings.count(name) > len(easings) / 2]
    parts += ["overshooting a little"] if usual("overshoots") else []
    return ", ".join(parts)


def leaving(lines: Sequence[ScreenLine]) -> str | None:
    """As in "fade out over 0.3 s", where most of the lines leave alike."""
    told = [line for line in lines if line.exit]
    for kind, verb in _LEAVING.items():
        own = [line for line in told if line.exit == kind]
        if len(own) > 0.55 * len(told) and len({round(2 * line.end_s) for line in own}) > 1:
            length_s = median(line.exit_s or 0 for line in own)
            return verb + (f" over {seconds(length_s)}" if length_s and kind != "cut" else "")
    return None


def main_entrance(video: Video) -> ScreenLine | None:
    """A large line that shows the commonest gradual entrance, at its usual length."""
    found = [habit for at in range(len(video.type_styles)) for habit in habits(lines_in(video, at + 1))]
    timed = max(([line for line in habit.lines if line.entrance_s] for habit in found), key=len, default=[])
    if not timed:
        return None
    usual_s = median(line.entrance_s or 0 for line in timed)
    return max(timed, key=lambda line: line.box[2] / (1 + 4 * abs((line.entrance_s or 0) - usual_s)))
