import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from html import escape

import pytest
from markdown_it import MarkdownIt
from refstudy.analyzers import main_text, read_article
from refstudy.analyzers.article.blocks import read_page
from refstudy.analyzers.article.markdown import write_markdown
from refstudy.analyzers.article.terms import NAME_KINDS, TEXT_KINDS, Vocabulary, terms_of

URL = "https://example.org/guides/bread"
PROSE = "The dough rests for an hour, so that the flour takes up the water. After that, it is much easier to fold."
MENU = "".join(f'<li><a href="/{name}">{name}</a></li>' for name in ("Home", "Shop", "Careers", "Contact"))
PAGE = f"""<title>Baking bread</title><div class="menu"><ul>{MENU}</ul></div>
<div class="cookie-banner"><p>We use cookies to improve your experience.</p><button>Accept all</button></div>
<main><article><h1>Baking bread</h1><p>{PROSE}</p><h2>What you need</h2>
<ul><li>Flour<ul><li>Rye</li><li>Wheat</li></ul></li><li>Water</li></ul>
<p>Weigh everything first, and see <a href="ovens">the guide to ovens</a> before you choose a temperature.</p>
<pre><code class="language-python">if risen:\n    bake()</code></pre>
<table><tr><th>Loaf</th><th>Minutes</th></tr><tr><td>Small</td><td>30</td></tr></table>
<p>Let the loaf cool on a rack before cutting it, or the crumb will tear and turn gummy.</p></article></main>
<div class="site-footer"><p>© Bakery. All rights reserved.</p><a href="/privacy">Privacy policy</a></div>"""


def whole(html):
    page = read_page(html)
    return write_markdown(page, [True] * len(page.blocks), URL)


def test_keeps_the_article_and_drops_what_is_round_it():
    article = read_article(PAGE, URL)
    assert article.title == "Baking bread"
    for part in (
        f"# Baking bread\n\n{PROSE}\n\n## What you need",
        "- Flour\n  - Rye\n  - Wheat\n- Water",
        "[the guide to ovens](https://example.org/guides/ovens)",
        "```python\nif risen:\n    bake()\n```",
        "| Loaf | Minutes |\n| --- | --- |\n| Small | 30 |",
    ):
        assert part in article.markdown
    assert not any(word in article.markdown for word in ("Careers", "cookies", "reserved", "Privacy"))


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<ol start=9><li>a<li><p>b<pre>c\n d</pre></ol>", "9. a\n10. b\n\n    ```\n    c\n     d\n    ```"),
        ("<blockquote><p>a<p>b</blockquote>", "> a\n>\n> b"),
        ("<pre>```\nx</pre>", "````\n```\nx\n````"),
        ("<pre><div>a</div><div>  b</div></pre>", "```\na\n  b\n```"),
        ("<p>a<br>b<br><br><br>c", "a\nb\n\nc"),
        ("<p>snake_case, R&amp;D, a &lt; b, <code>a`b</code>", "snake_case, R&D, a < b, `` a`b ``"),
        ('<base href="/x/"><p>Go!<a href="a (1)">b</a>', "Go\\![b](https://example.org/x/a%20%281%29)"),
        ('<p><a href="javascript:go()">a</a> <a href="http://[">b</a>', "a b"),
        ('<a href="/a/b#c">a</a> <a href="/a/../d">b</a>', "[a](https://example.org/a/b#c) [b](https://example.org/d)"),
        (
            f'<ul class="main-menu">{MENU}</ul><ul class="naval"><li>Ships under full sail</ul>',
            "- Ships under full sail",
        ),
        ('<h2>Use<a href="#use">¶</a></h2>', "## Use"),
        ("<table><tr><td rowspan=2>a|b<td><tr><td>c</table>", "| a\\|b |  |\n| --- | --- |\n|  | c |"),
        ("<table><tr><td><p>a<p>b</table>", "a\n\nb"),
        ("<p><code>a<br># b</code>", "`a`\n`# b`"),
        ("<ol reversed><li>a<li>b</ol><p>c<ol><li value=5>d<li>e</ol>", "2. a\n1. b\n\nc\n\n5. d\n6. e"),
        ("<ul><li>a</li><ul><li>b</ul><li>c</ul>", "- a\n  - b\n- c"),
        ("<table><tr><td>a<td>b<tr><td>c<td><ul><li>d<li>e</table>", "| a | b |\n| --- | --- |\n| c | • d • e |"),
        ("<div style='white-space: pre-wrap'>a\n# b</div><p>c\nd", "a\n\\# b\n\nc d"),
        ("<xmp>a\n <b></xmp>", "```\na\n <b>\n```"),
        ("<p>In <st1:place>Paris</st1:place>, <my-time>today</my-time>.<o:p></o:p>", "In Paris, today."),
        (
            "<p style='mso-list:l0 level1 lfo1'><![if !supportLists]>1.<span>&nbsp;\r\n</span><![endif]>Mix"
            "<p style='mso-list:l0 level2 lfo1'>o&nbsp; Rye<p class=MsoListParagraph>·&nbsp;Salt<p>o dear",
            "1. Mix\n\n   - Rye\n\n- Salt\n\no dear",
        ),
    ],
)
def test_markdown(html, markdown):
    assert whole(html) == markdown


