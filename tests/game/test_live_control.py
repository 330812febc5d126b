"""What a game can make of its people while it is served."""

import pytest
from pydantic import TypeAdapter, ValidationError
from quests import KEEP, choosing, play
from stories import history, rows

from townsfolk import InputError
from townsfolk.server.api.gate import first_fault
from townsfolk.server.api.reports import Report


def remembered(town, name, words):
    return [m for m in rows(town, "memories", resident=name) if words in m["text"]]


def test_the_dead_do_nothing_and_everyone_knows(keep):
    async def story(table):
        await table.join("Barbican")
        asked = await table.intend("say", to="Pip", text="Good morning.")
        await table.report("died", who="Pip", text="A stone fell on Pip")
        assert await table.event(kind="reply", reply=asked["reply"])
        assert (await table.intend("say", to="Pip", text="Pip?"))["reason"] == "dead"
        assert (await table.report("whisper", who="Pip", text="Get up."))["reason"] == "dead"
        assert (await table.report("joined", who="Pip Oake"))["reason"] == "dead"
        assert (await table.get("/residents/Pip"))["state"] == "dead"
        assert [p["name"] for p in (await table.get("/me", table.token))["people"]] == ["Hild Marr"]

    play(keep, story)
    [death] = rows(keep, "events", kind="died")
    keep.run("6h")
    for table, who, when in (("actions", "resident", "start"), ("calls", "resident", "time")):
        assert all(row[when] <= death["time"] for row in rows(keep, table, **{who: "Pip Oake"}))
    for name, source in (("Hild Marr", "seen"), ("Gunnar Holt", "announced")):
        assert (
            remembered(keep, name, "A stone fell on Pip. Pip Oake is dead.")[0]["source"] == source
        )
    with pytest.raises(InputError, match="Pip Oake died at"):
        keep.interview("Pip", "How are you?")


def test_a_death_is_recalled_with_the_name_whatever_else_is_remembered(make):
    fond = "[Where Pip is I am., Pip is never far., Pip is where he should be., My page is Pip.]"
    town = make(KEEP.replace("The smith.,", f"The smith., memories: {fond},"))
    play(town, lambda table: table.report("died", who="Pip"))
    assert town.recall("Gunnar", "Where is Pip?")[0]["text"] == "Pip Oake is dead."
    assert town.recall("Gunnar", "my page")[1]["text"] == "Pip Oake is dead."


def test_a_secret_death_is_known_only_to_those_who_saw_it(keep):
    play(keep, lambda table: table.report("died", who="Pip", secret=True))
    assert remembered(keep, "Hild Marr", "Pip Oake is dead")
    assert not remembered(keep, "Gunnar Holt", "Pip")


def test_a_town_outlasts_its_last_resident(keep):
    async def story(table):
        for name in ("Pip", "Hild", "Gunnar"):
            assert (await table.report("died", who=name))["accepted"]
        assert (await table.report("announce", text="All is quiet."))["accepted"]

    play(keep, story)
    keep.advance("1d")
    assert keep.stats()["residents"] == 0
    play(keep, lambda table: table.report("joined", who="Wulf"))
    assert [r["name"] for r in keep.export("residents")] == ["Wulf"]


def test_a_spawned_resident_talks_at_once_and_is_there_after_a_restart(keep):
    model = choosing()

    async def story(table):
        await table.join("Forge")
        tinker = {"persona": "A travelling tinker.", "inventory": {"pots": 3}, "place": "Forge"}
        assert (await table.report("joined", who="Wulf Dray", **tinker))["accepted"]
        assert await table.say("Wulf", "Good morning.")
        assert (await table.report("joined", who="Wulf Dray"))["reason"] == "taken"
        assert (await table.report("joined", who="Ro Dray"))["reason"] == "taken"
        assert (
            "Did you mean 'Forge'" in (await table.report("joined", who="X", work="Forg"))["words"]
        )

    async def later(table):
        assert (await table.get("/residents/Wulf"))["inventory"] == {"pots": 3}
        assert await table.place_of("Wulf") == "Forge"

    play(keep, story, model)
    assert any("travelling tinker" in prompt.transcript() for prompt in model.prompts)
    play(keep, later)
    keep.run("18h")
    assert rows(keep, "actions", resident="Wulf Dray", activity="sleeping")


def test_someone_who_was_removed_can_come_back_with_their_memories(keep):
    async def story(table):
        await table.report("happening", place="Forge", text="The anvil cracked.")
        await table.report("left", who="Gunnar")
        assert (await table.get("/residents/Gunnar"))["state"] == "left"
        assert (await table.report("joined", who="Gunnar Holt", place="Barbican"))["accepted"]
        assert await table.place_of("Gunnar") == "Barbican"

    play(keep, story)
    assert "anvil" in keep.recall("Gunnar", "the anvil")[0]["text"]
    assert keep.stats()["residents"] == 3


def test_loot_comes_and_goes_by_the_ledger_and_can_be_handed_on(keep):
    async def story(table):
        await table.join("Forge")
        await table.report("goods", who="Ro", goods={"Rubies": 3, "rope": 1})
        assert (await table.report("goods", who="Ro", goods={"rope": -2}))["reason"] == "lacking"
        await table.report("goods", who="Ro", goods={"rubies": -1})
        assert (await table.intend("give", to="Gunnar", goods={"rubies": 2}))["accepted"]
        await table.report("died", who="Gunnar")
        assert (await table.report("goods", who="Gunnar", goods={"rubies": -1}))["accepted"]
        return (await table.get("/residents/Gunnar"))["inventory"]

    assert play(keep, story) == {"Rubies": 1}
    assert len(rows(keep, "deeds", kind="fortune")) == 3


