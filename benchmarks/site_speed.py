"""Whole-process time and memory beside the browser's floor: python -m benchmarks.site_speed [--rounds N] URL..."""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import NamedTuple

from refstudy.briefs.models.brief import Brief
from refstudy.pipeline.browser.executable import installed_browsers
from refstudy.pipeline.core.settings import load_settings

from .timing import run_timed, script, tree_peak_mb

# Like the study, it reaches nothing but the loopback server.
_FLOOR = """import sys
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    closed = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    browser = playwright.chromium.launch(executable_path=sys.argv[3] or None, args=closed)
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    page.goto(sys.argv[1])
    page.screenshot(path=sys.argv[2], full_page=True)
    browser.close()"""
_COLUMNS = ("floor s", "one page s", "five pages s", "one ÷ floor", "five ÷ floor", "five, peak MB")

Command = list[str | Path]


class PageCost(NamedTuple):
    floor_s: float
    study_s: float
    screens: float
    """The page's length, in windows."""


def _floor(url: str, scratch: str) -> Command:
    browser = next(iter(installed_browsers(load_settings())), "")
    return [sys.executable, "-c", _FLOOR, url, Path(scratch, "page.png"), browser]


def _study(url: str, scratch: str, *options: str) -> Command:
    return [script("refstudy"), "study", url, "--offline", "--fresh", "--out", Path(scratch, "job"), *options]


def _medians_s(commands: list[Command], rounds: int) -> list[float]:
    runs = [[run_timed(command).wall_s for command in commands] for _ in range(rounds)]
    return [median(own) for own in zip(*runs, strict=True)]


def figures(url: str, rounds: int) -> list[float]:
    """Medians of interleaved runs. Memory has a run of its own, because sampling it takes time."""
    with tempfile.TemporaryDirectory() as scratch:
        peak_mb = tree_peak_mb(_study(url, scratch))  # also warms every cache
        commands = [_floor(url, scratch), _study(url, scratch, "--pages", "1"), _study(url, scratch)]
        floor_s, one_s, five_s = _medians_s(commands, rounds)
    return [floor_s, one_s, five_s, one_s / floor_s, five_s / floor_s, peak_mb]


def one_page(url: str, rounds: int) -> PageCost:
    with tempfile.TemporaryDirectory() as scratch:
        floor_s, study_s = _medians_s([_floor(url, scratch), _study(url, scratch, "--pages", "1")], rounds)
        site = Brief.model_validate_json(Path(scratch, "job", "brief.json").read_bytes()).site
    assert site is not None
    return PageCost(floor_s, study_s, site.pages[0].height_px / site.window_px[1])


def report_speed(urls: list[str], rounds: int) -> None:
    print(f"{'':44}", *(f"{name:>13}" for name in _COLUMNS))
    rows = []
    for url in urls:
        rows.append(figures(url, rounds))
        _print_row(url, rows[-1])
    _print_row("median", [median(column) for column in zip(*rows, strict=True)])
    _print_row("worst", [max(column) for column in zip(*rows, strict=True)])


def _print_row(name: str, row: list[float]) -> None:
    print(f"{name[-44:]:44}", *(f"{figure:13.2f}" for figure in row[:-1]), f"{row[-1]:13.0f}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("urls", nargs="+", metavar="URL", help="on 127.0.0.1, as benchmarks.site_serving prints them")
    parser.add_argument("--rounds", type=int, default=3)
    report_speed(**vars(parser.parse_args()))
