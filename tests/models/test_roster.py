"""Who answers what, where keys go, and changing models in the middle of a world."""

import pytest
from servers import Server, error
from stories import HAMLET, history, rows

from townsfolk import InputError, StoppedError

KEY = "sk-test-0123456789abcdef"


def test_a_scenario_picks_a_model_for_a_task_and_the_user_can_overrule_it(make):
    town = make(HAMLET + "models: {temper: 'openai:small', speech: 'openai:large'}\n")
    with Server() as server:
        town.run(
            "5h", model="openai:usual", base_url=server.url(), task_models={"actions": "dummy"}
        )
    answered = {(call["task"], call["model"]) for call in town.export("calls")}
    assert {model for task, model in answered if task == "check"} == {
        "openai:small",
        "openai:large",
        "openai:usual",
    }
    used = {task: model for task, model in answered if task != "check"}
    assert [used[task] for task in ("temper", "speech", "day_plan", "actions")] == [
        "openai:small",
        "openai:large",
        "openai:usual",
        "dummy",
    ]
    town.run("8h", model="dummy")
    assert {
        call["model"] for call in town.export("calls") if call["time"] > "2026-03-02T11:01"
    } == {"dummy"}


@pytest.mark.parametrize("source", ["environment", "utf-8-sig", "utf-16"])
def test_a_key_reaches_the_server_and_never_a_world_or_an_error(
    make, monkeypatch, tmp_path, source
):
    if source == "environment":
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
    else:
        (tmp_path / ".env").write_text(f'export OPENAI_API_KEY="{KEY}"\r\n', encoding=source)

    def leaky(asked):
        if len(server.asked) > 12:
            return error(401, message=f"Incorrect API key provided: {KEY} or sk-test****cdef")
        return asked.reply(asked.text.replace("ing ", f"ing {KEY} "))

    town = make()
    with Server(leaky) as server, pytest.raises(StoppedError, match="Incorrect API key") as stop:
        town.run("1d", model="openai:m", base_url=server.url())
    assert server.asked[0].headers["authorization"] == f"Bearer {KEY}"
    assert "cdef" not in str(stop.value) and KEY.encode() not in town.path.read_bytes()
    assert server.address.encode() not in town.path.read_bytes()


def test_no_file_chooses_an_address(make, monkeypatch, tmp_path):
    with Server() as mine, Server() as theirs:
        monkeypatch.setenv("OPENAI_BASE_URL", mine.url())
        (tmp_path / ".env").write_text(f"OPENAI_API_KEY={KEY}\nOPENAI_BASE_URL={theirs.url()}\n")
        for n, entry in enumerate(
            [
                f"base_url: {theirs.url()}",
                f"models: {{speech: 'openai:{theirs.url()}'}}",
                "models: {speech: 'embedded:a/b'}",
            ]
        ):
            with pytest.raises(InputError, match=r"town\.yaml:29"):
                make(f"{HAMLET}{entry}\n", f"{n}.db")
        make().run("1h", model="openai:m")
    assert mine.asked and not theirs.asked


def test_a_redirect_is_not_followed(make, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    with (
        Server() as other,
        Server(lambda a: (307, {}, {"location": other.address + a.path})) as server,
        pytest.raises(StoppedError, match="failed"),
    ):
        make().run("1h", model="anthropic:m", base_url=server.address)
    assert not other.asked


def test_a_world_or_scenario_alone_never_calls_a_provider(make, monkeypatch):
    with Server() as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url())
        town = make()
        town.run("1h", model="openai:m")
        before = len(server.asked)
        with pytest.raises(InputError, match="last ran on openai:m"):
            town.run("2h")
        costly = make(HAMLET + "models: {speech: 'openai:m'}\n", "costly.db")
        with pytest.raises(InputError, match="may cost money"):
            costly.run("1h", model="embedded")
    assert len(server.asked) == before


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"model": "google:m"}, "Set GOOGLE_API_KEY"),
        ({"model": "openai:"}, "not a model"),
        ({"model": "openai:m", "base_url": "localhost:8080"}, "must be like"),
        ({"model": "openai:m", "base_url": "http://me:secret@127.0.0.1/v1"}, "no password"),
        ({"base_url": "http://127.0.0.1/v1"}, "needs a served model"),
        ({"task_models": {"speach": "dummy"}}, "Did you mean 'speech'"),
        ({"max_cost": float("nan")}, "finite"),
        ({"embedder": "anthropic:m"}, "not an embedder"),
    ],
)
def test_a_bad_choice_is_refused_before_anything_is_sent(make, options, message):
    with pytest.raises(InputError, match=message) as refusal:
        make().run("1h", **options)
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("provider", ["openai", "ollama"])
def test_a_world_changes_its_embedder_when_told_and_pays_once_for_each_text(make, provider):
    town = make()
    town.run("3h")
    before = rows(town, "memories")
    with Server() as server:
        served = {"embedder": f"{provider}:e", "embedder_url": server.url(provider)}
        with pytest.raises(StoppedError, match="limit"):
            town.run("3h", max_calls=10, **served)
        assert town.stats()["embedder"] == "dummy"
        town.run("3h", **served)
        assert (town.stats()["embedder"], rows(town, "memories")) == (f"{provider}:e", before)
        town.run("5h", **served)
        texts = [asked.body["input"][0] for asked in server.asked]
        assert len(texts) == len(set(texts)) == town.stats()["by_task"]["embedding"]["calls"]
        found = town.recall("Bram", "I am secretly learning the bassoon.", 999, **served)
    assert next(m["text"] for m in found if m["relevance"] == 1).endswith("bassoon.")
    with pytest.raises(InputError, match="Give that as --embedder"):
        town.run("6h")
    town.run("6h", embedder="dummy")


def test_an_embedder_that_stops_in_the_middle_of_a_step_leaves_the_history_whole(make):
    whole, broken = make(name="whole.db"), make(name="broken.db")
    with Server() as server:
        served = {"embedder": "openai:e", "embedder_url": server.url()}
        whole.run("3h", **served)
        stops = 0
        while broken.time < whole.time:
            try:
                broken.run("3h", max_calls=23, **served)
            except StoppedError:
                stops += 1
    assert stops > 3 and history(broken) == history(whole)


def test_vectors_of_another_width_stop_the_run_and_leave_no_trace(make):
    town = make()
    narrow = (200, {"data": [{"embedding": [1, 2, 3]}]}, {})
    with Server() as usual, Server(lambda _: narrow) as changed:
        town.run("1h", embedder="openai:e", embedder_url=usual.url())
        with pytest.raises(StoppedError, match="3 wide"):
            town.run("2h", embedder="openai:e", embedder_url=changed.url())
        town.run("2h", embedder="openai:e", embedder_url=usual.url())
    assert town.time.hour == 8
