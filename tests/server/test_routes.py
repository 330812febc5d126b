"""What the page is told, and who is turned away."""

import json
import socket
from datetime import datetime, timedelta
from urllib.parse import urlsplit

import httpx2 as httpx
import pytest
from stories import rows
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from townsfolk import InputError, Town
from townsfolk.server.listener import token_for
from townsfolk.store import file


def get(address, **options):
    return httpx.get(address, trust_env=False, timeout=60, **options)


def post(address, body, **options):
    return httpx.post(address, json=body, trust_env=False, timeout=60, **options)


def pulse(address, host=None, **options):
    """The first message of the WebSocket. Whatever `host` is claimed, it goes to `address`."""
    ours = urlsplit(address)
    with (
        socket.create_connection((ours.hostname, ours.port)) as line,
        connect(f"ws://{host or ours.netloc}/viewer/present", sock=line, **options) as websocket,
    ):
        return json.loads(websocket.recv())


def test_each_stretch_holds_what_everyone_was_doing_and_saying(hamlet, serve):
    address, start = serve(hamlet), datetime(2026, 3, 2, 6)
    stretches = [get(f"{address}viewer/stretches/{n}.json").json() for n in range(10)]
    for action in rows(hamlet, "actions"):
        last_second = datetime.fromisoformat(action["end"]) - timedelta(seconds=1)
        held = stretches[(last_second - start) // timedelta(hours=3)]["actions"]
        theirs = [a for a in held if a["resident"] == action["resident"]]
        shown = [a for a in theirs if a["time"] <= last_second.isoformat()][-1]
        assert (shown["time"], shown["activity"]) == (action["start"], action["activity"])
    lines = {(line["time"], line["text"]) for stretch in stretches for line in stretch["lines"]}
    assert lines == {(line["time"], line["text"]) for line in rows(hamlet, "utterances")} != set()


def test_looking_changes_nothing(hamlet, serve):
    address, before = serve(hamlet), hamlet.path.read_bytes()
    for name in ("town", "bill", "chronicle", "acquaintances", "topics", "residents/0/stream"):
        assert get(f"{address}viewer/{name}.json").json()
    for route in ("relevance", "why", "trace"):
        assert post(f"{address}viewer/{route}", {"resident": 0, "text": "poetry"}).is_success
    session = post(f"{address}viewer/sessions", {"residents": [0]}).json()["id"]
    assert "replies" in post(f"{address}viewer/sessions/{session}/ask", {"text": "Poetry?"}).text
    assert hamlet.path.read_bytes() == before


@pytest.mark.parametrize("host", ["localhost:9", "127.0.0.1:8000", "[::1]:8000"])
def test_a_tunnel_on_another_port_is_let_in(hamlet, serve, host):
    address, origin = serve(hamlet), f"http://{host}"
    assert get(address, headers={"Host": host, "Origin": origin}).status_code == 200
    assert pulse(address, host, origin=origin)["state"] == "saved"


@pytest.mark.parametrize(
    ("host", "origin"),
    [
        ("elsewhere.example", None),
        ("localhost.elsewhere.example", "http://localhost.elsewhere.example"),
        ("localhost:8000", "http://elsewhere.example"),
        ("localhost:8000", "http://localhost:3000"),
        ("localhost:8000", "null"),
    ],
)
def test_a_foreign_host_or_origin_is_refused(hamlet, serve, host, origin):
    address, headers = serve(hamlet), {"Host": host} | ({"Origin": origin} if origin else {})
    whisper = {"resident": 0, "text": "You like strangers."}
    assert get(f"{address}viewer/town.json", headers=headers).status_code == 403
    assert post(f"{address}viewer/whisper", whisper, headers=headers).status_code == 403
    with pytest.raises(InvalidStatus, match="403"):
        pulse(address, host, origin=origin)
    assert not rows(hamlet, "events", kind="whisper")


def test_any_address_but_loopback_gets_a_token(monkeypatch):
    assert [token_for(host) for host in ("127.0.0.1", "::1", "localhost")] == [None] * 3
    assert len({token_for(host) for host in ("0.0.0.0", "::", "192.0.2.1")} - {None}) == 3
    monkeypatch.setenv("TOWNSFOLK_TOKEN", "a-long-chosen-token")
    assert token_for("0.0.0.0") == "a-long-chosen-token"
    monkeypatch.setenv("TOWNSFOLK_TOKEN", "short")
    with pytest.raises(InputError, match="at least 16"):
        token_for("0.0.0.0")


def test_a_token_is_needed_for_everything_and_is_then_kept_as_a_cookie(hamlet, serve):
    address = serve(hamlet, token="open-sesame")
    for path in ("", "viewer/town.json", "?token=wrong", "?token=é"):
        assert get(address + path).status_code == 401
    with pytest.raises(InvalidStatus, match="403"):
        pulse(address)
    cookie = get(f"{address}?token=open-sesame").headers["Set-Cookie"].split(";")[0]
    assert get(f"{address}viewer/town.json", headers={"Cookie": cookie}).status_code == 200
    assert pulse(address, "town.example", additional_headers={"Cookie": cookie})["step"] > 0


@pytest.mark.parametrize(
    ("route", "body", "reason"),
    [
        ("whisper", {"resident": 7, "text": "Hello"}, "no resident 7"),
        ("whisper", {"resident": 0, "text": " "}, "1 to 1,000 characters"),
        ("whisper", {"resident": 0}, "text: Field required"),
        ("why", {"resident": 0, "at": "1999-01-01T00:00:00"}, "outside this world's history"),
        ("state", {"object": "Tea Room/piano", "state": "broken"}, "No object is called"),
    ],
)
def test_a_bad_request_is_explained(hamlet, serve, route, body, reason):
    reply = post(f"{serve(hamlet)}viewer/{route}", body)
    assert reply.status_code == 400
    assert reason in reply.json()["error"]


def test_a_town_that_is_waking_is_not_taken_from_its_run(hamlet, serve):
    address = serve(hamlet, run="waking")
    reply = post(f"{address}viewer/whisper", {"resident": 0, "text": "Wake up."})
    assert (reply.status_code, "still waking" in reply.json()["error"]) == (503, True)
    assert not rows(hamlet, "events", kind="whisper")


def test_a_run_elsewhere_shows_as_live_for_just_as_long_as_it_lasts(hamlet, serve):
    address = serve(hamlet)
    assert pulse(address)["state"] == "saved"
    Town(hamlet.path).run("29h")
    with file.writing(hamlet.path):
        during = pulse(address)["state"]
    assert (during, pulse(address)["state"]) == ("running", "saved")
