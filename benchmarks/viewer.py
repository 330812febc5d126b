"""How fast the viewer opens and jumps, and what an open page costs a run.

python benchmarks/viewer.py open [FOLDER]     Worlds of 2 and 30 days are made there, and kept
python benchmarks/viewer.py run [ARGUMENTS]   Those of `townsfolk run`; by default, a dummy week
python benchmarks/viewer.py served            Two hours against a server that takes 1 s an answer
"""

import random
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

TOWNSFOLK = [sys.executable, "-m", "townsfolk"]
FLAGS = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]
RUNS, JUMPS = 3, 20

# Milliseconds from moving the timeline until the frame that shows that moment has been painted.
JUMP = """async (share) => {
  const [line, map] = [document.querySelector("[type=range]"), document.querySelector(".map")];
  const frame = () => new Promise(requestAnimationFrame);
  const time = Math.round(+line.min + share * (line.max - line.min));
  const began = performance.now();
  line.value = time;
  line.dispatchEvent(new Event("input"));
  while (map.dataset.time !== new Date(time * 1000).toISOString().slice(0, 19)) await frame();
  await frame();
  return performance.now() - began;
}"""


@contextmanager
def started(*arguments: str) -> Iterator[tuple[subprocess.Popen[bytes], str]]:
    """The command, once it has printed its address."""
    with tempfile.NamedTemporaryFile() as log:
        command = [*TOWNSFOLK, *arguments, "--port", "0"]
        with subprocess.Popen(command, stdout=log, stderr=log) as process:
            while not (found := re.search(r"http://\S+/(?=\n)", Path(log.name).read_text())):
                if process.poll() is not None:
                    sys.exit(Path(log.name).read_text())
                time.sleep(0.01)
            try:
                yield process, found[0]
            finally:
                process.send_signal(signal.SIGINT)


def blank_page(browser: Browser) -> Page:
    return browser.new_page(viewport={"width": 1440, "height": 900})


def opening(browser: Browser, folder: Path) -> None:
    for days in (2, 30):
        world = str(folder / f"{days}-days.db")
        make = ["run", "--model", "dummy", "--world", world, "--for", f"{days}d", "--no-viewer"]
        subprocess.run([*TOWNSFOLK, *make], check=True, capture_output=True)
        starts, loads, jumps, chance = [], [], [], random.Random(0)
        for _ in range(RUNS):
            page, began = blank_page(browser), time.perf_counter()
            with started("view", world) as (_, address):
                starts.append((asked := time.perf_counter()) - began)
                page.goto(address)
                page.wait_for_function("() => document.querySelector('.map[data-time]')")
                page.evaluate("new Promise(requestAnimationFrame)")
                loads.append(time.perf_counter() - asked)
                page.get_by_role("button", name="Pause").click()
                jumps += [page.evaluate(JUMP, chance.random()) for _ in range(JUMPS)]
                page.close()
        print(
            f"{days} days: address after {median(starts):.2f} s, map {median(loads):.2f} s later; "
            f"a jump takes {median(jumps):.0f} ms, and the slowest of {len(jumps)} {max(jumps):.0f}"
        )


def running(browser: Browser, arguments: list[str]) -> None:
    seconds: dict[bool, list[float]] = {False: [], True: []}
    for watched in RUNS * (False, True):
        page = blank_page(browser)
        with (
            tempfile.TemporaryDirectory() as folder,
            started("run", *arguments, "--world", f"{folder}/run.db") as (process, address),
        ):
            began = time.perf_counter()
            if watched:
                page.goto(address)
            process.wait()
            seconds[watched].append(time.perf_counter() - began)
        page.close()
    for watched, times in seconds.items():
        print("with a page" if watched else "with none  ", *(f"{s:.1f} s" for s in times), sep="  ")
    print(f"an open page costs {median(seconds[True]) / median(seconds[False]) - 1:+.1%}")


def served(browser: Browser) -> None:
    sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
    with import_module("servers").Server(lambda _: time.sleep(1)) as server:
        model = ["--model", "openai:slow", "--base-url", server.url(), "--embedder", "dummy"]
        running(browser, [*model, "--for", "2h"])


if __name__ == "__main__":
    measure, given = sys.argv[1:2], sys.argv[2:]
    if measure not in (["open"], ["run"], ["served"]):
        sys.exit(__doc__)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        if measure == ["open"]:
            opening(chromium, Path(given[0] if given else scratch))
        elif measure == ["served"]:
            served(chromium)
        else:
            running(chromium, given or ["--model", "dummy", "--for", "7d"])
