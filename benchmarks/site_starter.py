"""Studies each brief's starter in turn, and scores it against the findings that it was written from.

python -m benchmarks.site_starter BRIEFS [NAME...] [--out FOLDER] [--rewrite] [--only-pictures]

BRIEFS holds a job folder for each site. For each, NAME.png shows the original beside its starter, wide and then narrow.
"""

import argparse
import asyncio
import io
import tempfile
from dataclasses import dataclass
from math import ceil
from pathlib import Path
from statistics import mean

from PIL import Image
from refstudy.briefs.models.brief import Brief
from refstudy.briefs.models.site import Site
from refstudy.briefs.write import write_brief
from refstudy.pipeline import RefstudyError, study_reference
from refstudy.pipeline.browser.launch import launched_browser
from refstudy.pipeline.core.settings import Settings

from .site_accuracy import section_f1

STARTER = Path("exports", "starter", "index.html")
HEIGHT_SLACK = 0.1
_SCALE = 1 / 3
_GUTTER_PX = 6


@dataclass(frozen=True)
class Verdict:
    sections_f1: float
    height_ratio: float
    """The starter's over the original's."""
    effects: set[str]
    missed: set[str]
    roles: str = ""


def score(original: Site, starter: Site) -> Verdict:
    theirs, ours = ([section.role for section in site.pages[0].sections] for site in (original, starter))
    effects = {effect.kind for effect in original.effects if effect.page == 0}
    return Verdict(
        section_f1(ours, " ".join(theirs)),
        starter.pages[0].height_px / original.pages[0].height_px,
        set(effects),
        set(effects - {effect.kind for effect in starter.effects}),
        f"{' '.join(theirs)} became {' '.join(ours)}",
    )


def study_starter(starter: Path, original: Site) -> Verdict:
    """A starter that cannot be studied scores nothing."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            site = study_reference(str(starter), pages=1, out=Path(scratch, "job"), offline=True, fresh=True).site
        except RefstudyError:
            site = None
    effects = {str(effect.kind) for effect in original.effects if effect.page == 0}
    return score(original, site) if site else Verdict(0, 0, effects, effects, "not studied")


def summary(verdicts: list[Verdict]) -> str:
    within = sum(abs(verdict.height_ratio - 1) <= HEIGHT_SLACK for verdict in verdicts)
    effects, missed = sum(len(one.effects) for one in verdicts), sum(len(one.missed) for one in verdicts)
    return (
        f"sections F1 {mean(verdict.sections_f1 for verdict in verdicts):.3f}, "
        f"height within {HEIGHT_SLACK:.0%} on {within} of {len(verdicts)}, effects {effects - missed} of {effects}"
    )


async def write_pairs(jobs: dict[Path, tuple[Site, Path]], out: Path) -> None:
    """The original is put together from its sections' crops. The starter is pictured with its motion off."""
    async with launched_browser(Settings(offline=True)) as browser:
        page = await browser.new_page(device_scale_factor=_SCALE, reduced_motion="reduce")
        for job, (site, index) in jobs.items():
            strips = []
            for view, (width_px, height_px) in (("desktop", site.window_px), ("phone", site.phone_px)):
                await page.set_viewport_size({"width": width_px, "height": height_px})
                await page.goto(index.resolve().as_uri())
                starter = Image.open(io.BytesIO(await page.screenshot(full_page=True, timeout=0)))
                strips += [_original(job, site, view, width_px), starter]
            _folded([strips[:2], strips[2:]]).save(out / f"{job.name}.png")


def _folded(pairs: list[list[Image.Image]]) -> Image.Image:
    """Cuts each pair into lengths that stand side by side, so that the sheet is about square."""
    lengths_px = [max(strip.height for strip in pair) for pair in pairs]
    area = sum(length_px * 2 * pair[0].width for pair, length_px in zip(pairs, lengths_px, strict=True))
    height_px = ceil(lengths_px[0] / max(1, round(lengths_px[0] / area**0.5)))
    cuts, left = [], 0
    for pair, length_px in zip(pairs, lengths_px, strict=True):
        for top in range(0, length_px, height_px):
            for strip in pair:
                cuts.append((strip, left, -top))
                left += strip.width + _GUTTER_PX
            left += 3 * _GUTTER_PX
    sheet = Image.new("RGB", (left, height_px), "grey")
    for strip, *place in cuts:
        sheet.paste(strip, tuple(place))
    return sheet


def _original(job: Path, site: Site, view: str, width_px: int) -> Image.Image:
    layouts = [layout for section in site.pages[0].sections if (layout := getattr(section, view)) and layout.crop]
    page = Image.new("RGB", (width_px, max((layout.box[1] + layout.box[3] for layout in layouts), default=1)), "grey")
    for layout in layouts:
        with Image.open(job / layout.crop) as crop:
            page.paste(crop.resize((layout.box[2], max(1, crop.height * layout.box[2] // crop.width))), layout.box[:2])
    return page.resize([max(1, round(side * _SCALE)) for side in page.size])


def main() -> None:
    parser = argparse.ArgumentParser(description="Scores starters against the findings that they were written from.")
    parser.add_argument("briefs", type=Path, metavar="BRIEFS", help="holds a job folder for each site")
    parser.add_argument("names", nargs="*", metavar="NAME", help="by default, all")
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="for the pictures; by default, BRIEFS")
    parser.add_argument("--rewrite", action="store_true", help="write each starter anew, into FOLDER/rewritten")
    parser.add_argument("--only-pictures", action="store_true", help="study nothing")
    arguments = parser.parse_intermixed_args()
    out = arguments.out or arguments.briefs
    jobs: dict[Path, tuple[Site, Path]] = {}
    for job in sorted(file.parent for file in arguments.briefs.glob("*/brief.json")):
        if arguments.names and job.name not in arguments.names:
            continue
        brief, folder = Brief.model_validate_json((job / "brief.json").read_bytes()), job
        if brief.site and (arguments.rewrite or not (job / STARTER).is_file()):
            write_brief(brief, folder := out / "rewritten" / job.name)
        jobs |= {job: (brief.site, folder / STARTER)} if brief.site else {}
    if not jobs:
        parser.error(f"{arguments.briefs} holds no such job folder of a site")
    out.mkdir(parents=True, exist_ok=True)
    asyncio.run(write_pairs(jobs, out))
    if arguments.only_pictures:
        return
    verdicts = []
    for job, (site, index) in jobs.items():
        verdicts.append(verdict := study_starter(index, site))
        missed = f"; lacks {', '.join(sorted(verdict.missed))}" * bool(verdict.missed)
        roles = f"; {verdict.roles}" * (verdict.sections_f1 < 1)
        print(f"{job.name}: F1 {verdict.sections_f1:.2f}, height {verdict.height_ratio:.0%}{missed}{roles}", flush=True)
    print(summary(verdicts))


if __name__ == "__main__":
    main()
