"""What the licence lets you take, and so what stays theirs."""

from ..advice import Advice
from ..models.brief import Boundary
from ..models.repo import License, Repo
from ..phrasing import counted, listed
from .terms import cited

# For each family: the instruction, how far it sets a repository apart, and the trait.
_FAMILIES = {
    "public-domain": ("Copy any of the code", 0.4, "Free of conditions"),
    "permissive": ("Copy and adapt the code, in closed products too", 0.3, "Free to reuse"),
    "weak-copyleft": (
        "Use it as a library in any product, but keep code that you copy in files of its own",
        0.6,
        "Weak copyleft",
    ),
    "copyleft": (
        "Copy code only into a program that you release under the same licence; else write your own",
        0.8,
        "Copyleft",
    ),
    "network-copyleft": (
        "Copy code only into a program whose source all its users get, over a network too; else write your own",
        0.9,
        "Copyleft that covers hosting",
    ),
    "source-available": (
        "Take the design and write your own code, unless your use is one that its terms name",
        0.95,
        "Readable, but not open source",
    ),
    "custom": ("Take the design and write your own code until you have read its terms", 0.95, "Under terms of its own"),
    "none": (
        "Take the design and write your own code: with no licence, none of theirs may be copied",
        0.95,
        "All rights reserved",
    ),
}


def license_name(license_: License) -> str:
    if license_.spdx and license_.modified:
        if "commons clause" in license_.conditions:
            return f"{license_.spdx} with the Commons Clause"
        return f"{license_.spdx} with added conditions" if license_.riders else f"{license_.spdx}, altered"
    if license_.spdx:
        return license_.spdx
    if license_.is_unreadable:
        return "a licence that could not be read"
    return {"none": "no licence", "public-domain": "a public-domain dedication"}.get(
        license_.family, "a licence of its own"
    )


def advise(repo: Repo, advice: Advice) -> None:
    license_, name = repo.license, license_name(repo.license)
    instruction, weight, trait = _FAMILIES[license_.family]
    if license_.family == "source-available" and not license_.allows:  # no use is known to be allowed
        instruction = _FAMILIES["custom"][0]
    text = f"{instruction}." if license_.family == "none" else f"{instruction} ({name})."
    text += f" It requires {listed(license_.requires)}." if license_.requires else ""
    text += f" It forbids {listed(license_.forbids)}." if license_.forbids else ""
    evidence = cited(license_.evidence, *license_.riders) if license_.evidence else "no licence file, field or header"
    advice.take("licence", text, evidence)
    advice.trait("licence", weight, f"{trait}: {name}.")
    if license_.modified and license_.riders:
        advice.warnings.append("Its licence looks standard, but conditions are added. Read them before you copy code.")
    elif license_.modified:
        advice.warnings.append(
            "Its licence looks standard, but the text was changed. Read the change before you copy code."
        )
    if conflict := license_.conflict:
        advice.warnings.append(f"A manifest says {conflict.spdx}, but its licence file says {name}. Go by the file.")
    if license_.others:
        names = listed([*dict.fromkeys(other.spdx or "terms of their own" for other in license_.others)], 4)
        text = f"Check what you copy against its {counted(len(license_.others), 'other licence file')}: {names}."
        advice.take("licence", text, cited(*(other.evidence for other in license_.others)))

    quotes = [*filter(None, [license_.holder]), *license_.changes[:2]]
    advice.theirs.append(Boundary(text=f"The copyright in the code, which comes with {name}.", quotes=quotes))
    pictures = f", logo and {counted(len(repo.screenshots), 'screenshot')}" if repo.screenshots else " and logo"
    advice.theirs.append(
        Boundary(text=f"Their name{pictures}. A code licence gives no trademark.", quotes=[advice.findings.title])
    )
    advice.yours.append(Boundary(text="Your product's name, purpose and data, and the code that you write."))
    if repo.tokens:
        advice.yours.append(Boundary(text="Your brand and your existing design tokens."))
