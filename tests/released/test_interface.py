"""Programs written against a release must keep working, so no line of interface.txt may go.

After adding to the interface, run this file to list the additions there.
"""

import dataclasses
import inspect
from pathlib import Path

from typer.main import get_command

import doublecross
from doublecross.cli.main import app
from doublecross.integrations import openspiel, pettingzoo
from doublecross.service.app import create_app
from doublecross.service.context import Service, Settings
from doublecross.service.database import Database
from doublecross.service.problems import STATUS_OF

LISTING = Path(__file__).with_name("interface.txt")


def signature_of(function):
    signature = inspect.signature(function)
    bare = [
        p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"
    ]
    return inspect.Signature(bare)


def python_names():
    for module in (doublecross, openspiel, pettingzoo):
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
                environment = [f"${parameter.envvar}"] if parameter.envvar else []
                yield " ".join(filter(None, ["doublecross", name, flag, *environment]))


def routes():
    description = create_app(Service(Database("never-opened.db"), Settings())).openapi()
    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            yield f"{method.upper()} {path}"
            for parameter in operation.get("parameters", ()):
                if parameter["in"] != "path":
                    yield f"{method.upper()} {path} {parameter['in']} {parameter['name']}"
    for name, schema in description["components"]["schemas"].items():
        fields = schema.get("properties", ())
        yield f"body {name}: " + " ".join(
            f + "!" * (f in schema.get("required", ())) for f in fields
        )
    yield from (f"problem {code} {status}" for code, status in STATUS_OF.items())


def interface():
    return sorted({*python_names(), *flags(), *routes()})


def test_the_interface_is_as_listed():
    assert interface() == LISTING.read_text().splitlines()


if __name__ == "__main__":
    LISTING.write_text("\n".join(interface()) + "\n")
