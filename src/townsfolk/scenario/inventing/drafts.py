"""A sentence and a model's name in, a scenario's files out."""

from __future__ import annotations

import asyncio
from collections.abc import Callable

from townsfolk.errors import InputError
from townsfolk.models.choose import DEFAULT_MODEL
from townsfolk.models.roster import Choice, Roster
from townsfolk.scenario.files import tidy
from townsfolk.scenario.inventing.inventor import Inventor
from townsfolk.scenario.writing import Files, town_file

MOST_RESIDENTS, LONGEST_SETTING = 100, 500


def invented(
    about: str, count: int, choice: Choice, seed: int, notify: Callable[[str], None]
) -> Files:
    about = tidy(about)
    if not 0 < len(about) <= LONGEST_SETTING:
        raise InputError(f"--about needs a sentence or two, of up to {LONGEST_SETTING} characters.")
    if not 1 <= count <= MOST_RESIDENTS:
        raise InputError(f"--residents must be from 1 to {MOST_RESIDENTS}. For more, use a table.")
    roster = Roster(choice, DEFAULT_MODEL, "dummy", {})
    caveat = ", whose words are meaningless" if roster.default == "dummy" else ""

    async def write() -> Files:
        try:
            town = await Inventor(roster.model(roster.default), about, seed, notify).town(count)
        finally:
            await roster.close()
        return town_file(town, f"Fiction, written by the model {roster.default}{caveat}.")

    return asyncio.run(write())
