"""The advice rules for a repository: what to build with, how to lay it out, and how to make it run."""

from collections import Counter

from ..advice import Advice
from ..models.repo import Repo, Technology
from ..phrasing import counted, listed, percent, with_article
from . import license_advice
from .terms import cited, size_words, technologies, with_depths, with_version

# Each instruction, with the aspect and the layers that it speaks of.
_LAYERS = (
    ("stack", "Build on {}.", ("framework", "engine")),
    ("stack", "Present it with {}.", ("interface", "styling")),
    ("stack", "Keep and reach data with {}.", ("data",)),
    ("stack", "Rely on {}.", ("service",)),
    ("stack", "Use {}.", ("library",)),
    ("running", "Build and ship with {}.", ("build", "deployment")),
    ("testing", "Check the code with {}.", ("testing", "quality")),
)
_MAX_NAMED = 6
_NOTICED_SHARE = 0.03


def advise_on_repo(repo: Repo, advice: Advice) -> str:
    """Gives a repository's advice its takes, traits and boundaries, and returns the summary."""
    license_advice.advise(repo, advice)
    for rules in (_languages, _running, _tests, _stack, _layout, _design):
        rules(repo, advice)
    shape = {"unknown": "project", "documents": "collection of documents"}.get(repo.shape, repo.shape)
    summary = with_article(f"{shape} of {counted(repo.files, 'file')}").capitalize()
    summary += f" in {repo.languages[0].name}" if repo.languages else ""
    if base := _known(repo, "framework", "engine"):
        summary += f", built on {listed([each.name for each in base[:3]])}"
    return f"{summary}, under {license_advice.license_name(repo.license)}."


def _known(repo: Repo, *layers: str) -> list[Technology]:
    """What it is built on. Only those with a purpose have names of ours."""
    return [each for each in repo.stack if each.purpose and each.is_core and each.layer in layers]


def _languages(repo: Repo, advice: Advice) -> None:
    if not (main := [language for language in repo.languages[:4] if language.share >= _NOTICED_SHARE]):
        return
    shares = listed([f"{language.name} ({percent(language.share)})" for language in main])
    advice.take("stack", f"Write it in {shares}.", f"{size_words(repo.source_bytes)} of its own source")
    leading = _known(repo, "framework", "engine", "styling", "data") or _known(repo, "library", "interface")
    base = listed([each.name for each in leading[:4]])
    advice.trait("stack", 0.85, f"{percent(main[0].share)} {main[0].name}" + (f", on {base}." if base else "."))
    if services := _known(repo, "service"):
        advice.trait("stack", 0.6, f"Leans on {listed([each.name for each in services], 4)}.")


def _stack(repo: Repo, advice: Advice) -> None:
    for aspect, instruction, layers in _LAYERS:
        if not (used := _known(repo, *layers)[:_MAX_NAMED]):
            continue
        if advice.loose:
            words = f"your own choice of {listed([*dict.fromkeys(each.purpose or '' for each in used)])}"
        else:
            words = technologies(used, advice.wish.closeness)
        advice.take(aspect, instruction.format(words), cited(*(each.evidence for each in used)))


def _layout(repo: Repo, advice: Advice) -> None:
    top = [folder for folder, depth in with_depths(repo.folders) if not depth]
    shares: Counter[str] = Counter()
    for folder in top:
        shares.update({folder.role: folder.share} if folder.role else {})
    if parts := [f"{role} ({percent(share)})" if share >= 0.01 else role for role, share in shares.most_common(6)]:
        text = f"Give a top folder each to {listed(parts)}."
        advice.take("layout", text, f"{counted(len(top), 'folder')}; shares of the source")
    if len(repo.workspaces) > 1:
        packages = counted(len(repo.workspaces), "package")
        advice.take("layout", f"Split it into about {packages} in one workspace.", cited(*repo.workspaces))
        advice.trait("layout", 0.75, f"One workspace of {packages}.")
    if repo.entry_points and not advice.loose:
        whys = "; ".join(dict.fromkeys(f"one that {entry.why}" for entry in repo.entry_points[:3]))
        advice.take("layout", f"Give it entry files: {whys}.", cited(*(entry.path for entry in repo.entry_points)))
    if source_files := sum(language.files for language in repo.languages):
        mean = size_words(repo.source_bytes // source_files)
        advice.take("layout", f"Keep source files to about {mean} each.", f"the mean of {source_files:,}")
        size = "Small" if repo.source_bytes < 200_000 else "Large" if repo.source_bytes > 5_000_000 else "Mid-sized"
        advice.trait(
            "layout", 0.42, f"{size}: {size_words(repo.source_bytes)} of source in {counted(source_files, 'file')}."
        )


def _running(repo: Repo, advice: Advice) -> None:
    stated = {purpose: commands for purpose, commands in repo.commands if commands}
    if stated:
        managers = f", with {listed(repo.package_managers[:2])}" if repo.package_managers and not advice.loose else ""
        text = f"Give it a command each to {listed([*stated])}{managers}."
        advice.take("running", text, cited(*(commands[0].evidence for commands in stated.values())))
    if repo.runtimes and not advice.loose:
        runtimes = listed([with_version(each.name, each.version, "faithful") for each in repo.runtimes[:3]])
        advice.take("running", f"Target {runtimes} or later.", cited(*(each.evidence for each in repo.runtimes)))
    if repo.variables:
        text = f"Take its settings from the environment: it reads at least {counted(len(repo.variables), 'variable')}."
        advice.take("running", text, cited(*(variable.evidence for variable in repo.variables)))


def _tests(repo: Repo, advice: Advice) -> None:
    if repo.test_share >= _NOTICED_SHARE:
        text = f"Write tests that make up about {percent(repo.test_share)} of the source."
        advice.take("testing", text, cited(*(command.evidence for command in repo.commands.test)))
        advice.trait(
            "testing", min(0.7, 0.25 + repo.test_share), f"Tests are {percent(repo.test_share)} of its source."
        )
    elif repo.languages and not repo.commands.test:
        advice.trait("testing", 0.45, "No test command, and next to no tests.")


def _design(repo: Repo, advice: Advice) -> None:
    if not (tokens := repo.tokens):
        return
    lengths = (tokens.font_sizes, tokens.spacing, tokens.radii)
    sizes, spaces, radii = (sum(not each.is_supplied for each in group) for group in lengths)
    faces = len({font.family for font in tokens.fonts})
    groups = {"colour": len(tokens.colors), "typeface": faces, "type size": sizes, "spacing": spaces}
    counts = [counted(count, noun) for noun, count in groups.items() if count]
    counts += [counted(radii, "radius", "radii")] if radii else []
    dark = ", with a dark scheme" if any(color.dark_hex for color in tokens.colors) else ""
    if counts:
        advice.take("design", f"Keep the look in tokens: {listed(counts)}{dark}.", cited(*tokens.files))
    by_role = {color.role: color for color in reversed(tokens.colors) if color.role}
    if advice.exact and (main := [by_role[role] for role in ("primary", "background", "text") if role in by_role]):
        values = listed([f"`{color.role}` {color.hex}" for color in main])
        advice.take("design", f"Start from {values}.", cited(*(color.evidence for color in main)))
