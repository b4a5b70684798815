"""Placeholder words of a given length and form."""

from collections import Counter
from itertools import groupby

from ...models.site_pieces import Lettering

_LOREM = """a e ad et in ut ex eu id sed non est qui vel nec amet elit enim nisi duis aute esse sint anim lorem ipsum
dolor magna minim irure velit nulla culpa tempor labore aliqua veniam cillum fugiat mollit eiusmod nostrud ullamco
laboris aliquip commodo officia pariatur occaecat proident deserunt voluptas consequat voluptate excepteur cupidatat
adipiscing incididunt vestibulum consectetur ullamcorper condimentum exercitation pellentesque"""
_BY_LENGTH = {length: list(words) for length, words in groupby(sorted(_LOREM.split(), key=len), len)}
_NAMES = ("Name Surname", "First Last", "Full Name")
_MAX_WORDS = 400


class Placeholders:
    """Hands out words in turn, so that neighbours differ and one brief always gives the same page."""

    def __init__(self) -> None:
        self._turns: Counter[object] = Counter()

    def text(self, lettering: Lettering, characters: int, longest: int = 12) -> str:
        """Writes about that many characters, in the form that their text has."""
        match lettering.form:
            case "price":
                return f"${10 * (self._next('price') % 9 + 1)}" + " / month" * (characters > 7)
            case "ordinal":
                number = f"{self._next('ordinal') % 9 + 1:0{min(2, characters)}d}"
                return f"{number} {self.words(lettering.words - 1, characters - 3)}" if characters > 5 else number
            case "number":
                return str(self._next("number") % 5 + 4) + ("", "", "0", "0+", "00+")[min(characters, 4)]
            case "date":
                return "1 Jan 2030"
            case "name" if characters >= 9:
                return _NAMES[self._next("name") % len(_NAMES)]
        marks = {"question": "{}?", "quotation": "“{}”"}.get(lettering.form, "{}." if lettering.words > 11 else "{}")
        words = max(
            min(lettering.lines, lettering.words), round(lettering.words * characters / max(1, lettering.characters))
        )
        written = self.words(
            max(words, 2 * bool(lettering.stresses and lettering.words > 1)), characters - len(marks) + 2, longest
        )
        return marks.format(written.lower() if lettering.lowercase else written)

    def count_anew(self) -> None:
        self._turns["ordinal"] = 0

    def words(self, count: int, characters: int, longest: int = 12) -> str:
        longest = min(longest, max(_BY_LENGTH))
        count = min(max(1, count, -(-(characters + 1) // (longest + 1))), _MAX_WORDS)
        left, chosen = characters - count + 1, []
        for remaining in range(count, 0, -1):
            swing = (
                (1, -2, 0, 2, -1)[self._next("swing") % 5]
                if remaining > 1 and left >= 4 * remaining and count > 4
                else 0
            )
            length = min(max(1, round(left / remaining) + swing), longest)
            chosen.append(_BY_LENGTH[length][self._next(length) % len(_BY_LENGTH[length])])
            left -= length
        return " ".join(chosen).capitalize()

    def _next(self, key: object) -> int:
        self._turns[key] += 1
        return self._turns[key] - 1
