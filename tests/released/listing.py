"""The public interface as it stands, a promise a line."""

import dataclasses
import inspect
import json
from enum import Enum

from typer.main import get_command

import doublecross
from doublecross.cli.main import app
from doublecross.integrations import batch, openspiel, pettingzoo
from doublecross.service.http.app import create_app
from doublecross.service.http.problems import STATUS_OF
from doublecross.service.running import Service, Settings
from doublecross.service.storage.database import Database

_PROSE = ("title", "description", "examples")


def interface():
    description = create_app(Service(Database("never-opened.db"), Settings())).openapi()
    problems = (f"problem {code} {status}" for code, status in STATUS_OF.items())
    return {*python_names(), *flags(), *routes(description), *problems}


def signature_of(function):
    def bare(parameter):
        default = parameter.default
        default = default.value if isinstance(default, Enum) else default
        return parameter.replace(annotation=parameter.empty, default=default)

    parameters = inspect.signature(function).parameters.values()
    return inspect.Signature([bare(p) for p in parameters if p.name != "self"])


def python_names():
    for module in (doublecross, batch, openspiel, pettingzoo):
        for name in module.__all__:
            item, path = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isclass(item) and issubclass(item, Exception):
                yield f"{path} is a ValueError: {issubclass(item, ValueError)}"
                continue
            yield f"{path}{signature_of(item)}"
            ours = [
                kind for kind in getattr(item, "__mro__", ()) if "doublecross" in kind.__module__
            ]
            fields = item.__dataclass_fields__ if dataclasses.is_dataclass(item) else ()
            for member in {*fields, *(member for kind in ours for member in vars(kind))}:
                value = getattr(item, member, None)
                if not member.startswith("_"):
                    yield f"{path}.{member}{signature_of(value) if callable(value) else ''}"


def flags():
    root = get_command(app)
    for name, command in {"": root, **root.commands}.items():
        for parameter in command.params:
            for flag in parameter.opts + parameter.secondary_opts:
                words = " ".join(filter(None, ["doublecross", name, flag]))
                yield words
                if parameter.envvar:
                    yield f"{words} ${parameter.envvar}"


def routes(description):
    schemas = description["components"]["schemas"]
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path}"
            given = {f"{p['in']}.{p['name']}": p for p in operation.get("parameters", ())}
            required = [name for name, parameter in given.items() if parameter["required"]]
            body = operation.get("requestBody", {})
            required += ["body"] if body.get("required") else []
            yield f"request {route} requires {json.dumps(required)}"
            for name, parameter in given.items():
                field = f"{route} {name}"
                yield from _field("request", field, name in required, parameter["schema"], schemas)
            yield from _content("request", f"{route} takes", body, schemas)
            for status, answer in operation["responses"].items():
                yield f"{route} answers {status}"
                yield from _content("answer", f"{route} answers {status}", answer, schemas)


def _content(side, lead, body, schemas):
    for media_type, content in body.get("content", {}).items():
        yield f"{lead} {media_type}"
        schema = content.get("schema", {})
        for choice in schema.get("anyOf", [schema]):
            if name := choice.get("$ref", "").rpartition("/")[2]:
                yield f"{lead} {media_type} {name}"
                yield from _body(side, name, schemas)


def _body(side, name, schemas):
    required = schemas[name].get("required", [])
    if side == "request":
        yield f"request {name} requires {json.dumps(required)}"
    for field, schema in schemas[name]["properties"].items():
        yield from _field(side, f"{name}.{field}", field in required, schema, schemas, name)


def _field(side, field, is_required, schema, schemas, within=None):
    nested = set()

    def plain(part):
        """Without prose, and with only the bodies left as names."""
        if isinstance(part, list):
            return [plain(item) for item in part]
        if not isinstance(part, dict):
            return part
        part = {key: plain(value) for key, value in part.items() if key not in _PROSE}
        if name := part.pop("$ref", "").rpartition("/")[2]:
            if "properties" not in schemas[name]:
                return plain(schemas[name]) | part
            nested.add(name)
            part["body"] = name
        return part

    need = "required" if is_required else "optional"
    yield f"{side} {field} {need} {json.dumps(plain(schema), sort_keys=True)}"
    for name in nested - {within}:
        yield from _body(side, name, schemas)
