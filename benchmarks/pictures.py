"""Checks the picture corpus against what its SOURCES.tsv expects, and scores the primary colour of screenshots.

    python -m benchmarks.pictures PICTURES [--shots FOLDER --labels sites.json ...]

A screenshot is NAME.desktop.png or NAME.phone.png. Each is scored whole, as its first screen, and as a JPEG.
"""

import argparse
import csv
import json
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image
from refstudy.briefs.color_math import distance
from refstudy.briefs.models.still import Still
from refstudy.briefs.models.video import Video
from refstudy.pipeline.core.caller import Caller, calling_as
from refstudy.pipeline.core.progress import no_progress
from refstudy.pipeline.core.settings import load_settings
from refstudy.pipeline.ingest.kinds import measure
from refstudy.pipeline.ingest.request import StudyRequest
from refstudy.pipeline.ingest.scope import Scope
from refstudy.pipeline.source.recognise import recognise

FIRST_SCREEN_PX = 900


@dataclass
class Seen:
    path: Path
    still: Still
    video: Video | None
    pixels: np.ndarray

    def sized(self, width: int, height: int, transparent_share: float = 0) -> bool:
        is_as_clear = abs(self.still.transparent_share - transparent_share) < 0.02
        return (self.still.width, self.still.height) == (width, height) and is_as_clear

    def has_mean(self, *rgb: int) -> bool:
        return bool(np.abs(self.pixels.mean(axis=(0, 1)) - rgb).max() < 2.5)

    def has(self, shares: dict[str, float]) -> bool:
        found = {swatch.hex: swatch.share for swatch in self.still.palette}
        return all(color in found and abs(found[color] - share) < 0.002 for color, share in shares.items())

    def plays(self, frames: int) -> bool:
        return self.video is not None and self.video.frames == frames

    @property
    def colors(self) -> list[str]:
        return [swatch.hex for swatch in self.still.palette]


def study(path: Path, stages: tuple[str, ...] = ("palette",)) -> Seen:
    settings = load_settings()
    with TemporaryDirectory() as folder, calling_as(Caller()):
        request = StudyRequest(recognise(path, settings, None, fresh=True), Scope(stages), settings, True, no_progress)
        found = measure(request, Path(folder))
        assert found.picture
        with Image.open(Path(folder, found.picture.preview)) as preview:
            return Seen(path, found.picture, found.video, np.asarray(preview.convert("RGB"), float))


def _is_upright(seen: Seen) -> bool:
    return (
        seen.sized(1800, 1200) and np.abs(seen.pixels - study(seen.path.with_name("exif_1.jpg"), ()).pixels).mean() < 4
    )


def _points_up(seen: Seen) -> bool:
    """An arrow's tip is narrower than its foot."""
    columns = (seen.pixels.mean(axis=2) < 50).nonzero()[1]  # from the top row down
    few = len(columns) // 20
    return 2 * columns[:few].std() < columns[-few:].std()


def _hides_nothing(seen: Seen) -> bool:
    return seen.sized(200, 150, 0.67) and seen.still.palette[0].share < 0.5


