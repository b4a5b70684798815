"""The text of an HTML page, and whether that is the page at all, or a shell or a wall."""

import re

from selectolax.lexbor import LexborHTMLParser, LexborNode

from ....analyzers.article import read_article
from ....analyzers.article.nesting import parsed
from ....analyzers.site.choice import Link
from ....analyzers.site.walls import PageSummary, find_wall
from ...core.errors import InputError, RefstudyError
from ...net.urls import public_form
from .document import Document, Shell

MAX_TAGS = 1_000_000  # opening ones
_SLIGHT_CHARS = 3000  # of Markdown, addresses included; a shell or a wall has less
_SHELL_LETTERS = 200  # a name, a menu and a line of small print
_UNSEEN = ["script", "style", "noscript", "template"]
_WAITING = re.compile(
    r"\W*$|.{0,60}\b(loading|please wait|redirecting)\W*$|\W*loading\b.{0,30}(\.\.\.|…)|"
    r".*\b(enable|requires?|needs?|turn on|without) javascript",
    re.IGNORECASE,
)
_NOTICE_LETTERS = 60  # "You need to enable JavaScript to run this app." has 46
_SCRIPTS = "script:not([type*=json])"
_MOUNTS = "main, app-root, #root, #app, #__next, #__nuxt, #___gatsby"
_REFRESH = "meta[http-equiv=refresh i][content*='=']"
# Markup alone cannot show what is visible, so a short page is taken for a wall only if its words suggest one too.
_WALL_HINT = re.compile(
    r"moment|attention|checking|human|\bbot\b|robot|traffic|hold|pardon|block|denied|unsuccessful|security|enable j|"
    r"captcha|challenge|ddos|验证",
    re.IGNORECASE,
)


def read_html(html: str, url: str, *, is_rendered: bool = False) -> Document | Shell:
    """Reads a page's main text, or finds a shell that needs a browser. Raises RefstudyError for a bot wall."""
    if len(html) > MAX_TAGS and html.count("<") - html.count("</") > MAX_TAGS:
        raise InputError(f"{public_form(url)} has over {MAX_TAGS:,} elements. Download it instead.")
    found = read_article(html, url)
    document = Document(url, found.title, found.markdown)
    if len(document.text) >= _SLIGHT_CHARS:
        return document
    tree = parsed(html)
    has_scripts, moves_on = tree.css_matches(_SCRIPTS), tree.css_matches(_REFRESH)
    tree.strip_tags(_UNSEEN)
    words = _words(tree.body)
    if _WALL_HINT.search(f"{document.title} {words}") and _is_bot_wall(tree, document):
        raise RefstudyError(f"{public_form(url)} shows a bot wall, not the page. Look for another source.")
    if is_rendered:
        if has_scripts and len(words) < _NOTICE_LETTERS and _WAITING.match(words):
            raise RefstudyError(f"{public_form(url)} stays empty, even in a browser. Check that it opens in yours.")
        return document
    parts = [document.text, words, *map(_words, tree.css(_MOUNTS))]
    is_waiting = has_scripts and any(len(part) < _SHELL_LETTERS and _WAITING.match(part) for part in parts)
    return Shell(url) if is_waiting or (moves_on and len(words) < _SHELL_LETTERS) else document


def _words(element: LexborNode | None) -> str:
    return " ".join(element.text(separator=" ").split()) if element else ""


def _is_bot_wall(tree: LexborHTMLParser, document: Document) -> bool:
    words, headings = _words(tree.body), tree.css("h1, h2, h3")
    outline = PageSummary(
        url=document.url,
        title=document.title,
        is_html=True,
        is_empty=not words,
        start=words[:1500],
        own_letters=len(words),
        heading=_words(headings[0]) if headings else "",
        headings=len(headings),
        passwords=0,
        fields=len(tree.css("input:not([type=hidden], [type=submit], [type=checkbox]), textarea")),
        has_challenge=tree.css_matches("[id*=captcha], [class*=captcha], [action*=captcha i], [id*=challenge]"),
        names_files=False,
        links=[Link(link.attributes["href"] or "", "", False, True) for link in tree.css("a[href]")],
    )
    return find_wall(outline, 200) == "bot_check"
