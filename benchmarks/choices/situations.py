"""Each kind of pair as the product itself puts it, with the options that each side calls for."""

from datetime import timedelta
from typing import NamedTuple

from choices.lives import NOW
from townsfolk.engine import polls
from townsfolk.mind import deliberation, reaction, regard
from townsfolk.mind.decide import Situation
from townsfolk.mind.dialogue import approach, belief, discretion, listening
from townsfolk.mind.plan import Entry
from townsfolk.mind.planning import attendance, leanings, replanning
from townsfolk.mind.state import Appointment, Mind


class Asked(NamedTuple):
    situation: Situation
    yes: str
    no: tuple[str, ...] = ()
    """The right options for the memory against, if not all the others are."""


def asked(kind: str, case: dict[str, str], mind: Mind) -> Asked:
    who, what, where = (case.get(part, "") for part in ("who", "what", "where"))
    names, start = mind.commons.names, NOW + timedelta(hours=8)
    about = names.without_names(what), *names.named_in(what)
    title = f"{who}'s {what.removeprefix('a ').removeprefix('an ')}"
    occasion = Appointment(start, start + timedelta(hours=2), where, title, host=who)
    match kind:
        case "attend":
            return Asked(attendance.invitation(occasion, who), attendance.GO)
        case "cancel":
            return Asked(attendance.second_thoughts(occasion), attendance.GO)
        case "believe":
            return Asked(belief.hearsay(who, what, about), belief.BELIEVE)
        case "tell":
            return _first(discretion.telling(what, about, who))
        case "approach":
            return _first(approach.meeting(who))
        case "request":
            return _first(listening.asked(who, what))
        case "vote":
            matter = polls.ballot("mayor", (who, case["rival"]))
            return Asked(deliberation.situation_of(matter, mind.name), who)
        case "react":
            sight = f"The {what} is {case['state']}."
            options = reaction.DEAL, reaction.ALARM, reaction.FLEE, reaction.CARRY_ON
            return _first(reaction.predicament(sight, "drinking tea", options, sight))
        case "regard":
            situation = regard.exchange(who, what)
            return Asked(situation, situation.options[0], situation.options[1:2])
        case "place":
            situation = leanings.shunning(where)
            return Asked(situation, situation.options[-1])
        case "replan":
            return _first(replanning.second_look(f"Today you mean to be {what}."))
        case "visit":
            news = mind.remember(NOW, "observation", "announced", case["news"], 5)
            return _first(leanings.still_visiting(Entry(start, occasion.end, what, where), news))
    raise ValueError(f"There is no kind of choice called {kind}.")


def _first(situation: Situation) -> Asked:
    return Asked(situation, situation.options[0])
