"""The packages that have a name, a layer and a purpose in our tables."""

from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

from ....briefs.models.repo import Layer
from ..tables import table

TOOL_LAYERS = ("build", "testing", "quality", "deployment")


class KnownPackage(NamedTuple):
    name: str
    layer: Layer
    purpose: str


@cache
def _packages(ecosystem: str) -> tuple[dict[str, KnownPackage], list[tuple[str, str]]]:
    packages = {
        package: KnownPackage(name, layer, purpose)  # pyright: ignore[reportArgumentType]
        for layer, purposes in table(f"stack/known/{ecosystem}").items()
        for purpose, names in purposes.items()
        for package, name in names.items()
    }
    # A pattern that names the package's end says more than one that names only its publisher.
    patterns = sorted((key for key in packages if "*" in key), key=lambda key: (key[0] != "*", -len(key)))
    return packages, [(max(pattern.split("*"), key=len), pattern) for pattern in patterns]


def recognise(ecosystem: str, package: str) -> KnownPackage | None:
    packages, patterns = _packages(ecosystem)
    package = package.lower()
    matches = (packages[pattern] for part, pattern in patterns if part in package and fnmatchcase(package, pattern))
    return packages.get(package) or next(matches, None)
