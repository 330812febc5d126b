import { signal, useComputed } from "@preact/signals";
import { countUpTo } from "../../town/calendar";
import { directionOf } from "../../town/direction";
import { now } from "../../town/playback";
import { revision } from "../../town/present";
import type { Knower, Trace } from "../../town/records";
import { ask, read } from "../../town/server";
import { isReplay, residents } from "../../town/town";
import { Awaited, Face, IconButton, Moment, Name, Note, Quoted, Words } from "../parts";
import { useReading } from "../reading";
import { Saying } from "../Saying";
import { Announce } from "./Announce";
import { Curve } from "./Curve";
import { living as inTown } from "./living";

const topic = signal("");

/** A list of topics, or else one of them with the whole panel to spread in. */
export function News() {
  const topics = useReading(() => read<string[]>("topics.json"), "", revision.value);
  if (topic.value) {
    return (
      <>
        <div class="topic">
          <IconButton icon="back" label="Other news" onClick={() => (topic.value = "")} />
          <b title={topic.value}>
            <Quoted text={topic.value} />
          </b>
        </div>
        <Spread key={topic.value} number={topics.value?.indexOf(topic.value) ?? -1} />
      </>
    );
  }
  return (
    <>
      <Note>
        {isReplay() && topics.value?.length === 0
          ? "This replay has no topics to trace."
          : "Choose a piece of news to see who told whom, when, and in what words."}
      </Note>
      {!isReplay() && (
        <Saying
          label="Topic"
          placeholder="Who has heard of…"
          button="Trace"
          waiting=""
          say={(text) => Promise.resolve(void (topic.value = text))}
        />
      )}
      {!topics.value && <Awaited reading={topics} what="the topics" />}
      <div class="chips topics">
        {topics.value?.map((offer) => (
          <button
            key={offer}
            dir={directionOf(offer)}
            title={offer}
            onClick={() => (topic.value = offer)}
          >
            {offer}
          </button>
        ))}
      </div>
      {!isReplay() && <Announce />}
    </>
  );
}

function Spread({ number }: { number: number }) {
  const find = () =>
    isReplay() ? read<Trace>(`topics/${number}.json`) : ask<Trace>("trace", { text: topic.value });
  const trace = useReading(find, "", revision.value);
  if (!trace.value) return <Awaited reading={trace} what="everyone’s memories" />;
  const { knowers, denials } = trace.value;
  if (!knowers.length && !denials.length) return <Note>Nobody has heard of it.</Note>;
  return (
    <>
      <Tally knowers={knowers} />
      <Tree key={knowers.length} knowers={knowers} />
      {denials.length > 0 && <h3>Heard it denied</h3>}
      {denials.length > 0 && <Tree key={-denials.length} knowers={denials} />}
    </>
  );
}

function Tally({ knowers }: { knowers: Knower[] }) {
  const living = inTown.value;
  const here = knowers.filter(({ resident }) => living.has(resident));
  return (
    <>
      <p class="figure">
        <b>
          {countUpTo(here, now.value)} of {living.size}
        </b>{" "}
        know of it{living.size < residents.size && ", among those in town"}
      </p>
      <Curve times={here.map(({ time }) => time)} most={living.size} label="Residents who know" />
    </>
  );
}

function Tree({ knowers }: { knowers: Knower[] }) {
  const count = useComputed(() => countUpTo(knowers, now.value)).value;
  const living = inTown.value;
  // Someone whose teller knew nothing of it yet begins a tree of their own.
  const tellers = knowers.map(({ from }, n) =>
    knowers.slice(0, n).findIndex((k) => k.resident === from),
  );
  const told = (teller: number) =>
    knowers.map(({ resident, time, words, from, stance }, n) =>
      tellers[n] !== teller ? null : (
        <li key={resident} class={n < count ? "" : "later"}>
          <div class="knower">
            <Face name={resident} />
            <div>
              <Name name={resident} /> <Moment time={time} />
              {teller < 0 && from && <small> from {from}</small>}
              {!living.has(resident) && <small> · not in town</small>}
              {stance !== "believes" && <mark> {stance} it at the present</mark>}
              {words && <p>{from ? <Quoted text={words} /> : <Words text={words} />}</p>}
            </div>
          </div>
          {tellers.includes(n) && <ul>{told(n)}</ul>}
        </li>
      ),
    );
  return <ul class="tree spread">{told(-1)}</ul>;
}
