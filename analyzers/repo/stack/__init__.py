"""The frameworks, services, package managers and runtimes that a repository's manifests name."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple, get_args

from ....briefs.models.repo import Layer, Runtime, Technology
from ..documents import line_of, pass_over
from ..naming import project_name
from ..tree import Tree
from .manifests import Need, PackageManifest, find_manifests, read_manifest
from .packages import TOOL_LAYERS, KnownPackage, recognise
from .reliance import Reliance
from .versions import manager_of, plain, version_of

MAX_MANIFESTS = 80  # the shallowest; beyond these a monorepo repeats itself
MAX_WORKSPACES = 200
MAX_KNOWN = 36
MAX_UNKNOWN = 16
_PACKAGE_NAME = re.compile(r"@?\w[\w.:/+-]{0,79}")
# Runtimes, type stubs and parts of a toolchain, which manifests list among their dependencies.
_NOT_A_LIBRARY = re.compile(r"(?i)(?:python3?|php|threads|pkgconfig|git|doxygen)$|ext-|@types/|types-")


class StackFindings(NamedTuple):
    stack: list[Technology]
    package_managers: list[str]
    workspaces: list[str]
    """The folders of a monorepo's packages."""
    runtimes: list[Runtime]
    unread_manifests: int
    """How many lay beyond MAX_MANIFESTS."""


def read_stack(tree: Tree, sources: Collection[str] = ()) -> StackFindings:
    """Reads the stack from the manifests. `sources`, the paths of its own source, show what it is built on."""
    found = find_manifests(tree)
    manifests = found[:MAX_MANIFESTS]
    for manifest in manifests:
        try:
            read_manifest(tree, manifest)
        except ValueError:
            pass_over(tree, manifest.path)
    stack = _technologies(tree, manifests, Reliance(tree, sources))
    own = [each for each in manifests if not each.is_for_tests]
    workspaces = _workspaces(tree, own, found)
    return StackFindings(stack, _managers(tree, own), workspaces, _runtimes(own), len(found[MAX_MANIFESTS:]))


def _technologies(tree: Tree, manifests: list[PackageManifest], reliance: Reliance) -> list[Technology]:
    own = {project_name(tree, None), *(manifest.name for manifest in manifests)}
    known: dict[str, tuple[PackageManifest, Need, KnownPackage]] = {}
    unknown: dict[str, tuple[PackageManifest, Need, None]] = {}
    needs: dict[str, list[tuple[PackageManifest, Need]]] = defaultdict(list)
    uses: Counter[str] = Counter()
    for manifest in manifests:
        for need in manifest.needs:
            if need.name in own or not _PACKAGE_NAME.fullmatch(need.name):
                continue
            found = recognise(manifest.ecosystem, need.name)
            if manifest.is_for_tests and not (found and found.layer == "testing"):
                continue
            if found:
                # A framework that serves only tests or an optional extra is not what the product is built on.
                if not (need.dev and manifest.ecosystem in ("python", "rust") and found.layer not in TOOL_LAYERS):
                    known.setdefault(found.name, (manifest, need, found))
                    needs[found.name].append((manifest, need))
            elif not need.dev and manifest.ecosystem != "images" and not _NOT_A_LIBRARY.match(need.name):
                unknown.setdefault(need.name, (manifest, need, None))
                uses[need.name] += 1
    layers = get_args(Layer)
    chosen = sorted(known.values(), key=lambda each: layers.index(each[2].layer))
    tools = [each for each in chosen if each[2].layer in TOOL_LAYERS][: MAX_KNOWN // 4]
    parts = [each for each in chosen if each[2].layer not in TOOL_LAYERS]
    others = [unknown[name] for name, _ in uses.most_common(MAX_UNKNOWN)]
    described = [
        _describe(tree, *each, is_core=reliance.is_core(each[2], needs[each[2].name]))
        for each in (*parts[: MAX_KNOWN - len(tools)], *tools)
    ]
    return described + [_describe(tree, *each) for each in others]


def _describe(
    tree: Tree, manifest: PackageManifest, need: Need, known: KnownPackage | None, *, is_core: bool = True
) -> Technology:
    text = tree.text(manifest.path)
    written = need.name if need.name in text else need.name.rpartition(":")[2]
    # A client library's version is not that of the database that it talks to.
    is_client = known and known.purpose == "database" and manifest.ecosystem != "images"
    return Technology(
        name=known.name if known else need.name,
        version=None if is_client else version_of(tree, manifest, need),
        evidence=f"{manifest.path}:{need.line or line_of(text, written, need.section)}",
        layer=known.layer if known else "library",
        purpose=known.purpose if known else None,
        is_core=is_core,
    )


def _managers(tree: Tree, manifests: list[PackageManifest]) -> list[str]:
    found = [each.rule.get("manager") or manager_of(tree, each.path, each.ecosystem) for each in manifests]
    if any(each.ecosystem == "python" and each.needs and not name for each, name in zip(manifests, found, strict=True)):
        found.append("Poetry" if "[tool.poetry" in tree.text("pyproject.toml") else "pip")
    return list(dict.fromkeys(filter(None, found)))


def _workspaces(tree: Tree, manifests: list[PackageManifest], every: list[PackageManifest]) -> list[str]:
    roots = {
        (each.ecosystem, f"{each.folder}/".lstrip("/"))
        for each in manifests
        if "members" in each.rule and re.search(each.rule["members"], tree.text(each.path), re.MULTILINE)
    }
    packages = (each for each in every if not each.is_for_tests and ("needs" in each.rule or "manager" in each.rule))
    return sorted({
        each.folder for each in packages for ecosystem, root in roots
        if each.ecosystem == ecosystem and each.folder and each.folder.startswith(root)
    })[:MAX_WORKSPACES]  # fmt: skip


def _runtimes(manifests: list[PackageManifest]) -> list[Runtime]:
    found: dict[str, Runtime] = {}
    # What a manifest requires comes before the version that its authors happen to pin.
    for manifest in sorted(manifests, key=lambda each: (each.path.count("/"), not each.ecosystem)):
        for name, asked, line in manifest.runtimes:
            if name not in found and (version := plain(asked)):
                found[name] = Runtime(name=name, version=version, evidence=f"{manifest.path}:{line}")
    return list(found.values())
