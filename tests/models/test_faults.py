"""A run against a server that fails."""

import time

import pytest
from servers import CONTENT_FAULTS, ERROR_TEXT, TRANSPORT_FAULTS, Server, error, sometimes, stall
from stories import HAMLET, command, history, rows

from townsfolk import StoppedError


def run(town, server, span="1d", **options):
    town.run(span, model="openai:m", base_url=server.url(), **options)


def test_with_30_percent_of_requests_failing_a_day_completes_with_no_error_text_in_it(make):
    town = make()
    with Server(sometimes(TRANSPORT_FAULTS + CONTENT_FAULTS, 0.3)) as server:
        run(town, server)
    lived, stats = history(town), town.stats()
    del lived["calls"]
    assert stats["time"] == "2026-03-03T06:00:00" and stats["failed_calls"] > stats["calls"] / 30
    assert ERROR_TEXT not in str(lived) and "```" not in str(lived)
    assert stats["fallbacks"] < stats["calls"] / 20
    assert (stats["calls"], stats["input_tokens"], stats["output_tokens"]) == (
        len(server.asked),
        server.input_tokens,
        server.output_tokens,
    )


def test_transport_faults_alone_give_the_history_of_a_clean_run(make):
    clean, troubled = make(name="clean.db"), make(name="troubled.db")
    faults = sometimes(TRANSPORT_FAULTS, 0.3)
    with Server() as server:
        run(clean, server)
    with Server(lambda a: stall(a) if len(server.asked) % 60 == 9 else faults(a)) as server:
        run(troubled, server, timeout=1)
    assert troubled.stats()["failed_calls"] > clean.stats()["calls"] / 10
    assert history(troubled) == history(clean)


def test_running_out_of_credit_stops_the_run_and_it_resumes_to_the_same_history(make):
    clean, broke = make(name="clean.db"), make(name="broke.db")
    with Server() as server:
        run(clean, server, "8h")
    spent = error(429, code="insufficient_quota")
    with (
        Server(lambda _: spent if len(server.asked) > 20 else None) as server,
        pytest.raises(StoppedError, match="no credit"),
    ):
        run(broke, server, "8h")
    assert len(server.asked) < 35
    with Server() as server:
        run(broke, server, "8h")
    assert history(broke) == history(clean)


def test_a_server_that_never_answers_stops_the_run(make):
    with (
        Server(lambda _: error(500)) as server,
        pytest.raises(StoppedError, match="5 times running"),
    ):
        run(make(), server)


def test_a_prompt_that_is_too_long_is_sent_again_with_fewer_memories(make):
    def small(asked):
        memories = asked.question.count("\n- ")
        return (
            error(400, code="context_length_exceeded")
            if "insight" in asked.values and memories > 2
            else None
        )

    town = make(HAMLET + "settings: {reflection_threshold: 80}\n")
    with Server(small) as server:
        run(town, server, "10h")
    calls = rows(town, "calls", task="insight")
    assert any("too long" in call["answer"] for call in calls)
    assert all(len(event["questions"]) == 3 for event in rows(town, "events", kind="reflection"))
    assert rows(town, "events", kind="reflection") and town.stats()["calls"] == len(server.asked)


def test_when_most_answers_to_one_question_fail_the_run_stops_and_another_model_takes_over(make):
    town = make()
    with (
        Server(lambda a: a.reply("") if "step_1" in a.values else None) as server,
        pytest.raises(
            StoppedError, match=r"'(blocks|actions)' questions.* for [ABC].*--task-model"
        ),
    ):
        run(town, server)
    assert town.time.hour < 11
    town.run("1d", model="dummy")
    assert town.stats()["fallbacks"] <= 4
    assert town.stats()["models"] == ["dummy", "openai:m"]


def test_concurrency_falls_to_what_the_server_allows(make):
    def two_at_once(_):
        if server.busy > 2:
            return error(429, code="rate_limit_exceeded")
        time.sleep(0.01)
        return None

    town = make(
        "residents:\n"
        + "".join(f"  - {{name: P{n}, goal: Fish in pond {n}.}}\n" for n in range(30))
    )
    with Server(two_at_once) as server:
        run(town, server, "40m")
    stats = town.stats()
    assert 0 < stats["failed_calls"] < stats["calls"] * 0.6


