import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { now } from "../../town/playback";
import type { Choice, Memory } from "../../town/records";
import { ask, explain } from "../../town/server";
import { firstName, isReplay, numberOf } from "../../town/town";
import { Odds, percent } from "../Odds";
import { Awaited, counted, Moment, More, Note, Passage, Quoted, Trouble } from "../parts";
import { memoriesIn, origin, soughtChoice, useStream } from "./mind";

/** Each choice up to the moment on show, with its odds and the memories that were in its prompt. */
export function Choices({ name }: { name: string }) {
  const [stream, kind, shown] = [useStream(name), useSignal(""), useSignal(10)];
  const memories = useMemo(() => memoriesIn(stream.value), [stream.value]);
  const time = now.value;
  if (!stream.value) return <Awaited reading={stream} what="the choices" />;
  const made = stream.value.choices.filter((choice) => choice.time <= time).reverse();
  if (!made.length) return <Note>{firstName(name)} has made no choice yet.</Note>;
  const sought = (choice: Choice) => Number(choice.id === soughtChoice.value);
  const listed = made
    .filter((choice) => !kind.value || choice.kind === kind.value)
    .sort((a, b) => sought(b) - sought(a));
  return (
    <>
      <label class="picker">
        {counted(listed.length, "choice")}, the latest first
        <select
          aria-label="Kind of choice"
          value={kind.value}
          onChange={(event) => (kind.value = event.currentTarget.value)}
        >
          <option value="">of any kind</option>
          {[...new Set(made.map((choice) => choice.kind))].sort().map((one) => (
            <option key={one}>{one}</option>
          ))}
        </select>
      </label>
      {listed.slice(0, shown.value).map((choice, n) => (
        <article key={choice.id} class="reason choice" data-kind="decision">
          <small>
            <span class="origin">{choice.kind}</span> <Moment time={choice.time} />
          </small>
          <Passage text={choice.question} />
          <Odds made={choice} />
          {choice.reason && <Quoted text={choice.reason} />}
          <InPrompt {...{ name, choice, memories }} open={n === 0} />
        </article>
      ))}
      <More shown={shown} total={listed.length} />
    </>
  );
}

interface InPromptProps {
  name: string;
  choice: Choice;
  memories: Map<number, Memory>;
  open: boolean;
}

function InPrompt({ name, choice, memories, open }: InPromptProps) {
  const opened = useSignal(open);
  const held = choice.memories.flatMap((id) => memories.get(id) ?? []);
  if (!held.length) return choice.by === "model" ? <Note>No memory was in its prompt.</Note> : null;
  return (
    <details open={opened.value} onToggle={(event) => (opened.value = event.currentTarget.open)}>
      <summary>{counted(held.length, "memory", "memories")} in its prompt</summary>
      <ul class="prompted">
        {held.map((memory) => (
          <li key={memory.id}>
            <Passage text={memory.text} />
            <small>
              {origin(memory)} · <Moment time={memory.time} />
            </small>
            {!isReplay() && choice.by === "model" && <Without {...{ name, choice, memory }} />}
          </li>
        ))}
      </ul>
    </details>
  );
}

type Again = { odds: Record<string, number> | null; choice: string | null };

/** Whether one memory made the difference: the model is asked again, with it and without it. */
function Without({ name, choice, memory }: { name: string; choice: Choice; memory: Memory }) {
  const [found, busy, trouble] = [useSignal(""), useSignal(false), useSignal("")];
  const told = ({ odds, choice: again }: Again) =>
    odds ? percent(odds[choice.choice] ?? 0) : `“${again ?? "no answer"}”`;
  const askAgain = async () => {
    if (busy.value) return;
    [busy.value, trouble.value] = [true, ""];
    try {
      const asked = { resident: numberOf(name), decision: choice.id, memory: memory.id };
      const again = await ask<{ with: Again; without: Again }>("without", asked);
      const what = again.with.odds ? `“${choice.choice}” has` : "it chooses";
      found.value = `Asked again, ${what} ${told(again.with)} with it and ${told(again.without)} without.`;
    } catch (error) {
      trouble.value = explain(error);
    }
    busy.value = false;
  };
  if (found.value) return <p role="status">{found.value}</p>;
  return (
    <>
      <button class="why" aria-disabled={busy.value} onClick={() => void askAgain()}>
        {busy.value ? "asking the model…" : "without it?"}
      </button>
      <Trouble text={trouble.value} />
    </>
  );
}
