"""A single world's results, in the shape of an experiment that has one run."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from townsfolk.experiment.measures import Attendance, Measure, Network, Spread
from townsfolk.experiment.measuring import measured
from townsfolk.experiment.results import Bill, Results, Run
from townsfolk.models.roster import Choice
from townsfolk.store import file, history, records
from townsfolk.store.address import Address
from townsfolk.store.records import parent_of
from townsfolk.study import gatherings
from townsfolk.study.lens import Lens

_INPUTS = {
    "whisper": "Whisper to {resident}: “{text}”",
    "announcement": "Announce: “{text}”",
    "post_placed": "Post: “{text}”",
    "post_moderated": "Label or remove the posts that hold “{words}”",
    "game_begun": "Play {game}: “{text}”",
    "intervention": "{object} becomes “{state}”",
    "flag_set": "The flag {name} becomes {value}",
    "settings": "{text}",
    "meeting_called": "{text}",
}


def results_of(world: Address, topics: Iterable[str], choice: Choice) -> Results:
    """It asks no language model. Topics and gatherings default as they do for `evaluate`."""
    with file.reading(world) as connection:
        lens, stats = Lens(connection), records.stats(connection)
        header, hosted, parent = lens.header, gatherings.hosted(lens), parent_of(connection)
        inputs = [
            (event.time, _INPUTS[event.kind].format_map(event.fields))
            for event in history.events(connection, *_INPUTS)
        ]
    subjects = dict.fromkeys(list(topics) or lens.town.topics or hosted.values())
    measures: list[Measure] = [Spread.model_construct(spread=topic) for topic in subjects]
    measures += [
        Attendance.model_construct(attendance=held.place, at=held.start, until=held.end)
        for held in lens.town.gatherings or hosted
        if held.start < header.time
    ]
    measures += [Network(network="talked"), Network(network="acquainted")]
    findings = measured(world, measures, (), replace(choice, model="dummy"))
    origin = parent and f"Forked from {parent['world']} at {parent['time'][:16].replace('T', ' ')}."
    return Results(
        *(lens.town.name, origin or "", lens.town.name, header.residents),
        *(header.start, header.time, header.model, {world.name: inputs}),
        [Run(world.name, header.seed, world.name, "done", "", findings)],
        Bill.of(stats),
    )
