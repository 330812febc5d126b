"""What was released keeps working: the public names, and the saved worlds."""

import gzip
import json
import shutil
from pathlib import Path

import pytest
from stories import command, history
from surface import SNAPSHOT, surface

from townsfolk import Town

RELEASED = sorted((Path(__file__).parent / "released").glob("*.db.gz"))


def test_no_public_name_flag_or_route_comes_or_goes_unnoticed():
    promised, now = set(SNAPSHOT.read_text(encoding="utf-8").splitlines()), set(surface())
    assert not promised - now, "these are promised to users"
    assert not now - promised, "if these are meant to be public for good, run tests/surface.py"


@pytest.mark.parametrize("saved", RELEASED, ids=lambda path: path.name)
def test_a_released_world_opens_whole_and_goes_on(saved, tmp_path):
    with gzip.open(saved) as packed, (tmp_path / "old.db").open("wb") as unpacked:
        shutil.copyfileobj(packed, unpacked)
    exported = json.loads(
        gzip.decompress(saved.with_name(saved.name.replace(".db", ".json")).read_bytes())
    )
    town = Town(tmp_path / "old.db")
    for table, records in exported.items():
        now = list(town.export(table))
        assert [
            {key: new[key] for key in old} for old, new in zip(records, now, strict=True)
        ] == records
    before = town.time
    assert town.why("Sim", about="Pat")["regard"] < 0 and town.recall("Sim", "a promise")
    town.run("4d")
    town.advance("2d")
    after = history(town)
    for table in ("memories", "deeds", "utterances", "calls"):
        assert any(record["time"] > before.isoformat() for record in after[table])


def test_the_version_and_shell_completion():
    assert command("--version").stdout.startswith("townsfolk 0.")
    assert "--install-completion" in command("--help").stdout
