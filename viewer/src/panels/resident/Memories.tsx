import { useComputed, useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { MINUTE, sayMoment } from "../../town/calendar";
import { asRecalled, type Recalled, score, type Scored, sharedWords } from "../../town/minds";
import { atPresent, jumps, now, playing } from "../../town/playback";
import { revision } from "../../town/present";
import { ask, toIso } from "../../town/server";
import { isReplay, numberOf } from "../../town/town";
import { Awaited, counted, Moment, More, Note, Passage } from "../parts";
import { useReading } from "../reading";
import { origin, useStream } from "./mind";

const TERMS = ["recency", "importance", "relevance"] as const;

export function Memories({ name }: { name: string }) {
  const [stream, query, shown] = [useStream(name), useSignal(""), useSignal(30)];
  const embedded = async () => {
    if (!query.value || isReplay()) return undefined;
    const [time, text] = [now.value, query.value];
    const asked = { resident: numberOf(name), text, at: atPresent.value ? null : toIso(time) };
    return { time, found: await ask<Recalled[]>("relevance", asked) };
  };
  // A search stays at its moment while the clock runs on, and is made again when that stops or jumps.
  const search = query.value && `${query.value} ${jumps.value} ${playing.value}`;
  const relevance = useReading(embedded, search, search && atPresent.value ? revision.value : 0);
  // Scoring reads the whole stream, so while time runs it is done once a game minute.
  const time = useComputed(() => now.value - (playing.value ? now.value % MINUTE : 0)).value;
  const scored = useMemo(() => {
    if (!stream.value) return undefined;
    if (!query.value || relevance.stale) return score(stream.value, time);
    if (relevance.value)
      return asRecalled(stream.value, relevance.value.time, relevance.value.found);
    return score(stream.value, time, sharedWords(query.value));
  }, [stream.value, time, relevance.value, relevance.stale, query.value]);
  if (!scored) return <Awaited reading={stream} what="the memories" />;
  const submit = (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    query.value = event.currentTarget.querySelector("input")?.value.trim() ?? "";
  };
  const clear = (event: Event & { currentTarget: HTMLInputElement }) => {
    if (!event.currentTarget.value) query.value = "";
  };
  let order = "Newest first. Search to score their relevance.";
  if (query.value && relevance.stale) order = "Searching…";
  else if (relevance.value)
    order = `As this would bring them to mind on ${sayMoment(relevance.value.time)}.`;
  else if (query.value) order = `Relevance here is by shared words. ${relevance.trouble ?? ""}`;
  return (
    <>
      <form class="field" onSubmit={submit}>
        <input
          type="search"
          dir="auto"
          aria-label="Search the memories"
          placeholder="What comes to mind about…"
          maxLength={1000}
          onInput={clear}
        />
        <button class="solid">Search</button>
      </form>
      <Note>
        {counted(scored.length, "memory", "memories")}. {order}
      </Note>
      {scored.slice(0, shown.value).map((one) => (
        <Card key={`${one.memory.id} ${one.memory.source ?? ""}`} scored={one} />
      ))}
      <More shown={shown} total={scored.length} />
    </>
  );
}

function Card({ scored }: { scored: Scored }) {
  const { memory } = scored;
  return (
    <article class="reason memory" data-kind={memory.kind}>
      <small>
        <span class="origin">{origin(memory)}</span> <Moment time={memory.time} />
      </small>
      <Passage text={memory.text} />
      <dl class="scores">
        {TERMS.map((term) => (
          <div key={term} style={{ "--share": `${100 * (scored[term] ?? 0)}%` }}>
            <dt>{term}</dt>
            <dd>{scored[term]?.toFixed(2) ?? "–"}</dd>
          </div>
        ))}
      </dl>
    </article>
  );
}
