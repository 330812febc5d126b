import asyncio
import random
import time

import pytest
from hypothesis import given
from hypothesis import strategies as st
from servers import TRANSPORT_FAULTS, Server, sometimes
from stories import command, history

from townsfolk import InputError, StoppedError, Town
from townsfolk.models.budget import Budget
from townsfolk.models.served.access import Access
from townsfolk.models.served.prices import price_of

CROWD = "residents:\n" + "".join(
    f"  - {{name: P{n}, goal: Fish in pond {n}.}}\n" for n in range(20)
)
PRICES = {"*": (3.0, 15.0)}


def slowly(behave=lambda _: None):
    return lambda asked: time.sleep(0.1) or behave(asked)


def billed(server):
    return (server.input_tokens * 3 + server.output_tokens * 15) / 1e6


@pytest.mark.parametrize("limit", [{"max_calls": 37}, {"max_cost": 0.08}])
def test_a_limit_is_never_passed_and_a_higher_one_goes_on_without_repeating_a_call(make, limit):
    whole, limited = make(CROWD, "whole.db"), make(CROWD, "limited.db")
    options = {"model": "openai:m", "prices": PRICES}
    with Server() as clean:
        whole.run("70m", base_url=clean.url(), **options)
    with (
        Server(slowly(sometimes(TRANSPORT_FAULTS[:3], 0.2))) as first,
        pytest.raises(StoppedError, match="limit"),
    ):
        limited.run("70m", base_url=first.url(), **options, **limit)
    stats = limited.stats()
    assert first.busiest > 2
    assert stats["calls"] == len(first.asked) <= limit.get("max_calls", 1000)
    assert 0.01 < stats["cost_usd"] == pytest.approx(billed(first)) and billed(first) <= limit.get(
        "max_cost", 1
    )
    with Server() as second:
        limited.run("70m", base_url=second.url(), **options, max_cost=5)
    assert history(limited) == history(whole)
    assert stats["calls"] - stats["failed_calls"] + len(second.asked) == len(clean.asked)


@given(st.lists(st.floats(0, 1), max_size=40), st.floats(0, 8), st.integers(0, 45), st.integers())
def test_no_mix_of_calls_in_flight_passes_either_limit(worst_costs, max_cost, max_calls, seed):
    chance, paid = random.Random(seed), []

    async def call(budget, worst):
        async with budget.call(worst) as bill:
            paid.append(worst * chance.choice((0, 0.3, 1)))
            bill.amount = paid[-1]
            for _ in range(chance.randrange(4)):
                await asyncio.sleep(0)

    async def together():
        budget = Budget(max_calls, max_cost)
        return await asyncio.gather(*(call(budget, w) for w in worst_costs), return_exceptions=True)

    outcomes = asyncio.run(together())
    assert sum(paid) <= max_cost + 1e-9 and len(paid) <= max_calls
    assert outcomes.count(None) == len(paid)


def test_an_unknown_price_is_null_and_cannot_be_limited(make):
    town = make()
    with Server() as server:
        options = {"model": "openai:homemade", "base_url": server.url()}
        with pytest.raises(InputError, match="--price openai:homemade=INPUT,OUTPUT"):
            town.run("1h", max_cost=1, **options)
        assert not server.asked
        town.run("1h", **options)
    assert town.stats()["cost_usd"] is None


def test_a_model_on_loopback_is_not_charged_a_hosted_models_price(make):
    town = make()
    with Server() as server:
        town.run("1h", model="openai:gpt-4.1", base_url=server.url())
    assert town.stats()["cost_usd"] is None


@pytest.mark.parametrize(
    ("host", "listed"),
    [("localhost", False), ("192.168.1.20", False), ("den.local", False), ("api.openai.com", True)],
)
def test_only_a_public_address_has_a_listed_price(host, listed):
    access = Access("openai", "gpt-4.1", f"https://{host}/v1", "")
    assert (price_of(access, {}) is not None) == listed


def test_a_listed_price_is_used_with_its_cache_rates(make, monkeypatch):
    monkeypatch.setattr(Access, "private", False)
    town = make()
    with Server() as server:
        town.run(
            "1h", model="anthropic:claude-haiku-4-5", base_url=server.url("anthropic"), max_cost=1
        )
    calls = len(server.asked)
    plain = server.input_tokens - 12 * calls
    expected = (plain + 8 * calls * 0.1 + 4 * calls * 1.25 + server.output_tokens * 5) / 1e6
    assert town.stats()["cost_usd"] == pytest.approx(expected)


def test_the_command_estimates_first_shows_spending_and_exits_3_at_the_limit(write, tmp_path):
    with Server() as server:
        run = ("run", write(), "--world", "w.db", "--model", "openai:m", "--base-url", server.url())
        done = command(*run, "--embedder", "dummy", "--price", "3,15", "--max-cost", "0.05")
    assert done.returncode == 3
    assert "Estimate for openai:m at 127.0.0.1, 3.0 resident-days" in done.stderr
    assert "(check $0.0" in done.stderr and "limit of $0.05" in done.stderr
    stats = Town(tmp_path / "w.db").stats()
    assert f"${stats['by_task']['day_plan']['cost_usd']:.4f}" in command("stats", "w.db").stdout
