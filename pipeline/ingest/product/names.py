"""Which text may be sent to a service as a name. In doubt it is not: a refusal costs a flag, and a leak is for good."""

import difflib
import re
import unicodedata
from collections.abc import Iterable

from ...content_kind import MEDIA_ENDING, PAGE_ENDING, PICTURE_ENDING

_MAX_CHARACTERS = 80
_MAX_WORDS = 6
_NEVER = re.compile(
    r"\\|^[~/]|^\.+/|^[a-z]:\S|://|/.*/|:\S*@|=|"
    r"(?=[\w-]*\d)[\w-]{20}|\w{28}|^(sk|pk|rk|gh[pousr]|glpat|xox.|tvly|hf)[-_]|"  # keys
    rf"{MEDIA_ENDING.pattern}|{PICTURE_ENDING.pattern}|{PAGE_ENDING.pattern}",
    re.IGNORECASE,
)
_NAME_MARKS = " .-+&'’:!,®™"
_LIKE_A_FILE_OR_SECRET = re.compile(
    r"^\W|[-.,:]$|[,:!&+]\w*\d|[,:!]\w|"
    r"\.(?! |\d+\b)|[^\W\d]\.\d|\.\d+\.|"  # a dot, other than in "Dr. Martens" or "Blender 4.2"
    r"(mp[34]|m4[av]|webm|mkv|jpe?g|png|webp|heic)$|.\b(mov|avi|wav|gif|svg|html?|pdf|zip|txt)$|"  # the dot was missed
    r"^(img|dscn?|mvi|vid|pxl|dji|gopr)\W?\d|^(screen ?(shot|recording|cast)|untitled|copy of|new folder)\b|"
    r"\d{5}|\d-\d|\d{4} \d|[ -]v\d+$|.[ -](final|copy|draft|edit|old|backup)\b|"
    r"[^\W\d]\d{3}|[^\W\d]{4}[1-9]|\d[^\W\d]+\d|\w{21}|"  # clip2, hunter22, p4ssw0rd
    r"(?-i:^[a-z\d]+(-[a-z\d]+)+$|([a-z][A-Z]+){3}|[a-z][A-Z]+[a-z]{1,2}[A-Z]+[a-z]{1,2}[A-Z])",  # my-project, xKqPzLm
    re.IGNORECASE,
)
_USUAL_FILE_WORDS = re.compile(
    r"my|the|our|new|old|final|draft|test|demo|sample|intro|launch|clip|video|movie|film|recording|take|image|picture|"
    r"photo|logo|file|folder|site|website|page|index|repo|project|src|dist|build|out|output|public|doc|asset|tmp|temp|"
    r"home|desktop|document|download|readme|makefile|dockerfile|password|\d+"
)
_NEAR = 0.8  # one slip in a word of five letters


def words_of(text: str) -> list[str]:
    """Without case or accents. "C++" and "C#" stay apart from "C"."""
    letters = unicodedata.normalize("NFKD", re.sub("['’®™]", "", text).casefold())
    return re.findall(r"[^\W_]+[+#]*", "".join(letter for letter in letters if not unicodedata.combining(letter)))


def squashed(text: str) -> str:
    return "".join(words_of(text))


def can_be_a_name(text: str) -> bool:
    """Even when told that it is one: it is not plainly a path, an address or a key."""
    return len(text) <= _MAX_CHARACTERS and text.isprintable() and bool(words_of(text)) and not _NEVER.search(text)


def reads_as_a_name(text: str, file_names: Iterable[str]) -> bool:
    """When nobody said so. `file_names` are those of the working folder."""
    return (
        can_be_a_name(text)
        and len(text.split()) <= _MAX_WORDS
        and all(unicodedata.category(letter)[0] in "LMN" or letter in _NAME_MARKS for letter in text)
        and not _LIKE_A_FILE_OR_SECRET.search(text)
        and not all(_USUAL_FILE_WORDS.fullmatch(word.removesuffix("s")) for word in words_of(text))
        and not any(_resembles(text, name) for name in file_names)
    )


def _resembles(text: str, file_name: str) -> bool:
    """A slip in a name typed without its ending, a name left unfinished, or some of its words in any order."""
    stem = file_name.rpartition(".")[0] or file_name
    typed = squashed(text)
    return (
        squashed(stem).startswith(typed)
        or set(words_of(text)) <= set(words_of(stem))
        or sorted(typed) == sorted(squashed(stem))
        or bool(difflib.get_close_matches(typed, [squashed(stem), squashed(file_name)], n=1, cutoff=_NEAR))
    )
