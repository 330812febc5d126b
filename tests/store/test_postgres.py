"""A world in PostgreSQL has the history that it would have in a file, and outlives its server."""

import json
import socket
import subprocess
import time
from datetime import timedelta

import pytest
from database import PASSWORD
from fastapi.testclient import TestClient
from sqlalchemy import select
from stories import FIRE, TOWNSFOLK, Scripted, command, faithful, history, rows
from typer.testing import CliRunner

from townsfolk import InputError, StoppedError, Town
from townsfolk.cli.app import app
from townsfolk.server.routes import viewer_app
from townsfolk.server.visit import Visit
from townsfolk.store import calls, file, tables
from townsfolk.store.address import locate

pytestmark = pytest.mark.postgres
SECRET = PASSWORD[:6]


def contents(town):
    """Every row of every table of history, with its id and its vector."""
    with file.reading(town.path) as connection:
        return {"calls": list(calls.read(connection))} | {
            table.name: connection.execute(select(table).order_by(*table.primary_key)).all()
            for table in tables.metadata.sorted_tables
            if table not in (tables.parent, tables.calls)
        }


def turn_over(postgres, town):
    """Put each table's rows on disk last first, which no reader may notice."""
    for table in tables.metadata.sorted_tables:
        name = f'"{town.path.name}"."{table.name}"'
        postgres.execute(
            f"CREATE TEMP TABLE turned AS SELECT * FROM {name} ORDER BY ctid DESC; "
            f"TRUNCATE {name}; INSERT INTO {name} SELECT * FROM turned"
        )


def test_one_seed_gives_one_history_and_the_same_findings_in_both_stores(postgres, found):
    towns = found("world.db", FIRE), found(postgres.address(), FIRE)
    for town in towns:
        town.run("310m", model=faithful())
        town.whisper("Bram", "A zeppelin has landed behind the Mill.", model=faithful())
    turn_over(postgres, towns[1])
    for town in towns:
        town.run("14h", model=faithful())
    turn_over(postgres, towns[1])

    def findings(town):
        page = TestClient(viewer_app(Visit(town)))
        documents = "stretches/1 chronicle topics bill residents/1/stream residents/0/days/0"
        return json.dumps(
            [
                *(history(town), town.stats(), town.recall("Bram", "the urn")),
                *(town.trace("zeppelin"), town.why("Asha", "11:30")),
                town.evaluate(sample=1, model=faithful()),
                *(page.get(f"/viewer/{name}.json").json() for name in documents.split()),
            ],
            default=str,
        )

    assert contents(towns[0]) == contents(towns[1]) and rows(towns[1], "utterances")
    assert findings(towns[0]) == findings(towns[1])


def test_a_world_is_copied_there_and_back_and_goes_on_in_each_place(postgres, make):
    home = make(FIRE)
    home.run("4h")
    away = home.fork(postgres.address())
    assert contents(away) == contents(home)
    away.run("6h")
    back = away.fork(postgres.address()).fork("back.db")
    for town in (home, back):
        town.run("8h")
    assert contents(back) == contents(home)


def test_vectors_are_pgvectors_and_dropping_a_world_harms_no_other(postgres, found):
    postgres.execute("CREATE DATABASE fresh")
    first, second = (found(postgres.address(database="fresh")) for _ in range(2))
    with file.writing(first.path) as connection:
        connection.exec_driver_sql(f'DROP SCHEMA "{first.path.name}" CASCADE')
        connection.commit()
    nearest = (
        "SELECT b.id FROM memories a, memories b WHERE a.id = 3 "
        "ORDER BY public.cosine_distance(a.vector, b.vector), b.id DESC LIMIT 1"
    )
    with file.reading(second.path) as connection:
        assert connection.exec_driver_sql(nearest).scalar() == 3


def test_every_command_takes_an_address_and_none_shows_its_password(postgres, write, tmp_path):
    world, dummy = postgres.address(), ("--model", "dummy")
    write("- Are you well?", "questions.yaml")
    write("residents: [{name: Dora Pike, age: 20, persona: A potter.}]", "more.yaml")
    shown = ""
    for arguments in (
        ("run", str(write()), "--world", world, "--for", "1h", "--no-viewer", *dummy),
        ("add", world, "more.yaml"),
        ("run", world, "--for", "2h", "--no-viewer"),
        ("announce", world, "The well is dry."),
        ("interview", world, "Dora", "Are you well?", "--remember"),
        ("survey", world, "questions.yaml"),
        ("export", world, "events"),
        ("report", world, "--out", "report.html"),
        ("view", world, "--export", "replay"),
        ("fork", world, "copy.db"),
        ("fork", "copy.db", postgres.address()),
    ):
        done = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert done.exit_code == 0, done.output
        shown += done.output
    written = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert f"{locate(world)} is now at 2026-03-02T08:00" in shown and SECRET not in shown
    assert [path for path in written if SECRET.encode() in bytes(path) + path.read_bytes()] == []


