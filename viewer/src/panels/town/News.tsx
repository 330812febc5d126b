import { signal, useComputed } from "@preact/signals";
import { countUpTo } from "../../town/calendar";
import { now } from "../../town/playback";
import { revision } from "../../town/present";
import type { Knower, Trace } from "../../town/records";
import { ask, read } from "../../town/server";
import { isReplay, residents } from "../../town/town";
import { Awaited, Face, Moment, Name, Note } from "../parts";
import { useReading } from "../reading";
import { intervene, Saying } from "../Saying";
import { Curve } from "./Curve";

const topic = signal("");

export function News() {
  const topics = useReading(() => read<string[]>("topics.json"), "", revision.value).value;
  const trace = (text: string) => Promise.resolve(void (topic.value = text));
  const announce = async (text: string) => {
    await intervene("announce", { text });
    topic.value = text;
  };
  return (
    <>
      {!isReplay() && (
        <Saying
          label="Topic"
          placeholder="Who has heard of…"
          button="Trace"
          waiting=""
          say={trace}
        />
      )}
      <div class="chips">
        {topics?.map((offer) => (
          <button
            key={offer}
            aria-pressed={offer === topic.value}
            onClick={() => (topic.value = offer)}
          >
            {offer}
          </button>
        ))}
      </div>
      {topic.value ? (
        <Spread key={topic.value} number={topics?.indexOf(topic.value) ?? -1} />
      ) : (
        <Note>
          {isReplay() && topics?.length === 0
            ? "This replay has no topics to trace."
            : "Choose a piece of news to see who told whom, when, and in what words."}
        </Note>
      )}
      {!isReplay() && (
        <>
          <h3>Tell everyone</h3>
          <Note>Everyone hears it at the town’s present. It cannot be taken back.</Note>
          <Saying
            label="Announcement"
            placeholder="Announce that…"
            button="Announce"
            waiting="Telling the town…"
            say={announce}
          />
        </>
      )}
    </>
  );
}

function Spread({ number }: { number: number }) {
  const find = () =>
    isReplay() ? read<Trace>(`topics/${number}.json`) : ask<Trace>("trace", { text: topic.value });
  const trace = useReading(find, "", revision.value);
  if (!trace.value) return <Awaited reading={trace} what="everyone’s memories" />;
  const { knowers } = trace.value;
  if (!knowers.length) return <Note>Nobody has heard of “{topic.value}”.</Note>;
  return <Tree key={knowers.length} knowers={knowers} />;
}

function Tree({ knowers }: { knowers: Knower[] }) {
  const count = useComputed(() => countUpTo(knowers, now.value)).value;
  // Someone whose teller knew nothing of it yet begins a tree of their own.
  const tellers = knowers.map(({ from }, n) =>
    knowers.slice(0, n).findIndex((k) => k.resident === from),
  );
  const told = (teller: number) =>
    knowers.map(({ resident, time, words, from }, n) =>
      tellers[n] !== teller ? null : (
        <li key={resident} class={n < count ? "" : "later"}>
          <div class="knower">
            <Face name={resident} />
            <div>
              <Name name={resident} /> <Moment time={time} />
              {teller < 0 && from && <small> from {from}</small>}
              {words && <p>{from ? `“${words}”` : words}</p>}
            </div>
          </div>
          {tellers.includes(n) && <ul>{told(n)}</ul>}
        </li>
      ),
    );
  return (
    <>
      <p class="figure">
        <b>
          {count} of {residents.size}
        </b>{" "}
        know of “{topic.value}”
      </p>
      <Curve
        times={knowers.map(({ time }) => time)}
        most={residents.size}
        label="Residents who know"
      />
      <ul class="tree spread">{told(-1)}</ul>
    </>
  );
}
