"""Reads a repository's licence, by weighing its licence files against what it says elsewhere."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from ....briefs.models.repo import ConditionKind, License, OtherLicense
from ....briefs.repo.license_terms import Change
from ....briefs.secrets import masked
from ..tree import Tree
from . import terms
from .conditions import conditions_in
from .expression import base, bases, ids, is_gnu, named, offers_choice, parse, settled
from .files import LicenseFile, read_file, restrictions, with_exception
from .riders import MAX_CLAUSE_CHARS, Rider, find_riders
from .statements import Statement, in_headers, in_manifests, in_readme

MAX_OWN_FILES = 8
MAX_OTHER_FILES = 40  # that differ
MAX_OTHER_COPIES = 2000
MAX_OTHER_BYTES = 120_000  # in all; about 30 ms
MAX_CHANGES = 8
MAX_CHANGE_CHARACTERS = 300
_NAME = re.compile(r"(?:^|[-_. ])(?:(?:un)?licen[cs](?:es?|ing)|copying\d?|copyright|eula)(?:$|[-_. ])|^ofl\b")
_NAMED_FOR_ITS_LICENSE = re.compile(r"(?:mit|[al]?gpl[-_v\d.]*|(?:apache|bsd|mpl)[-_]?\d[\d.]*)(?:\.txt)?", re.I)
_PROSE_FILE = re.compile(
    r"[^.]+|.*\.(?:txt|md|markdown|mdown|rst|html?|adoc|org|rtf|textile|rdoc|terms|lesser|lib|mit|isc|\d+|"
    r"pdf|docx?|odt|(?:apache|bsd|[al]?gpl|mpl|cc)[\w+-]*)|(?:licen[cs]e|copying)\.[a-z]{5,}"
)
_PLAIN_NAME = re.compile(r"(?:licen[cs]e|copying)(?:[-_.]code)?(?:\.(?:txt|md|markdown|rst|html?|adoc|org|rtf))?", re.I)
_THIRD_PARTIES = re.compile(r"third|3rd|depend|vendor|bundled|\.(?:[cm]?js|css)\.licen", re.I)
_FOR_OTHER_THINGS = re.compile(
    r"notice|binary|header|template|docs?\b|documentation|asset|font|image|content"
    r"|data|model|logo|icon|media|\bee\b|enterprise|commercial|^ofl|\b(?:old|previous|original|upstream)\b",
    re.I,
)
# `jquery-LICENSE`, but not `MIT-LICENSE`.
_NAMED_FOR_A_WORK = re.compile(r"(?!mit|[al]?gpl|gnu|apache|bsd|mpl|isc|cc|code|software|source).+[-_.]licen", re.I)
_NOT_FOR_CODE = re.compile("CC|OFL|GFDL")
_OWN_TERMS = re.compile(r"reserved|proprietary|public domain|commercial", re.I)
_FOLDERS = ("licenses", "license", "licences", "licence", ".github", "docs", "doc", "legal")


def _license_paths(tree: Tree) -> dict[str, list[str]]:
    """By folder, shallowest first."""
    names = [name for name in tree.by_name if _NAME.search(name) and _PROSE_FILE.fullmatch(name)]
    paths = [path for name in names for path in tree.by_name[name]]
    paths += [path for path in tree.sizes if path.startswith("LICENSES/") and path.count("/") == 1]
    paths += [path for path in tree.sizes if _NAMED_FOR_ITS_LICENSE.fullmatch(path)]
    found = defaultdict(list)
    for path in sorted(set(paths), key=lambda path: (path.count("/"), path)):
        folder, _, name = path.rpartition("/")
        found[folder].append((not _PLAIN_NAME.fullmatch(name), "code" not in name.lower(), name[0] not in "lL", path))
    return {folder: [path for *_, path in sorted(ranked)] for folder, ranked in found.items()}


def _read(tree: Tree, path: str) -> LicenseFile:
    folder, _, name = path.rpartition("/")
    file = read_file(path, tree.text(path))
    if folder == "LICENSES" and not file.spdx:  # REUSE names each file by its identifier
        return file._replace(spdx=parse(name.removesuffix(".txt").removesuffix(".md")))
    return file


def _without_companion(files: list[LicenseFile]) -> list[LicenseFile]:
    """The LGPL comes with a copy of the GPL, to which it adds."""
    if any(file.spdx and file.spdx.startswith("LGPL") and re.search("(?i)lesser|lgpl", file.path) for file in files):
        files = [file for file in files if not (file.spdx or "").startswith("GPL") or "gpl" in file.path.lower()]
    return files


def _is_terms(prose: str) -> bool:
    """Rather than a note that points at other files."""
    return len(prose) > 2500 or bool(restrictions(prose, []))


def _main_file(files: list[LicenseFile]) -> LicenseFile | None:
    """The one with a plain name, unless another as plain holds a different licence for code."""
    plain = [file for file in files if _PLAIN_NAME.fullmatch(file.path.rpartition("/")[2])]
    if not plain or plain[0] is not files[0]:
        return None
    own = bases(plain[0].spdx) | {spdx[1:] for spdx in bases(plain[0].spdx) if spdx.startswith("LGPL")}
    rivals = (file for file in plain[1:] if file.held and not _NOT_FOR_CODE.match(file.spdx or ""))
    return None if plain[0].held and any(not bases(file.spdx) & own for file in rivals) else plain[0]


def _from_files(files: list[LicenseFile], statements: list[Statement]) -> tuple[str | None, str]:
    """The expression, and the file that settles it."""
    known = [file for file in files if file.spdx]
    main = _main_file(files)
    if main and not main.spdx and (_is_terms(main.prose) or main.is_source_available):
        explains_the_rest = len(known) > 1 and (named(main.prose) or not restrictions(main.prose, []))
        if not explains_the_rest:
            return None, main.path
    held = {spdx for file in files for spdx in (*file.held, *bases(file.spdx))}
    leading = bases(main.spdx) if main and main.spdx else held
    for statement in sorted(statements, key=lambda statement: -len(bases(statement.spdx) & held)):
        said = bases(statement.spdx)
        is_manifest = not statement.path.lower().startswith("readme")
        narrows = main and main.spdx and said < leading
        if said & leading and not narrows and (said <= held or is_manifest or len(said) > 1):
            if len(said) == 1 and main and main.spdx and len(main.spdx) > len(statement.spdx or ""):
                break  # the file says more: later versions, or an exception
            if len(said) == 1 and not main and len(known) > 1 and any(offers_choice(file.prose) for file in files):
                break
            return statement.spdx, next(file.path for file in files if said & {*file.held, *bases(file.spdx)})
    if not known:
        return None, files[0].path
    if choice := next((file for file in known if " OR " in (file.spdx or "") and bases(file.spdx) & leading), None):
        return choice.spdx, choice.path
    if main and main.spdx:
        return main.spdx, main.path
    code = [file for file in known if not _NOT_FOR_CODE.match(file.spdx or "")] or known
    each = list({base(file.spdx or ""): file.spdx or "" for file in code}.values())
    # A pair named LICENSE-MIT and LICENSE-APACHE is a choice by convention.
    is_choice = any(offers_choice(file.prose) for file in files) or set(each) == {"MIT", "Apache-2.0"}
    return (" OR " if is_choice else " AND ").join(each), code[0].path


def _with_versions(spdx: str, statements: list[Statement], tree: Tree) -> str:
    """A GNU text is the same for "only" and "or later": the notices decide."""
    open_ended = [one for one in ids(spdx) if is_gnu(one) and one.partition(" ")[0] == base(one)]
    if open_ended:
        said = [one for statement in statements for one in ids(statement.spdx or "") if one != base(one)]
        said += [one for statement in in_headers(tree) for one in ids(statement.spdx or "")]
        for gnu in map(base, open_ended):
            version = next((one.partition(" ")[0] for one in said if base(one) == gnu), gnu)
            spdx = re.sub(rf"(?<![\w-]){re.escape(gnu)}(?![\w-])", version, spdx)
    return settled(spdx)


def _conditions(changes: Iterable[Change], riders: Sequence[Rider] = ()) -> list[ConditionKind]:
    added = (change.words[:MAX_CLAUSE_CHARS] for change in changes if change.kind == "added")
    found = [each for words in added for each in conditions_in(words, is_legal_text=True)]
    return sorted({each.kind for each in (*found, *riders)})


def _terms(spdx: str | None, files: list[LicenseFile], riders: Sequence[Rider] = ()) -> terms.Rights:
    if (changes := [change for file in files for change in file.changes]) or riders:
        return terms.with_conditions(_conditions(changes, riders))
    if spdx:
        return terms.terms_of(spdx)
    if any(file.is_dedication for file in files):
        return terms.DEDICATED
    return terms.UNLISTED if any(file.is_source_available for file in files) else terms.UNREAD


def _others(tree: Tree, paths: list[str], own: set[str]) -> tuple[list[OtherLicense], int]:
    """With the number of licence files left unread."""
    found: dict[tuple[str, str | None], OtherLicense] = {}
    read: dict[str, LicenseFile] = {}
    sizes, unread, budget = set[int](), len(paths[MAX_OTHER_COPIES:]), MAX_OTHER_BYTES
    for path in paths[:MAX_OTHER_COPIES]:
        has_room = tree.sizes[path] <= budget and len(read) < MAX_OTHER_FILES
        if not has_room and not (tree.sizes[path] in sizes and tree.text(path) in read):
            unread += 1
            continue
        if (text := tree.text(path)) not in read:
            read[text] = read_file("", text)
            budget -= tree.sizes[path]
            sizes.add(tree.sizes[path])
        file, folder = read[text], path.rpartition("/")[0] or "."
        if _says_something(file) and (file.changes or not file.spdx or not bases(file.spdx) <= own):
            spdx = settled(file.spdx) if file.spdx else None
            found[folder, spdx] = OtherLicense(
                spdx=spdx, family=_terms(spdx, [file]).family, folder=folder, evidence=path
            )
    return list(found.values()), unread


def _says_something(file: LicenseFile) -> bool:
    """Rather than being a script, or a line that points at another file."""
    has_terms = len(file.prose) >= 300 or _OWN_TERMS.search(file.prose) or restrictions(file.prose, [])
    return bool(file.spdx or has_terms) and not file.prose.startswith("#!")


def _candidates(tree: Tree, folders: dict[str, list[str]]) -> Iterator[tuple[list[LicenseFile], list[LicenseFile]]]:
    """For the root, then each folder that may keep them: the files that cover its code, and those that may not."""
    for folder in ["", *(folder for name in _FOLDERS for folder in folders if folder.lower() == name)]:
        sure: list[LicenseFile] = []
        doubtful: list[LicenseFile] = []
        is_kept_for_them = folder.lower().startswith("licen")
        for path in folders.get(folder, [])[:MAX_OWN_FILES]:
            name = path.rpartition("/")[2]
            if _THIRD_PARTIES.search(name) or (is_kept_for_them and _NAMED_FOR_A_WORK.match(name)):
                continue
            file = _read(tree, path)
            is_a_text = (file.prose.strip() or file.spdx) and not file.prose.startswith("#!")
            if is_a_text and (file.held or is_kept_for_them or not folder):
                is_aside = _FOR_OTHER_THINGS.search(name) or _NAMED_FOR_A_WORK.match(name) or folder.startswith("doc")
                (doubtful if is_aside else sure).append(file)
        yield sure, doubtful


def _files(tree: Tree, folders: dict[str, list[str]], statements: list[Statement]) -> list[LicenseFile]:
    """A font's licence, or the manual's, is the repository's only where nothing says otherwise."""
    files: list[LicenseFile] = []
    spare: list[LicenseFile] = []
    for sure, doubtful in _candidates(tree, folders):
        files += sure
        spare += doubtful
        if any(file.spdx or len(file.prose) > 300 for file in files):
            return _without_companion(files)
    said = {spdx for statement in statements for spdx in bases(statement.spdx)}
    return _without_companion(files + [file for file in spare if not statements or bases(file.spdx) & said])


