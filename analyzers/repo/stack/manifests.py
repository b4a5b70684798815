"""Finds the product's manifests and reads what each asks for, as manifests.toml directs."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ..documents import MAX_MANIFEST_CHARS, is_product, line_at, line_of, parse, short_lines, values_at
from ..tables import table
from ..tree import Tree, is_test

_FLUTTER_SHELL = re.compile(r"(.*?/)??(?:android|ios|linux|macos|windows)/")
_REQUIREMENT = re.compile(r"([A-Za-z0-9][\w.-]*+)(?:\[[^\]]*\])? *+\(?([<>=~!][^;)]*)?")
_STEM_ENDINGS = ("", "txt", "in", "yml", "yaml", "gradle", "kts", "toml", "py")


class Need(NamedTuple):
    name: str
    version: str | None
    dev: bool
    line: int | None = None
    section: str = ""
    """The key under which to look for its line, if that is not yet known."""


@dataclass
class PackageManifest:
    path: str
    rule: dict[str, Any]
    name: str | None = None
    needs: list[Need] = field(default_factory=list)
    runtimes: list[tuple[str, str, int]] = field(default_factory=list)
    """Name, version and line."""

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def ecosystem(self) -> str:
        return self.rule.get("ecosystem", "")

    @property
    def is_for_tests(self) -> bool:
        """Whether it is a .NET test project, the only place where the test framework is named."""
        return self.ecosystem == "dotnet" and is_test(f"{self.folder}/")


def find_manifests(tree: Tree) -> list[PackageManifest]:
    """Lists the package manifests, shallowest first, without reading them."""
    rules = table("stack/manifests")
    stems = tuple(key[:-1] for key in rules if key.endswith("*"))
    found = []
    for name, paths in tree.by_name.items():
        ending = name.rpartition(".")[2] if "." in name else ""
        rule = rules.get(name) or rules.get(f"*.{ending}")
        if not rule and name.startswith(stems) and ending in _STEM_ENDINGS:
            rule = next(rules[f"{stem}*"] for stem in stems if name.startswith(stem))
        if rule:
            found += [PackageManifest(path, rule) for path in paths]
    own = [each for each in found if each.folder.endswith(each.rule.get("folder", "")) and _is_own(tree, each)]
    return sorted(own, key=lambda each: (each.is_for_tests, each.path.count("/"), each.path))


def _is_own(tree: Tree, manifest: PackageManifest) -> bool:
    if (shell := _FLUTTER_SHELL.match(manifest.path)) and f"{shell[1] or ''}pubspec.yaml" in tree.sizes:
        return False
    return manifest.is_for_tests or is_product(f"{manifest.folder}/")


def read_manifest(tree: Tree, manifest: PackageManifest) -> None:
    """Fills in a manifest from its file. Raises ValueError for a malformed one."""
    text, rule = tree.text(manifest.path), manifest.rule
    if len(text) > MAX_MANIFEST_CHARS:
        raise ValueError("too large")
    syntax = rule.get("format", "text")
    if syntax == "text":
        is_dev = bool(re.search(r"\b(?:dev|tests?|docs?|lint)\b", manifest.path.replace("_", "-")))
        manifest.needs = list(_text_needs(text, rule, is_dev))
    elif syntax == "xml":
        manifest.needs = list(_xml_needs(parse(text, syntax), text))
    else:
        data = parse(text, syntax)
        names = (name for keys in ("name", "package/name", "project/name") for name in values_at(data, keys))
        manifest.name = next((name for name in names if isinstance(name, str)), None)
        manifest.needs = list(_keyed_needs(data, rule))
        for runtime, keys in rule.get("runtime_keys", {}).items():
            line = line_of(text, keys.split("/")[1], keys.split("/")[0])
            manifest.runtimes += [(runtime, each, line) for each in values_at(data, keys) if isinstance(each, str)]
    if "name" in rule and (named := re.search(rule["name"], text)):
        manifest.name = named[1]
    for runtime, pattern in rule.get("runtimes", {}).items():
        if match := re.search(pattern, text, re.MULTILINE):
            manifest.runtimes.append((runtime, match[1], line_at(text, match.start(1))))
    if "implies" in rule:
        _, version, line = manifest.runtimes[0] if manifest.runtimes else ("", None, 1)
        manifest.needs.append(Need(rule["implies"], version, False, line))


def _text_needs(text: str, rule: dict[str, Any], dev: bool) -> Iterator[Need]:
    lines_before = 0
    if "within" in rule:
        if not (part := re.search(rule["within"], text, re.MULTILINE)):
            return
        lines_before, text = line_at(text, part.start(1)) - 1, part[1]
    patterns = [re.compile(pattern) for pattern in rule.get("patterns", [])]
    for number, line in short_lines(text):
        if not line.lstrip().startswith(("#", "//")):
            for match in (match for pattern in patterns for match in pattern.finditer(line)):
                name = re.sub(r'" *%+ *"', ":", match["name"])  # as sbt joins group and artefact
                yield Need(name, match["version"], dev or bool(match.groupdict().get("dev")), lines_before + number)


def _keyed_needs(data: dict[str, Any], rule: dict[str, Any]) -> Iterator[Need]:
    for group in ("needs", "dev"):
        for keys in rule.get(group, []):
            section = keys.removesuffix("/*").rpartition("/")[2]
            for listed in values_at(data, keys):
                for name, version in _entries(listed, data):
                    yield Need(name, version if isinstance(version, str) else None, group == "dev", None, section)


def _entries(listed: Any, data: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    if isinstance(listed, list):
        for item in listed:
            item = item.get("name") if isinstance(item, dict) else item
            if isinstance(item, str) and (match := _REQUIREMENT.match(item)):
                yield match[1], match[2]
    elif isinstance(listed, dict):
        for name, asked in listed.items():
            if isinstance(asked, dict):
                if "path" in asked:
                    continue
                # Strings only: to print a nest of YAML aliases could take for ever.
                words = {key: value for key, value in asked.items() if isinstance(value, str)}
                grouped = f"{words['group']}:{words.get('name')}" if "group" in words else None
                name = words.get("module") or words.get("id") or grouped or name
                ref = next(values_at(asked, "version/ref"), None)  # into a Gradle catalog's own versions
                asked = next(values_at(data, f"versions/{ref}"), None) if isinstance(ref, str) else words.get("version")
            elif isinstance(asked, str) and asked.startswith(("workspace:", "file:", "link:")):
                continue
            elif isinstance(asked, str) and "libraries" in data and ":" in asked:
                name, _, asked = asked.rpartition(":") if asked.count(":") > 1 else (asked, "", None)
            yield name, asked


def _xml_needs(root: Any, text: str) -> Iterator[Need]:
    """Maven's and MSBuild's."""
    properties = {f"${{{each.tag}}}": each.text for each in root.iterfind("properties/*")}
    for element in [*root.iterfind("parent"), *root.iter("dependency")]:
        group, version = element.findtext("groupId", ""), element.findtext("version")
        if group != root.findtext("groupId", root.findtext("parent/groupId") if element.tag != "parent" else None):
            dev = element.findtext("scope") == "test" or element.tag == "parent"
            yield Need(f"{group}:{element.findtext('artifactId')}", properties.get(version, version), dev)
    if sdk := root.get("Sdk"):
        yield Need(sdk.partition("/")[0], sdk.partition("/")[2], True, line_at(text, max(0, text.find(sdk))))
    for element in root.iter("PackageReference"):
        version = element.get("Version") or element.findtext("Version")
        yield Need(element.get("Include", ""), version, "PrivateAssets" in element.attrib or len(element) > 1)
    for element in root.iterfind("PropertyGroup/*"):
        if element.tag.startswith("Use") and element.text == "true":
            yield Need(element.tag, None, True, line_at(text, max(0, text.find(f"<{element.tag}"))))
