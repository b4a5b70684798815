"""A repository's part in its brief."""

from collections.abc import Sequence

from ..models.brief import Findings
from ..models.repo import Repo
from ..phrasing import counted, percent
from ..quoting import quoted
from ..writers import Writers
from .advice import advise_on_repo
from .license_advice import license_name
from .terms import with_depths

_MAX_COMMAND_LETTERS = 200
_MAX_COMMANDS = 4


def _repo_sections(repo: Repo, room: int) -> str:
    """A repository's sections of brief.md. Every list is cut to the same number of lines, the most that fit.

    The part of brief.md that lists a repository's commands, layout and stack, cut to the room that is left.
    """
    lists = _lists(repo)
    for most in range(24, 0, -1):
        if len(text := "\n\n".join(_block(title, lines, most) for title, lines in lists.items() if lines)) <= room:
            return text
    return ""


def _block(title: str, lines: Sequence[str], most: int) -> str:
    rest = [f"- {len(lines) - most} more in brief.json."] if len(lines) > most else []
    return f"## {title}\n\n" + "\n".join([*lines[:most], *rest])


def _lists(repo: Repo) -> dict[str, list[str]]:
    commands = [
        f"- {purpose}: {quoted(each.command, _MAX_COMMAND_LETTERS)}"
        + (f" in {quoted(each.folder, 60)}" if each.folder else "")
        + f", from {quoted(each.evidence, 80)}"
        for purpose, stated in repo.commands
        for each in stated[:_MAX_COMMANDS]
    ]
    missing = [purpose for purpose, stated in repo.commands if not stated]
    facts = [f"- Stated nowhere: {', '.join(missing)}."] if missing else []
    facts += [f"- Needs {each.name} {quoted(each.version, 30)}" for each in repo.runtimes]
    if repo.variables:
        facts.append(f"- Variables: {' '.join(quoted(variable.name, 40) for variable in repo.variables[:14])}")
    folders = [
        f"{'  ' * depth}- {quoted(folder.path, 60)} {folder.role or ''}".rstrip()
        + f" ({counted(folder.files, 'file')}{f', {percent(folder.share)}' if folder.share >= 0.01 else ''})"
        for folder, depth in with_depths(repo.folders)
    ]
    others = [
        quoted(f"{each.name} {each.version or ''}", 50) for each in repo.stack if not (each.purpose and each.is_core)
    ]
    where = {
        "commit": repo.commit,
        "branch or tag": repo.ref,
        "folder": repo.subfolder,
        "description": repo.description,
    }
    return {
        "How it runs, as its files say": [*facts, *commands],
        "Not read in full": [f"- {quoted(file.path, 80)}: {file.why}" for file in repo.unread],
        "Read first": [f"- {quoted(file.path, 80)}: {file.why}" for file in repo.read_first],
        "Other entry points": [
            f"- {quoted(file.path, 80)}: {file.why}" for file in repo.entry_points if file not in repo.read_first
        ],
        "Layout": folders,
        "Other dependencies": [f"- {' '.join(others[at : at + 8])}" for at in range(0, len(others), 8)],
        "What was studied": [f"- Its {name}: {quoted(value, 200)}" for name, value in where.items() if value],
    }


def _repo(findings: Findings) -> Repo:
    assert findings.repo is not None
    return findings.repo


def _page(repo: Repo) -> dict[str, object]:
    return {"repo": repo, "license_name": license_name(repo.license), "folders": with_depths(repo.folders)}


WRITERS = Writers(
    advise=lambda advice: advise_on_repo(_repo(advice.findings), advice),
    markdown=lambda brief, room: _repo_sections(_repo(brief), room),
    page=lambda brief: _page(_repo(brief)),
    exports=lambda brief: [],
    reserved_characters=4000,
)
