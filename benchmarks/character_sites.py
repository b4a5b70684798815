"""Prepares the labelled sites with character so that they render offline, and serves them on loopback.

python -m benchmarks.character_sites prepare CORPUS_FOLDER FOLDER --clones CLONES [--list FILE] [NAME...]
python -m benchmarks.character_sites serve CORPUS_FOLDER FOLDER [--list FILE] [NAME...]

A site lands in FOLDER/SPLIT/NAME. CLONES holds a git clone of each origin, named OWNER+NAME. Nothing of a site is built
or run: libraries and fonts that it loads from a CDN are copied from npm, and their addresses rewritten. The labels are
model-labelled; beside the truth, one may hold `rewrites`, from a pattern to what takes its place in the site's text.
"""

import argparse
import hashlib
import html
import io
import json
import re
import shutil
import subprocess
import sys
import threading
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

from benchmarks.material import LABELS
from benchmarks.site_serving import FONT_LINK, corpus_server

OUR_LIST = LABELS / "character-sites.json"
TEXT_SUFFIXES = (".html", ".css", ".js", ".mjs")
VERSION, PATH = r"(?P<version>\d[\w.-]*?)", r"(?P<path>[\w./-]+)"
NPM_PATH = rf"(?P<name>(?:@[\w.-]+/)?[\w.-]+)(?:@(?P<version>[\w.-]+))?(?:/{PATH})?"
LIBRARY_LINKS = [
    re.compile(rf"(?:https?:)?//{address}")
    for address in (
        rf"(?:cdn\.jsdelivr\.net/npm|unpkg\.com)/{NPM_PATH}",
        rf"(?:cdnjs\.cloudflare\.com|ajax\.googleapis\.com)/ajax/libs/(?P<name>[\w.-]+)/{VERSION}/{PATH}",
        rf"(?:code\.jquery\.com|\w+\.cloudfront\.net/js)/(?P<name>jquery)-{VERSION}(?P<path>(?:\.min)?)\.[\w.]*js",
    )
]
NPM_NAMES = {
    "font-awesome": "@fortawesome/fontawesome-free",
    "three.js": "three",
    "webfont": "webfontloader",
}
NPM_FILES = {"jquery": "dist/jquery.min.js", "webfontloader": "webfontloader.js"}
WEB_FONT_LOADER = re.compile(r"WebFont\.load\(\{\s*google:\s*\{\s*families:\s*(\[[^\]]*\])\s*\}\s*\}\);?")
INTEGRITY = re.compile(r"""\sintegrity=["'][^"']*["']""")


class Vendor:
    """Copies what one site needs from npm into its `_vendor` folder."""

    def __init__(self, serve: Any, site: Path) -> None:
        self.serve, self.folder = serve, site / "_vendor"
        self.folder.mkdir(exist_ok=True)

    def localise(self, text: str) -> str:
        text = WEB_FONT_LOADER.sub(self._loaded_fonts, INTEGRITY.sub("", text))
        text = FONT_LINK.sub(self._linked_fonts, text)
        for link in LIBRARY_LINKS:
            text = link.sub(self._library, text)
        return text

    def _package(self, spec: str) -> Path | None:
        try:
            return self.serve.npm_package(spec)
        except subprocess.CalledProcessError:
            return None

    def _library(self, link: re.Match[str]) -> str:
        name = NPM_NAMES.get(link["name"], link["name"].lower())
        spec = f"{name}@{link['version'] or 'latest'}"
        package = self._package(spec)
        file = package and _file_in(package, NPM_FILES.get(name, link["path"]))
        if not package or not file:
            print(f"{self.folder.parent.name}: no local copy of {link[0]}", file=sys.stderr)
            return link[0]
        copy = self.folder / spec.replace("/", "+")
        if not copy.exists():
            shutil.copytree(package, copy, ignore=shutil.ignore_patterns("*.tgz", "*.map", "*.ts", "svgs", "examples"))
        return f"/_vendor/{copy.name}/{file.relative_to(package).as_posix()}"

    def _linked_fonts(self, link: re.Match[str]) -> str:
        asked = parse_qs(urlsplit(html.unescape(link[0])).query).get("family", ["Inter"])
        return self._font_sheet("|".join(asked).split("|"))

    def _loaded_fonts(self, call: re.Match[str]) -> str:
        sheet = self._font_sheet(re.findall(r"""["']([^"']+)["']""", call[1]))
        return f"""document.head.insertAdjacentHTML("beforeend", '<link rel="stylesheet" href="{sheet}">');"""

    def _font_sheet(self, asked: list[str]) -> str:
        families = [family.split(":")[0] for family in asked if family]
        sheet = self.folder / f"fonts-{hashlib.sha256('|'.join(families).encode()).hexdigest()[:8]}.css"
        sheet.write_text("\n".join(rule for family in families for rule in self._faces(family)), "utf-8")
        return f"/_vendor/{sheet.name}"

    def _faces(self, family: str) -> Iterator[str]:
        """Unlike the corpus's, this keeps a name such as DM Sans, and takes any family that Fontsource has."""
        slug = family.lower().replace(" ", "-")
        if not (package := self._package(f"@fontsource/{slug}@5")):
            print(f"{self.folder.parent.name}: no local copy of {family}", file=sys.stderr)
            return
        for file in sorted((package / "files").iterdir()):
            if face := re.fullmatch(rf"{slug}-latin-(\d+)-(normal|italic)\.woff2", file.name):
                shutil.copy(file, self.folder)
                style = f"font-weight:{face[1]};font-style:{face[2]}"
                yield f"@font-face{{font-family:'{family}';{style};src:url({file.name})}}"


