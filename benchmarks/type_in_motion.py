"""Roles, entrances and units of words on screen: python -m benchmarks.type_in_motion FOLDER... [--split dev]

The folders hold the clips that the labels name. Rows are model-labelled, and `a/b` accepts either.
A line that is not listed is right if it is `scene`, of which only the clearest is listed, and wrong otherwise.
"""

import argparse
import csv
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from rapidfuzz import fuzz
from refstudy.analyzers.ocr.recognise import text_key
from refstudy.briefs.models.words import ScreenLine
from refstudy.pipeline import study_reference

FIELDS = ("found", "role", "entrance", "unit")
LABELS = Path(__file__).with_name("labels")
Row = dict[str, str]


def rows_of(path: Path, split: str | None = None) -> list[Row]:
    """The rows of one split, where the table has splits."""
    with path.open(encoding="utf-8") as table:
        return [row for row in csv.DictReader(table, delimiter="\t") if row.get("split", split) == split]


def lines_of(clip: str, folders: list[Path]) -> list[ScreenLine]:
    path = next((folder / clip for folder in folders if (folder / clip).exists()), None)
    if not (video := path and study_reference(path, only=["content", "words", "speech"]).video):
        raise SystemExit(f"{clip} is in none of these folders. labels/*clips.tsv or the corpus gives its origin.")
    return video.words


def line_for(label: Row, lines: list[ScreenLine]) -> ScreenLine | None:
    at_s, key = float(label["at_s"]), text_key(label["text"])
    near = [line for line in lines if line.start_s - 0.3 <= at_s <= line.end_s + 0.3]
    best = max(near, key=lambda line: (fuzz.ratio(key, text_key(line.text)), line.height_share), default=None)
    return best if best and fuzz.ratio(key, text_key(best.text)) >= 70 else None


def verdicts(label: Row, lines: list[ScreenLine]) -> Iterator[tuple[str, str | None, bool]]:
    """For each labelled field: its name, the answer and whether that is right."""
    line = line_for(label, lines)
    if label["role"] and "scene" not in label["role"]:
        yield "found", line and line.text, line is not None
    for field in filter(label.get, FIELDS):
        answer = getattr(line, field) if line else "scene" if field == "role" else None
        yield field, answer, answer in label[field].split("/")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--split", default="dev")
    parser.add_argument("--labels", type=Path, default=LABELS / "words.tsv", help="labels/roles.tsv has more roles")
    options, right, asked = parser.parse_args(), Counter[str](), Counter[str]()
    labels = rows_of(options.labels, options.split)
    for clip in dict.fromkeys(label["clip"] for label in labels):
        lines = lines_of(clip, options.folders)
        for label in (label for label in labels if label["clip"] == clip):
            for field, answer, is_right in verdicts(label, lines):
                asked[field] += 1
                right[field] += is_right
                if not is_right:
                    print(f"{clip} {label['at_s']} s {label['text']!r}: {field} {answer}, not {label.get(field, 'it')}")
    for field in FIELDS:
        print(f"{field}: {right[field]} of {asked[field]}")


if __name__ == "__main__":
    main()
