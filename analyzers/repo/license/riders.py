"""Conditions on a repository's own code that stand outside its licence's text: in other files, or in a manifest."""

import re
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from ....briefs.models.repo import ConditionKind
from ....briefs.secrets import masked
from ..naming import own_names
from ..readme import find_readme
from ..tree import Tree
from .conditions import CUE, Condition, conditions_in
from .expression import base, bases, named, offers_choice
from .files import MAX_CHARACTERS, LicenseFile
from .matching import find_texts, is_quoted
from .passages import Clause, passages
from .statements import field_values, granted, is_manifest
from .subjects import BRINGS_IN, Topic, after_another_name, is_about_other_things, own_name_in, topic_of
from .terms import terms_of
from .words import words_of

MAX_DOCUMENTS = 30
MAX_DOCUMENT_CHARS = 200_000
MAX_CLAUSE_CHARS = 600

_DOCUMENT = re.compile(r"[^.]+|.+\.(?:md|markdown|mdx|txt|rst|adoc|org|html?)|(?:licen[cs]e|copying)\.[a-z-]{4,}", re.I)
_FOLDERS = ("", ".github", "docs", "doc", "legal", "license", "licenses", "licence", "licences")
_LEGAL_HEADING = re.compile(
    r"licen[cs]|lizenz|licença|лиценз|copyright|legal|terms (?:of use|and|&)|(?:additional|extra|usage) (?:terms|cond)"
    r"|commons clause|\brider|eula|commercial us|usage[ -](?:rights|policy|restrictions)|attribution req|^\W*terms\W*$"
    r"|^\W*copying\W*$|许可|开源协议|版权|ライセンス",
    re.IGNORECASE,
)
# In a README, "Restrictions" and "Race conditions" are as likely to be technical.
_LEGAL = re.compile(
    rf"{_LEGAL_HEADING.pattern}|copying|\bterms\b|clause|addend|amendment|conditions|restrictions|commercial|branding"
    r"|attribution\b",
    re.IGNORECASE,
)
# Histories, rules for contributors and for users of their own service, and other people's terms.
_NOT_ITS_TERMS = re.compile(
    r"change|history|news|release|conduct|contribut|security|agents|claude|roadmap|todo|privacy|terms.of.service"
    r"|requirements|cmakelists|makefile|dockerfile|third|3rd|trademark|^ofl|\bcla\b|font|asset|model|weight|data|icon"
    r"|docs?\b|content|image|logo|media|\.(?:[cm]?js|css)\.",
    re.IGNORECASE,
)
_PAID_EDITION = re.compile(r"(?<!non)(?<!non[ _-])commercial|enterprise|\b(?:ee|pro)\b", re.IGNORECASE)
_ABOUT_OTHERS = re.compile(
    r"third|3rd|dependenc|alternatives|comparison|related|similar|terms of service|privacy"
    r"|^(?!.*licen).*(?:credits|acknowledg|thanks|attributions)",
    re.IGNORECASE,
)
_OPENS_A_LIST_OF_RULES = re.compile(r"(?i)\b(?:not|cannot|can['’]t|prohibited|forbidden|must)\b[\w ]{0,20}\W*$")
_NAMES_A_LICENCE = re.compile(r"(?i)commons|CC|attribution|non-? ?commercial (?:\w+ )?licen")
_MAX_LEAD_CHARS = 40  # before a condition that has no subject, outside legal text
_CLAUSE_END = re.compile(
    r"(?<=[.!?])(?<!\b[a-z]\.)(?<!\d\.\d\.)\s+|(?<=[。；])|;\s+|,? (?:while|whereas) |, but (?=the )"
)
# Copyleft is often sold beside a licence that lifts it, which adds no condition.
_LIFTS_COPYLEFT = re.compile(
    r"(?i)proprietary|closed.source|dual|alternativ|obligation|comply|闭源|(?:without|unless).{0,60}\bsource"
)
_ASKS_TO_BUY = re.compile(
    r"(?i)\bfor (?:any )?commercial (?:use|usage|purposes?)\b.{0,30}\b(?:contact|purchase|buy|obtain)"
)
_CITING = re.compile(r"(?im)licen[cs]e.files *= *\[[^\]]{0,600}|\b(?:licen[cs]ed?|terms|conditions)\b.{0,200}")
_DESCRIBED = re.compile(
    r"""(?m)License :: ([^"'\n]{1,100})|(?:^[ \t]{0,4}|[{,] ?)"?description"? *[:=] *["']([^"\n]{1,400})"""
)


Standing = Literal["legal", "foreign"] | None
"""What a whole text is, by its name or place: the project's own terms, or notices of other people's work."""


