"""The JSON Schema for editors. `python -m townsfolk.scenario.json_schema` writes it anew."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from townsfolk.scenario.schema import ScenarioSpec

SCHEMA_FILE = Path(__file__).with_name("town.schema.json")


class _AsAuthorsWrite(GenerateJsonSchema):
    def function_before_schema(self, schema: Any) -> JsonSchemaValue:
        """Each of these lets a single string stand for a list or a section."""
        inner = super().function_before_schema(schema)
        return inner | {"type": [inner["type"], "string"]}

    def nullable_schema(self, schema: Any) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: Any) -> JsonSchemaValue:
        found = super().default_schema(schema)
        if not isinstance(found.get("default"), int | float) or found.get("type") == "string":
            found.pop("default", None)
        return found

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def json_schema() -> str:
    schema = ScenarioSpec.model_json_schema(schema_generator=_AsAuthorsWrite)
    for name, section in schema["$defs"].items():
        section["title"] = name.removesuffix("Spec")
    top = {"$schema": _AsAuthorsWrite.schema_dialect, "title": "Townsfolk scenario"}
    needed = {"anyOf": [{"required": ["residents"]}, {"required": ["population"]}]}
    return json.dumps(top | schema | top | needed, indent=2, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    SCHEMA_FILE.write_bytes(json_schema().encode())
