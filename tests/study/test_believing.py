from stories import APART, command, faithful, rows

RUMOUR, DENIAL = "The mill is being sold.", "It is untrue that the mill is being sold."


def whisper(town, name, text, kind):
    def read(_, blank):
        return (kind if kind in blank.choices else "news") if blank.choices else RUMOUR

    town.whisper(name, text, model=faithful(reading=read))


def test_a_complaint_is_news_and_denies_nothing(make):
    def read(_, blank):
        return "news" if "news" in blank.choices else "complaint"

    town = make(APART)
    town.whisper("Asha", "The ferry fare is robbery.", model=faithful(reading=read))
    found = town.trace("the ferry fare")
    assert (found["believes"], found["denials"], town.stats()["fallbacks"]) == (
        ["Asha Noakes"],
        [],
        0,
    )


def test_a_denial_is_never_counted_as_the_rumour(make):
    town = make(APART)
    whisper(town, "Asha", RUMOUR, "report")
    whisper(town, "Bram", RUMOUR, "report")
    whisper(town, "Bram", DENIAL, "correction")
    whisper(town, "Cleo", DENIAL, "correction")
    found = town.trace("the mill is being sold")
    assert [(k["resident"], k["stance"]) for k in found["knowers"]] == [
        ("Asha Noakes", "believes"),
        ("Bram Ødegård", "denies"),
    ]
    assert (
        [k["resident"] for k in found["denials"]]
        == found["denies"]
        == ["Bram Ødegård", "Cleo Wynn"]
    )
    assert "Who believes it: Asha Noakes." in command("trace", town.path, "mill being sold").stdout
    [topic] = town.evaluate("the mill is being sold", sample=0, pairs=0)["topics"]
    assert (topic["remember"], topic["believes"], topic["denies"]) == (2, 1, 1)
    assert town.trace(DENIAL)["believes"] == ["Bram Ødegård", "Cleo Wynn"]


def test_each_hearers_stance_is_its_own_decision(make):
    town = make(APART.replace("    goal:", "    #").replace("06:00", "08:45"))
    whisper(town, "Asha", RUMOUR, "report")
    town.run("90m", model=faithful(believe="reject it"))
    found = town.trace("the mill is being sold")
    [doubt] = rows(town, "decisions", kind="believe")
    assert (found["believes"], found["doubts"]) == (["Asha Noakes"], ["Bram Ødegård"])
    assert found["knowers"][1]["decision"] == doubt["id"]


def test_small_talk_is_remembered_but_neither_weighed_nor_passed_on(make):
    town = make(APART.replace("    goal:", "    #").replace("06:00", "08:45"))
    whisper(town, "Asha", RUMOUR, "report")
    town.run("1d", model=faithful(gossip="pastime"))
    assert "Bram Ødegård" in [k["resident"] for k in town.trace(RUMOUR)["knowers"]]
    assert rows(town, "decisions", kind="believe") == []
    assert not any(
        RUMOUR in u["text"] for u in rows(town, "utterances", speaker="Bram Ødegård", act="tell")
    )