class Rider(NamedTuple):
    kind: ConditionKind
    words: str
    path: str


class _Reading(NamedTuple):
    names: Collection[str]
    """What the project calls itself, squashed."""
    licenses: Collection[str]
    is_copyleft: bool


def find_riders(tree: Tree, files: list[LicenseFile], spdx: str | None) -> list[Rider]:
    """Finds conditions that are added to the licence elsewhere.

    `files` are those that hold its licence. Their standard texts are not read again.
    """
    is_copyleft = spdx is not None and "copyleft" in terms_of(spdx).family
    reading = _Reading(own_names(tree), bases(spdx), is_copyleft)
    found = [rider for file in files if file.spdx for rider in _beside_the_text(tree, file, reading)]
    manifests = [path for path in tree.sizes if "/" not in path and is_manifest(path)]
    for path in manifests:
        for value in field_values(tree, path):
            found += _in_document(value, path, reading, "legal")
        for classifier, description in _DESCRIBED.findall(tree.text(path)):
            found += _in_document(classifier or description, path, reading, "legal" if classifier else None)
    taken = {file.path for file in files if file.spdx}
    for path, standing in _documents(tree, [*manifests, *taken]):
        if path not in taken:
            text = tree.text(path)[:MAX_DOCUMENT_CHARS]
            riders = _unquoted(list(_in_document(text, path, reading, standing)), text)
            is_an_offer = _PAID_EDITION.search(path.replace("_", " ")) and re.search("(?i)licen", path)
            # A paid licence binds only its buyers, unless it opens by saying who has to buy it.
            opening = " ".join(tree.text(path)[:400].split())
            found += [
                each for each in riders if not is_an_offer or (not reading.is_copyleft and each.words[:30] in opening)
            ]
    return found


def _beside_the_text(tree: Tree, file: LicenseFile, reading: _Reading) -> list[Rider]:
    found = [*_in_document(file.prose, file.path, reading, "legal")]
    found += _in_document(file.others, file.path, reading, "foreign")
    # Among other people's notices, the Commons Clause's own form says whose it is.
    form = re.search(r"(?is)(commons clause).{0,2000}?\bSoftware: *([^\n]{1,80})", file.others)
    if form and own_name_in(form[2], reading.names):
        found.append(Rider("commons clause", form[1], file.path))
    return _unquoted([each for each in found if each.kind != "other licence"], tree.text(file.path))


def _unquoted(riders: list[Rider], text: str) -> list[Rider]:
    """Less the sentences of any standard licence that the document holds."""
    held = find_texts(words_of(text[:MAX_CHARACTERS])) if riders else []
    return [each for each in riders if not any(is_quoted(words_of(each.words).words, one.standard) for one in held)]


def _documents(tree: Tree, citing: list[str]) -> list[tuple[str, Standing]]:
    """The documents that may hold conditions, likeliest first."""
    texts = (tree.text(path)[:MAX_DOCUMENT_CHARS] for path in (*citing, find_readme(tree) or ""))
    cited = set(re.findall(r"[\w./-]+\.\w+", " ".join(words for text in texts for words in _CITING.findall(text))))
    cited = {path.removeprefix("./") for path in cited}
    found = []
    for name, paths in tree.by_name.items():
        for path in paths:
            folder = path.rpartition("/")[0].lower()
            if (folder not in _FOLDERS and path not in cited) or (name.endswith("html") and not _LEGAL.search(name)):
                continue
            if not _DOCUMENT.fullmatch(name) or (_NOT_ITS_TERMS.search(name) and "clause" not in name):
                continue
            is_readme = name.startswith("readme")
            is_legal = _LEGAL.search(path.replace("_", " ")) or (not is_readme and path in cited)
            if is_legal or is_readme or not folder:
                standing = "foreign" if _ABOUT_OTHERS.search(name) else "legal" if is_legal else None
                found.append((not is_legal and name != "readme.md", not is_readme, path, standing))
    return [(path, standing) for *_, path, standing in sorted(found)[:MAX_DOCUMENTS]]


def _in_document(text: str, path: str, reading: _Reading, standing: Standing) -> Iterator[Rider]:
    if text.startswith("#!"):
        return
    name = path.rpartition("/")[2].lower()
    legal = _LEGAL_HEADING if name.startswith("readme") else _LEGAL
    before = ""
    for passage in passages(text, has_title=name.startswith("readme")):
        # In a file of notices, all that follows "It includes…" is someone else's.
        if name.startswith("notice") and BRINGS_IN.search(passage.text):
            standing = "foreign"
        if standing or CUE.search(f"{passage.lead_in} {passage.text}".lower()):
            is_labelled = bool(re.match(r"(?i)\W*licen[cs]e\W*:", passage.text))
            is_legal = standing == "legal" or is_labelled or any(map(legal.search, passage.headings))
            for kind, clause in _in_passage(passage, before, reading, is_legal, standing == "foreign"):
                yield Rider(kind, clause, path)
        before = "" if passage.is_heading else before if passage.is_item else passage.text[-MAX_CLAUSE_CHARS:]


