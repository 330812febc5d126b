import { useSignal } from "@preact/signals";
import { now } from "../../town/playback";
import type { Memory, Reason } from "../../town/records";
import { firstName } from "../../town/town";
import { Awaited, More, Note } from "../parts";
import { heldAt, useStream } from "./mind";
import { Reasons } from "./Reasons";

/** Each reflection, over the memories and earlier reflections that it was drawn from. */
export function Insights({ name }: { name: string }) {
  const [stream, shown] = [useStream(name), useSignal(6)];
  if (!stream.value) return <Awaited reading={stream} what="the reflections" />;
  const held = heldAt(stream.value.memories, now.value);
  const insights = held.filter(({ kind }) => kind === "reflection").reverse();
  if (!insights.length) {
    return (
      <Note>
        {firstName(name)} has not reflected yet. That happens once enough of importance has built
        up.
      </Note>
    );
  }
  const byId = new Map(held.map((memory) => [memory.id, memory]));
  // A memory that two branches rest on is unfolded under the first.
  const unfold = (memory: Memory, seen: Set<number>): Reason => {
    const evidence = seen.has(memory.id) ? [] : memory.evidence.flatMap((id) => byId.get(id) ?? []);
    seen.add(memory.id);
    return { ...memory, because: evidence.map((one) => unfold(one, seen)) };
  };
  return (
    <>
      <Reasons
        reasons={insights.slice(0, shown.value).map((insight) => unfold(insight, new Set()))}
      />
      <More shown={shown} total={insights.length} />
    </>
  );
}
