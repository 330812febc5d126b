import { useMemo } from "preact/hooks";
import { skyAt } from "../map/light";
import { selected } from "../town/attention";
import { DAY, HOUR, MINUTE, sayClock, sayDay, sayMoment } from "../town/calendar";
import { now, seek } from "../town/playback";
import { chronicle } from "../town/present";
import type { Happening, Seconds } from "../town/records";

interface Span {
  from: Seconds;
  to: Seconds;
  coarse?: boolean;
}

const KEYS: Record<string, number | undefined> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -12,
  PageUp: 12,
};
/** Marks that fall in the same one of this many columns are drawn as one, taller. */
const COLUMNS = 400;
const TICKS = [10 * MINUTE, HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY, 7 * DAY, 30 * DAY];
const UPSETS = [
  "object_state",
  "whisper",
  "announcement",
  "town_changed",
  "deed",
  "happening",
  "meeting",
  "action",
  "died",
];

export const involves = (happening: Happening, name: string | undefined) =>
  !name ||
  [happening.resident, happening.player, happening.residents, happening.speakers]
    .flat()
    .includes(name);

export function Timeline({ label, from, to, coarse }: Span & { label: string }) {
  const nudge = (event: KeyboardEvent) => {
    const steps = KEYS[event.key];
    if (!steps) return;
    event.preventDefault();
    seek(now.value + steps * (coarse ? DAY : 5 * MINUTE));
  };
  const [happenings, { resident }] = [chronicle.value, selected.value];
  const backdrop = useMemo(
    () => <Backdrop {...{ from, to, coarse, happenings, resident }} />,
    [from, to, happenings, resident],
  );
  return (
    <div class={coarse ? "timeline coarse" : "timeline"}>
      {backdrop}
      <input
        type="range"
        aria-label={label}
        title="Bars are conversations, dots are reflections, and lines are changes to the town"
        aria-valuetext={sayMoment(now.value)}
        min={from}
        max={to}
        value={now.value}
        onInput={(event) => seek(Number(event.currentTarget.value))}
        onKeyDown={nudge}
      />
    </div>
  );
}

function Backdrop(props: Span & { happenings: readonly Happening[]; resident?: string }) {
  const { from, to, coarse, happenings, resident } = props;
  const share = (time: Seconds) => (time - from) / (to - from || 1);
  const within = happenings.filter(({ time }) => time >= from && time <= to);
  const marks = (
    wanted: (one: Happening) => boolean,
    draw: (x: number, count: number) => string,
  ) => {
    const counts = new Map<number, number>();
    for (const { time } of within.filter(wanted)) {
      const column = Math.round(share(time) * COLUMNS);
      counts.set(column, (counts.get(column) ?? 0) + 1);
    }
    return [...counts].map(([column, count]) => draw(column, count)).join("");
  };
  const theirs = (kind: string) => (one: Happening) => one.kind === kind && involves(one, resident);
  const sky = Array.from({ length: 241 }, (_, n) => skyAt(from + ((to - from) * n) / 240));
  const every = TICKS.find((tick) => (to - from) / tick <= 8) ?? 365 * DAY;
  const ticks = [];
  for (let time = Math.ceil(from / every) * every; time < to; time += every) ticks.push(time);
  return (
    <div class="backdrop" aria-hidden="true">
      <div class="sky" style={{ background: `linear-gradient(to right, ${sky.join()})` }} />
      <svg viewBox={`0 0 ${COLUMNS} 28`} preserveAspectRatio="none">
        <path
          class="talks"
          d={marks(theirs("conversation"), (x, n) => `M${x} 25v-${Math.min(14, 4 + 3 * n)}`)}
        />
        <path class="insights" d={marks(theirs("reflection"), (x) => `M${x} 6v0.01`)} />
        <path
          class="upsets"
          d={marks(
            ({ kind }) => UPSETS.includes(kind),
            (x) => `M${x} 2v24`,
          )}
        />
      </svg>
      {!coarse &&
        ticks.map((time) => (
          <span
            key={time}
            class={time % DAY ? "tick" : "tick day"}
            style={{ left: `${100 * share(time)}%` }}
          >
            {time % DAY ? sayClock(time) : sayDay(time)}
          </span>
        ))}
    </div>
  );
}
