"""The odds of a choice: right, or not given."""

import asyncio
import json
import math
import random
from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from servers import Server, answers_from, error

from townsfolk import InputError
from townsfolk.models.base import Answer, Blank, Prompt
from townsfolk.models.dummy import DummyModel
from townsfolk.models.roster import Choice, Roster
from townsfolk.models.served.odds import MOST_UNSETTLED, odds_of
from townsfolk.models.served.wire import Token


def question(*choices, odds=True):
    blank = Blank("pick", choices=choices, odds=odds)
    return Prompt("decide", "Choose.", "What now?", (blank,), resident="Cleo")


YES_OR_NO = question("yes", "no")
MOSTLY_NO = ['{"', "pick", '":"', ("yes", {"no": 0.6, "yes": 0.2, "maybe": 0.2}), '"}']


def odds_from(steps, *choices):
    with Server(lambda asked: asked.with_logprobs(steps)) as server:
        (answer,) = answers_from("openai:m", server.url(), question(*choices))
    assert answer.values["pick"].lower() in choices
    return answer.odds.get("pick")


def framed(*steps):
    return ['{"pick":', ' "', *steps, '"}']


@pytest.mark.parametrize("provider", ["openai", "google", "ollama"])
def test_a_served_model_gives_odds_for_the_blank_that_asks(provider):
    with Server(lambda asked: asked.with_logprobs(MOSTLY_NO)) as server:
        prompts = YES_OR_NO, question("yes", "no", odds=False)
        asking, plain = answers_from(f"{provider}:m", server.url(provider), *prompts)
    assert asking.values == plain.values == {"pick": "yes"} and plain.odds == {}
    assert asking.odds == {"pick": pytest.approx({"yes": 0.25, "no": 0.75})}
    sent = [json.dumps(asked.body).lower() for asked in server.asked]
    assert ["logprobs" in body for body in sent] == [True, False]
    assert '"enum": ["yes", "no"]' in sent[0]


def test_each_blank_has_the_odds_of_its_own_place_in_the_reply():
    second = Blank("then", choices=("yes", "no"), odds=True)
    both = replace(YES_OR_NO, blanks=(*YES_OR_NO.blanks, second))
    steps = [*MOSTLY_NO[:-1], '", "then": "', ("yes", {"yes": 0.9, "no": 0.1}), '"}']
    with Server(lambda asked: asked.with_logprobs(steps)) as server:
        (answer,) = answers_from("openai:m", server.url(), both)
    assert [answer.odds[name]["yes"] for name in ("pick", "then")] == pytest.approx([0.25, 0.9])


def test_every_token_that_begins_a_choice_counts_for_it():
    step = ("Yes", {"Yes": 0.4, "yes": 0.2, "y": 0.1, 'no"': 0.1, "no": 0.1, "nothing": 0.1})
    assert odds_from(framed(step), "yes", "no") == pytest.approx({"yes": 7 / 9, "no": 2 / 9})


def test_choices_that_all_begin_alike_are_read_where_they_part():
    steps = framed("go", " to", (" bed", {" bed": 0.3, " work": 0.7}))
    expected = {"go to bed": 0.3, "go to work": 0.7}
    assert odds_from(steps, *expected) == pytest.approx(expected, abs=1e-6)


def test_a_choice_that_is_the_beginning_of_another_is_told_from_it():
    steps = ['{"pick": "', "1", ('"}', {'"}': 0.6, '"': 0.2, "0": 0.2})]
    assert odds_from(steps, "1", "10") == pytest.approx({"1": 0.8, "10": 0.2}, abs=1e-6)


@pytest.mark.parametrize("written", [["stay"], ["go", (" out", {" out": 0.5, " home": 0.5})]])
def test_a_likely_token_that_only_some_choices_share_gives_no_odds_whichever_is_written(written):
    first = (written[0], {"stay": 0.5, "go": 0.5})
    assert odds_from(framed(first, *written[1:]), "stay", "go out", "go home") is None