def test_a_whisper_reaches_one_and_an_announcement_all(keep):
    async def story(table):
        await table.report("whisper", who="Gunnar", text="The bellows are torn.")
        await table.report("announce", text="The king is coming.")
        await table.wait(2)

    play(keep, story)
    names = ("Hild Marr", "Pip Oake", "Gunnar Holt")
    assert [len(remembered(keep, name, "announced: The king")) for name in names] == [1, 1, 1]
    assert [bool(remembered(keep, name, "bellows are torn")) for name in names] == [0, 0, 1]


def test_a_follower_goes_where_its_leader_does_until_it_is_released(keep):
    async def story(table):
        await table.join("Barbican")
        await table.report("follow", who="Pip", leader="Ro")
        for place in ("Forge", "Chapel"):
            await table.report("whereabouts", who="Ro", place=place)
            await table.wait(15)
            assert await table.place_of("Pip") == place
        assert (await table.get("/residents/Pip"))["following"] == "Ro"
        await table.report("release", who="Pip")
        assert await table.place_of("Pip") == "Barbican"

    play(keep, story)


def test_a_post_is_held_through_the_night_even_where_it_is_closed(keep):
    play(keep, lambda table: table.report("hold", who="Gunnar", place="Chapel"))
    keep.advance("20h")
    held = rows(keep, "actions", resident="Gunnar Holt")[-15:]
    assert {(act["activity"], act["place"]) for act in held} == {("keeping watch", "Chapel")}


def test_a_reported_position_stays_until_there_is_a_reason_to_leave(keep):
    async def story(table):
        await table.join("Chapel")
        await table.report("whereabouts", who="Gunnar", place="Chapel")
        await table.say("Gunnar", "Good morning.")
        await table.wait(30)
        assert await table.place_of("Gunnar") == "Chapel"

    play(keep, story)
    keep.advance("6h")
    assert rows(keep, "actions", resident="Gunnar Holt")[-1]["place"] == "Forge"


@pytest.mark.parametrize(
    ("report", "cause"),
    [
        ({"kind": "flag", "name": "x", "value": [1]}, "value"),
        ({"kind": "outcome", "id": 1}, "done: Field required"),
        ({"kind": "goods", "who": "Pip", "goods": {"rope": 0}}, "above 0 to give"),
        ({"kind": "action", "name": "wave", "takes": {"at": "animal"}}, "expected person, place"),
        ({"kind": "action", "name": "refuse"}, "instead of an action"),
        ({"kind": "action", "name": "wave", "timeout": "soon"}, "not a length of time"),
        ({"kind": "joined", "who": "Wulf", "sources": ["notes.txt"]}, "sources"),
    ],
)
def test_a_misshapen_report_is_told_what_is_wrong(report, cause):
    with pytest.raises(ValidationError) as refused:
        TypeAdapter(Report).validate_python(report)
    assert cause in first_fault(refused.value)


def test_reports_need_the_games_key_and_are_made_once(keep):
    async def story(table):
        await table.join("Forge")
        reward = {"kind": "goods", "who": "Ro", "goods": {"rope": 1}}
        assert (await table.post("/reports", reward, table.token)).status_code == 403
        assert "game's key" in (await table.get("/quests", table.token))["error"]
        for report in (
            reward,
            {"kind": "joined", "who": "Wulf"},
            {"kind": "action", "name": "wave"},
        ):
            first, again = [await table.post("/reports", report, key=report["kind"]) for _ in "12"]
            assert first.json() == again.json()
            assert again.json()["accepted"]
        assert (await table.get("/me", table.token))["inventory"] == {"rope": 1}

    play(keep, story)


def test_words_to_a_room_are_heard_by_all_there_and_answered_by_whom_they_concern(keep):
    async def story(table):
        await table.join("Barbican", "Sam")
        sam = table.token
        await table.join("Barbican")
        said = await table.intend("say", text="Will someone lower the drawbridge?")
        assert sorted(said["heard"]) == ["Hild Marr", "Pip Oake", "Sam"]
        assert (await table.event(reply=said["reply"]))["who"] == "Hild Marr"
        both = await table.intend("say", text="Pip, Hild, the xylophone is mine.")
        assert [(await table.event(reply=n))["who"] for n in both["replies"]] == [
            "Pip Oake",
            "Hild Marr",
        ]
        assert "xylophone" in str(await table.get("/events", sam))
        await table.report("whereabouts", who="Ro", place="Chapel")
        assert (await table.intend("say", text="Hello?"))["reason"] == "not_here"

    play(keep, story)
    assert [len(line["listeners"]) for line in rows(keep, "utterances", speaker="Ro")] == [3, 3]
    assert remembered(keep, "Pip Oake", "Will someone lower")
    assert not remembered(keep, "Gunnar Holt", "Will someone lower")
    keep.forget("Ro")
    assert "Will someone" not in str(history(keep)) and "xylophone" not in str(history(keep))
