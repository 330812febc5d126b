"""Writes docs/reference from the program itself: `python scripts/reference.py [FOLDER]`."""

from __future__ import annotations

import inspect
import subprocess
import sys
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel, PlainValidator
from pydantic.fields import FieldInfo

from townsfolk import Client, Experiment, Report, Town, serve
from townsfolk.experiment import design, factors, game_measures, interventions, measures
from townsfolk.scenario.schema import ScenarioSpec
from townsfolk.server.api import answers, asks, reports, saves
from townsfolk.server.api.routes import api_app
from townsfolk.study.questions import Question
from townsfolk.study.session import Session

Model = type[BaseModel]
NOTE = "`scripts/reference.py` writes this page from the program."
_TYPES = {
    str: "Text.",
    int: "A whole number.",
    float: "A number.",
    bool: "True or false.",
    list: "A list.",
    dict: "A mapping.",
    datetime: "A time.",
}


def models_in(annotation: Any) -> Iterator[Model]:
    if inspect.isclass(annotation) and issubclass(annotation, BaseModel):
        yield annotation
    for part in get_args(annotation):
        yield from models_in(part)


def title_of(model: Model) -> str:
    return model.__name__.removesuffix("Spec")


def link(title: str, words: str = "") -> str:
    return f"[{words or title}](#{title.lower().replace(' ', '-')})"


def bare(annotation: Any) -> tuple[Any, list[Any]]:
    """What a value is when it is given, and the rules that it must meet."""
    origin, parts = get_origin(annotation), [p for p in get_args(annotation) if p is not NoneType]
    if origin is Annotated or (origin in (Union, UnionType) and len(parts) == 1):
        kind, rules = bare(parts[0])
        return kind, rules + [r for part in parts[1:] for r in getattr(part, "metadata", [part])]
    return origin or annotation, []


def meaning(field: FieldInfo, titles: dict[Model, str], typed: bool) -> str:
    (kind, rules), words = bare(field.annotation), " ".join((field.description or "").split())
    rules += field.metadata
    parsed = any(isinstance(rule, PlainValidator) for rule in rules)
    said = [_TYPES.get(str if parsed else kind, "") * typed, words]
    if kind is Literal and not words:
        said.append(" or ".join(f"`{one}`" for one in get_args(field.annotation)) + ".")
    for inner in models_in(field.annotation):
        said.append(f"See {link(titles.get(inner, title_of(inner)))}.")
    longest, least, most = (
        next((getattr(rule, bound) for rule in rules if hasattr(rule, bound)), None)
        for bound in ("max_length", "ge", "le")
    )
    if longest:
        said.append(f"At most {longest:,} {'characters' if kind is str else 'entries'}.")
    if most and f"to {most}" not in words:
        said.append(f"At most {most:,}." if least is None else f"From {least:,} to {most:,}.")
    if isinstance(field.default, int | float | str) and field.default != "":
        said += [] if "default" in words else [f"By default, `{str(field.default).lower()}`."]
    return " ".join(filter(None, said)).replace("|", r"\|")


def described(titles: dict[Model, str], typed: bool = False) -> Iterator[str]:
    """A section for each of these, and then for each that they hold."""
    queue = list(titles)
    for model in queue:
        yield f"## {titles.get(model, title_of(model))}"
        yield inspect.cleandoc(model.__doc__ or "")
        rows = ["| Key | Meaning |", "| --- | --- |"]
        for name, field in model.model_fields.items():
            queue += [inner for inner in models_in(field.annotation) if inner not in queue]
            implied = issubclass(model, answers.Answer) or (model, name) == (Question, "type")
            needed = " (required)" * (field.is_required() and not implied)
            rows.append(f"| `{field.alias or name}`{needed} | {meaning(field, titles, typed)} |")
        yield "\n".join(rows)


