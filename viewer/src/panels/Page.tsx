import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { inCharacter } from "../play/player";
import { selected, selectNothing } from "../town/attention";
import { togglePlaying } from "../town/playback";
import { present } from "../town/present";
import { residents, spots, town } from "../town/town";
import { MapPane } from "./MapPane";
import { Attempts } from "./play/Attempts";
import { Doorway } from "./play/Doorway";
import { PlayPanel } from "./play/PlayPanel";
import { PlayerPanel } from "./PlayerPanel";
import { ResidentPanel } from "./resident/ResidentPanel";
import { SpotPanel } from "./SpotPanel";
import { TimeBar } from "./TimeBar";
import { TownPanel } from "./town/TownPanel";

/** On a phone the panel is a sheet under the map, which can take more of the screen. */
const raised = signal(false);

export function Page() {
  useEffect(() => {
    addEventListener("keydown", shortcut);
    return () => removeEventListener("keydown", shortcut);
  }, []);
  return (
    <div class={`page ${raised.value ? "raised" : ""} ${inCharacter.value ? "playing" : ""}`}>
      <main>
        <MapPane />
        <TimeBar />
      </main>
      <aside aria-label="Details">
        <button
          class="grip"
          aria-label="Enlarge the details"
          aria-pressed={raised.value}
          onClick={() => (raised.value = !raised.value)}
        />
        {town.present.served && <Doorway />}
        <Details />
        {town.present.served && <Attempts />}
        <Disclaimer />
      </aside>
    </div>
  );
}

function Details() {
  const { resident, path } = selected.value;
  const spot = spots.get(path ?? "");
  if (resident && inCharacter.value) return <PlayPanel name={resident} />;
  if (resident && !residents.has(resident)) return <PlayerPanel key={resident} name={resident} />;
  if (resident) return <ResidentPanel key={resident} name={resident} />;
  return spot ? <SpotPanel key={path} spot={spot} /> : <TownPanel />;
}

function Disclaimer() {
  return (
    <footer>
      Residents are software, not people.
      {present.value.dummy && " Dummy words mean nothing."}
      {town.withheld && " Private words, and all that was made from them, are withheld."}
    </footer>
  );
}

function shortcut(event: KeyboardEvent): void {
  const within = (selector: string) =>
    event.target instanceof Element && event.target.closest(selector);
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (within("input:not([type=range]), textarea, select")) return;
  if (event.key === "Escape") selectNothing();
  else if (event.key === "/") document.getElementById("search")?.focus();
  else if (event.key === " " && !within("button, summary")) togglePlaying();
  else return;
  event.preventDefault();
}