_FLAT_UI = {"#ffffff": 0.6084, "#f6f9fc": 0.2889, "#0a2540": 0.0856, "#635bff": 0.0094, "#ff5a1f": 0.0014}
EXPECTED: dict[str, Callable[[Seen], bool]] = {
    **{f"exif_{tag}.jpg": _is_upright for tag in range(1, 9)},
    "cmyk.jpg": lambda seen: (
        seen.sized(100, 100)
        and seen.has_mean(30, 5, 7)
        and any(distance(color, "#e01020") < 15 for color in seen.colors)
    ),
    "animated.gif": lambda seen: seen.sized(159, 159, 0.63) and seen.plays(4) and seen.colors[0] == "#ffeeaa",
    "alpha.png": _hides_nothing,
    "alpha.webp": _hides_nothing,
    "alpha_palette.png": lambda seen: seen.sized(162, 150, 0.48),
    "still.avif": lambda seen: seen.sized(128, 128) and seen.has_mean(90, 80, 96),
    "alpha.avif": lambda seen: seen.sized(64, 64, 0.21),
    "rotated.avif": lambda seen: seen.sized(640, 427),
    "animated.avifs": lambda seen: seen.still.width == seen.still.height == 159 and seen.plays(5),
    "phone_p3_rotated.heic": lambda seen: seen.sized(3024, 4032) and _points_up(seen),
    "alpha_10bit.heif": lambda seen: seen.sized(128, 128) and seen.has_mean(127, 128, 127),
    "grey_16bit.png": lambda seen: seen.has_mean(128, 128, 128),
    "grey_8bit.png": lambda seen: seen.has_mean(128, 128, 128),
    "rgb_16bit.png": lambda seen: seen.sized(128, 128) and seen.has_mean(127, 127, 128),
    "rect.svg": lambda seen: seen.sized(200, 200, 0.32) and seen.colors == ["#008000", "#000000"],
    "no_size.svg": lambda seen: seen.colors[0] == "#008000",
    "display_p3.png": lambda seen: seen.has({"#ff0000": 0.5, "#03ff00": 0.5}),
    "flat_ui.png": lambda seen: seen.has(_FLAT_UI) and "#425466" in seen.colors,
    "animated.webp": lambda seen: (
        seen.video is not None
        and seen.video.duration_s == 1.2
        and {swatch.hex for swatch in seen.video.palette} == {"#d62828", "#2a9d8f", "#264653"}
    ),
}


def check_corpus(folder: Path) -> bool:
    with (folder / "SOURCES.tsv").open(encoding="utf-8") as table:
        rows = list(csv.DictReader(table, delimiter="\t"))
    missed = [row for row in rows if not EXPECTED[row["file"]](study(folder / row["file"]))]
    for row in missed:
        print(f"MISS {row['file']}: {row['expected']}")
    print(f"{len(rows) - len(missed)} of {len(rows)} pictures give their expected result")
    return not missed


def score_screenshots(folder: Path, sites: list[dict]) -> None:
    """Scored only where the colour is in the picture. A JPEG may be off by a just noticeable difference."""
    right, scored = Counter[str](), Counter[str]()
    for site in (site for site in sites if "primary" in site):
        for device in ("desktop", "phone"):
            if not (path := folder / f"{site['name']}.{device}.png").exists():
                continue
            whole = Image.open(path).convert("RGB")
            forms = {"whole.png": whole}
            if device == "desktop":
                forms |= {"whole.jpg": whole, "first.png": whole.crop((0, 0, whole.width, FIRST_SCREEN_PX))}
            for form, image in forms.items():
                shown = {"#" + bytes(rgb).hex() for count, rgb in image.getcolors(1 << 22) or () if count > 50}
                if shown.isdisjoint(site["primary"]):
                    print(f"not shown: {site['name']} {device} {form}")
                    continue
                with TemporaryDirectory() as scratch:
                    image.save(Path(scratch, form), quality=85, compress_level=0)
                    still = study(Path(scratch, form)).still
                found, slack = still.colors.get("primary"), 2 if form.endswith("jpg") else 0
                is_right = bool(found) and any(distance(found, label) <= slack for label in site["primary"])
                scored[f"{device} {form}"] += 1
                right[f"{device} {form}"] += is_right
                if not is_right:
                    print(f"MISS {site['name']} {device} {form}: {found} for {site['primary']} ({still.genre})")
    for form, count in scored.items():
        print(f"{form}: {right[form]} of {count}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pictures", type=Path, nargs="?")
    parser.add_argument("--shots", type=Path)
    parser.add_argument("--labels", type=Path, nargs="+", default=[])
    asked = parser.parse_args()
    score_screenshots(asked.shots, [site for path in asked.labels for site in json.loads(path.read_bytes())])
    sys.exit(asked.pictures is not None and not check_corpus(asked.pictures))
