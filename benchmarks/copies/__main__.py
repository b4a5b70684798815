"""Studies real references and their copies: python -m benchmarks.copies clips|pages CORPUS JOBS [MORE...]

Each goes to JOBS/clips/NAME/COPY or JOBS/pages/NAME/COPY, and is not studied again while it is there. The reference
itself is the copy `original`. MORE are further clips, or folders with an index.html.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from refstudy.briefs.models.brief import Brief
from refstudy.pipeline import RefstudyError, study_reference

from benchmarks import site_serving

from . import clips, pages

_LEAST_S = 7  # a shorter clip has no parts to speak of
_FURTHER_CLIPS = "bbb30 bikes chrome_ad echo_kinetic_type film_montage football game_trailer nasa_promo sintel_trailer"


def _studied(source: str | Path, job: Path) -> Brief:
    if not job.exists():
        study_reference(source, out=job, pages=1, fresh=True, offline=True)
        print(job.parent.name, job.name, flush=True)
    return Brief.model_validate_json((job / "brief.json").read_bytes())


def study_clips(corpus: Path, jobs: Path, more: list[Path]) -> None:
    further = [path for path in sorted((corpus / "video").iterdir()) if path.stem in _FURTHER_CLIPS.split()]
    for path in [*sorted((corpus / "references/video").iterdir()), *further, *more]:
        if len((clip := clips.Clip.read(path)).frames) < _LEAST_S * clip.fps:
            continue
        with TemporaryDirectory() as scratch:
            video = _studied(clip.write(Path(scratch, "original.mp4")), jobs / path.stem / "original").video
            assert video
            for name, make in clips.copies_of(clip, video):
                if not (job := jobs / path.stem / name).exists():
                    _studied(make().write(Path(scratch, f"{name}.mp4")), job)


def _addresses(corpus: Path, more: list[Path]) -> Iterator[tuple[str, str]]:
    for folder in more:
        yield folder.name, site_serving.corpus_server(corpus).serve(folder) + "index.html"
    ours = [site_serving.LabelledSite("ours", label) for label in json.loads(site_serving.OUR_LIST.read_bytes())]
    for site in site_serving.corpus_sites(corpus)[:3] + ours[:14]:
        yield site.name, site_serving.serve_site(corpus, site)


def study_pages(corpus: Path, jobs: Path, more: list[Path]) -> None:
    for name, address in _addresses(corpus, more):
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
    parser.add_argument("corpus", type=Path)
    parser.add_argument("jobs", type=Path)
    parser.add_argument("more", type=Path, nargs="*")
    asked = parser.parse_args()
    (study_clips if asked.sort == "clips" else study_pages)(asked.corpus, asked.jobs / asked.sort, asked.more)
