import { useComputed } from "@preact/signals";
import { revisit, selected } from "../town/attention";
import { DAY, MINUTE } from "../town/calendar";
import { dayNumber } from "../town/minds";
import { abreast, goLive, horizon, now, playing, seek } from "../town/playback";
import { speed, SPEEDS, togglePlaying } from "../town/playback";
import { chronicle, connected, isLive, present } from "../town/present";
import type { Happening } from "../town/records";
import { isReplay, town } from "../town/town";
import { IconButton } from "./parts";
import { involves, Timeline } from "./Timeline";

/** A longer history gets a second, finer line for the day on show. */
const LONGEST_SINGLE_LINE = 3 * DAY;

export function TimeBar() {
  const own = useComputed(() => present.value.speed).value;
  const speeds = [...new Set([...SPEEDS, own])].filter(Boolean).sort((a, b) => a - b);
  return (
    <div class="time-bar">
      <div class="controls">
        <Skip direction="before" />
        <IconButton
          icon={playing.value ? "pause" : "play"}
          label={playing.value ? "Pause" : "Play"}
          onClick={togglePlaying}
        />
        <Skip direction="after" />
        <select
          aria-label="Speed"
          value={speed.value}
          onChange={(event) => (speed.value = Number(event.currentTarget.value))}
        >
          {speeds.map((times) => (
            <option key={times} value={times}>{`${times}×`}</option>
          ))}
        </select>
      </div>
      <Lines />
      <ToPresent />
    </div>
  );
}

function Lines() {
  const end = present.value.time;
  if (end - town.start <= LONGEST_SINGLE_LINE) {
    return (
      <div class="lines">
        <Timeline label="Time" from={town.start} to={end} />
      </div>
    );
  }
  const from = Math.min(town.start + dayNumber(now.value) * DAY, end - MINUTE);
  return (
    <div class="lines">
      <Timeline label="Day" from={town.start} to={end} coarse />
      <Timeline label="Time" from={from} to={Math.min(from + DAY - 1, end)} />
    </div>
  );
}

/** To the nearest conversation: the selected resident's, if there is one. */
function Skip({ direction }: { direction: "before" | "after" }) {
  const { resident } = selected.value;
  const skip = () => {
    const isTalk = (one: Happening) => one.kind === "conversation" && involves(one, resident);
    const talk =
      direction === "after"
        ? chronicle.value.find((one) => isTalk(one) && one.time > now.value)
        : chronicle.value.findLast((one) => isTalk(one) && one.time < now.value - 2 * MINUTE);
    if (talk) revisit(talk.time, resident ? undefined : talk.place);
  };
  return (
    <IconButton
      icon={direction}
      label={`${direction === "after" ? "Next" : "Previous"} conversation`}
      onClick={skip}
    />
  );
}

function ToPresent() {
  const live = isLive() && connected.value;
  const near = now.value >= horizon() - (live ? 5 * MINUTE : 0);
  const there = present.value.served ? abreast.value : near;
  const go = () => {
    seek(horizon());
    playing.value = false;
    if (live) goLive();
  };
  return (
    <button
      class={`to-present ${live ? "live" : ""} ${there ? "there" : ""}`}
      title="Go to the latest moment"
      onClick={go}
    >
      {live ? "Live" : isReplay() ? "End" : "Present"}
    </button>
  );
}
