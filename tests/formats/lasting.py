"""Keeps, of the JSON on standard input, what was stored, and leaves out what is worded or worked out afresh."""

import json
import sys

FRESH = {"run", "flags", "questions", "offers", "fingerprint", "awaiting_clarification", "folds_at", "instructions", "confidence"}


def lasting(value: object) -> object:
    if isinstance(value, dict):
        return {key: lasting(own) for key, own in value.items() if key not in FRESH}
    return [lasting(own) for own in value] if isinstance(value, list) else value


commands = json.load(sys.stdin)
lines = (f"{json.dumps(command)}: {json.dumps(lasting(reply), ensure_ascii=False)}" for command, reply in commands.items())
print("{\n" + ",\n".join(lines) + "\n}")
