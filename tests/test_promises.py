"""The two promises to users.

1. A program that follows the released user docs keeps working. It is broken only where users gain,
   with the upgrade step in CHANGELOG.md. Everything else changes freely.
2. A world saved by a release opens, whole, in every later release, unchanged or through tested
   migrations.
"""

import gzip
import json
import shutil
from pathlib import Path

import pytest
from stories import command, history
from surface import ROOT, SNAPSHOT, name_in, surface

from townsfolk import Town

RELEASED = sorted((Path(__file__).parent / "released").glob("*.db.gz"))


def test_what_the_released_docs_show_is_still_there_or_has_an_upgrade_step():
    gone = set(SNAPSHOT.read_text(encoding="utf-8").splitlines()) - set(surface())
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    steps = changelog.partition("### Upgrading")[2].partition("\n#")[0]
    assert steps and not [line for line in gone if f"`{name_in(line)}`" not in steps]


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
