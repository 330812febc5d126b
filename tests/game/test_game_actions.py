"""A resident chooses one of the game's own actions, and the game says how it went."""

from quests import KEEP, choosing, play
from stories import rows

from townsfolk import Experiment


def texts(town, name):
    return [memory["text"] for memory in rows(town, "memories", resident=name)]


def offered(model):
    return {c for prompt in model.prompts for blank in prompt.blanks for c in blank.choices}


async def stirred(table, who="Hild"):
    await table.report("whisper", who=who, text="The time has come.")
    await table.wait(3)


def test_it_acts_unasked_and_everyone_there_remembers_how_it_went(keep):
    async def story(table):
        await table.join("Barbican")
        await stirred(table)
        [asked] = table.events(kind="action")
        assert (asked["who"], asked["args"]) == ("Hild Marr", {"traveller": "Ro"})
        assert [w["id"] for w in (await table.get("/quests"))["waiting"]] == [asked["id"]]
        done = {"id": asked["id"], "done": True, "text": "The bridge came down"}
        assert (await table.report("outcome", **done))["accepted"]
        assert (await table.report("outcome", **done))["reason"] == "unknown"
        return await table.get("/quests")

    quests = play(keep, story, choosing("lower_bridge", "Ro"))
    assert (quests["flags"], quests["waiting"]) == ({"bridge_down": True}, [])
    assert "I managed to lower bridge (traveller: Ro). The bridge came down." in texts(
        keep, "Hild Marr"
    )
    assert "The bridge came down." in texts(keep, "Pip Oake")
    assert "The bridge came down." not in texts(keep, "Gunnar Holt")
    assert rows(keep, "decisions", kind="act", choice="lower_bridge")


def test_one_that_the_game_never_answers_is_not_done_even_after_a_restart(keep):
    async def story(table):
        await table.join("Barbican")
        await stirred(table)

    async def later(table):
        [waiting] = (await table.get("/quests"))["waiting"]
        return waiting["id"]

    play(keep, story, choosing("lower_bridge", "Ro"))
    id = play(keep, later)
    keep.advance("6h")
    assert [(e["id"], e["done"]) for e in rows(keep, "events", kind="outcome")] == [(id, False)]
    assert "I tried to lower bridge (traveller: Ro), but it was not done." in texts(
        keep, "Hild Marr"
    )
    assert not rows(keep, "events", kind="flag")


def test_only_those_who_can_are_offered_it_and_only_while_its_flag_is_set(keep):
    model = choosing("escort", "Forge", "slowly")

    async def story(table):
        await table.join("Barbican")
        await stirred(table, "Pip")
        assert not {"lower_bridge", "escort"} & offered(model)
        await table.report("flag", name="son_found")
        await stirred(table, "Pip")
        return await table.event(kind="action", who="Pip Oake")

    assert play(keep, story, model)["args"] == {"to": "Forge", "pace": "slowly", "fee": 7}


def test_actions_come_and_go_while_serving_and_regard_unlocks_them(keep):
    async def story(table):
        async def on_offer():
            return (await table.get("/residents/Gunnar"))["actions"]

        await table.join("Forge")
        strike = {"name": "strike", "takes": {"foe": "person"}, "who": ["gunnar"], "timeout": "1h"}
        await table.report("action", **strike, when={"regard_below": -20, "at": "forge"})
        assert await on_offer() == []
        blow = {"by": "Ro", "to": "Gunnar", "regard": -35, "text": "Ro burnt Gunnar's apron."}
        await table.report("happening", place="Forge", **blow)
        assert await on_offer() == ["strike"]
        await table.wait(3)
        assert (await table.event(kind="action"))["args"] == {"foe": "Ro"}
        declared = (await table.get("/quests"))["actions"][-1]
        assert (await table.report("action", **declared))["accepted"], "as it was read back"
        await table.report("withdraw", name="strike")
        assert await on_offer() == []
        assert (await table.report("withdraw", name="strike"))["reason"] == "unknown"

    play(keep, story, choosing("strike"))


