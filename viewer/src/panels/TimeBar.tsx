import { useComputed } from "@preact/signals";
import { pin, pinned, selected } from "../town/attention";
import { DAY, MINUTE } from "../town/calendar";
import { dayNumber } from "../town/minds";
import { abreast, chooseSpeed, goLive, horizon, now, playing, seek } from "../town/playback";
import { speed, SPEEDS, togglePlaying } from "../town/playback";
import { chronicle, connected, isLive, present } from "../town/present";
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
          onChange={(event) => chooseSpeed(Number(event.currentTarget.value))}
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
    const talks = chronicle.value.filter(
      (one) => one.kind === "conversation" && involves(one, resident),
    );
    // Several may begin in one second, so the time alone does not say which comes next.
    const current = talks.findIndex(({ id }) => id === pinned.value?.id);
    const nearest =
      direction === "after"
        ? talks.find(({ time }) => time >= now.value)
        : talks.findLast(({ time }) => time < now.value);
    const talk = current < 0 ? nearest : talks[current + (direction === "after" ? 1 : -1)];
    if (talk) pin(talk, !resident);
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
  const there = live ? abreast.value : now.value >= horizon();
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