def _in_passage(
    passage: Clause, before: str, reading: _Reading, is_legal: bool, is_foreign: bool
) -> Iterator[tuple[ConditionKind, str]]:
    """A clause with no subject speaks of what the one before it spoke of, or else of what its heading names.

    `before` is the paragraph above it, under the same heading.
    """
    is_foreign |= any(map(_ABOUT_OTHERS.search, passage.headings))
    is_foreign |= any(map(is_about_other_things, passage.headings[-1:]))
    follows_another = (passage.lead_in or not is_legal) and topic_of(before, reading.names) == "other"
    is_of_the_project = is_legal or not passage.is_item
    topic: Topic | None = "other" if is_foreign or follows_another else "own" if is_of_the_project else None
    lead_in = _CLAUSE_END.split(passage.lead_in)[-1].rstrip(":")
    for at, clause in enumerate(_CLAUSE_END.split(masked(passage.text))):
        clause = clause.strip()[:MAX_CLAUSE_CHARS]
        found = _conditions(clause, passage, reading, is_legal)
        if not found and _OPENS_A_LIST_OF_RULES.search(lead_in):
            clause = f"{lead_in}: {clause}"
            found = _conditions(clause, passage, reading, is_legal)
        # The sentence that opens its licence section with its licence is about it, whatever name it goes by there.
        is_opening = is_legal and not (at or before or passage.is_item or is_foreign)
        is_its_grant = is_opening and _states_its_licence(clause, reading)
        for condition in found:
            if is_its_grant or _is_own(clause, condition, topic, reading, is_legal=is_legal, is_foreign=is_foreign):
                yield condition.kind, clause
        is_tagline = not (at or before or passage.is_item) and after_another_name(clause, reading.names) is None
        describes_it = (is_tagline or clause.startswith(("A ", "An "))) and not (passage.headings or is_foreign)
        said_of = "own" if is_its_grant else topic_of(clause, reading.names)
        topic = said_of or (topic if is_legal or found or describes_it else None)


def _states_its_licence(clause: str, reading: _Reading) -> bool:
    subject = re.match(
        r"(?:[A-Z][\w.-]* ){1,3}is (?:\w+ )?under (.{1,80}?)(?: (?:with|plus|but|for|\+)|[,.] |$)", clause
    )
    return bool(subject) and any(base(spdx) in reading.licenses for spdx in named(subject[1]))


def _is_own(
    clause: str, condition: Condition, topic: Topic | None, reading: _Reading, *, is_legal: bool, is_foreign: bool
) -> bool:
    kind, start, end = condition
    tail = re.match(r"(?: \w+)? (?:of |the )(?:\S+ ?){1,3}", clause[end:])
    said = clause[:start] if kind in ("branding", "training") else clause[: end + (tail.end() if tail else 0)]
    # Under other people's names, "this software" is theirs.
    if is_foreign and not (own_name_in(said, reading.names) or "this project" in said.lower()):
        return False
    # A licence named after another product is that product's: "It exports to Acme (Commons Clause)".
    rest = after_another_name(clause[:start], reading.names)
    if rest is not None and (not is_legal or _NAMES_A_LICENCE.match(clause, start)) and not named(rest):
        return False
    subject = topic_of(said, reading.names)
    return (subject or (topic if is_legal or start <= _MAX_LEAD_CHARS else None)) == "own"


def _conditions(clause: str, passage: Clause, reading: _Reading, is_legal: bool) -> list[Condition]:
    found = conditions_in(clause, is_legal_text=is_legal)
    if is_legal and not reading.is_copyleft and (asked := _ASKS_TO_BUY.search(clause)):
        found.append(Condition("commercial", *asked.span()))
    if is_legal and not found and _is_a_grant_with_limits(clause):
        found.append(Condition("other licence", 0, len(clause)))
    if reading.is_copyleft and _LIFTS_COPYLEFT.search(passage.text):
        return [each for each in found if each.kind == "commons clause"]
    if found and len(named(clause)) > 1 and (offers_choice(clause) or " OR " in clause):
        return []
    return found


def _is_a_grant_with_limits(clause: str) -> bool:
    """Whether it puts the work under a source-available licence, and not as one of a choice."""
    spdx = granted(clause, any_sentence=len(clause) < 40)
    return spdx is not None and terms_of(spdx).family == "source-available"