def test_a_choice_outside_the_list_is_unlikely_only_if_the_list_shows_it():
    long = {"yes": 0.7, "no": 0.29, "so": 0.001}
    odds = odds_from(framed(("yes", long)), "yes", "no", "later")
    assert 0 < odds["later"] < 0.001 and sum(odds.values()) == pytest.approx(1)
    short = {"yes": 0.4, "no": 0.3}
    assert odds_from(framed(("yes", short)), "yes", "no", "later") is None


def test_a_quote_that_the_model_would_have_left_out_does_not_cost_the_odds():
    quote, value = ('"', {"1": 0.5, "2": 0.49, '"': 0.001}), ("2", {"1": 0.4, "2": 0.6})
    odds = odds_from(['{"pick": ', quote, value, '"}'], "1", "2")
    assert odds == pytest.approx({"1": 0.4, "2": 0.6})


def test_a_token_that_holds_the_quote_and_a_choice_is_not_overlooked():
    quote, value = ('"', {'"': 0.5, '"no': 0.5}), ("yes", {"yes": 0.99, "no": 0.01})
    assert odds_from(['{"pick": ', quote, value, '"}'], "yes", "no") is None


def test_a_choice_may_be_written_with_escapes():
    steps = framed(("\\u", {"\\u": 0.5, "é": 0.25, "h": 0.25}), "00e9t\\u00e9")
    assert odds_from(steps, "été", "hiver") == pytest.approx({"été": 0.75, "hiver": 0.25})


def written_by(choices, seed):
    """A model over letters and pairs of them: its true odds, and one reply that it might write."""

    def step(so_far):
        chance = random.Random(f"{seed} {so_far}")
        rests = [f'{choice}"'[len(so_far) :] for choice in choices if choice.startswith(so_far)]
        allowed = sorted({rest[:n] for rest in rests for n in (1, 2)})
        weights = {token: chance.expovariate(1) ** 6 for token in [*allowed, "x", "y", "z"]}
        whole = sum(weights.values())
        return {token: weight / whole for token, weight in weights.items()}, allowed

    def truth(so_far, reached):
        if so_far.endswith('"'):
            odds[so_far[:-1]] += reached
            return
        chances, allowed = step(so_far)
        for token in allowed:
            truth(so_far + token, reached * chances[token] / sum(map(chances.get, allowed)))

    odds, text, chance = dict.fromkeys(choices, 0.0), "", random.Random(seed)
    truth("", 1.0)
    tokens = [Token(b'{"pick": "', 0, (Token(b'{"pick": "', 0), Token(b"x", -30)))]
    while not text.endswith('"'):
        chances, allowed = step(text)
        (written,) = chance.choices(allowed, [chances[token] for token in allowed])
        listed = sorted(chances, key=chances.get, reverse=True)[:6]
        top = tuple(Token(token.encode(), math.log(chances[token])) for token in listed)
        tokens.append(Token(written.encode(), math.log(chances[written]), top))
        text += written
    return odds, text[:-1], tokens


@given(st.sets(st.text("abc", min_size=1, max_size=4), min_size=2, max_size=5))
@example({"a", "b"})
def test_any_odds_that_are_given_are_the_models_own(choices):
    blank, times_given = Blank("pick", choices=tuple(sorted(choices)), odds=True), 0
    for seed in range(10):
        true, value, tokens = written_by(blank.choices, seed)
        if odds := odds_of(blank, value, tokens):
            times_given += 1
            assert odds == pytest.approx(true, abs=MOST_UNSETTLED)
    assert times_given or choices != {"a", "b"}


@pytest.mark.parametrize("provider", ["openai", "anthropic", "google", "ollama"])
def test_a_server_that_ignores_the_parameter_gives_a_choice_and_no_odds(provider):
    with Server() as server:
        (answer,) = answers_from(f"{provider}:m", server.url(provider), YES_OR_NO)
    assert answer.values["pick"] in ("yes", "no") and answer.odds == {}


