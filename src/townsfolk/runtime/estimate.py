"""What a run will cost, said before any of it is spent."""

from __future__ import annotations

from townsfolk.mind.tasks import TASKS
from townsfolk.models.roster import Roster
from townsfolk.models.served.wire import Reply

# What the form that a served model fills in adds to each call.
_FORM_INPUT, _FORM_OUTPUT = 55, 12


def estimates(roster: Roster, resident_days: float) -> list[str]:
    """A sentence for each served model."""
    lines = []
    for name, access in roster.access.items():
        needs = [need for task, need in TASKS.items() if roster.name_for(task) == name]
        calls, into, out = (resident_days * sum(need[n] for need in needs) for n in range(3))
        usage = Reply(
            "", "whole", round(into + _FORM_INPUT * calls), round(out + _FORM_OUTPUT * calls)
        )
        price = roster.prices[name]
        # Priced a call at a time, since some providers charge more for one very long prompt.
        count = max(1, round(calls))
        each = Reply("", "whole", usage.input_tokens // count, usage.output_tokens // count)
        cost = f"about ${count * price(each):,.2f}" if price else "at a price that is not known"
        lines.append(
            f"Estimate for {name} at {access.host}, {resident_days:,.1f} resident-days: "
            f"{count:,} calls, {usage.input_tokens + usage.output_tokens:,} tokens, {cost}."
        )
    return lines
