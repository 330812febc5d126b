import re
import shutil
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager
from functools import partial

import pytest
from stories import FIRE, TOWNSFOLK, sociable

from townsfolk import Town
from townsfolk.server.hosting import hosting
from townsfolk.server.listener import Listener, listen
from townsfolk.server.visit import Visit

# Without these, Chromium calls on its maker's hosts.
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(autouse=True)
def _no_chosen_token(monkeypatch):
    monkeypatch.delenv("TOWNSFOLK_TOKEN", raising=False)


@pytest.fixture(scope="session")
def _lived(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hamlet")
    eager = "settings: {reflection_threshold: 30}\nevaluate: {topics: [the poetry evening]}\n"
    (folder / "town.yaml").write_text(FIRE + eager, encoding="utf-8")
    town = Town.create(folder / "world.db", folder / "town.yaml", model="dummy")
    town.run("28h", model=sociable(react=lambda _, blank: blank.choices[0]))
    return town


@pytest.fixture
def hamlet(_lived, tmp_path):
    """A copy of a town that has had a day and a morning, with talk, reflections and a fire."""
    return Town(shutil.copy(_lived.path, tmp_path / "hamlet.db"))


@pytest.fixture
def serve():
    """Serves a town from this process, and gives its address."""
    with ExitStack() as servers:

        def serve(town, token=None, **visit):
            listener = Listener(listen(port=0).socket, token)
            servers.enter_context(hosting(Visit(town, **visit), listener))
            return f"http://127.0.0.1:{listener.port}/"

        yield serve


@pytest.fixture
def started(tmp_path):
    """Starts a command, gives it with the address that it prints, and then interrupts it."""

    @contextmanager
    def started(*arguments):
        log = tmp_path / "command.log"
        with (
            log.open("w") as output,
            subprocess.Popen(
                [*TOWNSFOLK, *map(str, arguments)], stdout=output, stderr=output
            ) as process,
        ):
            try:
                while not (found := re.search(r"http://127\S+/(?=\n)", log.read_text("utf-8"))):
                    assert process.poll() is None, log.read_text("utf-8")
                    time.sleep(0.05)
                yield process, found[0]
            finally:
                process.send_signal(signal.SIGINT)
        assert "Traceback" not in log.read_text("utf-8")

    return started


# Not for the session: Playwright keeps an event loop running, which other tests must not find.
@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("needs Chromium or Chrome on the PATH")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=["--disable-gpu", *QUIET])


@pytest.fixture
def visit(browser):
    """Opens a page. The test fails on any `page.faults` that it does not account for and clear."""
    pages = []

    def visit(address, **options):
        page = browser.new_page(**{"viewport": {"width": 1000, "height": 640}} | options)
        page.faults = faults = []
        home = address[: address.index("/", len("http://"))]
        page.on(
            "console", lambda said: said.type in ("error", "warning") and faults.append(said.text)
        )
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: (faults.append("a script ran"), dialog.dismiss()))
        page.on(
            "request", lambda sent: sent.url.startswith((home, "data:")) or faults.append(sent.url)
        )
        pages.append(page)
        page.goto(address)
        page.wait_for_selector(".map[data-time]")
        return page

    yield visit
    faults = [fault for page in pages for fault in page.faults]
    for page in pages:
        page.close()
    assert not faults


@pytest.fixture
def glance(visit):
    """A visit whose map is small and still, since drawing it is most of what a test costs."""
    return partial(visit, viewport={"width": 760, "height": 560}, reduced_motion="reduce")
