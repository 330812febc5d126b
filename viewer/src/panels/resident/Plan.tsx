import { useEffect } from "preact/hooks";
import { emojiFor } from "../../art/emoji";
import { sayClock, sayMoment } from "../../town/calendar";
import { now } from "../../town/playback";
import type { Entry, MindState } from "../../town/records";
import { firstName, sayPlace } from "../../town/town";
import { Awaited, Note, Words } from "../parts";
import { askWhy, useMindState } from "./mind";

export function Plan({ name }: { name: string }) {
  const mind = useMindState(name);
  useEffect(() => {
    [...document.querySelectorAll(".entry.current")].at(-1)?.scrollIntoView({ block: "center" });
  }, [!mind.value]);
  if (!mind.value) return <Awaited reading={mind} what="the plan" />;
  const { revisions, calendar, attention, routine } = mind.value;
  // A plan stays in a mind until the next is made, which for the dormant may be months.
  const plan = mind.value.plan.some(({ end }) => end > now.value) ? mind.value.plan : [];
  const since = plan[0]?.start ?? now.value;
  const changes = revisions.filter(({ start, end }) => end > Math.max(start, since));
  const byRoutine = !plan.length && attention !== "awake";
  const entries = [...plan, ...changes].sort((a, b) => a.start - b.start);
  const ahead = calendar.filter(({ end }) => end > now.value);
  return (
    <>
      {!plan.length && (
        <Note>
          {firstName(name)}{" "}
          {byRoutine
            ? `is ${attention}, so makes no plan and lives by routine.`
            : "has not planned the day yet. That is done over breakfast."}
        </Note>
      )}
      {byRoutine && <Entries entries={routine.map(asEntry)} changes={[]} />}
      <Entries entries={entries} changes={changes} />
      {ahead.length > 0 && <h3>Calendar</h3>}
      {ahead.map(({ start, place, title, hosting }) => (
        <p key={start} class="card">
          <b>
            {hosting ? "Hosting" : "Going to"} {title}
          </b>
          <small>
            {sayMoment(start)} · {place}
          </small>
        </p>
      ))}
    </>
  );
}

function asEntry({ time, until, activity, place }: MindState["routine"][number]): Entry {
  return { start: time, end: until, activity, place, manner: "do", memory: null, parts: [] };
}

function Entries({ entries, changes }: { entries: Entry[]; changes: Entry[] }) {
  return (
    <ul class="entries">
      {entries.map((entry, n) => {
        const { start, end, activity, place, parts } = entry;
        const revised = changes.includes(entry);
        const displaced = (time: number) =>
          !revised && changes.some((c) => c.start <= time && time < c.end);
        const current = start <= now.value && now.value < end;
        const standing =
          displaced(start) && displaced(end - 1)
            ? "dropped"
            : current && !displaced(now.value)
              ? "current"
              : end <= now.value
                ? "past"
                : "";
        const steps =
          parts.length > 1 || (parts[0] && parts[0].activity !== activity)
            ? parts
            : (parts[0]?.parts ?? []);
        return (
          <li key={n}>
            <div class={`entry ${standing} ${revised ? "revised" : ""}`}>
              <time>{sayClock(start)}</time>
              <span>
                <b>
                  {emojiFor(activity)} <Words text={activity} />
                </b>
                <small>
                  {revised && <mark>change of plan</mark>} {sayPlace(place)}, until {sayClock(end)}
                </small>
              </span>
              {start <= now.value && standing !== "dropped" && (
                <button class="why" onClick={() => askWhy(current ? now.value : (start + end) / 2)}>
                  why?
                </button>
              )}
            </div>
            {steps.length > 0 && (
              <details open={current}>
                <summary>{steps.length === 1 ? "1 step" : `${steps.length} steps`}</summary>
                <Entries entries={steps} changes={changes} />
              </details>
            )}
          </li>
        );
      })}
    </ul>
  );
}
