"""The starter's own rules, gathered under headings. Things that look alike share a class."""

import textwrap
from collections import defaultdict
from collections.abc import Mapping

Declarations = Mapping[str, str | None]
TYPE, TYPE_MARKS, COMPONENTS, EFFECTS, MOTION = "Type", "Type, varied", "Components", "Effects", "Motion"
MAY_MOVE = "@media (prefers-reduced-motion: no-preference)"
_WIDEST_LINE = 110


class Sheet:
    def __init__(self, breakpoint_px: float) -> None:
        self.wide = f"@media (min-width: {breakpoint_px / 16:g}rem)"
        self.narrow = f"@media (width < {breakpoint_px / 16:g}rem)"
        self._rules: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        self._classes: dict[tuple[str, str], str] = {}

    def add(self, heading: str, selector: str, declarations: Declarations, within: str = "") -> None:
        if (text := rule(selector, declarations)) and text not in self._rules[heading][within]:
            self._rules[heading][within].append(text)

    def add_text(self, heading: str, text: str, within: str = "") -> None:
        if text not in self._rules[heading][within]:
            self._rules[heading][within].append(text)

    def class_for(
        self,
        heading: str,
        name: str,
        always: Declarations,
        wide: Declarations | None = None,
        narrow: Declarations | None = None,
    ) -> str:
        """Gives the class that has these declarations: `name`, numbered if it is taken. Empty if there are none."""
        kept = [{key: value for key, value in each.items() if value} for each in (always, wide or {}, narrow or {})]
        if not any(kept):
            return ""
        key = (name, repr(kept))
        if key not in self._classes:
            number = sum(taken == name for taken, _ in self._classes) + 1
            self._classes[key] = name if number == 1 else f"{name}-{number}"
            self.add(heading, f".{self._classes[key]}", kept[0])
            self.add(heading, f".{self._classes[key]}", kept[1], self.wide)
            self.add(heading, f".{self._classes[key]}", kept[2], self.narrow)
        return self._classes[key]

    def css(self) -> str:
        rank = {TYPE: -3, TYPE_MARKS: -2, COMPONENTS: -1, EFFECTS: 1, MOTION: 2}
        blocks = []
        for heading in sorted(self._rules, key=lambda heading: rank.get(heading, 0)):
            lines = [f"/* {heading} */"]
            for within, rules in sorted(self._rules[heading].items()):
                text = "\n".join(rules)
                lines.append(f"{within} {{\n{textwrap.indent(text, '  ')}\n}}" if within else text)
            blocks.append("\n".join(lines))
        return "\n\n".join(blocks) + "\n"


def rule(selector: str, declarations: Declarations) -> str:
    lines = [f"{name}: {value};" for name, value in declarations.items() if value]
    if not lines:
        return ""
    short = f"{selector} {{ {' '.join(lines)} }}"
    return short if len(short) <= _WIDEST_LINE else f"{selector} {{\n" + "".join(f"  {line}\n" for line in lines) + "}"
