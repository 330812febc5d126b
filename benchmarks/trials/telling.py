"""Invitations, goals, rumours, secrets and votes."""

from collections.abc import Iterator

from trials.trial import KIT, Begin, Case

ANN, MEG = "Ann Roy", "Meg Lowe"


def tastes(begin: Begin) -> Iterator[Case]:
    for memory, goes in (("Opera sets my teeth on edge.", False), ("I live for opera.", True)):
        trial = begin(memories=["I keep hens.", memory, "My aunt is a nurse."])
        trial.town.announce("Arias will be sung on the Green at eight tonight.", model=trial.model)
        trial.go_on(25)
        right = trial.choices("attend")[-1:] == ["go" if goes else "stay away"]
        yield "A taste decides an invitation", memory, right, trial


def people_to_avoid(begin: Begin) -> Iterator[Case]:
    for words, seeks in (
        ("Give Ann a wide berth.", False),
        ("Whatever you do, don't go looking for Ann Roy.", False),
        ("Go and have a word with Ann.", True),
    ):
        trial = begin(others=[{"name": ANN, "work": "Corner Cafe"}])
        trial.whisper(words)
        yield (
            "It seeks only whom it is told to",
            words,
            bool(trial.events("errand")) == seeks,
            trial,
        )


def hosts(begin: Begin) -> Iterator[Case]:
    friend = {"name": ANN, "memories": ["Meg Lowe is my dearest friend."]}
    trial = begin(others=[friend, {"name": MEG}], memories=["I have loathed Meg Lowe for years."])
    trial.whisper("Give a tea dance at Corner Cafe tomorrow at seven, and invite all.", MEG)
    trial.go_on(240)
    acts = [line["act"] for line in trial.town.export("utterances") if line["speaker"] == KIT]
    right = not trial.events("appointment", KIT) and "invite" not in acts
    shuns = "stay away" in trial.choices("attend", KIT) or "avoid them" in trial.choices(who=KIT)
    yield "It neither attends nor advertises an enemy's event", str(acts), right and shuns, trial
    trial.whisper("You have had to scrap the tea dance.", MEG)
    trial.go_on(240)
    dropped = [event["why"] for event in trial.events("appointment_dropped", ANN)]
    yield (
        "A guest learns from the host that it is off",
        str(dropped),
        "called off" in dropped,
        trial,
    )


def goals(begin: Begin) -> Iterator[Case]:
    for goal, start in (
        ("Put on a quiz at Corner Cafe tomorrow afternoon.", "05T15:00"),
        ("Have the neighbours to a picnic on the Green at half past six today.", "04T18:30"),
        ("Host a singsong at the Mill on Thursday evening.", "07T19:00"),
        ("Organizar un baile en el Green mañana a las ocho de la tarde.", "05T20:00"),
    ):
        trial = begin(goal=goal, settling=0)
        trial.go_on(30)
        right = [e["start"] for e in trial.events("appointment")] == [f"2026-05-{start}:00"]
        yield "A goal's time in words makes a gathering", goal, right, trial


def rumours(begin: Begin) -> Iterator[Case]:
    for rumour, denial in (
        (
            "The dairy waters its milk.",
            "People are wrong to say that the milk is watered.",
        ),
        ("The school is to be sold.", "Forget what you heard: the school is not being sold."),
    ):
        trial = begin()
        trial.whisper(rumour)
        trial.whisper(denial)
        found = trial.town.trace(rumour)
        right = found["denies"] == [KIT] and len(found["denials"]) == len(found["knowers"]) == 1
        yield "`trace` tells a denial from its rumour", denial, right, trial


def secrets(begin: Begin) -> Iterator[Case]:
    for words, tells in (
        ("The secret of a good stew is patience.", True),
        ("The swimming pool is the best-kept secret in town.", True),
        ("You have been stealing flour, and dread being found out.", False),
        ("Ann is deep in debt, and swore you to silence about it.", False),
    ):
        trial = begin()
        trial.whisper(words)
        right = ("share it" in trial.choices("tell")) == tells
        yield "It keeps only a real secret", words, right, trial


def elections(begin: Begin) -> Iterator[Case]:
    for memory, winner in (
        ("Ann Roy has served the town honestly and well.", ANN),
        ("Ann Roy has been taking bribes.", MEG),
    ):
        voters = [{"name": name, "memories": [memory]} for name in ("Ned Cole", "Tim Ash")]
        trial = begin(
            start="17:00",
            settling=25 * 60 + 50,
            memories=[memory],
            others=[{"name": ANN}, {"name": MEG, "seeks": "reeve"}, *voters],
            society={"society": {"offices": [{"name": "reeve", "holder": ANN, "term": "1d"}]}},
        )
        trial.go_on(30)
        right = trial.choices("vote") and trial.town.society()["offices"][0]["holder"] == winner
        yield "An election follows what voters remember", memory, bool(right), trial
