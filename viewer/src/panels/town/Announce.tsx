import { signal } from "@preact/signals";
import { sayMoment } from "../../town/calendar";
import type { Seconds } from "../../town/records";
import { counted, listed, Note, Quoted, Words } from "../parts";
import { intervene, Saying } from "../Saying";

interface Announced {
  time: Seconds;
  heard: number;
  understood: string;
  going: string[];
  dropped: string[];
}

const last = signal<(Announced & { text: string }) | undefined>(undefined);

export function Announce() {
  const announce = async (text: string) => {
    last.value = undefined;
    last.value = { ...(await intervene<Announced>("announce", { text })), text };
  };
  const made = last.value;
  return (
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
      <div role="status">
        {made && (
          <div class="card announced">
            <b>Announced to {counted(made.heard, "resident")}:</b> <Quoted text={made.text} />
            <small>
              {sayMoment(made.time)}. Understood as: <Words text={made.understood} />
            </small>
            {made.going.length > 0 && <p>{listed(made.going)} will go.</p>}
            {made.dropped.length > 0 && <p>{listed(made.dropped)} will no longer go.</p>}
          </div>
        )}
      </div>
    </>
  );
}