def test_a_pages_characters_stay_text():
    draw, parser = random.Random(1), MarkdownIt("commonmark").enable(["table", "strikethrough"])
    marks = [*"#>-+*_`~[]()<|!\\&=:. a1", "<b>", "&amp;", "~~~", "---", "1. "]
    for _ in range(1000):
        lines = [" ".join("".join(draw.choices(marks, k=draw.randint(1, 6))).split()) or "a" for _ in range(2)]
        tokens = parser.parse(whole("<p>" + "<br>".join(map(escape, lines))))
        assert [token.type for token in tokens] == ["paragraph_open", "inline", "paragraph_close"]
        shown = {"text": "{}", "code_inline": "{}", "softbreak": "\n"}  # what looks like TeX is set as code
        assert "".join(shown[part.type].format(part.content) for part in tokens[1].children) == "\n".join(lines)


@pytest.mark.parametrize("html", ["", " ", "<script>a()</script>", "<frameset></frameset>", "<!-- open"])
def test_a_page_without_text_gives_none(html):
    assert main_text(html) == ""


@pytest.mark.parametrize(
    "opening", ["", "\ufeff", "\ud800\0", "<nav>", "<div>" * 50_000, "<ul><li>" * 9000, "<b>" * 50_000], ids=len
)
def test_broken_and_deep_pages_keep_their_text(opening):
    assert PROSE in main_text(f"{opening}<p>{PROSE}")


def test_a_large_page_keeps_its_paragraphs():
    html = "<article>" + "".join(f"<p>Step {step}. {PROSE}</p>" for step in range(6000))
    assert main_text(html).split("\n\n") == [f"Step {step}. {PROSE}" for step in range(6000)]


def test_threads_agree():
    pages = [PAGE.replace("Rye", f"Rye {number}") for number in range(24)]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(main_text, pages)) == [main_text(page) for page in pages]


def test_other_commands_do_not_import_it():
    code = "import sys, refstudy.analyzers; assert not {'selectolax', 'numpy'} & set(sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_title_powers_and_struck_words_keep_their_meaning():
    prose = "<p>The area of a square grows with its side, as everyone who has ever laid a floor will know.</p>" * 3
    text = main_text(
        f"<h1>Laying a floor</h1><main>{prose}<p>Its 2<sup>nd</sup> term is x<sup>2</sup>, at <s>$9</s> $5.</p></main>"
    )
    assert text.startswith("# Laying a floor")
    assert "2nd term is x^(2), at (struck out: $9) $5." in text


HEADLINE = "Harbour bridge reopens after repairs"
STORY = (
    "The harbour bridge reopened on Monday, three weeks after a lorry struck one of its supports, the council said.",
    "Engineers replaced two steel beams and tested the deck overnight. Buses will return to their usual routes today.",
)
OPINION = "I have crossed it every day for years, and I think that they took far too long over this. Nobody asked us."
CLUTTER = {
    'id="comments"': '<li class="comment"><div class="comment-body"><p>{}</div></li>',
    'class="more"': '<article><h3><a href="/a">Another story</a></h3><p>{}</article>',
    'style="display: none"': "<div>{}</div>",
}


