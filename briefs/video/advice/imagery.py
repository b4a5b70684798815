"""The particular things that a clip shows: its settings, light, objects, angles, screens and graphic devices."""

from ...advice import Advice
from ...models.terms import TermGroup
from ...models.video import Video
from ...phrasing import listed, percent
from ...terms import worded, wordings
from ..shown import is_sure
from .terms import seen_in

_RECURRING_SHARE = 0.15
_MOST_NAMED = 5
_TALKING = wordings()["action"]["talks_to_lens"]
_GLIMPSED: tuple[TermGroup, ...] = ("thing", "interface", "graphic", "view")
_INSTRUCTIONS: dict[TermGroup, str] = {
    "style": "Make it as {}.",
    "action": "Show people {}.",
    "setting": "Theirs is set {}: choose places of your own like that.",
    "light": "Set the pictures {}.",
    "thing": "Their shots show {}: find your own counterparts.",
    "view": "Use such views as {}.",
    "interface": "Show such screens as {}.",
    "graphic": "Build the scenes from such devices as {}.",
}


def named_shares(video: Video, *groups: TermGroup) -> dict[str, float]:
    """Gives each term's wording with its share of the time, largest first, without those that only sum up others."""
    shares: dict[str, float] = {}
    for term in video.shows:
        given = sum(any(own.term == term.term for own in shot.shows) for shot in video.shots)
        if term.group in groups and 2 * given > term.shots and is_sure(term):
            shares.setdefault(worded(term), term.share)
    return shares


def prevailing(video: Video, group: TermGroup, least_share: float) -> str:
    """The wording of the group's term that lasts longest, if it lasts that share of the time."""
    lasting = (term for term in video.shows if term.group == group and term.share >= least_share and is_sure(term))
    return next(map(worded, lasting), "")


def advise(video: Video, advice: Advice) -> None:
    for group, instruction in _INSTRUCTIONS.items():
        shares = named_shares(video, group)
        if group == "action":
            shares.pop(_TALKING, None)  # told with the framing
        # One sighting of one thing is left to the shot list, but many different ones are the clip's range.
        if shares and sum(shares.values()) >= _RECURRING_SHARE:
            names = [*shares][:_MOST_NAMED]
            showing = [shot for shot in video.shots if any(worded(term) == names[0] for term in shot.shows)]
            first = f"{names[0]} (about {percent(round(shares[names[0]], 1) or 0.05)} of the time)"
            advice.take("content", instruction.format(listed([first, *names[1:]])), seen_in(showing))
    if glimpsed := [worded(term) for term in video.shows if term.group in _GLIMPSED and not is_sure(term)]:
        text = f"Check the pictures for what was only glimpsed and may be misread: {listed(glimpsed[:_MOST_NAMED])}."
        advice.take("content", text, "pictures/sheet-1.jpg")
