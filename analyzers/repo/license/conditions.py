"""Tells which condition a clause puts on a work, if any. Whose work it is, `riders.py` decides."""

import re
from typing import NamedTuple

from ....briefs.models.repo import ConditionKind

_MAY_NOT = (
    r"(?:(?:may|shall|must|can|do)\s?(?:not|never)|can['’]t|don['’]t|mustn['’]t|(?:no ?one|nobody) (?:may|can)"
    r"|not (?:be )?(?:allowed|permitted|authori[sz]ed|licen[cs]ed)|(?:prohibit|forbid|disallow)\w*"
    r"|no (?:part|portion|cop(?:y|ies))\b[\w ]{0,30} (?:may|can|shall)|no (?:right|permission) is (?:granted|given)"
    r"|not (?:grant|include|give|permit|allow)|(?:as long as|provided(?: that)?) (?:\w+ ){1,3}not)"
    r"(?! (?:need|have to|require|restrict|prohibit|forbid|limit|hesitate|forget|mind|care|guarantee|support))"
)
_NOR_ANOTHER_VERB = r"(?:(?!\b(?:but|free to|you (?:can|may)|is fine)\b)[^.;]){0,90}?"
_IS_BANNED = (
    r"(?:(?!\b(?:not|but)\b)[^.;]){0,130}?"
    r"\b(?:prohibited|forbidden|disallowed|not (?:be )?(?:allowed|permitted|authori[sz]ed)"
    r"|(?:requires?|needs?|subject to(?! the)|only (?:\w+ )?with) (?!no |only )(?:[\w'’-]+,? ){0,4}"
    r"(?:licen[cs]\w+|permission|consent|approval|authori[sz]ation|agreement|payment|fee|subscription)"
    r"|must (?:\w+ ){0,2}(?:pay|purchase|buy|obtain|acquire|licen[cs]ed|executed|approved|authori[sz]ed))"
)
_NO_PROFIT = r"(?:non-? ?commercial|non-?profit|personal|private|academic|research|hobby)"
_FOR_STUDY = r"(?:education(?:al)?|learning|study|evaluation|internal)"
_ACTS: dict[ConditionKind, str] = {
    "competing": r"compet(?:e|es|ing|itive|itors?)\b",
    "hosting": r"(?:(?:hosted|managed|paid|cloud|commercial|multi-tenant) (?:\w+ ){0,2}(?:services?|offerings?)"
    r"|saas|as[ -]a[ -]service)\b",
    "selling": r"(?:(?:re-?)?(?:sell(?:ing)?|sold|sale)|charg(?:e|ing) (?:for|money|a fee))\b",
    "commercial": r"(?:(?<!non-)(?<!non )commercial(?:ly|i[sz]\w+)?(?! (?:support|licen|version|edition|plan))"
    r"|for[ -]profit|moneti[sz]\w+|make money|business (?:use|purposes?)"
    r"|use (?:by|in) (?:a )?(?:compan|business)\w*)\b",
    "training": r"train(?:ing)? (?:[\w/-]+ ){0,4}(?:models?|AI|LLMs?)\b|(?:AI|model) training\b",
}
_MARKS = (
    r"(?:branding|logos?|footer|watermark|powered.by|back-?link|link(?:ing)? (?:back|to (?:the (?:orig|auth)|our|my))"
    r"|(?:visible|prominent|public) (?:credit|attribution|link)"
    r"|(?:credit|attribution) link|(?:built|made) with|home ?page"
    r"|(?:credit|attribution)\b[^.;]{0,40}\b(?:in|on) (?:your|the|any|every) (?:\w+ )?(?:\w*site|app|page|product"
    r"|doc)\w*"
    r"|about (?:page|screen|box)|splash screen|user interface)"
)


def _only(purpose: str) -> str:
    return (
        rf"\b{purpose}(?:[ ,/&()-]+(?:{_NO_PROFIT}|{_FOR_STUDY}|and|or|for|use|usage|purposes?|projects?"
        rf"|testing)){{0,6}}"
        r"\)? only\b"
        rf"|\b(?<!not )(?:(?:only|solely|strictly|exclusively) (?:\w+ ){{0,3}}for|for only|(?:limit|restrict)ed to) "
        rf"(?:\w+,? ){{0,2}}{purpose}"
    )


