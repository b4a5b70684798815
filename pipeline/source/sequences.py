"""Numbered pictures that are the frames of one video, and how they differ from a moodboard's or a deck's."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import median

from ..core.endings import PAGE_ENDING
from .content_kind import PROJECT_MARKS, has_reference_name, is_litter

_ENDING = r"\.(?:png|jpe?g|tiff?|bmp|webp|avif|exr|dpx|tga)"
_FRAME = re.compile(rf"(.*?)(?<![0-9])([0-9]{{1,15}})([^0-9]*{_ENDING})", re.IGNORECASE)
_PATTERN = re.compile(rf"(.*)(?:%[0-9]{{0,2}}d|(?<!#)#+)([^0-9#]*{_ENDING})", re.IGNORECASE)  # FFmpeg's, and Nuke's
_SAYS_FRAMES = re.compile(r"frames?[_.-]?$", re.IGNORECASE)  # "Frame 12" is one of Figma's artboards
# What cameras, decks and boards call their files. A burst, or slides that build, would pass the test for motion.
_SAYS_STILLS = re.compile(
    r"^(IMG|_MG|_?DSC[FN]?|DJI|PXL|GOPR|P)[_E-]*[0-9_]*$|"
    r"(?i:(slide|page|folie|diapositiv[ae]|photo|poster|screen ?shot|artboard|ref|mood|board|inspo)[a-z]*[\W_]*$)"
)
_MIN_NAMED_FRAMES, _MIN_FRAMES = 3, 12  # half a second, where only their motion speaks for them
_MOST_SIDECARS = 3  # a renderer's log or settings
_SAMPLES = 5
_THUMBNAIL_PX = 32
_MOST_NEIGHBOUR_CHANGE = 0.6  # of the change to a distant picture, which is 1 for pictures in no order


@dataclass(frozen=True)
class Sequence:
    pattern: Path
    """Such as renders/frame_%04d.png."""
    frames: dict[int, Path]
    """By their numbers, in order."""


def sequence_named(pattern: Path) -> Sequence | None:
    """The frames that a pattern names. None for any other path."""
    if not (match := _PATTERN.fullmatch(pattern.name)) or os.path.lexists(pattern):
        return None
    with suppress(OSError, ValueError):
        numbered = _numbered(path.name for path in pattern.parent.iterdir()).get((match[1], match[2]))
        return Sequence(pattern, _frames(pattern.parent, numbered)) if numbered else None
    return None


def numbered_runs(folder: Path, names: Iterable[str]) -> list[Sequence]:
    """Each set of two or more pictures whose names differ only in a number, the longest first."""
    runs = [
        Sequence(folder / f"{start}{_placeholder(numbered)}{end}", _frames(folder, numbered))
        for (start, end), numbered in _numbered(names).items()
        if len(numbered) > 1
    ]
    return sorted(runs, key=lambda run: -len(run.frames))


def sequence_filling(folder: Path) -> Sequence | None:
    """The sequence of a folder that holds no other reference."""
    names = {path.name for path in folder.iterdir() if not is_litter(path.name)}
    if not (runs := numbered_runs(folder, names)):
        return None
    others = names - {frame.name for frame in runs[0].frames.values()}
    is_alone = len(others) <= _MOST_SIDECARS and not any(
        has_reference_name(name)
        or PAGE_ENDING.search(name)
        or name.lower() in PROJECT_MARKS
        or (folder / name).is_dir()
        for name in others
    )
    return runs[0] if is_alone and is_footage(runs[0]) else None


def is_footage(run: Sequence) -> bool:
    """They are of one size, and either are named as frames or change less from one to the next than over the run."""
    files = [*run.frames.values()]
    start, digits, _ = next(filter(None, [_FRAME.fullmatch(files[0].name)])).groups()
    is_named = bool(_SAYS_FRAMES.search(start)) and len(digits) >= 3 and len(files) >= _MIN_NAMED_FRAMES
    if not is_named and (len(files) < _MIN_FRAMES or _SAYS_STILLS.search(start) or _median_step(run) > 2):
        return False
    places = [(len(files) - 2) * sample // (_SAMPLES - 1) for sample in range(_SAMPLES)]
    seen = {at: _glance(files[at]) for at in {*places, *([] if is_named else (at + 1 for at in places))}}
    shown = {at: glance for at, glance in seen.items() if glance}
    if len({size for size, _ in shown.values()}) > 1:
        return False
    if is_named or not shown:  # the study says what is wrong with frames that cannot be read
        return is_named or files[0].suffix.lower() in (".exr", ".dpx", ".tga")
    if len(shown) < len(seen):
        return False

    def change(one: int, other: int) -> int:
        return sum(abs(a - b) for a, b in zip(shown[one][1], shown[other][1], strict=True))

    near = median(change(at, at + 1) for at in places)
    far = median(change(at, other) for at in places for other in places if at < other)
    return near <= _MOST_NEIGHBOUR_CHANGE * far


def _numbered(names: Iterable[str]) -> dict[tuple[str, str], dict[str, str]]:
    """Names by their digits, under what stands before and after those."""
    found: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for name in names:
        if not is_litter(name) and (match := _FRAME.fullmatch(name)):
            found[match[1], match[3]][match[2]] = name
    return found


def _frames(folder: Path, numbered: dict[str, str]) -> dict[int, Path]:
    return {int(digits): folder / numbered[digits] for digits in sorted(numbered, key=lambda each: (int(each), each))}


def _placeholder(numbered: Iterable[str]) -> str:
    width = min(map(len, numbered))
    return f"%0{width}d" if width > 1 else "%d"


def _median_step(run: Sequence) -> float:
    return median(later - earlier for earlier, later in pairwise(run.frames))


def _glance(file: Path) -> tuple[tuple[int, int], bytes] | None:
    """A picture's size and a thumbnail's pixels."""
    from PIL import Image

    with suppress(OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        if file.is_file():
            with Image.open(file, formats=["PNG", "JPEG", "TIFF", "BMP", "WEBP", "AVIF"]) as image:
                size = image.size
                image.draft("RGB", (_THUMBNAIL_PX, _THUMBNAIL_PX))
                thumbnail = image.convert("RGBA").resize((_THUMBNAIL_PX, _THUMBNAIL_PX), Image.Resampling.BOX)
                return size, thumbnail.tobytes()
    return None
