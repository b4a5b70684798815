"""One made-up site's style, and the small things from which its sections are put together."""

import random
import tomllib
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

Option = TypeVar("Option")

WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
_PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="


def box(*inside: str, style: str = "", tag: str = "div", more: str = "") -> str:
    return f'<{tag} style="{style}" {more}>{"".join(inside)}</{tag}>'


class Kit:
    def __init__(self, seed: int) -> None:
        self.dice = random.Random(seed)
        pick, odds = self.pick, self.odds
        self.is_loud = odds(0.4)  # a studio's page: huge type, much room, few boxes
        self.body_px = pick(14, 16, 16, 16, 18, 20)
        self.heading_px = pick(48, 64, 80, 120) if self.is_loud else pick(24, 28, 32, 36, 40, 48, 56)
        self.title_px = pick(24, 28, 36) if self.is_loud else pick(16, 18, 20, 22, 24)
        self.padding_px = pick(60, 100, 140, 200) if self.is_loud else pick(24, 40, 64, 80, 96, 120)
        self.width_px = pick(1200, 1360, 1400) if self.is_loud else pick(860, 960, 1100, 1200, 1280)
        self.gap_px = pick(12, 16, 24, 32, 48)
        self.centring = pick(0, 0.2) if self.is_loud else pick(0, 0.5, 0.9, 1)
        self.tagging, self.naming = pick(0, 0.8, 1, 1), pick(0, 0, 0.5, 0.9, 0.9)
        self.plain_speech, self.banding = pick(0, 0.3, 0.6, 0.9), pick(0, 0, 0.3, 0.6)
        self.eyebrows, self.has_heading_tags, self.numbers_sections = pick(0, 0, 0.9), odds(0.85), odds(0.12)
        self.tickers = pick(0, 0.1, 0.1, 0.6) * self.is_loud
        self.is_flat = odds(0.12)  # no box round a section
        self.card_style = pick("", "padding:28px;background:#8882;border-radius:16px", "padding:24px;border:1px solid")

    def pick(self, *options: Option) -> Option:
        return self.dice.choice(options)

    def odds(self, share: float) -> bool:
        return self.dice.random() < share

    def maybe(self, share: float, html: str) -> str:
        return html if self.odds(share) else ""

    def entry(self, key: str, table: str = "other") -> str:
        return self.pick(*WORDS[table][key].split("|"))

    def words(self, fewest: int, most: int) -> str:
        chosen = self.dice.choices(WORDS["other"]["words"].split(), k=self.dice.randint(fewest, most))
        return " ".join(chosen).title() if most <= 3 and self.odds(0.5) else " ".join(chosen).capitalize()

    def text(self, words: str, size_px: float = 0, style: str = "") -> str:
        return box(words, tag="p", style=f"margin:12px 0;font-size:{size_px or self.body_px}px;{style}")

    def prose(self, fewest: int = 8, most: int = 28, size_px: float = 0) -> str:
        return self.text(self.words(fewest, most) + ".", size_px)

    def small(self, words: str) -> str:
        return self.text(words, 13, "margin:6px 0")

    def heading(self, words: str, size_px: float, level: int = 2) -> str:
        style = f"margin:12px 0;font-weight:700;line-height:1.1;font-size:{size_px}px"
        return box(words, tag=f"h{level}" if self.has_heading_tags else "div", style=style)

    def title(self, words: str = "") -> str:
        return self.heading(words or self.words(1, 4), self.title_px, 3)

    def link(self, inside: str, style: str = "") -> str:
        return box(inside, tag="a", style=style, more='href="#"')

    def button(self, words: str = "") -> str:
        look = self.pick("background:#36c", "background:#36c", "border:1px solid")
        return self.link(
            words or self.entry("actions"), f"display:inline-block;margin:16px 6px;padding:12px 24px;{look}"
        )

    def buttons(self) -> str:
        return box(self.button(), self.maybe(0.45, self.button(self.entry("onward"))))

    def onward(self) -> str:
        return box(self.pick(self.link, self.button)(self.entry("onward")), style="margin-top:16px")

    def icon(self, size_px: int = 32) -> str:
        return f'<svg width="{size_px}" height="{size_px}"></svg>'

    def socials(self, size_px: int = 20) -> str:
        return box(*[self.link(self.icon(size_px), "margin:8px")] * self.pick(2, 3, 4))

    def picture(self, height_px: int, width: str = "100%", style: str = "") -> str:
        return f'<img src="{_PIXEL}" style="width:{width};height:{height_px}px;{style}">'

    def portrait(self, size_px: int) -> str:
        return self.picture(size_px, f"{size_px}px", "border-radius:50%")

    def visual(self) -> str:
        height_px = self.pick(280, 360, 440, 560, 700)
        if self.odds(0.25):
            return self.mock_up(min(height_px, 440))
        tag = self.pick("video", "canvas", *["img"] * 6)
        return self.picture(height_px) if tag == "img" else box(tag=tag, style=f"width:100%;height:{height_px}px")

    def mock_up(self, height_px: int) -> str:
        dots = [box(style="width:10px;height:10px;border-radius:50%;background:#e55")] * 3
        rows = [self.row(self.text(self.words(1, 4), 12), self.text(self.entry("figures"), 12)) for _ in range(4)]
        style = f"min-height:{height_px}px;padding:16px;background:#123;border-radius:12px;text-align:left"
        return box(self.maybe(0.8, box(*dots, style="display:flex;gap:6px")), *rows, style=style)

    def field(self, tag: str = "input") -> str:
        return f'<{tag} style="width:100%;max-width:420px;padding:12px;margin:6px 0">' + "</textarea>" * (
            tag != "input"
        )

    def bullets(self, count: int) -> str:
        tick = self.maybe(0.6, self.icon(16))
        return box(*(box(tick, self.words(2, 6), tag="li", style="margin:8px 0") for _ in range(count)), tag="ul")

    def row(self, *cells: str, spread: str = "space-between") -> str:
        return box(*cells, style=f"display:flex;gap:{self.gap_px}px;align-items:center;justify-content:{spread}")

    def split(self, one: str, other: str, swaps: float = 0.4) -> str:
        cells = (other, one) if self.odds(swaps) else (one, other)
        widths, level = self.pick("1fr 1fr", "1fr 1fr", "2fr 3fr", "3fr 2fr"), self.pick("center", "start")
        style = f"display:grid;gap:64px;grid-template-columns:{widths};align-items:{level};text-align:left"
        return box(*map(box, cells), style=style)

    def grid(self, cell: Callable[[int], str], count: int, columns: int, card: str | None = None) -> str:
        style = self.card_style if card is None else card
        tag = self.pick("div", "div", "div", "article", "li")
        cells = [box(cell(at), style=f"display:block;{style}", tag=tag) for at in range(count)]
        layout = f"display:grid;gap:{self.gap_px}px;grid-template-columns:repeat({columns},minmax(0,1fr))"
        if columns > 1 and self.odds(0.2):
            rows = (cells[at : at + columns] for at in range(0, count, columns))
            return "".join(box(*row, style=f"{layout};margin-bottom:{self.gap_px}px") for row in rows)
        return box(*cells, style=layout)

    def track(self, cells: Sequence[str], width_px: int) -> str:
        """A row that runs off the page, as a carousel or marquee does."""
        slides = (box(cell, style=f"flex:0 0 {width_px}px") for cell in cells)
        return box(box(*slides, style=f"display:flex;gap:{self.gap_px}px"), style="overflow:hidden")

    def stack(self, rows: Sequence[str], gap_px: int) -> str:
        return "".join(box(row, style=f"margin:{gap_px}px 0") for row in rows)

    def steady(self, *parts: tuple[float, Callable[[int], str]]) -> Callable[[int], str]:
        """Gives a maker of like items. Each part is in all of them, with the odds given, or in none."""
        kept = [make for share, make in parts if self.odds(share)]
        return lambda at: "".join(make(at) for make in kept)
