"""Studies real references and their copies: python -m benchmarks.copies clips|pages CORPUS MATERIAL JOBS

labels/compare.tsv lists the references. MATERIAL has those that the corpus lacks: clips as `benchmarks.material` says,
and sites as `benchmarks.character_sites prepare` leaves them in MATERIAL/sites. Each goes to JOBS/SORT/NAME/COPY, and
is not studied again while it is there. The reference itself is the copy `original`.
"""

import argparse
import json
from pathlib import Path
from tempfile import TemporaryDirectory

from refstudy.briefs.models.brief import Brief
from refstudy.pipeline import RefstudyError, study_reference

from benchmarks import site_serving

from . import clips, pages, references


def _studied(source: str | Path, job: Path) -> Brief:
    if not job.exists():
        study_reference(source, out=job, pages=1, fresh=True, offline=True)
        print(job.parent.name, job.name, flush=True)
    return Brief.model_validate_json((job / "brief.json").read_bytes())


def study_clips(corpus: Path, material: Path, jobs: Path) -> None:
    folders = corpus / "references/video", corpus / "video", material / "clips/held"
    files = {path.stem: path for folder in folders for path in folder.iterdir()}
    for path in (files[name] for name in references("clips") if not (jobs / name / "slides").exists()):
        clip = clips.Clip.read(path)
        with TemporaryDirectory() as scratch:
            video = _studied(clip.write(Path(scratch, "original.mp4")), jobs / path.stem / "original").video
            assert video
            for name, make in clips.copies_of(clip, video):
                if not (job := jobs / path.stem / name).exists():
                    _studied(make().write(Path(scratch, f"{name}.mp4")), job)


def _address(name: str, corpus: Path, material: Path) -> str:
    ours = [site_serving.LabelledSite("ours", label) for label in json.loads(site_serving.OUR_LIST.read_bytes())]
    if site := next((site for site in site_serving.corpus_sites(corpus) + ours if site.name == name), None):
        return site_serving.serve_site(corpus, site)
    folder = corpus.with_name("cases") / "compare/site" if name == "tidewatch" else material / "sites/held" / name
    return site_serving.corpus_server(corpus).serve(folder) + "index.html"


def study_pages(corpus: Path, material: Path, jobs: Path) -> None:
    for name in references("pages"):
        address = _address(name, corpus, material)
        original = _studied(address, jobs / name / "original")
        first_screen = original.site and original.site.pages[0].desktop_picture
        assert first_screen
        _studied(jobs / name / "original" / first_screen, jobs / name / "screenshot")
        _studied(jobs / name / "original/exports/starter", jobs / name / "starter")
        for copy, copied in pages.copies_of(address).items():
            if copy == "plain" and not (original.site and len(original.site.effects) > 1):
                continue
            try:
                _studied(copied, jobs / name / copy)
            except RefstudyError as error:
                print(f"{name} {copy} was not studied: {error}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sort", choices=("clips", "pages"))
    for folder in ("corpus", "material", "jobs"):
        parser.add_argument(folder, type=Path)
    asked = parser.parse_args()
    (study_clips if asked.sort == "clips" else study_pages)(asked.corpus, asked.material, asked.jobs / asked.sort)
