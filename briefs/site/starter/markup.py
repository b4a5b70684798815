"""A tree of HTML elements, written out as a person would indent it."""

from dataclasses import dataclass, field
from html import escape

from .sheet import Declarations

_VOID = ("img", "input")
_ON_ONE_LINE = ("a", "button", "em", "h1", "h2", "h3", "p", "pre", "span", "summary", "svg", "tr")


@dataclass(eq=False)
class Tag:
    name: str
    classes: list[str] = field(default_factory=list)
    children: list["Tag | str"] = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)
    part: str = ""
    """What to call the class that will hold `always`, and `wide` and `narrow` either side of the breakpoint."""
    always: dict[str, str] = field(default_factory=dict)
    wide: dict[str, str] = field(default_factory=dict)
    narrow: dict[str, str] = field(default_factory=dict)

    def wear(self, *classes: str) -> "Tag":
        self.classes += [name for name in classes if name and name not in self.classes]
        return self

    def style(
        self, part: str, always: Declarations, wide: Declarations | None = None, narrow: Declarations | None = None
    ) -> "Tag":
        self.part = self.part or part
        self.always |= {name: value for name, value in always.items() if value}
        self.wide |= {name: value for name, value in (wide or {}).items() if value}
        self.narrow |= {name: value for name, value in (narrow or {}).items() if value}
        return self

    def walk(self) -> list["Tag"]:
        return [self, *(tag for child in self.children if isinstance(child, Tag) for tag in child.walk())]

    def html(self, depth: int = 0) -> str:
        attributes = ({"class": " ".join(self.classes)} if self.classes else {}) | self.attributes
        opening = (
            "<" + " ".join([self.name, *(f'{name}="{escape(value)}"' for name, value in attributes.items())]) + ">"
        )
        if self.name in _VOID:
            return opening
        inside = [child.html(depth + 1) if isinstance(child, Tag) else escape(child) for child in self.children]
        is_inline = self.name in _ON_ONE_LINE or any(isinstance(child, str) for child in self.children)
        if is_inline or (len(inside) <= 1 and "\n" not in "".join(inside)):
            return f"{opening}{''.join(inside)}</{self.name}>"
        lines = "".join(f"\n{'  ' * (depth + 1)}{line}" for line in inside)
        return f"{opening}{lines}\n{'  ' * depth}</{self.name}>"
