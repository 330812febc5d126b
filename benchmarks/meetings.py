"""A scenario's first meeting, over several seeds: what was said, and how each voted.

The town is dormant until the meeting, and only the meeting's own questions go to the model. The
seeds run side by side, so that they fill its batch.
"""

import argparse
import asyncio
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

from townsfolk import Town
from townsfolk.mind.details import Notice
from townsfolk.models.base import Answer, Model, Prompt
from townsfolk.models.choose import load_model
from townsfolk.models.dummy import DummyModel
from townsfolk.scenario.sources import load_scenario


class ForTheMeeting:
    """Lends one model to towns on other threads. Besides the meeting, nothing much happens."""

    def __init__(self, model: Model, notice: Notice) -> None:
        self.name, self._model, self._notice = model.name, model, notice
        self._loop = asyncio.get_running_loop()

    async def answer(self, prompt: Prompt, seed: int) -> Answer:
        if (
            prompt.task in ("stake", "opinion", "vote")
            or f"The subject: {self._notice.about}" in prompt.system
        ):
            asked = self._model.answer(prompt, seed)
            return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(asked, self._loop))
        answer = await DummyModel().answer(prompt, seed)
        dullest = 0 if prompt.task == "importance" else -1
        chosen = {blank.name: blank.choices[dullest] for blank in prompt.blanks if blank.choices}
        return replace(answer, values=answer.values | chosen, odds={})


def hold(town: Town, seed: int, model: Model, notice: Notice) -> None:
    before = notice.start - town.time
    town.advance(before, model=model)
    town.run(before + (notice.end - notice.start) * 0.75, model=model)
    [held] = (event for event in town.export("events") if event["kind"] == "meeting")
    said = [u for u in town.export("utterances") if u["conversation"] == held["conversation"]]
    lines = [f"\nSeed {seed}: {len({u['speaker'] for u in said})} of {len(held['present'])} spoke."]
    lines += [f"  {line['speaker']}: {line['text']}" for line in said]
    for vote in (made for made in town.export("decisions") if made["kind"] == "vote"):
        odds = f" ({vote['odds'][vote['choice']]:.2f})" if vote["odds"] else ""
        lines.append(f"  {vote['resident']} votes: {vote['choice']}{odds}")
    print(*lines, f"  {held['tally']}", sep="\n", flush=True)


async def main() -> None:
    parser = argparse.ArgumentParser(prog="benchmarks/meetings.py", description=__doc__)
    parser.add_argument("scenario")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2, 3, 4])
    parser.add_argument("--model", default="embedded")
    parser.add_argument("--out", type=Path, help="a folder in which to keep the worlds")
    options = parser.parse_args()
    notice = load_scenario(options.scenario).meetings[0]
    model = ForTheMeeting(load_model(options.model), notice)
    with tempfile.TemporaryDirectory() as scratch:
        (out := options.out or Path(scratch)).mkdir(parents=True, exist_ok=True)
        create = partial(Town.create, scenario=options.scenario, model="dummy", embedder="embedded")
        towns = {seed: create(out / f"seed-{seed}.db", seed=seed) for seed in options.seeds}
        await asyncio.gather(*(asyncio.to_thread(hold, towns[s], s, model, notice) for s in towns))


if __name__ == "__main__":
    asyncio.run(main())
