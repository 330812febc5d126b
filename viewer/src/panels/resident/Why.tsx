import { emojiOf } from "../../art/emoji";
import { sayClock } from "../../town/calendar";
import { dayNumber } from "../../town/minds";
import { scene } from "../../town/playback";
import type { Action, Reason } from "../../town/records";
import { stretchAt } from "../../town/scenes";
import { ask, read, toIso } from "../../town/server";
import { firstName, isReplay, numberOf } from "../../town/town";
import { Awaited, Note } from "../parts";
import { useReading } from "../reading";
import { askWhy } from "./mind";
import { Reasons } from "./Reasons";

const MOST_EARLIER = 8;

export function Why({ name }: { name: string }) {
  const action = scene.value?.doings.get(name);
  const away = scene.value?.residents.every((resident) => resident.name !== name);
  if (!action)
    return (
      <Note>
        {firstName(name)} {away ? "is not in town" : "has done nothing yet"}.
      </Note>
    );
  const life = stretchAt(action.time)?.lives.get(name) ?? [];
  const earlier = life.filter(
    (one, n) => one.time < action.time && one.time < (life[n + 1]?.time ?? Infinity),
  );
  return (
    <>
      <Grounds action={action} />
      {earlier.length > 0 && <h3>Before that</h3>}
      <ul class="entries">
        {earlier
          .slice(-MOST_EARLIER)
          .reverse()
          .map((one) => (
            <li key={one.id} class="entry">
              <time>{sayClock(one.time)}</time>
              <span>
                {emojiOf(one)} {one.activity}
              </span>
              <button class="why" onClick={() => askWhy(one.time)}>
                why?
              </button>
            </li>
          ))}
      </ul>
    </>
  );
}

function Grounds({ action }: { action: Action }) {
  const reason = useReading(() => reasonFor(action), action.id);
  if (!reason.value) return <Awaited reading={reason} what="the reasons" />;
  return (
    <div aria-busy={reason.stale}>
      <Reasons reasons={[reason.value]} />
    </div>
  );
}

async function reasonFor({ id, resident, time }: Action): Promise<Reason | undefined> {
  const number = numberOf(resident);
  if (!isReplay()) return ask<Reason>("why", { resident: number, at: toIso(time) });
  return (
    await read<Record<number, Reason>>(`residents/${number}/reasons/${dayNumber(time)}.json`)
  )[id];
}
