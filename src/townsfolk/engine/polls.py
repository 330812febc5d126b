"""An election: the awake each decide, the dormant keep to their leanings, and the books count."""

from __future__ import annotations

from townsfolk.engine import matters
from townsfolk.engine.agenda import ELECTION, Due
from townsfolk.engine.state import State
from townsfolk.mind.decision import Decision
from townsfolk.mind.details import Matter
from townsfolk.society import elections, offices
from townsfolk.society.charter import Office
from townsfolk.text import listed
from townsfolk.world.clock import DAY


def open_poll(sim: State, office: Office) -> None:
    books, voters = sim.books, _voters(sim)
    following = books.town.seats[office.name].election + office.term * DAY
    offices.change_seat(books, office.name, election=following, polling=sim.now)
    sim.agenda.add(Due(following, ELECTION, "", office.name))
    elections.nominate(books, office.name, voters)
    if len(_candidates(sim, office.name)) > 1:
        for name in filter(sim.awake.__contains__, voters):
            matters.put(sim, name, _ballot_for(sim, name, office.name, "vote"), "vote")
    _count_when_all_have_voted(sim)


def canvass(sim: State, name: str) -> None:
    """While it is awake it makes up its mind, since it may be dormant on the day."""
    for office, seat in sim.books.town.seats.items():
        leaning = sim.books[name].leanings.get(elections.matter_of(office))
        if not seat.polling and matters.is_open(sim, name, leaning):
            if not seat.rivals:
                elections.nominate(sim.books, office, _voters(sim))
            if len(_candidates(sim, office)) > 1:
                matters.put(sim, name, _ballot_for(sim, name, office, "leaning"))


def lean(sim: State, name: str, matter: Matter, decision: Decision) -> None:
    if not elections.vote_cast(sim.books, name, matter.thing):
        choice = "" if decision.by == "fallback" else decision.choice
        sim.books.lean(name, elections.matter_of(matter.thing), choice, matter.people)


def vote(sim: State, name: str, matter: Matter, decision: Decision) -> None:
    books, office = sim.books, matter.thing
    deed = elections.cast(books, name, office, decision.choice, matters.deeds_behind(decision))
    books.lean(name, elections.matter_of(office), decision.choice, matter.people, deed)
    _count_when_all_have_voted(sim)


def _count_when_all_have_voted(sim: State) -> None:
    for office in () if sim.agenda.holds("vote") else sim.books.charter.offices:
        if sim.books.town.seats[office.name].polling:
            _count(sim, office)


def _count(sim: State, office: Office) -> None:
    books, candidates, voters = sim.books, _candidates(sim, office.name), _voters(sim)
    holder = books.town.seats[office.name].holder
    if candidates and voters:
        votes = [_vote_of(sim, name, office.name, candidates) for name in voters]
        elections.count(books, office, candidates, votes)
    offices.change_seat(books, office.name, polling=None, rivals=())
    # A newcomer who is awake settles the rate for itself.
    if (winner := books.town.seats[office.name].holder) != holder and winner not in sim.awake:
        offices.restore_tax(books, office)


def _vote_of(sim: State, name: str, office: str, candidates: tuple[str, ...]) -> tuple[str, int]:
    if (cast := elections.vote_cast(sim.books, name, office)) and cast.deed:
        return cast.choice, cast.deed
    chosen, deed = elections.by_habit(sim.books, name, office, candidates)
    question = ballot(office, candidates).question
    sim.journal.decision(Decision(name, sim.now, "vote", question, candidates, chosen))
    return chosen, deed


def ballot(office: str, candidates: tuple[str, ...], facts: str = "", kind: str = "vote") -> Matter:
    """The holder is the first candidate and so the last option: a model that fails keeps it."""
    when = "today" if kind == "vote" else "soon"
    text = f"The town elects its {office} {when}. The candidates are {listed(candidates)}.{facts}"
    question = f"Whom do you vote for as {office}?"
    return Matter(kind, text, question, candidates[::-1], candidates, office)


def _ballot_for(sim: State, name: str, office: str, kind: str) -> Matter:
    seat, candidates = sim.books.town.seats[office], _candidates(sim, office)
    tax = f", and takes a tax of {seat.tax} percent" if seat.tax else ""
    facts = f" {seat.holder} is the {office} now{tax}." * (seat.holder in candidates)
    facts += " You are one of the candidates." * (name in candidates)
    return ballot(office, candidates, facts + matters.feelings(sim, name, candidates), kind)


def _voters(sim: State) -> list[str]:
    return [name for name in sim.living() if sim.minds[name].state.attention != "frozen"]


def _candidates(sim: State, office: str) -> tuple[str, ...]:
    """The holder comes first, so that a tie keeps it."""
    seat = sim.books.town.seats[office]
    return tuple(name for name in (seat.holder, *seat.rivals) if not sim.world.bodies[name].gone)
