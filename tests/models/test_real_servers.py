"""A few game hours against real servers on loopback, serving a small converted model.

Each gets one thread, since their threads spin while they wait and other tests run beside them.
"""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import httpx2
import pytest
from servers import answers_from
from stories import rows

from townsfolk import StoppedError
from townsfolk.models.base import Blank, Prompt
from townsfolk.models.embedded.sources import runnable

pytestmark = pytest.mark.real_server
PAIR = """\
start: 2026-03-02 07:00
residents:
  - {name: Asha Noakes, persona: Runs the Tea Room., work: Tea Room, hours: 8am-4pm}
  - {name: Bram Holt, persona: A waiter., work: Tea Room, hours: 8am-4pm}
"""


@pytest.fixture(autouse=True)
def _patience(monkeypatch):
    """So small a model, sampled at random, may fail one kind of question three times running."""
    monkeypatch.setattr("townsfolk.engine.asker._FEWEST_FAILURES", 1000)


@pytest.fixture(scope="module")
def weights():
    try:
        return runnable("HuggingFaceTB/SmolLM2-360M-Instruct", "llama.cpp") / "model.gguf"
    except StoppedError as error:
        pytest.skip(f"needs to download a model: {error}")


def program(name):
    return shutil.which(name) or pytest.skip(f"needs {name} on the PATH")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(command, ready_url, log, env=None):
    with log.open("w") as out, subprocess.Popen(command, stdout=out, stderr=out, env=env) as server:
        try:
            for _ in range(240):
                assert server.poll() is None, log.read_text()
                try:
                    httpx2.get(ready_url, trust_env=False).raise_for_status()
                    break
                except httpx2.HTTPError:
                    time.sleep(0.25)
            yield
        finally:
            server.terminate()


def lived_on_its_answers(town):
    stats = town.stats()
    assert stats["time"] == "2026-03-02T10:00:00"
    assert stats["output_tokens"] > stats["calls"] > 8 and stats["fallbacks"] < stats["calls"] / 4
    assert len(rows(town, "calls", task="day_plan")) >= 2
    # Whether the two then talk is their own choice.
    assert rows(town, "calls", task="speech") or rows(town, "decisions", kind="approach")


def gives_odds_that_follow_the_question(name, url):
    blanks = (Blank("colour", choices=("a red one", "a green one", "a blue one"), odds=True),)
    prompts = (
        Prompt("check", "Answer.", f"Ann wears a {colour} hat. Which hat does Ann wear?", blanks)
        for colour in ("red", "blue")
    )
    red, blue = (answer.odds["colour"] for answer in answers_from(name, url, *prompts))
    assert sum(red.values()) == pytest.approx(1)
    assert red["a red one"] > blue["a red one"] and blue["a blue one"] > red["a blue one"]


def test_llama_server(make, weights, tmp_path):
    port, town = free_port(), make(PAIR)
    command = [program("llama-server"), "-m", weights, "--host", "127.0.0.1", "--port", str(port)]
    with serving(
        [*command, "--offline", "-c", "8192", "--threads", "1"],
        f"http://127.0.0.1:{port}/health",
        tmp_path / "log",
    ):
        town.run("3h", model="openai:small", base_url=f"http://127.0.0.1:{port}/v1")
        gives_odds_that_follow_the_question("openai:small", f"http://127.0.0.1:{port}/v1")
    lived_on_its_answers(town)
    assert town.stats()["cached_tokens"] > 0


def test_ollama(make, weights, tmp_path):
    host, town, ollama = f"127.0.0.1:{free_port()}", make(PAIR), program("ollama")
    env = os.environ | {"OLLAMA_HOST": host, "OLLAMA_NO_CLOUD": "1", "HOME": str(tmp_path)}
    template = "{{range .Messages}}<|im_start|>{{.Role}}\n{{.Content}}<|im_end|>\n{{end}}"
    (tmp_path / "Modelfile").write_text(
        f'FROM {weights}\nTEMPLATE """{template}<|im_start|>assistant\n"""\n'
        "PARAMETER num_thread 1\n"
    )
    with serving([ollama, "serve"], f"http://{host}/api/version", tmp_path / "log", env):
        subprocess.run([ollama, "create", "small"], env=env, check=True, capture_output=True)
        with pytest.raises(StoppedError, match="unknown model"):
            town.run("3h", model="ollama:missing", base_url=host)
        town.run("3h", model="ollama:small", base_url=host)
        gives_odds_that_follow_the_question("ollama:small", host)
    lived_on_its_answers(town)
    assert town.stats()["cost_usd"] == 0
