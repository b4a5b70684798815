"""The advice on what a picture shows, and how it is made. A headline asks more of a term than a take does."""

from ..advice import Advice
from ..color_words import Tint
from ..models.still import Still
from ..models.terms import TermGroup
from ..phrasing import listed, sentence, with_article
from ..terms import worded
from .places import place_words

SURE = 0.88
_LIKELY = 0.55
_SEEN = "as the picture model sees it"
_GENRES = {"poster": "a poster or graphic"}
_SUBJECTS = {"crowd": "a crowd", "animal": "an animal", "object": "an object", "place": "a place"}
_SIZES = {"close": "in close-up", "medium": "from the chest or waist up", "wide": "at full length"}
_PEOPLE = {1: "one person", 2: "two people"}
_SEVERAL = ("people", "couple", "group_of_people", "family")
_OF_PEOPLE = (*_SEVERAL, "figure", "woman", "man", "face", "old_person")
_PHOTOGRAPHIC = ("photo", "colour_photo", "product_photo", "collage", "photo_grid")
_OF_PAGES = ("mockup", "app_mockup", "ui_cards", "phone_mockup", "laptop_mockup", "code")  # the page itself
_FORMS = {
    "screenshot": "landing_page app_screen dashboard phone_screen docs_page article_page shop_page pricing_page",
    "photograph": "portrait landscape architecture interior street food still_life nature",
    "poster": "film_poster infographic",
}
_TELLING_ARTWORK = 0.1  # of a page; less is a thumbnail


def named(still: Still, *groups: TermGroup, least: float = _LIKELY) -> list[str]:
    """The surest first."""
    return [*dict.fromkeys(worded(term) for term in still.shows if term.group in groups and term.confidence >= least)]


def kind_words(still: Still) -> str:
    """As in "a food photograph"."""
    genre = _GENRES.get(still.genre, with_article(still.genre))
    form = next((term for term in still.shows if term.group == "form" and term.confidence >= SURE), None)
    if not form or form.term not in _FORMS.get(still.genre, "").split():
        return genre
    return f"a screenshot of {worded(form)}" if still.genre == "screenshot" else worded(form)


def subject_words(still: Still, least: float = _LIKELY) -> str:
    """As in "one person, in close-up" or "a dog". Empty where nothing can be said."""
    is_person = still.subject == "person"
    motifs = [
        worded(term)
        for term in still.shows
        if term.group == "motif" and term.confidence >= least and not (is_person and term.term in _OF_PEOPLE)
    ]
    if least >= SURE:
        if is_person and (still.people or len(still.faces) == 1):
            return "people" if (still.people or 1) > 1 else "a person" + " in close-up" * (still.size == "close")
        return listed(motifs[:1])
    if not is_person:
        return listed(motifs[:3]) or _SUBJECTS.get(still.subject or "", "")
    is_several = still.people or any(term.term in _SEVERAL for term in still.shows)
    who = _PEOPLE.get(still.people or 0, "several people" if is_several else "a person")
    parts = [who, _SIZES.get(still.size or ""), *named(still, "pose", "action")[:2], motifs and f"with {motifs[0]}"]
    return ", ".join(part for part in parts if part)


def artwork_words(still: Still) -> str:
    """How the picture within a design is made, where the two models agree on whether it is a photograph."""
    artwork = still.arrangement.artwork if still.arrangement else None
    terms = [term for term in still.shows if term.group == "artwork" and term.confidence >= _LIKELY]
    if still.ground and not (artwork and (still.genre != "screenshot" or artwork.share >= _TELLING_ARTWORK)):
        return ""
    if still.genre == "screenshot" and not (artwork and artwork.is_panel):
        terms = [term for term in terms if term.term not in _OF_PAGES]
    if still.genre != "screenshot" and still.medium == "filmed":
        return next((worded(term) for term in terms if term.term in _PHOTOGRAPHIC), "a photograph")
    if (still.subject == "type" and not still.faces) or still.medium == "animation":
        terms = [term for term in terms if term.term not in _PHOTOGRAPHIC]
    return worded(terms[0]) if terms else ""


def advise(still: Still, advice: Advice) -> None:
    if still.genre == "photograph":
        _photograph(still, advice)
    else:
        _design(still, advice)
    if still.genre != "screenshot" and 0 < len(still.faces) <= 2 and (still.people or 1) == len(still.faces):
        places = listed([*dict.fromkeys(place_words((0.5 if 0.38 < x < 0.62 else x, y)) for x, y in still.faces)])
        advice.take("composition", f"Put the face{'s' * (len(still.faces) > 1)} {places}.", _SEEN)
    if still.subject == "person" and still.medium == "filmed":
        worn = named(still, "wardrobe", least=0.8) + ([f"mostly {Tint.of(still.wears).shade}"] if still.wears else [])
        if worn:
            advice.take("content", f"Plan the wardrobe: their person wears {listed(worn)}.", _SEEN)
        if still.backdrop:
            advice.take(
                "content", f"Place the person against a mostly {Tint.of(still.backdrop).shade} background.", _SEEN
            )


def _photograph(still: Still, advice: Advice) -> None:
    if subject := subject_words(still):
        where = "".join(f", {setting}" for setting in named(still, "setting")[:1] if subject not in setting)
        advice.take("content", f"Theirs shows {subject}{where}. Choose a subject of the same kind.", _SEEN)
    if subject := subject_words(still, SURE):
        advice.trait("content", 0.72, sentence(f"it shows {subject}"))
    elif settings := named(still, "setting", least=0.93):
        advice.trait("content", 0.5, f"Taken {settings[0]}.")
    elif still.subject == "animal":
        advice.trait("content", 0.5, "It shows an animal.")
    if views := named(still, "view"):
        advice.take("content", f"Shoot it as {listed(views[:2], joiner='or')}.", _SEEN)
    if devices := named(still, "optics"):
        advice.take("content", f"Work with {listed(devices[:3])}.", _SEEN)
    if devices := named(still, "optics", least=0.92):
        advice.trait("content", 0.8, sentence(f"it has {devices[0]}"))


def _design(still: Still, advice: Advice) -> None:
    art, is_page = artwork_words(still), still.genre == "screenshot"
    shown = "a person" * bool(still.faces) if still.subject == "type" else subject_words(still)
    if art or shown:
        what = ", showing ".join(filter(None, (art, shown))) if art else f"a picture of {shown}"
        advice.take(
            "content", f"Theirs {'features' if is_page else 'is built on'} {what}. Make one of the same kind.", _SEEN
        )
    if still.subject == "type" and not (still.faces or is_page or art == "a photograph"):
        advice.take("content", "Let the lettering be the picture: type and flat shapes carry it.", _SEEN)
    if not is_page and still.subject != "type" and (shown := subject_words(still, SURE)):
        advice.trait("content", 0.72, sentence(f"it shows {shown}"))
    if looks := named(still, "look", least=0.7):
        advice.take("content", f"Keep to its manner, which reads as {looks[0]}.", _SEEN)
    if looks := named(still, "look", least=SURE):
        advice.trait("content", 0.7, f"It reads as {looks[0]}.")
    if ornaments := named(still, "ornament", least=0.6):
        advice.take("content", f"Work with {listed(ornaments[:3])}.", _SEEN)
    if widgets := named(still, "widget"):
        advice.take("content", f"Include {listed(widgets[:4])}, as theirs does.", _SEEN)
    if widgets := named(still, "widget", least=0.95):
        advice.trait("content", 0.6, f"It has {widgets[0]}.")
