"""The names, flags, routes and fields that the user docs show. Run it at a release."""

import dataclasses
import inspect
import json
import re
from pathlib import Path

import typer.main

import townsfolk
from townsfolk.cli.app import app
from townsfolk.scenario.json_schema import SCHEMA_FILE
from townsfolk.server.api.routes import api_app
from townsfolk.store.records import FIELDS
from townsfolk.town import Embedding, Models

ROOT = Path(__file__).parents[1]
SNAPSHOT = ROOT / "tests/released/surface.txt"


def python_names():
    for name in townsfolk.__all__:
        kind = getattr(townsfolk, name)
        yield f"python {name}"
        fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
        yield from (f"python {name}.{field.name}" for field in fields)
        for member in (m for m in vars(kind) if m == "__init__" or not m.startswith("_")):
            yield f"python {name}.{member}"
            if inspect.isroutine(method := getattr(kind, member)) and callable(method):
                yield from (f"python {name}.{member}({one})" for one in arguments(method))


def arguments(method):
    given = [p for p in inspect.signature(method).parameters.values() if p.name != "self"]
    for position, one in enumerate(given):
        if one.kind is one.VAR_KEYWORD and "Unpack" in str(one.annotation):
            keys = Models if "Models" in str(one.annotation) else Embedding
            yield from (f"{key}=" for key in keys.__annotations__)
        else:
            place = "" if one.kind is one.KEYWORD_ONLY else f"{position}: "
            yield place + one.name + "=" * (one.default is not one.empty)


def flags():
    for name, command in typer.main.get_command(app).commands.items():
        for position, one in enumerate(command.params):
            named = [flag for flag in one.opts if flag.startswith("-")]
            yield from (f"command {name} {x}" for x in named or [f"{position}: {one.name}"])


def routes():
    document = api_app(None, "key").openapi()
    for path, methods in document["paths"].items():
        for method, about in methods.items():
            yield f"route {method.upper()} {path}"
            yield from (
                f"route {method.upper()} {path} {p['name']}" for p in about.get("parameters", ())
            )
    yield from keys("api", document["components"]["schemas"])


def keys(sort, schemas):
    for name, schema in schemas.items():
        yield from (f"{sort} {name}.{key}" for key in schema.get("properties", ()))


def surface():
    schema = json.loads(SCHEMA_FILE.read_text(encoding="utf-8"))
    scenario = keys("scenario", schema["$defs"] | {"": schema})
    exports = (f"export {table}.{field}" for table, some in FIELDS.items() for field in some)
    return sorted({*python_names(), *flags(), *routes(), *scenario, *exports})


def name_in(line):
    """What a user would type: `top` for `python Town.recall(3: top=)`."""
    return re.findall(r"[\w/{}-]+", line)[-1]


def shows(text, line):
    return re.search(rf"(?<![\w-]){re.escape(name_in(line))}(?![\w-])", text) is not None


if __name__ == "__main__":
    pages = [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/*.py")]
    docs = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    # Arguments are given by position too, and the served API documents itself.
    kept = (x for x in surface() if shows(docs, x) or re.search(r"\d: |^api |^route |__init__$", x))
    SNAPSHOT.write_bytes("".join(f"{line}\n" for line in kept).encode())
