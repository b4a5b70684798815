"""Does a screenshot give the same tokens as its page? Scores primary colour, corners, columns and type sizes.

    python -m benchmarks.screenshot_pages CORPUS_FOLDER SHOTS --sites FOLDER
    python -m benchmarks.screenshots SHOTS/held

The truth is what the page's own styles say of the part that the screenshot shows. A token is scored where the page has
one. It is right, wrong, or left out, and only right counts as agreeing.

Primary   Within 3 (OKLab × 100) of the site's labelled colour where a button or link shows it; else of the commonest
          coloured fill of its buttons; else of the labelled colour anywhere, or its links, or a black or white button.
Corners   For buttons and for cards, each where the page has them: within 2 px or 20% of a radius that is at least half
          as common as any, or both are pills. Naming a kind that the page lacks is wrong, unless a box has that radius.
Columns   The count of the page's tallest grid is given, and no count is given that the page lacks.
Type      The largest size, and that of running text, are within 1 px or 8%, in CSS pixels.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

from refstudy.analyzers.color.chroma import is_chromatic
from refstudy.analyzers.image.rect import Rect
from refstudy.briefs.color_math import distance
from refstudy.briefs.models.still import Still
from refstudy.briefs.phrasing import PILL_PX

from benchmarks.pictures import study

Facts = dict[str, Any]
Verdict = Literal["right", "wrong", "left out"]
COLOR_DISTANCE, RADIUS_SLACK, SIZE_SLACK = 3, (2, 0.2), (1, 0.08)


class Score(NamedTuple):
    verdict: Verdict
    said: object
    truth: object


def _hex(rgba: list[int]) -> str:
    return "#" + bytes(rgba[:3]).hex()


def _is_near(said: float, truth: float, slack: tuple[float, float]) -> bool:
    return abs(said - truth) <= max(slack[0], slack[1] * truth)


def _common(values: Iterable[Any]) -> list[Any]:
    counts = Counter(values)
    return [value for value, count in counts.most_common() if 2 * count >= max(counts.values())]


def _kind(box: Facts, facts: Facts) -> str | None:
    rect = Rect(*box["rect"])
    if not (box["whole"] and box["painted"]) or box["field"] or rect.left < 2 or rect.right > facts["width"] - 2:
        return None
    if box["action"] and box["letters"] > 1 and 24 <= rect.height <= 80 and 1.3 < rect.width / rect.height < 14:
        return "button"
    is_page = rect.top <= 0 or rect.area > 0.5 * facts["width"] * facts["bottom"]
    return "card" if box["letters"] > 1 and rect.width >= 140 and rect.height > 80 and not is_page else None


def _radius_px(box: Facts) -> float:
    rect = Rect(*box["rect"])
    return PILL_PX if box["radius"] > 0.44 * min(rect.width, rect.height) else round(box["radius"])


def _fills(box: Facts) -> list[str]:
    """A gradient is any colour along it."""
    stops = [stop for stop in box["stops"] if stop[3] > 200]
    if len(stops) > 1:
        ends = list(zip(stops[0], stops[-1], strict=True))
        stops += [[round(a + (b - a) * step / 8) for a, b in ends] for step in range(1, 8)]
    return [_hex(color) for color in stops or [box["fill"]] if color[3] > 200]


def true_primaries(facts: Facts) -> list[str]:
    buttons = [box for box in facts["boxes"] if _kind(box, facts) == "button"]
    fills = [tuple(_fills(box)) for box in buttons if _fills(box)]
    links = [_hex(text["ink"]) for text in facts["texts"] if text["action"]]
    links += [_hex(box["border"]) for box in buttons if box["border"]]
    others = [_hex(text["ink"]) for text in facts["texts"]] + [one for box in facts["boxes"] for one in _fills(box)]

    def labelled(colors: Iterable[str]) -> list[str]:
        return [one for one in set(colors) if any(distance(one, own) <= COLOR_DISTANCE for own in facts["primary"])]

    return (
        [color for fill in fills if labelled(fill) for color in fill]
        or labelled(links)
        or [color for fill in _common(fill for fill in fills if any(map(is_chromatic, fill))) for color in fill]
        or labelled(others)
        or _common(filter(is_chromatic, links))
        or [color for fill in _common(fills) for color in fill]
    )


def score_primary(still: Still, facts: Facts) -> Score | None:
    if not (truth := true_primaries(facts)):
        return None
    if not (said := still.colors.get("primary")):
        return Score("left out", None, truth[:3])
    return Score("right" if any(distance(said, one) <= COLOR_DISTANCE for one in truth) else "wrong", said, truth[:3])


def score_corners(still: Still, facts: Facts) -> Score | None:
    radii = defaultdict(list)
    for box in facts["boxes"]:
        radii[_kind(box, facts)].append(_radius_px(box))
    truth = {kind: _common(radii[kind]) for kind in ("button", "card") if radii[kind]}
    shapes, scale = (still.layout.shapes, still.layout.scale) if still.layout else ([], 1)
    said = {
        shape.kind: shape.radius_px if shape.radius_px >= PILL_PX else shape.radius_px / scale
        for shape in reversed(shapes)
        if shape.kind != "picture"
    }
    every = [radius for each in radii.values() for radius in each]
    for kind, radius in said.items():
        if not any(_is_near(radius, own, RADIUS_SLACK) for own in truth.get(kind, every)):
            return Score("wrong", said, truth)
    return Score("right" if truth.keys() <= said.keys() else "left out", said, truth) if truth else None


def _grids(facts: Facts) -> Iterator[tuple[int, float]]:
    """The count and height of each run of siblings that stand side by side over a good part of the page's width."""
    for row in facts["rows"]:
        cells = sorted(cell for edges in row if (cell := Rect(*edges)).width >= 72 and cell.height >= 40)
        heights: Counter[int] = Counter()
        for first in cells:
            run = [first]
            for cell in cells:
                shared = cell.overlap(first).height
                if cell.left >= run[-1].right - 2 and shared > 0.5 * min(cell.height, first.height):
                    run.append(cell)
            leads = not any(cell.right <= first.left + 2 and cell.overlap(first).height for cell in cells)
            if leads and len(run) > 1 and run[-1].right - first.left > 0.4 * facts["width"]:
                heights[len(run)] += round(sorted(cell.height for cell in run)[-2])
        yield from heights.items()


