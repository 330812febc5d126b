import { computed } from "@preact/signals";
import { present } from "./present";
import type { Seconds } from "./records";
import { town } from "./town";

export const MINUTE = 60;
export const HOUR = 3600;
export const DAY = 86400;

function format(options: Intl.DateTimeFormatOptions) {
  const style = new Intl.DateTimeFormat("en-GB", { ...options, timeZone: "UTC" });
  return (time: Seconds) => style.format(time * 1000);
}

export const sayClock = format({ hour: "2-digit", minute: "2-digit" });
export const sayDate = format({ weekday: "long", day: "numeric", month: "long", year: "numeric" });
const sayMonth = format({ month: "short" });
const [briefly, inFull] = [
  format({ weekday: "short", day: "numeric" }),
  format({ day: "numeric", month: "short", year: "numeric" }),
];
const isLong = computed(() => {
  const { time } = present.value;
  return time - town.start >= 7 * DAY || sayMonth(time) !== sayMonth(town.start);
});
export const sayDay = (time: Seconds) =>
  (isLong.value || time < town.start - DAY ? inFull : briefly)(time);
export const sayMoment = (time: Seconds) => `${sayDay(time)}, ${sayClock(time)}`;
export const hourOf = (time: Seconds) => (((time % DAY) + DAY) % DAY) / HOUR;

/** The last of `records`, which are in order of time, that is not after `time`. */
export function latest<T extends { time: Seconds }>(records: readonly T[], time: Seconds) {
  return records[countUpTo(records, time) - 1];
}

export function countUpTo(records: readonly { time: Seconds }[], time: Seconds): number {
  let [low, high] = [0, records.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((records[middle]?.time ?? Infinity) <= time) low = middle + 1;
    else high = middle;
  }
  return low;
}
