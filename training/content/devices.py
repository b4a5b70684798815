"""The interfaces and graphic devices of promos, as HTML drawn at random. Each method is named after its term."""

from collections.abc import Callable
from random import Random

# Many name a device, so that the heads learn to look at a frame and not to read it.
_WORDS = """the your one every new more with for now all it is we no a to build ship faster simple ideas team design
today launch plan track share work data cloud agent story money open free start better minutes search create connect
introducing everything workflow without platform private results beautiful and you not just stop why how in of never
terminal code chat dashboard chart phone browser logo list cards form table command developers messages analytics app
website coffee travel music fitness school health home food game shop video photos news jobs time people world"""
_SYLLABLES = "no va li ra zen flow ly io ta ko mi sync hub lu pix el ar go fy on dex ne bo ri"
_COMMANDS = "npm install|npx create|git clone|pip install|docker run|brew install|cargo build|curl -s|make|uv run"
_COLORS = ("#f97066", "#fdb022", "#32d583", "#53b1fd", "#b692f6", "#f670c7", "#2ed3b7")
_ICONS = (0xE040, 0xE200)  # Lucide's code points


def tag(classes: str, *parts: str, style: str = "") -> str:
    return f'<div class="{classes}" style="{style}">{"".join(parts)}</div>'


class Devices:
    """`terms` gathers what has been drawn. One that starts with ? may or may not be said to be there."""

    def __init__(self, dice: Random) -> None:
        self._dice, self._pick, self._count = dice, dice.choice, dice.randint
        self.terms: set[str] = set()

    def words(self, least: int, most: int) -> str:
        return " ".join(self._dice.sample(_WORDS.split(), self._count(least, most))).capitalize()

    def copy(self, lines: int) -> str:
        rows = [self.words(1, 4) for _ in range(lines)]
        rows[-1] += self._pick(("", ".", f" <em>{self.words(1, 1).lower()}</em>"))
        above, below = (f"<small>{text}</small>" for text in (self.words(1, 3).upper(), self.words(3, 8)))
        return self._maybe(0.25, above) + f"<h1>{'<br>'.join(rows)}</h1>" + self._maybe(0.5, below)

    def terminal(self) -> str:
        def line(at: int) -> str:
            if at == 0 or self._dice.random() < 0.25:
                return f"{self._tinted(prompt)} {self._pick(_COMMANDS.split('|'))} {self._name().lower()}"
            return self._tinted(self._pick(("✓ ", "  ", "> ", "[info] "))) + self._pick((str, self._tinted))(
                self.words(2, 5).lower()
            )

        prompt = self._pick(("$", "$", ">", "~ %"))
        body = tag("mono", "\n".join(map(line, range(self._count(1, 10)))), style="min-width:260px;min-height:50px")
        return self._of("terminal code ?app_window", self._window(body, self._pick(("dark", "dark", "dark", ""))))

    def code_editor(self) -> str:
        def line(at: int) -> str:
            a, b, c = self.words(3, 3).lower().split()
            key, call, text = (f'<span style="color:{color}">' for color in colors)
            forms = (
                f"{key}const</span> {a} = {call}{b}</span>({text}'{c}'</span>);",
                f"{key}import</span> {{ {a} }} {key}from</span> {text}'{b}'</span>",
                f"  {key}return</span> {a}.{call}{b}</span>({c})",
                f"{key}function</span> {call}{a}</span>({b}, {c}) {{",
                f'    {call}{a}</span>: {text}"{b}"</span>,',
                f'  &lt;{key}{a}</span> {call}{b}</span>={text}"{c}"</span> /&gt;',
                "}",
            )
            return f'<span style="opacity:.4">{at + 1:2}  </span>' * has_numbers + self._pick(forms)

        colors, has_numbers = self._dice.sample(_COLORS, 3), self._dice.random() < 0.5
        body = tag("mono", "\n".join(map(line, range(self._count(4, 13)))))
        return self._of("code_editor code ?app_window", self._window(body, self._pick(("dark", "dark", ""))))

    def chat(self) -> str:
        def message(at: int) -> str:
            text = "<br>".join(self.words(2, 6) for _ in range(self._count(1, 2)))
            if has_bubbles:
                return tag("bubble mine" if at % 2 == side else "bubble", text)
            return tag(
                "row", tag("tile", self._icon(), style="font-size:9px"), tag("", f"<b>{self._name()}</b><br>", text)
            )

        has_bubbles, side = self._dice.random() < 0.8, self._count(0, 1)
        messages = [*map(message, range(self._count(2, 5))), self._maybe(0.3, tag("field", "<small>Message…</small>"))]
        body = tag("column", *messages, style=f"min-width:{self._count(170, 300)}px")
        return self._of("chat ?list", self._framed(body) if has_bubbles else tag("panel", body))

    def prompt_box(self) -> str:
        text = self.words(2, 7) + self._pick(("|", "", "…"))
        send = tag("tile", "<i>&#xe04a;</i>", style="font-size:9px;border-radius:50%")
        parts = self._pick(((f"<span><i>&#xe151;</i> {text}</span>",), (f"<span>{text}</span>", send)))
        style = f"min-width:{self._count(240, 380)}px;border-radius:{self._pick((10, 16, 99))}px;border:1px solid #8887"
        return self._of("prompt_box ?pills", tag("panel row apart", *parts, style=style))

    def form(self) -> str:
        labels = self._dice.sample(
            ("Name", "Email", "Password", "Company", "Amount", "Date", "Title"), self._count(2, 4)
        )
        fields = (
            f"<small>{label}</small>" + tag("field", self._pick(("&nbsp;", self.words(1, 2)))) for label in labels
        )
        body = tag("column", f"<b>{self.words(1, 3)}</b>", *fields, self._button(), style="min-width:190px;gap:5px")
        return self._of("form ?button", tag("panel", body))

    def table(self) -> str:
        cells = [
            self._name,
            *self._dice.choices((self._name, self._figure, self._figure, self._status), k=self._count(2, 4)),
        ]
        head = "".join(f"<th>{self.words(1, 1)}" for _ in cells)
        rows = self._many(3, 8, lambda: "<tr>" + "".join(f"<td>{cell()}" for cell in cells))
        return self._of("table ?list", self._framed(f"<table><tr>{head}{rows}</table>"))

    def dashboard(self) -> str:
        stats = self._many(3, 4, lambda: tag("panel", self._stat(18), style="flex:1"))
        charts = self._many(1, 2, self._chart)
        menu = tag("column", self._many(4, 7, lambda: f"<small>{self._icon()} {self.words(1, 1)}</small>"))
        body = tag("row", self._maybe(0.6, menu), tag("column", tag("row", stats), tag("row", charts)))
        return self._of("dashboard ?cards ?big_number ?app_window", self._window(body))

    def landing_page(self) -> str:
        links = tag("row", self._many(3, 5, lambda: f"<small>{self.words(1, 1)}</small>"), style="gap:16px")
        top = tag("row apart", f"<b>{self._icon()} {self._name()}</b>", links, self._button())
        hero = tag("column" + self._pick(("", " middle")), self.copy(2), self._button())
        art = self._maybe(0.6, self._picture(170, 150))
        page = tag(
            "column",
            top,
            tag("row middle", hero, art, style="gap:24px;text-align:left"),
            style="gap:40px;padding-bottom:30px;min-width:480px",
        )
        return self._of("landing_page ?button ?app_window ?logo", self._window(page))

    def app_window(self) -> str:
        menu = tag("column", self._many(4, 8, lambda: f"<small>{self._icon()} {self.words(1, 2)}</small>"))
        body = self._pick((self.table, self.chat, self.form, self.cards, self.list, self.dashboard))()
        return self._of(
            "app_window", self._window(tag("row", self._maybe(0.6, menu), body, style="gap:24px"), bar_chance=1)
        )

    def phone_mockup(self) -> str:
        def phone() -> str:
            screen = self._inner((self.chat, self.list, self.form, self._chart, lambda: self._picture(260, 260)))
            notch = tag("", style="width:44px;height:11px;border-radius:9px;background:#000;margin:-8px auto 4px")
            body = tag("column", f"<h1>{self.words(1, 2)}</h1>", screen, self._rows(), style="zoom:.42;gap:16px")
            rim = f"border:{self._count(3, 6)}px solid {rim_color};outline:1px solid #777;border-radius:24px"
            return tag(
                "panel", notch, body, style=f"width:140px;height:290px;{rim};rotate:{self._pick((0, 0, 0, 7, -7))}deg"
            )

        rim_color = self._pick(("#000", "#111", "#2a2a2e"))
        return self._of("phone_mockup", tag("row", *(phone() for _ in range(self._pick((1, 1, 1, 2, 3))))))

    def laptop_mockup(self) -> str:
        body = tag("", self._inner((self.dashboard, self.landing_page, self.table)), style="zoom:.55")
        screen = tag(
            "panel column middle",
            body,
            style="width:320px;height:205px;border:7px solid #111;outline:1px solid #777;border-radius:12px 12px 0 0",
        )
        base = tag(
            "", style="width:380px;height:10px;border-radius:2px 2px 14px 14px;background:linear-gradient(#ccc,#777)"
        )
        return self._of("laptop_mockup", tag("column middle", screen, base, style="gap:0"))

    def card(self) -> str:
        head = tag(
            "row", tag("tile", self._icon()), tag("", f"<b>{self.words(1, 3)}</b><small>{self.words(2, 4)}</small>")
        )
        text = self._many(1, 3, lambda: tag("", self.words(3, 6)))
        parts = self._maybe(0.25, self._picture(200, 80)), head, text, self._maybe(0.4, self._status())
        return self._of("?chat", tag("panel column", *parts, style="border:1px solid #8885"))

    def cards(self) -> str:
        def feature() -> str:
            return f"{self._icon()}<b>{self.words(1, 2)}</b>" + f"<small>{self.words(2, 3)}</small>" * lines

        columns, rows, lines = *self._pick(((2, 1), (3, 1), (3, 1), (4, 1), (2, 2), (3, 2), (4, 2))), self._count(1, 3)
        inside = self._pick(
            (feature, feature, lambda: self._stat(22), lambda: self._picture(90, 60) + self.words(1, 2))
        )
        cards = (tag("panel column", inside(), style="outline:1px solid #8884") for _ in range(columns * rows))
        return self._of(
            "cards ?icons ?big_number", tag("grid", *cards, style=f"grid-template-columns:repeat({columns},1fr)")
        )

    def list(self) -> str:
        return self._of("list ?cards ?icons", self._framed(self._rows()))

    def pills(self) -> str:
        has_icon = self._dice.random() < 0.5
        pills = self._many(
            3,
            8,
            lambda: tag(
                "pill",
                f"{self._icon()} " * has_icon,
                self.words(1, 2),
                style=self._pick(("", f"color:{self._pick(_COLORS)}")),
            ),
        )
        return self._of("pills ?button", tag("row middle", pills, style="flex-wrap:wrap;width:360px"))

    def icons(self) -> str:
        look, has_label = self._pick(("tile", "", "panel")), self._dice.random() < 0.7

        def icon() -> str:
            return tag("column middle", tag(look, self._icon(), style="font-size:22px"), self.words(1, 1) * has_label)

        columns = self._count(3, 5)
        icons = (icon() for _ in range(columns * self._count(1, 2)))
        return self._of(
            "icons ?cards", tag("grid", *icons, style=f"gap:22px;grid-template-columns:repeat({columns},1fr)")
        )

    def flow_diagram(self) -> str:
        def node() -> str:
            return tag(
                "panel middle",
                self._maybe(0.4, f"{self._icon()}<br>"),
                self.words(1, 1),
                style="border:1px solid var(--accent)",
            )

        link = self._pick(
            ("<i>&#xe049;</i>", tag("", style="width:36px;margin:0 -8px;border-top:2px solid var(--dim)"))
        )
        steps = (tag("column", *(node() for _ in range(self._pick((1, 1, 1, 2, 3))))) for _ in range(self._count(3, 5)))
        return self._of("flow_diagram ?cards ?icons", tag("row", link.join(steps)))

    def logo(self) -> str:
        mark = self._pick(
            (
                self._icon(),
                tag("tile", self._icon()),
                tag("tile", f"<h1>{self._name()[0]}</h1>", style="color:var(--on-accent)"),
            )
        )
        name = self._maybe(0.85, f"<h1>{self._pick((str, str.lower))(self._name())}</h1>")
        lockup = tag(self._pick(("row", "column middle")), tag("", mark, style="font-size:26px"), name)
        return self._of("logo", tag("column middle", lockup, self._maybe(0.5, f"<small>{self.words(3, 6)}</small>")))

    def button(self) -> str:
        head = self.logo() if self._dice.random() < 0.35 else self.copy(self._count(1, 2))
        second = self._maybe(0.2, tag("pill", self.words(1, 2)))
        below = self._maybe(0.4, f"<small>{self._name().lower()}.com</small>")
        return self._of(
            "button ?pills", tag("column middle", head, tag("row", self._button(), second), below, style="gap:14px")
        )

    def big_number(self) -> str:
        count = self._pick((1, 1, 1, 2, 3))
        return self._of(
            "big_number", tag("row", *(self._stat(90 // count + 10) for _ in range(count)), style="gap:36px")
        )

    def quote(self) -> str:
        text = (
            f"<h1 style='font-size:22px;text-transform:none'>“{self.words(4, 7)}<br>{self.words(3, 6).lower()}.”</h1>"
        )
        return self._of(
            "quote",
            tag("column" + self._pick(("", " middle")), text, f"<small>— {self._name()} {self._name()}</small>"),
        )

    def bar_chart(self) -> str:
        is_mixed, thickness = self._dice.random() < 0.35, self._count(10, 30)

        def bar(length: str, breadth: str, size_px: int) -> str:
            color = self._pick(_COLORS) if is_mixed else "var(--accent)"
            return tag(
                "",
                style=f"{length}:{self._count(20, 150)}px;{breadth}:{size_px}px;border-radius:3px;background:{color}",
            )

        if self._dice.random() < 0.6:
            bars = self._many(
                4,
                8,
                lambda: tag("column middle", bar("height", "width", thickness), f"<small>{self._count(1, 99)}</small>"),
            )
            return self._of("bar_chart chart", self._framed(tag("row", bars, style="align-items:end")))
        bars = self._many(
            3,
            6,
            lambda: tag(
                "row",
                f"<small style='width:60px'>{self._name()}</small>",
                bar("width", "height", thickness // 2),
                self._figure(),
            ),
        )
        return self._of("bar_chart chart ?list", self._framed(tag("column", bars)))

    def line_chart(self) -> str:
        step = self._pick((12, 24, 40))
        points = " ".join(f"{x},{100 - x // 4 + self._count(-18, 18)}" for x in range(0, 241, step))
        area = self._maybe(0.5, f'<polygon points="0,130 {points} 240,130" fill="var(--accent)" opacity=".2"/>')
        rules = self._maybe(0.6, '<path d="M0 10h240M0 50h240M0 90h240M0 129h240" stroke="#8884"/>')
        line = f'<polyline points="{points}" fill="none" stroke="var(--accent)" stroke-width="2.5"/>'
        return self._of("line_chart chart", self._framed(f'<svg width="240" height="130">{rules}{area}{line}</svg>'))

    def ring_chart(self) -> str:
        colors = self._pick((self._dice.sample(_COLORS, self._count(3, 5)), ["var(--accent)", "#8884"]))
        ends = [*sorted(self._dice.sample(range(15, 90, 8), len(colors) - 1)), 100]
        stops = ",".join(f"{color} 0 {end}%" for color, end in zip(colors, ends, strict=True))
        hole = f"mask:radial-gradient(closest-side,#0000 {self._pick((0, 55, 70, 82))}%,#000 0)"
        ring = tag("", style=f"width:120px;height:120px;border-radius:50%;background:conic-gradient({stops});{hole}")
        key = "".join(
            f'<small><b class="dot" style="background:{color}"></b> {self.words(1, 1)}</small>' for color in colors
        )
        return self._of("ring_chart chart", self._framed(tag("row", ring, self._maybe(0.6, tag("column", key)))))

    def _chart(self) -> str:
        return self._pick((self.bar_chart, self.line_chart, self.ring_chart))()

    def _inner(self, draws: tuple[Callable[[], str], ...]) -> str:
        """Too small for its terms to be sure."""
        before, html = set(self.terms), self._pick(draws)()
        self.terms = before | {"?" + term.lstrip("?") for term in self.terms - before} | {"?list"}
        return html

    def _rows(self) -> str:
        mark = self._pick((self._icon, lambda: "<i>&#xe06c;</i>", lambda: '<b class="dot"></b>', None))
        look, has_note = self._pick(("row", "row", "row field")), self._dice.random() < 0.3

        def row(at: int) -> str:
            note = f"<small>{self.words(3, 5)}</small>" * has_note
            return tag(look, mark() if mark else f"<em>0{at + 1}</em>", tag("", self.words(2, 5), note))

        return tag("column", *map(row, range(self._count(3, 6))), style="font-size:14px;text-align:left")

    def _window(self, body: str, look: str = "", bar_chance: float = 0.7) -> str:
        dots = "".join(f'<b class="dot" style="background:{color}"></b>' for color in _COLORS[:3])
        title = self._pick(
            (
                "",
                f"<small>{self._name().lower()}</small>",
                tag("pill", f"<small>{self._name().lower()}.com</small>", style="flex:1;padding:1px 9px"),
            )
        )
        bar = tag("row", dots, title, style="gap:5px;margin:-13px -13px 10px;padding:7px 10px;background:#8882")
        return tag(f"panel {look}", self._maybe(bar_chance, bar), body, style="outline:1px solid #8884")

    def _framed(self, body: str) -> str:
        return self._pick((body, tag("panel column", self._maybe(0.6, f"<b>{self.words(1, 3)}</b>"), body)))

    def _picture(self, width_px: int, height_px: int) -> str:
        one, other = self._dice.sample(_COLORS, 2)
        return tag(
            "",
            style=f"width:{width_px}px;height:{height_px}px;border-radius:8px;background:linear-gradient(130deg,{one},{other})",
        )

    def _stat(self, size_px: int) -> str:
        figure = self._pick(("{}", "<em>{}</em>")).format(self._figure())
        return tag("", f"<h1 style='font-size:{size_px}px'>{figure}</h1><small>{self.words(1, 2)}</small>")

    def _figure(self) -> str:
        small, large = self._count(2, 99), self._count(100, 30000)
        return self._pick(
            (f"{small}%", f"{small}x", f"${large:,}", f"{large:,}", f"{small / 10}M", f"{small}K+", f"{small}")
        )

    def _status(self) -> str:
        return tag("pill", self.words(1, 1), style=f"padding:1px 8px;font-size:9px;color:{self._pick(_COLORS)}")

    def _button(self) -> str:
        return tag(
            "button",
            self._pick(("Get started", "Try it free", "Download", "Sign up", self.words(2, 3))),
            self._pick(("", " →")),
        )

    def _name(self) -> str:
        return "".join(self._dice.sample(_SYLLABLES.split(), self._count(2, 3))).capitalize()

    def _icon(self) -> str:
        return f"<i>&#{self._count(*_ICONS)};</i>"

    def _tinted(self, text: str) -> str:
        return f'<span style="color:{self._pick(_COLORS)}">{text}</span>'

    def _maybe(self, chance: float, html: str) -> str:
        return html if self._dice.random() < chance else ""

    def _many(self, least: int, most: int, draw: Callable[[], str]) -> str:
        return "".join(draw() for _ in range(self._count(least, most)))

    def _of(self, terms: str, html: str) -> str:
        self.terms |= set(terms.split())
        return html
