/** Which places are closed at a moment. */

import { computed } from "@preact/signals";
import { DAY, hourOf, MINUTE, sayClock } from "./calendar";
import { chronicle } from "./present";
import type { Hours, Seconds } from "./records";
import { town } from "./town";

export type Closure = "closed" | "closed for good";

const closable = computed(() => town.places.filter(({ hours, gone }) => hours ?? gone));
const closings = computed(
  () =>
    new Map(
      chronicle.value.flatMap(({ kind, gone = [], time }) =>
        kind === "town_changed" ? gone.map((name) => [name, time] as const) : [],
      ),
    ),
);

export function closedAt(time: Seconds): Map<string, Closure> {
  const closed = new Map<string, Closure>();
  for (const { name, hours, gone } of closable.peek()) {
    if (gone && time >= (closings.peek().get(name) ?? 0)) closed.set(name, "closed for good");
    else if (hours && !include(hours, time)) closed.set(name, "closed");
  }
  return closed;
}

export function sayHours(hours: Hours, time: Seconds): string {
  const today = beginning(hours, time)?.map((minutes) => sayClock(minutes * MINUTE));
  return today ? `Today it is open from ${today.join(" to ")}.` : "It does not open today.";
}

/** The stretch that begins on the day of `time`, in minutes. It may run past midnight. */
function beginning({ start, end, week }: Hours, time: Seconds): [number, number] | null {
  const weekday = (new Date(time * 1000).getUTCDay() + 6) % 7;
  return week.length ? (week[weekday] ?? null) : [start, end];
}

function include(hours: Hours, time: Seconds): boolean {
  return [0, 1].some((daysAgo) => {
    const [start, end] = beginning(hours, time - daysAgo * DAY) ?? [0, 0];
    const minute = (hourOf(time) + 24 * daysAgo) * 60;
    return start <= minute && minute < end;
  });
}
