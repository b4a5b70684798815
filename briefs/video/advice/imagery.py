"""The particular things that a clip shows: its settings, light, objects, angles, screens and graphic devices."""

from ...advice import Advice
from ...models.terms import TermGroup
from ...models.video import Video
from ...phrasing import listed, percent
from ...terms import worded
from .terms import seen_in

_RECURRING_SHARE = 0.15
_MOST_NAMED = 5
_INSTRUCTIONS: dict[TermGroup, str] = {
    "style": "Make it as {}.",
    "action": "Show people {}.",
    "setting": "Theirs is set {}: choose places of your own like that.",
    "light": "Set the pictures {}.",
    "thing": "Their shots show {}: give yours as clear a subject.",
    "view": "Use such views as {}.",
    "interface": "Show such screens as {}.",
    "graphic": "Build the scenes from such devices as {}.",
}


def named_shares(video: Video, *groups: TermGroup) -> dict[str, float]:
    """Gives each term's wording with its share of the time, largest first, without those that only sum up others."""
    shares: dict[str, float] = {}
    for term in video.shows:
        given = sum(any(own.term == term.term for own in shot.shows) for shot in video.shots)
        if term.group in groups and 2 * given > term.shots:
            shares.setdefault(worded(term), term.share)
    return shares


def prevailing(video: Video, group: TermGroup, least_share: float) -> str:
    """The wording of the group's term that lasts longest, if it lasts that share of the time."""
    return next((worded(term) for term in video.shows if term.group == group and term.share >= least_share), "")


def advise(video: Video, advice: Advice) -> None:
    for group, instruction in _INSTRUCTIONS.items():
        shares = named_shares(video, group)
        # One sighting of one thing is left to the shot list, but many different ones are the clip's range.
        if shares and sum(shares.values()) >= _RECURRING_SHARE:
            names = [*shares][:_MOST_NAMED]
            showing = [shot for shot in video.shots if any(worded(term) == names[0] for term in shot.shows)]
            first = f"{names[0]} (about {percent(round(shares[names[0]], 1) or 0.05)} of the time)"
            advice.take("content", instruction.format(listed([first, *names[1:]])), seen_in(showing))
