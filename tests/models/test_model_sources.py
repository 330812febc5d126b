"""Getting a model from a folder or a hub, and what is left behind when that goes wrong."""

import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from tiny_models import write_model

from townsfolk import InputError, StoppedError
from townsfolk.models.choose import load_model
from townsfolk.models.embedded.backend import LLAMA_CPP, backends
from townsfolk.models.embedded.sources import runnable

REVISION = "a" * 40


class Hub(BaseHTTPRequestHandler):
    """Serves one folder as every repository."""

    def do_HEAD(self):
        self.send(self.content())

    def do_GET(self):
        self.send(content := self.content())
        if "/resolve/" in self.path:
            self.server.fetched.append(self.path.rpartition("/")[2])
        if content and self.path.endswith(self.server.cut):
            content = content[: len(content) // 2] if "Range" not in self.headers else b""
        self.wfile.write(content or b"")

    def content(self):
        files = {file.name: file for file in self.server.folder.iterdir()}
        if "/tree/" in self.path:
            listed = [{"type": "file", "path": name, "size": 0, "oid": ""} for name in files]
            return json.dumps(listed).encode()
        file = files.get(self.path.rpartition("/")[2])
        return file and file.read_bytes()

    def send(self, content):
        self.send_response(404 if content is None else 200)
        self.send_header("X-Repo-Commit", REVISION)
        self.send_header("ETag", hashlib.sha1(self.path.encode()).hexdigest())
        self.send_header("Content-Length", str(len(content or b"")))
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("TOWNSFOLK_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.folder = write_model(tmp_path / "served", "smollm3")
        server.fetched, server.cut, server.cache = [], (), tmp_path / "hub"
        address = f"http://127.0.0.1:{server.server_port}"
        files = address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr("huggingface_hub.constants.ENDPOINT", address)
        monkeypatch.setattr("huggingface_hub.constants.HUGGINGFACE_CO_URL_TEMPLATE", files)
        monkeypatch.setattr("huggingface_hub.hf_api.api.endpoint", address)
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(server.cache))
        monkeypatch.setattr("huggingface_hub.constants.HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
        monkeypatch.setattr("time.sleep", lambda _: None)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def made(cache):
    return [path for path in cache.glob("*") if path.suffix != ".lock"]


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"model_type": "gpt2"}, "it is a 'gpt2'"),
        ({"attention_bias": True}, "it has attention_bias"),
        ({"quantization_config": {"bits": 4}}, "it has quantization_config"),
        ({"hidden_act": "gelu"}, "its activation is 'gelu'"),
        ({"rope_parameters": {"rope_type": "yarn", "factor": 2}}, "its rope_type is 'yarn'"),
        ({"rope_scaling": {"type": "dynamic", "factor": 2}}, "its rope_type is 'dynamic'"),
        ({"no_rope_layers": [1, 0, 1, 0]}, "its no_rope_layers are not every fourth"),
    ],
)
def test_an_unsupported_repository_is_refused_from_its_config_alone(hub, cache, changes, reason):
    write_model(hub.folder, "smollm3", **changes)
    with pytest.raises(InputError, match=f"some/model: cannot convert this model: {reason}.*GGUF"):
        runnable("some/model", LLAMA_CPP)
    assert hub.fetched == ["config.json"] and not made(cache)


def test_a_model_that_cannot_chat_is_refused_before_its_weights_are_fetched(hub):
    (hub.folder / "chat_template.jinja").unlink()
    with pytest.raises(InputError, match="no chat template"):
        runnable("some/model", LLAMA_CPP)
    assert "model.safetensors" not in hub.fetched


def test_too_little_memory_is_told_before_the_download(hub, monkeypatch):
    write_model(hub.folder, "smollm3", hidden_size=4096, intermediate_size=262144)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=4e9))
    with pytest.raises(StoppedError, match=r"needs about 1\d\.\d GB of memory.*--model embedded:"):
        runnable("some/model", LLAMA_CPP)
    assert hub.fetched == ["config.json"]