def _riders(tree: Tree, used: list[LicenseFile], spdx: str | None) -> list[Rider]:
    """Less what only repeats the licence: any limit under a source-available one, and credit under CC BY."""
    riders = find_riders(tree, used, spdx)
    if spdx and terms.terms_of(spdx).family == "source-available":
        return [rider for rider in riders if rider.kind == "commons clause"]
    return [rider for rider in riders if rider.kind != "branding" or not (spdx or "CC-BY").startswith("CC-BY")]


def read_license(tree: Tree) -> License:
    """Finds the licence that covers a repository's own code, what is added to it, and the others that it holds."""
    folders, manifests = _license_paths(tree), list(in_manifests(tree))
    statements = [*manifests, *filter(None, [in_readme(tree)])]
    files = _files(tree, folders, statements)
    if files and files[0].path.startswith("LICENSES/"):
        statements += in_headers(tree)
    spdx, evidence = _from_files(files, statements) if files else (None, None)
    has_own_terms = any(len(file.prose) > 300 or _OWN_TERMS.search(file.prose) for file in files)
    if not spdx and not has_own_terms and (stated := statements or in_headers(tree)):
        spdx, evidence = stated[0]
    if spdx:
        spdx = with_exception(spdx, " ".join(file.prose for file in files))
        spdx = parse(_with_versions(spdx, statements, tree))
    own = bases(spdx)
    used = [file for file in files if file.path == evidence or (file.spdx and bases(file.spdx) <= own)]
    unreadable = None if spdx or used else next((path for path in folders.get("", []) if path in tree.unread), None)
    riders = _riders(tree, used, spdx)
    applies = _terms(spdx, used, riders) if spdx or used or unreadable or riders else terms.NONE
    changes = [change for file in used for change in file.changes]
    quoted = dict.fromkeys([*changes, *(Change("added", rider.words) for rider in riders if spdx)])
    rider_paths = list(dict.fromkeys(rider.path for rider in riders))
    weighed = {file.path for file in files if file in used or not file.spdx} | set(rider_paths)
    rest = [path for paths in folders.values() for path in paths if path not in weighed]
    others, unread = _others(tree, rest, own | {one[1:] for one in own if one.startswith("LGPL")})
    conflict = next((one for one in manifests if one.spdx and files and not bases(one.spdx) & own), None)
    return License(
        spdx=spdx,
        modified=bool(quoted),
        is_unreadable=bool(unreadable),
        family=applies.family,
        allows=list(map(str, applies.allows)),
        requires=list(map(str, applies.requires)),
        forbids=list(map(str, applies.forbids)),
        changes=[masked(str(change))[:MAX_CHANGE_CHARACTERS] for change in quoted][:MAX_CHANGES],
        conditions=_conditions(changes, riders),
        riders=[path for path in rider_paths if path != evidence],
        holder=next((file.holder for file in used if file.holder), None),
        evidence=evidence or unreadable or next(iter(rider_paths), None),
        conflict=None if conflict and conflict.path in rider_paths else _conflict(conflict),
        others=others,
        unread_files=unread,
    )


def _conflict(statement: Statement | None) -> OtherLicense | None:
    if not statement or not statement.spdx:
        return None
    spdx = settled(statement.spdx)
    return OtherLicense(spdx=spdx, family=terms.terms_of(spdx).family, folder=".", evidence=statement.path)
