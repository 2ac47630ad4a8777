"""The API's description, with what FastAPI cannot see for itself: commands, frames and problems."""

from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import TypeAdapter
from pydantic.json_schema import JsonSchemaMode

from app.api.frames import PresenceFrame, ResultFrame, SnapshotFrame, UpdateFrame
from app.api.problems import MEDIA_TYPE, Problem
from app.play.signals import SignalFrame
from app.rules.games import RULESETS
from app.rules.referee import command_union

SCHEMAS = "#/components/schemas/"
PROBLEM = {"$ref": SCHEMAS + "Problem"}
ERRORS = {
    "401": "No valid token",
    "403": "Not yours to do",
    "404": "Unknown, or hidden from you",
    "409": "Against the rules just now",
    "413": "Too large",
    "422": "Malformed",
    "429": "Too fast: see Retry-After",
    "503": "The database did not answer",
}
DESCRIPTION = """\
Send `Authorization: Bearer TOKEN`. Errors are RFC 9457 problem details.

**The stream** is a websocket at `/api/v1/tables/{table}/stream`, with the same header and one JSON object to a text
frame. Send `CommandFrame`s, without waiting if you like: they run in order. Receive a `SnapshotFrame`, then
`UpdateFrame`s and `ResultFrame`s, and ignore frames of other types.
"""


def describe(app: FastAPI) -> dict[str, Any]:
    document = get_openapi(title=app.title, version=app.version, description=DESCRIPTION, routes=app.routes)
    frames = (SnapshotFrame, UpdateFrame, ResultFrame, PresenceFrame, SignalFrame, Problem)
    shapes = {shape.__name__: shape for shape in frames} | {key: command_union(each) for key, each in RULESETS.items()}
    mode: JsonSchemaMode = "validation"
    made, definitions = TypeAdapter.json_schemas(
        [(name, mode, TypeAdapter(shape)) for name, shape in shapes.items()], ref_template=SCHEMAS + "{model}"
    )
    schemas = document["components"]["schemas"] = definitions["$defs"] | document["components"]["schemas"]
    schemas["Command"] = {"anyOf": [made[key, mode] | {"title": each.name} for key, each in RULESETS.items()]}
    schemas["CommandFrame"] = {
        "type": "object",
        "properties": {"key": {"type": "string"}, "command": {"$ref": SCHEMAS + "Command"}},
        "required": ["key", "command"],
    }
    view = document["paths"]["/api/v1/tables/{table}"]["get"]["responses"]["200"]["content"]["application/json"]
    schemas["SnapshotFrame"]["properties"]["view"] = view["schema"]
    schemas["Action"]["properties"]["command"] = {"$ref": SCHEMAS + "Command"}
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    for path in document["paths"].values():
        for operation in path.values():
            if "security" in operation:
                for status, meaning in ERRORS.items():
                    operation["responses"][status] = {
                        "description": meaning,
                        "content": {MEDIA_TYPE: {"schema": PROBLEM}},
                    }
    return document