@pytest.mark.parametrize(
    ("provider", "refusal"),
    [
        ("openai", error(400, message="'logprobs' is not supported with this model.")),
        ("openai", error(403, message="You are not allowed to request logprobs from this model")),
        ("openai", error(404, message="No endpoints found that can handle the parameters.")),
        ("openai", error(400)),
        ("openai", error(500)),
        ("google", error(400, code=400, message="Logprobs is not enabled for this model")),
        ("ollama", error(400)),
    ],
)
def test_a_server_that_refuses_the_parameter_is_not_sent_it_again(provider, refusal):
    def refuses(asked):
        return refusal if "logprobs" in json.dumps(asked.body).lower() else None

    with Server(refuses) as server:
        answers = answers_from(f"{provider}:m", server.url(provider), *[YES_OR_NO] * 3)
    assert all(answer.values and not answer.odds for answer in answers)
    assert not any(map(refuses, server.asked[-3:]))
    assert '"enum"' in json.dumps(server.asked[-1].body)


@pytest.mark.parametrize(
    "objects",
    [
        lambda asked, n: n < 2 and error(500),
        lambda asked, n: n < 7 and error(429),
        lambda asked, n: "chat_template_kwargs" in asked.body and error(400),
        lambda asked, n: asked.body["top_logprobs"] > 5 and error(400, param="top_logprobs"),
    ],
    ids=["passing fault", "rate limit", "another parameter", "a shorter list"],
)
def test_other_trouble_does_not_cost_the_odds(objects):
    def behave(asked):
        good = asked.with_logprobs(MOSTLY_NO) if asked.body.get("logprobs") else None
        return objects(asked, len(server.asked) - 1) or good

    with Server(behave) as server:
        (answer,) = answers_from("openai:m", server.url(), YES_OR_NO)
    assert answer.odds["pick"]["no"] == pytest.approx(0.75)


@pytest.mark.parametrize("provider", ["openai", "ollama"])
@pytest.mark.parametrize(
    "spoil",
    [
        lambda step: step.update(top_logprobs=[]),
        lambda step: step.update(top_logprobs="none"),
        lambda step: step.update(token="other", bytes=None),
        lambda step: [t.update(logprob=math.exp(t["logprob"])) for t in step["top_logprobs"]],
        lambda step: [t.update(logprob=0) for t in step["top_logprobs"]],
    ],
    ids=["no alternatives", "malformed", "of other text", "not logarithms", "all zero"],
)
def test_a_list_that_cannot_be_right_gives_a_choice_and_no_odds(provider, spoil):
    def spoilt(asked):
        status, body, headers = asked.with_logprobs(MOSTLY_NO)
        spoil((body.get("logprobs") or body["choices"][0]["logprobs"]["content"])[3])
        return (status, body, headers) if asked.body.get("logprobs") else None

    with Server(spoilt) as server:
        (answer,) = answers_from(f"{provider}:m", server.url(provider), YES_OR_NO)
    assert answer.values and answer.odds == {}


def test_the_dummy_gives_equal_odds():
    answer = asyncio.run(DummyModel().answer(question("a", "b", "c", "d"), 0))
    assert answer.odds == {"pick": dict.fromkeys("abcd", 0.25)}


def own_odds(odds):
    class Mine:
        name = "mine"

        async def answer(self, prompt, seed):
            return Answer({"pick": "yes"}, odds=odds)

    model = Roster(Choice(Mine()), "dummy", "dummy", {}).model("mine")
    return asyncio.run(model.answer(YES_OR_NO, 0)).odds


def test_a_users_own_model_has_the_odds_that_it_gives_or_none():
    assert own_odds({}) == {}
    assert own_odds({"pick": {"yes": 3, "no": 1}}) == {"pick": {"yes": 0.75, "no": 0.25}}
    assert own_odds({"pick": {"yes": 0.4}}) == {"pick": {"yes": 1, "no": 0}}


@pytest.mark.parametrize("odds", [{"yes": -0.1, "no": 2}, {"maybe": 1}, {"yes": math.nan}])
def test_odds_from_a_users_own_model_that_are_not_odds_are_refused(odds):
    with pytest.raises(InputError, match=r"mine gave .* 'decide' question for Cleo"):
        own_odds({"pick": odds})
