"""The answer of `package_lookup`."""

from collections.abc import Sequence

from ....briefs.models.base import Model
from ....briefs.quoting import markdown_table, markdown_text, quoted
from ...core.tool import DATA_NOTICE, Result
from ..search.hits import URL_CHARS
from .package import NOT_STATED, Package, RegistryName

_WORKS_WITH_CHARS = 800  # about a hundred versions of a game


class RegistryAnswer(Model):
    registry: RegistryName
    exact: bool = False
    """Whether the package has the very name asked for. Otherwise these are a search's hits."""
    packages: list[Package] = []
    notes: list[str] = []
    failure: str | None = None
    """Why the registry could not be asked."""


class Packages(Result):
    answers: list[RegistryAnswer]

    def shortfalls(self) -> Sequence[str]:
        return [f"{answer.registry}: {answer.failure}" for answer in self.answers if answer.failure]

    def text(self) -> str:
        parts = [DATA_NOTICE] if any(answer.packages for answer in self.answers) else []
        for answer in self.answers:
            if answer.failure:
                parts.append(f"{answer.registry} could not be asked: {markdown_text(answer.failure)}")
            elif answer.exact:
                parts.append(_in_full(answer.registry, answer.packages[0]))
            elif answer.packages:
                lines = [f"{at}. {_in_brief(package)}" for at, package in enumerate(answer.packages, 1)]
                parts.append("\n".join([f"## Search of {answer.registry}", *lines]))
            else:
                parts.append(f"Found nothing in {answer.registry}.")
            parts += map(markdown_text, answer.notes)
        if any(answer.packages and not answer.exact for answer in self.answers):
            parts.append(
                "For a hit's versions and licence, give its first quoted name as the query, with its registry."
            )
        return "\n\n".join(parts)


def _listed(values: Sequence[str], most: int) -> str:
    more = f" and {len(values) - most} more" if len(values) > most else ""
    return ", ".join(quoted(value, URL_CHARS) for value in values[:most]) + more


def _facts(package: Package) -> list[str]:
    said = {"Version": package.version, "Licence": package.licence, "Sides": package.sides}
    facts = [f"{label}: {it if it == NOT_STATED else quoted(it, 300)}" for label, it in said.items() if it]
    facts += [f"Downloads: {package.downloads:,}"] if package.downloads is not None else []
    return facts + [f"Warning: {quoted(warning, 300)}" for warning in package.warnings]


def _heading(package: Package) -> str:
    return " ".join(quoted(name, 214) for name in (package.name, package.title) if name)


def _in_brief(package: Package) -> str:
    description = f"\n   {quoted(package.description, 200)}" if package.description else ""
    link = [f"Page: {quoted(link, URL_CHARS)}" for link in package.links[:1]]
    return "; ".join([_heading(package), *_facts(package), *link]) + description


def _in_full(registry: str, package: Package) -> str:
    lines = [f"## {_heading(package)} in {registry}", *([quoted(package.description)] if package.description else [])]
    lines += [f"- {fact}" for fact in _facts(package)]
    lines += [f"- Needs: {_listed(package.dependencies, 100)}"] if package.dependencies else []
    lines += [f"- Links: {_listed(package.links, 10)}"] if package.links else []
    rows = [
        {
            "Version": quoted(version.number, 100),
            "Published": quoted(version.published[:10]) if version.published else "",
            "Status": quoted(version.status, 40) if version.status else "",
            "Works with": quoted(", ".join(version.works_with), _WORKS_WITH_CHARS) if version.works_with else "",
        }
        for version in package.versions
    ]
    return "\n".join([*lines, f"\n{markdown_table(rows)}" if rows else f"- Versions: {NOT_STATED}"])
