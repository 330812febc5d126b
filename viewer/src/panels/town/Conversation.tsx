import { useComputed } from "@preact/signals";
import { pin, pinned } from "../../town/attention";
import { countUpTo, HOUR } from "../../town/calendar";
import { now } from "../../town/playback";
import { chronicle } from "../../town/present";
import type { Happening, Line } from "../../town/records";
import { arrivals, linesOf, WITHHELD } from "../../town/scenes";
import { firstName, sayPlace } from "../../town/town";
import { listed, Moment, Names, Note, Said, Words } from "../parts";

const MOST_NAMED = 8;

/** A talk of two, a group's or a meeting's, as far as it has come. One jumped to is shown whole. */
export function Conversation({ talk }: { talk: Happening }) {
  const lines = linesOf(talk.conversation ?? 0, talk.time);
  // Only a count is watched, so the card is drawn again for a new line and not for every second.
  const said = useComputed(() => {
    const known = arrivals.value ? linesOf(talk.conversation ?? 0, talk.time) : undefined;
    if (!known) return "unread";
    return known.length ? countUpTo(known, now.value) : now.value > talk.time + HOUR && "nothing";
  }).value;
  const [count, whole] = [Number(said) || 0, pinned.value?.id === talk.id];
  const shown = lines?.slice(0, whole ? Infinity : count) ?? [];
  const opened = talk.residents ?? [];
  const names = [...new Set([...opened, ...shown.map(({ speaker }) => speaker)])];
  const group = talk.meeting || names.length > 2;
  return (
    <article class={whole ? "card conversation pinned" : "card conversation"}>
      <header>
        {talk.meeting ? <Meeting talk={talk} /> : <Names names={names} />}
        <small>
          <Moment time={talk.time} go={() => pin(talk, true)} /> · {sayPlace(talk.place ?? "")}
        </small>
      </header>
      {shown.map(
        ({ speaker, text }, n) =>
          text !== WITHHELD && (
            <Said
              key={n}
              {...{ who: speaker, text, named: group, later: n >= count }}
              reply={!group && speaker !== names[0]}
            />
          ),
      )}
      <Hearers lines={shown} speakers={names} />
      {shown.some(({ text }) => text === WITHHELD) && <Note>Private words are withheld.</Note>}
      {said === "unread" && <Note>Reading their words…</Note>}
      {said === "nothing" && <Note>Nothing was said.</Note>}
      {(said === false || (said === 0 && !whole)) && <Note>Their words are still to come.</Note>}
    </article>
  );
}

function Meeting({ talk }: { talk: Happening }) {
  const about = chronicle.value.find(
    ({ kind, conversation }) => kind === "meeting" && conversation === talk.conversation,
  )?.about;
  return (
    <span>
      <b>A meeting</b>, chaired by <Names names={talk.residents ?? []} />
      {about && (
        <>
          : <Words text={about} />
        </>
      )}
    </span>
  );
}

function Hearers({ lines, speakers }: { lines: Line[]; speakers: string[] }) {
  const heard = new Set(lines.flatMap(({ listeners }) => listeners));
  const silent = [...heard].filter((name) => !speakers.includes(name)).map(firstName);
  if (!silent.length) return null;
  const rest = silent.length > MOST_NAMED + 1 ? [`${silent.splice(MOST_NAMED).length} others`] : [];
  return <Note>Also heard by {listed([...silent, ...rest])}.</Note>;
}
