import itertools
import signal
from concurrent.futures import ThreadPoolExecutor

import httpx2
from games import A_LOAF, MARKET, eventually, serving

from townsfolk import Client


def test_a_kill_under_load_loses_no_acknowledged_write_and_repeats_none(vacant, found, tmp_path):
    town = found(vacant, MARKET)
    town.advance("1h")
    with serving(vacant, tmp_path, "--speed=60") as served, ThreadPoolExecutor(4) as threads:
        answers = {served.game.join(f"Buyer{n}", "Bakehouse").token: [] for n in range(4)}

        def buy(token):
            while True:
                try:
                    sent = served.post("/v1/me/intents", token, A_LOAF, str(len(answers[token])))
                except httpx2.TransportError:
                    return
                answers[token] += [sent.json()] if sent.status_code != 429 else []

        buying = threads.map(buy, answers)
        try:
            eventually(lambda: all(len(some) >= 10 for some in answers.values()))
        finally:
            served.stop(signal.SIGKILL)
        list(buying)
    assert all(answer["accepted"] for answer in itertools.chain(*answers.values()))
    with serving(vacant, tmp_path, "--speed=60") as served:
        for token, acknowledged in answers.items():
            with Client(served.game.address, token) as me:
                assert me.look()["inventory"]["bread"] - len(acknowledged) in (0, 1)
                # The last was cut off, so its sender cannot know whether it went through.
                again = [me.intend(key=str(n), **A_LOAF) for n in range(len(acknowledged) + 1)]
                assert again[:-1] == acknowledged
                loaves = len(again)
                assert me.look()["inventory"] == {"bread": loaves, "pence": 100_000 - 9 * loaves}
                assert sum(event.get("what") == "trade" for event in me.events()) == loaves
    trades = [deed for deed in town.export("deeds") if deed["kind"] == "trade"]
    assert len(trades) == sum(len(some) + 1 for some in answers.values())
