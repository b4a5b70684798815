"""What manifests, the README and source headers say that the licence is."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..tree import Tree, decoded, is_example, is_test, is_vendored
from .expression import named, offers_choice, parse
from .words import plain

MAX_HEADERS = 24
HEADER_BYTES = 1500
_QUOTED = r"""("{3}[^"]{1,2000}"{3}|\[[^\]]{1,300}\]|"[^"\n]{1,300}"|'[^'\n]{1,300}')"""
_FIELD = r"(?im)^licen[cs]e(?:_expression)?[ \t]*[:=][ \t]*(.{1,300})"
_MANIFESTS = {
    r"cargo\.toml|pyproject\.toml|gleam\.toml|.*\.nimble|.*\.rockspec": (
        rf"(?m)^[ \t]*licen[cs]es?(?:\.text)? *= *(?:\{{ *text *= *)?{_QUOTED}"
    ),
    r"setup\.py|meson\.build|mix\.exs|.*\.gemspec|.*\.podspec": (
        rf"\blicenses? *[=:] *(?:\{{ *:?type:? *(?:=> *)?)?{_QUOTED}"
    ),
    r"setup\.cfg|description|.*\.cabal|package\.yaml|shard\.yml|.*\.opam|dist\.ini": _FIELD,
    r"pom\.xml": r"<license>\s*<name>([^<]{1,300})",
    r"directory\.build\.props|.*\.[cf]sproj": r"<PackageLicenseExpression>([^<]{1,300})",
    r"project\.clj": rf":license\s+\{{:name\s+{_QUOTED}",
}
_JSON_MANIFESTS = ("package.json", "composer.json", "deno.json", "jsr.json", "elm.json", "vcpkg.json", "dub.json")
_SOURCE = re.compile(r"\.(?:[ch](?:pp|c)?|py|[jt]sx?|go|rs|java|kt|cs|rb|php|swift|dart|sh|el|lua|vala|zig|sol|pm)$")
_GRANT = re.compile(
    r"(?:licen[cs]ed|released|distributed|available|published|provided|covered|open.sourced?)\b.{0,40}\b(?:under|by)\b"
    r"|under the terms|subject to the terms|^\W{0,12}licen[cs]e\W*:|\b(?:dual|is)[- ]\S*\s?licen[cs]ed",
    re.I,
)
_ABOUT_OTHERS = re.compile(
    r"third.party|\b(?:documentation|docs|fonts?|icons?|images|logos?|assets|artwork|dependenc\w+|bundled|portions"
    r"|not|no longer|previous(?:ly)?|formerly|based on|derived from|some|contributions?)\b",
    re.I,
)
_BY_FILE = re.compile(
    r"\b(?:as designated|variously|depending on the (?:file|folder|directory)|by default\b.{0,80}\bunless)\b", re.I
)
_README_HEADING = re.compile(
    r"(?im)^(?:[#=*]{1,6}[^\w\n]{0,9}(?:\w+ (?:and|&) )?(?:licen[cs](?:es?|ing)|copying)\b.{0,40}"
    r"|(?:\w+ and )?licen[cs](?:es?|ing)\b.{0,30}\n[-=~^*]{3,})\n"
)
_NEXT_HEADING = re.compile(r"(?m)^#|^.+\n[-=~]{3,}$")


class Statement(NamedTuple):
    spdx: str | None
    """None where it names no standard licence, such as npm's UNLICENSED."""
    path: str


def spdx_tag(text: str) -> str | None:
    found = re.search(r"SPDX-License-Identifier\"?\s*[:=]\s*\"?([\w.+() -]+)", text)
    return parse(found[1].rstrip(" -")) if found else None