def test_without_a_game_it_is_done_at_once_and_a_resumed_run_is_the_same(make):
    def lived(name, *spans):
        town, model = make(KEEP, name), choosing("lower_bridge")
        town.run("1h", model=model)
        town.whisper("Hild", "The time has come.", model=model)
        for span in spans:
            town.run(span, model=model)
        return [e for e in town.export("events") if e["kind"] in ("action", "outcome", "flag")]

    whole = lived("whole.db", "70m")
    assert [event["kind"] for event in whole[:3]] == ["action", "outcome", "flag"]
    assert (whole[0]["args"], whole[1]["done"]) == ({"traveller": "Pip Oake"}, True)
    assert lived("broken.db", "61m", "70m") == whole


def test_an_experiment_sets_a_flag_and_counts_who_chose_an_action(write, tmp_path):
    write(KEEP)
    design = """\
scenario: town.yaml
for: 40m
seeds: 1
interventions: [{whisper: The time has come., to: [Pip Oake], at: 30m}]
conditions:
  - name: lost
  - {name: found, interventions: [{flag: son_found}]}
measures: [{action: escort}]
"""
    report = Experiment(
        write(design, "trial.yaml"), tmp_path / "out", model=choosing("escort")
    ).run()
    lost, found = (row["value"] for row in report.table("readings"))
    assert lost == 0 < found


def test_asked_it_decides_first_and_its_words_are_told_what_it_decided(keep):
    def asking(model):
        async def story(table):
            await table.join("Barbican")
            await table.say("Hild", "Let me out, please.")
            return [event for event in table.events() if event["kind"] in ("action", "reply")]

        events = play(keep.fork(keep.path.with_name(f"{id(model)}.db")), story, model)
        return events, next(p for p in model.prompts if p.task == "reply").text

    (action, reply), told = asking(choosing("lower_bridge", "Ro"))
    assert (action["args"], action["asked_by"]) == ({"traveller": "Ro"}, "Ro")
    assert reply["kind"] == "reply" and "You agree, and now you lower bridge" in told
    [reply], told = asking(choosing("lower_bridge", act="refuse"))
    assert "Refuse" in told


def test_a_deed_that_is_not_on_offer_is_refused_and_a_question_is_only_answered(keep):
    def direction(words, intent, *wanted):
        model = choosing(*wanted, intent=intent)

        async def story(table):
            await table.join("Forge")
            await table.say("Gunnar", words)
            assert not table.events(kind="action")

        play(keep, story, model)
        assert "escort" not in offered(model)
        return next(prompt for prompt in model.prompts if prompt.task == "reply").text

    assert "Refuse" in direction("Lead me to the chapel.", "order")
    assert "Refuse" in direction("Could you lead me there?", "question", "something else")
    assert "Refuse" not in direction("Is the chapel old?", "question")


def test_goods_can_still_be_asked_for_in_a_town_with_actions(make):
    town = make(
        KEEP.replace("The porter. Stern.", "The porter.\n    inventory: {ale: 9}\n    sells: [ale]")
        + "society: {prices: {ale: 2}}\n"
    )
    town.advance("20m")

    async def story(table):
        await table.join("Barbican")
        return await table.say("Hild", "What is your ale?")

    assert "I sell ale" in play(
        town, story, choosing("something else", intent="price", goods="ale")
    )


def test_an_action_withdrawn_while_it_is_being_chosen_is_never_sent(keep):
    async def story(table):
        await table.join("Barbican")
        await table.report("whisper", who="Hild", text="The time has come.")
        await table.settled()
        await table.report("withdraw", name="lower_bridge")
        await table.wait(3)
        assert not table.events(kind="action")

    play(keep, story, choosing("lower_bridge", "Ro"))
    assert "I meant to lower bridge (traveller: Ro), but no longer could." in texts(
        keep, "Hild Marr"
    )


def test_a_witness_of_something_grave_may_react_with_one(keep):
    async def story(table):
        await table.report("action", name="ring_bell", who=["Gunnar"])
        await table.report("happening", place="Forge", text="A dragon lands.", importance=10)
        await table.wait(3)
        return table.events(kind="action")

    assert [event["action"] for event in play(keep, story, choosing("ring_bell"))] == ["ring_bell"]
    assert rows(keep, "decisions", kind="react", choice="ring_bell")
