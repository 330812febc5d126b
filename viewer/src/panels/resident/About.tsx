import { selectSpot } from "../../town/attention";
import { directionOf } from "../../town/direction";
import { now } from "../../town/playback";
import { chronicle } from "../../town/present";
import type { Memory } from "../../town/records";
import { firstName, residents } from "../../town/town";
import { Awaited, counted, Face, Name, Note, Passage } from "../parts";
import { involves } from "../Timeline";
import { useTies } from "../town/Ties";
import { heldAt, useMindState, useStream } from "./mind";

export function About({ name }: { name: string }) {
  const [resident, mind] = [residents.get(name), useMindState(name).value];
  if (!resident) return null;
  const goals = [resident.goal, ...(mind?.new_goals ?? [])].filter(Boolean);
  const haunts = { "Lives at": resident.home, "Works at": resident.work };
  return (
    <>
      <p class="persona" dir={directionOf(resident.persona)}>
        {resident.persona}
      </p>
      <div class="chips">
        {Object.entries(haunts).map(
          ([how, place]) =>
            place && (
              <button key={how} onClick={() => selectSpot(place)}>
                {how} {place}
              </button>
            ),
        )}
      </div>
      <Listed title="Wants" texts={goals} />
      <Listed title="How life is going" texts={mind?.summary ? [mind.summary] : []} />
      <Listed title="Has to tell" texts={mind?.topics.map(({ text }) => text) ?? []} />
      <h3>Relationships</h3>
      <Relationships name={name} />
    </>
  );
}

function Listed({ title, texts }: { title: string; texts: string[] }) {
  return (
    <>
      {texts.length > 0 && <h3>{title}</h3>}
      {texts.map((text) => (
        <p key={text} class="card" dir={directionOf(text)}>
          {text}
        </p>
      ))}
    </>
  );
}

function Relationships({ name }: { name: string }) {
  const [ties, stream] = [useTies(), useStream(name).value];
  if (!ties.value) return <Awaited reading={ties} what="who knows whom" />;
  const held = heldAt(stream?.memories ?? [], now.value);
  const talks = chronicle.value.filter(
    (one) => one.kind === "conversation" && one.time <= now.value && involves(one, name),
  );
  const known = ties.value
    .filter((tie) => tie.time <= now.value && tie.residents.includes(name))
    .map(({ residents: [a, b] }) => (a === name ? b : a))
    .map((other) => ({
      other,
      count: talks.filter((talk) => involves(talk, other)).length,
    }))
    .sort((a, b) => b.count - a.count);
  if (!known.length) return <Note>{firstName(name)} knows nobody yet.</Note>;
  return (
    <>
      {known.map(({ other, count }) => (
        <div key={other} class="knower">
          <Face name={other} />
          <div>
            <Name name={other} />{" "}
            <small>{count ? counted(count, "conversation") : "no conversation yet"}</small>
            <Passage text={opinion(held, other) ?? ""} />
          </div>
        </div>
      ))}
    </>
  );
}

/** The latest conclusion about someone; else what was known of them at first; else what stood out. */
function opinion(memories: Memory[], other: string): string | undefined {
  const about = memories.filter(({ text }) => text.includes(other));
  const ofKind = (wanted: string) => about.filter(({ kind }) => kind === wanted);
  const weightiest = about.toSorted((a, b) => a.importance - b.importance).at(-1);
  return (ofKind("reflection").at(-1) ?? ofKind("seed")[0] ?? weightiest)?.text;
}
