"""Scores studies of real repositories against their labels.

python -m benchmarks.repo_accuracy LIST.json CHECKOUTS_FOLDER [NAME...]

A label's command may be a list of spellings, of which one is enough, and its `licence_spdx` and `shape` lists of
readings. `benchmarks/labels/repos.json` is the list behind the published figures.
"""

import argparse
import json
import re
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import git
from refstudy.briefs.models.repo import Command, Repo
from refstudy.briefs.secrets import MASK
from refstudy.pipeline import study_reference
from refstudy.pipeline.core.errors import RefstudyError

PURPOSES = ("install", "build", "run", "test")
MEASURES = ("main language", "licence", "frameworks", "stated commands", "name", "kind named", "no wrong kind")
SPELLINGS = {  # a pattern: the one way in which it is compared
    r"\s+": " ",
    r"^(npm|pnpm|yarn|bun|composer) run(-script)? ": r"\1 ",
    r"^(npm|pnpm|bun) i\b": r"\1 install",
    r"^yarn$": "yarn install",
    r"^bundle$": "bundle install",
    r"^(python|pip)3\b": r"\1",
    r"^python -m (pip|pytest)\b": r"\1",
    r"^docker-compose\b": "docker compose",
    r"^\./(?=\w+/)": "",
    r" (-B|--batch-mode|-v|--verbose|--locked|--frozen-lockfile)(?= |$)": "",
}
DECLARATIONS = [  # a file's name, a command that calls something by name, and the line that declares that name
    (r"package\.json", r"(?:npm|pnpm|yarn|bun) (\S+)", r'"{}"\s*:'),
    (r"composer\.json", r"composer (\S+)", r'"{}"\s*:'),
    (r"deno\.jsonc?", r"deno task (\S+)", r'"{}"\s*:'),
    (r"(GNU)?makefile|.*\.mk", r"make (\S+)", r"^(?:[^:=#\t]*\s)?{}(?:\s[^:=]*)?:(?!=)"),
    (r"\.?justfile", r"just (\S+)", r"^@?{}(?:\s[^:]*)?:(?!=)"),
    (r"taskfile\.ya?ml", r"task (\S+)", r"^\s+{}:"),
    (r"rakefile|.*\.rake", r"(?:bundle exec )?rake (?:\S+:)?(\S+)", r"(?i)task\b.*\b{}\b"),
]


@dataclass
class Verdict:
    right: dict[str, list[bool]]
    """For each measure, whether each thing labelled was found."""
    faults: list[str] = field(default_factory=list[str])
    commands: int = 0
    invented: int = 0


def spelling(command: str) -> str:
    for pattern, replacement in SPELLINGS.items():
        command = re.sub(pattern, replacement, command.strip())
    return command


def steps(command: str) -> list[str]:
    return [spelling(step) for step in command.split("&&")]


def spdx_terms(expression: str | None) -> frozenset[Any] | str | None:
    """An SPDX expression as nested sets, which are equal whatever the order of its terms."""
    if expression is None:
        return None
    for operator in (" OR ", " AND "):
        terms = [""]
        for part in expression.split(operator):
            if terms[-1].count("(") > terms[-1].count(")"):
                terms[-1] += operator + part
            else:
                terms.append(part)
        if len(terms) > 2:
            return frozenset([operator, *map(spdx_terms, terms[1:])])
    return spdx_terms(expression[1:-1]) if expression.startswith("(") else expression.casefold()


def is_stated(command: Command, checkout: Path) -> bool:
    """Whether the cited line spells the command out, or declares the script or target that it calls."""
    name, _, number = command.evidence.rpartition(":")
    cited = checkout / name
    if not number.isdigit() or not cited.is_file():
        return False
    lines = ["", *cited.read_text("utf-8", "replace").split("\n")]
    rest = "\n".join(lines[int(number) :])
    line = re.sub(r"\\\n", " ", rest).partition("\n")[0]
    if (
        re.search(r"(?m):\s*>-?$", f"{lines[int(number) - 1]}\n{line}") or "\n" in command.command
    ):  # It runs on over the lines below.
        line = rest
    whole = rf"(?<![\w-]){re.escape(' '.join(command.command.split()))}(?![\w-])"
    whole = whole.replace(re.escape(MASK), ".+")
    return bool(re.search(whole, " ".join(line.split()))) or any(
        re.fullmatch(file_name, cited.name, re.IGNORECASE)
        and (called := re.fullmatch(call, spelling(command.command)))
        and re.search(declaration.format(re.escape(called[1])), line)
        for file_name, call, declaration in DECLARATIONS
    )