FLAGGED = "Invalid prompt: your prompt was flagged as potentially violating our usage policy."
BLOCKED = "Output blocked by content filtering policy"


@pytest.mark.parametrize(
    ("provider", "stopped"),
    [
        ("openai", lambda _: error(400, code="invalid_prompt", message=FLAGGED)),
        ("anthropic", lambda _: error(400, type="invalid_request_error", message=BLOCKED)),
        ("openai", lambda _: error(400, code="content_filter", param="prompt")),
        ("openai", lambda _: error(403, code=403, metadata={"flagged_input": ERROR_TEXT})),
        ("anthropic", lambda asked: asked.reply(ERROR_TEXT, "refused")),
        ("google", lambda asked: asked.reply(ERROR_TEXT, "refused")),
    ],
    ids=["openai", "anthropic", "azure", "openrouter", "refusal", "safety"],
)
def test_moderation_is_counted_and_named_and_never_stops_a_run(make, caplog, provider, stopped):
    town = make()
    with Server(lambda a: stopped(a) if '"activity_' in a.question else None) as server:
        town.run("3h", model=f"{provider}:m", base_url=server.url(provider))
    stats = town.stats()
    assert town.time.hour == 9 and stats["by_task"]["day_plan"]["fallbacks"] >= 3
    assert (stats["calls"], stats["failed_calls"]) == (len(server.asked), 0)
    assert caplog.text.count("moderation stopped the 'day_plan' question for Cleo Wynn") == 1
    assert ERROR_TEXT not in str(history(town)) + caplog.text


def test_crowded_slots_cost_no_memories(make):
    clean, crowded = make(name="clean.db"), make(name="crowded.db")
    full = error(500, code=500, type="server_error", message="Context size has been exceeded.")
    with Server() as server:
        run(clean, server, "5h")
    with Server(sometimes([lambda _: full], 0.3)) as server:
        run(crowded, server, "5h")
    assert crowded.stats()["failed_calls"] > 5 and history(crowded) == history(clean)


def test_an_error_names_the_resident_and_the_task(make):
    with (
        Server(
            lambda a: (
                error(402) if "activity_" in a.question and "You are Cleo" in str(a.body) else None
            )
        ) as server,
        pytest.raises(StoppedError, match="the 'day_plan' question for Cleo Wynn"),
    ):
        run(make(), server)


def test_a_long_wait_is_announced_once_with_the_resident_and_the_task(make, caplog, monkeypatch):
    monkeypatch.setattr("townsfolk.models.served.retrying.NOTICEABLE_WAIT", 0.1)
    busy = [error(429, {"retry-after-ms": ms}) for ms in (150, 150, 5)]

    def limited(asked):
        hers = "activity_" in asked.question and "You are Cleo" in str(asked.body)
        return busy.pop() if hers and busy else None

    with Server(limited) as server:
        run(make(), server, "3h")
    (line,) = caplog.messages
    assert "openai:m: rate limit. Trying the 'day_plan' question for Cleo Wynn again" in line


def test_the_command_shows_what_moderation_stopped(write):
    flagged = error(400, code="invalid_prompt")
    with Server(lambda a: flagged if "activity_" in a.question else None) as server:
        served = ("--model", "openai:m", "--base-url", server.url(), "--embedder", "dummy")
        done = command("run", write(), "--world", "w.db", "--for", "3h", "--no-viewer", *served)
    assert done.returncode == 0 and "'day_plan' question for Asha Noakes" in done.stderr


def test_a_model_that_never_answers_is_caught_by_the_opening_question_every_time(make):
    town = make()
    with Server(lambda asked: asked.reply("")) as server:
        for _ in range(2):
            with pytest.raises(StoppedError, match="opening"):
                run(town, server)
    assert set(town.stats()["by_task"]) == {"check"} and town.stats()["calls"] == 10