_ANYWHERE: list[tuple[ConditionKind, str]] = [
    ("commons clause", r"commons[ _-]clause"),
    *(
        (kind, rf"\b{_MAY_NOT}{_NOR_ANOTHER_VERB}\b(?:{act})|\b(?:{act}){_IS_BANNED}"
         rf"|(?:^|[,:(] ?|\bbut )no (?:{act})(?! (?:restrict|limit))|\bnot for (?:any )?(?:{act})")
        for kind, act in _ACTS.items()
    ),
    ("commercial", rf"(?:{_only(_NO_PROFIT)})(?:(?=.{{0,40}}\b(?:use|usage|purposes?)\b)|(?<=only)|(?=\W*$))"),
    ("commercial", r"\bfor (?:\w+(?:,|/| and| or|, and|, or) ?){0,3}non-? ?commercial (?:\w+ )?(?:use|purpose|project)"
     r"|non-? ?commercial (?:\w+ )?licen[cs]e|\bCC[ -]BY[ -]NC|attribution[ -]non-?commercial"
     r"|\b(?<!not )(?<!n['’]t )(?:must|need to|have to|required to) (?:pay|purchase|buy"
     r"|obtain)\b[^.;]{0,40}(?:commercial|paid) (?:use|licen)"
     r"|licen[cs]e is (?:required|needed) for (?:\w+ ){0,2}(?:commercial|business|compan|production)"),
    ("commercial", r"(?:禁止|严禁|不得|不可|请勿|不能|不允许)[^。；]{0,30}(?:商用|商业|盈利|牟利|售卖|出售)"
     r"|商用[^。]{0,8}(?:禁止|需.{0,6}授权)"
     r"|商用利用[^。]{0,6}(?:不可|できません)|(?:запрещ\w+|только для не)\W*(?:\w+ ){0,3}коммерческ"
     r"|коммерческ\w+ \w+ запрещ"
     r"|\b(?:prohibid[oa]|proibid[oa]|interdit|vietato|proh[ií]be|n[oã]o? (?:se |está |é )?permit\w+"
     r"|non è (?:consentit|permess)\w)\b[^.]{0,40}comm?ercial"
     r"|comm?erciale? (?:no está|não é|non è|n['’]est pas) (?:permi|consentit|autoris)"
     r"|상업적[^.]{0,20}(?:금지|불가|수 없)"
     r"|\bus(?:o|age) (?:no|não|non)[ -]comm?ercial"
     r"|comm?erciale? (?:\w+ ){0,3}(?:prohibid|proibid|interdit|vietat)"
     r"|kommerzielle\w? \w+ (?:\w+ ){0,3}(?:untersagt|verboten|nicht (?:gestattet|erlaubt))"
     r"|nur für \w*[ -]?kommerziell"),
]  # fmt: skip
# Outside legal text these are disclaimers and instructions: "for learning only", "you must keep the footer element".
_IN_LEGAL_TEXT: list[tuple[ConditionKind, str]] = [
    ("commercial", rf"{_only(_FOR_STUDY)}|^non-? ?commercial\W*$|[(+,] ?non-? ?commercial\W*$|free for home use"),
    ("commercial", r"\b(?:compan|business|enterprise)\w*\b[^.;]{0,70}(?<!not )(?<!n['’]t )"
     r"\b(?:needs?|must (?:buy|purchase|obtain)|requires?) an? (?:\w+ )?licen|\bpaid for commercial"
     r"|commercial (?:use|usage)[ |:]*(?:❌|🚫|no\W*$)|commercial rights (?:are )?reserved"
     r"|\bis non-? ?commercial software"),
    ("other licence", r"\bis (?:source.available|not open.source)\b"),
    ("branding", rf"\b(?:must|shall|required to|have to|provided(?: that)? you|as long as you|on condition)\b"
     rf"(?! not)[^.;]{{0,90}}?\b{_MARKS}|\b{_MAY_NOT}[^.;]{{0,40}}?\b(?:remov|hid|alter|obscur|replac)\w+[^.;]{{0,60}}?"
     rf"\b{_MARKS}|\b{_MARKS}[^.;]{{0,60}}?\b(?:(?:must|shall) (?:\w+ )?(?:remain|stay|kept|retained|shown|displayed)"
     rf"|{_MAY_NOT} be (?:remov|hidden|alter)|is required)|\b(?:remov|hid)ing [^.;]{{0,40}}?{_MARKS}{_IS_BANNED}"),
    ("use", rf"\b{_MAY_NOT} (?:be used|use (?:it|th\w+ \w+)) (?:for|by|in|to)\b(?! endorse)"
     rf"|\buse (?:by|for|in) {_IS_BANNED}"
     rf"|\b(?:military|government|production|surveillance) us(?:e|age){_IS_BANNED}"
     rf"|\b{_MAY_NOT}:? (?:be )?(?:re)?(?:distribut|publish|modif)|\bredistribution{_IS_BANNED}"
     r"|\bwith the (?:exception that (?!you (?:may|can) (?!not))|following (?:\w+ )?(?:restriction|additional))"
     r"|\b(?:compan|organi[sz]ation|business)\w* (?:with|of|over|above|that)\b[^;]{0,90}\b(?:must|needs?|owes?"
     r"|requires?)\b"),
]  # fmt: skip
_PATTERNS: list[tuple[ConditionKind, re.Pattern[str], bool]] = [
    (kind, re.compile(pattern, re.IGNORECASE), rules is _IN_LEGAL_TEXT)
    for rules in (_ANYWHERE, _IN_LEGAL_TEXT)
    for kind, pattern in rules
]
# A question, a condition that is past or denied, or what the law forbids anyway.
_IS_NO_CONDITION = re.compile(
    r"[?？]\W*$|\b(?:no longer|previously|formerly|used to be|unlike|(?:was|were) (?:\w+ )?(?:licen|released|under))"
    r"|\b(?:no|without(?: the| any| a)?|not(?: \w+){0,3}|removed(?: the)?|dropped(?: the)?) [\"“]?commons[ _-]clause"
    r"|\b(?:not|never|n['’]t) (?:be )?(?:prohibit|forbid|restrict|limited)"
    r"|\bno(?:thing| \w+) (?:\w+ )?(?:prohibit|forbid)"
    r"|commons clause FAQ|\b(?:chose|decided) (?:not|against)"
    r"|\bwe (?:\w+ )?(?:not|never|don['’]t) (?:sell|charge|offer|provide|train|moneti|use)"
    r"|(?<!non-)(?<!non )\bcommercial(?:,|/| and| or| as well as)+ ?(?:\w+,? ){0,2}non-? ?commercial"
    r"|non-? ?commercial(?: use)?(?:,|/| and| or| as well as)+ ?commercial (?:\w+ ?){1,2}\W*$"
    r"|\b(?:illegal|unlawful|malicious)\w* (?:\w+ ?){1,3}\W*$|except in compliance|\bnot intended|\bnot recommended",
    re.IGNORECASE,
)
CUE = re.compile(
    r"comm?erci|kommerz|коммерч|상업|商|利|售"
    r"|commons|sell|sold|sale|charg|only|solely|strictly|exclusively|ed to|compet"
    r"|saas"
    r"|service|profit|mone|train|must|shall|not|n['’]t|requir|prohibit|forbid|long as|provided|condition|have to|need"
    r"|owe"
    r"|-nc|home use|source|with the|nobody|no one|licen|❌|🚫"
)
"""Lower-case text without one of these holds no condition."""


class Condition(NamedTuple):
    kind: ConditionKind
    start: int
    end: int


def conditions_in(clause: str, *, is_legal_text: bool) -> list[Condition]:
    if not CUE.search(clause.lower()) or _IS_NO_CONDITION.search(clause):
        return []
    return [
        Condition(kind, *match.span())
        for kind, pattern, needs_legal_text in _PATTERNS
        if (is_legal_text or not needs_legal_text) and (match := pattern.search(clause))
    ]
