"""The API of one served town. Its clock all but stands still, and each test has its own player."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from games import A_LOAF, MARKET, eventually, heard, serving
from websockets.exceptions import ConnectionClosed

from townsfolk import Client, Town
from townsfolk.errors import InputError
from townsfolk.server.api.gate import LARGEST_BODY, MOST_LISTENING, PLAYER_RATE

INTENTS = "/v1/me/intents"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("market")
    (folder / "town.yaml").write_text(MARKET, encoding="utf-8")
    town = Town.create(folder / "world.db", folder / "town.yaml", model="dummy")
    town.advance("1h")
    with serving(town.path, folder, "--speed=0.01") as served:
        yield served


def test_a_player_talks_trades_leaves_and_comes_back_through_the_client(served):
    with served.game.join("robin", "Bakehouse") as me:
        [joan] = (person for person in me.look()["people"] if not person["player"])
        price, so_far = joan["sells"]["bread"]["price"], []
        reply = me.say("joan", "How much is your bread?", so_far.append)
        assert reply and so_far[-1] == reply
        assert me.trade("Joan", {"pence": price - 1}, {"bread": 1})["reason"] == "too_little"
        assert me.trade("Joan", {"pence": price}, {"bread": 1})["accepted"]
        assert me.give("Joan", {"pence": 3})["accepted"]
        assert me.look()["inventory"] == {"bread": 1, "pence": 100_000 - price - 3}
        with pytest.raises(InputError, match="Nobody called 'Osbert' is here"):
            me.say("Osbert", "Hello!")
        with pytest.raises(InputError, match="with their numbers"):
            me.give("Joan", "pence")
        assert me.leave()["accepted"] and me.give("Joan", {"pence": 1})["reason"] == "absent"
        with served.game.join("ROBIN") as again:
            assert again.look()["inventory"]["bread"] == 1
        assert me.look()["state"] == "here"
    with pytest.raises(InputError, match="too like a resident's name"):
        served.game.join("Joan")
    with pytest.raises(InputError, match="new each time it is served"):
        Client(served.game.address, "wrong").town()


def test_a_request_sent_many_times_at_once_trades_once(served):
    me, other = served.game.join("Echo", "Bakehouse"), served.game.join("Narcissus", "Bakehouse")
    with ThreadPoolExecutor(8) as threads:
        sent = threads.map(lambda _: served.post(INTENTS, me.token, A_LOAF, "one"), range(8))
        first, *repeats = (response.json() for response in sent)
    assert first["accepted"] and repeats == [first] * 7
    with served.socket(token=me.token) as socket:
        socket.send(json.dumps({"key": "one", "intent": A_LOAF}))
        assert heard(socket, "outcome")[-1] == {"kind": "outcome", "key": "one"} | first
    dearer = A_LOAF | {"give": {"pence": 10}}
    assert served.post(INTENTS, me.token, dearer, "one").status_code == 409
    assert me.look()["inventory"] == {"bread": 1, "pence": 100_000 - 9}
    assert served.post(INTENTS, other.token, dearer, "one").json()["accepted"]


def test_the_order_of_a_lot_does_not_make_it_another_request(served):
    me = served.game.join("Shuffler", "Bakehouse")
    lots = {"pence": 1, "bread": 1}, {"bread": 1, "pence": 1}
    first, second = (
        me.intend("promise", key="k", to="Joan", goods=g, due_in_hours=5) for g in lots
    )
    assert first == second and len(me.look()["owes"]) == 2


def test_a_players_token_acts_only_as_that_player_and_reads_no_mind(served):
    me, other = served.game.join("Snoop", "Bakehouse"), served.game.join("Quiet", "Bakehouse")
    other.say("Joan", "The password is swordfish.")
    other.give("Joan", {"pence": 1234})
    for path in ("/v1/residents/Joan", "/v1/players", "/v1/reports"):
        joining = {"name": "Quiet"} if "players" in path else {"kind": "whereabouts"}
        sent = (
            served.get(path, me.token) if "Joan" in path else served.post(path, me.token, joining)
        )
        assert sent.status_code == 403
    for path in ("/", "/viewer/residents/0/stream.json", "/viewer/chronicle.json"):
        cookie = {"Cookie": f"townsfolk_token={me.token}"}
        assert served.get(path, me.token, token=me.token).status_code == 401
        assert served.http.get(path, headers=cookie).status_code == 401
    assert served.get("/", "none", token=served.game.token).status_code == 200
    served.http.cookies.clear()
    assert served.post(INTENTS, me.token, {"kind": "leave", "name": "Quiet"}).status_code == 422
    assert served.post(INTENTS, served.game.token, {"kind": "leave"}).status_code == 403
    assert served.http.get("/v1/events").status_code == 401
    with served.socket(token=me.token, after=0) as socket:
        socket.send(
            json.dumps({"report": {"kind": "whereabouts", "who": "Quiet", "place": "Mill"}})
        )
        streamed = heard(socket, "error")
    mine = [*me.events(), *streamed]
    assert {event["kind"] for event in mine} == {"arrived", "deed", "ready", "error"}
    assert not any(secret in str([mine, me.look()]) for secret in ("1234", "bassoon", "swordfish"))
    assert "1234" in str(list(other.events())) and other.look()["place"] == "Bakehouse"


def test_events_are_read_from_a_cursor_and_a_poll_waits_for_the_next(served):
    me, other = served.game.join("Reader", "Green"), served.game.join("Writer", "Green")
    cursor = me.look()["cursor"]
    with ThreadPoolExecutor(1) as thread:
        poll = thread.submit(served.get, "/v1/events", me.token, after=cursor, wait=25)
        for word in ("one", "two", "three"):
            other.say("Reader", word)
        assert poll.result().json()["events"][0]["text"] == "one"
    one, *rest = me.events(cursor)
    assert [event["text"] for event in rest] == ["two", "three"]
    assert list(me.events(one["cursor"])) == rest and not list(me.events(rest[-1]["cursor"]))
    with served.socket(token=me.token, after=one["cursor"]) as socket:
        assert [heard(socket, "said")[-1] for _ in rest] == rest


def test_what_is_too_large_or_malformed_is_refused(served):
    me = served.game.join("Windbag", "Bakehouse")
    headers = {"Authorization": f"Bearer {me.token}", "Content-Type": "application/json"}
    say = {"kind": "say", "to": "Joan"}
    assert served.post(INTENTS, me.token, say | {"text": "a" * LARGEST_BODY}).status_code == 413
    unmeasured = iter([b" " * LARGEST_BODY, b'{"kind": "leave"}'])
    assert served.http.post(INTENTS, content=unmeasured, headers=headers).status_code == 413
    promise = {"kind": "promise", "to": "Joan", "goods": {"pence": 1}}
    for odd in (
        say | {"text": "a" * 301},
        say | {"text": "\0 \n"},
        say | {"text": "half a pair \ud83d"},
        promise | {"due_in_hours": float("nan")},
        promise | {"due_in_hours": 1, "goods": {"pence": -5}},
    ):
        response = served.http.post(INTENTS, content=json.dumps(odd), headers=headers)
        assert response.status_code == 422 and response.json()["error"]
    as_a_form = headers | {"Content-Type": "application/x-www-form-urlencoded"}
    for body, sent in (('{"kind": "leave"}', as_a_form), ("{kind: leave}", headers)):
        assert "valid JSON" in served.http.post(INTENTS, content=body, headers=sent).json()["error"]
    with served.socket(token=me.token) as socket, pytest.raises(ConnectionClosed, match="1009"):
        socket.send(" " * (LARGEST_BODY + 1))
        heard(socket, "error")
    with served.socket(token="wrong") as socket, pytest.raises(ConnectionClosed, match="1008"):
        heard(socket, "ready")
    assert me.look()["state"] == "here"


@pytest.mark.parametrize("message", [{"intent": {"kind": "enter"}}, "nonsense"])
def test_a_player_who_floods_is_held_back_and_nobody_else_is(served, message):
    me = served.game.join(f"Flood{len(message)}", "Green")
    with served.socket(token=me.token) as socket:
        for _ in range(50 * PLAYER_RATE):
            socket.send(json.dumps(message))
        answers = [json.loads(socket.recv(60)) for _ in range(50 * PLAYER_RATE)]
    assert any("a second" in answer.get("error", "") for answer in answers)
    refusal = eventually(
        lambda: [r for r in (served.get("/v1/me", me.token) for _ in range(50)) if r.is_error]
    )[0]
    assert refusal.status_code == 429 and refusal.headers["Retry-After"]
    assert served.get("/v1/town", served.game.token).is_success
    assert me.look()["state"] == "here", "the client waits and tries again"


def test_only_so_many_may_listen_for_one_player(served):
    me = served.game.join("Ears", "Green")
    with ExitStack() as sockets:
        for _ in range(MOST_LISTENING):
            heard(sockets.enter_context(served.socket(token=me.token)), "ready")
        assert served.get("/v1/events", me.token, after=2**30, wait=1).status_code == 429
    eventually(lambda: served.get("/v1/events", me.token, after=2**30, wait=0.01).is_success)


def test_a_game_reports_what_happened_and_the_state_of_things(served):
    game, me = served.game, served.game.join("Rogue", "Green")
    assert game.report("whereabouts", who="Rogue", place="Mill")["accepted"]
    assert game.report("object", object="Mill/millstone", state="cracked")["accepted"]
    assert me.look()["objects"] == {"Mill/millstone": "cracked"}
    assert "Mill/millstone" in game.report("object", object="Mill/milstone", state="x")["words"]
    blow = {"place": "Mill", "text": "Rogue struck Osbert Quern", "by": "Rogue", "regard": -40}
    assert game.report("happening", **blow)["reason"] == "unclear"
    cursor = game.report("happening", to="Osbert", **blow)["cursor"]
    assert game.resident("osbert")["regard"]["Rogue"] == -40
    assert {"happening", "deed"} <= {event["kind"] for event in me.events(cursor)}
    assert game.report("whereabouts", who="Nobody", place="Mill")["reason"] == "unknown"


def test_each_route_is_described_and_guarded_and_each_write_takes_an_idempotency_key(served):
    me, paths = (
        served.game.join("Clerk", "Green"),
        served.get("/openapi.json", served.game.token).json()["paths"],
    )
    routes = {(verb, path): paths[path][verb] for path in paths for verb in paths[path]}
    routes = {(verb, path): route for (verb, path), route in routes.items() if "/v1/" in path}
    for_the_game = set()
    for (verb, path), route in routes.items():
        address, players = path.format(name="any"), {"Authorization": f"Bearer {me.token}"}
        assert served.http.request(verb, address).status_code == 401
        if served.http.request(verb, address, headers=players).status_code == 403:
            for_the_game.add(f"{verb} {path.removeprefix('/v1/')}")
        headers = [p["name"].lower() for p in route.get("parameters", ()) if p["in"] == "header"]
        assert ("idempotency-key" in headers) == (verb != "get"), (verb, path)
    assert for_the_game == {
        *("get quests", "get residents/{name}", "get saves", "delete saves/{name}"),
        *("post players", "post reports", "post clock", "post saves", "post saves/{name}/load"),
    }


@pytest.mark.parametrize("caller", ["game", "player"])
def test_schemathesis_finds_no_server_error(served, caller, tmp_path):
    token = served.game.token if caller == "game" else served.game.join("Fuzz", "Bakehouse").token
    # Names that the town knows take requests past the first refusal, and into its rules.
    names = {"to": "Joan", "who": "Osbert", "by": "Joan", "place": "Bakehouse"}
    settings = [f'headers = {{Authorization = "Bearer {token}"}}', "[parameters]", "wait = 0"]
    settings += [f'"body.{at}" = {{dictionary = "{at}", probability = 0.7}}' for at in names]
    settings += [f'[dictionaries.{at}]\nvalues = ["{name}"]' for at, name in names.items()]
    (tmp_path / "schemathesis.toml").write_text("\n".join(settings))
    theirs = "/v1/(town|players|reports|residents.*)" if caller == "game" else "/v1/(me.*|events)"
    command = [sys.executable, "-m", "schemathesis.cli", "run"]
    command += [f"{served.game.address}/openapi.json", f"--include-path-regex=^{theirs}$"]
    command += ["--checks=not_a_server_error,response_schema_conformance", "--max-redirects=0"]
    command += ["--phases=fuzzing", "--seed=1", "--max-examples=15", "--generation-database=none"]
    direct = os.environ | {"NO_PROXY": "*", "no_proxy": "*"}
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=direct)
    assert done.returncode == 0, done.stdout + done.stderr
    assert served.game.report("object", object="Bakehouse/oven", state="idle")["accepted"]
