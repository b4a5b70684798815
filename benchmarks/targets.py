"""Each target, measured beside its peer in one run."""

import json
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from . import character_sites, site_serving, site_speed, video_speed
from .material import LABELS
from .repo_speed import beside_gitingest


@dataclass(frozen=True)
class Row:
    work: str
    figure: float
    shown: str
    """A format for the figure and its targets."""
    peer: str
    must: float
    aim: float | None = None
    lower_is_better: bool = False

    def reaches(self, target: float | None) -> bool:
        return target is not None and (self.figure <= target if self.lower_is_better else self.figure >= target)

    def __str__(self) -> str:
        figures = (self.figure, self.must, self.aim)
        ours, must, aim = ("" if each is None else self.shown.format(each) for each in figures)
        verdict = "aim" if self.reaches(self.aim) else "must" if self.reaches(self.must) else "**short**"
        return f"| {self.work} | {ours} | {self.peer} | {must} | {aim} | {verdict} |"


HEADING = "| Work | refstudy | Peer | Must | Aim | Reached |\n|---|---|---|---|---|---|"
_SCORE, _SHARE, _TIMES = "{:.3f}", "{:.1%}", "{:.2f}×"


def video_accuracy(footage: Path) -> Iterator[Row]:
    from .video import score_labels

    found, name = score_labels(footage), footage.name
    yield Row(f"Shot boundaries, F1 ({name})", found.ours.f1, _SCORE, f"PySceneDetect {found.peer.f1:.3f}", 0.94, 0.96)
    for work, verdicts, must, aim in (("camera moves", found.moves, 0.85, 0.92), ("lines", found.lines, 0.9, 0.97)):
        yield Row(f"Right of {len(verdicts)} {work} ({name})", sum(verdicts) / len(verdicts), _SHARE, "", must, aim)


def beats(corpus: Path) -> Iterator[Row]:
    from .sound import mean_beat_f, score_beats

    ours, peer = mean_beat_f(score_beats(corpus))
    yield Row("Beat F", ours, _SCORE, f"librosa {peer:.3f}", 0.69, 0.8)


def video_times(corpus: Path) -> Iterator[Row]:
    """Of the corpus, or of its references: the promos and social clips that people bring."""
    rows = [costs for _, costs in video_speed.each_cost(video_speed.clips_in(corpus / "video"))]
    total_s, where = video_speed.totals_s(rows), corpus.name

    def over_scenedetect(name: str) -> float:
        return median(row["scenedetect"].wall_s / row[name].wall_s for row in rows)

    plain = f"plain script {total_s['plain script']:.0f} s"
    yield Row(
        f"Full video brief, speed ({where})", total_s["plain script"] / total_s["full brief"], _TIMES, plain, 4.5, 6
    )
    peer = f"scenedetect {median(row['scenedetect'].wall_s for row in rows):.1f} s"
    for name, must, aim in (("--only cuts", 1.3, over_scenedetect("bare decode") / 1.25), ("--only shots", 1, 1.3)):
        yield Row(f"`{name}`, speed, median clip ({where})", over_scenedetect(name), _TIMES, peer, must, aim)
    again_s = max(row["asked again"].wall_s for row in rows)
    yield Row(f"Asked again, slowest clip ({where})", again_s, "{:.2f} s", "", 1, 0.5, lower_is_better=True)


def site_times(corpus: Path) -> Iterator[Row]:
    urls = [site_serving.serve_site(corpus, site) for site in site_serving.corpus_sites(corpus)]
    floors_s, _, _, ones, fives, _ = zip(*(site_speed.figures(url, rounds=3) for url in urls), strict=True)
    floor = f"browser floor {min(floors_s):.1f} to {max(floors_s):.1f} s"
    for work, ratios, must, aim in (("One page", ones, 2, 1.5), ("Five pages", fives, 6, 4)):
        for which, ratio in (("median", median(ratios)), ("slowest", max(ratios))):
            yield Row(f"{work}, time, {which} site", ratio, _TIMES, floor, must, aim, lower_is_better=True)


def scrolling_times(folder: Path, corpus: Path) -> Iterator[Row]:
    """Of the held-back sites with character whose labels say that scrolling drives something."""
    labels = json.loads((LABELS / "character-sites-held.json").read_bytes())
    driven = [label for label in labels if {"smooth_scroll", "pin", "scrub"} & {*label["effects"]}]
    costs = [site_speed.one_page(character_sites.serve_site(corpus, folder, label), rounds=1) for label in driven]
    each_s = [cost.study_s / cost.screens for cost in costs]
    floor = f"browser floor {min(cost.floor_s for cost in costs):.1f} to {max(cost.floor_s for cost in costs):.1f} s"
    for which, time_s in (("median", median(each_s)), ("slowest", max(each_s))):
        work = f"A page that drives its scrolling, time a screen, {which} site"
        yield Row(work, time_s, "{:.2f} s", floor, 1, 0.4, lower_is_better=True)


def wcxb(folder: Path) -> Iterator[Row]:
    from .main_text import compare, samples

    found = compare(samples(folder, "test"))
    f1, cpu_ms = found.f1["all"], found.cpu_ms
    yield Row("Main text, WCXB F1", f1["refstudy"], _SCORE, f"trafilatura {f1['trafilatura']:.3f}", 0.9, 0.92)
    speed = cpu_ms["trafilatura"] / cpu_ms["refstudy"]
    yield Row("Main text, speed", speed, _TIMES, f"trafilatura {cpu_ms['trafilatura']:.1f} ms a page", 5, 8)


def news(folder: Path) -> Iterator[Row]:
    from .main_text import compare, news_samples

    f1 = compare(news_samples(folder)).f1["all"]
    peer = f"trafilatura {f1['trafilatura']:.3f}, without comments {f1['trafilatura, no comments']:.3f}"
    yield Row("Main text, news F1", f1["refstudy"], _SCORE, peer, f1["trafilatura"])


def repository(folder: Path, gitingest_python: str) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        ours, peer = beside_gitingest(folder, gitingest_python, Path(scratch), runs=5)
    yield Row("Local repository, speed", peer.wall_s / ours.wall_s, _TIMES, f"gitingest {peer.wall_s:.2f} s", 3, 5)
