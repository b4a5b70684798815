"""Value types that every part of a brief shares."""

import inspect
import math
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, GetJsonSchemaHandler
from pydantic_core import CoreSchema

Seconds = Annotated[float, AfterValidator(lambda seconds: round(seconds, 4))]
# Rounded down, as a seek to a time just past a frame's start loses that frame. The margin is for binary fractions.
Instant = Annotated[float, AfterValidator(lambda seconds: math.floor(seconds * 1e4 + 1e-3) / 1e4)]
Measure = Annotated[float, AfterValidator(lambda value: round(value, 4))]
Hex = Annotated[str, Field(pattern=r"^#[0-9a-f]{6}$")]


class Model(BaseModel):
    # Deferred, so that a command pays only for the models that it uses.
    model_config = ConfigDict(defer_build=True, allow_inf_nan=False)

    @classmethod
    def __get_pydantic_json_schema__(cls, core_schema: CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        """Adds the docstrings under fields. Pydantic would read them as each class is made: a seventh of start-up."""
        from docstring_parser import parse_from_object

        schema = handler(core_schema)
        properties = handler.resolve_ref_schema(schema).get("properties", {})
        ours = (ancestor for ancestor in cls.__mro__ if ancestor.__module__.startswith("refstudy."))
        for field in (field for ancestor in ours for field in parse_from_object(ancestor).params):
            properties.get(field.arg_name, {}).setdefault("description", inspect.cleandoc(field.description or ""))
        return schema


class Span(Model):
    """A stretch of time, in seconds from the source's first video frame."""

    start_s: Instant
    end_s: Instant

    @property
    def duration_s(self) -> float:
        return self.end_s - self.start_s


class FrameSpan(Span):
    """A run of frames, both ends included. It ends when its last frame leaves the screen."""

    first_frame: int
    last_frame: int

    @property
    def frame_count(self) -> int:
        return self.last_frame - self.first_frame + 1
