"""The words, limits and choices of a form, for a program that fills it in."""

from typing import Any

from app.rules.house.marks import Mark, mark
from app.rules.house.nodes import Node, dotted
from app.rules.house.shapes import REQUIRED, empty

_TYPES = {"whole": "integer", "number": "number", "flag": "boolean", "text": "string", "list": "array"}


def json_schema(node: Node) -> dict[str, Any]:
    """Rules that compare one value with another are not in it."""
    shape, term = node.shape, node.shape.term
    kind = _TYPES.get(shape.kind, "object")
    schema: dict[str, Any] = {"title": term.label, "type": [kind, "null"] if shape.optional else kind}
    if about := " ".join(filter(None, (term.unit and f"In {term.unit}.", term.hint))):
        schema["description"] = about
    if shape.kind in ("whole", "number"):
        schema |= {"minimum": term.least, "maximum": term.most}
    elif shape.kind == "text" and node.choices is not None:
        schema["enum"] = [*node.choices, *([None] if shape.optional else [""] if term.blank else [])]
    elif shape.kind == "text":
        schema["maxLength"] = term.most
    elif shape.kind == "record":
        members = {name: node.child(name, each, empty(each), None, "") for name, each in shape.members.items()}
        schema["properties"] = {name: json_schema(each) for name, each in members.items()}
        schema["required"] = [name for name, each in shape.members.items() if each.default is REQUIRED]
    elif not shape.simple:
        item = json_schema(node.child(0, shape.item, empty(shape.item), None, ""))
        listed = {"items": item, "minItems": term.rows[0], "maxItems": term.rows[1]}
        schema |= listed if shape.kind == "list" else {"additionalProperties": item}
        if node.keys:
            schema |= {"propertyNames": {"enum": list(node.keys)}, "required": list(node.keys) * term.every}
    return schema


def marks(fields: dict[str, Node]) -> dict[str, Mark]:
    """By dotted path from those fields."""
    return {
        dotted((name, *leaf.path[len(node.path) :])): found
        for name, node in fields.items()
        for leaf in node.leaves()
        if (found := mark(leaf))
    }