def granted(prose: str, *, any_sentence: bool = False) -> str | None:
    """The first licence, or choice of them, that these words put the work itself under."""
    sentences = [" ".join(part.split()) for part in re.split(r"(?<=[a-z)\d]\.)\s+(?=[A-Z])|\n\s*\n", prose)]
    own = [sentence for sentence in sentences if not _ABOUT_OTHERS.search(re.split(" under |[;(]", sentence)[0])]
    if _BY_FILE.search(" ".join(own)):  # "A or B" is then no choice of ours: the default holds, else the first
        ranked = sorted(own, key=lambda sentence: "default" not in sentence.lower())
        return next((names[0] for names in map(named, ranked) if names), None)
    if offers_choice(whole := " ".join(own)) and len(choice := named(whole)) > 1:
        return " OR ".join(choice)
    for sentence in own:
        if ((any_sentence and len(sentence) < 150) or _GRANT.search(sentence)) and (names := named(sentence)):
            either = len(names) == 2 and re.search(r"\bor\b(?! later|\W+at your)", sentence.replace("and/or", ""), re.I)
            return " OR ".join(names) if either else names[0]
    return None


def is_manifest(name: str) -> bool:
    return name.lower() in _JSON_MANIFESTS or any(re.fullmatch(names, name.lower()) for names in _MANIFESTS)


def field_values(tree: Tree, path: str) -> list[str]:
    """What a manifest gives as its licence."""
    name = path.rpartition("/")[2].lower()
    if name in _JSON_MANIFESTS:
        try:
            manifest = json.loads(tree.text(path))
        except (ValueError, RecursionError):
            return []
        field = manifest.get("license") or manifest.get("licenses") if isinstance(manifest, dict) else None
        entries = field if isinstance(field, list) else [field]
        values = [entry.get("type") if isinstance(entry, dict) else entry for entry in entries]
        return [value[:300] for value in values if isinstance(value, str)]
    for names, pattern in _MANIFESTS.items():
        if re.fullmatch(names, name) and (found := re.search(pattern, tree.text(path))):
            return re.findall(r"""["']([^"',][^"']*)["']""", found[1]) or [found[1].strip()]
    return []


def in_manifests(tree: Tree) -> Iterator[Statement]:
    for path in tree.at_root:
        values = [re.sub(r" ?\(>= ?(\d)[.\d]*\)", r"-\1+", value) for value in field_values(tree, path)]  # R's form
        found = [parse(value) or " OR ".join(named(value)) for value in values]
        if found and all(found):
            yield Statement(parse(" OR ".join(found)), path)
        elif any(value.lower() in ("unlicensed", "proprietary") for value in values):
            yield Statement(None, path)


def in_readme(tree: Tree) -> Statement | None:
    for path in tree.at_root:
        if re.fullmatch(r"readme(?:\.\w+)?", path, re.I):
            text = tree.text(path)[:200_000]
            if heading := _README_HEADING.search(text):
                prose = _NEXT_HEADING.split(text[heading.end() : heading.end() + 1500])[0]
            else:
                prose = "\n\n".join(
                    re.findall(r"(?im)^\W{0,12}(?:this|it|licen[cs]e|released|licen[cs]ed)\b.{0,400}", text)
                )
            if spdx := spdx_tag(prose) or granted(plain(prose), any_sentence=bool(heading)):
                return Statement(spdx, path)
    return None


def in_headers(tree: Tree) -> list[Statement]:
    """The licences in the headers of a spread of the project's own source files, commonest first."""
    paths = sorted(path for path in tree.sizes if _SOURCE.search(path))
    spread = paths[:: len(paths) // (8 * MAX_HEADERS) + 1]
    own = [path for path in spread if not (is_vendored(path) or is_test(path) or is_example(path))]
    found: dict[str, str] = {}
    for path in own[:: len(own) // MAX_HEADERS + 1]:
        head = decoded(tree.read(path, HEADER_BYTES))
        comment = re.sub(r"(?m)^[ \t/*#;-]+", "", head)
        if "licen" in head.lower() and (spdx := spdx_tag(head) or granted(comment)):
            found[path] = spdx
    first = {spdx: path for path, spdx in reversed(found.items())}
    return [Statement(spdx, first[spdx]) for spdx, _ in Counter(found.values()).most_common()]
