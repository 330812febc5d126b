"""`townsfolk new` and `townsfolk import`: write a scenario, and say what to do with it."""

from __future__ import annotations

from pathlib import Path

from townsfolk.cli.checking import headcount
from townsfolk.cli.printing import notice, printable, quoted
from townsfolk.errors import InputError, StoppedError
from townsfolk.models.roster import Choice
from townsfolk.scenario import writing

_USUAL_COUNT = 6


def write_new(
    folder: Path, about: str | None, count: int | None, seed: int | None, choice: Choice
) -> None:
    from townsfolk.scenario.inventing.drafts import invented

    writing.check_free(folder)
    if about is None:
        if count is not None or seed is not None:
            raise InputError(
                '--residents and --seed need a setting, such as --about "a mill town".'
            )
        _save(writing.starter(), folder)
        return
    try:
        files = invented(about, _USUAL_COUNT if count is None else count, choice, seed or 0, notice)
    except StoppedError as error:
        # A provider's refusal ends by saying how to go on with a world, and there is none here.
        cause = str(error).partition("The world is saved")[0].strip()
        raise StoppedError(f"{cause} Nothing was written.") from error
    _save(files, folder)


def write_imported(source: Path, folder: Path, history: Path | None, matrix: Path | None) -> None:
    from townsfolk.scenario.importing.drafts import imported

    writing.check_free(folder)
    _save(imported(source, history, matrix, notice), folder)


def _save(files: writing.Files, folder: Path) -> None:
    town = writing.save(files, folder, notice)
    print(printable(f"Wrote {folder / writing.TOWN_FILE}: {headcount(town)}."))
    notice(
        "To see it: townsfolk check {0}. To let it live: townsfolk run {0}".format(quoted(folder))
    )