def test_a_disk_with_room_for_the_download_alone_is_told_so_before_it(hub, monkeypatch):
    free = (hub.folder / "model.safetensors").stat().st_size + 1000
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=free))
    with pytest.raises(StoppedError, match=r"GB of disk.*TOWNSFOLK_CACHE"):
        runnable("some/model", LLAMA_CPP)
    assert "model.safetensors" not in hub.fetched


def test_a_cut_download_leaves_nothing_and_the_same_command_finishes_it(hub, cache):
    hub.cut = "model.safetensors"
    with pytest.raises(StoppedError, match="run the same command again"):
        runnable("some/model", LLAMA_CPP)
    assert not made(cache) and not list(hub.cache.rglob("*.safetensors"))
    assert not list(hub.cache.rglob("*.incomplete"))
    hub.cut = ()
    folder = runnable("some/model", LLAMA_CPP)
    hub.folder = None  # Any request would now fail.
    assert (folder / "model.gguf").is_file() and runnable("some/model", LLAMA_CPP) == folder


@pytest.mark.skipif(os.name == "nt", reason="needs a limit on the size of files")
@pytest.mark.parametrize("backend", backends())
def test_a_disk_that_fills_during_conversion_leaves_nothing(tmp_path, cache, backend):
    limited = (
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000));"
        "from townsfolk.cli.app import main; main()"
    )
    model = f"embedded:{write_model(tmp_path / 'model', 'llama')}"
    ran = subprocess.run(
        [sys.executable, "-c", limited, "run", "--model", model, "--no-viewer"],
        capture_output=True,
        text=True,
        env=os.environ | {"TOWNSFOLK_BACKEND": backend},
    )
    assert ran.returncode == 3 and "free disk space" in ran.stderr and "Traceback" not in ran.stderr
    assert not made(cache) and not list(tmp_path.glob("*.db"))


def test_what_a_killed_conversion_left_is_cleared_away(hub, cache):
    (cache / "some--model.llama.cpp.partial-1").mkdir(parents=True)
    assert [runnable("some/model", LLAMA_CPP)] == made(cache)


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        ("some/model", ["m-Q8_0.gguf"]),
        ("some/model:q4_k_m", ["m-Q4_K_M.gguf"]),
        ("some/model:F16", ["m-F16-00001-of-00002.gguf", "m-F16-00002-of-00002.gguf"]),
    ],
)
def test_only_one_model_of_a_gguf_repository_is_fetched_and_only_once(hub, source, wanted):
    (hub.folder / "model.safetensors").unlink()
    for kind in ("Q4_K_M", "Q8_0", "F16-00001-of-00002", "F16-00002-of-00002"):
        (hub.folder / f"m-{kind}.gguf").write_text("GGUF")
    (hub.folder / "mmproj-Q8_0.gguf").write_text("GGUF")
    assert runnable(source, LLAMA_CPP).name == runnable(source, LLAMA_CPP).name == wanted[0]
    assert hub.fetched == wanted
    with pytest.raises(InputError, match=r"name one of its files.*m-Q8_0\.gguf"):
        runnable("some/model:Q2", LLAMA_CPP)


@pytest.mark.parametrize(
    ("files", "source", "message"),
    [
        ({"notes.txt": "hello"}, "notes.txt", "not a .gguf model file"),
        ({"broken.gguf": "GGUF and no more"}, "broken.gguf", "cannot load this as a chat model"),
        ({"model.safetensors": None}, "", "holds no safetensors"),
        ({"model.safetensors": "half"}, "", "damaged or cut short"),
        ({"config.json": "{"}, "", r"config\.json: cannot read"),
        ({"config.json": '{"model_type": "llama"}'}, "", "lacks 'hidden_size'"),
        ({"chat_template.jinja": "{% if"}, "", "cannot use its tokenizer or template"),
    ],
)
def test_a_model_that_cannot_be_used_is_refused_plainly(tmp_path, cache, files, source, message):
    folder = write_model(tmp_path / "model", "llama")
    for name, text in files.items():
        (folder / name).write_text(text) if text else (folder / name).unlink()
    with pytest.raises(InputError, match=message):
        load_model(f"embedded:{folder / source}")
    assert not made(cache)
