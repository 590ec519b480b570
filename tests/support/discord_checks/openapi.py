"""Request bodies against Discord's own OpenAPI description, which is too big to keep in the repository."""

import json
import os
import re
from functools import cache, cached_property
from pathlib import Path

import jsonschema_rs
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

_BESIDE_CHECKOUT = Path(__file__).parents[4] / "shared" / "discord-openapi.json"
SPEC = Path(os.environ.get("DISCORD_OPENAPI", _BESIDE_CHECKOUT))


def schema_faults(request):
    if request.body is None or not SPEC.is_file():
        return
    for method, pattern, body in _operations():
        if method == request.method and pattern.fullmatch(request.path):
            if fault := body.fault(json.loads(json.dumps(request.body), object_hook=_ids_as_text)):
                yield f"{request.method} {request.path} breaks Discord's schema: {fault}"
            return


class _Body:
    """The schema of one operation's body."""

    def __init__(self, schema, components):
        self.schema = {**schema, "components": components}

    @cached_property
    def _is_valid(self):
        return jsonschema_rs.Draft202012Validator(self.schema).is_valid

    def fault(self, sent):
        """The Rust validator is far quicker, but only the Python one can point to the likeliest cause."""
        if self._is_valid(sent):
            return None
        error = best_match(Draft202012Validator(self.schema).iter_errors(sent))
        return f"{error.json_path}: {error.message[-300:]}"


@cache
def _operations():
    spec = json.loads(SPEC.read_bytes())
    found = []
    # Literal paths go first, so that `messages/bulk-delete` is not taken for a message's id.
    for path in sorted(spec["paths"], key=lambda path: path.count("{")):
        for method in ("post", "put", "patch"):
            content = spec["paths"][path].get(method, {}).get("requestBody", {}).get("content", {})
            if "application/json" in content:
                pattern = re.compile(re.sub(r"\{\w+\}", "[^/]+", path))
                body = _Body(content["application/json"]["schema"], spec["components"])
                found.append((method.upper(), pattern, body))
    return found


def _ids_as_text(node):
    """Discord takes ids as numbers too, and discord.py sends some so, but the schema has only strings."""
    if "filename" in node and "id" in node:
        node["id"] = str(node["id"])
    if "parse" in node and "users" in node:
        node["users"] = [str(user) for user in node["users"]]
    if "recipient_id" in node:
        node["recipient_id"] = str(node["recipient_id"])
    return node
