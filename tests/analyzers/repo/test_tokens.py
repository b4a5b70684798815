import json

import pytest
from refstudy.analyzers.repo.tokens import read_tokens

from fixtures.git_repos import tree_of


def read(files):
    return read_tokens(tree_of(files))


def dtcg(value):
    return json.dumps({"base": {"red": {"$value": value}}, "color": {"primary": {"$value": "{base.red}"}}})


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.css", ":root{--red:#f00;--primary:var(--red)}.card{--primary:blue}"),
        ("a.css", "@layer base { :root { /* --primary: blue; */ --primary: 0 100% 50%; } }"),
        ("a.css", ":root { --primary: blue } :root { --primary: var(--gone, rgb(255 0 0)) }"),
        ("a.css", "@theme { --color-brand-500: oklch(62.8% 0.2577 29.23); }"),
        ("a.scss", "$red: #f00; // it's red\n$primary: $red;\n$primary: blue !default;"),
        ("a.scss", '$colors: (\n  "primary": #f00,\n  "other": #00f\n);'),
        ("a.scss", '@use "bulma" with ($primary: #f00);'),
        ("a.sass", "$primary: red\nbody\n  color: $primary\n"),
        ("a.less", "@red: #f00;\n@primary-color: @red;"),
        ("index.html", "<p>It's</p><style>:root { --primary: #f00 }</style>"),
        ("tailwind.config.js", "module.exports = {theme: {extend: {colors: {primary: {DEFAULT: '#f00'}}}}}"),
        ("tailwind.config.ts", "const red = {500: '#f00'};\nexport default {theme: {colors: {...all, primary: red}}}"),
        ("tokens.json", dtcg("#ff0000")),
        ("a.tokens.json", dtcg({"colorSpace": "hsl", "components": [0, 100, 50]})),
        ("theme.json", json.dumps({"cssVars": {"light": {"primary": "0 100% 50%"}}})),
        ("DESIGN.md", "---\ncolors:\n  primary: '#ff0000'\n---\n"),
        ("DESIGN.md", "\n---\ncolors:\n\tprimary: #FF0000\n---\n"),
        ("A.CSS", ":ROOT { --red: #F00; --primary: VAR(--red) !IMPORTANT }"),
        ("INDEX.HTML", "<STYLE>:root { --primary: #f00 }</STYLE>"),
        ("tokens.json", '// Ours\n{"primary": {"$value": "#f00", /* red */ "$description": "a // b, }",},}'),
        ("design-tokens.json", '{"colors": {"primary": "#f00"}}'),
    ],
)
def test_primary_in_each_format_however_it_is_saved(path, text):
    for encoding, line_end in (("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")):
        colors = read({path: text.replace("\n", line_end).encode(encoding)}).colors
        assert [color.hex for color in colors if color.role == "primary"] == ["#ff0000"]


def test_fonts_that_next_loads():
    layout = """import { Open_Sans as Text } from "next/font/google"
        import localFont from "next/font/local"
        import { GeistMono } from "geist/font/mono"
        const text = Text({ subsets: ["latin"], variable: "--font-text" })
        const heading = localFont({ src: "../fonts/CalSans-SemiBold.woff2" })"""
    fonts = read({"app/layout.tsx": layout, "a.css": "@theme { --font-sans: var(--font-text), serif }"}).fonts
    assert {font.role: (font.name, font.family) for font in fonts if font.role} == {
        "body": ("--font-sans", "Open Sans"),
        "heading": ("heading", "Cal Sans"),
        "code": ("--font-geist-mono", "Geist Mono"),
    }


def test_tailwinds_scales_hold_until_they_are_replaced():
    def lengths(group):
        return {one.name: (one.px, one.is_supplied) for one in group}

    found = read({"a.css": '@import "tailwindcss"; @theme { --spacing: 5px; --text-*: initial; --radius-lg: 1rem }'})
    assert (found.font_sizes, lengths(found.spacing)["--spacing(4)"]) == ([], (20, True))
    assert [lengths(found.radii)[name] for name in ("--radius-sm", "--radius-lg")] == [(4, True), (16, False)]
    config = "module.exports = {theme: {screens: {wide: '900px'}, extend: {spacing: {huge: '500px'}}}}"
    found = read({"tailwind.config.js": config})
    assert lengths(found.breakpoints) == {"screens.wide": (900, False)}
    assert (lengths(found.spacing)["spacing.4"], lengths(found.radii)["borderRadius.sm"]) == ((16, True), (2, True))


@pytest.mark.parametrize(
    "block", [".dark { %s }", '[data-theme="dark"] { %s }', "@media (prefers-color-scheme: dark) { :root { %s } }"]
)
def test_dark_values_follow_references(block):
    (_, text) = read({"a.css": ":root { --text: var(--ink); --ink: #000 }" + block % "--ink: #fff"}).colors[::-1]
    assert (text.name, text.hex, text.dark_hex) == ("--text", "#000000", "#ffffff")


def test_lengths_and_fonts():
    found = read({"a.css": """html { font-size: 62.5% }
        :root { --radius: 1rem; --radius-sm: calc(var(--radius) - 4px); --text-lg: 2rem; --text-lg--line-height: 3rem;
        --font-sans: "Inter", sans-serif; --font-weight-bold: 700; --breakpoint-md: 48rem }"""})  # fmt: skip
    assert [[one.px for one in group] for group in (found.radii, found.font_sizes, found.breakpoints)] == [
        [10, 6], [20], [768],
    ]  # fmt: skip
    assert [(font.family, font.role, font.evidence) for font in found.fonts] == [("Inter", "body", "a.css:3")]


def test_the_own_theme_comes_before_a_framework():
    own = "$primary: #f00; $text: #111; $border: #eee;"
    found = read({"bootstrap/_variables.scss": "$primary: #00f; $link: #00f;", "src/scss/site.scss": own})
    assert found.files == ["src/scss/site.scss"]


@pytest.mark.parametrize(
    "files",
    [
        {"a.css": "p { color: red }"},
        {"a.css": ":root { --a: var(--b) var(--b); --b: var(--a) var(--a); --c: rgb(1.2.3, 0, 0) } } } {"},
        {"tokens.json": "[" * 5000, "DESIGN.md": "---\n: [\n---", "tailwind.config.js": "presets: }}) {"},
    ],
)
def test_nothing_readable_is_none(files):
    assert read(files) is None
