"""JSON Schema for what the writer writes."""

import enum
import re
from typing import Any

from bubblegames._core.checks import shapes
from bubblegames._core.limits import FORMAT

Schema = dict[str, Any]
_SCALARS = {bool: "boolean", int: "integer", float: "number", str: "string", type(None): "null"}


def schema(*types: object) -> dict[str, Any]:
    """A JSON Schema that accepts any of the types, listed in order under "anyOf", with shared "$defs"."""
    definitions = _Definitions()
    roots = [definitions.describe(hint) for hint in types]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **({"anyOf": roots} if roots else {"not": {}}),
        "$defs": dict(sorted(definitions.by_name.items())),
    }


def _title(cls: type) -> str:
    """`KingState` for `king.State`, so that the games can share a schema."""
    inner = re.match(r"bubblegames\.(?!_core\.|arena\.)(\w+)\.", cls.__module__)
    return (inner[1].capitalize() if inner else "") + cls.__name__.lstrip("_")


class _Definitions:
    """The named types met so far."""

    def __init__(self) -> None:
        self.by_name: dict[str, Schema] = {}
        self._names: dict[object, str] = {}

    def describe(self, hint: object) -> Schema:
        """The type's schema: a reference, if it is a class with a name."""
        cls = getattr(shapes.shape(hint), "cls", None)
        if cls is None or cls is tuple:
            return self._body(hint)
        if hint not in self._names:
            name = _title(cls)
            while name in self.by_name:
                name += "_"
            self._names[hint] = name
            self.by_name[name] = {}  # The name is taken before a class that holds itself meets it again.
            self.by_name[name] = self._body(hint)
        return {"$ref": f"#/$defs/{self._names[hint]}"}

    def _body(self, hint: object) -> Schema:
        match found := shapes.shape(hint):
            case shapes.Scalar(kind):
                return {"type": _SCALARS[kind]}
            case shapes.SeedText():
                return {"type": "string", "pattern": "^[0-9]{1,39}$"}
            case shapes.Anything():
                return {}
            case shapes.Choice(options, cls) if cls and issubclass(cls, enum.Flag):
                word = "|".join(dict.fromkeys([*(str(spelled) for spelled, _ in options), "none"]))
                return {"type": "string", "pattern": f"^({word})([|]({word}))*$"}
            case shapes.Choice(options):
                return {"enum": [spelled for spelled, _ in options]}
            case shapes.Many(item):
                return {"type": "array", "items": self.describe(item)}
            case shapes.Row(items):
                parts = [self.describe(item) for item in items]
                # Tools that do not know "prefixItems" go by "items", which binds nothing past the last part.
                kinds = [part for index, part in enumerate(parts) if part not in parts[:index]]
                alike = kinds[0] if len(kinds) == 1 else {"anyOf": kinds}
                listed = {"prefixItems": parts, "items": alike} if parts else {}
                return {"type": "array", **listed, "minItems": len(parts), "maxItems": len(parts)}
            case shapes.Table(item):
                return {"type": "object", "additionalProperties": self.describe(item)}
            case shapes.OneOf(members):
                return {"anyOf": [self.describe(member) for member in members]}
            case shapes.Proxied(_, written):
                return self.describe(written)
            case shapes.Fields():
                return self._object(found)

    def _object(self, found: shapes.Fields) -> Schema:
        properties: Schema = {key: {"const": value} for key, value in found.header.items()}
        if found.marks.versioned and not found.header:
            properties["format"] = {"enum": [*range(1, FORMAT + 1)]}
        return {
            "type": "object",
            "properties": properties | {field.key: self.describe(field.hint) for field in found.fields},
            "required": [*found.header, *(field.key for field in found.fields if field.required)],
            "additionalProperties": False,
        }
