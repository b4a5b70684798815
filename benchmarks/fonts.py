"""Scores typefaces in promos whose source names them: python -m benchmarks.fonts FOLDER... [--split dev]

Where labels/lines.tsv gives the family and class of a clip's lines, each is scored against its own, and a line that is
not found is a null. For other clips labels/fonts.tsv lists the families that the source loads, and a line is right if
it is given one of them: a mix-up among those goes unseen, and a line set in a system font counts as wrong.
The brag clips' own source is not published: their labels are those of the sites that they advertise.
"""

import argparse
from collections import Counter
from collections.abc import Container, Iterable
from pathlib import Path

from refstudy.analyzers.fonts.index import ALPHABET, load_index
from refstudy.briefs.models.words import ScreenLine

from .type_in_motion import LABELS, Row, line_for, lines_of, rows_of

Tally = Counter[tuple[str, str]]
"""By measure, and by right, wrong or null."""


def outcome(found: object, true: Container) -> str:
    return "null" if found is None else "right" if found in true else "wrong"


def score_lines(lines: Iterable[ScreenLine], families: list[str]) -> Tally:
    """Scores titles and captions with at least three Latin letters or digits."""
    classes = {family.face_class for family in load_index().families if family.name in families}
    tally = Tally()
    for line in lines:
        if line.role in ("title", "caption") and sum(char in ALPHABET for char in line.text) >= 3:
            tally["family", outcome(line.font and line.font.family, families)] += 1
            tally["class", outcome(line.font and line.font.face_class, classes)] += 1
    return tally


def summary(tally: Tally) -> list[str]:
    lines = []
    for name in dict.fromkeys(name for name, _ in tally):
        right, wrong, null = (tally[name, each] for each in ("right", "wrong", "null"))
        count = right + wrong + null
        lines.append(f"{name.capitalize()}: {right / count:.0%} right, {wrong / count:.0%} wrong, of {count}")
    return lines


def score_known_lines(lines: list[ScreenLine], labels: list[Row]) -> Tally:
    """Prints each line that is not right."""
    tally = Tally()
    for label in labels:
        font = (line := line_for(label, lines)) and line.font
        for name, found in (("family", font and font.family), ("class", font and font.face_class)):
            if label[name]:
                tally[name, result := outcome(found, label[name].split("/"))] += 1
                if result != "right":
                    print(f"  {label['at_s']} s {label['text']!r}: {name} {found}, not {label[name]}")
    return tally


def main(folders: list[Path], split: str, labels: Path) -> None:
    known, by_line, by_clip = rows_of(labels / "lines.tsv"), Tally(), Tally()
    for row in rows_of(labels / "fonts.tsv", split):
        lines, own = lines_of(row["file"], folders), [label for label in known if label["file"] == row["file"]]
        tally = score_known_lines(lines, own) if own else score_lines(lines, row["families"].split(", "))
        print(row["file"], *summary(tally), sep="  ")
        (by_line if own else by_clip).update(tally)
    print("By line:", *summary(by_line), "By clip:", *summary(by_clip), sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+", help="hold the clips of fonts.tsv")
    parser.add_argument("--split", default="dev")
    parser.add_argument("--labels", type=Path, default=LABELS, help="holds fonts.tsv and lines.tsv")
    main(**vars(parser.parse_args()))
