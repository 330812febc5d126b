"""The whole commands in a browser: a run under way, a restarted server, and a replay."""

import re
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from servers import Server
from stories import command, doing, rows

from townsfolk import Town

pytestmark = pytest.mark.browser


def shown_time(page):
    return page.locator(".map").get_attribute("data-time")


def test_a_live_run_is_watched_rewound_questioned_and_whispered_to(write, started, visit, tmp_path):
    words = "You have always loved the bassoon."
    with Server(lambda _: time.sleep(0.3)) as slow:
        model = ("--model", "openai:slow", "--base-url", slow.url(), "--embedder", "dummy")
        world = ("--world", "town.db", "--for", "30d")
        with started("run", write(), *world, "--port", 0, *model) as (run, address):
            page = visit(address)
            expect(page.get_by_role("button", name="Live")).to_be_visible()
            page.get_by_label("Speed").select_option("1800")
            page.wait_for_selector(".map[data-time^='2026-03-02T1']")

            page.get_by_role("tab", name="People").click()
            page.get_by_role("button", name=re.compile("^Cleo Wynn")).click()
            page.get_by_role("button", name="Pause").click()
            timeline, late = page.get_by_role("slider", name="Time"), shown_time(page)
            timeline.click(position={"x": 1, "y": 15})
            for _ in range(3):
                timeline.press("PageUp")
            expect(page).to_have_url(re.compile(r"#time=2026-03-02T09:00:00&resident=Cleo\+Wynn"))
            assert shown_time(page) == "2026-03-02T09:00:00" < late

            town = Town(tmp_path / "town.db")
            action = doing(town, "Cleo Wynn", "2026-03-02T09:00:00")
            [plan] = rows(town, "memories", id=action["because"])
            expect(page.locator(".tree .reason").first).to_contain_text(action["activity"])
            expect(page.locator(".tree").first).to_contain_text(plan["text"])

            page.get_by_role("tab", name="Ask").click()
            page.get_by_role("button", name="Who are you?").click()
            expect(page.locator(".answer")).to_contain_text("They keep")
            page.get_by_role("textbox", name="Whisper").fill(words)
            page.get_by_role("button", name="Whisper").click()
            expect(page.locator(".whisper")).to_contain_text(f"{words}”Became a memory")
            [whisper] = rows(town, "events", kind="whisper", text=words)
            expect(page.locator(".map")).to_have_attribute("data-time", whisper["time"])
            assert not page.faults
            page.close()
            while town.time.isoformat() <= whisper["time"]:
                assert run.poll() is None
                time.sleep(0.1)
    [memory] = rows(town, "memories", resident="Cleo Wynn", source="whispered")
    assert (memory["time"], run.returncode) == (whisper["time"], 130)


def test_the_page_finds_a_restarted_server(hamlet, started, visit):
    with started("view", hamlet.path, "--port", 0) as (_, address):
        page = visit(f"{address}#time=2026-03-02T12:00:00")
    expect(page.locator(".notice")).to_contain_text("The server has stopped")
    hamlet.run("31h")
    with started("view", hamlet.path, "--port", urlsplit(address).port):
        expect(page.locator(".notice")).to_be_hidden()
        assert shown_time(page) == "2026-03-02T12:00:00"
        page.get_by_role("button", name="Present").click()
        expect(page.locator(".map")).to_have_attribute("data-time", "2026-03-03T13:00:00")
        page.close()
    assert all("ERR_CONNECTION" in fault for fault in page.faults)
    page.faults.clear()


def test_a_replay_works_from_a_folder_of_a_static_host(hamlet, visit, tmp_path):
    assert command("view", hamlet.path, "--export", "site/towns/hamlet").returncode == 0
    line, knowers = rows(hamlet, "utterances")[0], hamlet.trace("the poetry evening")["knowers"]
    reasons = hamlet.why("Cleo Wynn", "2026-03-03 09:30")
    hamlet.path.unlink()
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        page = visit(f"http://127.0.0.1:{host.server_port}/towns/hamlet/")
        expect(page.locator(".conversation").last).to_contain_text(line["text"])
        page.get_by_role("button", name="End").click()
        page.get_by_role("tab", name="News").click()
        page.get_by_role("button", name="the poetry evening").first.click()
        expect(page.locator(".spread .name")).to_have_count(len(knowers))

        page.evaluate("location.hash = 'time=2026-03-03T09:30:00&resident=Cleo Wynn'")
        texts = [reasons["text"], reasons["because"][0]["text"]]
        expect(page.locator(".tree .reason p")).to_contain_text(texts)
        expect(page.get_by_role("tab", name="Ask")).to_have_count(0)
        page.evaluate("location.hash = 'time=2026-03-03T09:30:00&resident=Bram Ødegård'")
        page.get_by_role("tab", name="Memory").click()
        page.get_by_role("searchbox").fill("secretly bassoon")
        page.keyboard.press("Enter")
        secret = page.locator(".memory", has_text="I am secretly learning the bassoon")
        expect(secret.locator("dd").last).to_have_text("1.00")
        host.shutdown()
