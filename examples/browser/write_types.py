"""Print TypeScript types for all that crosses the bridge, from `bubblegames.schema`."""

import json

import bridge
from scenes import Scene

import bubblegames
from bubblegames import dropper, fly, king

# Unions and generic classes, for which a schema has no good names.
NAMED = {
    "Request": bridge.Request,
    "Opening": bridge.Opening,
    "KingScene": Scene[king.View, king.Action, king.Event],
    "FlyScene": Scene[fly.View, fly.Action, fly.Event],
    "DropperScene": Scene[dropper.View, dropper.Action, dropper.Event],
}
REPLIES = (bridge.Failure, bridge.Cards, bridge.Campaign, dropper.Solution)


def typescript(schema: object) -> str:
    match schema:
        case {"$ref": str(reference)}:
            return reference.removeprefix("#/$defs/")
        case {"const": value}:
            return json.dumps(value)
        case {"enum": list(values)}:
            return " | ".join(map(json.dumps, values))
        case {"anyOf": list(members)}:
            return " | ".join(map(typescript, members))
        case {"prefixItems": list(items)}:
            return f"[{', '.join(map(typescript, items))}]"
        case {"items": item}:
            return f"Array<{typescript(item)}>"
        case {"properties": dict(fields), "required": list(required)}:
            lines = [f"  {key}{'' if key in required else '?'}: {typescript(fields[key])};" for key in fields]
            return "\n".join(["{", *lines, "}"])
        case {"additionalProperties": dict(value)}:
            return f"Record<string, {typescript(value)}>"
        case {"type": "integer"}:
            return "number"
        case {"type": "number" | "string" | "boolean" | "null" as scalar}:
            return str(scalar)
        case _:
            return "unknown"


if __name__ == "__main__":
    whole = bubblegames.schema(*NAMED.values(), *REPLIES)
    for name, part in [*zip(NAMED, whole["anyOf"], strict=False), *whole["$defs"].items()]:
        print(f"export type {name} = {typescript(part)};")
