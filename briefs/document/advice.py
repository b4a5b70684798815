"""Advice on a document: its summary, its shape, its order of pages, and whose is what."""

from itertools import groupby
from statistics import median, quantiles

from ..advice import Advice
from ..models.brief import Boundary
from ..models.document import Document
from ..phrasing import counted, listed
from .color_advice import advise_on_color
from .layout_advice import advise_on_layout
from .picture_advice import advise_on_pictures
from .type_advice import advise_on_type
from .wording import ROLE_WORDS, STYLE_NOUNS, Wording, pages_at, pt

_MOST_STEPS = 14
_MM_PER_PT = 25.4 / 72


def advise_on_document(document: Document, advice: Advice) -> str:
    terms = Wording(document, advice.wish.closeness)
    for rule in (_format, _order, advise_on_layout, advise_on_color, advise_on_type, advise_on_pictures, _copy, _whose):
        rule(terms, advice)
    summary = f"A document of {counted(len(document.pages), terms.noun)}, {terms.shape}"
    style = terms.style("title", "statement", "divider", "cover", "body")
    return summary + (
        f", with {STYLE_NOUNS[style.role]} in {terms.lettering(style)}." if style and style.family else "."
    )


def _format(terms: Wording, advice: Advice) -> None:
    document = terms.document
    sides = document.width_pt, document.height_pt
    size = f"{sides[0]:.0f}×{pt(sides[1])}" + f", {sides[0] * _MM_PER_PT:.0f}×{sides[1] * _MM_PER_PT:.0f} mm" * bool(
        terms.paper
    )
    usual = [
        page.number for page in document.pages if abs(page.width_pt - sides[0]) + abs(page.height_pt - sides[1]) < 2
    ]
    scale = "" if advice.loose else f" ({size}). Every size below is for that {terms.noun}: scale it with yours"
    advice.take("format", f"Make the {terms.noun}s {terms.shape}{scale}.", pages_at(usual))


def _order(terms: Wording, advice: Advice) -> None:
    pages = terms.document.pages
    if len(pages) < 3 or not terms.is_all_read:
        return
    runs = [(role, len(list(run))) for role, run in groupby(ROLE_WORDS[page.role] for page in pages)]
    steps = [role + f" ×{count}" * (count > 1) for role, count in runs]
    if len(runs) > 1:
        shown = " → ".join(steps[:_MOST_STEPS]) + " → …" * (len(steps) > _MOST_STEPS)
        advice.take("structure", f"Order the {terms.noun}s as theirs are: {shown}.", "pictures/pages-1.jpg")
    dividers = [page.number for page in pages if page.role == "divider"]
    if len(dividers) >= 2:
        between = round(
            median(
                after - before - 1
                for before, after in zip(dividers, [*dividers[1:], pages[-1].number + 1], strict=True)
            )
        )
        follow = f", with about {counted(between, terms.noun)} after each" if between else ""
        held = "its number and name" if any(each.is_numbered for each in terms.document.layouts) else "only its name"
        advice.take("structure", f"Open each part with a divider that holds {held}{follow}.", pages_at(dividers))


def _copy(terms: Wording, advice: Advice) -> None:
    pages = [page for page in terms.read if page.role not in ("cover", "divider", "closing") and page.words]
    if len(pages) < 3:
        return
    low, middle, high = (round(words) for words in quantiles([page.words for page in pages], method="inclusive"))
    text = f"Write about {middle} words a {terms.noun}; half of theirs have {low} to {high}."
    advice.take("copy", text, pages_at([page.number for page in pages]))
    if len(lists := [page.number for page in pages if page.bullets >= 2]) >= max(3, len(pages) / 2):
        bullets = round(median(page.bullets for page in pages if page.number in lists))
        advice.take("copy", f"Write in bulleted lists of about {bullets} points.", pages_at(lists))
        advice.trait("copy", 0.6, f"Bulleted lists on {terms.how_many(lists)}")
    if middle <= 15:
        advice.trait("copy", 0.62, f"Very few words: about {middle} a {terms.noun}")
    elif middle >= (250 if terms.noun == "page" else 110):
        body = terms.style("body")
        columns = round(median(page.columns for page in pages))
        setting = "justified " * bool(body and body.align == "justify")
        bare = ", with no pictures" * (
            terms.is_all_read
            and all(page.role in ("text", "cover") for page in terms.read)
            and not terms.document.placed
        )
        shape = f"{columns} {setting}columns" if columns > 1 else f"one {setting}column"
        advice.trait("copy", 0.72, f"Dense reading: about {middle} words a {terms.noun} in {shape}{bare}")


def _whose(terms: Wording, advice: Advice) -> None:
    document = terms.document
    if headlines := [*dict.fromkeys(page.headline for page in document.pages if page.headline)]:
        advice.theirs.append(Boundary(text="Its name and wording, such as:", quotes=headlines[:3]))
    advice.theirs.append(Boundary(text="Any logos, pictures, drawings and data in it. The copies here are for study."))
    if closed := [
        face.family for face in document.faces if face.is_named and face.licence in ("commercial", "unknown")
    ]:
        advice.theirs.append(Boundary(text="Typefaces that may need a licence:", quotes=closed[:5]))
    own = ["wording", "data", "pictures", *(() if advice.exact else ("hues", "typefaces"))]
    advice.yours.append(Boundary(text=f"Your {listed(own)}."))
    brand = "Your brand. Where a value above conflicts with it, yours wins."
    tokens = (
        "The exports hold the document's values: replace their `--color-*` and `--font-*` tokens with your brand's."
    )
    advice.yours.append(Boundary(text=brand if advice.exact else tokens))
