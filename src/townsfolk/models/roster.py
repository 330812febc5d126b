"""Which model answers which kind of question in one command, and how each is reached."""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from townsfolk.errors import InputError
from townsfolk.models import choose
from townsfolk.models.base import Embedder, Model
from townsfolk.models.budget import Budget, Counted
from townsfolk.models.own import OWN, Own, OwnModel
from townsfolk.models.served.access import Access, access_to
from townsfolk.models.served.prices import GivenPrices, Price, price_of

if TYPE_CHECKING:
    from townsfolk.models.served.embedder import ServedEmbedder
    from townsfolk.models.served.model import ServedModel


@dataclass(frozen=True)
class Choice:
    """What the user asked for. None of it comes from a scenario or a world."""

    model: str | Model | None = None
    task_models: Mapping[str, str] = field(default_factory=dict)
    base_url: str | None = None
    embedder: str | None = None
    embedder_url: str | None = None
    max_calls: int | None = None
    max_cost: float | None = None
    prices: GivenPrices = field(default_factory=dict)
    timeout: float | None = None
    own: Own = field(default_factory=Own)


class Roster:
    """Making one checks names, keys and prices. It loads nothing and sends nothing."""

    def __init__(
        self, choice: Choice, last_model: str, last_embedder: str, authors: Mapping[str, str]
    ) -> None:
        _check_numbers(choice)
        self.choice = choice
        self.brisk = False
        """Whether players will be waiting on the model."""
        given = choice.model
        if isinstance(given, str):
            self.default = choose.model_name(given, last_model)
        else:
            self.default = given.name if given else choose.model_name(last_model)
        self.embedder = _embedder_name(choice, last_embedder)
        # A dry run stays dry, whatever the scenario asks for.
        by_task = {**({} if self.default == "dummy" else authors), **choice.task_models}
        in_use = self.default if self.default.startswith("embedded") else last_model
        self.by_task = {task: choose.model_name(name, in_use) for task, name in by_task.items()}
        self.budget = Budget(choice.max_calls, choice.max_cost)
        self._models: dict[str, Model] = {}
        if given and not isinstance(given, str):
            self._models[given.name] = Counted(OwnModel(given), self.budget)
        self.names = list(dict.fromkeys([self.default, *self.by_task.values()]))
        for name in set(self.names) - set(self._models):
            choose.check_model_name(name)
        self._check_consent()
        served = [
            name for name in self.names if choose.is_served(name) and name not in self._models
        ]
        self.access = {name: access_to(name, self._url_of(name)) for name in served}
        if choice.base_url and not any(map(self._url_of, [*served, self.embedder])):
            raise InputError("--base-url needs a served model, such as --model openai:NAME.")
        if choice.embedder_url and not choose.is_served(self.embedder):
            raise InputError("--embedder-url needs a served --embedder, such as openai:NAME.")
        self._embedder_access: Access | None = None
        if choose.is_served(self.embedder):
            url = choice.embedder_url or self._url_of(self.embedder)
            self._embedder_access = access_to(self.embedder, url)
        everyone = filter(None, [*self.access.values(), self._embedder_access])
        self.prices = {access.name: self._price(access) for access in everyone}
        self._served: list[ServedModel] = []
        self._served_embedder: ServedEmbedder | None = None

    def name_for(self, task: str) -> str:
        return self.by_task.get(task, self.default)

    def model(self, name: str) -> Model:
        if name in self._models:
            return self._models[name]
        if name in self.access:
            from townsfolk.models.served.model import ServedModel

            options = self.prices[name], self.budget, self.choice.timeout
            self._served.append(ServedModel(self.access[name], *options))
            self._models[name] = self._served[-1]
        else:
            self._models[name] = Counted(choose.load_model(name, self.brisk), self.budget)
        return self._models[name]

    def load_embedder(self) -> Embedder:
        if self.embedder.startswith(OWN) and self.choice.own.embedder:
            return self.choice.own.embedder
        if self._embedder_access is None:
            return choose.load_embedder(self.embedder)
        from townsfolk.models.served.embedder import ServedEmbedder

        price = self.prices[self.embedder]
        self._served_embedder = ServedEmbedder(self._embedder_access, price, self.budget)
        return self._served_embedder

    async def close(self) -> None:
        for model in self._served:
            await model.close()
        if self._served_embedder:
            self._served_embedder.close()

    def _url_of(self, name: str) -> str | None:
        """--base-url belongs to --model's provider, so no file can pick which key goes there."""
        named = [self.default, *self.choice.task_models.values(), self.choice.embedder or ""]
        owner = next(filter(choose.is_served, named), "openai:")
        return self.choice.base_url if name.startswith(owner.partition(":")[0] + ":") else None

    def _check_consent(self) -> None:
        """A file alone never sends anything to a provider, or spends anyone's money."""
        choice = self.choice
        if choice.model is None and choose.is_served(self.default):
            raise InputError(
                f"This world last ran on {self.default}. To go on with it, or with another, give "
                "--model (and --base-url, if it had one: a world does not keep addresses)."
            )
        if choice.embedder is None and choose.is_served(self.embedder):
            raise InputError(
                f"This world's memories were embedded by {self.embedder}. Give that as --embedder "
                "(with its address, if it had one), or give another to embed them again."
            )
        limited = choice.max_cost is not None or choice.max_calls is not None
        named = [self.default, *choice.task_models.values()]
        agreed = {name.partition(":")[0] for name in named} | {"ollama", "embedded", "dummy"}
        for name in self.by_task.values():
            if name.partition(":")[0] not in agreed and not (limited or self._url_of(name)):
                raise InputError(
                    f"The scenario asks for {name}, which may cost money. To allow that, give "
                    "--max-cost or --max-calls; or choose another with --task-model."
                )

    def _price(self, access: Access) -> Price | None:
        price = price_of(access, self.choice.prices)
        if price is None and self.choice.max_cost is not None:
            raise InputError(
                f"--max-cost needs the price of {access.name}, which is not known. Give it in "
                f"dollars for a million tokens: --price {access.name}=INPUT,OUTPUT."
            )
        return price


def _embedder_name(choice: Choice, last: str) -> str:
    if not choice.embedder and choice.own.embedder:
        return choice.own.embedder.name
    if not choice.embedder and last.startswith(OWN):
        raise InputError(
            f"This world's memories were embedded by {last}. Open it with Town(world, "
            "embedder=...), or give `run` another --embedder to embed them again."
        )
    return choose.embedder_name(choice.embedder or last)


def _check_numbers(choice: Choice) -> None:
    rates = (rate for pair in choice.prices.values() for rate in pair)
    numbers = [choice.max_calls, choice.max_cost, choice.timeout, *rates]
    if not all(0 <= number < math.inf for number in numbers if number is not None):
        raise InputError("Limits, prices and time-outs must be finite numbers, 0 or more.")
    if choice.timeout == 0:
        raise InputError("--timeout must be more than 0. Leave it out for one that adapts.")
