"""What stays theirs and what stays yours, at every closeness."""

from collections.abc import Iterable

from ...advice import Advice
from ...models.brief import Boundary
from ...phrasing import counted, listed
from ...tokens.tokens import brand_variables
from ..terms import SiteWording

_MAX_QUOTES = 3


def advise(terms: SiteWording, advice: Advice) -> None:
    def theirs(text: str, quotes: Iterable[str | None] = ()) -> None:
        advice.theirs.append(Boundary(text=text, quotes=[*dict.fromkeys(filter(None, quotes))][:_MAX_QUOTES]))

    site = terms.site
    logo = " and logo" * any(asset.kind == "logo" for asset in site.assets)
    theirs(f"Their name{logo}.", [advice.findings.title])
    counts = [
        counted(count, kind)
        for kind in ("picture", "video")
        if (count := sum(asset.kind == kind for asset in site.assets))
    ]
    if counts:
        theirs(f"Their {listed(counts)}, listed in brief.html. The crops are for study.")
    headlines = (
        wording.text for section in terms.sections for wording in section.wording if wording.slot == "headline"
    )
    theirs("Their wording, and their code unless its licence lets you use it.", headlines)
    if closed := [face.family for face in site.typography.faces if face.licence in ("commercial", "unknown")]:
        theirs("Typefaces that are not known to be free: license them, or use an open one.", closed)

    advice.yours.append(Boundary(text="Your name, logo, wording and pictures: make or license them yourself."))
    if advice.exact:
        text = "Your existing design tokens. Where a value above conflicts with your brand's, yours wins."
    else:
        theirs_now = listed([f"`{name}`" for name in brand_variables(site.colors, site.fonts)])
        text = f"Your brand. The exports and the starter hold their values: put your own in {theirs_now}."
    advice.yours.append(Boundary(text=text))
    if advice.loose:
        advice.yours.append(Boundary(text="Which sections you need, their order and their sizes."))
