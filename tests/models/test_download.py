"""Fetching, against the hub's own cache layout and a stand-in for its downloads."""

import huggingface_hub
import pytest

from townsfolk.models.download import fetch

FILES = ["config.json", "onnx/model.onnx"]


@pytest.fixture
def keep(tmp_path, monkeypatch):
    """Puts a file in the cache, as a download of that revision would."""
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))
    repo = tmp_path / "models--some--model"
    (repo / "refs").mkdir(parents=True)

    def keep(revision, file):
        (repo / "refs/main").write_text(revision * 40)
        (path := repo / "snapshots" / (revision * 40) / file).parent.mkdir(
            parents=True, exist_ok=True
        )
        path.touch()
        return str(path)

    return keep


def test_cached_files_need_no_download(keep, monkeypatch):
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda *_: pytest.fail("It asked."))
    for file in FILES:
        keep("a", file)
    folder = fetch("some/model", FILES)
    assert all((folder / file).is_file() for file in FILES)


def test_files_end_in_one_folder_though_some_were_cached_from_an_older_revision(keep, monkeypatch):
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", lambda _, file: keep("b", file))
    keep("a", "config.json")
    folder = fetch("some/model", FILES)
    assert all((folder / file).is_file() for file in FILES)