def score_columns(still: Still, facts: Facts) -> Score:
    grids = list(_grids(facts))
    tallest = max((height for _, height in grids), default=0)
    wanted = {count for count, height in grids if height >= max(100, 0.8 * tallest)}
    said = {band.columns for band in still.layout.bands} - {1} if still.layout else set()
    truth = sorted(set(grids), key=lambda grid: -grid[1])[:5]
    if said - {count for count, _ in grids}:
        return Score("wrong", said, truth)
    return Score("right" if said & wanted or not wanted else "left out", said, truth)


def score_type(still: Still, facts: Facts) -> Score | None:
    texts = [text for text in facts["texts"] if Rect(*text["rect"]).share_in(Rect(*text["shown"])) > 0.7]
    texts = [text for text in texts if not text["covered"]]
    if not (sizes := [text["size"] for text in texts if sum(map(str.isalnum, text["text"])) > 1]):
        return None
    running: Counter[float] = Counter()
    for text in texts:
        if max(len(text["text"]), text["block"]) >= 40 and not text["heading"] and text["size"] <= 28:
            running[round(text["size"], 1)] += len(text["text"])
    truth = round(max(sizes), 1), _common(running.elements())
    if not still.layout or not (levels := still.layout.levels):
        return Score("left out", None, truth)
    largest = levels[0].size_px / still.layout.scale
    body = next((level.size_px / still.layout.scale for level in levels if level.role == "body"), None)
    is_body_wrong = body and running and not any(_is_near(body, size, SIZE_SLACK) for size in truth[1])
    if is_body_wrong or not _is_near(largest, truth[0], SIZE_SLACK):
        return Score("wrong", (largest, body), truth)
    return Score("left out" if running and not body else "right", (largest, body), truth)


SCORERS = {"primary": score_primary, "corners": score_corners, "columns": score_columns, "type": score_type}


def report(folder: Path, studied: Callable[[Path], Still]) -> None:
    tallies: dict[str, Counter[Verdict]] = defaultdict(Counter)
    for path in sorted(path for path in folder.iterdir() if path.suffix in (".png", ".jpeg")):
        facts, still = json.loads(path.with_suffix(".json").read_bytes()), studied(path)
        scores = {token: scorer(still, facts) for token, scorer in SCORERS.items()}
        scale = still.layout and still.layout.scale
        verdict = "right" if scale == facts["scale"] else "wrong" if scale else "left out"
        for token, score in (scores | {"scale": Score(verdict, scale or still.genre, facts["scale"])}).items():
            if score:
                tallies[token][score.verdict] += 1
                if score.verdict != "right":
                    print(f"{token} {score.verdict}: {path.name} gives {score.said} for {score.truth}")
    for token, tally in sorted(tallies.items()):
        agreed = f"{tally['right']} of {tally.total()} agree ({tally['right'] / tally.total():.0%})"
        print(f"{token:8} {agreed}, {tally['wrong']} wrong, {tally['left out']} left out")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("shots", type=Path, metavar="SHOTS/SPLIT")
    report(parser.parse_args().shots, lambda path: study(path, ("palette", "words", "layout")).still)
