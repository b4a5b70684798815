"""One measurement to make."""

from dataclasses import dataclass

from ..core.progress import Progress
from ..core.settings import Settings
from ..net.guard import Guard
from ..source.kinds import KINDS
from ..source.recognise import Source, source_guard
from ..source.sequences import sequence_named
from .scope import Scope


@dataclass(frozen=True)
class StudyRequest:
    """One measurement to make."""

    source: Source
    scope: Scope
    settings: Settings
    fresh: bool
    progress: Progress

    @property
    def guard(self) -> Guard:
        if self.source.packing == "mhtml" and self.source.unpacked_from:  # it holds all that it shows
            return Guard(offline=True)
        if self.source.product:  # nobody typed its address
            return Guard.from_settings(self.settings)
        return source_guard(self.source.location, self.settings)

    @property
    def shaping_settings(self) -> dict[str, object]:
        """The settings that change what is found."""
        record = KINDS[self.source.kind]
        shaping: dict[str, object] = {}
        for name in record.shaped_by:
            value = getattr(self.settings, name)
            shaping[name] = sorted(value) if isinstance(value, list | tuple | set | frozenset) else value
        if "speech" in self.scope.stages:
            shaping["speech_model"] = self.settings.speech_model
        if "content" in self.scope.stages:
            shaping["picture_model"] = self.settings.picture_model
            shaping["naming_model"] = self.settings.naming_model
        if isinstance(self.source.location, str):
            shaping["cookies"] = self.settings.cookies
            if record.always_has_times:
                shaping["from_is_given"] = self.scope.from_is_given  # else the link may mark the start
        elif sequence_named(self.source.location):
            shaping["sequence_fps"] = self.settings.sequence_fps
        return shaping
