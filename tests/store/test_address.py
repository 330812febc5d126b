"""Reading a world's address needs no database, and gives no password away."""

import subprocess
import sys
from pathlib import Path

import pytest
from stories import command

from townsfolk import Experiment, InputError
from townsfolk.store.address import locate


@pytest.mark.parametrize(
    ("given", "shown", "password"),
    [
        ("postgresql://db/towns", "postgresql://db/towns?schema=townsfolk", None),
        ("postgres://me:a%2Fb@db:6543/t?schema=X", "postgresql://me@db:6543/t?schema=X", "a/b"),
        ("postgresql://me:a@b#c@[::1]/t?schema=x", "postgresql://me@[::1]/t?schema=x", "a@b#c"),
        (
            "postgresql+psycopg:///t?schema=x&password=a+b&host=/run/pg",
            "postgresql:///t?host=/run/pg&schema=x",
            "a+b",
        ),
    ],
)
def test_an_address_is_shown_without_its_password_and_still_names_the_world(given, shown, password):
    world = locate(given)
    assert (str(world), dict(world.secrets).get("password")) == (shown, password)
    assert locate(shown) == world and str(password) not in repr(world)


@pytest.mark.parametrize(
    "given",
    [
        "postgresql://me:hunter2/x@db/towns",
        "postgresql://me:hunter2?x@db/towns",
        "postgresql://me:hunter2",
        "postgresql://me:hunter2@db/towns?schema=a;b",
        "postgresql://me:hunter2@db/towns?schema=",
        "mysql://me:hunter2@db/towns",
        Path("postgresql://me:hunter2@db/towns"),
    ],
)
def test_a_mistyped_address_is_refused_and_not_repeated(given):
    with pytest.raises(InputError) as refusal:
        locate(given)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("given", ["postgres.db", "postgresql/town.db", "C://towns/a.db"])
def test_a_file_is_a_file_whatever_its_name(given):
    assert locate(given) == Path(given)


@pytest.mark.parametrize("words", [("stats", "world.db"), ("check",), ("experiment",)])
def test_an_address_in_the_wrong_place_is_not_repeated(make, words):
    make()
    done = command(*words, "postgresql://me:hunter2@db/towns?schema=a")
    assert done.returncode == 2 and "postgresql://…" in done.stderr and "hunter2" not in done.stderr


def test_an_experiments_file_cannot_choose_a_server(write):
    design = "world: postgresql://me:hunter2@db/towns\nconditions: [{name: A}]\n"
    with pytest.raises(InputError, match="`world:` names a file") as refusal:
        Experiment(write(f"{design}measures: [{{network: talked}}]", "a.yaml"), model="dummy")
    assert "hunter2" not in str(refusal.value)


def test_without_the_extra_a_file_works_and_an_address_says_what_to_install(write):
    def run(world):
        bare = "import sys; sys.modules.update(psycopg=None, pgvector=None); import runpy; "
        main = f"{bare}runpy.run_module('townsfolk', run_name='__main__')"
        arguments = ["run", write(), "--world", world, "--for", "1h", "--model", "dummy"]
        words = [sys.executable, "-c", main, *arguments, "--no-viewer"]
        return subprocess.run(words, capture_output=True, text=True)

    assert run("world.db").returncode == 0
    refused = run("postgresql://127.0.0.1/towns")
    assert refused.returncode == 2 and "townsfolk[postgres]" in refused.stderr
