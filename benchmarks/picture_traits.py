"""Studies labelled pictures and totals their verdicts: python -m benchmarks.picture_traits LABELS FOLDER BRIEFS

LABELS is a list such as labels/pictures.json, whose files lie in FOLDER (see `python -m benchmarks.material`). The
briefs stay in BRIEFS, so that their traits can be judged, and are not made again while they are there. A verdict is a
row of labels/pictures-judged.tsv: the file's name, a score of 0, 0.5 or 1 for each trait, and any false headline.
"""

import argparse
import csv
import json
from collections import defaultdict
from pathlib import Path
from statistics import mean

from refstudy.briefs.models.brief import Brief
from refstudy.pipeline import study_reference

_VERDICTS = Path(__file__).with_name("labels") / "pictures-judged.tsv"


def main(labels: Path, folder: Path, briefs: Path) -> None:
    with _VERDICTS.open(encoding="utf-8") as table:
        verdicts = {row["file"]: row for row in csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE)}
    judged: dict[str, list[dict[str, str]]] = defaultdict(list)
    genres: list[bool] = []
    for label in json.loads(labels.read_bytes()):
        name = Path(label["file"]).name
        if not (briefs / name).exists():
            study_reference(folder / label["file"], out=briefs / name, fresh=True)
        brief = Brief.model_validate_json((briefs / name / "brief.json").read_bytes())
        print(name, brief.summary, "judged" if name in verdicts else "not judged", sep="; ", flush=True)
        if "genre" in label and brief.picture:
            genres.append(brief.picture.genre == label["genre"])
        if name in verdicts:
            for group in {"all", label.get("genre", "all")}:
                judged[group].append(verdicts[name])
    print(f"Genre: {sum(genres)} right of {len(genres)}")
    for group, rows in sorted(judged.items()):
        caught = mean(float(score) for row in rows for score in row["trait_scores"].split())
        false = sum(bool(row["false_headline"]) for row in rows)
        print(f"Traits, {group}: {caught:.0%} caught; a false headline in {false} of {len(rows)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for argument in ("labels", "folder", "briefs"):
        parser.add_argument(argument, type=Path)
    main(**vars(parser.parse_args()))