def experiment_page() -> Iterator[str]:
    parts = design.ExperimentSpec, design.ConditionSpec, factors.FactorSpec, factors.LevelSpec
    titles: dict[Model, str] = {Question: "Question"}
    titles |= {part: title_of(part) for part in parts}
    titles |= {kind: f"Intervention {key}" for key, kind in interventions.KINDS.items()}
    titles[design.SurveySpec] = "Measure survey"
    for kinds in measures.KINDS, game_measures.KINDS:
        titles |= {kind: f"Measure {key}" for key, kind in kinds.items()}
    yield "[Surveys](../studies.md) and [Experiments](../experiments.md) have examples."
    yield from described(titles)


def body(route: dict[str, Any]) -> str:
    if "requestBody" not in route:
        return ""
    schema = route["requestBody"]["content"]["application/json"]["schema"]
    if "$ref" in schema:
        return link(schema["$ref"].rpartition("/")[2])
    sort = "Report" if route["operationId"] == "report" else "Intent"
    return ", ".join(link(f"{sort} {kind}", kind) for kind in schema["discriminator"]["mapping"])


def api_page() -> Iterator[str]:
    app = api_app(None, "")  # type: ignore[arg-type]
    yield (
        f"{app.description} Times are game time, without a zone. A bad request gets a status "
        'from 400 to 503, and `{"error": ...}`.'
    )
    rows = ["| Route | What it does | Its body | Its answer |", "| --- | --- | --- | --- |"]
    titles: dict[Model, str] = {m: m.__name__ for m in (asks.Join, saves.SetClock, saves.NewSave)}
    for sort, union in ("Intent", asks.Intent), ("Report", reports.Report):
        for model in models_in(union):
            titles[model] = f"{sort} {get_args(model.model_fields['kind'].annotation)[0]}"
    for path, methods in app.openapi()["paths"].items():
        for method, route in methods.items():
            schema = route["responses"]["200"]["content"]["application/json"]["schema"]
            name = schema["$ref"].rpartition("/")[2]
            titles[getattr(answers, name, None) or getattr(saves, name)] = name
            cells = f"`{method.upper()} {path}`", route["description"], body(route), link(name)
            rows.append(f"| {' | '.join(cells)} |")
    yield "\n".join(rows)
    yield from described(titles, typed=True)


def call(name: str, function: Any) -> str:
    shown = []
    for one in inspect.signature(function).parameters.values():
        default = ... if inspect.isfunction(one.default) else one.default
        if one.name != "self":
            shown.append(one.replace(annotation=one.empty, default=default))
    return f"`{name}{inspect.Signature(shown)}`".replace("Ellipsis", "...")


def python_page() -> Iterator[str]:
    """Only a member with a docstring is public."""
    yield (
        "Import these from `townsfolk`. Every module beneath it is private. Each command's "
        "`--json` prints what its method returns. Errors are `TownsfolkError`, of which "
        "`InputError` and `StoppedError` are exit statuses 2 and 3. "
        "[Your own parts](../extending.md) has the remaining names."
    )
    for kind in Town, Session, Experiment, Report, Client:
        yield from (f"## {kind.__name__}", inspect.getdoc(kind) or "")
        if kind is not Session:
            yield call(kind.__name__, kind.__init__)
            yield inspect.cleandoc(kind.__init__.__doc__ or "")
        for name in (name for name in vars(kind) if not name.startswith("_")):
            if text := inspect.getdoc(member := getattr(kind, name)):
                yield f"### {kind.__name__}.{name}"
                yield from (call(name, member) if callable(member) else "", text)
    yield from ("## serve", call("serve", serve), inspect.getdoc(serve) or "")


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    pages = {
        "scenario": ("Scenario keys", described({ScenarioSpec: "Scenario"})),
        "study": ("Keys of questions and experiments", experiment_page()),
        "api": ("The game API", api_page()),
        "python": ("Python reference", python_page()),
    }
    for name, (title, parts) in pages.items():
        text = "\n\n".join(filter(None, [f"# {title}", NOTE, *parts]))
        (folder / f"{name}.md").write_bytes(f"{text}\n".encode())
    typer = [sys.executable, "-m", "typer", "townsfolk.cli.app", "utils", "docs", "--name"]
    options = ["townsfolk", "--title", "Command reference", "--output", str(folder / "cli.md")]
    subprocess.run([*typer, *options], check=True, stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "docs/reference")
