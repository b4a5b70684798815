"""Studies each brief's starter in turn, and scores it against the findings that it was written from.

python -m benchmarks.site_starter BRIEFS [NAME...] [--out FOLDER] [--rewrite] [--only-pictures]

BRIEFS holds a job folder for each site. For each, NAME.png shows the original beside its starter, wide and then narrow.
"""

import argparse
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from PIL import Image
from playwright.sync_api import sync_playwright
from refstudy.briefs.models.brief import Brief
from refstudy.briefs.models.site import Site
from refstudy.briefs.write import write_brief
from refstudy.pipeline import RefstudyError, study_reference

from .site_accuracy import section_f1

STARTER = Path("exports", "starter", "index.html")
HEIGHT_SLACK = 0.1
_SCALE = 0.3
_GUTTER_PX = 12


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


def write_pairs(jobs: dict[Path, tuple[Site, Path]], out: Path) -> None:
    """The original is put together from its sections' crops. The starter is pictured with its motion off."""
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        browser, shot = playwright.chromium.launch(), Path(scratch, "starter.png")
        for job, (site, index) in jobs.items():
            strips = []
            for view, (width_px, height_px) in (("desktop", site.window_px), ("phone", site.phone_px)):
                page = browser.new_page(viewport={"width": width_px, "height": height_px}, reduced_motion="reduce")
                page.goto(index.resolve().as_uri())
                page.screenshot(path=shot, full_page=True)
                page.close()
                with Image.open(shot) as starter:
                    strips += [_original(job, site, view, width_px), _scaled(starter)]
            sheet = Image.new(
                "RGB", (sum(one.width + _GUTTER_PX for one in strips), max(one.height for one in strips)), "grey"
            )
            for at, strip in enumerate(strips):
                sheet.paste(strip, (sum(one.width + _GUTTER_PX for one in strips[:at]), 0))
            sheet.save(out / f"{job.name}.png")


def _scaled(picture: Image.Image) -> Image.Image:
    return picture.convert("RGB").resize([max(1, round(side * _SCALE)) for side in picture.size])


def _original(job: Path, site: Site, view: str, width_px: int) -> Image.Image:
    layouts = [layout for section in site.pages[0].sections if (layout := getattr(section, view)) and layout.crop]
    page = Image.new("RGB", (width_px, max((layout.box[1] + layout.box[3] for layout in layouts), default=1)), "grey")
    for layout in layouts:
        with Image.open(job / layout.crop) as crop:
            page.paste(crop.resize((layout.box[2], max(1, crop.height * layout.box[2] // crop.width))), layout.box[:2])
    return _scaled(page)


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
    write_pairs(jobs, out)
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
