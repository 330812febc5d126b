"""The commands that serve the page."""

import json
import socket
from urllib.parse import urlsplit

import httpx2 as httpx
import pytest
from stories import HAMLET, command, history

from townsfolk import Town


def test_view_moves_off_a_taken_port_loads_no_model_and_stops_cleanly(hamlet, started):
    # This model would be refused for want of a key, if anything were to load it.
    unloadable = ("--model", "openai:none")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with started("view", hamlet.path, "--port", port, *unloadable) as (process, address):
            assert urlsplit(address).port != port
            assert (
                httpx.get(f"{address}viewer/town.json", trust_env=False, timeout=60).json()["name"]
                == "Hamlet"
            )
            why = httpx.post(
                f"{address}viewer/why", json={"resident": 0}, trust_env=False, timeout=60
            )
            assert why.json()["because"]
    assert process.returncode == 0


def test_browsers_that_stall_or_vanish_change_nothing_in_a_run(make, write, started, tmp_path):
    alone = make(name="alone.db")
    alone.run("3d")
    arguments = ("--model", "dummy", "--for", "3d", "--world", "watched.db", "--port", 0)
    with started("run", write(HAMLET), *arguments) as (process, address):
        ours = urlsplit(address)
        upgrade = (
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            "Sec-WebSocket-Key: dG93bnNmb2xrLXZpZXdlcg==\r\n"
        )
        requests = [
            f"GET /viewer/present HTTP/1.1\r\nHost: {ours.netloc}\r\n{upgrade}\r\n",
            f"GET /assets/viewer.js HTTP/1.1\r\nHost: {ours.netloc}\r\n\r\n" * 20,
            f"POST /viewer/why HTTP/1.1\r\nHost: {ours.netloc}\r\nContent-Length: 99\r\n\r\n{{",
        ]
        browsers = [socket.create_connection((ours.hostname, ours.port)) for _ in 2 * requests]
        for browser, request in zip(browsers, 2 * requests, strict=True):
            browser.sendall(request.encode())
        for vanishing in browsers[:3]:
            vanishing.close()
        assert process.wait() == 0
        for stalled in browsers[3:]:
            stalled.close()
    assert history(Town(tmp_path / "watched.db")) == history(alone)


def test_no_viewer_prints_no_address(write):
    done = command("run", write(), "--model", "dummy", "--for", "1h", "--no-viewer")
    assert (done.returncode, "http://" in done.stderr + done.stdout) == (0, False)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["missing.db"], "no such world"),
        (["hamlet.db", "--host", "somewhere"], "needs an IP address"),
        (["hamlet.db", "--export", "."], "new or empty folder"),
    ],
)
def test_bad_input_is_explained(hamlet, arguments, reason):
    done = command("view", *arguments)
    assert (done.returncode, reason in done.stderr) == (2, True)


def test_a_replay_can_be_written_again_and_holds_no_path(hamlet, tmp_path):
    site = tmp_path / "site"
    assert command("view", hamlet.path, "--export", site).returncode == 0
    (site / "notes.txt").write_text("mine")
    hamlet.run("30h")
    assert command("view", hamlet.path, "--export", site).returncode == 0
    present = json.loads((site / "viewer/town.json").read_bytes())["present"]
    assert (present["time"], present["state"]) == ("2026-03-03T12:00:00", "replay")
    assert (site / "notes.txt").read_text() == "mine"
    files = [path for path in site.rglob("*") if path.is_file()]
    assert not any(tmp_path.name.encode() in path.read_bytes() for path in files)


def test_a_folder_that_finder_has_opened_is_still_empty_enough_for_a_replay(make, tmp_path):
    (folder := tmp_path / "site").mkdir()
    (folder / ".DS_Store").touch()
    assert command("view", make().path, "--export", folder).returncode == 0
    assert (folder / "index.html").exists()
