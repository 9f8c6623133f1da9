"""Checks request bodies against Discord's API description, and the limits that simcord omits."""

import copy
import json
import re
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator, validators

DESCRIPTION = Path(__file__).resolve().parents[3] / "shared" / "data" / "discord-openapi.json"
COMPONENTS_V2 = 1 << 15
CALLBACKS = {
    4: "CreateMessageInteractionCallbackRequest",
    5: "CreateMessageInteractionCallbackRequest",
    6: "UpdateMessageInteractionCallbackRequest",
    7: "UpdateMessageInteractionCallbackRequest",
    8: "ApplicationCommandAutocompleteCallbackRequest",
    9: "ModalInteractionCallbackRequest",
}


def walk(node):
    """Every object in a request body or a component tree."""
    stack = [node]
    while stack:
        node = stack.pop()
        if type(node) is dict:
            yield node
            stack += [each for each in reversed(node.values()) if type(each) in (dict, list)]
        elif isinstance(node, list):
            stack += reversed(node)


def check_limits(request):
    body = request.json.get("data", request.json) if isinstance(request.json, dict) else None
    if not body:
        return
    parts = list(walk(body.get("components", [])))
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    assert sum("type" in part for part in parts) <= 40
    assert all(len(part.get("options", [])) <= 25 for part in parts)
    assert all(len(part["label"]) <= 80 for part in parts if part.get("label") and "style" in part)
    assert all(len(part.get("label") or "") <= 100 for part in parts)
    assert all(len(part.get("placeholder") or "") <= 150 for part in parts)
    titles = [body.get("title", ""), *(part["label"] for part in parts if part.get("type") == 18)]
    assert all(len(title) <= 45 for title in titles)
    assert len(ids) == len(set(ids))
    assert all(len(each) <= 100 for each in ids)
    assert sum(len(part.get("content", "")) for part in parts) <= 4000
    assert len(body.get("content") or "") <= 2000
    assert len(body.get("choices", [])) <= 25
    described = [*parts, *body.get("attachments", [])]
    assert all(len(part.get("description") or "") <= 1024 for part in described)
    referenced = {part["url"] for part in parts if part.get("url", "").startswith("attachment:")}
    uploaded = {f"attachment://{each['filename']}" for each in body.get("attachments", [])}
    # A plain message shows its files by itself.
    assert referenced == uploaded or (body.get("content") and not referenced)
    if "components" in body and "custom_id" not in body:
        assert body["allowed_mentions"]["parse"] == []
    mentions = body.get("allowed_mentions", {})
    for user in [*mentions.get("users", ()), *mentions.get("roles", ())]:
        assert not body.get("flags", 0) & COMPONENTS_V2, "a phone would show a blank notification"
        assert str(user) in body["content"], "only a mention notifies"


def check_schemas(requests):
    """Without the description nothing is checked, which the run's summary says."""
    if DESCRIPTION.exists():
        for request in requests:
            if request.json:
                check_schema(request)


@cache
def _description():
    return json.loads(DESCRIPTION.read_text())


def _may_fit(branch, instance):
    """False only where the branch's constant, or its `type` field, rules the instance out."""
    if "$ref" in branch:
        branch = _description()["components"]["schemas"][branch["$ref"].split("/")[-1]]
    if "const" in branch:
        return branch["const"] == instance
    kinds = branch.get("properties", {}).get("type", {}).get("enum")
    return not (kinds and isinstance(instance, dict)) or instance.get("type", kinds[0]) in kinds


def _one_of(validator, branches, instance, schema):
    """jsonschema would check a whole container against every other kind of component too."""
    possible = [branch for branch in branches if _may_fit(branch, instance)] or branches
    return Draft202012Validator.VALIDATORS["oneOf"](validator, possible, instance, schema)


@cache
def _validator(pointer):
    quick = validators.extend(Draft202012Validator, {"oneOf": _one_of})
    return quick({**_description(), "$ref": pointer})


def check_schema(request):
    body = copy.deepcopy(request.json)
    for part in walk(body):
        if "filename" in part:
            part["id"] = str(part["id"])  # discord.py sends a number, which Discord accepts.
    if request.path.endswith("/callback"):
        pointer = f"#/components/schemas/{CALLBACKS[body['type']]}"
    else:
        paths = sorted(_description()["paths"], key=lambda path: path.count("{"))
        path = next(p for p in paths if re.fullmatch(re.sub(r"{\w+}", "[^/]+", p), request.path))
        operation = f"{path.replace('/', '~1')}/{request.method.lower()}"
        pointer = f"#/paths/{operation}/requestBody/content/application~1json/schema"
    _validator(pointer).validate(body)