def test_a_survey_pays_for_no_answer_twice_and_the_password_may_be_in_the_environment(
    postgres, found, write, monkeypatch
):
    town, questions = found(postgres.address()), write("- Are you well?", "questions.yaml")
    answers = town.survey(questions, model=(first := Scripted()))
    monkeypatch.setenv("PGPASSWORD", PASSWORD)
    assert Town(str(town.path)).survey(questions, model=(second := Scripted())) == answers
    assert first.prompts and not second.prompts


def test_a_crash_of_the_server_costs_no_answer_that_had_been_recorded(postgres, found, make):
    whole, town = make(FIRE), found(postgres.address(), FIRE)
    whole.run("8h", model=(all_of_it := Scripted()))

    class Crashing(Scripted):
        async def answer(self, prompt, seed):
            if len(self.prompts) == 30:
                postgres.stop("immediate")
                postgres.start()
            return await super().answer(prompt, seed)

    with pytest.raises(StoppedError, match="What was saved is whole"):
        town.run("8h", model=Crashing())
    town.run("8h", model=(the_rest := Scripted()))

    assert contents(town) == contents(whole)
    assert len(the_rest.prompts) == len(all_of_it.prompts) - 30


def test_a_restart_stops_the_command_with_one_message_and_it_resumes(postgres, found, make):
    address, whole = postgres.address(), make(FIRE)
    town = found(address, FIRE)
    start, arguments = town.time, [*TOWNSFOLK, "run", address, "--for", "300d", "--no-viewer"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as run:
        while town.time == start and run.poll() is None:
            time.sleep(0.05)
        postgres.stop()
        postgres.start()
        said = run.communicate()[1]

    assert run.returncode == 3 and "Traceback" not in said and SECRET not in said
    assert said.splitlines()[-1].endswith("run the same command again.")
    end = town.time - start + timedelta(days=1)
    for each in (town, whole):
        each.run(end)
    assert contents(town) == contents(whole)


def test_a_writer_that_lost_its_session_does_not_go_on_without_its_lock(postgres, found):
    world = found(postgres.address()).path
    with pytest.raises(StoppedError), file.writing(world) as connection:
        backend = connection.exec_driver_sql("SELECT pg_backend_pid()").scalar()
        postgres.execute(f"SELECT pg_terminate_backend({backend}, 5000)")
        with pytest.raises(StoppedError), file.explained(world):
            connection.execute(select(tables.world))
        connection.rollback()
        connection.execute(tables.world.update().values(seed=9))
        connection.commit()
    assert Town(world).stats()["seed"] == 0


def test_a_server_that_does_not_answer_gets_one_line_and_status_2():
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        done = command("stats", f"postgresql://me:{SECRET}@127.0.0.1:{ours.getsockname()[1]}/t")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "cannot connect" in done.stderr and SECRET not in done.stderr


@pytest.mark.parametrize(
    ("login", "more", "said"),
    [
        ({"password": f"{SECRET}-wrong"}, "", "password authentication failed"),
        ({"database": "nowhere"}, "", 'database "nowhere" does not exist'),
        ({}, "&shema=typo", "does not understand"),
    ],
)
def test_a_refused_connection_says_why(postgres, login, more, said):
    with pytest.raises(InputError, match=said) as refusal:
        Town(postgres.address(**login) + more)
    assert SECRET not in str(refusal.value)


def test_somebody_elses_schema_is_no_world_and_is_untouched(postgres, found):
    postgres.execute("CREATE SCHEMA shop CREATE TABLE world (x int)")
    with pytest.raises(InputError, match="not a Townsfolk world"):
        Town(f"{postgres.url()}?schema=shop")
    with pytest.raises(InputError, match="never overwrites"):
        found(f"{postgres.url()}?schema=shop")
    assert postgres.execute("SELECT count(*) FROM pg_tables WHERE schemaname = 'shop'") == [(1,)]


def test_an_ordinary_user_needs_only_pgvector_and_an_empty_schema(postgres, found):
    postgres.execute(f"CREATE USER clerk PASSWORD '{PASSWORD}'")
    postgres.execute("CREATE DATABASE plain")
    with pytest.raises(InputError, match=r"lacks pgvector.*CREATE EXTENSION vector"):
        found(postgres.address(user="clerk", database="plain"))
    forbidden = found(postgres.address()).path.name
    with pytest.raises(InputError, match="Check the permissions"):
        Town(f"{postgres.url('clerk')}?schema={forbidden}")
    with pytest.raises(InputError, match="Check the permissions"):
        found(postgres.url("clerk"))

    postgres.execute("CREATE SCHEMA townsfolk AUTHORIZATION clerk")
    found(postgres.url("clerk")).run("1h")
    assert Town(f"{postgres.url()}?schema=townsfolk").time.hour == 7
