"""Studies each labelled site with character once, keeps the briefs, and scores them.

python -m benchmarks.site_character FOLDER BRIEFS [--list FILE] [--split NAME] [--corpus CORPUS_FOLDER] [NAME...]

FOLDER is where benchmarks.character_sites prepared the sites. A brief that is already in BRIEFS is scored as it is.
Traits and false headlines need a reader: BRIEFS/traits.md sets each site's labelled traits beside our headlines.
"""

import argparse
import json
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean
from typing import Any

from refstudy.briefs.color_math import distance
from refstudy.briefs.models.brief import Brief
from refstudy.briefs.models.site import Site
from refstudy.pipeline import RefstudyError, study_reference

from .character_sites import OUR_LIST, serve_site
from .site_accuracy import section_f1

SAME_COLOR_DISTANCE = 6  # in OKLab: a label read off a screenshot, or another stop of one gradient
ANSWERS = ("tone", "primary", "heading_class")


@dataclass
class Verdict:
    missed: set[str]
    found: set[str] = field(default_factory=set)
    invented: set[str] = field(default_factory=set)
    sections_f1: float = 0
    wrong: dict[str, object] = field(default_factory=lambda: dict.fromkeys(ANSWERS))
    """What was said instead, by the label's field."""


def score_site(site: Site | None, label: dict[str, Any]) -> Verdict:
    """An effect under `maybe_effects` is neither missed nor invented."""
    labelled = set(label["effects"])
    if not site:
        return Verdict(labelled)
    said = {effect.kind for effect in site.effects}
    face = next((face for face in site.typography.faces if face.family == site.fonts["heading"]), None)
    answers = {"tone": site.tone, "primary": site.colors["primary"], "heading_class": face and face.face_class}
    wrong: dict[str, object] = {name: answer for name, answer in answers.items() if answer != label[name]}
    if distance(site.colors["primary"], label["primary"]) <= SAME_COLOR_DISTANCE:
        wrong.pop("primary", None)
    f1 = section_f1((section.role for section in site.pages[0].sections), label["sections"])
    return Verdict(labelled - said, labelled & said, said - labelled - set(label.get("maybe_effects", ())), f1, wrong)


def faults(verdict: Verdict, label: dict[str, Any]) -> str:
    said = [f"sections {verdict.sections_f1:.2f}"]
    said += [f"{name} {answer}, not {label[name]}" for name, answer in verdict.wrong.items()]
    for verb, kinds in (("missed", verdict.missed), ("invented", verdict.invented)):
        said += [f"{verb} {' '.join(sorted(kinds))}"] if kinds else []
    return "; ".join(said)


def summary(verdicts: list[Verdict]) -> str:
    found, missed, invented = (
        Counter(kind for verdict in verdicts for kind in getattr(verdict, name))
        for name in ("found", "missed", "invented")
    )
    labelled, sites = found + missed, len(verdicts)
    lines = [
        f"Effects: {found.total()} of {labelled.total()} found, {invented.total()} invented in {sites} sites",
        *(f"  {kind}: {found[kind]} of {labelled[kind]}, {invented[kind]} invented" for kind in labelled + invented),
        f"Sections: mean F1 {mean(verdict.sections_f1 for verdict in verdicts):.3f}",
        *(f"{name}: {sum(name not in verdict.wrong for verdict in verdicts)} of {sites}" for name in ANSWERS),
    ]
    return "\n".join(lines)


def _brief(label: dict[str, Any], arguments: argparse.Namespace) -> Brief | None:
    job = arguments.briefs / label["name"]
    if not (job / "brief.json").is_file():
        try:
            url = serve_site(arguments.corpus, arguments.folder, label)
            study_reference(url, pages=1, out=job, offline=True, fresh=True)
        except RefstudyError as error:
            print(f"{label['name']}: not studied: {error}")
            return None
    return Brief.model_validate_json((job / "brief.json").read_bytes())


def _side_by_side(brief: Brief, label: dict[str, Any]) -> str:
    lines = [f"## {label['name']}", "Labelled:", *(f"- {trait}" for trait in label["traits"])]
    return "\n".join([*lines, f"\nOurs: {brief.summary}", *(f"- {trait}" for trait in brief.traits)])


def main() -> None:
    parser = argparse.ArgumentParser(description="Scores studies of the labelled sites with character.")
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("briefs", type=Path, metavar="BRIEFS")
    parser.add_argument("names", nargs="*", metavar="NAME", help="by default, all")
    parser.add_argument("--list", type=Path, default=OUR_LIST, metavar="FILE", help="the labelled sites")
    parser.add_argument("--split", help="by default, all")
    parser.add_argument("--corpus", type=Path, default=Path("../shared/corpus"), metavar="CORPUS_FOLDER")
    arguments = parser.parse_intermixed_args()
    try:
        labels = json.loads(arguments.list.read_bytes())
    except (OSError, ValueError) as error:
        parser.error(f"cannot read the list of sites: {error}")
    labels = [label for label in labels if arguments.split in (None, label["split"])]
    if not (labels := [label for label in labels if not arguments.names or label["name"] in arguments.names]):
        parser.error("the list has no such site")
    arguments.briefs.mkdir(parents=True, exist_ok=True)
    verdicts, pairs = [], []
    for label in labels:
        brief = _brief(label, arguments)
        verdicts.append(score_site(brief and brief.site, label))
        gaps = "".join(f"; the {gap.stage} stage failed" for gap in brief.gaps) if brief else ""
        print(f"{label['name']}: {faults(verdicts[-1], label)}{gaps}", flush=True)
        pairs += [_side_by_side(brief, label)] if brief else []
    (arguments.briefs / "traits.md").write_text("\n\n".join(pairs) + "\n", "utf-8")
    print(summary(verdicts))


if __name__ == "__main__":
    main()