def _file_in(package: Path, path: str | None) -> Path | None:
    """CDNs drop a package's `dist` folder, minify on demand and pick a file when the address names none."""
    if not path:
        manifest = json.loads((package / "package.json").read_bytes())
        path = next((manifest[key] for key in ("unpkg", "jsdelivr", "main") if key in manifest), "index.js")
    names = (str(path), str(path).replace(".min.", "."), f"{path}.js")
    candidates = (package / folder / name for name in names for folder in (".", "dist", "build", "lib"))
    return next((file for file in candidates if file.is_file()), None)


def unpack(origin: str, clones: Path, site: Path) -> None:
    """An origin is `github.com/OWNER/NAME COMMIT FOLDER`. Files that a clone lacks are left out."""
    address, commit, root = origin.split(" ", 2)
    clone = clones / address.removeprefix("github.com/").replace("/", "+")
    git = ["git", "-C", str(clone / "repo" if (clone / "repo" / "HEAD").is_file() else clone)]
    tree = commit if root == "." else f"{commit}:{root}"
    listing = subprocess.run([*git, "ls-tree", "-rz", tree], check=True, capture_output=True).stdout
    files = re.findall(rb"100\d{3} blob (\w+)\t([^\0]+)\0", listing)
    asked = b"".join(blob + b"\n" for blob, _ in files)
    blobs = io.BytesIO(
        subprocess.run([*git, "cat-file", "--batch"], input=asked, check=True, capture_output=True).stdout
    )
    for _, name in files:
        if (size := blobs.readline().split()[-1]) == b"missing":
            continue
        content, path = blobs.read(int(size) + 1)[:-1], site / name.decode(errors="surrogateescape")
        if path.resolve().is_relative_to(site.resolve()):
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)


def site_folder(folder: Path, label: dict[str, Any]) -> Path:
    return folder / label["split"] / label["name"]


def prepare(corpus: Path, folder: Path, clones: Path, label: dict[str, Any]) -> None:
    site = site_folder(folder, label)
    shutil.rmtree(site, ignore_errors=True)
    unpack(label["origin"], clones, site)
    others = [file for file in site.rglob("*") if file.suffix in TEXT_SUFFIXES[1:] and file.is_file()]
    vendor = Vendor(corpus_server(corpus), site)
    for file in [site / label["entry"], *others]:
        text = file.read_bytes().decode(errors="surrogateescape")
        for pattern, replacement in label.get("rewrites", {}).items():
            text = re.sub(pattern, replacement, text)
        if file.suffix in (".html", ".css"):
            text = vendor.localise(text)
        file.write_bytes(text.encode(errors="surrogateescape"))


def serve_site(corpus: Path, folder: Path, label: dict[str, Any]) -> str:
    """The address of a prepared site's entry page, which is served until this process ends."""
    return corpus_server(corpus).serve(site_folder(folder, label)) + label["entry"]


def main() -> None:
    parser = argparse.ArgumentParser(description="Prepares or serves the labelled sites with character.")
    parser.add_argument("action", choices=("prepare", "serve"))
    parser.add_argument("corpus", type=Path, metavar="CORPUS_FOLDER")
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument("names", nargs="*", metavar="NAME", help="by default, all")
    parser.add_argument("--list", type=Path, default=OUR_LIST, metavar="FILE", help="the labelled sites")
    parser.add_argument("--clones", type=Path, help="holds a clone of each origin, named OWNER+NAME")
    arguments = parser.parse_intermixed_args()
    try:
        labels = json.loads(arguments.list.read_bytes())
    except (OSError, ValueError) as error:
        parser.error(f"cannot read the list of sites: {error}")
    if unknown := set(arguments.names) - {label["name"] for label in labels}:
        parser.error(f"the list lacks {', '.join(sorted(unknown))}")
    labels = [label for label in labels if not arguments.names or label["name"] in arguments.names]
    if arguments.action == "serve":
        if absent := [label["name"] for label in labels if not site_folder(arguments.folder, label).is_dir()]:
            parser.error(f"not prepared: {', '.join(absent)}")
        for label in labels:
            print(label["name"], serve_site(arguments.corpus, arguments.folder, label), flush=True)
        threading.Event().wait()
    if not arguments.clones:
        parser.error("prepare needs --clones")
    for label in labels:
        try:
            prepare(arguments.corpus, arguments.folder, arguments.clones, label)
        except subprocess.CalledProcessError:
            parser.error(f"{arguments.clones} lacks a clone that holds {label['origin']}")


if __name__ == "__main__":
    main()