def score_repo(repo: Repo, title: str, checkout: Path, label: dict[str, Any]) -> Verdict:
    verdict = Verdict({measure: [] for measure in MEASURES})

    def check(measure: str, right: bool, fault: str) -> None:
        verdict.right[measure].append(right)
        if not right:
            verdict.faults.append(fault)

    language = repo.languages[0].name if repo.languages else None
    check("main language", language == label["main_language"], f"language {language}, not {label['main_language']}")

    found, modified = repo.license, label.get("modified", False)
    check(
        "licence",
        (found.family == "none") == (label["licence_spdx"] is None and not label.get("restricted"))
        and (found.family == "source-available" or not label.get("restricted"))
        and any(
            spdx_terms(found.spdx) == spdx_terms(spdx) and (spdx is None or found.modified == modified)
            for spdx in _choices(label["licence_spdx"])
        ),
        f"licence {found.spdx} ({found.family}, modified: {found.modified}), "
        f"not {label['licence_spdx']} (modified: {modified})",
    )

    if label.get("name"):
        check("name", title == label["name"], f"named {title}, not {label['name']}")
    if "shape" in label:
        is_right = repo.shape in _choices(label["shape"])
        check("kind named", is_right, f"kind {repo.shape}, not {label['shape']}")
        verdict.right["no wrong kind"].append(is_right or repo.shape == "unknown")

    stack = {_plain_name(technology.name) for technology in repo.stack}
    for framework in label["frameworks"]:
        check("frameworks", any(_plain_name(name) in stack for name in _choices(framework)), f"missed {framework}")

    commands: list[Command] = [command for purpose in PURPOSES for command in getattr(repo.commands, purpose)]
    offered = {step for command in commands for step in steps(command.command)}
    for purpose in PURPOSES:
        for stated in label.get(purpose, []):
            right = any(offered.issuperset(steps(choice)) for choice in _choices(stated))
            check("stated commands", right, f"missed the {purpose} command {stated!r}")

    invented = [command for command in commands if not is_stated(command, checkout)]
    verdict.faults.extend(f"INVENTED {command.command!r}, citing {command.evidence}" for command in invented)
    verdict.commands, verdict.invented = len(commands), len(invented)
    return verdict


def study_and_score(checkout: Path, label: dict[str, Any]) -> Verdict:
    """A repository that cannot be studied is wrong on all that it is labelled with."""
    with tempfile.TemporaryDirectory() as scratch:
        try:
            study = study_reference(checkout, kind="repo", out=Path(scratch, "job"), offline=True, fresh=True)
        except RefstudyError as error:
            counts = (1, 1, len(label["frameworks"]), sum(len(label.get(purpose, [])) for purpose in PURPOSES))
            counts += (bool(label.get("name")), "shape" in label, "shape" in label)
            wrong = {measure: [False] * count for measure, count in zip(MEASURES, counts, strict=True)}
            return Verdict(wrong, [f"not studied: {error}"])
    assert study.repo
    verdict = score_repo(study.repo, study.title, checkout, label)
    verdict.faults.extend(f"the {gap.stage} stage failed: {gap.reason}" for gap in study.gaps)
    return verdict


def checkout_of(label: dict[str, Any], checkouts: Path) -> Path:
    checkout = checkouts / label["repo"].replace("/", "+")
    if not checkout.exists():
        checkouts.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=checkouts) as scratch:  # A failed fetch leaves no empty checkout.
            with git.Repo.init(Path(scratch, "clone")) as clone:
                clone.git.fetch("--depth=1", f"https://github.com/{label['repo']}.git", label["commit"])
                clone.git.checkout("FETCH_HEAD")
            Path(scratch, "clone").rename(checkout)
    return checkout


def summary(verdicts: list[Verdict]) -> str:
    results = {measure: [right for verdict in verdicts for right in verdict.right[measure]] for measure in MEASURES}
    invented, commands = sum(verdict.invented for verdict in verdicts), sum(verdict.commands for verdict in verdicts)
    parts = [f"{measure} {sum(rights)} of {len(rights)}" for measure, rights in results.items()]
    return ", ".join([*parts, f"invented commands {invented} of {commands}"])


def _choices(labelled: Any) -> list[Any]:
    return list[Any](labelled) if isinstance(labelled, list) else [labelled]


def _plain_name(name: str) -> str:
    """NextAuth.js, next-auth and NextAuth are one name, as are Jinja and Jinja2."""
    return re.sub(r"\.js$|\d+$|[\s._-]", "", name.casefold())


def main() -> None:
    parser = argparse.ArgumentParser(description="Scores studies of real repositories against their labels.")
    parser.add_argument("labels", type=Path, help="the list of repositories and their labels")
    parser.add_argument("checkouts", type=Path, help="holds each as OWNER+NAME; a missing one is cloned")
    parser.add_argument("names", nargs="*", help="only the repositories whose names contain one of these")
    arguments = parser.parse_args()
    labels = [
        label
        for label in json.loads(arguments.labels.read_bytes())["repos"]
        if any(name.replace("+", "/").casefold() in label["repo"].casefold() for name in arguments.names or [""])
    ]
    if not labels:
        parser.error(f"{arguments.labels} lists no such repository")
    by_group: dict[str, list[Verdict]] = {}
    for label in labels:
        verdict = study_and_score(checkout_of(label, arguments.checkouts), label)
        by_group.setdefault("Held back" if label.get("held_back") else "Tuning", []).append(verdict)
        for fault in verdict.faults:
            print(f"{label['repo']}: {fault}", flush=True)
    for group, verdicts in by_group.items():
        print(f"{group}: {summary(verdicts)}")


if __name__ == "__main__":
    main()
