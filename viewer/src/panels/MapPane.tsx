import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Camera } from "../map/camera";
import { openStage, roofsOff } from "../map/stage";
import { following } from "../town/attention";
import { hourOf, sayClock, sayDate } from "../town/calendar";
import { horizon, now, playing, scene } from "../town/playback";
import { connected, isLive, present } from "../town/present";
import { sceneTrouble } from "../town/scenes";
import { explain } from "../town/server";
import { town } from "../town/town";
import { Command, RunCommand } from "./Advice";
import { IconButton } from "./parts";
import { Search } from "./Search";

export function MapPane() {
  const [element, camera] = [useRef<HTMLDivElement>(null), useRef<Camera | null>(null)];
  const trouble = useSignal("");
  useEffect(() => {
    if (!element.current) return;
    openStage(element.current).then(
      (opened) => (camera.current = opened),
      (error: unknown) => (trouble.value = `The map could not be drawn. ${explain(error)}`),
    );
  }, []);
  const zoom = (factor: number) =>
    camera.current?.glideTo(camera.current, camera.current.aim * factor);
  const showAll = () => {
    following.value = false;
    camera.current?.showAll();
  };
  return (
    <div class="map-pane">
      <div
        ref={element}
        class="map"
        role="application"
        tabIndex={0}
        aria-label={`Map of ${town.name}. Arrow keys move it, plus and minus zoom, and 0 shows it all.`}
      />
      <header>
        <Clock />
        <Search />
      </header>
      <div class="tools">
        <IconButton icon="plus" label="Zoom in" onClick={() => zoom(1.5)} />
        <IconButton icon="minus" label="Zoom out" onClick={() => zoom(1 / 1.5)} />
        <IconButton icon="whole" label="Show the whole town" onClick={showAll} />
        <IconButton
          icon="roof"
          label="Lift every roof"
          pressed={roofsOff.value}
          onClick={() => (roofsOff.value = !roofsOff.value)}
        />
      </div>
      <p class="notice" role="status">
        {trouble.value || <Notice />}
      </p>
    </div>
  );
}

function Clock() {
  const hour = hourOf(now.value);
  return (
    <div class="clock">
      <span class={hour >= 5.5 && hour < 20.5 ? "sun" : "moon"} />
      <time>{sayClock(now.value)}</time>
      <div>
        <h1>{town.name}</h1>
        <span>{sayDate(now.value)}</span>
      </div>
    </div>
  );
}

function Notice() {
  const { state, time, served } = present.value;
  if (!connected.value && served) {
    return (
      <>
        The server has stopped. Start <Command verb="serve" /> and open the address it prints.
      </>
    );
  }
  if (!connected.value) {
    return (
      <>
        {isLive() ? "The run has ended, or was stopped." : "The server has stopped."} Start{" "}
        <Command verb="view" /> and this page will reconnect.
      </>
    );
  }
  if (sceneTrouble.value) return <>{sceneTrouble.value} Trying again…</>;
  if (!scene.value) return <>Drawing the town…</>;
  if (state === "waking") return <>The town is waking: its model is being loaded.</>;
  if (served) return null;
  if (isLive())
    return playing.value && now.value >= horizon() ? (
      <span class="patient">The residents are thinking…</span>
    ) : null;
  if (time === town.start)
    return (
      <>
        Nothing has happened yet. <RunCommand /> starts the day.
      </>
    );
  if (now.value < time) return null;
  if (state === "replay") return <>The replay ends here.</>;
  return (
    <>
      This is the town’s present. <RunCommand /> takes it further.
    </>
  );
}
