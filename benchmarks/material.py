"""Says how to get each labelled file: python -m benchmarks.material [FOLDER]

With a folder, it lists only what the folder lacks, and fails if that is anything. It downloads nothing.
"""

import argparse
import csv
import hashlib
import json
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import quote

LABELS = Path(__file__).with_name("labels")
CORPUS = LABELS / "corpus"
SPEECH = "93 s of LJ Speech, LibriVox and a 1961 US address; which excerpts was not recorded"


@dataclass(frozen=True)
class Item:
    path: str | None
    """Where it belongs in the folder, or None for what is not kept there."""
    how: str
    sha256: str | None = None

    def fault(self, folder: Path) -> str | None:
        if self.path is None:
            return None
        if not (path := folder / self.path).exists():
            return "missing"
        return "differs" if self.sha256 and hashlib.sha256(path.read_bytes()).hexdigest() != self.sha256 else None


def how_to_get(origin: str) -> str:
    """An origin is `github.com/OWNER/NAME COMMIT PATH`, `PyPI:NAME VERSION PATH`, `npm:` or `Debian:`, or prose."""
    match origin.replace("github.com/", "GitHub:", 1).replace(":", " ", 1).split(" ", 3):
        case ["GitHub", repository, commit, path]:
            return f"download https://raw.githubusercontent.com/{repository}/{commit}/{quote(path)}"
        case ["PyPI", name, version, path]:
            return f"pip download --no-deps {name}=={version}, and unpack {path}"
        case ["npm", name, version, path]:
            return f"npm pack {name}@{version}, and unpack {path}"
        case ["Debian", name, version, path]:
            return f"apt-get download {name}={version}, and unpack {path}"
        case _:
            return origin


def corpus_items() -> Iterator[Item]:
    for label in sorted(path for path in CORPUS.rglob("*") if path.is_file()):
        yield Item(label.relative_to(CORPUS).as_posix(), f"copy {label.relative_to(LABELS.parents[1]).as_posix()}")
    for row in _table(CORPUS / "video" / "SOURCES.tsv"):
        yield Item(f"video/{row['file']}", how_to_get(row["origin"]))
    for row in _table(CORPUS / "music" / "SOURCES.tsv"):
        yield Item(f"music/{row['file']}", row["origin"])
        if "NO beat annotation" not in row["origin"]:
            yield Item(f"music/{Path(row['file']).stem}.beats", row["origin"])
    for name, mix in (("clean", ""), ("over_music", ", under music/vibeace.ogg at the same loudness")):
        yield Item(f"speech/{name}.flac", SPEECH + mix)
        yield Item(f"speech/{name}.txt", "the published transcripts of those excerpts")
    for row in _table(CORPUS / "pictures" / "SOURCES.tsv"):
        is_generated = row["origin_repo"].startswith("generated")
        origin = f"github.com/{row['origin_repo']} HEAD {row['origin_path']}"
        yield Item(f"pictures/{row['file']}", f"generated: {row['expected']}" if is_generated else how_to_get(origin))
    for label in _json(CORPUS / "references" / "videos.json") + _json(CORPUS / "references" / "pictures.json"):
        yield Item(f"references/{label['file']}", how_to_get(label["origin"]))
    yield Item("sites/serve.py", "comes with the corpus: it unpacks each site's package and serves it on loopback")


def further_items() -> Iterator[Item]:
    for group in ("clips", "type_clips"):
        for row in _table(LABELS / f"{group}.tsv"):
            origin = f"github.com/{row['repository']} {row['commit']} {row['path']}"
            yield Item(f"{group}/{row['split']}/{row['file']}", how_to_get(origin), row["sha256"])
    for row in _table(LABELS / "photographs.tsv"):
        yield Item(f"photographs/{row['file']}", how_to_get(row["origin"]))
    for row in _table(LABELS / "speech.tsv"):
        for name in (row["file"], row["transcript"]):
            yield Item(f"fleurs/{name}", how_to_get(f"{row['origin']}/{name}"))
    for label in _json(LABELS / "repos.json")["repos"]:
        how = f"git clone https://github.com/{label['repo']}, at {label['commit']}"
        yield Item(f"repos/{label['repo'].replace('/', '+')}", how)
    for label in _json(LABELS / "documents.json"):
        yield Item(f"documents/{label['file']}", how_to_get(label["origin"]))
    for label in _json(LABELS / "pictures.json") + _json(LABELS / "pictures-held.json"):
        yield Item(label["file"], how_to_get(label["origin"]), label["sha256"])


def unstored_items() -> Iterator[Item]:
    for site in _json(CORPUS / "sites" / "sites.json") + _json(LABELS / "sites.json"):
        how = f"npm pack {site['npm']}" if "npm" in site else f"apt-get download {' '.join(site['deb'])}"
        yield Item(None, f"site {site['name']}: {how}, and serve {site['root']}")
    for site in _json(CORPUS / "references" / "sites.json"):
        repository, commit, root = site["origin"].split(" ", 2)
        how = f"git clone https://{repository}, at {commit}, and serve {root} (needs: {site['needs']})"
        yield Item(None, f"site {site['name']}: {how}")
    for label in _json(LABELS / "licences.json")["packages"]:
        how = f"npm pack {label['npm']}" if "npm" in label else f"{label['pypi']}, which make installs"
        yield Item(None, f"licence: {how}")
    for origin in dict.fromkeys(row["origin"] for row in _table(CORPUS / "references" / "frames.tsv")):
        yield Item(None, f"frames: {how_to_get(origin)}")
    for repository in ("Murrough-Foley/web-content-extraction-benchmark", "scrapinghub/article-extraction-benchmark"):
        yield Item(None, f"main text, with its authors' truth: git clone https://github.com/{repository}")


def _table(path: Path) -> list[dict[str, str]]:
    return list(csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))


def _json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.material", description="Says how to get each file.")
    parser.add_argument("folder", type=Path, nargs="?", help="list only what this folder lacks")
    folder = parser.parse_args().folder
    if folder and not folder.is_dir():
        parser.error(f"{folder} is not a folder")
    groups = {"The corpus": corpus_items(), "Further material": further_items()}
    if not folder:
        for title, items in (groups | {"Not kept in the folder": unstored_items()}).items():
            print(f"# {title}", *(f"{item.path}: {item.how}" if item.path else item.how for item in items), sep="\n")
        return
    lacking = 0
    for title, items in groups.items():
        faults = [f"{item.path} ({fault}): {item.how}" for item in items if (fault := item.fault(folder))]
        print(f"# {title}: {f'{len(faults)} to get' if faults else 'all there'}", *faults, sep="\n")
        lacking += len(faults)
    sys.exit(bool(lacking))


if __name__ == "__main__":
    main()