def news_page(after="", title=HEADLINE):
    return f"""<title>{title} | Gazette</title><meta property="og:type" content="article"><ul>{MENU}</ul>
<div><article><h1>{HEADLINE}</h1><div class="text"><p>{"<p>".join(STORY)}</div></article>{after}</div>"""


@pytest.mark.parametrize("attribute", CLUTTER)
def test_a_short_article_is_not_lost_in_what_follows_it(attribute):
    items = "".join(CLUTTER[attribute].format(f"{OPINION} Number {number}.") for number in range(12))
    assert main_text(news_page(f"<div {attribute}>{items}</div>")) == "\n\n".join(STORY)


def test_an_articles_headline_is_given_once():
    named, unnamed = read_article(news_page()), read_article(news_page(title="News"))
    assert HEADLINE in named.title
    assert HEADLINE not in named.markdown
    assert unnamed.markdown.startswith(f"# {HEADLINE}")


def test_each_known_term_of_a_text_counts_once():
    known = Vocabulary({"side": 1, "bar": 10, "newsletter": 100, "0000": 1000, "|": 10_000})

    def sums(terms):
        return [known.values(terms)[terms.row == row].sum() for row in range(terms.rows)]

    names = ["<div sideBar side-2", "", "", "Newsletters", "sidebar"]
    assert sums(terms_of(names, NAME_KINDS)) == [11, 0, 0, 100, 0]
    assert sums(terms_of(["|bar in 1999", "né 19", "bar"], TEXT_KINDS)) == [11_010, 0, 10]


def test_any_jumble_of_markup_is_read():
    draw = random.Random(1)
    tags = [
        "p",
        "pre",
        "div",
        "br",
        "img",
        "td",
        "table",
        "li",
        "a href=/x",
        "svg",
        "math",
        "nav",
        "h1",
        "x\0y",
        "p id",
    ]
    parts = [*(f"<{tag}>" for tag in tags), *(f"</{tag}>" for tag in tags), *"\0\ud800\xa0\u200b \n!", "&#0;", "word"]
    for _ in range(300):
        assert "\0" not in main_text("".join(draw.choices(parts, k=draw.randint(1, 14))))


@pytest.mark.parametrize(
    ("opening", "item", "written"),
    [
        ("<ul class=menu-items>", "Soup {0}", "Soup {0}"),
        ("<ul>", "<a href=/{0}>Tool {0}</a>", "[Tool {0}](https://example.org/{0})"),
        ("<ul>", "<label><input type=checkbox> {0} eggs</label>", "{0} eggs"),
    ],
)
def test_a_list_among_the_paragraphs_is_kept_whole(opening, item, written):
    items = "".join(f"<li>{item.format(number)}" for number in range(6))
    text = main_text(f"<article><h1>Lunch</h1><p>{PROSE}<h2>Today</h2>{opening}{items}</ul><p>Then. {PROSE}", URL)
    assert "\n".join(f"- {written.format(number)}" for number in range(6)) in text


def test_a_large_page_with_unclosed_tags_keeps_its_headings_and_lists():
    text = main_text("".join(f"<h2>Part {n}</h2><p><span>{PROSE} {n}</p><ul><li>Item {n}</ul>" for n in range(3000)))
    assert (text.count("## Part"), text.count("- Item")) == (3000, 3000)


def test_a_long_block_keeps_its_lines():
    lines = [f"Step {step}. {PROSE}" for step in range(100)]
    assert main_text("<div class=log>" + "\n".join(lines)).split("\n") == lines


@pytest.mark.parametrize(
    "opening",
    [
        "<select>" + "<option>a" * 90_000 + "</select>",
        "<p " + " ".join(f"a{number}=1" for number in range(90_000)) + ">",
        "<p><a href='" + "a" * 900_000 + "'>x" + "<p>x" * 2000 + "</a>",
    ],
    ids=["options", "attributes", "unclosed link"],
)
def test_markup_that_would_stall_the_parser_is_read(opening):
    assert PROSE in whole(f"{opening}<p>{PROSE}")
