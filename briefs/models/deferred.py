"""A field's model that is imported and built only when the field has a value."""

from importlib import import_module
from typing import Any

from pydantic import BaseModel, GetCoreSchemaHandler, GetJsonSchemaHandler
from pydantic_core import core_schema


class Deferred:
    """For `Annotated` on an optional field. The models of all five kinds take a sixth of a short command to build."""

    def __init__(self, module: str, name: str) -> None:
        self._module, self._name = module, name

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(lambda value: self._model().model_validate(value))

    def __get_pydantic_json_schema__(self, _: core_schema.CoreSchema, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        # Only a nested model becomes a named definition.
        return handler(core_schema.nullable_schema(self._model().__pydantic_core_schema__))

    def _model(self) -> type[BaseModel]:
        model = getattr(import_module(self._module, __package__), self._name)
        model.model_rebuild()
        return model
