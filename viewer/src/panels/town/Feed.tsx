import { useComputed, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { pinned } from "../../town/attention";
import { countUpTo } from "../../town/calendar";
import { now } from "../../town/playback";
import { chronicle, chronicled } from "../../town/present";
import type { Happening } from "../../town/records";
import { Awaited, More, Note } from "../parts";
import { Conversation } from "./Conversation";
import { Incident } from "./Incident";
import { Vote } from "./Vote";

/** What has happened up to the moment on show: the conversation jumped to, then the newest. */
export function Feed({ only }: { only?: (happening: Happening) => boolean }) {
  const shown = useSignal(12);
  const count = useComputed(() => countUpTo(chronicle.value, now.value)).value;
  useEffect(() => {
    document.querySelector(".pinned")?.scrollIntoView({ block: "start" });
  }, [pinned.value?.id]);
  if (!chronicled.value) return <Awaited reading={{}} what="what has happened" />;
  const isPinned = ({ id }: Happening) => Number(id === pinned.value?.id);
  const told = chronicle.value
    .slice(0, count)
    .filter(only ?? (({ kind }) => kind !== "reflection"))
    .reverse()
    .sort((a, b) => isPinned(b) - isPinned(a));
  if (!told.length)
    return <Note>Nobody has spoken yet. Play on, or skip to the next conversation.</Note>;
  return (
    <>
      {told.slice(0, shown.value).map((one) => {
        if (one.kind === "conversation") return <Conversation key={one.id} talk={one} />;
        if (one.votes?.length) return <Vote key={one.id} meeting={one} />;
        return <Incident key={one.id} happening={one} />;
      })}
      <More shown={shown} total={told.length} />
    </>
  );
}
